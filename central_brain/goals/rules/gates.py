"""The four gates. Each takes a `GoalState` and returns every finding at once."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from central_brain.core import shell
from central_brain.core.findings import Finding, worst_first
from central_brain.core.text import one_line, some
from central_brain.goals.rules import doubts, edited_tests, evidence, fixes
from central_brain.goals.rules.state import OPEN_STATUSES, UNFINISHED_WORK, GoalState

RULES_VERSION = 1
"""What a new lock gets. A goal is judged for good by the version that it was locked under."""

Rule = Callable[[GoalState], Iterator[Finding]]


def lock(goal: GoalState) -> list[Finding]:
    return _judge(goal, "lock")


def start(goal: GoalState) -> list[Finding]:
    return _judge(goal, "start")


def converge(goal: GoalState) -> list[Finding]:
    return _judge(goal, "converge")


def complete(goal: GoalState, *, strict: bool = False) -> list[Finding]:
    asked = doubts.as_findings(goal) if strict and not _is_strict(goal) else ()
    return _in_order(goal, [*_never_locked(goal), *converge(goal), *asked])


def completion(goal: GoalState) -> str:
    """How a goal that passed `complete` is labelled."""
    return "proved" if goal.rules_version and all(map(evidence.is_proof, goal.required)) else "attested"


def once_ended(goal: str, findings: Iterable[Finding]) -> list[Finding]:
    return [each._replace(fix=fixes.once_ended(goal, each.fix)) for each in findings]


def _judge(goal: GoalState, gate: str) -> list[Finding]:
    rules = _RULE_SETS[RULES_VERSION if goal.rules_version is None else goal.rules_version][gate]
    return _in_order(goal, (finding for rule in rules for finding in rule(goal)))


def _in_order(goal: GoalState, findings: Iterable[Finding]) -> list[Finding]:
    if goal.status not in OPEN_STATUSES:
        return once_ended(goal.id, worst_first(findings))
    return worst_first(each._replace(fix=fixes.possible(goal, each.fix)) for each in findings)


def _incomplete_contract(goal: GoalState) -> Iterator[Finding]:
    add = partial(shell.brain, "goal requirement add", "TEXT", goal=goal.id)
    # The standing checks are enough for a brief contract, and have yet to join its draft.
    has_criterion = any(goal.brief or not each.standing for each in goal.required) or bool(
        goal.brief and goal.status == "draft"
    )
    for part, present, fix in (
        ("objective", goal.objective, shell.brain("goal set", goal.id, objective="TEXT")),
        ("scope", goal.scope, add(type="scope")),
        ("required criterion", has_criterion, add(type="criterion", verify="test", check="COMMAND")),
    ):
        if not present:
            yield Finding("incomplete_contract", "CRITICAL", goal.id, f"The contract has no {part}.", fix)


def _open_questions(goal: GoalState) -> Iterator[Finding]:
    for question in goal.open_questions:
        message = f"{question.id} is unanswered: {one_line(question.text, 200)}"
        fix = shell.brain("goal question answer", question.id, "ANSWER", goal=goal.id)
        yield Finding("open_question", "CRITICAL", question.id, message, fix)


def _unverifiable_criteria(goal: GoalState) -> Iterator[Finding]:
    # Compiling its patterns would cost every hook, and no hook locks a goal.
    from central_brain.goals.rules.claims import compound_because

    for criterion in goal.criteria:
        edit = partial(shell.brain, "goal requirement edit", criterion.id, goal=goal.id)
        if not criterion.standing and (cause := compound_because(criterion.claim)):
            message = (
                f"{criterion.id} must make one claim, but {cause}. Split it, or put "
                "literal text in backticks."
            )
            yield Finding("compound_criterion", "CRITICAL", criterion.id, message, edit(text="CLAIM"))
        if not criterion.verify:
            message = (
                f"{criterion.id} does not say how it is verified: test, command, api, inspection or manual."
            )
            yield Finding("no_verify_method", "CRITICAL", criterion.id, message, edit(verify="test"))


def _unacknowledged_principles(goal: GoalState) -> Iterator[Finding]:
    for principle in goal.unacknowledged:
        message = f"Principle {principle.id} applies and is not acknowledged: {one_line(principle.text, 200)}"
        fix = shell.brain("principle ack", principle.id, goal=goal.id, mode="honoured")
        yield Finding("unacknowledged_principle", "CRITICAL", principle.id, message, fix)


def _uncovered_criteria(goal: GoalState) -> Iterator[Finding]:
    if goal.status not in OPEN_STATUSES:
        return  # Ending a goal cancels its open work.
    for criterion in goal.unserved:
        message = f"No work unit serves {criterion.id} ({one_line(criterion.claim)})."
        yield Finding("uncovered_criterion", "CRITICAL", criterion.id, message, fixes.serve(goal, criterion))


def _unfinished_work(goal: GoalState) -> Iterator[Finding]:
    for unit in goal.work:
        if unit.holder and goal.is_anothers(unit):
            message = f"{unit.id} ({one_line(unit.title)}) is not done. {unit.holder.in_words()} holds it."
            yield Finding("unfinished_work", "HIGH", unit.id, message, shell.brain("work show", unit.id))
        elif unit.status in UNFINISHED_WORK:
            message = f"{unit.id} ({one_line(unit.title)}) is not done."
            finish = shell.brain("goal complete", goal.id, run=True)
            fix = finish if unit == goal.brief_unit else shell.brain("work done", unit.id)
            yield Finding("unfinished_work", "HIGH", unit.id, message, fix)


def _open_failures(goal: GoalState) -> Iterator[Finding]:
    for failure in goal.open_failures:
        message = f"{failure.id} ({one_line(failure.text)}) has no verified solution."
        fix = shell.brain("failure solution add", failure.id, "TEXT", verdict="verified", reproduction="NOTE")
        yield Finding("open_failure", "CRITICAL", failure.id, message, fix)


def _evidence_gaps(goal: GoalState) -> Iterator[Finding]:
    weakened = list(edited_tests.findings(goal))
    for criterion in goal.criteria:
        yield from (finding for finding in weakened if finding.subject == criterion.id)
        yield from evidence.check_findings(goal, criterion)
        yield from evidence.gaps(goal, criterion)


def _changes_out_of_scope(goal: GoalState) -> Iterator[Finding]:
    if goal.out_of_scope:
        message = f"Files outside the contract's paths changed since lock: {some(goal.out_of_scope)}."
        yield Finding("out_of_scope_change", "MEDIUM", goal.id, message, shell.brain("goal report", goal.id))


def _standing_changed(goal: GoalState) -> Iterator[Finding]:
    if (noted := goal.standing_file) and noted["changed"]:
        message = (
            "There was no .brain.toml before this work, so today's counts."
            if noted["source"] == "today"
            else ".brain.toml has changed. The one from before counts."
        )
        yield Finding("standing_changed", "MEDIUM", goal.id, message, "git diff HEAD -- .brain.toml")


def _is_strict(goal: GoalState) -> bool:
    """Doubts are judged only against the files."""
    return goal.files_read and bool(goal.standing_file and goal.standing_file["strict"])


def _weak_evidence(goal: GoalState) -> Iterator[Finding]:
    if _is_strict(goal):
        yield from doubts.as_findings(goal)


def _verdict_gaps(goal: GoalState) -> Iterator[Finding]:
    for criterion in goal.required:
        if gap := evidence.verdict_gap(goal, criterion):
            yield gap


def _principle_exceptions(goal: GoalState) -> Iterator[Finding]:
    for exception in goal.exceptions:
        message = f"An exception to principle {exception.id} was taken: {one_line(exception.text, 200)}"
        yield Finding(
            "principle_exception", "LOW", exception.id, message, shell.brain("knowledge show", exception.id)
        )


def _never_locked(goal: GoalState) -> Iterator[Finding]:
    if goal.rules_version is None:
        message = f"{goal.id} was never locked, so nothing fixes what counts as finished."
        yield Finding("never_locked", "CRITICAL", goal.id, message, shell.brain("goal lock", goal.id))


_RULE_SETS: dict[int, dict[str, tuple[Rule, ...]]] = {
    # Goals imported already under way.
    0: {"lock": (_incomplete_contract,), "start": (), "converge": (_verdict_gaps,)},
    1: {
        "lock": (_incomplete_contract, _open_questions, _unverifiable_criteria, _unacknowledged_principles),
        "start": (_uncovered_criteria,),
        "converge": (
            _uncovered_criteria,
            _unfinished_work,
            _open_failures,
            _evidence_gaps,
            _weak_evidence,
            _changes_out_of_scope,
            _standing_changed,
            _principle_exceptions,
        ),
    },
}
