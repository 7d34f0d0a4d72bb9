"""The board of goals."""

from central_brain.ledger.reading import reading
from central_brain.surfaces.viewer.asking import PAGE, Asked, Values
from central_brain.surfaces.viewer.queries import board as queries
from central_brain.team import queries as team_queries
from central_brain.team import status as team

_CARDS_IN_A_LANE = 3


def board(asked: Asked) -> Values:
    """Projects, the last active first, each with its lanes of goals."""
    call, project_id, offset = asked.call, asked.number("project"), asked.offset
    with reading(call) as reader:
        limit = _CARDS_IN_A_LANE if project_id is None else PAGE
        cards = queries.cards(reader.db, project_id, limit, offset)
        shares = [each for each in team_queries.shares(reader.db) if project_id in (None, each.project_id)]
        teams = [team.full(reader.db, each) for each in shares]
    lanes: dict[tuple[int, str | None], dict[str, list[queries.Card]]] = {}
    for card in cards:
        lanes.setdefault((card["project_id"], card["project"]), {}).setdefault(card["lane"], []).append(card)
    projects = [{"id": number, "name": name, **each} for (number, name), each in lanes.items()]
    more = project_id is not None and any(card["total"] > offset + PAGE for card in cards)
    return {"projects": projects, "more": more, "teams": teams}
