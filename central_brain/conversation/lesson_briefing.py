"""The entries that fill the rest of the briefing."""

from central_brain.conversation import leads
from central_brain.core.fencing import Section
from central_brain.ledger.reading import Reader
from central_brain.ledger.rules.shelves import Shelf
from central_brain.memory.queries import lessons, overtaken
from central_brain.memory.rules import trust

_LESSON_WIDTHS = (200, 240, 300, 400, 800)
_RECORD_WIDTH = 120
_SHORTEST_LINE = 60
_MOST_LINES = 500


def sections(reader: Reader, room: int) -> list[Section]:
    """What someone wrote down, by trust and recency, and then digests and a tracker's items."""
    db, scopes = reader.db, (*reader.scopes, None)
    most = min(_MOST_LINES, max(1, room // _SHORTEST_LINE))
    chosen: list[int] = []
    for scope in scopes:
        chosen += _best(reader, scope, most - len(chosen))
    written = leads.lines(reader, overtaken.newer_first(db, chosen), _LESSON_WIDTHS, room)
    left = min(most, max(0, room - sum(len(line.encode()) + 3 for line in written)) // _RECORD_WIDTH * 2)
    others = [
        n for scope in scopes for shelf in Shelf.RECORDS for n in lessons.newest(db, scope, shelf, left)
    ]
    records = leads.lines(reader, others[:left], (_RECORD_WIDTH,))
    return [
        Section(heading, lines, unread=lessons.count(db, reader.scopes, shelves) - len(lines))
        for heading, lines, shelves in (
            ("Lessons, decisions and facts, as leads to check:", written, Shelf.LESSONS),
            ("Recent digests and tracker items:", records, Shelf.RECORDS),
        )
    ]


def _best(reader: Reader, scope: int | None, limit: int) -> list[int]:
    """Trust falls with age, so the best are among each shelf's newest, or were credited."""
    if limit <= 0:
        return []
    ids = [number for shelf in Shelf.LESSONS for number in lessons.newest(reader.db, scope, shelf, limit)]
    ids += lessons.lately_credited(reader.db, scope, Shelf.LESSONS, limit)
    found = lessons.standings(reader.db, ids)
    tied = lessons.with_ties(reader.db, ids)
    order = {each.id: trust.precedence(each.confidence, each.idle_days, each.id in tied) for each in found}
    return sorted(order, key=lambda number: (order[number], number), reverse=True)[:limit]
