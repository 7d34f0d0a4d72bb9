"""Claude Code's rows."""

import re

from central_brain.history.rules import privacy
from central_brain.history.transcripts import parts
from central_brain.history.transcripts.parts import Json, Part, blocks, mapping, string, text_of

_BOOKKEEPING = re.compile(
    "system|summary|progress|queue-operation|last-prompt|mode|permission-mode|file-history-snapshot"
    "|cost-state|tools-used|call-started|atis-latch|api-request.*|custom-title|ai-title"
)
_HOST_TEXT = (
    "<command-",
    "<local-command-",
    "<bash-",
    "<task-notification>",
    "[Request interrupted by user",
    "Stop hook feedback:",
    "This session is being continued from a previous conversation",
)


def read(row: Json, state: Json) -> list[Part] | None:
    kind, content = string(row.get("type")), mapping(row.get("message")).get("content")
    if kind == "attachment":
        found = _attachment(mapping(row.get("attachment")))
    elif kind in ("user", "assistant") and isinstance(content, str | list):
        found = (_user if kind == "user" else _assistant)(row, content, state)
    elif kind == "system" and (typed := _slash_command(string(row.get("content")))):
        found = typed
    else:
        return [] if _BOOKKEEPING.fullmatch(kind) else None
    return [part._replace(key=row.get("uuid"), subagent=bool(row.get("isSidechain"))) for part in found]


def _user(row: Json, content: object, state: Json) -> list[Part]:
    text = text_of(content)
    results = [_result(row, block, state) for block in blocks(content, "tool_result")]
    return [*results, Part("user", "machine", text)] if results else _prompt(row, text)


def _prompt(row: Json, text: str) -> list[Part]:
    if _is_injected(row):
        return [Part("user", "machine", text)]
    if typed := _slash_command(text):
        return typed
    if row.get("promptSource") != "typed" and text.lstrip().startswith(_HOST_TEXT):
        return [Part("user", "machine", text)]
    return parts.prompt(text)


def _slash_command(text: str) -> list[Part]:
    """A command that has arguments, as it was typed, and then the host's tags. Nothing for any other text."""
    if not text.lstrip().startswith("<command-"):
        return []
    before, _, rest = privacy.without_private(text).partition("<command-args>")
    # An open private span takes the closing tag.
    arguments, _, after = rest.rpartition("</command-args>") if "</command-args>" in rest else (rest, "", "")
    if not arguments.strip():
        return []
    names = privacy.split_off(before + after, "<command-name>", "</command-name>")[1]
    typed = " ".join([*names[:1], arguments.strip()])
    return [*parts.prompt(typed), Part("user", "machine", before + after)]


def _is_injected(row: Json) -> bool:
    return bool(
        row.get("isMeta")
        or row.get("isCompactSummary")
        or row.get("promptSource") == "system"
        or mapping(row.get("origin")).get("kind", "human") != "human"
    )


def _result(row: Json, block: Json, state: Json) -> Part:
    text, command = text_of(block.get("content")), parts.take_command(state, block.get("tool_use_id"))
    outcome, code = mapping(row.get("toolUseResult")), None
    if command and block.get("is_error"):
        code = int(found[1]) if (found := re.match(r"(?:Error: )?Exit code (\d{1,5})", text)) else None
    elif command and not (outcome.get("interrupted") or outcome.get("backgroundTaskId")):
        code = 0
    return Part("tool", "machine", text, command=command, exit_code=code)


def _assistant(row: Json, content: object, state: Json) -> list[Part]:
    by_host = row.get("isApiErrorMessage") or row["message"].get("model") == "<synthetic>"
    found = [Part("assistant", "machine" if by_host else "agent", text_of(content))]
    for call in blocks(content, "tool_use"):
        if call.get("name") == "Bash":
            parts.remember_command(state, call.get("id"), call.get("input"))
        found.append(parts.tool_call(call.get("name"), call.get("input")))
    return found


def _attachment(attachment: Json) -> list[Part]:
    if attachment.get("type") == "queued_command":  # Typed while the agent was working.
        text = text_of(attachment.get("prompt"))
        if attachment.get("commandMode", "prompt") == "prompt":
            return _prompt(attachment, text)
        return [Part("user", "machine", text)]
    if attachment.get("type") == "hook_additional_context":
        content = attachment.get("content")
        text = "\n".join(map(string, content)) if isinstance(content, list) else string(content)
        return [Part("user", "machine", text)]
    return []
