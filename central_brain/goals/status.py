"""`brain status`: the current goal, what blocks it, and what waits for the owner."""

from collections.abc import Iterator
from typing import Literal, TypedDict

from central_brain.core import config, shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.findings import blocking
from central_brain.core.text import one_line
from central_brain.goals import showing
from central_brain.goals.approval import currency
from central_brain.goals.queries import current, goals, lists, states, waiver_proposals
from central_brain.goals.reports import receipt
from central_brain.goals.rules import edited_tests, fixes, gates
from central_brain.goals.rules.state import GoalState
from central_brain.goals.standing import file, passes, versions
from central_brain.ledger.reading import Reader, reading
from central_brain.memory.queries import proposals
from central_brain.proof.rules.assurance import Doubt
from central_brain.workspace import fingerprint, places

_LISTED = 50
_GATES = {"draft": gates.lock, "locked": gates.start}


class Waiting(TypedDict):
    """Something that only the owner can settle."""

    kind: str
    subject: str
    message: str
    fix: str


class StandingCheck(TypedDict):
    name: str
    run: str
    last_pass: Literal["fresh", "stale"] | None
    """Whether the files are as they were then. None if no pass is known."""
    doubts: list[str]
    """Of a pass that is fresh."""
    problem: str | None
    """Why `brain check` failed it on the files as they are now."""


class Result(TypedDict):
    id: str
    claim: str
    result: str
    """As the receipt words it."""


class Judged(goals.Heading):
    assurance: str | None
    doubts: list[Doubt]


class CurrentGoal(Judged, showing.Placed):
    criteria: list[Result]
    work_done: int
    work_total: int


class Status(TypedDict):
    project: str | None
    goal: CurrentGoal | None
    findings: list[showing.ShownFinding]
    """Those that block the goal's next step."""
    waiting: list[Waiting]
    waiting_total: int
    other_goals: list[goals.Heading]
    """The project's other open goals."""
    last_completed: Judged | None
    """In this worktree. Given only where it has no open goal of its own."""
    standing_checks: list[StandingCheck]
    next: str | None


def status(call: Call) -> Status:
    config.load(call.home)  # A wrong setting stops other commands, so it is the first thing to say.
    with reading(call) as reader:
        goal_id = current.for_reading(reader)
        # The files here say nothing of another worktree's goal, and its next step is not for here.
        away = current.elsewhere(reader, goal_id) if goal_id else None
        own = None if away else goal_id
        last = None if own else current.last_completed(reader.db, reader.place.worktree)
        state = (states.load if away else showing.against_files)(reader, goal_id) if goal_id else None
        goal = goals.summary(reader, goal_id, state) if goal_id else None
        listed = lists.goals(reader, status="open", project=None, all_projects=False, limit=_LISTED, offset=0)
        headings = [goals.heading(reader.db, int(each["id"][1:])) for each in listed["items"]]
        filed, total = proposals.waivers_first(reader.db, reader.scope("project_id", None, False), _LISTED)
        waiting = list(_blocked(reader, headings))
        if goal and state:
            waiting += _of_the_goal(goal, state)
        if own and state:
            waiting += unfiled_doubts(reader, own, state)
        elif last:
            waiting += unfiled_doubts(reader, last, states.load(reader, last))
        checks = _standing_checks(call, reader.place)
        doubted = dict.fromkeys(doubt for each in checks or () for doubt in each["doubts"])
        waiting += [Waiting(kind="doubt", subject="check", message=each, fix="git diff") for each in doubted]
        return Status(
            project=reader.project_name(reader.project_id),
            goal=_in_brief(reader, goal, state, away) if goal and state else None,
            findings=showing.shown(blocking(_GATES.get(state.status, gates.complete)(state)))
            if own and state
            else [],
            waiting=[*waiting, *map(_of_a_proposal, filed)],
            waiting_total=len(waiting) + total,
            other_goals=[each for each in headings if not goal or each["id"] != goal["id"]],
            last_completed=_judged(reader, goals.summary(reader, last)) if last else None,
            standing_checks=checks or [],
            next=_next(call, filed, goal["next"] if own and goal else _with_no_goal(checks)),
        )


def _judged(reader: Reader, goal: goals.Summary) -> Judged:
    heading = goals.heading(reader.db, int(goal["id"][1:]))
    return {**heading, "assurance": goal["assurance"], "doubts": goal["doubts"]}


def _in_brief(
    reader: Reader, goal: goals.Summary, state: GoalState, away: current.Elsewhere | None
) -> CurrentGoal:
    findings = gates.complete(state)
    units = [each.status for each in state.work if each.status != "cancelled"]
    placed: showing.Placed = {"elsewhere": away.in_words} if away else {}
    return {
        **_judged(reader, goal),
        **placed,
        "criteria": [
            Result(id=each["id"], claim=each["claim"], result=receipt.line(each, findings).result)
            for each in goal["criteria"]
        ],
        "work_done": units.count("done"),
        "work_total": len(units),
    }


def _next(call: Call, filed: list[proposals.ShortProposal], otherwise: str | None) -> str | None:
    """For the owner, a waiver comes first: an agent may be waiting for it."""
    is_due = call.is_owner and filed and filed[0]["kind"] == "waiver"
    return shell.brain("proposal show", filed[0]["id"]) if is_due else otherwise


def _with_no_goal(checks: list[StandingCheck] | None) -> str | None:
    if checks == []:
        return "brain setup"
    return "brain check" if any(each["last_pass"] != "fresh" for each in checks or ()) else None


def _of_a_proposal(proposal: proposals.ShortProposal) -> Waiting:
    kind, name = "waiver" if proposal["kind"] == "waiver" else "memory", proposal["id"]
    return Waiting(kind=kind, subject=name, message=proposal["title"], fix=shell.brain("proposal show", name))


def _blocked(reader: Reader, headings: list[goals.Heading]) -> Iterator[Waiting]:
    for name in (each["id"] for each in headings if each["status"] == "blocked"):
        reason = goals.summary(reader, int(name[1:]))["reason"] or ""
        yield Waiting(kind="blocked", subject=name, message=reason, fix=shell.brain("goal resume", name))


def _of_the_goal(goal: goals.Summary, state: GoalState) -> Iterator[Waiting]:
    for question in state.open_questions:
        fix = shell.brain("goal question answer", question.id, "ANSWER", goal=state.id)
        yield Waiting(kind="question", subject=question.id, message=question.text, fix=fix)
    for each in (each for each in goal["criteria"] if each.get("imported")):
        message = f"This check came by import, and runs only once it is accepted: {each['check']}"
        yield Waiting(
            kind="imported_check", subject=each["id"], message=message, fix=_accept(state, each["id"])
        )


def unfiled_doubts(reader: Reader, goal_id: int, state: GoalState) -> Iterator[Waiting]:
    """What the owner can approve, and no proposal holds."""
    filed = waiver_proposals.of_goal(reader.db, waiver_proposals.goal_uuid(reader.db, goal_id))
    held = {key for each in filed for key in currency.approves(each.waiver)}
    said = {doubt["text"] for each in filed for doubt in each.waiver["doubts"]}
    for key, doubt in currency.clearable(state).items():
        if key not in held and doubt["message"] not in said:
            fix = fixes.possible(state, doubt["fix"])
            yield Waiting(kind="doubt", subject=state.id, message=doubt["message"], fix=fix)
    if state.criteria and edited_tests.awaits_approval(state) and edited_tests.list_key(state) not in held:
        message = f"An agent expects to change these tests: {one_line(', '.join(state.changes_tests), 400)}"
        fix = fixes.possible(state, _accept(state, state.criteria[0].id))
        yield Waiting(kind="doubt", subject=state.id, message=message, fix=fix)


def _accept(state: GoalState, label: str) -> str:
    return shell.brain("verify accept", label, goal=state.id, reason="REASON")


def _standing_checks(call: Call, place: places.Place) -> list[StandingCheck] | None:
    """None if the file cannot be read. That is said, and the rest is still shown."""
    root = places.on_disk(place.worktree)
    try:
        counted = file.counted(call, found) if (found := versions.here(call, root)).old else None
        checks = counted.standing.checks if counted else file.parse(found.new or b"").checks
    except BrainError as error:
        call.notices.append(error.message)
        return None
    # Outside git a pass may have no fingerprint to compare.
    scan = fingerprint.scan(call.home, call.env, root) if checks and place.inode else None

    def shown(check: file.StandingCheck) -> StandingCheck:
        subject = passes.Subject(root, check.run, check.cwd, check.watch)
        changed = passes.changed_since(call.home, subject, scan, []) if scan else None
        fresh = passes.read(call.home, subject) if changed == [] else None
        last: Literal["fresh", "stale"] | None = "fresh" if fresh else "stale" if changed else None
        return StandingCheck(
            name=check.name,
            run=check.run,
            last_pass=last,
            doubts=fresh["doubts"] if fresh else [],
            problem=passes.problem(call.home, subject, scan) if scan and not fresh else None,
        )

    return list(map(shown, checks))
