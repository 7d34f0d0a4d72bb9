"""What a receipt says about a goal, whichever way it is written."""

import json
import re
from typing import NamedTuple

from central_brain.core.findings import Finding, blocking
from central_brain.goals.queries.goals import Criterion, FullGoal, LatestEvidence, Waiver
from central_brain.goals.queries.rehearsals import Latest
from central_brain.goals.reports import shown_work
from central_brain.goals.rules import gates
from central_brain.goals.rules.questions import NOT_REVIEWED
from central_brain.goals.rules.state import OPEN_STATUSES, GoalState

MASKED_NOTE = (
    "Secrets in checks are masked here, and a masked check is never run. The ledger has them as written."
)
COMPLETIONS = {
    "proved": "Brain ran the check of every required criterion and saw it pass on the fingerprinted files.",
    "attested": "Some required evidence was only reported, or has no fingerprint or no test count.",
    "forced": "It was completed without having to pass the gate.",
}
ASSURANCES = {
    "demonstrated": ("Demonstrated", "A required check failed on the code from before, and all pass now."),
    "preserved": ("Preserved", "The product's code changed, and the locked tests still pass on it."),
    "weak": ("Weak evidence", "Do not take it as proof of the work."),
    None: ("Not judged", "A required check has yet to pass, or there is none."),
}
# The first of these that a criterion has is its result.
_RESULTS = {
    "masked_check": "not run",
    "contradicting_evidence": "failed",
    "missing_evidence": "no evidence",
    "check_weakened": "weakened",
    "partial_evidence": "partial",
    "stale_evidence": "stale",
    "unobserved_evidence": "not run",
    "flaky_evidence": "flaky",
}
# Control characters, what XML cannot hold, and the marks that reorder text on screen.
_UNSHOWABLE = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


class MaskedGoal(FullGoal):
    """A goal as it may leave this machine."""

    masked: int
    """How many secrets were masked in its checks."""


class Line(NamedTuple):
    criterion: Criterion
    result: str
    """`passed` if Brain saw it, `reported` if it was told, or what is wrong."""
    problems: list[str]

    @property
    def met(self) -> bool:
        return self.result in ("passed", "reported")


class Headline(NamedTuple):
    assurance: str
    """With the verdict, unless that is `proved`."""
    meaning: str
    doubts: list[str]
    """Their kinds."""


class Receipt(NamedTuple):
    goal: MaskedGoal
    headline: Headline | None
    """None with neither an assurance nor a doubt."""
    work: shown_work.ShownWork | None
    """None for a goal that ended without being judged."""
    verdict: str
    meaning: str
    lines: list[Line]
    findings: list[Finding]
    out_of_scope: tuple[str, ...]
    uncommitted_tests: tuple[str, ...]
    unguarded: list[str]
    """The `test` criteria whose checks guard no test."""
    caveats: list[str]
    """On how the contract came to be."""


def build(goal: MaskedGoal, state: GoalState, latest: Latest, unguarded: list[str]) -> Receipt:
    findings = gates.complete(state)
    lines = [line(criterion, findings) for criterion in goal["criteria"]]
    verdict, meaning = _verdict(goal, findings)
    passing = [each.criterion for each in lines if each.result == "passed"]
    is_stale = any(each.kind == "stale_evidence" for each in findings)
    is_judged = state.status in OPEN_STATUSES or state.ending is not None
    return Receipt(
        goal=goal,
        headline=_headline(goal, verdict),
        work=shown_work.build(latest, goal["criteria"], passing, is_stale) if is_judged else None,
        verdict=verdict,
        meaning=meaning,
        lines=lines,
        findings=findings,
        out_of_scope=state.out_of_scope,
        uncommitted_tests=state.uncommitted_tests,
        unguarded=unguarded,
        caveats=_caveats(goal, state),
    )


def _caveats(goal: MaskedGoal, state: GoalState) -> list[str]:
    is_unreviewed = any(question["answer"] == NOT_REVIEWED for question in goal["questions"])
    when = "after" if state.came_after_the_work else "before" if state.brief else None
    return [
        *([f"The contract was written {when} the work."] if when else []),
        *(["Its behaviour and coverage were not reviewed."] if is_unreviewed else []),
    ]


def visible(text: str) -> str:
    """The text with each character that cannot be shown spelled out."""
    return re.sub(_UNSHOWABLE, lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def changes(waiver: Waiver) -> list[tuple[str, str]]:
    """What a waiver replaced, and with what."""
    if accepted := waiver["after"].get("changes"):
        return [("accepted", str(text)) for text in accepted]
    sides = {"before": waiver["before"], "after": waiver["after"]}
    return [(side, json.dumps(wording, ensure_ascii=False)) for side, wording in sides.items() if wording]


def _headline(goal: MaskedGoal, verdict: str) -> Headline | None:
    if not (goal["assurance"] or goal["doubts"]):
        return None
    assurance, meaning = ASSURANCES[goal["assurance"]]
    if verdict == "regressed":
        meaning = "That was at completion. A check has failed since."
    if verdict == "regressed" or goal["completion"] != "proved":
        joint = "but" if goal["assurance"] in ("demonstrated", "preserved") else "and"
        assurance += f", {joint} {'only attested' if verdict == 'attested' else verdict}"
    return Headline(assurance, meaning, list(dict.fromkeys(doubt["kind"] for doubt in goal["doubts"])))


def _verdict(goal: MaskedGoal, findings: list[Finding]) -> tuple[str, str]:
    reason = f" Reason: {goal['reason']}" if goal["reason"] else ""
    completion = goal["completion"]
    if (completion, goal["assurance"]) == ("proved", "weak"):
        completion = "proved, weakly"
    if failed := ", ".join(goal["regressed"]):
        return "regressed", f"It was completed as {completion}, but {failed} failed a later recheck.{reason}"
    if goal["status"] == "completed":
        unknown = "No record says how it was verified."
        return completion or "completed", COMPLETIONS.get(goal["completion"] or "", unknown) + reason
    state = f"Its status is {goal['status']}"
    if goal["status"] != "cancelled":
        state += f", with {len(blocking(findings)) or 'no'} blocking finding(s)"
    return "not completed", f"{state}.{reason}"


def line(criterion: Criterion, findings: list[Finding]) -> Line:
    own = [each for each in findings if each.subject == criterion["id"] and each.kind in _RESULTS]
    kinds = {each.kind for each in own}
    result = next((word for kind, word in _RESULTS.items() if kind in kinds), None)
    return Line(criterion, result or _as_recorded(criterion["evidence"]), [each.message for each in own])


def _as_recorded(evidence: LatestEvidence | None) -> str:
    if evidence is None:
        return "no evidence"
    if evidence["verdict"] != "verified":
        return evidence["verdict"]
    return "passed" if evidence["source"] == "observed" else "reported"
