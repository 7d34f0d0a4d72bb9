"""What is put before an agent. Hooks and `context get` both read it from here."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from central_brain.core.call import Call
from central_brain.core.fencing import Section, defused, fit
from central_brain.goals.queries import current
from central_brain.ledger import database
from central_brain.ledger.queries import locating
from central_brain.ledger.reading import Reader
from central_brain.memory.queries import assigned_work
from central_brain.workspace import places

BUDGET = 6000
_STEP_WIDTH = 600
_MOST_NEW_UNITS = 5
_CACHED_PAGES = 48
"""Few pages are read twice, and reusing a page's memory is cheaper than touching more."""


class Injection(NamedTuple):
    text: str = ""
    shown: tuple[str, ...] = ()
    """Ids of the entries and failures in it."""
    omitted: int = 0
    goal_line: str | None = None
    cut: tuple[str, ...] = ()
    """The lessons and rules of which the briefing gave only the start."""
    assigned: tuple[str, ...] = ()
    """Ids of the assigned units that it tells of."""


SCHEMA_PENDING = Injection(
    fit(
        [Section("", ["Brain is off: schema update pending. Tell the user to run `brain migrate`."])], BUDGET
    )[0]
)


@contextmanager
def looking_from(call: Call, timeout: float | None = None) -> Iterator[Reader | None]:
    """A read of the ledger, or None where there is no ledger or the folder is muted."""
    db = database.begin_reading(call.home.ledger, timeout)
    if db is None:
        yield None
        return
    try:
        db.execute(f"PRAGMA cache_size = {_CACHED_PAGES}")
        place, project = locating.project_at(call.env, db, places.locate(call.cwd))
        muted = (project and (project.muted or project.whole.muted)) or locating.is_muted(db, call.cwd, place)
        yield None if muted else Reader(call, db, place, project)
    finally:
        db.close()


def at_start(reader: Reader, budget: int = BUDGET) -> Injection:
    from central_brain.conversation import briefing

    goal_id = current.for_reading(reader)
    *written, records = briefing.sections(reader, goal_id, budget)
    text, omitted = fit([*written, records], budget)
    cut = [
        line.split()[0] for each in written for line in each.lines if line.rpartition(" [")[0].endswith("…")
    ]
    units = next(each.lines for each in written if each.heading == assigned_work.HEADING)
    headline = current.headline(reader, goal_id) if goal_id else None
    return Injection(text, _ids(text), omitted, headline, tuple(cut), _told(units, text))


def for_prompt(
    reader: Reader,
    prompt: str,
    shown: Collection[str] = (),
    known_goal_line: str | None = None,
    budget: int = BUDGET,
    known_work: Collection[str] = (),
) -> Injection:
    from central_brain.conversation import recall
    from central_brain.conversation.rules.prompts import is_machine_written

    if is_machine_written(prompt):
        return Injection(goal_line=known_goal_line)
    line = goal_line(reader)
    leads = recall.related(reader, prompt, shown)
    news = [line] if line and line != known_goal_line else []
    units = assigned_work.untold(reader, known_work)
    newest, older = units[:_MOST_NEW_UNITS], units[_MOST_NEW_UNITS:]
    # A backlog is counted once, or it would fill every prompt for a long time.
    rest = [f"And {len(older)} more: `brain work list --assignee me`"] if older else []
    sections = [
        Section("", news),
        Section(assigned_work.HEADING, [*newest, *rest], 0.5),
        Section("Possibly related, as leads to check:", leads),
    ]
    text, omitted = fit(sections, budget)
    told = _told(newest, text) + tuple(unit.split()[0] for unit in older if rest[0] in text)
    return Injection(text, _ids(text), omitted, line, assigned=told)


def for_step(
    reader: Reader, files: Sequence[str], line: str, error: str = "", shown: Collection[str] = ()
) -> Injection:
    """For a tool call that opened these files or ran this shell line, and perhaps failed."""
    from central_brain.conversation import leads, reminders

    sections = []
    if tied := reminders.tied(reader, files, line, shown):
        heading = f"Noted earlier about this {'command' if line else 'file'}, as leads to check:"
        sections.append(Section(heading, leads.lines(reader, tied, (_STEP_WIDTH,))))
    if error:
        from central_brain.conversation import recall

        heading = "Fixes that worked for similar failures, as leads to check:"
        sections.append(Section(heading, recall.fixes(reader, error, shown)))
    text = fit(sections, BUDGET)[0]
    return Injection(text, _ids(text))


def goal_line(reader: Reader) -> str | None:
    goal_id = current.for_reading(reader)
    return current.headline(reader, goal_id) if goal_id else None


def _told(units: Sequence[str], text: str) -> tuple[str, ...]:
    return tuple(line.split()[0] for line in units if defused(line) in text)


def _ids(text: str) -> tuple[str, ...]:
    words = (
        line.split()[1].strip("[]:")
        for line in text.split("\n")
        if line.startswith("- ") and line[2:].strip()
    )
    return tuple(word for word in words if word[:1] in ("K", "F") and word[1:].isdigit())
