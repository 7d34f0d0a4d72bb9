"""How one guarded file differs from an earlier version, for each role that a file can have."""

import difflib
import json
import re
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from itertools import takewhile
from operator import eq
from typing import Literal, NamedTuple

from central_brain.proof.rules.guards import differences, doctests, lines, moves, paths, settings, skips
from central_brain.proof.rules.guards.differences import Difference
from central_brain.proof.rules.languages import known
from central_brain.proof.rules.languages.interface import Essence, File, Use
from central_brain.proof.rules.languages.outlines import Outline, Unit
from central_brain.proof.rules.languages.python import names, outline

Role = Literal["test", "source", "support", "conftest", "code", "data", "config", "script", "shadow"]
"""`source` is Rust code that holds tests. Of `code`, only doctests and calls that skip a test count."""
OUTLINED = ("test", "source", "support", "conftest")
_WIDTH = 160


def read(path: str, role: Role, text: str, verbatim: bool = False) -> Outline | None:
    """`verbatim` reads as the first release did, to which a type annotation was code like any other."""
    return None if role == "code" else _outline(File(path, text, role == "source", verbatim))


@lru_cache(maxsize=32)
def _outline(file: File) -> Outline | None:
    """One command asks for the same file before its run, after it and for each rehearsal."""
    language = known.of(file.path)
    return language.outline(file) if language else None


Reader = Callable[[str, Role, str], Outline | None]


class Surroundings(NamedTuple):
    targets: Collection[str]
    mentioned: Callable[[str], bool]  # whether another guarded file has this word
    is_fixture: Callable[[str], bool]  # whether another guarded file offers this fixture
    has_doctests: bool = False  # whether the check runs this file's
    twins: Callable[[Unit], Iterable[moves.Twin]] = lambda _: ()
    lender: moves.Lender = lambda _: {}
    is_over_old_tests: Callable[[], bool] = lambda: True  # whether its folder holds tests older than it
    verbatim: bool = False  # whether the goal is of the first release
    runs_anything: bool = True  # whether the check has a program that Brain does not know
    read: Reader = read  # one that agrees with `verbatim`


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
    if path.endswith(".py") and not names.serves_tests(path):
        found += skips.differences(old or "", new or "")
    return found


def _tests(path: str, role: Role, old: str | None, new: str | None, around: Surroundings) -> list[Difference]:
    language = known.of(path)
    if language and language.same_code and old and new and language.same_code(old, new):
        return []
    before, after = (around.read(path, role, text or "") for text in (old, new))
    if language is None or before is None or after is None:
        if old is None or not (new is None or lines.weakens(path, old, new)):
            return []
        found = [whole_file(old, new)]
        return (
            [found[0]._replace(what="no longer parses")] if around.verbatim and before is not None else found
        )
    if old is None and role != "conftest" and not path.endswith("__init__.py"):
        return list(differences.arrivals(after))

    if (
        old is None
        and role == "conftest"
        and not (around.is_over_old_tests() or outline.patches_for_good(new or ""))
    ):
        after = {label: unit for label, unit in after.items() if unit.kind != "fixture" or unit.far}

    def shared(unit: Unit) -> bool:
        if role == "source" or (role == "test" and unit.kind == "import"):
            return False
        if unit.scope:
            owner = unit.scope.rpartition("::")[2]
            return language.inherits_helpers and around.mentioned(owner) and around.mentioned(unit.name)
        is_seen = language.folder_shares_names or language.inherits_helpers or around.mentioned(_stem(path))
        if role == "test" and not is_seen:
            return False
        if role == "conftest" and unit.kind == "import" and not around.is_fixture(unit.name):
            return False
        return around.mentioned(unit.name.removeprefix("export "))

    after = moves.with_lent(before, after, around.lender) if role == "test" else after
    module = None if language.folder_shares_names else _stem(path)
    before = moves.without_moved(before, None if new is None else after, around.twins, module)
    found = list(differences.differences(before, after, shared))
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
        and (re.fullmatch(names.FIXTURES, label) or around.is_fixture(label))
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
    use = Use(around.targets, around.runs_anything)
    before, after = (
        settings.essence(File(path, text, verbatim=around.verbatim), use) if text is not None else Essence("")
        for text in (old, new)
    )
    lost = sorted(before.kept - after.kept)
    known_as = paths.settings(path)
    is_decisive = known_as and known_as[1].is_decisive and (old is None or new is None)
    if not (is_decisive or lost or before.fixed != after.fixed):
        return []
    was = None if old is None else "\n".join(filter(None, (before.fixed, *lost)))
    return [whole_file(was, None if new is None else after.fixed)]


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


def detail(difference: Difference) -> tuple[str, str]:
    """The diff in a few lines, and at the length that someone who approves it needs."""
    old, new = (_short_lines(text.splitlines()) for text in (difference.before, difference.after))
    start = max(0, sum(1 for _ in takewhile(bool, map(eq, old, new))) - 1)
    diff = list(difflib.unified_diff(old[start:][:2000], new[start:][:2000], lineterm="", n=1))[2:]
    shown = [line for line in diff if not line.startswith("@@")]
    is_partial = old[start + 2000 :] != new[start + 2000 :]
    short, long = ("\n".join(shown[:n] + ["..."] * (len(shown) > n or is_partial)) for n in (14, 400))
    return short, long


def _short_lines(shown: list[str]) -> list[str]:
    """A table is one long line once it is parsed. It is broken up, so that the changed row shows."""
    for gap in (r"(?<=[)\]}],) ", r"(?<=,) "):
        shown = [part for line in shown for part in (re.split(gap, line) if len(line) > _WIDTH else [line])]
    return [line[at : at + _WIDTH] for line in shown for at in range(0, len(line) or 1, _WIDTH)]
