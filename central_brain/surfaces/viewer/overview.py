"""What the viewer shows that no operation returns."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing
from datetime import date, timedelta

from central_brain.core import clock
from central_brain.core.call import Call
from central_brain.core.home import Home
from central_brain.goals import showing
from central_brain.goals.queries import current, goals, waiver_proposals
from central_brain.goals.rules import gates
from central_brain.ledger.queries.log_end import last_seq
from central_brain.ledger.reading import connect, reading
from central_brain.memory.proposals import run_reports
from central_brain.memory.queries import proposals
from central_brain.surfaces.viewer import queries
from central_brain.team import queries as team_queries
from central_brain.team import status as team

Values = dict[str, object]
"""What a template is given."""

PAGE = 50
COMPLETIONS = ("proved", "weak", "attested", "forced")
SPANS = ("day", "week", "month")
_CARDS_IN_A_LANE = 3
_LATEST = 10
_PERIODS = 12


def board(call: Call, project_id: int | None, offset: int) -> Values:
    """Projects, the last active first, each with its lanes of goals."""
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


def goal(call: Call, number: int, offset: int) -> Values:
    """A goal, judged in the worktree where it was last worked on, wherever the viewer was started."""
    with reading(call) as reader:
        worktree = queries.last_worktree(reader.db, current.or_named(reader, number))
    with reading(call._replace(cwd=worktree) if worktree and os.path.isdir(worktree) else call) as reader:
        state = showing.against_files(reader, number)
        gate = {"draft": gates.lock, "completed": None, "cancelled": None}.get(state.status, gates.complete)
        findings = gate(state) if gate else None
        filed = waiver_proposals.of_goal(reader.db, waiver_proposals.goal_uuid(reader.db, number))
        events = queries.timeline(reader.db, number, PAGE + 1, offset)
        return {
            "goal": goals.full(reader, number, state),
            "findings": findings,
            "waiting": [proposals.short(reader.db, each.id) for each in filed if each.status == "pending"],
            "stale": [each.subject for each in findings or () if each.kind == "stale_evidence"],
            "events": events[:PAGE],
            "more": len(events) > PAGE,
        }


def memory(call: Call, offset: int) -> Values:
    with reading(call) as reader:
        found = queries.newest_entries(reader, PAGE + 1, offset)
    return {"entries": found[:PAGE], "more": len(found) > PAGE}


def work(call: Call, offset: int) -> Values:
    with reading(call) as reader:
        waiting = queries.units(reader, False, PAGE + 1, offset)
        done = queries.units(reader, True, _LATEST, 0)
    assignees: dict[str | None, list[queries.Unit]] = {}
    for unit in waiting[:PAGE]:
        assignees.setdefault(unit["assignee"] or unit["claimed_by"], []).append(unit)
    return {"assignees": assignees, "done": done, "more": len(waiting) > PAGE}


def progress(call: Call, span: str) -> Values:
    """Goals completed in each of the last twelve days, weeks or months, and in all."""
    with reading(call) as reader:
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
    return {"periods": periods, "totals": totals}


def latest_reports(home: Home) -> Sequence[Mapping[str, object]]:
    return run_reports.latest(home, _LATEST)


def pulse(home: Home) -> str:
    """Changes with each write and report, and each minute, since files change and claims lapse unlogged."""
    with closing(connect(home)) as db:
        event = last_seq(db)
    folder = home.path("reports")
    return f"{event} {os.path.isdir(folder) and os.stat(folder).st_mtime_ns} {clock.now()[:16]}"


def _start(day: date, span: str) -> date:
    return day - timedelta(days={"day": 0, "week": day.weekday(), "month": day.day - 1}[span])
