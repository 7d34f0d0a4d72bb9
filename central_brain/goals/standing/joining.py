"""The standing checks as criteria of a goal."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select

from central_brain.core import check_secrets
from central_brain.core.call import Call
from central_brain.core.masking import mask
from central_brain.goals.queries import files, folders, goals, states
from central_brain.goals.rules.state import StandingFile
from central_brain.goals.standing import file, glance, passes, versions
from central_brain.ledger.schema import Requirement
from central_brain.ledger.transactions import Query, query
from central_brain.proof.rules.rehearsed import is_rehearsed


class Joining(NamedTuple):
    file: StandingFile | None
    checks: list[file.StandingCheck]

    def lines(self, q: Query, goal_id: int) -> list[Requirement]:
        """As they would follow the goal's own. They are not stored."""
        own, shared = _criteria(q, goal_id), self.shared(q, goal_id)
        # A merge can send a goal back to be locked again.
        joined = {
            (line.command, line.cwd)
            for line in own
            if line.standing and line is not shared and not line.removed
        }
        equal = shared and _settings(shared.command, shared)
        new = [
            check
            for check in self.checks
            if (check.run, check.cwd) not in joined and _settings(check.run, check) != equal
        ]
        return [
            Requirement(
                goal_id=goal_id,
                label=f"C{number}",
                type="criterion",
                text=mask(check.name)[0],
                command=check.run,
                standing=True,
                **check.model_dump(exclude={"name", "run"}),
            )
            for number, check in enumerate(new, len(own) + 1)
        ]

    def shared(self, q: Query, goal_id: int) -> Requirement | None:
        """A brief goal's own criterion, if a standing check is equal to it. It then stands for both."""
        for line in _criteria(q, goal_id):
            is_plain = not (line.removed or line.optional or line.expect or line.project_id)
            is_equal = any(_settings(line.command, line) == _settings(each.run, each) for each in self.checks)
            if is_plain and is_equal and states.is_a_briefs_own(q.db, line.id):
                return line
        return None


def _criteria(q: Query, goal_id: int) -> Sequence[Requirement]:
    return q.session.scalars(select(Requirement).filter_by(goal_id=goal_id, type="criterion")).all()


def _settings(command: str | None, check: Requirement | file.StandingCheck) -> list[object]:
    values = (command, check.verify, check.cwd, check.timeout, check.watch, check.guard, check.results)
    return [*(each or None for each in values), is_rehearsed(check.verify, check.rehearse)]


def read(call: Call, root: str) -> Joining:
    found = versions.here(call, root)
    if not (counted := file.counted(call, found)):
        return Joining(None, [])
    for check in counted.standing.checks:
        check_secrets.require_storable(f"{file.NAME}: {check.name}", check.run)
    noted = StandingFile(
        source=counted.source,
        digest=glance.digest(counted.data) or "",
        strict=counted.standing.strict,
        changed=counted.source == "today" or found.changed,
    )
    return Joining(noted, counted.standing.checks)


def note_passes(call: Call, goal_id: int) -> None:
    """For a goal that has passed its gate, so that the Stop gate does not ask for the same run again."""
    with query(call) as q:
        root, outputs = folders.folder(q, goal_id, None), files.written_by_checks(q.db, goal_id)
        criteria = (
            each for each in goals.criteria(q.db, goal_id) if each.get("standing") and not each["optional"]
        )
        failing = {each["id"]: each.get("already_failing", []) for each in criteria}
        passed = [each for each in files.criteria(q.db, goal_id) if each.label in failing]
    for each in passed:
        found = passes.Pass(
            digest=each.fingerprint,
            manifest=each.manifest,
            outputs=outputs,
            already_failing=failing[each.label],
            doubts=[],
        )
        passes.note(call, passes.Subject(root, each.command or "", each.cwd, each.watch), found)
