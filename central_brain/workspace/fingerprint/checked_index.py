"""What a scan found of a large index, so that the next one can leave the look at every file to git.

Git compares ctimes in whole seconds. That is enough for a file that was found untouched, to the nanosecond,
after the second of its ctime had passed: any later write has a later second.
"""

import os
import time
from typing import NamedTuple

from central_brain.core.home import Home
from central_brain.workspace.fingerprint import disk, index, kept
from central_brain.workspace.fingerprint.disk import Files, Stamp

_MANY_ENTRIES = 2000
_SETTLED_NS = 2_000_000_000
_MOST_RACY_BYTES = 1 << 20
_SKIPPED_BY_GIT = 0xC000  # The flags of assume-unchanged, skip-worktree and intent-to-add.


class Checked(NamedTuple):
    untouched: Files
    others: Files

    def compare(self, root: str, reported: list[str]) -> tuple[Files, Files, Files]:
        """As `index.compare`, given the paths that git finds changed."""
        others = self.others | {path: self.untouched.pop(path) for path in reported if path in self.untouched}
        _, doubtful, absent = index.compare(root, index.from_versions(others))
        return self.untouched, doubtful, absent


class CheckedIndex:
    """Make it before the index is read."""

    def __init__(self, home: Home, root: str, index_file: str) -> None:
        self._home, self._file = home, os.path.realpath(index_file)
        self._name = kept.name_for("index", root)
        self._began_ns, self._stamp = time.time_ns(), self._stamp_now()
        self.mark = ascii(self._stamp)

    def _stamp_now(self) -> Stamp | None:
        return disk.stamps("", [self._file], skip_errors=True).get(self._file)

    @property
    def is_current(self) -> bool:
        return self._stamp is not None and self._stamp == self._stamp_now()

    @property
    def is_saved(self) -> bool:
        return self._stamp is not None and kept.read(self._home, f"{self._name}-stamp") == {"of": self._stamp}

    def load(self) -> Checked | None:
        found = kept.read(self._home, self._name)
        return Checked(found["untouched"], found["others"]) if found.get("of") == self._stamp else None

    def save(self, entries: index.Index, untouched: Files, others: Files) -> None:
        if len(untouched) < _MANY_ENTRIES or entries.written_ns + _SETTLED_NS > self._began_ns:
            return
        # Git would read, each time, the files that are as new as its index.
        second = entries.written_ns // 1_000_000_000
        if sum(record[4] for record in entries.records if record[0] >= second) > _MOST_RACY_BYTES:
            return
        flags = zip(entries.paths, entries.records, strict=True)
        skipped = {path for path, record in flags if record[6] & _SKIPPED_BY_GIT and path in untouched}
        found = {
            "of": self._stamp,
            "untouched": {p: v for p, v in untouched.items() if p not in skipped} if skipped else untouched,
            "others": others | {path: untouched[path] for path in skipped},
        }
        if self.is_current and kept.write(self._home, self._name, found):
            kept.write(self._home, f"{self._name}-stamp", {"of": self._stamp})
