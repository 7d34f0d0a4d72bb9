"""A run's results, test by test."""

import copy
import hashlib
import re
from collections import Counter
from typing import Literal, NamedTuple

from central_brain.core.masking import mask
from central_brain.core.text import encodable

MOST_CASES = 200_000
MOST_LOADED = 500
LONGEST_RAW_MESSAGE = 8_000
"""Far more is read than is kept, so that a secret which lies across the cut is masked whole."""
_MOST_MESSAGES = 500
_LONGEST_MESSAGE = 400
_LONGEST_NAME = 300
_PLAIN_NAME = re.compile(r"[\w/.-]{1,200}\.py(?:::\w{1,150}){0,4}")
_UNPRINTABLE = re.compile(r"\x1b\[[0-?]*[ -/]?[@-~]|[\x00-\x08\x0b-\x1f\x7f-\x9f]")

Status = Literal["passed", "failed", "unbuilt", "skipped"]
"""`unbuilt` is a test, a file or a package that could not be imported or compiled."""
_WEIGHT: dict[Status, int] = {"skipped": 0, "passed": 1, "unbuilt": 2, "failed": 3}


class Count(NamedTuple):
    ran: int = 0
    failed: int = 0
    skipped: int = 0

    def plus(self, other: "Count") -> "Count":
        return Count(self.ran + other.ran, self.failed + other.failed, self.skipped + other.skipped)


class CaseResult(NamedTuple):
    name: str
    """The same in any copy of the project, such as `tests/test_tax.py::test_rounding[half]`."""
    file: str | None
    """From the project's root, where the runner says."""
    status: Status
    message: str = ""
    """Why it did not pass: masked, and a few lines at most."""


class Cases:
    """Gathers results in bounded memory. A name that comes twice keeps its weightiest result."""

    def __init__(self, root: str) -> None:
        self.count = Count()
        self.overflowed = False
        self._root = re.compile(re.escape(root) + r"(?![\w.-])")
        self._by_name: dict[str, CaseResult] = {}
        self._messages: Counter[Status] = Counter()

    def add(self, file: str | None, name: str, status: Status, message: str = "") -> None:
        """`name` is the test's within its file, and is empty for the file as a whole."""
        is_bad = status in ("failed", "unbuilt")
        self.count = self.count.plus(Count(status in ("passed", "failed"), is_bad, status == "skipped"))
        self._keep(CaseResult(self._name(file, name), file and encodable(file), status, message))

    def extend(self, other: "Cases") -> None:
        self.count = self.count.plus(other.count)
        self.overflowed |= other.overflowed
        for case in other.all():
            self._keep(case)

    def copy(self) -> "Cases":
        twin = copy.copy(self)
        twin._by_name, twin._messages = dict(self._by_name), Counter(self._messages)
        return twin

    def all(self) -> tuple[CaseResult, ...]:
        return tuple(self._by_name.values())

    def _keep(self, case: CaseResult) -> None:
        earlier = self._by_name.get(case.name)
        if earlier is None and len(self._by_name) >= MOST_CASES:
            self.overflowed = True
        elif earlier is None or _WEIGHT[case.status] > _WEIGHT[earlier.status]:
            self._by_name[case.name] = case._replace(message=self._message(case)) if case.message else case

    def _name(self, file: str | None, name: str) -> str:
        whole = "::".join(filter(None, (file, name)))
        if whole.isascii() and _PLAIN_NAME.fullmatch(whole):
            return whole
        # Parameters can hold anything. A digest keeps apart the names that masking or cutting would join.
        whole = encodable(self._root.sub(".", whole))
        prefix = f"{encodable(file)}::" if file and name else ""
        shown = prefix + self._safe(whole.removeprefix(prefix)).replace("\n", " ")[:_LONGEST_NAME]
        if shown == whole:
            return whole
        closing = "]" if whole.endswith("]") else ""
        digest = hashlib.sha256(whole.encode()).hexdigest()[:6]
        return f"{shown.removesuffix(closing)}~{digest}{closing}"

    def _message(self, case: CaseResult) -> str:
        # Skips have a share of their own, so that many of them leave room for a failure.
        self._messages[case.status] += 1
        if self._messages[case.status] > _MOST_MESSAGES:
            return ""
        lines = filter(str.strip, self._safe(self._root.sub(".", case.message)).splitlines())
        return "\n".join(list(lines)[:4]).strip()[:_LONGEST_MESSAGE]

    def _safe(self, text: str) -> str:
        return mask(_UNPRINTABLE.sub("", encodable(text[:LONGEST_RAW_MESSAGE])))[0]
