"""The Stop gate: what stands between a conversation's goal and a truthful "done"."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple
from uuid import uuid4
from zlib import crc32

from central_brain.conversation import queries
from central_brain.conversation.objections import Unproved
from central_brain.core import clock, shell
from central_brain.core.call import Call
from central_brain.core.findings import blocking
from central_brain.core.home import Home
from central_brain.core.text import one_line
from central_brain.goals.queries import current, states
from central_brain.goals.rules import doubts, gates
from central_brain.goals.rules.state import UNFINISHED_WORK, GoalState
from central_brain.goals.standing import outline
from central_brain.ledger import driver
from central_brain.ledger.reading import Reader
from central_brain.proof.rules.assurance import Doubt

if TYPE_CHECKING:
    from central_brain.workspace.fingerprint import Scans


class Weak(NamedTuple):
    """A goal whose checks pass, on evidence that is in doubt."""

    goal: GoalState
    doubts: list[Doubt]

    @property
    def key(self) -> str:
        """Equal for the same doubts, before the goal completes and after."""
        named = sorted({(doubt["kind"], doubt["subject"]) for doubt in self.doubts})
        return f"{self.goal.id}:{crc32(repr(named).encode()):x}"

    @property
    def line(self) -> str:
        kinds = ", ".join(dict.fromkeys(doubt["kind"] for doubt in self.doubts))
        state = "was completed" if self.goal.status == "completed" else "passes its checks"
        first = "".join(f" {one_line(doubt['message'], 200)}" for doubt in self.doubts[:1])
        receipt = shell.brain("goal report", self.goal.id)
        return f"Brain: {self.goal.id} {state} on weak evidence ({kinds}).{first} See `{receipt}`."


def completed_weakly(reader: Reader, conversation: str, by_mcp: Sequence[int]) -> list[Weak]:
    found = queries.completed_weakly(reader.db, conversation, by_mcp, current.fresh_since(reader.call.env))
    ended = (states.load(reader, number) for number in found)
    return [Weak(goal, doubts.assess(goal)["doubts"]) for goal in ended]


def worked_on(reader: Reader, conversation: str, by_mcp: Sequence[int]) -> list[GoalState]:
    """The active goals that the conversation worked on, the latest first."""
    found = queries.goals_worked_on(reader.db, conversation, by_mcp, current.fresh_since(reader.call.env))
    return [states.load(reader, number) for number in found]


def active_here(reader: Reader) -> list[GoalState]:
    """This worktree's active goals, whoever started them, the latest first."""
    since, left = current.fresh_since(reader.call.env), current.on_other_branches(reader)
    worktrees = [each.place.worktree for each in reader.checkouts]
    found = [n for each in worktrees for n in queries.active_in(reader.db, each, since) if n not in left]
    return [states.load(reader, number) for number in found]


def standing(call: Call, root: str) -> tuple[outline.Outline, bool]:
    """The `.brain.toml` that counts, and whether today's differs from the one from before.

    One that is new since the conversation began cannot quiet the gate.
    """
    from central_brain.goals.standing import versions
    from central_brain.goals.starts import notes

    found = versions.here(call, root)
    if found.old is not None and not versions.has_fault(call.home, found.old):
        return outline.read(found.old), found.changed
    today = outline.read(found.new or b"")
    return today._replace(stop="block") if notes.began_ns(call) else today, False


def all_work_done(goal: GoalState) -> bool:
    return not any(unit.status in UNFINISHED_WORK for unit in goal.work)


def judge(reader: Reader, goal: GoalState, scans: "Scans") -> Unproved | Weak | None:
    from central_brain.goals.evidence import file_changes

    with_files = file_changes.read(reader, int(goal.id[1:]), scans).applied_to(goal)
    if findings := blocking(gates.converge(with_files)):
        return Unproved(with_files, findings)
    level, found = doubts.judge(with_files)
    return Weak(with_files, found) if level == "weak" else None


def log_claim(home: Home, unproved: Unproved, human: str, agent: str, conversation: str) -> None:
    """Put on record that a claim of completion was let pass. It leaves the goal as it is."""
    data = json.dumps({"findings": sorted({finding.kind for finding in unproved.findings})})
    db = driver.connect(home.ledger, timeout=0.3)
    try:
        db.execute(
            "INSERT INTO events (uuid, at, kind, subject, goal_id, project_id, human, "
            "agent, conversation, data) "
            "SELECT ?, ?, 'goal.claim_unproved', ?, id, project_id, ?, ?, ?, ? FROM goals WHERE id = ?",
            (
                str(uuid4()),
                clock.now(),
                unproved.goal.id,
                human,
                agent,
                conversation,
                data,
                unproved.goal.id[1:],
            ),
        )
    finally:
        db.close()
