"""Which rows of a list matter most."""

import re
from typing import Any

from central_brain.core.findings import SEVERITIES

_OF_KINDS = ("findings", "gaps", "doubts", "waiting")
_NOT_DONE_YET = ("unfinished_work", "missing_evidence")
_SELF_EXPLAINING = ("passed_before", "nothing_changed", "before_unknown", "no_test")
_NOTICES = 4


def names_a_proposal(value: object) -> bool:
    return bool(re.search(r"\bP\d+\b", str(value)))


def opens_with_its_kind(doubt: dict[str, Any]) -> bool:
    """Its kind says what its first sentence does, so the rest is worth more."""
    return doubt["kind"] in _SELF_EXPLAINING


def by_worth(key: str, rows: list[Any]) -> list[int]:
    """Positions, best first. Those that would add nothing are left out."""
    places = list(range(len(rows)))
    if key == "notices":
        return sorted(places, key=lambda at: not names_a_proposal(rows[at]))
    if not all(isinstance(row, dict) for row in rows):
        return places
    if key in _OF_KINDS:
        firsts = _firsts([row.get("kind") for row in rows])
        return sorted(places, key=lambda at: (at not in firsts, _rank(rows[at])))
    troubled = [at for at in places if _is_troubled(key, rows[at])]
    if key == "results" and troubled:
        # Criteria that share a check share its output.
        firsts = _firsts([(row.get("command"), row.get("problem")) for row in rows])
        return [at for at in troubled if at in firsts]
    if key == "checks" and all("status" in row for row in rows):
        return sorted(troubled, key=lambda at: rows[at]["status"] != "fail")
    return list(dict.fromkeys([*troubled, *places]))


def fewest(key: str, rows: list[Any], *, is_refusal: bool) -> int:
    """How many must stay, of a list that the reader cannot do without."""
    if key == "doubts":
        return len({row.get("kind") for row in rows})
    if key == "findings":
        return len({row["kind"] for row in rows if _is_an_obstacle(row)}) or int(is_refusal)
    if key == "standing_checks":
        return int(any(_is_troubled(key, row) for row in rows))
    return _NOTICES if key == "notices" else 1


def have_an_obstacle(result: dict[str, Any]) -> bool:
    """Whether the answer says why a goal would be refused. It then has a refusal's room."""
    return not result.get("completion") and any(map(_is_an_obstacle, result.get("findings") or ()))


def _is_an_obstacle(finding: dict[str, Any]) -> bool:
    """What is merely not done yet is the usual case, and `next` leads to it."""
    return finding["severity"] in SEVERITIES[:2] and finding["kind"] not in _NOT_DONE_YET


def _firsts(marks: list[object]) -> set[int]:
    return set({mark: at for at, mark in reversed(list(enumerate(marks)))}.values())


def _rank(row: dict[str, Any]) -> int:
    return SEVERITIES.index(row["severity"]) if "severity" in row else not names_a_proposal(row)


def _is_troubled(key: str, row: dict[str, Any]) -> bool:
    if key == "checks":
        return bool(row.get("status", "ok") != "ok")
    if key == "standing_checks":
        return bool(row.get("problem"))
    if key == "results":
        return row.get("verdict") == "failed"
    return key == "items" and any(each["verdict"] == "failed" for each in row.get("results", ()))
