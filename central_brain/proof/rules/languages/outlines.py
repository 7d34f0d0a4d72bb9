"""A file as named parts: its tests, and what they rely on."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Kind = Literal["test", "group", "helper", "fixture", "import", "effect"]


class Unit(NamedTuple):
    name: str
    kind: Kind
    code: str  # equal for two spellings of the same thing
    text: str
    scope: str = ""  # the class or group that holds it
    uses: frozenset[str] = frozenset()
    alarm: str = ""  # set when its mere presence bears on the tests around it
    far: bool = False  # it bears on tests in other files too
    cases: frozenset[str] = frozenset()  # parameter sets, which may grow

    @property
    def label(self) -> str:
        return f"{self.scope}::{self.name}" if self.scope else self.name


Outline = dict[str, Unit]


def outline(units: Iterable[Unit]) -> Outline:
    """Everything that binds one name becomes one unit, so that rebinding it is a change."""
    bindings: dict[str, list[Unit]] = {}
    for unit in units:
        same = bindings.setdefault(unit.label, [])
        if not (same and unit.kind == "import" and same[-1].code == unit.code):
            same.append(unit)
    return {label: _merged(same) if same[1:] else same[0] for label, same in bindings.items()}


def _merged(same: list[Unit]) -> Unit:
    return same[0]._replace(
        code="\n".join(unit.code for unit in same),
        text="\n".join(unit.text for unit in same),
        uses=frozenset(name for unit in same for name in unit.uses),
        alarm=next((unit.alarm for unit in same if unit.alarm), ""),
        far=any(unit.far for unit in same),
        cases=frozenset(f"{number} {case}" for number, unit in enumerate(same) for case in unit.cases),
    )


def reached(old: Outline, starts: Iterable[Unit]) -> Outline:
    """These units, and all that they rely on."""
    by_name: dict[str, list[Unit]] = {}
    members: dict[str, list[Unit]] = {}
    for unit in old.values():
        by_name.setdefault(unit.name, []).append(unit)
        members.setdefault(unit.scope, []).append(unit)
    waiting = list(starts)
    found: set[str] = set()
    while waiting:
        unit = waiting.pop()
        if unit.label in found:
            continue
        found.add(unit.label)
        for name in unit.uses:
            waiting += by_name.pop(name.lstrip("@."), ())
        waiting += [member for member in members.get(unit.label, ()) if member.kind == "effect"]
        if unit.scope in old:
            waiting.append(old[unit.scope])
    return {label: unit for label, unit in old.items() if label in found}


def holds_tests(found: Outline, unit: Unit) -> bool:
    """Whether it is a test or a group of them, as opposed to a helper or a helper's class."""
    inside = (each for label, each in found.items() if label.startswith(f"{unit.label}::"))
    return unit.kind == "test" or (unit.kind == "group" and any(each.kind == "test" for each in inside))
