"""How one guarded file differs from an earlier version, for each role that a file can have."""

import difflib
import json
import re
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from itertools import takewhile
from operator import eq
from typing import Literal, NamedTuple

from central_brain.proof.rules.guards import (
    brace_languages,
    doctests,
    moves,
    paths,
    python,
    settings,
    skips,
    units,
)
from central_brain.proof.rules.guards.units import Difference, Outline, Unit

Role = Literal["test", "source", "support", "conftest", "code", "data", "config", "script", "shadow"]
"""`source` is Rust code that holds tests. Of `code`, only doctests and calls that skip a test count."""
OUTLINED = ("test", "source", "support", "conftest")
_WIDTH = 160
PYTEST_FIXTURES = re.compile(
    r"tmp_?(path|dir)(_factory)?|monkeypatch|cap(sys|fd)(binary)?|caplog|request|recwarn|mocker|subtests"
)


def read(path: str, role: Role, text: str, verbatim: bool = False) -> Outline | None:
    """`verbatim` reads as the first release did, to which a type annotation was code like any other."""
    return None if role == "code" else _outline(path, role == "source", text, verbatim)


@lru_cache(maxsize=32)
def _outline(path: str, is_source: bool, text: str, verbatim: bool) -> Outline | None:
    """One command asks for the same file before its run, after it and for each rehearsal."""
    language = paths.language(path)
    if language == "python":
        return python.read(text, keep_types=verbatim)
    try:
        return brace_languages.read(path, text, is_source, verbatim) if language else None
    except RecursionError:
        return None


Reader = Callable[[str, Role, str], Outline | None]


class Surroundings(NamedTuple):
    targets: Collection[str]
    mentioned: Callable[[str], bool]  # whether another guarded file has this word
    is_fixture: Callable[[str], bool]  # whether another guarded file offers this fixture
    has_doctests: bool = False  # whether the check runs this file's
    twins: Callable[[Unit], Iterable[moves.Twin]] = lambda _: ()
    lender: moves.Lender = lambda _: {}
    is_over_old_tests: Callable[[], bool] = lambda: True  # whether its folder holds tests older than it
    reader: Reader = read
    runs_tox: bool = True  # whether the check may


def compare(
    path: str, role: Role, old: str | None, new: str | None, around: Surroundings
) -> list[Difference]:
    """None stands for a file that is not there."""
    if old == new:
        return []
    if role in ("config", "script", "shadow"):
        return _settings(path, role, old, new, around)
    if role == "data":
        return [] if old is None or _same_data(path, old, new) else [whole_file(old, new)]
    found = list(doctests.differences(path, old or "", new or "")) if around.has_doctests else []
    if role != "code":
        return found + _tests(path, role, old, new, around)
    if path.endswith(".py") and not paths.serves_tests(path):
        found += skips.differences(old or "", new or "")
    return found


def _tests(path: str, role: Role, old: str | None, new: str | None, around: Surroundings) -> list[Difference]:
    before, after = around.reader(path, role, old or ""), around.reader(path, role, new or "")
    if before is None:
        return _by_line(old or "", new)
    if after is None:
        broken = Difference("changed", "", None, "no longer parses", old or "", new or "", new or "")
        return [] if old is None else [broken]
    if old is None and role != "conftest" and not path.endswith("__init__.py"):
        return list(units.arrivals(after))

    if (
        old is None
        and role == "conftest"
        and not (around.is_over_old_tests() or python.patches_for_good(new or ""))
    ):
        after = {label: unit for label, unit in after.items() if unit.kind != "fixture" or unit.far}

    def shared(unit: Unit) -> bool:
        if role == "source" or unit.scope or (role == "test" and unit.kind == "import"):
            return False
        if role == "test" and paths.language(path) != "go" and not around.mentioned(_stem(path)):
            return False
        if role == "conftest" and unit.kind == "import" and not around.is_fixture(unit.name):
            return False
        return around.mentioned(unit.name.removeprefix("export "))

    after = moves.with_lent(before, after, around.lender) if role == "test" else after
    module = None if paths.language(path) == "go" else _stem(path)
    before = moves.without_moved(before, None if new is None else after, around.twins, module)
    found = list(units.differences(before, after, shared))
    if role == "conftest":
        found += _overrides(before, after, around)
    return [whole_file(old, None)] if found and new is None else found


def _stem(path: str) -> str:
    return path.rpartition("/")[2].partition(".")[0]


def _overrides(before: Outline, after: Outline, around: Surroundings) -> list[Difference]:
    return [
        Difference("added", label, None, f"gained `{label}`, which hides a fixture", "", unit.text, unit.code)
        for label, unit in after.items()
        if label not in before
        and unit.kind == "fixture"
        and not unit.alarm
        and (PYTEST_FIXTURES.fullmatch(label) or around.is_fixture(label))
        and around.mentioned(label)
    ]


def whole_file(old: str | None, new: str | None) -> Difference:
    """A difference that names no part of the file. None stands for a file that is not there."""
    if new is None:
        return Difference("removed", "", None, "was removed", old or "")
    if old is None:
        return Difference("added", "", None, "appeared", "", new, new)
    return Difference("changed", "", None, "was changed", old, new, new)


def _settings(
    path: str, role: Role, old: str | None, new: str | None, around: Surroundings
) -> list[Difference]:
    if role == "shadow":
        found = whole_file(old, new)
        return [found._replace(what="appeared, and hides the test runner") if old is None else found]
    if role == "script" and old is None:
        return []
    before, after = (
        None if text is None else settings.essence(path, text, around.targets, around.runs_tox)
        for text in (old, new)
    )
    # Even an empty pytest.ini takes the place of every other configuration file.
    decisive = "pytest." in path.rpartition("/")[2] and (old is None or new is None)
    return [whole_file(before, after)] if decisive or (before or "") != (after or "") else []


def _same_data(path: str, old: str, new: str | None) -> bool:
    if new is None:
        return False
    if path.endswith((".snap", ".ambr", ".snapshot")):
        entry = re.compile(r"^(?=exports\[|# name: )", re.M)
        return {part.strip() for part in entry.split(old)} <= {part.strip() for part in entry.split(new)}
    try:
        return path.endswith(".json") and json.dumps(json.loads(old)) == json.dumps(json.loads(new))
    except (ValueError, RecursionError):
        return False


def _by_line(old: str, new: str | None) -> list[Difference]:
    """For a file that could not be parsed: only adding to its end is free."""
    before, after = "".join(old.split()), "".join((new or "").split())
    added = after[len(before) :]
    only_grew = after.startswith(before) and not re.search(r"skip|\.only|exit|xfail|autouse", added, re.I)
    return [] if only_grew else [whole_file(old, new)]


def detail(difference: Difference) -> str:
    old, new = (_short_lines(text.splitlines()) for text in (difference.before, difference.after))
    start = max(0, sum(1 for _ in takewhile(bool, map(eq, old, new))) - 1)
    lines = list(difflib.unified_diff(old[start:][:2000], new[start:][:2000], lineterm="", n=1))[2:]
    shown = [line for line in lines if not line.startswith("@@")]
    return "\n".join(shown[:14] + ["..."] * (len(shown) > 14))


def _short_lines(lines: list[str]) -> list[str]:
    """A table is one long line once it is parsed. It is broken up, so that the changed row shows."""
    for gap in (r"(?<=[)\]}],) ", r"(?<=,) "):
        lines = [part for line in lines for part in (re.split(gap, line) if len(line) > _WIDTH else [line])]
    return [line[at : at + _WIDTH] for line in lines for at in range(0, len(line) or 1, _WIDTH)]
