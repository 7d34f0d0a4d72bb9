"""The standing checks as criteria of a goal."""

from typing import NamedTuple

from sqlalchemy import select

from central_brain.core import check_secrets
from central_brain.core.call import Call
from central_brain.core.masking import mask
from central_brain.goals.queries import files, folders, goals
from central_brain.goals.rules.state import StandingFile
from central_brain.goals.standing import file, glance, passes, versions
from central_brain.ledger.schema import Requirement
from central_brain.ledger.transactions import Query, query


class Joining(NamedTuple):
    file: StandingFile | None
    checks: list[file.StandingCheck]

    def lines(self, q: Query, goal_id: int) -> list[Requirement]:
        """As they would follow the goal's own. They are not stored."""
        own = q.session.scalars(select(Requirement).filter_by(goal_id=goal_id, type="criterion")).all()
        # A merge can send a goal back to be locked again.
        joined = {(line.command, line.cwd) for line in own if line.standing and not line.removed}
        new = [check for check in self.checks if (check.run, check.cwd) not in joined]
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
