"""What each event gets."""

import os
import re
from collections.abc import Callable

from central_brain.conversation import acts, conversations, injections
from central_brain.conversation.conversations import Conversation
from central_brain.core.errors import BrainError
from central_brain.goals.queries import current
from central_brain.ledger.queries import shared
from central_brain.ledger.reading import Reader
from central_brain.surfaces.hook import counting, faults, tools
from central_brain.surfaces.hook.payloads import Event, Output
from central_brain.surfaces.hook.twins import is_twin

BEGINNINGS = ("SessionStart", "UserPromptSubmit")
_SYNCING = ("SessionStart", "Stop", "SessionEnd")
_WORKING_TOOL = (
    r"brain_(?:prove|goal_(?:create|start|resume|complete)|work_(?:create|claim|done)|verify_(?:add|run))$"
)


def handle(event: Event) -> Output:
    if event.name == "SessionEnd":
        counting.add_up_old(event)
        conversations.forget_old(event.home)
    _note_folder(event)
    is_command = (event.name, event.text("tool_name")) == ("PreToolUse", "Bash")
    handler = _nothing if is_command or event.name == "SessionEnd" else _HANDLERS.get(event.name)
    if handler is None:
        return None
    # A subagent has a context of its own, but its work is its parent's.
    apart = event.text("agent_id") if not _is_working(tools.name(event)) else ""
    name = event.conversation and event.conversation + apart
    folder = event.cwd
    if (event.host, event.name) == ("codex", "Stop"):
        from central_brain.conversation import agent_folders

        folder = agent_folders.shell_folder(event.home, event.thread, folder)
    try:
        with injections.looking_from(event.call(folder), faults.LOCK_SECONDS) as seen:
            if seen is None:
                if not os.path.exists(event.home.ledger):
                    faults.log(event.home, "note", event.name, f"There is no ledger at {event.home.ledger}.")
                return None
            event.is_heard = True
            if event.name in _SYNCING:
                event.shared = shared.names_among(seen.db, seen.scopes)
            if event.name == "SessionEnd":
                return None
            _note_act(event)
            with conversations.opened(event.home, name) as conversation:
                return handler(event, conversation, seen)
    except BrainError as error:
        if error.code != "schema_pending" or event.name == "Stop":
            raise
    return _schema_pending(event, name)


def _is_working(tool: str) -> bool:
    """Most tools are not Brain's, and are told apart without compiling the pattern."""
    return "brain_" in tool and bool(re.search(_WORKING_TOOL, tool))


def _note_folder(event: Event) -> None:
    """Tools work in a muted project and before there is a ledger, so this asks for neither."""
    tool, call_id = event.text("tool_name"), event.text("tool_use_id")
    if not event.text("cwd"):
        return
    if (event.host, event.name) == ("claude-code", "PreToolUse") and "__brain_" in tool and call_id:
        from central_brain.conversation import agent_folders

        agent_folders.note_call(event.home, call_id, agent_folders.Note(event.cwd, event.conversation))
    elif (event.host, event.name, tool) == ("codex", "PostToolUse", "Bash") and event.thread:
        from central_brain.conversation import agent_folders

        agent_folders.note_shell(event.home, event.thread, event.cwd)


def _note_act(event: Event) -> None:
    if not event.conversation:
        return
    if event.name in BEGINNINGS:
        acts.note(event.home, event.conversation, {})
    elif "ToolUse" in event.name and (act := tools.act(event)):
        acts.note(event.home, event.conversation, act)


def _nothing(event: Event, conversation: Conversation, reader: Reader) -> Output:
    return None


def _start(event: Event, conversation: Conversation, reader: Reader) -> Output:
    if is_twin(event, conversation, reader.db):
        return None
    briefing = injections.at_start(reader)
    if event.text("source") != "resume":
        conversation.shown = conversation.briefed = conversation.assigned = []
    whole = [name for name in briefing.shown if name not in briefing.cut]
    conversation.briefed = list(dict.fromkeys([*conversation.briefed, *whole]))
    conversation.assigned = list(dict.fromkeys([*conversation.assigned, *briefing.assigned]))
    counting.note(event, reader, briefing.shown, is_asked=False)
    conversation.goal_line = briefing.goal_line
    return event.context("\n".join(filter(None, [briefing.text, event.warning])))


def _prompt(event: Event, conversation: Conversation, reader: Reader) -> Output:
    if is_twin(event, conversation, reader.db):
        return None
    conversation.last_message = ""
    seen = {*conversation.shown, *conversation.briefed}
    found = injections.for_prompt(
        reader, event.text("prompt"), seen, conversation.goal_line, known_work=conversation.assigned
    )
    named = [
        *(["the current goal"] if found.goal_line not in (None, conversation.goal_line) else []),
        *(["assigned work"] if found.assigned else []),
        *found.shown,
    ]
    conversation.assigned = [*conversation.assigned, *found.assigned]
    conversation.note_shown(found.shown)
    counting.note(event, reader, found.shown, is_asked=True)
    conversation.goal_line = found.goal_line
    return event.context(found.text, f"Brain added {', '.join(named)}.")


def _tool(event: Event, conversation: Conversation, reader: Reader) -> Output:
    if _is_working(tools.name(event)):
        _note_work(event, conversation, reader)
        return None
    files, line, error = tools.files(event), tools.shell_line(event), tools.error(event)
    if not (files or line or error) or event.payload.get("is_interrupt"):
        return None
    found = injections.for_step(reader, files, line, error, conversation.shown)
    if not found.text or is_twin(event, conversation, reader.db):
        return None
    conversation.note_shown(found.shown)
    counting.note(event, reader, found.shown, is_asked=True)
    return event.context(found.text)


def _note_work(event: Event, conversation: Conversation, reader: Reader) -> None:
    """Tie the conversation to the goal that a tool worked on."""
    result = event.flattened("tool_response", "tool_output", "error")
    number = None
    if found := re.search(r'"(?:id|goal)": ?"G(\d{1,15})"', result):
        number = None if re.search(r'"status": ?"draft"', result) else int(found[1])
    elif tools.name(event).endswith("goal_complete") and '"severity"' in result:
        # A gate's refusal has findings, but no key that names the goal.
        number = _goal_in(event.flattened("tool_input"), reader)
    if number and number not in conversation.goals:
        conversation.goals.append(number)


def _goal_in(arguments: str, reader: Reader) -> int | None:
    from central_brain.ledger.queries import by_ref

    given = re.search(r'"goal": ?"? *([\w-]+)', arguments)
    name = given[1] if given else ""
    if local := re.fullmatch(r"[Gg]?(\d{1,15})", name):
        return int(local[1])
    return next((goal.id for goal in by_ref.every(reader.db, name, "G")), None) or current.in_worktree(reader)


def _response(event: Event, conversation: Conversation, reader: Reader) -> Output:
    from central_brain.surfaces.hook import stop

    stop.note_message(event, conversation)
    return None


def _stop(event: Event, conversation: Conversation, reader: Reader) -> Output:
    did = acts.of(event.home, event.conversation)
    has_goal = conversation.goals or current.was_touched_in(reader.db, event.conversation)
    if not (did.last_write or did.failed_runner or has_goal):
        conversation.last_message = ""
        return None  # Most turns end here, without loading the gate.
    from central_brain.surfaces.hook import stop

    return stop.handle(event, conversation, reader)


def _schema_pending(event: Event, name: str) -> Output:
    if event.name not in BEGINNINGS:
        return None
    with conversations.opened(event.home, name) as conversation:
        told, conversation.goal_line = conversation.goal_line == "pending", "pending"
        if conversation.is_twin(event.key) or (told and event.name != "SessionStart"):
            return None
    return event.context(injections.SCHEMA_PENDING.text, "Brain: schema update pending. Run `brain migrate`.")


_HANDLERS: dict[str, Callable[[Event, Conversation, Reader], Output]] = {
    "SessionStart": _start,
    "SubagentStart": _start,
    "UserPromptSubmit": _prompt,
    "PostToolUse": _tool,
    "PostToolUseFailure": _tool,
    "AfterAgentResponse": _response,
    "Stop": _stop,
}
