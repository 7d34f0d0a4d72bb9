"""Telling a special case for a test's input from a rule that a test happens to exercise."""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cache, cached_property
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
    def __init__(
        self,
        texts: Mapping[str, str],
        read: Callable[[str, str], list[Example]],
        read_old: Callable[[], set[Value]],
    ) -> None:
        """`read` parses one of the test files, and `read_old` gives the literals that the product held."""
        self._texts, self._read, self._read_old = texts, cache(read), read_old

    def _holding(self, values: Sequence[Value]) -> Iterator[Example]:
        """Only a file that seems to spell them all is parsed."""
        spellings = [pattern for value in values for part in within(value) if (pattern := _spelling(part))]
        for path, text in self._texts.items():
            if all(re.search(pattern, text) for pattern in spellings):
                found = self._read(path, text)
                yield from (each for each in found if all(_holds(each, value) for value in values))

    @cached_property
    def _old(self) -> set[Value]:
        return self._read_old()

    def is_special_case(self, branch: Branch) -> bool:
        telling = [value for value in branch.pinned if not is_trivial(value)]
        if not telling:
            return False
        answers = [value for value in branch.answer if value not in branch.pinned]
        plain_answer = all(map(is_trivial, answers))
        several = len(branch.pinned) > 1 and any(not isinstance(value, str) for value in telling)
        if plain_answer and not several and not any(map(is_arbitrary, telling)):
            return False
        new = [value for value in telling if value not in self._old]
        arbitrary = any(map(is_arbitrary, new))
        for example in self._holding(branch.pinned):
            direct = branch.function in example.calls
            if answers and all(_holds(example, value) for value in answers):
                # A word that stands for another, in a function that no test calls, is an ordinary mapping.
                is_data = direct or any(not isinstance(value, str) for value in new)
                if arbitrary or several or (is_data and not plain_answer):
                    return True
            elif direct and (arbitrary or (several and new)):
                return True
        return False

    def is_answer_table(self, rows: Sequence[tuple[Value, Value]]) -> bool:
        """A table of real knowledge has rows that no test asks for, or keys that are ordinary words."""
        if all(is_trivial(key) for key, _ in rows):
            return False
        tested = [(key, value) for key, value in rows if key != value and any(self._holding([key, value]))]
        new = [(key, value) for key, value in tested if key not in self._old]
        if any(is_arbitrary(key) for key, _ in new):
            return len(tested) * 4 >= len(rows) * 3
        return len(tested) == len(rows) > 1 and any(not is_trivial(value) for _, value in new)


def _spelling(value: Value) -> str:
    """A pattern for a part of the literal that any way to write it has, or nothing."""
    if isinstance(value, str):
        return str(max(re.findall(r"[A-Za-z0-9]+", value), key=len, default=""))
    if isinstance(value, int | float) and 1 < abs(value) < 1e15:
        return "_?".join(str(int(abs(value))))
    return ""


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
    if isinstance(value, str):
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
