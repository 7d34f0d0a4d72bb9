"""The differences between two outlines of a file that weaken a test."""

import builtins
import re
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from central_brain.proof.rules.languages.outlines import Outline, Unit, holds_tests, reached

DifferenceKind = Literal["removed", "changed", "added", "lost_doctest", "added_skip"]
"""`removed` is a whole file, a test or a group of them. Losing anything else is `changed`."""
_BUILT_IN = frozenset(dir(builtins)) | {"expect", "assert_eq", "assert"}
_OUTLASTS_A_TEST = re.compile(
    r"^\s*(?:del(?:ete)? |(?!self\.\w+ |this\.\w+ )[\w$]+[.\[][^=]*[\w\])] [-+*/|&]?= )"
    r"|(?<!\.)\b(?:setattr|delattr|global|environ|chdir)\b|\bos\.(?:chdir|environ|putenv|Setenv)\b"
    r"|\.(?:start|stop|__enter__)\(|\bsys\.(?:modules|path)\b|\bObject\.(?:assign|define)|\.(?:spyOn|stub)\("
)


class Difference(NamedTuple):
    kind: DifferenceKind
    label: str
    test: str | None
    what: str  # part of the key that an accepted change is stored under, so a new wording voids that
    before: str = ""
    after: str = ""
    code: str = ""  # what is there now


def differences(old: Outline, new: Outline, shared: Callable[[Unit], bool]) -> Iterator[Difference]:
    """`shared` says whether tests in other files rely on a unit."""
    needed = reached(
        old, [unit for unit in old.values() if unit.kind == "test" or unit.alarm or shared(unit)]
    )
    used = {name for unit in needed.values() for name in unit.uses}
    for label, unit in needed.items():
        now = new.get(label)
        if now is None:
            if (not unit.scope or unit.scope in new) and not _is_covered(unit, new):
                yield _removed(unit, holds_tests(old, unit))
        elif not keeps(now, unit):
            yield _changed(unit, now)
    for label, unit in new.items():
        if label in old or (unit.scope and unit.scope not in needed and not unit.far):
            continue
        if unit.alarm:
            yield _added(unit, unit.alarm)
        elif _shadows(unit, old, used) and not _is_covered(unit, old):
            yield _added(unit, f"`{unit.name}`, which hides a name that tests use")


def arrivals(new: Outline) -> Iterator[Difference]:
    """What in a new test file reaches the tests of other files."""
    for unit in new.values():
        if unit.far:
            yield _added(unit, unit.alarm)


def keeps(now: Unit, old: Unit) -> bool:
    if bool(now.cases) != bool(old.cases) and now.text == old.text:
        return True  # A new use of a list can change whether it is read as a table.
    return now.code == old.code and old.cases <= now.cases


def may_outlast_its_test(difference: Difference) -> bool:
    """Whether a line that came or went writes to something that the tests after it see."""
    lines = set(difference.before.splitlines()) ^ set(difference.after.splitlines())
    return any(map(_OUTLASTS_A_TEST.search, lines))


def _is_covered(unit: Unit, outline: Outline) -> bool:
    """Whether an import of everything in a package stands for this import of one name."""
    wildcards = (each.code for each in outline.values() if each.kind == "import" and each.code.endswith("*"))
    return unit.kind == "import" and unit.code.removesuffix(unit.name) + "*" in wildcards


def _shadows(unit: Unit, old: Outline, used: set[str]) -> bool:
    """In `uses`, `@name` asks for a fixture and `.name` is an attribute."""
    if unit.kind in ("fixture", "import") and f"@{unit.name}" in used:
        return True
    if unit.kind == "import":
        return unit.name in used and (unit.name in _BUILT_IN or any("*" in label for label in old))
    if unit.kind == "effect":
        return False
    if unit.scope:
        inherited = {f"{base}::{unit.name}" for base in old[unit.scope].uses} if unit.scope in old else set()
        if not inherited.isdisjoint(old):
            return True
        if unit.kind == "test":
            return False
        return f"self.{unit.name}" in used or unit.name in used
    return unit.name in used


def _removed(old: Unit, is_test: bool) -> Difference:
    if old.kind == "effect":
        what = "lost a statement that tests rely on"
        return Difference("changed", old.label, old.scope or None, what, old.text)
    return Difference("removed" if is_test else "changed", old.label, old.label, "was removed", old.text)


def _changed(old: Unit, new: Unit) -> Difference:
    test, what = (
        (old.scope or None, "has a changed statement") if old.kind == "effect" else (old.label, "was changed")
    )
    return Difference("changed", old.label, test, what, old.text, new.text, _with_cases(new))


def _added(new: Unit, gain: str) -> Difference:
    return Difference("added", new.label, new.scope or None, f"gained {gain}", "", new.text, _with_cases(new))


def _with_cases(unit: Unit) -> str:
    return "\n".join([unit.code, *sorted(unit.cases)])
