"""Results from the JUnit XML files that a check wrote."""

import glob
import os
from collections.abc import Iterator
from contextlib import suppress
from xml.sax import SAXException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml.sax import parse

from central_brain.proof.rules.results import LONGEST_RAW_MESSAGE, Cases, Status

Versions = dict[str, tuple[int, int]]
_LARGEST = 256 << 20
_COARSEST_CLOCK_NS = 2_000_000_000
_DEEPEST = 64
_STATUSES: dict[str, Status] = {"failure": "failed", "error": "failed", "skipped": "skipped"}


class NoResults(Exception):
    """Its text completes "The check exited with 0, but"."""


def versions(root: str, pattern: str) -> Versions:
    """The size and time of each matching file, to compare after the run."""
    found = {}
    for path in _matches(root, pattern):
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


def read(root: str, folder: str, pattern: str, earlier: Versions, began_ns: int) -> Cases:
    now = versions(root, pattern)
    # An old file may also have been moved into place, or restored from a build's cache with its date.
    oldest = began_ns - _COARSEST_CLOCK_NS
    fresh = [path for path, facts in now.items() if facts != earlier.get(path) and facts[1] >= oldest]
    if not fresh:
        raise NoResults("it wrote no file that `results` matches")
    cases = Cases(root)
    for path in sorted(fresh):
        name = os.path.relpath(path, root)
        if now[path][0] > _LARGEST:
            raise NoResults(f"its results in {name!r} are larger than {_LARGEST >> 20} MB")
        try:
            with open(path, "rb") as file:
                parse(file, _Reader(cases, root, folder))
        except (OSError, ValueError, LookupError, SAXException) as error:
            raise NoResults(f"its results in {name!r} are not JUnit XML that can be read") from error
    return cases


class _Reader(ContentHandler):
    """Keeps one test at a time, however much output the file holds."""

    def __init__(self, cases: Cases, root: str, folder: str) -> None:
        self._cases = cases
        self._root = root
        self._folder = folder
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
            given = next(filter(None, (each.get("file") for each in (attributes, *reversed(suites)))), None)
            file = self._file(given or attributes.get("classname", ""))
            # Node gives every test one class name, and tells them apart by their nested suites.
            owners = [attributes.get("classname", "")]
            if owners[0] in ("", "test"):
                owners = [each.get("name", "") for each in suites]
            elif file and not given:
                owners = []
            title = "::".join(filter(None, (*owners, attributes.get("name"))))
            self._cases.add(file, title or "unnamed", self._status, self._message)

    def _file(self, path: str) -> str | None:
        for base in (self._folder, self._root):
            if os.path.isfile(whole := os.path.join(base, path)):
                return os.path.relpath(os.path.realpath(whole), self._root)
        return None
