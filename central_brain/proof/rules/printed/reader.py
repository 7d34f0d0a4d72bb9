"""What the readers of one stream of output share."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable
from functools import reduce
from typing import Any, ClassVar, TypeVar

from central_brain.proof.rules.results import LONGEST_RAW_MESSAGE, Cases, Count, Status

Found = re.Match[str]
Read = TypeVar("Read", bound=Callable[[Any, Found], None])
STATUSES: dict[str, Status] = {
    **dict.fromkeys(("ok", "PASS", "PASSED", "XPASS", "Passed"), "passed"),
    **dict.fromkeys(("FAIL", "FAILED", "ERROR", "Failed"), "failed"),
    **dict.fromkeys(("ignored", "SKIP", "SKIPPED", "XFAIL", "skipped", "Skipped"), "skipped"),
    "expected failure": "skipped",
}
MOST_HELD = 20_000
_ONE_RUN = (
    r"(?:cd \S+ *&& *)?(?:\w+=\S* +)*(?:(?:uv|poetry|pdm) run +|npx +|bundle exec +|\S*python[\d.]* +-m +)?"
    r"(?:\S*/)?(?:pytest|unittest|jest|vitest|node +--test|mocha|rspec|phpunit)(?: [^;&\n]*)?"
)


class Heard:
    """What one run's output has said, in any of its streams."""

    def __init__(self, command: str, root: str, folder: str) -> None:
        """`folder` is where the check runs, from the root."""
        self.command = re.sub(r"\d?>&\d", "", command).strip()
        self.root, self.folder = root, folder
        self.hides_status = re.search(r";|\|\||\n|(?<!&)&(?!&)", self.command) is not None
        self.is_one_run = not self.hides_status and re.fullmatch(_ONE_RUN, self.command) is not None
        self.names: defaultdict[str, Cases] = defaultdict(lambda: Cases(root))
        """By runner."""
        self.uncompiled = Cases(root)
        """The project's files in which a compiler found errors."""
        self.reused_tasks: set[str] = set()
        """The Gradle tasks whose earlier output stands, such as `:app:test`."""
        self.ends_with_build = False
        """The last thing to run was a build that leaves a report if it runs any test."""


class Stream:
    """The lines that have one prefix, or the output as it is."""

    def __init__(self, heard: Heard, prefix: str) -> None:
        self.heard, self.prefix = heard, prefix
        self.is_counted = False
        self.is_replayed = False
        """A task's output came from a cache."""
        self.levels = [Count()]
        """A pytest header opens a level, and its summary replaces whatever the tests printed inside it."""
        self.position = ("", 0)
        self._last = Count()

    @property
    def after(self) -> str:
        """What follows the line being read."""
        text, start = self.position
        return text[start : start + LONGEST_RAW_MESSAGE]

    def count(self, ran: int, failed: int = 0, skipped: int = 0) -> None:
        self.is_counted = True
        self._last = Count(max(ran, 0), failed, skipped)
        self.levels[-1] = self.levels[-1].plus(self._last)

    def total(self) -> Count:
        # One run has one report, its last: any before it were printed by its tests.
        return self._last if self.heard.is_one_run else reduce(Count.plus, self.levels)

    def name(self, runner: str, file: str | None, name: str, status: Status, message: str = "") -> None:
        """Behind a prefix, `file` starts at an unknown folder, so it is only a label."""
        if self.prefix:
            file, name = None, "::".join(filter(None, (self.prefix.strip(" :|"), file, name)))
        path = file and posixpath.normpath(posixpath.join(self.heard.folder, file))
        self.heard.names[runner].add(path, name, status, message)


class Reader:
    """One runner's lines. A line goes to the first method whose `@line` pattern matches all of it."""

    starts: ClassVar[str]
    """How those lines can begin. One cheap pass drops the others, which are nearly all of a large output."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream

    def finish(self) -> None:
        """The output has ended."""


def line(*patterns: str) -> Callable[[Read], Read]:
    def mark(method: Read) -> Read:
        vars(method)["patterns"] = [re.compile(pattern) for pattern in patterns]
        return method

    return mark


def before(text: str, *words: str) -> int:
    """The sum of the numbers before these words, as in `3 passed`."""
    return sum(int(number) for number, word in re.findall(r"(\d{1,9}) (\w+)", text) if word in words)


def labelled(text: str, *words: str) -> int:
    """The sum of the numbers after these words, as in `Passed: 3`."""
    pairs = re.findall(r'\b(\w+)"?(?:: *|=)(\d{1,9})', text)
    return sum(int(number) for word, number in pairs if word in words)
