"""When the Stop gate speaks. It blocks once for any set of findings, and never traps the agent."""

import time

from central_brain.context import caller, stopping
from central_brain.context.conversations import Conversation
from central_brain.context.folders import Viewpoint
from central_brain.rules import messages
from central_brain.rules.errors import BrainError
from central_brain.store import config, driver
from central_brain.surfaces.hook import events
from central_brain.surfaces.hook.payloads import Event

_MOST_SECONDS = 25
"""The host ends the hook at 30, and the person would be told nothing."""


def handle(
    event: Event, conversation: Conversation, db: driver.Connection, viewpoint: Viewpoint
) -> events.Output:
    goals = stopping.worked_on(db, event.conversation, conversation.goals) if event.conversation else []
    settings = config.load()
    if not goals or not settings.stop_gate or event.text("status") in ("aborted", "error"):
        return None
    message = event.text("last_assistant_message")
    claims, may_block = messages.claims_completion(message), _may_block(event)
    if not claims and (messages.asks_the_user(message) or not may_block):
        return None
    ends = time.monotonic() + min(settings.stop_seconds, _MOST_SECONDS)
    for goal in goals:
        if not (claims or stopping.all_work_done(goal)):
            continue
        try:
            with events.deadline(max(ends - time.monotonic(), 0.001)):
                unproved = stopping.judge(db, goal, viewpoint)
        except (events.OutOfTime, BrainError) as error:
            events.log("error", "Stop", f"{goal.id} was not checked: {error}")
            return event.tell(f"Brain: {goal.id} was not checked. Run `brain goal converge {goal.id}`.")
        if unproved is None:
            continue
        if events.is_twin(event, conversation, db, unproved.key):
            return None
        if may_block and unproved.key not in conversation.blocked_for:
            conversation.blocked_for.append(unproved.key)
            return event.block(unproved.reason)
        if claims:
            db.execute("ROLLBACK")
            return _let_pass(event, unproved)
    return None


def _may_block(event: Event) -> bool:
    tasks = event.payload.get("background_tasks")
    ended = ("completed", "failed", "killed", "stopped")
    running = isinstance(tasks, list) and any(
        not isinstance(t, dict) or t.get("status") not in ended for t in tasks
    )
    return not (running or event.payload.get("stop_hook_active") or event.payload.get("loop_count"))


def _let_pass(event: Event, unproved: stopping.Unproved) -> events.Output:
    kinds = ", ".join(dict.fromkeys(finding.kind for finding in unproved.findings))
    line = f"the agent says that it is done, but {unproved.goal.id} is not ({kinds})."
    events.log("note", "Stop", line)
    try:
        stopping.log_claim(unproved, caller.from_shell(event.cwd).human, event.agent, event.conversation)
    except driver.Error as error:
        events.log("error", "Stop", f"The claim could not be logged: {error}")
    return event.tell(f"Brain: {line}")
