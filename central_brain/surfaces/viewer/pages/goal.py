"""A goal's page."""

import os

from central_brain.goals import showing
from central_brain.goals.queries import current, goals, waiver_proposals
from central_brain.goals.rules import gates
from central_brain.ledger.reading import reading
from central_brain.memory.queries import proposals
from central_brain.surfaces.viewer.asking import PAGE, Asked, Values
from central_brain.surfaces.viewer.queries import goal as queries


def goal(asked: Asked, number: int) -> Values:
    """A goal, judged in the worktree where it was last worked on, wherever the viewer was started."""
    call, offset = asked.call, asked.offset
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
