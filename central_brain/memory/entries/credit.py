"""Crediting the entries that helped finished work."""

from collections.abc import Iterable
from typing import TypedDict

from sqlalchemy import select

from central_brain.core import refs, shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.text import one_line
from central_brain.ledger.rows import Listing
from central_brain.ledger.schema import Credit, Entry, Event, Goal
from central_brain.ledger.transactions import Query, Transaction, transaction
from central_brain.memory import showings
from central_brain.memory.entries import storing
from central_brain.memory.queries import entries

_MOST_SHOWN = 60


class Credited(Listing[entries.ShortEntry]):
    credited: list[str]


class Shown(TypedDict):
    id: str
    ref: str
    title: str


def credit(call: Call, *, ids: list[int], goal: int | None) -> Credited:
    with transaction(call) as tx:
        occasion = f"day:{tx.now[:10]}" if goal is None else _occasion(_completed(tx, goal))
        credited = grant(tx, named(tx, ids), occasion)
        items = entries.short(tx, list(dict.fromkeys(ids)))
        return {"items": items, "total": len(items), "credited": credited}


def named(q: Query, ids: Iterable[int]) -> list[Entry]:
    """These entries, each once. One that can earn no credit is refused."""
    found = [storing.existing(q, number) for number in dict.fromkeys(ids)]
    for entry in found:
        if entry.status not in ("active", "superseded"):
            raise BrainError(
                "refused", f"K{entry.id} is {entry.status}, so it earns no credit.", "brain knowledge list"
            )
    return found


def note_use(tx: Transaction, goal: Goal, ids: Iterable[int]) -> None:
    """Hold the credit until the goal completes."""
    if used := [entry.uuid for entry in named(tx, ids)]:
        goal.used = list(dict.fromkeys([*(goal.used or []), *used]))


def settle(tx: Transaction, goal: Goal) -> list[str]:
    """Credit the entries that a completed goal used."""
    used = tx.session.scalars(select(Entry).where(Entry.uuid.in_(goal.used or [])).order_by(Entry.id)).all()
    return grant(tx, [entry for entry in used if entry.status in ("active", "superseded")], _occasion(goal))


def shown_for(q: Query, goal: Goal) -> list[Shown] | None:
    """What the caller's conversation was shown, or else those that worked on the goal. None if unknown."""
    worked = select(Event.conversation).where(Event.goal_id == goal.id).distinct()
    names = [q.call.conversation] if q.call.conversation else list(filter(None, q.session.scalars(worked)))
    if (uuids := showings.in_conversations(q.call.home, names)) is None:
        return None
    uuids = uuids[:_MOST_SHOWN]
    live = q.session.scalars(select(Entry).where(Entry.uuid.in_(uuids), Entry.status == "active"))
    found = sorted(live, key=lambda entry: uuids.index(entry.uuid))
    return [
        {"id": f"K{entry.id}", "ref": refs.of("K", entry.uuid), "title": one_line(entry.title, 60)}
        for entry in found
    ]


def _completed(q: Query, number: int) -> Goal:
    goal = q.get(Goal, number)
    if goal.status != "completed" or goal.completion == "forced":
        state = "was forced" if goal.status == "completed" else f"is {goal.status}"
        message = f"G{number} {state}, and only finished work earns credit. Before it ends, give --used."
        raise BrainError("refused", message, shell.brain("goal show", f"G{number}"))
    return goal


def _occasion(goal: Goal) -> str:
    return f"goal:{goal.uuid}"


def grant(tx: Transaction, helpful: Iterable[Entry], occasion: str) -> list[str]:
    """Credit each entry once for this occasion. Returns the ids that gained a credit."""
    credited = []
    for entry in helpful:
        if not tx.session.scalar(select(Credit.id).filter_by(entry_id=entry.id, occasion=occasion)):
            tx.add(Credit(entry_id=entry.id, occasion=occasion))
            tx.log("knowledge.credited", f"K{entry.id}", of=entry)
            credited.append(f"K{entry.id}")
    return credited


def carry_over(tx: Transaction, old: Iterable[Entry], new: Entry) -> None:
    """What was earned before a merge, or under another title or category, stays earned."""
    earned = select(Credit).where(Credit.entry_id.in_([entry.id for entry in old]))
    held = set(tx.session.scalars(select(Credit.occasion).filter_by(entry_id=new.id)))
    for credit in {each.occasion: each for each in tx.session.scalars(earned)}.values():
        if credit.occasion not in held:
            tx.add(Credit(entry_id=new.id, occasion=credit.occasion, created_at=credit.created_at))
