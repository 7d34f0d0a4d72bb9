"""The chart of completed goals."""

from collections import Counter
from datetime import date, timedelta

from central_brain.core import clock
from central_brain.ledger.reading import reading
from central_brain.surfaces.viewer.asking import Asked, Values
from central_brain.surfaces.viewer.queries import progress as queries

COMPLETIONS = ("proved", "weak", "attested", "forced")
SPANS = ("day", "week", "month")
_PERIODS = 12


def progress(asked: Asked) -> Values:
    """Goals completed in each of the last twelve days, weeks or months, and in all."""
    span = asked.query["by"] if asked.query.get("by") in SPANS else "week"
    with reading(asked.call) as reader:
        days = queries.completions_by_day(reader.db)
    starts = [_start(date.fromisoformat(clock.now()[:10]), span)]
    while len(starts) < _PERIODS:
        starts.insert(0, _start(starts[0] - timedelta(days=1), span))
    periods: dict[date, Counter[str]] = {start: Counter() for start in starts}
    totals: Counter[str] = Counter()
    for day, completion, count in days:
        totals[completion] += count
        if (start := _start(date.fromisoformat(day), span)) in periods:
            periods[start][completion] += count
    return {"periods": periods, "totals": totals, "span": span, "SPANS": SPANS, "COMPLETIONS": COMPLETIONS}


def _start(day: date, span: str) -> date:
    return day - timedelta(days={"day": 0, "week": day.weekday(), "month": day.day - 1}[span])
