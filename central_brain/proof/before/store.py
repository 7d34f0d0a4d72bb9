"""BRAIN_HOME/before: unmasked bytes that git does not have. Owner-only, and never exported."""

import json
import os
import re
import time
import zipfile
import zlib
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import NotRequired, TypedDict

from central_brain.core import atomic
from central_brain.core.call import Call
from central_brain.core.home import Home
from central_brain.proof.before.errors import Unavailable
from central_brain.proof.guards import trees
from central_brain.workspace.fingerprint.disk import Files

LARGEST_FILE = 16 << 20
_KEPT_DAYS = 7
_FOLDER = "before"
_LISTING = "listing.json"


class Listing(TypedDict):
    """A worktree's files. It names them all, so it outlives a commit that is amended and pruned."""

    files: Files
    repositories: list[str]
    """Those whose objects hold the files: "" for the outermost, and "folder/" for one inside it."""
    ignored: list[str]
    taken_ns: int
    removed: NotRequired[list[str]]
    """With this key, it lists only how the files differed from their commit."""


def _path(home: Home, kind: str, name: str) -> str | None:
    """Names may come from an import."""
    return home.path(_FOLDER, f"{kind}-{name}") if re.fullmatch("[0-9a-f]{32}", name) else None


def keep(home: Home, listing: Listing, contents: Iterable[tuple[str, bytes]]) -> str:
    """Stores the listing, and each version's bytes. Returns the id."""
    name = os.urandom(16).hex()
    path = os.path.join(home.folder(_FOLDER), f"state-{name}")
    with atomic.replacing(path, durable=False) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr(_LISTING, json.dumps(listing), zipfile.ZIP_DEFLATED, compresslevel=1)
        for version, data in contents:
            archive.writestr(version, data)
    return name


def listing(home: Home, name: str) -> Listing | None:
    """None if it is not on this machine, or is damaged."""
    try:
        found: Listing = json.loads(contents(home, name, [_LISTING])[_LISTING])
    except (Unavailable, KeyError):
        return None
    return found


def contents(home: Home, name: str, versions: Collection[str]) -> dict[str, bytes]:
    """Those of the versions that were kept."""
    path = _path(home, "state", name) or ""
    _touch(path)
    try:
        with zipfile.ZipFile(path) as archive:
            return {version: archive.read(version) for version in set(archive.namelist()) & set(versions)}
    except (OSError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise Unavailable("What was kept of the files from before is gone or damaged.") from error


def keep_guarded(call: Call, root: str, versions: Mapping[str, str]) -> None:
    """Keeps the bytes of each file that has the given digest now. What cannot be kept is later missing."""
    folder = trees.Folder(call.env, root)
    for path, digest in versions.items():
        kept = _path(call.home, "guarded", digest)
        if kept is None or guarded_bytes(call, digest) is not None:
            continue
        with suppress(OSError, ValueError):
            data = folder.data(path)
            # A huge or unreadable file is guarded by a stand-in, which is not its bytes.
            whole = data is not None and len(data) == os.path.getsize(os.path.join(root, path))
            if data is not None and whole and trees.digest(data) == digest:
                call.home.folder(_FOLDER)
                with atomic.replacing(kept, durable=False) as file:
                    file.write(data)


def guarded_bytes(call: Call, digest: str) -> bytes | None:
    path = _path(call.home, "guarded", digest) or ""
    _touch(path)
    with suppress(OSError), open(path, "rb") as file:
        data = file.read()
        return data if trees.digest(data) == digest else None
    return None


def remove_unused(home: Home, states: Collection[str], digests: Collection[str]) -> None:
    """A file's time is when it was last known to be in use."""
    in_use = {f"state-{name}" for name in states} | {f"guarded-{digest}" for digest in digests}
    with suppress(OSError), os.scandir(home.path(_FOLDER)) as entries:
        for entry in entries:
            with suppress(OSError):
                days = (time.time() - entry.stat().st_mtime) / 86400
                if entry.name in in_use and days > 1:
                    _touch(entry.path)
                elif days > _KEPT_DAYS:
                    os.unlink(entry.path)


def _touch(path: str) -> None:
    with suppress(OSError):
        os.utime(path)
