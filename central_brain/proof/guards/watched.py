"""A folder that notes what a comparison looks at, to tell later whether the answer still holds."""

import os
import time
from collections.abc import Callable
from functools import cached_property
from typing import TypedDict

from central_brain.proof.guards.trees import UNREADABLE, Folder, digest, product_python
from central_brain.proof.rules.guards import skips
from central_brain.workspace.fingerprint import disk
from central_brain.workspace.fingerprint.repository import Settled

_TICK_NS = 2_000_000_000
"""The coarsest clock of a file system. Within one tick, a file can change again and keep its times."""
_UNSETTLED = 0
"""The stamp of a file that must be read again: it changed within a tick, or could not be read."""
_ABSENT = 1


class Stamped(TypedDict):
    """In columns, which load faster than a row for each file."""

    paths: list[str]
    stamps: list[int]
    marks: list[str]
    """What was found in each file."""
    unvouched: list[int]
    """The places of the files that the scan made with these notes did not find untouched."""


class Seen(TypedDict):
    scanned_index: str | None
    scanned_listing: str | None
    """The marks of the scan that was made with these notes."""
    listing: str
    untracked: str | None
    folders: dict[str, str]
    read: Stamped
    modules: dict[str, list[list[str]]]
    """What `modules_for_tests` found, by the version of the file."""
    code: Stamped | None
    """The product's Python files, of which it matters only whether they can skip a test."""


_NOTHING = Stamped(paths=[], stamps=[], marks=[], unvouched=[])


class Watched(Folder):
    def __init__(self, checkout: Folder, earlier: Seen | None, scanned: Settled | None = None) -> None:
        """What a scan of this moment vouches for is not looked at again."""
        super().__init__(checkout.env, checkout.root)
        self._checkout, self.in_git = checkout, checkout.in_git
        self._earlier, self._settled_ns = earlier, time.time_ns() - _TICK_NS
        self._scanned = scanned
        self._has_same_index = bool(earlier and scanned and earlier["scanned_index"] == scanned.index_mark)
        self._read: dict[str, tuple[int, str]] = {}
        self._modules: dict[str, list[list[str]]] = {}
        self._folders: dict[str, str] = {}
        self.is_steady = True
        """False if something changed between two looks at it."""

    def listing(self, *options: str) -> bytes:
        return self._checkout.listing(*options)

    def data(self, path: str) -> bytes | None:
        stamp, data = self._stamps([path])[0], super().data(path)
        mark = _mark(data)
        self.is_steady &= (
            self._read.setdefault(path, (stamp if data != UNREADABLE else _UNSETTLED, mark))[1] == mark
        )
        return data

    def version(self, path: str) -> str | None:
        """A file that is untouched since the earlier notes is not read."""
        if path not in self._read:
            if path in self._untouched:
                self._read[path] = self._untouched[path]
            else:
                self.data(path)
        return self._read[path][1] or None

    def modules_for_tests(self, path: str, find: Callable[[str], list[list[str]]]) -> list[list[str]]:
        version = self.version(path) or ""
        found = self._earlier["modules"].get(version) if self._earlier else None
        found = found or super().modules_for_tests(path, find)
        self._modules[version] = found
        return found

    def entries(self, folder: str) -> list[str]:
        found = super().entries(folder)
        mark = _mark_of_names(found)
        self.is_steady &= self._folders.setdefault(folder, mark) == mark
        return found

    @cached_property
    def skipping(self) -> list[str]:
        return [path for path, mark in zip(self._code["paths"], self._code["marks"], strict=True) if mark]

    def seen(self) -> Seen:
        """All that was looked at so far."""
        stamps, marks = ([each[0] for each in self._read.values()], [each[1] for each in self._read.values()])
        paths = list(self._read)
        return {
            "scanned_index": self._scanned.index_mark if self._scanned else None,
            "scanned_listing": self._scanned.listing_mark if self._scanned else None,
            "listing": self._listing_mark,
            "untracked": _mark(self.listing()) if "untracked" in vars(self) else None,
            "folders": self._folders,
            "modules": self._modules,
            "read": Stamped(paths=paths, stamps=stamps, marks=marks, unvouched=self._unvouched(paths)),
            "code": self._code if "skipping" in vars(self) else None,
        }

    def seen_again(self) -> Seen | None:
        """The earlier notes with today's stamps, if all that they name is as it was."""
        old = self._earlier
        if not old or old["listing"] != self._listing_mark:
            return None
        if (
            old["untracked"] is not None
            and not self._has_same_listing
            and old["untracked"] != _mark(self.listing())
        ):
            return None
        stamps = list(self._read_again["stamps"])
        for at in _touched(old["read"]["stamps"], stamps):
            data = super().data(old["read"]["paths"][at])
            if _mark(data) != old["read"]["marks"][at]:
                return None
            if data == UNREADABLE:
                stamps[at] = _UNSETTLED
        for folder, mark in old["folders"].items():
            if _mark_of_names(super().entries(folder)) != mark:
                return None
        if old["code"] and old["code"]["marks"] != self._code["marks"]:
            return None
        return old | {
            "scanned_index": self._scanned.index_mark if self._scanned else None,
            "scanned_listing": self._scanned.listing_mark if self._scanned else None,
            "read": self._read_again | {"stamps": stamps},
            "code": old["code"] and self._code,
        }

    @cached_property
    def _read_again(self) -> Stamped:
        return self._restamped(self._earlier["read"] if self._earlier else _NOTHING)

    def _restamped(self, old: Stamped) -> Stamped:
        """The earlier marks, with today's stamps."""
        paths, unvouched = old["paths"], self._unvouched(old["paths"])
        if not self._has_same_index:
            return old | {"stamps": self._stamps(paths), "unvouched": unvouched}
        places, stamps = list({*old["unvouched"], *unvouched}), list(old["stamps"])
        for at, stamp in zip(places, self._stamps([paths[at] for at in places]), strict=True):
            stamps[at] = stamp
        return old | {"stamps": stamps, "unvouched": unvouched}

    def _unvouched(self, paths: list[str]) -> list[int]:
        """A link is among them, since its target may have changed."""
        if not self._scanned:
            return []
        versions = map(self._scanned.untouched.get, paths)
        return [at for at, version in enumerate(versions) if not version or version.startswith(disk.LINK)]

    @property
    def _has_same_listing(self) -> bool:
        now = self._scanned and self._scanned.listing_mark
        return bool(now and self._earlier and self._earlier["scanned_listing"] == now)

    @cached_property
    def _untouched(self) -> dict[str, tuple[int, str]]:
        if not self._earlier:
            return {}
        old = self._earlier["read"]
        rows = zip(old["paths"], old["stamps"], old["marks"], self._read_again["stamps"], strict=True)
        return {path: (stamp, mark) for path, stamp, mark, now in rows if stamp == now != _UNSETTLED}

    @cached_property
    def _listing_mark(self) -> str:
        """Git's listing tells all, unless there is none or it names other repositories."""
        if self._earlier and self._has_same_listing:
            return self._earlier["listing"]
        listing = self.listing("-co", "--exclude-standard")
        is_whole = listing and b"/\0" not in listing and b".gitmodules\0" not in listing
        return _mark(listing) if is_whole else _mark_of_names(list(self.files))

    @cached_property
    def _code(self) -> Stamped:
        earlier = self._earlier
        old = (earlier and earlier["code"]) or _NOTHING
        if not (earlier and earlier["code"] and earlier["listing"] == self._listing_mark):
            # A path that was product code before still is.
            new = product_python(self.files.difference(old["paths"]))
            old = _for_paths(old, [*filter(self.files.__contains__, old["paths"]), *new])
        now = self._restamped(old)
        stamps, marks = now["stamps"], list(old["marks"])
        for at in _touched(old["stamps"], stamps):
            data = super().data(old["paths"][at]) or b""
            marks[at] = "skips" * skips.might_call(data)
            if data == UNREADABLE:
                stamps[at] = _UNSETTLED
        return now | {"marks": marks}

    def _stamps(self, paths: list[str]) -> list[int]:
        """A number that changes with each file's bytes. An ordinary program cannot set a ctime back."""
        stamps, prefix, stat, settled_ns = [], os.path.join(self.root, ""), os.stat, self._settled_ns
        for path in paths:
            try:
                status = stat(path if path[:1] == "/" else prefix + path)
            except FileNotFoundError:
                stamps.append(_ABSENT)
            except (OSError, ValueError):
                stamps.append(_UNSETTLED)
            else:
                changed_ns = status.st_ctime_ns
                stamp = hash((changed_ns, status.st_mtime_ns, status.st_ino, status.st_size))
                stamps.append(stamp if changed_ns < settled_ns else _UNSETTLED)
        return stamps


def _touched(old: list[int], new: list[int]) -> list[int]:
    if old == new and _UNSETTLED not in new:
        return []
    return [at for at, stamp in enumerate(new) if stamp == _UNSETTLED or stamp != old[at]]


def _for_paths(old: Stamped, paths: list[str]) -> Stamped:
    known = dict(zip(old["paths"], zip(old["stamps"], old["marks"], strict=True), strict=True))
    rows = [known.get(path, (_UNSETTLED, "")) for path in paths]
    stamps, marks, doubted = (
        [row[0] for row in rows],
        [row[1] for row in rows],
        {old["paths"][at] for at in old["unvouched"]},
    )
    unvouched = [at for at, path in enumerate(paths) if path in doubted or path not in known]
    return Stamped(paths=paths, stamps=stamps, marks=marks, unvouched=unvouched)


def _mark(data: bytes | None) -> str:
    return "" if data is None else digest(data)


def _mark_of_names(names: list[str]) -> str:
    return _mark(os.fsencode("\0".join(sorted(names))))
