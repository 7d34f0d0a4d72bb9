"""The board: what needs the owner, and then the goals."""

from collections import Counter
from collections.abc import Sequence

from central_brain.core.errors import BrainError
from central_brain.ledger.reading import Reader, reading
from central_brain.surfaces.viewer.asking import PAGE, Asked, Values
from central_brain.surfaces.viewer.attention.gathering import Attention, gather
from central_brain.surfaces.viewer.attention.needs import KINDS, Need
from central_brain.surfaces.viewer.queries import board as queries

_CARDS_IN_A_LANE = 3
_NEEDS_ON_THE_BOARD = 12


def board(asked: Asked) -> Values:
    """Projects, the last active first, each with its lanes of goals."""
    project_id, offset = asked.number("project"), asked.offset
    with reading(asked.call) as reader:
        name = _project_name(reader, project_id)
        limit = _CARDS_IN_A_LANE if project_id is None else PAGE
        cards = queries.cards(reader.db, project_id, limit, offset)
        found = gather(reader, asked.comparisons, project_id)
    lanes: dict[tuple[int, str | None], dict[str, list[queries.Card]]] = {}
    for card in cards:
        lanes.setdefault((card["project_id"], card["project"]), {}).setdefault(card["lane"], []).append(card)
    return _listing(found, found.needs[:_NEEDS_ON_THE_BOARD]) | {
        "project_name": name,
        "projects": [{"id": number, "name": name, **each} for (number, name), each in lanes.items()],
        "more": project_id is not None and any(card["total"] > offset + PAGE for card in cards),
        "marks": _kinds_by_goal(found.needs),
        "folder": asked.call.cwd,
    }


def attention(asked: Asked) -> Values:
    """All that needs the owner, or one kind of it, in pages."""
    project_id, kind, end = asked.number("project"), asked.query.get("kind"), asked.offset + PAGE
    if kind and kind not in KINDS:
        raise BrainError("invalid_input", f"`kind` in the address must be one of: {', '.join(KINDS)}.")
    with reading(asked.call) as reader:
        name = _project_name(reader, project_id)
        found = gather(reader, asked.comparisons, project_id)
    needs = [need for need in found.needs if not kind or kind in _kinds(need)]
    values = {"project_name": name, "total": len(needs), "more": len(needs) > end}
    return _listing(found, needs[asked.offset : end]) | values


def _listing(found: Attention, shown: Sequence[Need]) -> Values:
    counts = Counter(kind for need in found.needs for kind in _kinds(need))
    return {"found": found, "needs": shown, "counts": counts, "KINDS": KINDS}


def _kinds(need: Need) -> list[str]:
    return list(dict.fromkeys(each.kind for each in need.reasons))


def _kinds_by_goal(needs: Sequence[Need]) -> dict[str | None, list[str]]:
    found: dict[str | None, list[str]] = {}
    for need in needs:
        found.setdefault(need.id, []).extend(_kinds(need))
    return found


def _project_name(reader: Reader, project_id: int | None) -> str | None:
    if not project_id:
        return None if project_id is None else "No project"
    if (name := queries.project_name(reader.db, project_id)) is None:
        raise BrainError("not_found", f"There is no project number {project_id}.", "brain project list")
    return name
