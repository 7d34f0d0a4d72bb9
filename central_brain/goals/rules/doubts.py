"""A goal's assurance: what its rehearsals show, less what an agent waived for itself."""

from collections.abc import Iterator
from typing import TypedDict
from zlib import crc32

from central_brain.core import shell
from central_brain.core.findings import Finding
from central_brain.core.text import one_line, some
from central_brain.goals.rules import edited_tests, evidence, fixes
from central_brain.goals.rules.state import OPEN_STATUSES, EditedTest, Ending, GoalState, Waived
from central_brain.proof.rules import assurance
from central_brain.proof.rules.assurance import Assurance, Doubt, Judged

# Amending one of these can change what a check accepts, or what the evidence is compared with.
_OF_A_CHECK = ("check", "verify", "expect", "cwd", "project", "watch", "guard", "results", "optional")
_OF_A_GOAL = ("since", "refactor", "changes_tests")
_ANOTHER_TRY = ("brain verify run", "brain goal set")


class Assessment(TypedDict):
    assurance: Assurance | None
    doubts: list[Doubt]
    test_changes: list[EditedTest]


def assess(goal: GoalState) -> Assessment:
    """A goal that has ended stays as it ended. An open one is judged only against the files."""
    if goal.status not in OPEN_STATUSES:
        ending = goal.ending
        return Assessment(
            assurance=goal.assurance,
            doubts=ended_with(goal.id, ending),
            test_changes=ending["test_changes"] if ending else [],
        )
    level, doubts = judge(goal) if goal.files_read else (None, _own_waivers(goal))
    doubts = [{**each, "fix": fixes.possible(goal, each["fix"])} for each in doubts]
    return Assessment(assurance=level, doubts=doubts, test_changes=edited_tests.listing(goal))


def ended_with(goal: str, ending: Ending | None) -> list[Doubt]:
    return [_renumbered(doubt, ending["goal"], goal) for doubt in ending["doubts"]] if ending else []


def judge(goal: GoalState) -> tuple[Assurance | None, list[Doubt]]:
    level, found = assurance.judge(
        _checks(goal),
        refactor=goal.refactor,
        goal=goal.id,
        other_doubts=_own_waivers(goal),
        accepted=goal.approved,
    )
    return level, [_for_prove(goal, doubt) for doubt in found] if goal.brief == "after" else found


def _for_prove(goal: GoalState, doubt: Doubt) -> Doubt:
    """A goal ends in spite of a doubt, and cannot be run again. So the way on is to prove the work anew."""
    if not doubt["fix"].startswith(_ANOTHER_TRY):
        return doubt
    own = next((each for each in goal.criteria if each.is_own), None)
    # A full contract does not fit on a command line.
    title, check = (goal.objective, own.check if own else None) if goal.brief else (None, "COMMAND")
    fix = shell.brain(
        "prove",
        title or "TITLE",
        check=check,
        rehearse=bool(own and own.rehearse),
        since="REF" if doubt["kind"] == "nothing_changed" else goal.since,
        refactor=goal.refactor,
    )
    return {**doubt, "fix": fix}


def at_completion(goal: GoalState, forced_because: str | None) -> Assessment:
    """What the goal ends with."""
    if forced_because is None:
        level, found = judge(goal)
        ending = Assessment(assurance=level, doubts=found, test_changes=edited_tests.listing(goal))
    else:
        ending = _forced(goal, forced_because)
    return {**ending, "doubts": [_for_prove(goal, each) for each in ending["doubts"]]}


def _forced(goal: GoalState, reason: str) -> Assessment:
    message = f"It was completed without having to pass the gate: {one_line(reason, 200)}"
    doubt = Doubt(kind="forced", subject=goal.id, message=message, fix=shell.brain("goal report", goal.id))
    return Assessment(
        assurance="weak",
        doubts=[doubt, *judge(goal)[1]],
        test_changes=edited_tests.listing(goal, uncleared=True),
    )


def as_findings(goal: GoalState) -> Iterator[Finding]:
    """What a strict completion makes of the doubts."""
    for doubt in judge(goal)[1]:
        message = f"{doubt['kind']}: {doubt['message']}"
        yield Finding("weak_evidence", "HIGH", doubt["subject"], message, doubt["fix"])


def for_the_owner(goal: GoalState) -> dict[str, Doubt]:
    """The doubts that the owner can clear, each under the key that records it."""
    found = dict(_waived_by_agents(goal)) | assurance.suspects(_checks(goal), goal.id)
    return {key: doubt for key, doubt in found.items() if key not in goal.approved}


def _checks(goal: GoalState) -> list[Judged]:
    return [
        Judged(
            each.id,
            not any(evidence.gaps(goal, each)) and not edited_tests.weakenings(goal, each),
            evidence.fresh_rehearsal(goal, each),
            each.verify == "test" or bool(each.evidence and each.evidence[-1].tests),
            not each.is_own,
            _was_chosen_late(goal, each.id) and each.is_own,
        )
        for each in goal.required
        if each.check
    ]


def _was_chosen_late(goal: GoalState, label: str) -> bool:
    """By an agent, who may have seen the work."""
    added = any(
        each.subject == label and each.kind == "amendment" and not each.before for each in goal.agents_waivers
    )
    return added or (goal.by_agent and goal.came_after_the_work)


def _own_waivers(goal: GoalState) -> list[Doubt]:
    return [doubt for key, doubt in dict(_waived_by_agents(goal)).items() if key not in goal.approved]


def _waived_by_agents(goal: GoalState) -> Iterator[tuple[str, Doubt]]:
    labels = [each.id for each in goal.criteria]

    def doubt(subject: str, what: str) -> Doubt:
        label = subject if subject in labels else next(iter(labels), "C1")
        fix = shell.brain("verify accept", label, goal=goal.id, reason="REASON")
        message = f"An agent {what}, which needs the owner's approval."
        return Doubt(kind="own_waiver", subject=subject, message=message, fix=fix)

    for waiver in goal.agents_waivers:
        if what := _what_it_waived(goal, waiver):
            yield (
                waiver.uuid,
                doubt(waiver.subject.partition(",")[0] if waiver.is_of_criteria else goal.id, what),
            )
    if goal.old_since:
        what = f"chose a `since`, {goal.since}, that is older than the merge base with the default branch"
        yield f"since:{goal.since}", doubt(goal.id, what)
    for criterion in goal.required if goal.has_agent else ():
        if lost := edited_tests.listed_losses(goal, criterion):
            what = f"removed, skipped or emptied a test under `changes_tests` ({some(lost)})"
            yield f"lost:{crc32(ascii(lost).encode()):x}", doubt(criterion.id, what)


def _what_it_waived(goal: GoalState, waiver: Waived) -> str | None:
    before, after = waiver.before, waiver.after
    if waiver.kind == "accepted_change":
        optional = {each.id for each in goal.criteria if each.optional}
        matters = not after.get("was_cleared") and not optional.issuperset(waiver.subject.split(","))
        return f"accepted a change to the tests of {waiver.subject}" if matters else None
    if not waiver.is_of_criteria:
        keys = [key for key in _OF_A_GOAL if key in after]
        return f"amended the contract's {', '.join(keys)}" if keys else None
    if not before.get("check") or (before.get("optional") and (not after or after.get("optional"))):
        return None
    if not after:
        return f"removed {waiver.subject} with its check"
    keys = [key for key in _OF_A_CHECK if before.get(key) != after.get(key)]
    return f"amended the check of {waiver.subject} ({', '.join(keys)})" if keys else None


def _renumbered(doubt: Doubt, was: str, now: str) -> Doubt:
    """An import may give a goal another id."""
    fix = " ".join(now if word == was else word for word in doubt["fix"].split(" "))
    if fix.startswith(_ANOTHER_TRY):  # A stored ending may have one.
        fix = fixes.once_ended(now, fix)
    return {**doubt, "subject": now if doubt["subject"] == was else doubt["subject"], "fix": fix}
