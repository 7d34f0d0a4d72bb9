"""Edits to what defines a check: which are cleared, and the findings for the rest."""

from collections.abc import Iterator, Sequence
from zlib import crc32

from central_brain.core import check_secrets, shell
from central_brain.core.findings import Finding
from central_brain.core.text import one_line, some
from central_brain.goals.rules import evidence
from central_brain.goals.rules.state import Clearance, Criterion, Edit, EditedTest, GoalState
from central_brain.proof.rules.change_keys import COUNT_KEY, SKIPS_KEY
from central_brain.proof.rules.expected_changes import LOSSES, RESTORE_FIRST, covers, losses, name_of
from central_brain.proof.rules.rehearsed import OnLockedTests

_SHOWN = 5


def edits(criterion: Criterion) -> list[Edit]:
    """Every change to what defines the check, a fall in its count of tests included."""
    fall = evidence.fewer_tests(criterion)
    return [*criterion.guard_changes, *([fall] if fall else [])]


def clearance(goal: GoalState, criterion: Criterion, edit: Edit) -> Clearance | None:
    if edit.id in criterion.accepted:
        return "accepted"
    locked = _locked_tests(goal, criterion)
    if locked and edit.id in locked["cleared"]:
        return "rehearsal"
    return "listed" if _is_listed(goal, criterion, edit) else None


def weakenings(goal: GoalState, criterion: Criterion) -> list[Edit]:
    """The edits that nothing has cleared."""
    return [edit for edit in edits(criterion) if not clearance(goal, criterion, edit)]


def identity(criterion: Criterion, edit: Edit) -> tuple[str | None, str]:
    """Equal for one change as several criteria see it. A count has a key for each criterion's run."""
    return (criterion.check, edit.text) if _is_a_count(edit) else (None, edit.id)


def listing(goal: GoalState, *, uncleared: bool = False) -> list[EditedTest]:
    """Each edit once, with how it was cleared."""
    found: dict[object, EditedTest] = {}
    for criterion in goal.criteria:
        for edit in edits(criterion):
            if (how := clearance(goal, criterion, edit)) or uncleared:
                first = EditedTest(
                    criteria=[],
                    path=None if _is_a_count(edit) else edit.path,
                    test=edit.test,
                    change=edit.text.partition("\n")[0],
                    cleared=how,
                )
                found.setdefault((identity(criterion, edit), how), first)["criteria"].append(criterion.id)
    return list(found.values())


def findings(goal: GoalState) -> Iterator[Finding]:
    """One `check_weakened` for the edits that the same criteria share."""
    for criteria, shared in _by_criteria(goal):
        labels = [each.id for each in criteria]
        opening = f"The check of {', '.join(labels)} was weakened. {RESTORE_FIRST}:"
        is_futile = any(edit.is_loss for edit in shared) or any(each.awaits_acceptance for each in criteria)
        if _a_run_could_clear(goal, criteria, shared) and not is_futile:
            opening = (
                f"What defines the check of {', '.join(labels)} changed. "
                f"`{shell.brain('verify run', *labels, goal=goal.id)}` clears this if the locked tests "
                "still pass. Otherwise restore it. Accept the change only if it is right:"
            )
        lines = [opening, *_at_most([edit.text for edit in shared]), *_hidden(goal, criteria[0], shared)]
        if awaits_approval(goal):
            lines.append("An agent wrote `changes_tests`, so the owner must accept it.")
        fix = shell.brain("verify accept", ",".join(labels), goal=goal.id, reason="REASON")
        required = [each.id for each in criteria if not each.optional]
        yield Finding(
            "check_weakened",
            "MEDIUM" if not required else "HIGH",
            (required or labels)[0],
            "\n".join(lines),
            fix,
        )


def fixes_a_run_could_spare(goal: GoalState) -> set[str]:
    """The `fix` of each finding that a rehearsal has yet to judge."""
    return {
        finding.fix
        for finding, (criteria, shared) in zip(findings(goal), _by_criteria(goal), strict=True)
        if _a_run_could_clear(goal, criteria, shared)
    }


def needs_a_run(goal: GoalState, criterion: Criterion) -> bool:
    """Whether running the check again could clear one of its edits, or say what a listed one hides."""
    return any(
        (how is None and _is_a_count(edit)) or _is_unjudged(goal, criterion, edit)
        for edit in edits(criterion)
        if (how := clearance(goal, criterion, edit)) in (None, "listed")
    )


def listed_losses(goal: GoalState, criterion: Criterion) -> list[str]:
    """The tests that were removed, skipped or emptied by edits that only `changes_tests` clears."""
    listed = [edit for edit in edits(criterion) if clearance(goal, criterion, edit) == "listed"]
    if not listed:
        return []
    locked = _locked_tests(goal, criterion)
    in_files = [(name_of(edit.path, edit.test), edit.kind) for edit in listed if not _is_a_count(edit)]
    in_the_run = _lost_in_the_run(criterion) if any(map(_is_a_count, listed)) else []
    return sorted(losses(in_files, [locked] if locked else []).union(in_the_run))


def list_key(goal: GoalState) -> str:
    """The key under which the owner approves `changes_tests` as it now is."""
    return f"changes_tests:{crc32(ascii(sorted(goal.changes_tests)).encode()):x}"


def awaits_approval(goal: GoalState) -> bool:
    return goal.list_needs_owner and list_key(goal) not in goal.approved


def _by_criteria(goal: GoalState) -> list[tuple[list[Criterion], list[Edit]]]:
    seen: dict[object, tuple[Edit, dict[str, Criterion]]] = {}
    for criterion in goal.criteria:
        for edit in weakenings(goal, criterion):
            seen.setdefault(identity(criterion, edit), (edit, {}))[1][criterion.id] = criterion
    groups: dict[tuple[str, ...], tuple[list[Criterion], list[Edit]]] = {}
    for edit, sharing in seen.values():
        groups.setdefault(tuple(sharing), (list(sharing.values()), []))[1].append(edit)
    return list(groups.values())


def _a_run_could_clear(goal: GoalState, criteria: Sequence[Criterion], shared: Sequence[Edit]) -> bool:
    return all(_is_unjudged(goal, criterion, edit) for criterion in criteria for edit in shared)


def _is_unjudged(goal: GoalState, criterion: Criterion, edit: Edit) -> bool:
    masked = check_secrets.was_masked(criterion.check, criterion.expect)
    if _is_a_count(edit) or masked or not criterion.is_rehearsed:
        return False
    rehearsal = evidence.fresh_rehearsal(goal, criterion)
    return not rehearsal or edit.id not in rehearsal["judged"]


def _hidden(goal: GoalState, criterion: Criterion, shared: Sequence[Edit]) -> Iterator[str]:
    """What the edits hide, by the tests' names."""
    is_a_loss = any(_is_a_count(edit) or edit.kind in LOSSES for edit in shared)
    lost = criterion.lost_tests if is_a_loss else None
    vanished, skipped = (lost["vanished"], lost["skipped"]) if lost else ([], [])
    emptied: list[str] = []
    if locked := _locked_tests(goal, criterion):
        if locked["reason"]:
            yield f"The locked tests did not clear it. {locked['reason']}"
        if failing := [f"{test['name']}: {one_line(test['message'], 200)}" for test in locked["failing"]]:
            yield "These locked tests fail on today's code:"
            yield from _at_most(failing)
        vanished, skipped = [*vanished, *locked["vanished"]], [*skipped, *locked["skipped"]]
        emptied = locked["emptied"]
    for heading, names in (("No longer run", vanished), ("Skipped", skipped), ("Assert nothing", emptied)):
        if names:
            yield f"{heading}: {some(list(dict.fromkeys(names)))}."


def _at_most(lines: list[str]) -> list[str]:
    return lines[:_SHOWN] + ([f"and {len(lines) - _SHOWN} more"] if len(lines) > _SHOWN else [])


def _locked_tests(goal: GoalState, criterion: Criterion) -> OnLockedTests | None:
    rehearsal = evidence.fresh_rehearsal(goal, criterion)
    return rehearsal["locked_tests"] if rehearsal else None


def _is_listed(goal: GoalState, criterion: Criterion, edit: Edit) -> bool:
    if not goal.changes_tests or awaits_approval(goal):
        return False
    names = _lost_in_the_run(criterion) if _is_a_count(edit) else [name_of(edit.path, edit.test)]
    return bool(names) and all(covers(goal.changes_tests, name) for name in names)


def _lost_in_the_run(criterion: Criterion) -> list[str]:
    lost = criterion.lost_tests
    return [*lost["vanished"], *lost["skipped"]] if lost else []


def _is_a_count(edit: Edit) -> bool:
    return edit.id.startswith((COUNT_KEY, SKIPS_KEY))
