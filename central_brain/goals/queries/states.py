"""Loading what the gates judge. Commands and hooks both read it from here, so they cannot disagree."""

import json
from typing import TypedDict

from central_brain.core import clock, config
from central_brain.core.home import Home
from central_brain.goals.rules import holders
from central_brain.goals.rules.holders import Holder
from central_brain.goals.rules.state import OPEN_STATUSES, Criterion, Evidence, GoalState, Item, Unit, Waived
from central_brain.ledger.driver import Connection
from central_brain.ledger.queries import nesting
from central_brain.ledger.reading import Reader
from central_brain.ledger.rows import select, within
from central_brain.ledger.rules import set_aside
from central_brain.memory.queries.liveness import LIVE

UNFINISHED = "('open', 'claimed')"
UNFINISHED_DEPENDENCIES = (
    f"work_dependencies d JOIN work need ON need.id = d.depends_on_id AND need.status IN {UNFINISHED}"
)
LATEST_EVIDENCE = "(SELECT id FROM evidence WHERE requirement_id = r.id ORDER BY seq DESC, id DESC LIMIT 1)"
"""The id of the latest evidence of the requirement `r`."""


class Principle(TypedDict):
    id: str
    ref: str
    text: str
    mode: str | None
    """None until it is acknowledged."""
    reason: str | None


def load(reader: Reader, goal_id: int) -> GoalState:
    row = reader.db.execute(
        "SELECT status, rules_version, objective, out_of_scope, uncommitted_tests, brief, agent, "
        "standing_file FROM goals WHERE id = ?",
        (goal_id,),
    ).fetchone()
    status, rules_version, objective, out_of_scope, uncommitted_tests, brief, agent, standing = row
    scope = "SELECT text FROM requirements WHERE goal_id = ? AND type = 'scope' AND NOT removed ORDER BY id"

    def items(query: str) -> tuple[Item, ...]:
        return tuple(Item(*row) for row in reader.db.execute(query, (goal_id,)))

    state = GoalState(
        id=f"G{goal_id}",
        status=status,
        rules_version=rules_version,
        objective=objective,
        scope=tuple(text for (text,) in reader.db.execute(scope, (goal_id,))),
        out_of_scope=_listed(out_of_scope),
        uncommitted_tests=_listed(uncommitted_tests),
        criteria=_criteria(reader.db, goal_id),
        work=_work(reader, goal_id),
        open_questions=items(
            "SELECT label, text FROM questions WHERE goal_id = ? AND answer IS NULL ORDER BY id"
        ),
        unacknowledged=tuple(
            Item(row["id"], row["text"]) for row in principles(reader.db, goal_id) if not row["mode"]
        ),
        exceptions=items(
            "SELECT 'K' || entry_id, reason FROM acknowledgements WHERE goal_id = ? AND mode = 'exception'"
        ),
        open_failures=items("SELECT 'F' || id, message FROM failures WHERE goal_id = ? AND NOT resolved"),
        caller=caller(reader),
        brief=brief,
        by_agent=bool(agent),
        standing_file=json.loads(standing or "null"),
    )
    return _with_assurance(reader, goal_id, state)


def _with_assurance(reader: Reader, goal_id: int, state: GoalState) -> GoalState:
    """The state, with what its assurance depends on besides the evidence."""
    db = reader.db
    refactor, since, old_since, listed, choices, assurance, ending = db.execute(
        "SELECT refactor, since, old_since, changes_tests, agent_choices, assurance, ending "
        "FROM goals WHERE id = ?",
        (goal_id,),
    ).fetchone()
    by_agents = db.execute(
        'SELECT uuid, kind, subject, "before", "after" FROM waivers '
        "WHERE goal_id = ? AND agent != '' AND kind IN ('amendment', 'accepted_change') ORDER BY id",
        (goal_id,),
    ).fetchall()
    approved = db.execute(
        "SELECT k.value FROM waivers w, json_each(w.\"after\", '$.approved') k "
        "WHERE w.goal_id = ? AND w.kind = 'approval' AND w.agent IS NULL",
        (goal_id,),
    ).fetchall()
    changes_tests, chosen = _listed(listed), _listed(choices)
    is_agents_list = bool(changes_tests) and "changes_tests" in chosen and state.status in OPEN_STATUSES
    by_an_agent = "SELECT 1 FROM events WHERE goal_id = ? AND agent != '' LIMIT 1"
    return state._replace(
        refactor=bool(refactor),
        since=since,
        old_since=bool(old_since) and "since" in chosen,
        changes_tests=changes_tests,
        list_needs_owner=is_agents_list and config.load(reader.call.home).waivers == "owner",
        has_agent=bool(changes_tests and db.execute(by_an_agent, (goal_id,)).fetchone()),
        agents_waivers=tuple(
            Waived(uuid, kind, subject, json.loads(before), json.loads(after))
            for uuid, kind, subject, before, after in by_agents
        ),
        approved=frozenset(key for (key,) in approved),
        assurance=assurance,
        ending=json.loads(ending or "null"),
    )


def principles(db: Connection, goal_id: int) -> list[Principle]:
    """The principles that apply in the goal's projects, each with how it was acknowledged."""
    linked = db.execute("SELECT project_id FROM goal_projects WHERE goal_id = ?", (goal_id,)).fetchall()
    scopes = [number for (project_id,) in linked for number in nesting.scopes_of(db, project_id)]
    return select(
        db,
        Principle,
        "SELECT 'K' || e.id AS id, ref_of('K', e.uuid) AS ref, e.text, a.mode, a.reason FROM entries e "
        "LEFT JOIN acknowledgements a ON a.entry_id = e.id AND a.goal_id = ?1 "
        f"WHERE e.category = 'principle' AND {LIVE} AND {within('e.project_id', scopes)} ORDER BY e.id",
        goal_id,
    )


def _criteria(db: Connection, goal_id: int) -> tuple[Criterion, ...]:
    found = db.execute(
        "SELECT r.id, label, text, verify, optional, r.command, changed_seq, accepted, expect, rehearse, "
        "e.rehearsal, e.lost_tests, standing, r.imported "
        f"FROM requirements r LEFT JOIN evidence e ON e.id = {LATEST_EVIDENCE} "
        "WHERE goal_id = ? AND r.type = 'criterion' AND NOT removed ORDER BY r.id",
        (goal_id,),
    )
    criteria = []
    for row_id, label, claim, verify, optional, command, changed_seq, accepted, *rest in found.fetchall():
        expect, rehearse, rehearsal, lost_tests, standing, imported = rest
        criteria.append(
            Criterion(
                label,
                claim,
                verify,
                bool(optional),
                command,
                changed_seq,
                _evidence(db, row_id),
                _listed(accepted),
                expect,
                rehearse=None if rehearse is None else bool(rehearse),
                rehearsal=json.loads(rehearsal or "null"),
                lost_tests=json.loads(lost_tests or "null"),
                standing=bool(standing),
                is_shared=bool(standing) and is_a_briefs_own(db, row_id),
                awaits_acceptance=bool(imported and command),
            )
        )
    return tuple(criteria)


def is_a_briefs_own(db: Connection, requirement_id: int) -> bool:
    """Whether it is the criterion that `--check` made, which a brief goal's first unit serves."""
    query = (
        "SELECT 1 FROM requirements r JOIN goals g ON g.id = r.goal_id "
        "JOIN work_serves s ON s.work_id = (SELECT min(id) FROM work WHERE goal_id = g.id) "
        "AND s.requirement_id = r.id WHERE r.id = ? AND g.brief IS NOT NULL"
    )
    return bool(db.execute(query, (requirement_id,)).fetchone())


def _evidence(db: Connection, requirement_id: int) -> tuple[Evidence, ...]:
    """A merge sets evidence aside by negating its stored `seq`, which also sorts it before the rest."""
    query = (
        "SELECT seq, source, verdict, fingerprint, command, tests, timed_out, uuid, problem FROM evidence "
        "WHERE requirement_id = ? ORDER BY seq, id"
    )
    return tuple(
        Evidence(set_aside.event_seq(seq), *rest)._replace(set_aside=set_aside.is_set_aside(seq))
        for seq, *rest in db.execute(query, (requirement_id,))
    )


def caller(reader: Reader) -> Holder:
    call = reader.call
    return Holder(call.actor, call.human, reader.place.worktree, call.conversation, call.server)


def claim_has_lapsed(home: Home) -> str:
    """The SQL condition that the unit `w` was claimed too long ago for the claim to count."""
    oldest = clock.now(days_ago=config.load(home).claim_minutes / 1440)
    return f"(w.status = 'claimed' AND coalesce(w.claimed_at, '') <= '{oldest}')"


def holder(reader: Reader, work_id: int) -> Holder | None:
    """Who has claimed the unit, unless the claim has lapsed."""
    row = reader.db.execute(
        "SELECT claimed_by, claimed_in FROM work w "
        f"WHERE id = ? AND status = 'claimed' AND NOT {claim_has_lapsed(reader.call.home)}",
        (work_id,),
    ).fetchone()
    return holders.stored(row[0], json.loads(row[1])) if row else None


def _work(reader: Reader, goal_id: int) -> tuple[Unit, ...]:
    query = "SELECT id, title, status, done_seq, assignee FROM work WHERE goal_id = ? ORDER BY id"
    return tuple(
        Unit(
            f"W{number}",
            title,
            status,
            served_by(reader.db, number),
            done_seq,
            waits_for(reader.db, number),
            holder(reader, number) if status == "claimed" else None,
            assignee,
        )
        for number, title, status, done_seq, assignee in reader.db.execute(query, (goal_id,)).fetchall()
    )


def served_by(db: Connection, work_id: int) -> tuple[str, ...]:
    query = (
        "SELECT r.label FROM work_serves s JOIN requirements r ON r.id = s.requirement_id "
        "WHERE s.work_id = ? AND NOT r.removed ORDER BY r.id"
    )
    return tuple(label for (label,) in db.execute(query, (work_id,)))


def waits_for(db: Connection, work_id: int) -> tuple[str, ...]:
    query = f"SELECT 'W' || need.id FROM {UNFINISHED_DEPENDENCIES} WHERE d.work_id = ? ORDER BY need.id"
    return tuple(label for (label,) in db.execute(query, (work_id,)))


def _listed(document: str | None) -> tuple[str, ...]:
    return tuple(json.loads(document or "[]"))
