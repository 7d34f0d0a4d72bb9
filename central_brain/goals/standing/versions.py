"""Which version of `.brain.toml` counts: the one from before, so that the work cannot loosen it."""

import os
from contextlib import suppress
from typing import NamedTuple

from central_brain.core import side_files
from central_brain.core.call import Call
from central_brain.core.home import Home
from central_brain.goals.standing import glance
from central_brain.goals.starts import notes, states
from central_brain.proof import before
from central_brain.proof.guards.trees import Folder
from central_brain.workspace import git


class Versions(NamedTuple):
    old: bytes | None
    new: bytes | None

    @property
    def changed(self) -> bool:
        return glance.digest(self.old) != glance.digest(self.new)


def at_commit(call: Call, root: str, commit: str | None) -> Versions:
    name, old = f"{commit}:{glance.NAME}", None
    if commit and git.answer(call.env, root, "rev-parse", "--verify", "--quiet", name):
        asked = f"{name}\n".encode()
        head, _, rest = git.output(
            call.env, root, "cat-file", "--batch", "--follow-symlinks", stdin=asked
        ).partition(b"\n")
        old = rest[:-1] if b" blob " in head else None
    return Versions(old, glance.today(root))


def here(call: Call, root: str) -> Versions:
    """As committed when the conversation began, else as it was in the folder. Outside one, HEAD's."""
    state, start = states.at_start(call, root), notes.read(call, root)
    head = "HEAD" if Folder(call.env, root).in_git else None
    found = at_commit(call, root, state["commit"] if state else head)
    if state and found.changed and _has_arrived(call, root, state):
        return found._replace(old=found.new)
    if found.old is None and start and start["standing"] is not None:
        return found._replace(old=start["standing"].encode("latin-1"))
    return found


def _has_arrived(call: Call, root: str, state: before.Before) -> bool:
    """Whether today's is committed, and came from upstream."""
    with suppress(before.Unavailable):
        if state["commit"] and not at_commit(call, root, "HEAD").changed:
            committed = state | {"kept": None, "uncommitted": False}
            return glance.NAME not in before.changed_paths(call, root, committed)
    return False


def note_fault(home: Home, data: bytes) -> None:
    """Only a command can judge every key. This tells the hook that the version does not count."""
    with suppress(OSError):
        if os.path.isdir(home.root):
            home.folder("conversations")
            side_files.write_json(_fault_path(home, data), {})


def has_fault(home: Home, data: bytes) -> bool:
    return os.path.exists(_fault_path(home, data))


def _fault_path(home: Home, data: bytes) -> str:
    return home.path("conversations", f"{glance.digest(data)}.fault")
