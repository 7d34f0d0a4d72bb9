"""What is put before an agent. Hooks and `context get` both read it from here."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from central_brain.core import home
from central_brain.core.fencing import Section, fit
from central_brain.goals.queries import current
from central_brain.goals.queries.folders import Viewpoint
from central_brain.ledger import database
from central_brain.ledger.driver import Connection
from central_brain.workspace import places

BUDGET = 6000


class Injection(NamedTuple):
    text: str = ""
    shown: tuple[str, ...] = ()
    """Ids of the entries and failures in it."""
    omitted: int = 0
    goal_line: str | None = None


SCHEMA_PENDING = Injection(
    fit(
        [Section("", ["Brain is off: schema update pending. Tell the user to run `brain migrate`."])], BUDGET
    )[0]
)


def switched_off() -> bool:
    return os.environ.get("BRAIN_OFF", "").strip().lower() not in ("", "0", "false", "no")


@contextmanager
def looking_from(cwd: str, timeout: float | None = None) -> Iterator[tuple[Connection, Viewpoint] | None]:
    """A read of the ledger, or None where there is no ledger or the folder is muted."""
    db = database.begin_reading(home.ledger_path(), timeout)
    if db is None:
        yield None
        return
    try:
        place, project = places.settle(db, places.locate(cwd))
        muted = (project and project.muted) or places.is_muted(db, cwd, place)
        yield None if muted else (db, Viewpoint(place.worktree, project.id if project else None))
    finally:
        db.close()


def at_start(db: Connection, viewpoint: Viewpoint, actor: str, budget: int = BUDGET) -> Injection:
    from central_brain.conversation import briefing

    text, omitted = fit(briefing.sections(db, viewpoint, actor), budget)
    return Injection(text, _ids(text), omitted, goal_line(db, viewpoint))


def for_prompt(
    db: Connection,
    viewpoint: Viewpoint,
    prompt: str,
    shown: Collection[str] = (),
    known_goal_line: str | None = None,
    budget: int = BUDGET,
) -> Injection:
    from central_brain.conversation import recall
    from central_brain.conversation.rules.prompts import is_machine_written

    if is_machine_written(prompt):
        return Injection(goal_line=known_goal_line)
    line = goal_line(db, viewpoint)
    leads = [lead.line for lead in recall.related(db, prompt, viewpoint, shown)]
    news = [line] if line and line != known_goal_line else []
    text, omitted = fit([Section("", news), Section("Possibly related, as leads to check:", leads)], budget)
    return Injection(text, _ids(text), omitted, line)


def for_error(db: Connection, viewpoint: Viewpoint, error: str, shown: Collection[str]) -> Injection:
    from central_brain.conversation import recall

    leads = recall.fixes(db, error, viewpoint, shown)
    heading = "Fixes that worked for similar failures, as leads to check:"
    return Injection(
        fit([Section(heading, [lead.line for lead in leads])], BUDGET)[0], tuple(x.id for x in leads)
    )


def goal_line(db: Connection, viewpoint: Viewpoint) -> str | None:
    goal_id = current.for_reading(db, viewpoint.worktree, viewpoint.project_id)
    return current.headline(db, goal_id) if goal_id else None


def _ids(text: str) -> tuple[str, ...]:
    words = (
        line.split()[1].strip("[]:")
        for line in text.split("\n")
        if line.startswith("- ") and line[2:].strip()
    )
    return tuple(word for word in words if word[:1] in ("K", "F") and word[1:].isdigit())
