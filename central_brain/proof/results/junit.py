"""Results from the JUnit XML files that a check wrote."""

import glob
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple
from xml.sax import SAXException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml import sax

from central_brain.proof.rules.results import LONGEST_RAW_MESSAGE, Cases, Status

Versions = dict[str, tuple[int, int]]
LARGEST = 256 << 20
UNREADABLE = (OSError, ValueError, LookupError, SAXException)
_COARSEST_CLOCK_NS = 2_000_000_000
_DEEPEST = 64
_STATUSES: dict[str, Status] = {"failure": "failed", "error": "failed", "skipped": "skipped"}


class Test(NamedTuple):
    attributes: dict[str, str]
    suites: list[dict[str, str]]
    """The attributes of those that hold it, from the outermost."""
    status: Status
    message: str


class NoResults(Exception):
    """Its text completes "The check exited with 0, but"."""


def versions(root: str, pattern: str) -> Versions:
    return versions_of(_matches(root, pattern))


def versions_of(paths: Iterable[str]) -> Versions:
    """The size and time of each file, to compare after the run."""
    found = {}
    for path in paths:
        with suppress(OSError):
            facts = os.stat(path)
            found[path] = (facts.st_size, facts.st_mtime_ns)
    return found


def _matches(root: str, pattern: str) -> Iterator[str]:
    # Below a `**`, glob would follow links, round in circles or through all of `node_modules`.
    start, stars, rest = pattern.partition("**/")
    folders = [root]
    if stars and (not start or start.endswith("/")):
        tops = glob.glob(start or ".", root_dir=root, include_hidden=True)
        folders, pattern = [each for top in tops for each in _folders(os.path.join(root, top))], rest
    for folder in folders:
        for name in glob.iglob(pattern, root_dir=folder, recursive=True, include_hidden=True):
            if os.path.isfile(path := os.path.normpath(os.path.join(folder, name))):
                yield path


def _folders(top: str) -> Iterator[str]:
    for folder, below, _ in os.walk(top):
        below[:] = [name for name in below if name not in (".git", "node_modules")]
        yield folder


def fresh(now: Versions, earlier: Versions, began_ns: int) -> list[str]:
    # An old file may also have been moved into place, or restored from a build's cache with its date.
    oldest = began_ns - _COARSEST_CLOCK_NS
    return [path for path, facts in now.items() if facts != earlier.get(path) and facts[1] >= oldest]


def read(root: str, folder: str, pattern: str, earlier: Versions, began_ns: int) -> Cases:
    now = versions(root, pattern)
    if not (written := fresh(now, earlier, began_ns)):
        raise NoResults("it wrote no file that `results` matches")
    cases = Cases(root)
    for path in sorted(written):
        name = os.path.relpath(path, root)
        if now[path][0] > LARGEST:
            raise NoResults(f"its results in {name!r} are larger than {LARGEST >> 20} MB")
        try:
            parse(path, lambda test: cases.add(*_identify(test, root, folder), test.status, test.message))
        except UNREADABLE as error:
            raise NoResults(f"its results in {name!r} are not JUnit XML that can be read") from error
    return cases


def _identify(test: Test, root: str, folder: str) -> tuple[str | None, str]:
    """The file and the name within it, from a runner whose habits are not known."""
    given = next(filter(None, (each.get("file") for each in (test.attributes, *reversed(test.suites)))), None)
    owners = [test.attributes.get("classname", "")]
    places = (os.path.join(base, given or owners[0]) for base in (folder, root))
    file = next(
        (os.path.relpath(os.path.realpath(each), root) for each in places if os.path.isfile(each)), None
    )
    # Node gives every test one class name, and tells them apart by their nested suites.
    if owners[0] in ("", "test"):
        owners = [each.get("name", "") for each in test.suites]
    elif file and not given:
        owners = []
    return file, "::".join(filter(None, (*owners, test.attributes.get("name")))) or "unnamed"


def parse(path: str, take: Callable[[Test], None]) -> None:
    with open(path, "rb") as file:
        sax.parse(file, _Reader(take))


class _Reader(ContentHandler):
    """Keeps one test at a time, however much output the file holds."""

    def __init__(self, take: Callable[[Test], None]) -> None:
        self._take = take
        self._open: list[tuple[str, dict[str, str]]] = []
        self._status: Status = "passed"
        self._message = ""

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        if len(self._open) > _DEEPEST:
            raise ValueError("nested too deeply")
        if name == "testcase":
            is_idle = attrs.get("status") in ("notrun", "skipped", "disabled")
            self._status, self._message = "skipped" if is_idle else "passed", ""
        elif name in _STATUSES and self._status != "failed":
            self._status, self._message = _STATUSES[name], ""
        self._open.append((name, dict(attrs.items())))

    def characters(self, content: str) -> None:
        if self._open[-1][0] in _STATUSES and len(self._message) < LONGEST_RAW_MESSAGE:
            self._message += content

    def endElement(self, name: str) -> None:
        _, attributes = self._open.pop()
        if name in _STATUSES:
            self._message = attributes.get("message") or self._message
        elif name == "testcase":
            suites = [each for tag, each in self._open if tag == "testsuite"]
            self._take(Test(attributes, suites, self._status, self._message))
