"""Reading, from any host's tool event, what the tool did."""

import os
import re
from typing import Any

from central_brain.conversation.acts import Act
from central_brain.surfaces import tool_names
from central_brain.surfaces.hook.payloads import Event

SHELLS = ("Bash", "Shell")
_EDITORS = ("Edit", "Write", "MultiEdit", "NotebookEdit", "StrReplace", "Delete", "apply_patch")
_PATCHED = r"(?m)^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+?)\r?$"
_LOOKS_FAILED = (
    r"(?im)\b(?:\w*error|\w*exception|fail(?:ed|ure)|fatal|panic|denied|refused|not found|no such)\b"
)


def name(event: Event) -> str:
    """The tool's name, or that of the tool which Brain's gateway was asked for."""
    tool = event.text("tool_name")
    if not tool.endswith(tool_names.GATEWAY):
        return tool
    asked = re.search(r'"operation": ?"([^"]*)"', event.flattened("tool_input"))
    return tool_names.of(asked[1]) if asked else tool


def act(event: Event) -> Act | None:
    """None if it cannot matter to the Stop gate."""
    tool = event.text("tool_name")
    found: Act = {}
    call_id = event.text("tool_use_id")[:200]
    if event.name == "PreToolUse":
        return {"call": call_id} if call_id else None
    if tool in SHELLS:
        found = _command(event, shell_line(event))
    elif tool in _EDITORS and event.name == "PostToolUse":
        edited = [os.path.realpath(os.path.join(event.cwd, path)) for path in files(event)]
        found = {"edited": edited} if edited else {"wrote": True}
    if not found:
        return None
    took = event.payload.get("duration_ms", event.payload.get("duration"))
    if found.get("wrote") and isinstance(took, int | float) and 0 <= took < 1e9:
        found["took_ns"] = int(took * 1e6)
    elif found.get("wrote") and call_id:
        found["call"] = call_id
    return found | {"by": subagent} if (subagent := event.text("agent_id")) else found


def shell_line(event: Event) -> str:
    return _text(_input(event), "command", "cmd") if event.text("tool_name") in SHELLS else ""


def files(event: Event) -> list[str]:
    """Those that it read or edited, as the tool names them."""
    if event.text("tool_name") not in (*_EDITORS, "Read") or event.name != "PostToolUse":
        return []
    named = _text(_input(event), "file_path", "notebook_path", "path", "target_file")
    return [named] if named else re.findall(_PATCHED, _text(_input(event), "command", "input", "patch"))


def error(event: Event) -> str:
    """What a failed shell command printed. Codex gives no exit code, so there it must look failed."""
    if event.text("tool_name") not in SHELLS:
        return ""
    if event.host == "codex" and re.search(_LOOKS_FAILED, output := event.text("tool_response")[-4000:]):
        return output
    return event.text("error") or event.text("error_message")


def _input(event: Event) -> dict[str, Any]:
    given = event.payload.get("tool_input")
    return given if isinstance(given, dict) else {"command": given}


def _command(event: Event, line: str) -> Act:
    from central_brain.conversation.rules import commands

    found: Act = {"wrote": True} if commands.may_write(line) else {}
    has_ended = "backgroundTaskId" not in event.flattened("tool_response") and not event.payload.get(
        "is_interrupt"
    )
    if has_ended and (runner := commands.test_runner(line)):
        output = _output(event)
        exited_badly = event.name == "PostToolUseFailure" or bool(re.search(r'"exitCode": ?[1-9]', output))
        found |= {"runner": runner, "failed": commands.tests_failed(line, output, exited_badly)}
    return found


def _output(event: Event) -> str:
    response = event.payload.get("tool_response")
    if isinstance(response, dict):
        return f"{_text(response, 'stderr')}\n{_text(response, 'stdout')}"
    # Cursor's is JSON in a string.
    from_cursor = event.text("tool_output").replace("\\n", "\n")
    return from_cursor or _text(event.payload, "tool_response", "error", "error_message")


def _text(values: dict[str, Any], *keys: str) -> str:
    return next((text.replace("\0", " ") for key in keys if isinstance(text := values.get(key), str)), "")
