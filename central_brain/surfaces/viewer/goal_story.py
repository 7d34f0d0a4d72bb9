"""What a goal's page says of each criterion and of the tests, by the rules of the receipt."""

from typing import NamedTuple

from central_brain.core.findings import Finding, blocking
from central_brain.goals.approval import currency
from central_brain.goals.queries.goals import FullGoal
from central_brain.goals.queries.rehearsals import Latest
from central_brain.goals.reports import receipt, shown_work
from central_brain.goals.rules import edited_tests, gates
from central_brain.goals.rules.state import OPEN_STATUSES, EditedTest, GoalState
from central_brain.surfaces.viewer.judging import UNREADABLE, Judged

_SHOWN_OTHERWISE = (
    "unfinished_work",
    "missing_evidence",
    "contradicting_evidence",
    "partial_evidence",
    "stale_evidence",
    "unobserved_evidence",
    "check_weakened",
    "weak_evidence",
    UNREADABLE,
)


class ShownEdit(NamedTuple):
    edit: EditedTest
    how_cleared: str
    diff: list[str]
    """Empty once the goal has ended."""


def results(goal: FullGoal, state: GoalState) -> dict[str, str]:
    """A word for each criterion. It is `verified` only if nothing is known against it."""
    findings = [*gates.complete(state), *_passed_over(goal)]
    weakened = {label for each in _edits(goal, state) if not each["cleared"] for label in each["criteria"]}
    is_uncompared = state.status in OPEN_STATUSES and not state.files_read
    words = {}
    for criterion in goal["criteria"]:
        label, line = criterion["id"], receipt.line(criterion, findings)
        if label in goal["regressed"]:
            words[label] = "regressed"
        elif label in weakened and (line.met or line.result == "stale"):
            words[label] = "weakened"
        else:
            words[label] = ("not compared" if is_uncompared else "verified") if line.met else line.result
    return words


def obstacles(seen: Judged) -> tuple[str, ...]:
    """The kinds of finding that keep a locked goal from completing, even if every criterion is verified."""
    findings = blocking(seen.findings) if seen.state.rules_version is not None else []
    return tuple(dict.fromkeys(each.kind for each in findings if each.kind not in _SHOWN_OTHERWISE))


def tests(goal: FullGoal, words: dict[str, str], latest: Latest) -> dict[str, list[str]]:
    """Names under their headings. A test went from red to green only if its criterion still holds."""
    holding = [each for each in goal["criteria"] if words[each["id"]] == "verified"]
    fixed = {name for each in holding for name in each["fixed_tests"]}
    broken = {
        name for each in goal["criteria"] if each["id"] in goal["regressed"] for name in each["fixed_tests"]
    }
    unbuilt = fixed.intersection(latest["unbuilt_tests"])
    groups = {
        "Red to green": fixed - unbuilt,
        "Red to green, having only failed to import or build": unbuilt,
        "Red to green at completion, in a check that has failed since": broken - fixed,
        "Failing before the work, and still": {
            n for each in holding for n in each.get("already_failing", ())
        },
    }
    return {heading: sorted(names) for heading, names in groups.items() if names}


def edits(goal: FullGoal, state: GoalState) -> list[ShownEdit]:
    texts = (edit.whole or edit.text for each in state.criteria for edit in edited_tests.edits(each))
    diffs = {heading: lines for heading, *lines in map(str.splitlines, texts)}
    return [
        ShownEdit(each, shown_work.how_cleared(each), diffs.get(each["change"], []))
        for each in shown_work.gravest_first(_edits(goal, state))
    ]


def _edits(goal: FullGoal, state: GoalState) -> list[EditedTest]:
    is_open = state.status in OPEN_STATUSES
    return edited_tests.listing(state, uncleared=True) if is_open else goal["test_changes"]


def _passed_over(goal: FullGoal) -> list[Finding]:
    """Only a forced completion's waiver still knows what was stale on that day."""
    return [
        Finding(str(each.get("kind")), "HIGH", str(each.get("subject")), "", "")
        for waiver in goal["waivers"]
        for each in currency.unmet(waiver["before"].get("findings"))
        if isinstance(each, dict)
    ]
