"""`brain prove`: a brief goal, from its contract to its receipt, for work that is already done."""

from typing import NamedTuple

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.findings import Finding
from central_brain.goals import completion, lifecycle, showing
from central_brain.goals.contract import brief, creating
from central_brain.goals.evidence import accepting
from central_brain.goals.queries import current, states
from central_brain.goals.reports import report
from central_brain.goals.rules import edited_tests
from central_brain.goals.rules.state import GoalState
from central_brain.goals.standing import joining
from central_brain.ledger.reading import reading
from central_brain.proof import before
from central_brain.workspace import places


class Asked(NamedTuple):
    title: str
    check: str | None
    rehearse: bool
    since: str | None
    refactor: bool
    accept: str | None
    strict: bool


class Proved(completion.Completed):
    report: str
    """The receipt, as Markdown."""


def prove(call: Call, asked: Asked) -> Proved:
    call.require_leave_to_run(_command(asked))
    goal_id = _goal(call, asked)
    results = completion.run_checks(call, goal_id)
    if asked.accept and all(each["verdict"] == "verified" for each in results):
        _accept(call, goal_id, asked.accept)
    try:
        completed = completion.finish(call, goal_id, results, strict=asked.strict)
    except BrainError as error:
        is_mistyped = any(each["command"] == asked.check and each["exit_code"] == 127 for each in results)
        raise _with_the_way_on(error, asked._replace(check="COMMAND") if is_mistyped else asked) from None
    return {**completed, "report": report.report(call, goal=goal_id, as_="markdown", out=None)["report"]}


def _command(asked: Asked) -> str:
    options = asked._asdict()
    return shell.brain("prove", options.pop("title"), **options)


def _goal(call: Call, asked: Asked) -> int:
    """The active goal of that title, taken up or made."""
    with reading(call) as reader:
        number = current.with_title(reader, asked.title)
        earlier = states.load(reader, number) if number else None
    if number and earlier and not _differs(earlier, asked):
        _take_up(call, number, earlier.status)
        return number
    if earlier and earlier.brief != "after":
        message = f"{earlier.id} has this title and another contract. Complete that, or give another title."
        raise BrainError("conflict", message, shell.brain("goal complete", earlier.id, run=True))
    made = _create(call, asked)
    if number:
        lifecycle.cancel(call, goal=number, reason=f"G{made} took its place.")
        call.notices.append(f"G{number}, which had this title and another contract, is cancelled.")
    return made


def _differs(goal: GoalState, asked: Asked) -> bool:
    """What is not given again stays as it was."""
    own = [each for each in goal.criteria if each.is_own]
    return (
        (asked.check is not None and asked.check not in [each.check for each in own])
        or asked.since not in (None, goal.since)
        or (asked.refactor and not goal.refactor)
        or (asked.rehearse and not all(each.is_rehearsed for each in own))
    )


def _take_up(call: Call, number: int, status: str) -> None:
    if status == "blocked":
        status = lifecycle.resume(call, goal=number)["status"]
    if status == "draft":
        lifecycle.lock_and_start(call, number)
    elif status == "locked":
        lifecycle.start(call, goal=number)


def _create(call: Call, asked: Asked) -> int:
    """What would be refused for certain leaves no draft."""
    root = places.on_disk(places.locate(call.cwd).worktree)
    if not (joining.read(call._replace(notices=[]), root).checks or asked.check):
        message = "This project has no standing check. Make one, or give the command as --check."
        raise BrainError("invalid_input", message, shell.brain("setup"))
    if asked.since:
        before.at_commit(call, root, asked.since)
    criteria = brief.criteria(call, asked.title, asked.check, asked.rehearse)
    made = creating.create(
        call,
        title=asked.title,
        criteria=criteria,
        since=asked.since,
        refactor=asked.refactor,
        start=True,
        brief="after",
    )
    return int(made["id"][1:])


def _accept(call: Call, goal_id: int, reason: str) -> None:
    _, state = showing.read_state(call, goal_id)
    if weakened := [each.id for each in state.criteria if edited_tests.weakenings(state, each)]:
        accepting.accept(call, goal=goal_id, criteria=weakened, reason=reason)


def _with_the_way_on(error: BrainError, asked: Asked) -> BrainError:
    """The caller knows this one command, so a refusal names it where it will do."""

    def renamed(finding: Finding) -> Finding:
        if finding.kind == "check_weakened":
            return finding._replace(fix=_command(asked._replace(accept="REASON")))
        return (
            finding._replace(fix=_command(asked)) if finding.fix.startswith("brain verify run") else finding
        )

    findings = list(map(renamed, error.findings))
    return BrainError(error.code, error.message, findings[0].fix if findings else error.fix, findings)
