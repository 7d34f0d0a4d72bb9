"""Pi's rows. Their ids change when Pi migrates a file, so a row is known by its time."""

import re

from central_brain.history.transcripts import parts
from central_brain.history.transcripts.parts import Json, Part, blocks, integer, mapping, string, text_of

_BOOKKEEPING = ("session", "custom", "model_change", "thinking_level_change", "label", "session_info")


def read(row: Json, state: Json) -> list[Part] | None:
    kind = row.get("type")
    if kind == "message":
        return _message(mapping(row.get("message")), state)
    if kind in ("compaction", "branch_summary", "custom_message"):
        return [Part("user", "machine", string(row.get("summary")) or text_of(row.get("content")))]
    return [] if kind in _BOOKKEEPING else None


def _message(message: Json, state: Json) -> list[Part] | None:
    text = text_of(message.get("content"))
    match message.get("role"):
        case "user":
            return parts.prompt(text)
        case "assistant":
            found = [Part("assistant", "agent", text)]
            for call in blocks(message.get("content"), "toolcall"):
                if call.get("name") == "bash":
                    parts.remember_command(state, call.get("id"), call.get("arguments"))
                found.append(parts.tool_call(call.get("name"), call.get("arguments")))
            return found
        case "toolResult":
            command = parts.take_command(state, message.get("toolCallId"))
            code = _exit_code(message, text) if command else None
            return [Part("tool", "machine", text, command=command, exit_code=code)]
        case "bashExecution":
            command, code = string(message.get("command")) or None, integer(message.get("exitCode"))
            return [Part("tool", "machine", string(message.get("output")), command=command, exit_code=code)]
    return None


def _exit_code(message: Json, text: str) -> int | None:
    if not message.get("isError"):
        return 0
    return int(found[1]) if (found := re.search(r"exited with code (\d{1,5})\s*$", text[-100:])) else None
