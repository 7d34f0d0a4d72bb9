"""`brain team status`: the last sync, what is unsent, and what needs a person. It asks no remote."""

from collections.abc import Iterator
from typing import TypedDict

from central_brain.core import config, shell
from central_brain.core.call import Call
from central_brain.exchange import conflicts
from central_brain.exchange.outcome import Conflict, ListedConflict, listed
from central_brain.exchange.queries import membership, stored
from central_brain.ledger.driver import Connection
from central_brain.ledger.queries import records
from central_brain.ledger.reading import Reader, reading
from central_brain.team import queries

_LISTED = 50


class Member(TypedDict):
    human: str
    sent_at: str


class Problem(TypedDict):
    kind: str
    """`bad`, or `newer` if it needs a newer release."""
    message: str


class Summary(TypedDict):
    project: str
    via: str
    synced_at: str | None
    problem: str | None
    """Why the last sync failed."""
    unsent: int
    conflicts_total: int
    problems_total: int


class TeamStatus(Summary):
    shared: bool
    name: str
    trust_checks: bool
    tried_at: str | None
    members: list[Member]
    conflicts: list[ListedConflict]
    problems: list[Problem]
    held: dict[str, int]
    local_goals: list[str]
    """They span other projects, so they are not shared."""
    next: str | None


class NotShared(TypedDict):
    shared: bool
    project: str | None
    next: str


def status(call: Call, *, project: str | None) -> TeamStatus | NotShared:
    with reading(call) as reader:
        if share := share_at_hand(reader, project):
            return full(reader.db, share)
        name = project or reader.project_name(reader.project_id)
        joins = config.team(call.env)
        return NotShared(
            shared=False, project=name, next="brain team sync" if joins else "brain team share --dry-run"
        )


def share_at_hand(reader: Reader, project: str | None) -> queries.Share | None:
    """The named project's, or else that of the innermost project here that has one."""
    scopes = [reader.project_named(project)] if project else reader.scopes
    return next(iter(queries.shares_in(reader.db, scopes)), None)


def summary(db: Connection, share: queries.Share) -> Summary:
    return _summary(db, share, len(list(open_conflicts(db, share.project_id))))


def full(db: Connection, share: queries.Share) -> TeamStatus:
    found = list(open_conflicts(db, share.project_id))
    brief = _summary(db, share, len(found))
    held = queries.held(db, share.project_id, ["bad", "newer"], listed=True)
    members = sorted(queries.members(db, share.project_id).items(), key=lambda each: each[1], reverse=True)
    counts = queries.count_held(db, share.project_id)
    return {
        "shared": True,
        **brief,
        "name": share.name,
        "trust_checks": bool(share.trust_checks),
        "tried_at": share.tried_at,
        "members": [Member(human=human, sent_at=at) for human, at in members],
        "conflicts": list(map(listed, found[-_LISTED:])),
        "problems": [Problem(kind=each.reason, message=each.message) for each in held[-_LISTED:]],
        "held": {reason: counts.get(reason, 0) for reason in ("rule", "waiting", "newer", "bad")},
        "local_goals": membership.goals_that_stay(db, share.project_id),
        "next": shell.brain("team sync") if brief["unsent"] or share.problem or not share.synced_at else None,
    }


def troubles(found: Summary) -> Iterator[tuple[str, str]]:
    """The kind of each thing that needs a person, and a sentence."""
    if found["problem"]:
        yield "sync_failed", f"The last sync failed. {found['problem']}"
    if count := found["conflicts_total"]:
        yield "sync_conflict", f"Conflicts with teammates' changes: {count}."
    if count := found["problems_total"]:
        yield "sync_held", f"Teammates' records that are invalid, or need a newer release: {count}."


def in_words(found: Summary) -> str:
    when = f"last synced at {found['synced_at']}" if found["synced_at"] else "not synced yet"
    return f"{found['project']} is shared through {found['via']}: {when}, {found['unsent']} unsent."


def open_conflicts(db: Connection, project_id: int) -> Iterator[Conflict]:
    """A conflict ends with the next edit of its field."""
    for table, uuid in queries.contested(db, project_id):
        yield from conflicts.in_record(db, table, uuid, None, kept="local")
        if table == "goals" and conflicts.is_held_back(table, goal := records.by_uuid(db, table, uuid)):
            name = stored.name_of(db, table, uuid)[0]
            if goal["reason"]:
                yield Conflict(
                    table,
                    name,
                    goal["reason"].replace(conflicts.HELD_BACK, f"{name} arrived as"),
                    "gates",
                    ["status"],
                )


def _summary(db: Connection, share: queries.Share, conflicts_total: int) -> Summary:
    counts = queries.count_held(db, share.project_id)
    return Summary(
        project=share.project,
        via=share.via,
        synced_at=share.synced_at,
        problem=share.problem,
        unsent=membership.count_unsent(db, share.project_id),
        conflicts_total=conflicts_total,
        problems_total=counts.get("bad", 0) + counts.get("newer", 0),
    )
