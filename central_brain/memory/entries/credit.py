"""Crediting the entries that helped finished work."""

from collections.abc import Iterable

from sqlalchemy import select

from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.ledger.rows import Listing
from central_brain.ledger.schema import Credit, Entry, Goal
from central_brain.ledger.transactions import Query, Transaction, transaction
from central_brain.memory.entries import storing
from central_brain.memory.queries import entries


class Credited(Listing[entries.ShortEntry]):
    credited: list[str]


def credit_today(call: Call, *, ids: list[int]) -> Credited:
    with transaction(call) as tx:
        credited = grant(tx, named(tx, ids), f"day:{tx.now[:10]}")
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
    return grant(
        tx, [entry for entry in used if entry.status in ("active", "superseded")], f"goal:{goal.uuid}"
    )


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
