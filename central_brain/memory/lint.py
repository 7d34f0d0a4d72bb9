"""Finding untidy memory without a model, and filing the clear fixes as proposals."""

from collections import Counter
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import func, select

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.findings import Finding
from central_brain.ledger.schema import Credit, Entry, Failure, Proposal, Solution, Waiver
from central_brain.ledger.transactions import Query, Transaction, query, transaction
from central_brain.memory.entries import reading, storing
from central_brain.memory.proposals import queue
from central_brain.memory.rules import lint as rules

_FILED_AT_ONCE = 25


class Found(NamedTuple):
    project_id: int | None
    finding: Finding
    change: rules.Change | None


def lint(call: Call, *, project: str | None, all_projects: bool, limit: int, offset: int) -> dict[str, Any]:
    with query(call) as q:
        found = analyse(q, project=project, all_projects=all_projects)
        waiting = _waiting(q)
    filed = _file_all(call, found, waiting)
    shown = found[offset : offset + limit]
    findings = [each.finding for each in shown]
    for at, each in enumerate(shown):
        if each.change and (number := waiting.get(_subjects(each.change)[0])):
            findings[at] = each.finding._replace(fix=shell.brain("proposal show", f"P{number}"))
    return {
        "findings": [finding._asdict() for finding in findings],
        "counts": dict(Counter(each.finding.kind for each in found)),
        "total": len(found),
        "filed": filed,
    }


def analyse(q: Query, *, project: str | None = None, all_projects: bool = False) -> list[Found]:
    """Every finding, the most useful first. It writes nothing, and compares no scope with another."""
    scopes: set[int | None] = set()
    for column in (Entry.project_id, Failure.project_id):
        scopes.update(
            q.session.scalars(select(column).where(*q.in_scope(column, project, all_projects)).distinct())
        )
    found = []
    for scope in sorted(scopes, key=lambda number: number or 0):
        q.call.checkpoint()
        problems = rules.problems(_notes(q, scope), _failures(q, scope), _resolver(q, scope))
        found += [Found(scope, *problem) for problem in problems]
    order = list(rules.KINDS)
    return sorted(found, key=lambda each: order.index(each.finding.kind))


def _notes(q: Query, scope: int | None) -> list[rules.Note]:
    columns = select(
        *(Entry.id, Entry.title, Entry.text, Entry.category, Entry.tags, Entry.source, Entry.expires_at),
        Entry.agent.is_(None),
        select(func.count()).where(Credit.entry_id == Entry.id).scalar_subquery(),
        func.julianday("now") - func.julianday(Entry.created_at),
        ~storing.is_live(),
    )
    # Brain wrote a waiver's decision, and it is on record as it stands.
    is_waiver = Entry.id.in_(select(Waiver.decision_id).where(Waiver.decision_id.is_not(None)))
    chosen = columns.where(Entry.project_id == scope, Entry.status == "active", ~is_waiver).order_by(Entry.id)
    return [rules.Note._make(row) for row in q.session.execute(chosen)]


def _failures(q: Query, scope: int | None) -> list[rules.Failed]:
    verified = (Solution.failure_id == Failure.id) & (Solution.verdict == "verified") & Failure.resolved
    cure = select(Solution.text).where(verified).order_by(Solution.id.desc()).limit(1).scalar_subquery()
    chosen = select(Failure.id, Failure.message, cure).where(Failure.project_id == scope).order_by(Failure.id)
    return [rules.Failed._make(row) for row in q.session.execute(chosen)]


def _resolver(q: Query, scope: int | None) -> rules.Resolver:
    @cache
    def resolve(name: str) -> rules.Target | None:
        entry = reading.resolve(q, scope, name)
        return rules.Target(entry.id, entry.title) if entry else None

    return resolve


def _waiting(q: Query) -> dict[str, int]:
    proposals = queue.waiting(q)
    entries = q.session.execute(select(Entry.id, Entry.uuid)) if proposals else ()
    return {f"K{number}": proposals[uuid] for number, uuid in entries if uuid in proposals}


def _subjects(change: rules.Change) -> list[str]:
    entries = [f"K{number}" for number in (*change.replaces, change.keep) if number]
    return entries or [f"F{change.failure}"]


def _file_all(call: Call, found: list[Found], waiting: dict[str, int]) -> list[str]:
    """File in short transactions, so that other writers get their turn. Adds what it files to `waiting`."""

    def is_free(change: rules.Change) -> bool:
        return not any(name in waiting for name in _subjects(change))

    fixes = [(each, each.change) for each in found if each.change and is_free(each.change)]
    filed = []
    for start in range(0, len(fixes), _FILED_AT_ONCE):
        call.checkpoint()
        with transaction(call) as tx:
            for each, change in fixes[start : start + _FILED_AT_ONCE]:
                if is_free(change) and (proposal := _file(tx, each, change)):
                    waiting.update(dict.fromkeys(_subjects(change), proposal.id))
                    filed.append(f"P{proposal.id}")
    return filed


def _file(tx: Transaction, found: Found, change: rules.Change) -> Proposal | None:
    old = [tx.get(Entry, number) for number in change.replaces]
    keep = tx.get(Entry, change.keep) if change.keep else None
    named = [*old, keep] if keep else old
    if any(entry.status != "active" for entry in named):
        return None
    # Keyed by the records alone, so that a new tag or credit does not bring back what the owner rejected.
    records = [tx.get(Failure, change.failure).uuid] if change.failure else sorted(e.uuid for e in named)
    return queue.file(
        tx,
        change.kind,
        found.finding.message,
        origin="lint",
        project_id=found.project_id,
        replaces=old,
        entry=change.entry,
        keep=keep,
        key=" ".join([found.finding.kind, *records]),
    )
