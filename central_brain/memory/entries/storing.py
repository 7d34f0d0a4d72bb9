"""Saving an entry, and putting one in the place of others."""

from collections.abc import Sequence

from central_brain.core import shell
from central_brain.core.errors import BrainError
from central_brain.core.text import title_of
from central_brain.ledger.schema import Entry, Link
from central_brain.ledger.transactions import Query, Transaction
from central_brain.memory.queries import entries, entry_records
from central_brain.memory.rules import links
from central_brain.memory.rules.digests import digest_of


def existing(q: Query, number: int) -> Entry:
    return q.get(Entry, entry_records.existing(q.db, number).id)


def latest(q: Query, entry: Entry) -> Entry:
    """The end of the entry's supersede chain."""
    return q.get(Entry, entry_records.latest(q.db, entry_records.get(q.db, entry.id)).id)


def require_active(q: Query, entry: Entry) -> Entry:
    if entry.status != "active":
        newest = latest(q, entry)
        state = entry.status if newest is entry else f"superseded by K{newest.id}"
        raise BrainError(
            "conflict", f"K{entry.id} is already {state}.", shell.brain("knowledge show", f"K{newest.id}")
        )
    return entry


def twin(
    q: Query, draft: Entry, besides: Sequence[Entry] = (), *, any_category: bool = False
) -> Entry | None:
    """The live entry that already says the same, in the same scope and category."""
    live = (q.get(Entry, number) for number in entries.live_with_digest(q.db, digest_of(draft.text)))
    in_scope = (e for e in live if e.project_id == draft.project_id and e not in besides)
    return next((e for e in in_scope if any_category or e.category == draft.category), None)


def store(tx: Transaction, draft: Entry, replaces: Sequence[Entry] = ()) -> Entry:
    """Save the draft, or return its twin. Either then supersedes `replaces`."""
    entry = twin(tx, draft, replaces)
    if entry is None:
        entry = insert(tx, draft)
        tx.log("knowledge.added", f"K{entry.id}", of=entry, category=entry.category)
    supersede(tx, replaces, entry)
    return entry


def insert(tx: Transaction, draft: Entry) -> Entry:
    draft.title = draft.title or title_of(draft.text)
    draft.digest, draft.title_key = digest_of(draft.text), links.key(draft.title)
    tx.add(draft)
    tx.session.add_all(Link(entry_id=draft.id, target=target) for target in dict(links.targets(draft.text)))
    return draft


def supersede(tx: Transaction, old: Sequence[Entry], new: Entry) -> None:
    for entry in old:
        entry.status, entry.superseded_by_id = "superseded", new.id
        tx.log("knowledge.superseded", f"K{entry.id}", of=entry, by=f"K{new.id}")


def add_ties(entry: Entry, other: Entry) -> None:
    for key in ("when_paths", "when_commands"):
        if more := [each for each in getattr(other, key) or () if each not in (getattr(entry, key) or ())]:
            setattr(entry, key, [*(getattr(entry, key) or ()), *more])


def hide(tx: Transaction, entry: Entry, reason: str | None) -> None:
    entry.status, entry.reason = "forgotten", reason
    tx.log("knowledge.forgotten", f"K{entry.id}", of=entry)
