"""Which version of `.brain.toml` counts: the one from before, so that the work cannot loosen it."""

from contextlib import suppress
from typing import Literal, NamedTuple

from central_brain.core.call import Call
from central_brain.goals.standing import glance
from central_brain.goals.starts import notes, states
from central_brain.proof import before
from central_brain.proof.guards.trees import Folder
from central_brain.workspace import git


class Versions(NamedTuple):
    old: bytes | None
    new: bytes | None

    @property
    def counted(self) -> bytes | None:
        return self.new if self.old is None else self.old

    @property
    def source(self) -> Literal["before", "today"]:
        return "today" if self.old is None else "before"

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
    """As it was when the conversation began. If there was none, or no conversation, as HEAD has it."""
    start = notes.read(call, root)
    if start and start["standing"] is not None:
        found = Versions(start["standing"].encode("latin-1"), glance.today(root))
        if not found.changed:
            return found
        if state := states.at_start(call, root):
            with suppress(before.Unavailable):
                # What has arrived from upstream counts as before.
                if state["head"] and glance.NAME not in before.old_files(call, root, state).changed:
                    return found._replace(old=found.new if _is_tracked(call, root) else found.old)
            return found
    return at_commit(call, root, "HEAD" if Folder(call.env, root).in_git else None)


def _is_tracked(call: Call, root: str) -> bool:
    return bool(git.output(call.env, root, "ls-files", glance.NAME))
