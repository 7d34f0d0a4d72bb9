"""Which version of a field wins. It depends only on the versions, so every ledger chooses alike."""

from collections import Counter
from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import Any

from central_brain.ledger.rules.versions import Values, Version, Versions

# Of two versions that did not know of each other, the later stage wins, whatever the clocks say.
_STAGES = {
    "entries": {"purged": 1},
    "proposals": {"purged": 4, "applied": 3, "undone": 3, "rejected": 2, "withdrawn": 1},
    "work": {"done": 2, "cancelled": 1},
    "goals": {"completed": 4, "cancelled": 3},
}
_NEVER_CLEARED = ("objective", "answer", "result", "baseline", "before")


def _union(lists: list[Any]) -> Any:
    return list(dict.fromkeys(item for each in lists for item in each or ())) or lists[0]


def _most_of_each(lists: list[Any]) -> Any:
    return sorted(reduce(or_, (Counter(each or ()) for each in lists)).elements()) or None


ADDED_UP: dict[str, Callable[[list[Any]], Any]] = {
    **dict.fromkeys(("tags", "used", "accepted", "agent_choices"), _union),
    "amended": _most_of_each,
    "amendments": lambda counts: max(count or 0 for count in counts) or None,
}
"""The fields that only grow. Every version counts, so none loses."""
_NEVER_LOST = {*ADDED_UP, "baseline", "before", "changed_event"}


def stage(table: str, values: Values) -> int:
    """How far a record has come. An open goal counts one for being locked, and one for being started."""
    reached = (values.get("rules_version") is not None) + bool(values.get("started_at"))
    return _STAGES.get(table, {}).get(values.get("status", ""), reached)


def ranked(table: str, name: str, versions: Versions) -> list[Version]:
    """The winner first."""

    def rank(each: Version) -> tuple[object, ...]:
        is_sure = not versions.is_doubtful(each)
        return is_sure, _strength(table, name, each), each.weight, each.at, each.revision, each.id

    return sorted(versions.latest, key=rank, reverse=True)


def winning_values(table: str, name: str, versions: Versions) -> Values:
    """The winner's values, or the sum of all versions for a field that only grows."""
    winner, *others = ranked(table, name, versions)
    if others and name in ADDED_UP:
        counted = [winner, *(each for each in others if not versions.is_doubtful(each))]
        return {name: ADDED_UP[name]([each.values[name] for each in counted])}
    return winner.values


def losers(table: str, name: str, versions: Versions) -> list[tuple[Version, Values]]:
    """Each version that lost something, with the values that it lost."""
    winner, *others = ranked(table, name, versions)
    found: list[tuple[Version, Values]] = []
    for each in others:
        if name in _NEVER_LOST or each.source == "gates" or _was_passed(table, name, each, winner):
            continue
        lost = {key: value for key, value in each.values.items() if value != winner.values[key]}
        # The same step, taken on two machines, differs only in when it was taken.
        lost = {key: value for key, value in lost.items() if key == name or not _says_when(key)}
        if lost and each.digest != winner.digest and lost not in (earlier for _, earlier in found):
            found.append((each, lost))
    return found


def _strength(table: str, name: str, version: Version) -> int:
    value = version.values[name]
    if name == "status":
        # A claim that a team's remote granted stands over what a machine did to the unit while offline.
        return 2 * stage(table, version.values) + bool((version.values.get("claimed_in") or {}).get("grant"))
    if name == "removed":
        return 2 * bool(version.weight) + bool(value)
    if name == "resolved":
        return version.source == "edit" and not value
    return bool(value) if name in (*_NEVER_CLEARED, "muted") else 0


def _was_passed(table: str, name: str, version: Version, winner: Version) -> bool:
    """An inherited value that says only that its record had not come so far."""
    if version.source != "inherited":
        return False
    if name != "status":
        return name in _NEVER_CLEARED and version.values[name] is None
    is_decided = version.values.get("reason") or version.values[name] in ("cancelled", "rejected")
    return not is_decided and stage(table, version.values) < stage(table, winner.values)


def _says_when(key: str) -> bool:
    return key.endswith(("_at", "_event")) or key in ("lock_manifest", "before", "ending")
