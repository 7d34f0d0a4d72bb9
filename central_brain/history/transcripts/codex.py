"""Codex's rollouts. Only events are read: `response_item` rows repeat them, mixed with injected text."""

import shlex

from central_brain.history.transcripts import parts
from central_brain.history.transcripts.parts import Json, Part, integer, mapping, string, text_of

_BOOKKEEPING = ("response_item", "turn_context", "world_state", "token_usage_record")


def read(row: Json, state: Json) -> list[Part] | None:
    kind, payload = row.get("type"), mapping(row.get("payload"))
    if kind == "session_meta":
        # A fork repeats its parent's row after its own.
        by_agent = "subagent" in mapping(payload.get("source")) or payload.get("thread_source") == "subagent"
        state.setdefault("subagent", by_agent)
        return []
    if kind == "compacted":
        found = [Part("user", "machine", string(payload.get("message")))]
    elif kind == "event_msg":
        found = _event(payload)
    else:
        return [] if kind in _BOOKKEEPING else None
    item = mapping(payload.get("item")).get("id")
    key = (payload.get("turn_id"), item) if item else None
    return [part._replace(key=key, subagent=bool(state.get("subagent"))) for part in found]


def _event(event: Json) -> list[Part]:
    match event.get("type"):
        case "item_completed":
            return _item(mapping(event.get("item")))
        case "user_message":
            return _prompt(string(event.get("message")))
        case "agent_message":
            return [Part("assistant", "agent", string(event.get("message")))]
        case "exec_command_end":
            return [_command(event)]
    return []


def _item(item: Json) -> list[Part]:
    match item.get("type"):
        case "UserMessage":
            return _prompt(text_of(item.get("content")))
        case "AgentMessage":
            return [Part("assistant", "agent", text_of(item.get("content")))]
        case "CommandExecution":
            return [_command(item)]
        case "McpToolCall":
            answer = text_of(mapping(item.get("result")).get("content"))
            call = parts.tool_call(item.get("tool"), item.get("arguments"))
            return [call, Part("tool", "machine", answer)]
        case "FileChange":
            return [Part("tool", "machine", string(item.get("stdout")))]
        case "HookPrompt" if isinstance(item.get("fragments"), list):
            texts = (string(mapping(fragment).get("text")) for fragment in item["fragments"])
            return [Part("user", "machine", "\n".join(texts))]
    return []


def _prompt(text: str) -> list[Part]:
    if text.startswith(("<environment_context>", "<user_instructions>", "<user_shell_command>")):
        return [Part("user", "machine", text)]
    return parts.prompt(text)


def _command(item: Json) -> Part:
    given = item.get("command")
    words = list(map(string, given)) if isinstance(given, list) else []
    command = (
        words[2] if len(words) == 3 and words[1] in ("-c", "-lc") else string(given) or shlex.join(words)
    )
    output = string(item.get("aggregated_output"))
    return Part("tool", "machine", output, command=command or None, exit_code=integer(item.get("exit_code")))
