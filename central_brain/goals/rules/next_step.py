"""The command to run next on a goal."""

from central_brain.core import assignees, check_secrets, shell
from central_brain.core.findings import blocking
from central_brain.goals.rules import edited_tests, evidence, fixes, gates
from central_brain.goals.rules.state import UNFINISHED_WORK, Criterion, GoalState, Unit


def next_command(goal: GoalState) -> str | None:
    if goal.status == "draft":
        return shell.brain("goal intake" if gates.lock(goal) else "goal lock", goal.id)
    if goal.status == "locked":
        findings = gates.start(goal)
        return findings[0].fix if findings else shell.brain("goal start", goal.id)
    if goal.status == "blocked":
        return shell.brain("goal resume", goal.id)
    if goal.status == "active":
        return fixes.possible(goal, _next_while_active(goal))
    return None


def needs_a_run(goal: GoalState, criterion: Criterion) -> bool:
    """Whether running the check again could clear a finding."""
    if check_secrets.was_masked(criterion.check, criterion.expect):
        return False
    return any(evidence.gaps(goal, criterion)) or edited_tests.needs_a_run(goal, criterion)


def _distance(goal: GoalState, unit: Unit) -> int:
    """The caller's own claim comes first, then free work, then what someone else may be doing."""
    if goal.caller is None:
        return 0
    if unit.holder:
        return 0 if goal.caller.is_same(unit.holder) else 2
    return 1 if assignees.is_for(unit.assignee, goal.caller.name or "", goal.caller.human or "") else 3


def _next_while_active(goal: GoalState) -> str:
    # Work comes before evidence, because finishing a unit makes earlier evidence stale.
    unfinished = [unit for unit in goal.work if unit.status in UNFINISHED_WORK and unit != goal.brief_unit]
    if ready := [unit for unit in unfinished if not unit.waits_for]:
        own = [unit for unit in ready if not goal.is_anothers(unit)]
        if not own:
            return shell.brain("work list", goal=goal.id)
        return shell.brain("work done", min(own, key=lambda unit: _distance(goal, unit)).id)
    # `goal complete --run` reruns the checks, so what a run would clear needs no step of its own.
    cleared_by_a_run = {
        (gap.kind, gap.subject) for each in goal.criteria if each.check for gap in evidence.gaps(goal, each)
    }
    cleared_by_a_run.update([("unfinished_work", goal.brief_unit.id)] if goal.brief_unit else [])
    spared = edited_tests.fixes_a_run_could_spare(goal)
    for finding in blocking(gates.converge(goal)):
        if (finding.kind, finding.subject) not in cleared_by_a_run and finding.fix not in spared:
            return finding.fix
    return shell.brain("goal complete", goal.id, run=any(each.check for each in goal.criteria))
