"""The files that defined a check in the state from before."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from central_brain.core.call import Call
from central_brain.proof import guards
from central_brain.proof.before import blobs
from central_brain.proof.before.errors import Unavailable
from central_brain.proof.before.old import OldFiles, old_files
from central_brain.proof.before.states import Before
from central_brain.proof.guards import trees
from central_brain.workspace.fingerprint import disk


class Earlier:
    def __init__(self, call: Call, root: str, state: Before) -> None:
        self._call, self._root, self._state = call, root, state

    @cached_property
    def tree(self) -> trees.Snapshot | None:
        """If what was uncommitted is lost, the commit stands in, so that more counts as changed."""
        checkout, commit = trees.Folder(self._call.env, self._root), self._state["commit"]
        if self._state["uncommitted"]:
            with suppress(Unavailable):
                return _Kept(checkout, old_files(self._call, self._root, self._state))
        return guards.tree_at(checkout, commit) if commit else None

    def baseline(
        self, check: str | None, cwd: str | None, guard: Sequence[str]
    ) -> tuple[guards.Baseline, dict[str, str]]:
        if self.tree is None:
            return guards.record(self._call.env, self._root, check, cwd, guard)
        return guards.baseline_of(self.tree, check, cwd, guard)


class _Kept(trees.Snapshot):
    def __init__(self, checkout: trees.Folder, old: OldFiles) -> None:
        super().__init__(checkout, old.commit)
        self._old = old
        self.holds({path for path in old.versions if old.mode(path) != disk.LINK})

    def data(self, path: str) -> bytes | None:
        if path not in self.files:
            return None
        kept = self._old.contents.get(path)
        if isinstance(kept, blobs.Large):
            return _stand_in(kept)
        return super().data(path) if kept is None else trees.stand_in(kept)


def _stand_in(file: blobs.Large) -> bytes:
    """As a tree gives a huge file."""
    total, size = hashlib.sha256(), 0
    for piece in file.pieces():
        total.update(piece)
        size += len(piece)
    return f"({size} bytes, {total.hexdigest()})".encode()
