"""When the Stop gate speaks. It blocks once on any set of files, and never traps the agent."""

from contextlib import suppress

from central_brain.conversation import conversations, stop_gate
from central_brain.conversation.conversations import Conversation
from central_brain.conversation.objections import FailedRun, Objection, Unproved
from central_brain.conversation.rules import messages
from central_brain.core import config
from central_brain.core.errors import BrainError
from central_brain.ledger import driver
from central_brain.ledger.reading import Reader
from central_brain.surfaces import caller
from central_brain.surfaces.hook import faults
from central_brain.surfaces.hook.judging import Judgement, not_checked
from central_brain.surfaces.hook.payloads import Event, Output
from central_brain.surfaces.hook.twins import is_twin

_ENDED = ("completed", "failed", "killed", "stopped")


def note_message(event: Event, conversation: Conversation) -> None:
    """Cursor sends each message in an event of its own. Only what the gate asks of it is kept."""
    conversation.last_message = messages.kind(event.text("text"))


def handle(event: Event, conversation: Conversation, reader: Reader) -> Output:
    message = _last_message(event, conversation)
    conversation.last_message = ""
    if not _is_an_ending(event):
        return None
    found = Judgement(reader, event.conversation)
    if _applies(event, message):
        found.judge(message, stop_gate.worked_on(reader, event.conversation, conversation.goals))
    can_tell = event.host != "cursor" or _may_block(event)  # Cursor is told only through a block.
    weak = [*found.weak, *stop_gate.completed_weakly(reader, event.conversation, conversation.goals)]
    weak = [each for each in weak if can_tell and each.key not in conversation.told_weak]
    remarks = [
        each for each in dict.fromkeys(found.remarks) if can_tell and each not in conversation.told_weak
    ]
    if not (found.objections or weak or remarks or found.lines) or (mode := found.mode) == "off":
        return None
    if is_twin(event, conversation, reader.db, " ".join(each.key for each in found.objections)):
        return None
    conversation.told_weak += [*(each.key for each in weak), *remarks]
    lines, is_claim = [*found.lines, *(each.line for each in weak), *remarks], message in messages.CLAIMS
    new = _new(found, conversation.blocked_for, is_claim) if _may_block(event) else None
    if new:
        conversation.blocked_for += [new.key, *filter(None, [found.files])]
    if new and mode != "notify":
        if event.host == "cursor":
            return event.block("\n".join([new.reason, *lines]))
        return event.block(new.reason) | (event.tell(" ".join(lines)) or {})
    passed = [f"Brain: the agent stopped as if it were done, but {new.fact}."] if new else []
    if is_claim:
        reader.db.execute("ROLLBACK")
        due = [
            each
            for each in found.objections
            if not isinstance(each, FailedRun) or each.key not in conversation.told_weak
        ]
        conversation.told_weak += [each.key for each in due if isinstance(each, FailedRun)]
        passed = [_let_pass(event, each) for each in due]
    told = event.tell(" ".join([*lines, *passed]))
    return told if told or mode == "notify" else _through_the_agent(event, conversation, lines)


def _new(found: Judgement, blocked_for: list[str], is_claim: bool) -> Objection | None:
    """Never twice on the same files. A goal's findings stop only one of the turns that claim nothing."""
    if found.files in blocked_for:
        return None
    unheard = (each for each in found.objections if each.key not in blocked_for)
    return next(unheard, found.objections[0] if found.objections and found.files and is_claim else None)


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
    at_stake = message in messages.CLAIMS or conversation.goals or conversation.goal_line
    if not (at_stake and _applies(event, message)) or conversation.is_twin(event.key):
        return None
    line = not_checked("this conversation's work", error, "brain doctor")
    return event.tell(line) or _through_the_agent(event, conversation, [line])


def _last_message(event: Event, conversation: Conversation) -> str:
    return (
        messages.kind(text) if (text := event.text("last_assistant_message")) else conversation.last_message
    )


def _is_an_ending(event: Event) -> bool:
    """A plan is no work, so nothing that is said of it is judged."""
    is_cut_short = event.text("status") in ("aborted", "error")
    return bool(event.conversation) and not is_cut_short and event.text("permission_mode") != "plan"


def _applies(event: Event, message: str) -> bool:
    if not _is_an_ending(event):
        return False
    return message in messages.CLAIMS or (message != "question" and _may_block(event))


def _through_the_agent(event: Event, conversation: Conversation, lines: list[str]) -> Output:
    """Cursor has no line for the person, so its agent is asked to pass these on, once."""
    new = [line for line in lines if line not in conversation.blocked_for]
    if not (new and _may_block(event)):
        return None
    conversation.blocked_for += new
    return event.block(" ".join([*new, "Tell the user so."]))


def _may_block(event: Event) -> bool:
    tasks = event.payload.get("background_tasks")
    is_waiting = isinstance(tasks, list) and any(map(_is_unfinished_work, tasks))
    return not (is_waiting or event.payload.get("stop_hook_active") or event.payload.get("loop_count"))


def _is_unfinished_work(task: object) -> bool:
    """A server or a watcher never ends, so the agent is not waiting for it."""
    if not isinstance(task, dict):
        return True
    if task.get("status") in _ENDED:
        return False
    if task.get("type") not in ("shell", "monitor") and "command" not in task:
        return True
    from central_brain.conversation.rules import commands

    return commands.will_end(str(task.get("command", "")))


def _let_pass(event: Event, objection: Objection) -> str:
    line = f"the agent says that it is done, but {objection.fact}."
    faults.log(event.home, "note", "Stop", line)
    try:
        if isinstance(objection, Unproved):
            stop_gate.log_claim(event.home, objection, caller.human(), event.agent, event.conversation)
    except (driver.Error, OSError, BrainError) as error:
        faults.log(event.home, "error", "Stop", f"The claim could not be logged: {faults.cause(error)}")
    return f"Brain: {line}"
