"""Files out of git's objects, as a checkout would write them."""

import os
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from central_brain.core.home import Env
from central_brain.proof.before import git_folders, store
from central_brain.proof.guards import trees
from central_brain.workspace import git
from central_brain.workspace.fingerprint import disk, lfs
from central_brain.workspace.fingerprint.disk import Files

_CONVERTING = ("filter", "eol", "ident", "working-tree-encoding")


class Large(NamedTuple):
    """A file that is too large to hold. It is not read until its pieces are asked for."""

    pieces: Callable[[], Iterator[bytes]]


def read(env: Env, folder: str, files: Files) -> dict[str, bytes | Large]:
    """Those files that git still has."""
    ids = {path: version[6:] for path, version in files.items() if version.isalnum()}
    sizes = _sizes(env, folder, ids)
    small = _contents(env, folder, {path: ids[path] for path in sizes if sizes[path] <= store.LARGEST_FILE})
    converted = _converted(env, folder, [path for path in sizes if not files[path].startswith(disk.LINK)])
    found: dict[str, bytes | Large] = {}
    for path, size in sizes.items():
        if path in converted:
            pointed = lfs.target(small.get(path, b""))
            stored, size = pointed or (None, size)
            pieces = partial(_checked_out, env, folder, path, ids[path], stored)
            found[path] = Large(pieces) if size > store.LARGEST_FILE else b"".join(pieces())
        else:
            found[path] = small[path] if path in small else Large(partial(_raw, env, folder, ids[path]))
    return found


def _sizes(env: Env, folder: str, ids: dict[str, str]) -> dict[str, int]:
    asked = "".join(f"{blob}\n" for blob in ids.values()).encode()
    lines = git.output(env, folder, "cat-file", "--batch-check", stdin=asked).splitlines()
    headers = zip(ids, map(bytes.split, lines), strict=True)
    return {path: int(header[2]) for path, header in headers if len(header) == 3}


def _contents(env: Env, folder: str, ids: dict[str, str]) -> dict[str, bytes]:
    asked = "".join(f"{blob}\n" for blob in ids.values()).encode()
    stream, found, position = git.output(env, folder, "cat-file", "--batch", stdin=asked), {}, 0
    for path in ids:
        end = stream.index(b"\n", position)
        header, position = stream[position:end].split(), end + 1
        if len(header) == 3:
            found[path] = stream[position : position + int(header[2])]
            position += len(found[path]) + 1
    return found


def _raw(env: Env, folder: str, blob: str) -> Iterator[bytes]:
    streaming = f"core.bigFileThreshold={store.LARGEST_FILE}"
    return git.Command(env, folder, "-c", streaming, "cat-file", "blob", blob).pieces()


def _checked_out(env: Env, folder: str, path: str, blob: str, in_lfs: str | None) -> Iterator[bytes]:
    """`in_lfs` is where git LFS would have it. Its filter would write hooks and downloads into `.git`."""
    shared = git_folders.own_and_shared(env, folder)[1] if in_lfs else ""
    storage = (in_lfs and git.answer(env, folder, "config", "lfs.storage")) or "lfs"
    if in_lfs and os.path.isfile(stored := os.path.join(shared, storage, in_lfs)):
        with disk.opened(os.path.realpath(stored)) as (_, pieces):
            yield from pieces
        return
    prefix = git.answer(env, folder, "rev-parse", "--show-prefix") or ""
    with tempfile.TemporaryDirectory(prefix="brain-lfs-") as scratch:
        settings = [
            "-c",
            f"core.hooksPath={os.devnull}",
            *(["-c", f"lfs.storage={scratch}"] if in_lfs else []),
        ]
        options = ["--filters", f"--path={prefix}{path}", blob]
        yield git.Command(env, folder, *settings, "cat-file", *options).output(seconds=60)


def _converted(env: Env, folder: str, paths: list[str]) -> set[str]:
    if git.answer(env, folder, "config", "--type=bool-or-str", "core.autocrlf") == "true":
        return set(paths)
    asked = os.fsencode("".join(f"{path}\0" for path in paths))
    fields = trees.names(git.output(env, folder, "check-attr", "-z", "--stdin", *_CONVERTING, stdin=asked))
    values = zip(fields[::3], fields[2::3], strict=False)
    return {path for path, value in values if value not in ("unspecified", "unset", "lf")}


def merge(env: Env, ours: bytes, base: bytes, theirs: bytes) -> bytes | None:
    """None if the two edits conflict."""
    with tempfile.TemporaryDirectory(prefix="brain-merge-") as folder:
        for name, data in (("ours", ours), ("base", base), ("theirs", theirs)):
            with open(os.path.join(folder, name), "wb") as file:
                file.write(data)
        try:
            return git.Command(env, folder, "merge-file", "--stdout", "ours", "base", "theirs").answer()
        except git.GitError:
            return None  # Its exit status counts the conflicts.
