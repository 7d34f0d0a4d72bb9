"""Files out of git's objects, as a checkout would write them."""

import os
import tempfile

from central_brain.core.home import Env
from central_brain.proof.guards import trees
from central_brain.workspace import git
from central_brain.workspace.fingerprint import disk
from central_brain.workspace.fingerprint.disk import Files

_CONVERTING = ("filter", "eol", "ident", "working-tree-encoding")


def read(env: Env, folder: str, files: Files) -> dict[str, bytes]:
    """The bytes of those files that git still has."""
    files = {path: version for path, version in files.items() if version.isalnum()}
    asked = "".join(f"{version[6:]}\n" for version in files.values()).encode()
    stream, found, position = git.output(env, folder, "cat-file", "--batch", stdin=asked), {}, 0
    for path in files:
        end = stream.index(b"\n", position)
        header, position = stream[position:end].split(), end + 1
        if len(header) == 3:
            found[path] = stream[position : position + int(header[2])]
            position += len(found[path]) + 1
    for path in _converted(env, folder, [path for path in found if not files[path].startswith(disk.LINK)]):
        prefix = git.answer(env, folder, "rev-parse", "--show-prefix") or ""
        options = ["--filters", f"--path={prefix}{path}", files[path][6:]]
        found[path] = git.Command(env, folder, "cat-file", *options).output(seconds=60)
    return found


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
