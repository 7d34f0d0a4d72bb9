"""Remembering files' versions, so that an unchanged file is read once.

A version is trusted while the file keeps its ctime, which an ordinary program cannot set back, and its inode,
size, mode and mtime.
"""

import os
import time
from collections.abc import Iterable, Mapping

from central_brain.core.home import Home
from central_brain.workspace.fingerprint import disk, kept
from central_brain.workspace.fingerprint.disk import Files, Stamp

# Less than this is read sooner than it is looked up. Opening a file costs about as much as hashing 8 KiB.
_WORTH_KEEPING, _COST_OF_OPENING = 1 << 20, 8 << 10
_TICK_NS, _COARSE_TICK_NS, _SECOND_NS = 50_000_000, 2_000_000_000, 1_000_000_000
_SECONDS_UNSAVED = 0.5


class Hashes:
    """Of some files of one folder. Each version holds under a `rule`: all else that went into it."""

    def __init__(self, home: Home, root: str, stamps: Mapping[str, Stamp]) -> None:
        self._home, self._root, self._stamps = home, root, stamps
        self._name = kept.name_for("versions", root)
        self.in_use = sum(map(_cost, stamps.values())) >= _WORTH_KEEPING
        self._known: dict[str, tuple[Stamp, str, str]] = kept.read(home, self._name) if self.in_use else {}
        self._unsaved, self._pruned = 0, False
        self._began_ns = time.time_ns()
        self._save_at = time.monotonic() + _SECONDS_UNSAVED

    def get(self, path: str, rule: str) -> str | None:
        known = self._known.get(path)
        return known[2] if known and known[0] == self._stamps[path] and known[1] == rule else None

    def add(self, path: str, rule: str, version: str) -> None:
        stamp = self._stamps[path]
        if self.in_use and version.isalnum() and _is_settled(stamp, self._began_ns):
            self._known[path] = (stamp, rule, version)
            self._unsaved += _cost(stamp)
            # A hook may be ended at its deadline, and what it has read must count next time.
            if time.monotonic() > self._save_at:
                self.save()

    def save(self) -> None:
        if self._unsaved < _WORTH_KEEPING:
            return
        began = time.monotonic()
        if not self._pruned:
            others = self._known.keys() - self._stamps.keys()
            now = disk.stamps(self._root, others, skip_errors=True)
            for path in [path for path in others if now.get(path) != self._known[path][0]]:
                del self._known[path]
        kept.write(self._home, self._name, self._known)
        self._unsaved, self._pruned = 0, True
        self._save_at = time.monotonic() + max(_SECONDS_UNSAVED, 10 * (time.monotonic() - began))


def _cost(stamp: Stamp) -> int:
    return stamp[disk.SIZE] + _COST_OF_OPENING


def _is_settled(stamp: Stamp, read_ns: int) -> bool:
    """A file that is read in the clock tick of its last write could be written again, and keep its ctime."""
    changed_ns = stamp[disk.CTIME]
    return changed_ns + (_TICK_NS if changed_ns % _SECOND_NS else _COARSE_TICK_NS) < read_ns


def unconverted(home: Home, root: str, paths: Iterable[str]) -> Files:
    """The versions of the bytes on disk, as outside git."""
    stamps = disk.stamps(root, paths)
    hashes, found = Hashes(home, os.path.join(root, ""), stamps), {}
    for path in stamps:
        if version := hashes.get(path, ""):
            found[path] = version
        elif version := disk.version(os.path.join(root, path)):
            found[path] = version
            hashes.add(path, "", version)
    hashes.save()
    return found
