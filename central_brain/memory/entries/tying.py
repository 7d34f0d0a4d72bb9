"""The files and commands that a caller ties an entry to, as they are stored."""

import os

from central_brain.core import globs
from central_brain.core.errors import BrainError
from central_brain.ledger.reading import Reader
from central_brain.ledger.rules import mentions, ties
from central_brain.workspace import places

_MOST, _LONGEST = 50, 500


def paths(reader: Reader, given: list[str]) -> list[str] | None:
    """From the worktree's root, so that they hold in every worktree and on every machine."""
    _require_few("--when-path", given)
    if not all(map(ties.is_quick, given)):
        raise BrainError("invalid_input", f"A --when-path has at most {ties.MOST_STARS} of `*` and `**`.")
    return list(dict.fromkeys(_from_root(reader, glob) for glob in given)) or None


def commands(given: list[str]) -> list[str] | None:
    _require_few("--when-command", given)
    for command in given:
        if not any(mentions.given([], [command])):
            raise BrainError("invalid_input", f"--when-command names no program: {command}")
    return list(dict.fromkeys(given)) or None


def _require_few(option: str, given: list[str]) -> None:
    if len(given) > _MOST or any(len(each) > _LONGEST for each in given):
        raise BrainError("invalid_input", f"{option} takes at most {_MOST} values of {_LONGEST} characters.")


def _from_root(reader: Reader, glob: str) -> str:
    root, cwd = places.on_disk(reader.place.worktree), reader.call.cwd
    if glob.startswith("~") or "/" not in glob.rstrip("/"):
        return glob
    fixed = globs.fixed_part(glob)
    if os.path.isabs(glob):
        is_anchored = not os.path.exists(f"/{fixed}") and os.path.exists(os.path.join(root, fixed))
        path = root + glob if is_anchored else os.path.realpath(glob)
    else:
        is_here = glob.startswith(("./", "../")) or (
            os.path.exists(os.path.join(cwd, fixed)) and not os.path.exists(os.path.join(root, fixed))
        )
        path = os.path.normpath(os.path.join(cwd if is_here else root, glob))
    if not f"{path}/".startswith(f"{root}/"):
        return path
    relative = os.path.relpath(path, root)
    return relative if "/" in relative else f"./{relative}"
