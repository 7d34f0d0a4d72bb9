"""The command to run next on a goal."""

from central_brain.rules import gates
from central_brain.rules.findings import blocking
from central_brain.rules.snapshot import UNFINISHED_WORK, Snapshot


def next_command(goal: Snapshot) -> str | None:
    if goal.status == "draft":
        return f"brain goal {'intake' if gates.lock(goal) else 'lock'} {goal.id}"
    if goal.status == "locked":
        findings = gates.start(goal)
        return findings[0].fix if findings else f"brain goal start {goal.id}"
    if goal.status == "blocked":
        return f"brain goal resume {goal.id}"
    if goal.status == "active":
        return _next_while_active(goal)
    return None


def _next_while_active(goal: Snapshot) -> str:
    # Work comes before evidence, because finishing a unit makes earlier evidence stale.
    for unit in goal.work:
        if unit.status in UNFINISHED_WORK and not unit.waits_for:
            return f"brain work done {unit.id}"
    for finding in blocking(gates.converge(goal)):
        if not finding.fix.startswith("brain verify run"):
            return finding.fix
    return f"brain goal complete {goal.id}" + (" --run" if any(each.check for each in goal.criteria) else "")
