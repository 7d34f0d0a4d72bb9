"""Showing a proposal. A waiver's comes with its diff and with the locked tests that fail."""

import json
from collections.abc import Iterator, Mapping
from difflib import unified_diff

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.text import one_line, some
from central_brain.goals.approval import currency
from central_brain.goals.queries import goals, states, waiver_proposals
from central_brain.goals.rules.state import GoalState
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import reading
from central_brain.ledger.rules.proposal_change import WaiverFields
from central_brain.memory.proposals import showing
from central_brain.memory.queries import proposals
from central_brain.proof.rules.rehearsed import FailedTest

NO_GOAL = "its goal is not in this ledger"
_EXCEPTION = "@@ The goal need not honour {} @@"


class WaiverProposal(showing.FullProposal):
    goal: str | None
    waiver: str
    in_force: bool
    outdated: str | None
    """Why a pending one can no longer be applied."""
    failing_tests: list[FailedTest]
    locked_tests: str | None
    """What is known of the locked tests, in words. None unless it changes tests."""


def show(call: Call, *, id: int) -> showing.FullProposal | WaiverProposal:
    with reading(call) as reader:
        reader.require("proposals", id)
        shown, waiver = showing.full(reader, id), proposals.contents(reader.db, id).change.get("waiver")
    if waiver is None:
        return shown
    with reading(currency.where_asked(call, waiver)) as reader:
        goal_id, is_pending = waiver_proposals.goal_id(reader.db, waiver), shown["status"] == "pending"
        state, outdated = GoalState(""), NO_GOAL if is_pending else None
        if goal_id and is_pending:
            state = currency.state_for(reader, goal_id, waiver)
            outdated = currency.outdated(reader.db, waiver, state)
        elif goal_id:
            state = states.load(reader, goal_id)
        failing, words = _locked_tests(reader.db, goal_id, waiver) if goal_id else ([], None)
        diff = "\n".join(_diff(reader.db, goal_id, waiver, state))
    return WaiverProposal(
        **shown
        | {"diff": diff, "next": shell.brain("proposal reject", shown["id"]) if outdated else shown["next"]},
        goal=state.id or None,
        waiver=waiver["kind"],
        in_force=currency.is_in_force(waiver),
        outdated=outdated,
        failing_tests=failing,
        locked_tests=words,
    )


def _locked_tests(db: Connection, goal_id: int, waiver: WaiverFields) -> tuple[list[FailedTest], str | None]:
    if not (keys := {edit["key"] for edit in currency.in_files(waiver["edits"])}):
        return [], None
    rehearsals = waiver_proposals.rehearsals_of(db, goal_id, keys)
    locked = [each["locked_tests"] for each in rehearsals if each["locked_tests"]]
    failing = list({test["name"]: test for each in locked for test in each["failing"]}.values())
    words = [f"Locked tests that fail on the new code: {len(failing)}."] if failing else []
    words += dict.fromkeys(each["reason"] for each in locked if each["reason"])
    for heading, names in (
        ("No longer run", [name for each in locked for name in each["vanished"]]),
        ("Skipped", [name for each in locked for name in each["skipped"]]),
        ("Assert nothing", [name for each in locked for name in each["emptied"]]),
    ):
        if names:
            words.append(f"{heading}: {some(list(dict.fromkeys(names)))}.")
    if not locked or keys.difference(*(each["judged"] for each in rehearsals)):
        run = shell.brain("verify run", goal=f"G{goal_id}")
        words.append(f"The locked tests were not run beside every edit here. A passing `{run}` tries them.")
    elif not words:
        passed = all(each["all_pass"] for each in locked)
        words.append("The locked tests pass on the new code." if passed else "The locked tests do not pass.")
    return failing, " ".join(words)


def _diff(db: Connection, goal_id: int | None, waiver: WaiverFields, state: GoalState) -> Iterator[str]:
    yield from ("--- locked", "+++ proposed")
    if waiver["kind"] == "amendment":
        subject = waiver_proposals.line_label(db, waiver) or "the contract"
        yield from _amended(subject, waiver["before"], waiver["after"])
    elif waiver["kind"] == "exception":
        label = f"K{waiver_proposals.principle_id(db, waiver)}"
        yield _EXCEPTION.format(label)
        for each in states.principles(db, goal_id) if goal_id else ():
            yield from (f"-{line}" for line in each["text"].splitlines() if each["id"] == label)
    elif waiver["kind"] == "forced_completion":
        yield from _forced(waiver["before"])
    for doubt in waiver["doubts"]:
        yield f"@@ {one_line(doubt['text'], 1000)} @@"
        for made in (each for each in state.agents_waivers if each.uuid == doubt["key"]):
            if made.kind == "amendment":
                yield from _amended(made.subject, made.before, made.after)
            elif made.uuid not in waiver["made"] and isinstance(texts := made.after.get("changes"), list):
                yield from (line for text in texts for line in _edit(str(text)))
    for edit in waiver["edits"]:
        yield from _edit(edit["text"])


def diff_of_made(waiver: goals.Waiver) -> list[str]:
    """A waiver on a goal's record, worded as a proposal of it is."""
    if waiver["kind"] == "forced_completion":
        return list(_forced(waiver["before"]))
    if isinstance(texts := waiver["after"].get("changes"), list):
        return [line for text in texts for line in _edit(str(text))]
    if waiver["kind"] == "exception":
        return [_EXCEPTION.format(waiver["subject"])]
    subject = "the contract" if waiver["subject"].startswith("G") else waiver["subject"]
    return _amended(subject, waiver["before"], waiver["after"])


def _forced(before: Mapping[str, object]) -> Iterator[str]:
    yield "@@ The goal ends as forced, in spite of these findings @@"
    for finding in currency.unmet(before.get("findings")):
        yield f"-{' '.join(map(str, finding.values())) if isinstance(finding, dict) else finding}"


def _edit(text: str) -> list[str]:
    heading, _, detail = text.partition("\n")
    return [f"@@ {heading} @@", *detail.splitlines()]


def _amended(subject: str, before: Mapping[str, object], after: Mapping[str, object]) -> list[str]:
    old, new = (
        [
            line
            for key, value in side.items()
            for line in f"{key}: {value if isinstance(value, str) else _json(value)}".splitlines()
        ]
        for side in (before, after)
    )
    return [f"@@ {subject} @@", *list(unified_diff(old, new, n=len(old) + len(new), lineterm=""))[3:]]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
