"""An entry as the one line that an agent is given."""

from collections.abc import Sequence

from central_brain.core import authors
from central_brain.ledger.reading import Reader
from central_brain.memory.queries import entries, overtaken
from central_brain.memory.queries.briefing_lines import dated, gist

WIDTH = 400


def lines(reader: Reader, ids: Sequence[int], widths: Sequence[int] = (WIDTH,), room: int = 0) -> list[str]:
    """For the live ones, in order, at the first width, or the widest at which all fit in `room` bytes."""
    openings = entries.openings(reader.db, ids)
    live = [number for number in ids if number in openings]
    rows, newer = entries.short(reader, live), overtaken.newer_than(reader.db, live)
    found: list[str] = []
    for width in widths:
        wider = [
            _line(reader, row, openings[n], newer.get(n), width) for n, row in zip(live, rows, strict=True)
        ]
        if sum(len(line.encode()) + len("- \n") for line in wider) > room:
            return found or wider
        found = wider
    return found


def _line(reader: Reader, row: entries.ShortEntry, opening: str, newer: int | None, width: int) -> str:
    flags = [f"{flag}: see K{newer}" if flag == overtaken.FLAG else flag for flag in row["flags"]]
    labels = ", ".join((row["category"], row["tier"], *flags))
    labels += authors.note(reader.call.human, row["human"], row["agent"], ", from {}")
    return dated(f"{row['id']} ({labels}): {gist(row['title'], opening, width)}", row["created_at"])
