"""A manifest: the trees that a fingerprint started from, and the files that differed from them.

A large folder that git does not track is one entry, `folder/` and the digest of its files, and its listing is
kept in BRAIN_HOME. A release that does not know such an entry finds that it cannot name what changed.
"""

import base64
import hashlib
import json
import os
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from central_brain.core.home import Home
from central_brain.workspace.fingerprint import kept
from central_brain.workspace.fingerprint.disk import Files

MANY_FILES = 500


class Manifest(NamedTuple):
    digest: str
    watch: list[str]
    trees: dict[str, str]
    listed: dict[str, str | None]


def digest(files: Files) -> str:
    paths = sorted(files)
    text = "\0".join([*paths, *map(files.__getitem__, paths)])
    return hashlib.sha256(os.fsencode(text)).hexdigest()


def pack(manifest: Manifest) -> str:
    return base64.b64encode(zlib.compress(json.dumps(manifest).encode())).decode()


def unpack(packed: str) -> Manifest | None:
    try:
        return Manifest(*json.loads(zlib.decompress(base64.b64decode(packed))))
    except (ValueError, TypeError, zlib.error):
        return None


def large_folders(untracked: Collection[str], tracked: Iterable[str]) -> dict[str, list[str]]:
    """The outermost folders that hold many files and no tracked one, each with its files."""
    if len(untracked) < MANY_FILES:
        return {}
    shared = {each for folder in {path.rpartition("/")[0] for path in tracked} for each in _down_to(folder)}
    by_parent: dict[str, list[str]] = defaultdict(list)
    found: dict[str, list[str]] = defaultdict(list)
    for path in untracked:
        by_parent[path.rpartition("/")[0]].append(path)
    for parent, paths in by_parent.items():
        if outermost := next((each for each in _down_to(parent) if each not in shared), None):
            found[f"{outermost}/"] += paths
    return {folder: paths for folder, paths in found.items() if len(paths) >= MANY_FILES}


def _down_to(folder: str) -> list[str]:
    names = folder.split("/")
    return ["/".join(names[: depth + 1]) for depth in range(len(names))]


def fold(home: Home, listed: dict[str, str | None], folders: Mapping[str, Files]) -> dict[str, str | None]:
    prefixes = tuple(folders)
    folded = {path: version for path, version in listed.items() if not path.startswith(prefixes)}
    for folder, files in folders.items():
        folded[folder] = name = digest(files)
        if not kept.read(home, kept.name_for("folder", name)):
            kept.write(home, kept.name_for("folder", name), files)
    return folded


def unfold(home: Home, folder: str, name: str, *today: Files) -> Files | None:
    """A folded folder's files. None if they have changed, and their listing is not on this machine."""
    if files := kept.read(home, kept.name_for("folder", name)):
        return files
    candidates = ({path: each[path] for path in each if path.startswith(folder)} for each in today)
    return next((files for files in candidates if digest(files) == name), None)
