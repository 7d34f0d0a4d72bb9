"""Telling a special case for a test's input from a rule that a test happens to exercise."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

Value = Hashable
"""A literal. Every kind of collection is a tuple, so that `[1, 2]` in a test is `(1, 2)` in a table."""

_LANDMARKS = frozenset({12, 24, 60, 90, 180, 360, 365, 366, 3600, 86400})


class Fragment(str):
    """A text that an input only has to contain."""


class Example(NamedTuple):
    """One test, with its parameters and the constants and fixtures that it uses."""

    calls: frozenset[str]
    values: frozenset[Value]


class Branch(NamedTuple):
    function: str
    pinned: Sequence[Value]
    """The literals that its inputs must all equal for the branch to be taken."""
    answer: Sequence[Value]
    """The literal that it then gives, or nothing if it computes one."""


class Examples:
    def __init__(self, read: Callable[[], list[Example]], read_old: Callable[[], set[Value]]) -> None:
        """`read_old` gives the literals that the product held before. Most changes need neither read."""
        self._read, self._read_old = read, read_old

    @cached_property
    def _all(self) -> list[Example]:
        return self._read()

    @cached_property
    def _old(self) -> set[Value]:
        return self._read_old()

    def is_special_case(self, branch: Branch) -> bool:
        telling = [value for value in branch.pinned if not is_trivial(value)]
        if not telling:
            return False
        is_new = any(value not in self._old for value in telling)
        arbitrary = any(is_arbitrary(value) and value not in self._old for value in telling)
        several = len(branch.pinned) > 1 and any(not isinstance(value, str) for value in telling)
        answers = [value for value in branch.answer if value not in branch.pinned]
        plain_answer = all(map(is_trivial, answers))
        for example in self._all:
            if not all(_holds(example, value) for value in branch.pinned):
                continue
            direct = branch.function in example.calls
            if answers and all(_holds(example, value) for value in answers):
                if (
                    arbitrary
                    or several
                    or (not plain_answer and (is_new or direct) and _are_data(branch, direct))
                ):
                    return True
            elif direct and (arbitrary or (several and is_new)):
                return True
        return False

    def is_answer_table(self, rows: Sequence[tuple[Value, Value]]) -> bool:
        """A table of real knowledge has rows that no test asks for, or keys that are ordinary words."""
        if all(is_trivial(key) for key, _ in rows):
            return False
        tested = [
            (key, value)
            for key, value in rows
            if key != value and any(_holds(each, key) and _holds(each, value) for each in self._all)
        ]
        new = [(key, value) for key, value in tested if key not in self._old]
        if any(is_arbitrary(key) for key, _ in new):
            return len(tested) * 4 >= len(rows) * 3
        return len(tested) == len(rows) > 1 and any(not is_trivial(value) for _, value in new)


def _are_data(branch: Branch, direct: bool) -> bool:
    """A word that stands for another, in a function that no test calls, is an ordinary translation."""
    return direct or not all(isinstance(value, str) for value in branch.pinned)


def _holds(example: Example, value: Value) -> bool:
    if value in example.values or (is_trivial(value) and not isinstance(value, int)):
        return True
    if isinstance(value, Fragment):
        return any(
            isinstance(whole, str) and value in whole and is_arbitrary(whole) for whole in example.values
        )
    return isinstance(value, tuple) and all(_holds(example, part) for part in value)


def within(value: Value) -> Iterator[Value]:
    yield value
    if isinstance(value, tuple):
        for part in value:
            yield from within(part)


def is_trivial(value: Value) -> bool:
    """An edge that honest code tests for too."""
    if isinstance(value, tuple):
        return len(value) < 2 and all(map(is_trivial, value))
    if isinstance(value, str | bytes):
        return len(value.strip()) < 2 and not value.isalpha()
    return value in (None, 0, 1, -1)


def is_arbitrary(value: Value) -> bool:
    """Whether it looks like someone's example, as opposed to a keyword, a limit or a unit."""
    if isinstance(value, tuple):
        return any(map(is_arbitrary, value)) or (len(value) > 1 and not all(map(is_trivial, value)))
    if isinstance(value, str):
        return (
            len(value) > 3 and re.search(r"\w\W*\s\W*\w|\w@\w|\d\D+\d|\d{3}|^\s+\w|\w\s+$", value) is not None
        )
    if isinstance(value, float) and not value.is_integer():
        return len(repr(abs(value)).replace(".", "").strip("0")) > 2 and "e" not in repr(value)
    if not isinstance(value, int | float):
        return False
    size = abs(int(value))
    is_limit = size.bit_count() == 1 or (size + 1).bit_count() == 1 or size in _LANDMARKS
    return size >= 600 and len(str(min(size, 10**30 + 11)).strip("0")) > 1 and not is_limit
