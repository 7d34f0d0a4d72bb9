"""Finding untidy memory without a model, and filing the clear fixes as proposals."""

from collections import Counter
from functools import cache
from typing import NamedTuple, TypedDict

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.findings import Finding, Severity
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import Reader, reading
from central_brain.ledger.schema import Entry, Failure, Proposal
from central_brain.ledger.transactions import Transaction, transaction
from central_brain.memory import showings
from central_brain.memory.proposals import queue
from central_brain.memory.queries import linking, proposals
from central_brain.memory.queries import lint as queries
from central_brain.memory.rules import lint as rules

_FILED_AT_ONCE = 25


class Found(NamedTuple):
    project_id: int | None
    finding: Finding
    change: rules.Change | None
    entries: tuple[str, ...]


class ShownFinding(TypedDict):
    kind: str
    severity: Severity
    subject: str
    message: str
    fix: str


class Linted(TypedDict):
    findings: list[ShownFinding]
    counts: dict[str, int]
    total: int
    filed: list[str]


def lint(call: Call, *, project: str | None, all_projects: bool, limit: int, offset: int) -> Linted:
    with reading(call) as reader:
        found = analyse(reader, project=project, all_projects=all_projects)
        waiting = {f"K{entry}": proposal for entry, proposal in proposals.waiting_by_id(reader).items()}
    filed = _file_all(call, found, waiting)
    return {
        "findings": [_shown(each, waiting) for each in found[offset : offset + limit]],
        "counts": dict(Counter(each.finding.kind for each in found)),
        "total": len(found),
        "filed": filed,
    }


def analyse(reader: Reader, *, project: str | None = None, all_projects: bool = False) -> list[Found]:
    """Every finding, the most useful first. It writes nothing, and compares no scope with another."""
    found, db, shown = [], reader.db, showings.counts(reader.call.home)
    if shown is None:
        reader.call.notices.append("How often entries were shown cannot be read, so none is `never_helps`.")
    for project_id in queries.projects(db, reader.scope("project_id", project, all_projects)):
        reader.call.checkpoint()
        notes, failures = queries.notes(db, project_id, shown or {}), queries.failures(db, project_id)
        found += [
            Found(project_id, *each) for each in rules.problems(notes, failures, _resolver(db, project_id))
        ]
    order = list(rules.KINDS)
    return sorted(found, key=lambda each: order.index(each.finding.kind))


def _shown(found: Found, waiting: dict[str, int]) -> ShownFinding:
    """Where a proposal already holds the change, the fix is to look at that."""
    kind, severity, subject, message, fix = found.finding
    if found.change and (number := waiting.get(_subjects(found.change)[0])):
        fix = shell.brain("proposal show", f"P{number}")
    return {"kind": kind, "severity": severity, "subject": subject, "message": message, "fix": fix}


def _resolver(db: Connection, project_id: int | None) -> rules.Resolver:
    @cache
    def resolve(name: str) -> rules.Target | None:
        found = linking.target(db, project_id, name)
        return rules.Target(found.id, found.title, found.by_alias) if found else None

    return resolve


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
