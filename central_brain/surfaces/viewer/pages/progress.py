"""The chart of completed goals."""

from collections import Counter
from datetime import date, timedelta

from central_brain.core import clock
from central_brain.ledger.reading import reading
from central_brain.surfaces.viewer.asking import Asked, Values
from central_brain.surfaces.viewer.queries import progress as queries

_MEANINGS = {
    "demonstrated": "A check failed before the work, and passes with it.",
    "preserved": "A refactor, on which the locked tests still pass.",
    "attested": "No check was run: the evidence was reported.",
    "weak": "The checks passed, but there are doubts.",
    "forced": "Completed in spite of its findings.",
    "regressed": "Completed, but a check has failed since.",
    "unrated": "Imported, or completed under an earlier release.",
}
_RARE = ("regressed", "unrated")
SPANS = ("day", "week", "month")
_PERIODS = 12


def progress(asked: Asked) -> Values:
    """Goals completed in each of the last twelve days, weeks or months, by their assurance."""
    span = asked.query["by"] if asked.query.get("by") in SPANS else "week"
    with reading(asked.call) as reader:
        days = queries.completions_by_day(reader.db)
    starts = [_start(date.fromisoformat(clock.now()[:10]), span)]
    while len(starts) < _PERIODS:
        starts.insert(0, _start(starts[0] - timedelta(days=1), span))
    periods: dict[date, Counter[str]] = {start: Counter() for start in starts}
    for day, assurance, count in days:
        if (start := _start(date.fromisoformat(day), span)) in periods:
            periods[start][assurance] += count
    totals = sum(periods.values(), Counter[str]())
    return {
        "periods": periods,
        "totals": totals,
        "earlier": sum(each.goals for each in days if each.day < starts[0].isoformat()),
        "meanings": {name: text for name, text in _MEANINGS.items() if name not in _RARE or totals[name]},
        "span": span,
        "SPANS": SPANS,
    }


def _start(day: date, span: str) -> date:
    return day - timedelta(days={"day": 0, "week": day.weekday(), "month": day.day - 1}[span])
