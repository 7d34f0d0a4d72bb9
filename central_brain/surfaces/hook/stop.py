"""When the Stop gate speaks. It blocks once for any set of findings, and never traps the agent."""

import time
from contextlib import suppress

from central_brain.conversation import conversations, stop_gate
from central_brain.conversation.conversations import Conversation
from central_brain.conversation.rules import messages
from central_brain.core import config, shell
from central_brain.core.errors import BrainError
from central_brain.core.masking import mask
from central_brain.core.text import one_line
from central_brain.goals.rules.state import GoalState
from central_brain.ledger import driver
from central_brain.ledger.reading import Reader
from central_brain.surfaces import caller
from central_brain.surfaces.hook import faults
from central_brain.surfaces.hook.payloads import Event, Output
from central_brain.surfaces.hook.twins import is_twin

_MOST_SECONDS = 25
"""The host ends the hook at 30, and the person would be told nothing."""


def note_message(event: Event, conversation: Conversation) -> None:
    """Cursor sends each message in an event of its own. Only what the gate asks of it is kept."""
    conversation.last_message = _kind(event.text("text"))


def handle(event: Event, conversation: Conversation, reader: Reader) -> Output:
    message = _last_message(event, conversation)
    conversation.last_message = ""
    if not _has_ended_well(event):
        return None
    goals = []
    if _applies(event, message):
        worked_on = stop_gate.worked_on(reader, event.conversation, conversation.goals)
        goals = [goal for goal in worked_on if message == "claim" or stop_gate.all_work_done(goal)]
    unproved, weak, lines = _judge(reader, goals)
    weak = _untold(event, conversation, reader, weak)
    if not (unproved or weak or lines):
        return None
    if is_twin(event, conversation, reader.db, " ".join(each.key for each in unproved)):
        return None
    conversation.told_weak += [each.key for each in weak]
    lines += [each.line for each in weak]
    new = next((each for each in unproved if each.key not in conversation.blocked_for), None)
    if new and _may_block(event):
        conversation.blocked_for.append(new.key)
        if event.host == "cursor":
            return event.block("\n".join([new.reason, *lines]))
        return event.block(new.reason) | (event.tell(" ".join(lines)) or {})
    passed = []
    if message == "claim":
        reader.db.execute("ROLLBACK")
        passed = [_let_pass(event, each) for each in unproved]
    return event.tell(" ".join([*lines, *passed])) or _through_the_agent(event, conversation, lines)


def failed(event: Event, error: BaseException) -> Output:
    """The line for a gate that could not even find the conversation's goals."""
    with suppress(Exception):
        if not config.load(event.home).stop_gate:
            return None
    with (
        suppress(OSError, faults.OutOfTime),
        faults.deadline(faults.LOCK_SECONDS),
        conversations.opened(event.home, event.conversation) as conversation,
    ):
        return _failure(event, conversation, error)
    return _failure(event, Conversation({}), error)


def _failure(event: Event, conversation: Conversation, error: BaseException) -> Output:
    message = _last_message(event, conversation)
    at_stake = message == "claim" or conversation.goals or conversation.goal_line
    if not (at_stake and _applies(event, message)) or conversation.is_twin(event.key):
        return None
    line = _not_checked("this conversation's work", error, "brain doctor")
    return event.tell(line) or _through_the_agent(event, conversation, [line])


def _kind(message: str) -> str:
    if messages.claims_completion(message):
        return "claim"
    return "question" if messages.asks_the_user(message) else ""


def _last_message(event: Event, conversation: Conversation) -> str:
    return _kind(text) if (text := event.text("last_assistant_message")) else conversation.last_message


def _has_ended_well(event: Event) -> bool:
    return bool(event.conversation) and event.text("status") not in ("aborted", "error")


def _untold(
    event: Event, conversation: Conversation, reader: Reader, still_open: list[stop_gate.Weak]
) -> list[stop_gate.Weak]:
    """The weak goals that the person has yet to hear of. In Cursor that waits until it can block."""
    weak = [*still_open, *stop_gate.completed_weakly(reader, event.conversation, conversation.goals)]
    weak = [each for each in weak if each.key not in conversation.told_weak]
    can_tell = event.host != "cursor" or _may_block(event)
    return weak if weak and can_tell and config.load(event.home).stop_gate else []


def _applies(event: Event, message: str) -> bool:
    if not _has_ended_well(event):
        return False
    return message == "claim" or (message != "question" and _may_block(event))


def _judge(
    reader: Reader, goals: list[GoalState]
) -> tuple[list[stop_gate.Unproved], list[stop_gate.Weak], list[str]]:
    """The goals that are not proved, those that pass weakly, and a line for each that could not be judged."""
    unproved, weak, lines = [], [], []
    ends = time.monotonic() + _MOST_SECONDS
    for goal in goals:
        try:
            settings = config.load(reader.call.home)
            if not settings.stop_gate:
                break
            with faults.deadline(max(min(settings.stop_seconds, ends - time.monotonic()), 0.001)):
                found = stop_gate.judge(reader, goal)
            if isinstance(found, stop_gate.Weak):
                weak.append(found)
            elif found:
                unproved.append(found)
        except (faults.OutOfTime, Exception) as error:
            faults.log(reader.call.home, "error", "Stop", f"{goal.id} was not checked: {faults.cause(error)}")
            lines.append(_not_checked(goal.id, error, shell.brain("goal converge", goal.id)))
    return unproved, weak, lines


def _not_checked(subject: str, error: BaseException, usual_fix: str) -> str:
    fix = error.fix if isinstance(error, BrainError) and error.fix else usual_fix
    cause = one_line(mask(faults.cause(error))[0], 600).rstrip(".")
    return f"Brain: {subject} was not checked. {cause}. Run `{mask(fix)[0]}`."


def _through_the_agent(event: Event, conversation: Conversation, lines: list[str]) -> Output:
    """Cursor has no line for the person, so its agent is asked to pass these on, once."""
    new = [line for line in lines if line not in conversation.blocked_for]
    if not (new and _may_block(event)):
        return None
    conversation.blocked_for += new
    return event.block(" ".join([*new, "Tell the user so."]))


def _may_block(event: Event) -> bool:
    tasks = event.payload.get("background_tasks")
    ended = ("completed", "failed", "killed", "stopped")
    running = isinstance(tasks, list) and any(
        not isinstance(t, dict) or t.get("status") not in ended for t in tasks
    )
    return not (running or event.payload.get("stop_hook_active") or event.payload.get("loop_count"))


def _let_pass(event: Event, unproved: stop_gate.Unproved) -> str:
    kinds = ", ".join(dict.fromkeys(finding.kind for finding in unproved.findings))
    line = f"the agent says that it is done, but {unproved.goal.id} is not ({kinds})."
    faults.log(event.home, "note", "Stop", line)
    try:
        stop_gate.log_claim(event.home, unproved, caller.human(), event.agent, event.conversation)
    except (driver.Error, OSError, BrainError) as error:
        faults.log(event.home, "error", "Stop", f"The claim could not be logged: {faults.cause(error)}")
    return f"Brain: {line}"
