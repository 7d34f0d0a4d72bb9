"""The files that one conversation changed, in a worktree that others may be editing too."""

import os
from contextlib import suppress
from functools import cached_property
from hashlib import sha256

from central_brain.conversation import acts
from central_brain.core import globs
from central_brain.core.call import Call
from central_brain.goals.standing import outline, passes
from central_brain.goals.starts import states
from central_brain.proof import before
from central_brain.workspace import fingerprint
from central_brain.workspace.fingerprint import disk, hashes


class OwnChanges:
    def __init__(self, call: Call, root: str, own: acts.Acts, scans: fingerprint.Scans) -> None:
        self._call, self._root, self._own, self._scans = call, root, own, scans

    @cached_property
    def paths(self) -> list[str]:
        """Those that differ from the conversation's start, and that its tools wrote."""
        return sorted(filter(self._is_own, self._differing())) if self._own.last_write else []

    @cached_property
    def key(self) -> str:
        """Equal while those files hold the same."""
        found = hashes.unconverted(self._call.home, self._root, self.paths)
        versions = [(path, found.get(path)) for path in self.paths]
        return f"files:{sha256(ascii(versions).encode()).hexdigest()[:16]}"

    def unchecked_by(self, check: outline.Check) -> list[str]:
        """Those that the check watches, if it has not been seen to pass on this conversation's edits."""
        watched = [path for path in self.paths if not check.watch or globs.matches(path, check.watch)]
        if not watched:
            return []
        since_pass = passes.changed_since(self._call.home, self._subject(check), self._scan, watched)
        return watched if since_pass is None else sorted(filter(self._is_own, since_pass))

    def last_pass(self, check: outline.Check) -> passes.Pass | None:
        return passes.read(self._call.home, self._subject(check))

    def _subject(self, check: outline.Check) -> passes.Subject:
        return passes.Subject(self._root, check.run, check.cwd, check.watch)

    @property
    def _scan(self) -> fingerprint.Scan:
        return self._scans(self._root)

    def _differing(self) -> set[str]:
        """Without a start to compare with, what it edited counts even if it has been committed since."""
        if state := states.at_start(self._call, self._root):
            with suppress(before.Unavailable):
                return set(before.changed_paths(self._call, self._root, state, self._scan.worktree))
        inside = f"{self._root}/"
        edited = {path.removeprefix(inside) for path in self._own.edited if path.startswith(inside)}
        return self._scan.uncommitted | self._scan.without_ignored(edited)

    def _is_own(self, path: str) -> bool:
        """A command's writes are told by their time. Of two conversations, the first to note one made it."""
        location = os.path.join(self._root, path)
        changed_ns = disk.changed_ns(location)
        if (own := self._own.noted_after(location, changed_ns)) is None:
            return location in self._own.edited and not self._others_noted(location, changed_ns)
        return location in self._own.edited or all(
            own <= at for at in self._others_noted(location, changed_ns)
        )

    def _others_noted(self, location: str, changed_ns: int) -> list[int]:
        """Another's own edit of the file outweighs any command."""
        return [
            0 if location in each.edited else at
            for each in self._others
            if (at := each.noted_after(location, changed_ns)) is not None
        ]

    @cached_property
    def _others(self) -> list[acts.Acts]:
        first = min([*self._own.edited.values(), *(start for start, _ in self._own.spans)])
        return acts.of_others(self._call.home, self._call.conversation or "", first)
