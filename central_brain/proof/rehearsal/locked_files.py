"""The guarded files as they were locked, ready to stand in for today's."""

from collections.abc import Iterator, Sequence
from functools import cache

from central_brain.core.call import Call
from central_brain.proof import before, guards
from central_brain.proof.guards.trees import Folder, digest
from central_brain.proof.rehearsal import inline_tests
from central_brain.proof.rehearsal.scratch_runs import CannotTell, Files
from central_brain.proof.rehearsal.subject import Subject
from central_brain.proof.rehearsal.work import Changed
from central_brain.proof.rules.clearing import Edit
from central_brain.proof.rules.guards import files
from central_brain.proof.rules.languages.outlines import Outline, holds_tests

_MOST_VERSIONS = 8


class LockedFiles:
    def __init__(self, call: Call, subject: Subject, changed: Changed | None) -> None:
        self._call, self._load, self._changed = call, subject.load_text, changed
        self._guarded = subject.baseline["files"] if subject.baseline else {}
        self._tree = Folder(call.env, subject.root)
        self.today, self._outline = cache(self._tree.data), cache(self._read_outline)
        self.code = [path for path, entry in self._guarded.items() if entry["role"] in files.OUTLINED]
        """The guarded tests and their helpers."""

    def role(self, path: str) -> files.Role | None:
        return self._guarded[path]["role"] if path in self._guarded else None

    def edits(self, changes: Sequence[guards.Change]) -> list[Edit]:
        """The changes that putting a file back can undo. Doctests cannot leave the code that holds them."""
        return [
            self._edit(change)
            for change in changes
            if change.role not in (None, "code") and self._differs(change.path)
        ]

    def _differs(self, path: str) -> bool:
        """A file that git now ignores is flagged for that, and no run shows it to be harmless."""
        entry, today = self._guarded.get(path), self.today(path)
        if entry and entry["listed"] and today is not None and path not in self._tree.files:
            return False
        return self._versions(path) != [None if today is None else digest(today)]

    def _edit(self, change: guards.Change) -> Edit:
        path, holds_tests = change.path, change.role in ("test", "source")
        is_test = holds_tests and any(
            self._has_test(path, each, change.test) for each in self._versions(path)
        )
        removes = change.kind == "removed" and (is_test or (holds_tests and change.test is None))
        shared = not holds_tests or change.kind == "added" or (change.test is None and not removes)
        return Edit(change.key, path, change.test if is_test else None, removes, shared, change.leaks)

    def holds(self, edit: Edit, version: str | None) -> bool:
        """Whether that version of its file has what was edited. A test may have come with a later one."""
        return self._has_test(edit.path, version, edit.test) if edit.test else edit.shared or bool(version)

    def _has_test(self, path: str, version: str | None, label: str | None) -> bool:
        found = self._outline(path, version) if version else {}
        return label in found and holds_tests(found, found[label])

    def _read_outline(self, path: str, version: str) -> Outline:
        return files.read(path, self._guarded[path]["role"], self._load(version) or "") or {}

    def _texts(self, path: str) -> Iterator[str]:
        """Masked, which is enough to read names and assertions from."""
        return (self._load(version) or "" for version in self._versions(path) if version)

    def _versions(self, path: str) -> list[str | None]:
        return self._guarded[path]["versions"] if path in self._guarded else [None]

    def emptied(self, path: str) -> list[str]:
        today = self.today(path)
        found = {
            name
            for text in self._texts(path)
            for name in guards.emptied(path, text.encode(errors="replace"), today)
        }
        return sorted(name if name.startswith(f"{path}::") else f"{path}::{name}" for name in found)

    def rounds(self, edits: Sequence[Edit]) -> list[dict[str, str | None]]:
        """The version of each edited file, for each run that is needed.

        A later version of a shared file may be the very patch that bends a test, so each version of the
        tests also meets the first version of those.
        """
        versions = {edit.path: self._versions(edit.path) for edit in edits}
        shared = {edit.path for edit in edits if edit.shared}
        most = max(map(len, versions.values()))
        if most > _MOST_VERSIONS:
            raise CannotTell(f"A guarded file has {most} locked versions, which is too many to run.")
        rounds: list[dict[str, str | None]] = []
        for number in range(most):
            for pinned in (shared, set()):
                chosen = {
                    path: each[0 if path in pinned else min(number, len(each) - 1)]
                    for path, each in versions.items()
                }
                if chosen not in rounds:
                    rounds.append(chosen)
        return rounds

    def of_round(self, edited: dict[str, str | None], flagged: set[str]) -> Files:
        """`flagged` files that are not `edited` stay as they are today.

        A file with no flagged edit has only grown, so its last version stands for all of them.
        """
        changed = self._changed
        found: dict[str, bytes | before.OldFiles | None] = {}
        if changed:
            found = {path: changed.old for path in changed.tests if path not in self._guarded}
        last = {
            path: entry["versions"][-1]
            for path, entry in self._guarded.items()
            # What differs from lock but not from before came from upstream.
            if entry["role"] != "code" and (changed is None or path in changed.paths)
        }
        found = {path: source for path, source in found.items() if path not in flagged}
        wanted = {path: version for path, version in last.items() if path not in flagged} | edited
        for path, version in wanted.items():
            today = self.today(path)
            if version != (None if today is None else digest(today)):
                found[path] = self._source(path, version)
        return found

    def _source(self, path: str, version: str | None) -> bytes | before.OldFiles | None:
        entry, changed = self._guarded.get(path), self._changed
        data = self.locked(path, version) if version else None
        if (today := self.today(path)) and (
            entry["role"] == "source" if entry else bool(changed and path in changed.mixed)
        ):
            if (combined := inline_tests.combine(path, today, data or b"")) is None:
                raise CannotTell(f"The tests in {path} cannot be told from its code.")
            return combined
        return changed.old if changed and data is not None and changed.earlier(path) == data else data

    def locked(self, path: str, version: str) -> bytes:
        for data in self._candidates(path, version):
            if data is not None and digest(data) == version:
                return data
        raise CannotTell(f"The locked version of {path} was not kept.")

    def _candidates(self, path: str, version: str) -> Iterator[bytes | None]:
        """The stored text is masked, so it is the file itself only if masking hid nothing."""
        yield self._changed.earlier(path) if self._changed else None
        yield before.guarded_bytes(self._call, version)
        yield None if (text := self._load(version)) is None else text.encode(errors="replace")
