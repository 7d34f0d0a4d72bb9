"""Codex's rollouts.

A message may be in an event, in a `response_item` row, or in both, in either order. The first of two is kept.
"""

import re
from hashlib import sha256

from central_brain.history.rules import privacy
from central_brain.history.rules.tombstones import IMAGE_MARK
from central_brain.history.transcripts import codex_tools, parts
from central_brain.history.transcripts.parts import Json, Part, mapping, string, text_of

_BOOKKEEPING = ("turn_context", "world_state", "token_usage_record")
_SILENT_ITEMS = (
    *("reasoning", "ghost_snapshot", "compaction", "compaction_summary"),
    *("additional_tools", "tool_search_output"),
)
_HOST_TEXT = (
    *("<environment_context>", "<user_instructions>", "<user_shell_command>", "<skill>"),
    "# AGENTS.md instructions",
    "Warning: apply_patch was requested",
    "Another language model started to solve this problem",
)
_WRAPPED = re.compile(r"(?s)<([a-z]{1,40}_[a-z_]{1,40})(?: [^<>]{0,4096})?>(.*)</\1>")
_BETWEEN_BLOCKS = "\n\x1e"
_MOST_UNPAIRED = 16


def read(row: Json, state: Json) -> list[Part] | None:
    kind, payload = row.get("type"), mapping(row.get("payload"))
    if kind == "session_meta":
        # A fork repeats its parent's row after its own.
        by_agent = "subagent" in mapping(payload.get("source")) or payload.get("thread_source") == "subagent"
        state.setdefault("subagent", by_agent)
        return []
    if kind in _BOOKKEEPING or (kind is None and ("record_type" in row or {"id", "timestamp"} <= row.keys())):
        return []
    if kind == "compacted":
        found, key = [Part("user", "machine", string(payload.get("message")))], None
    elif kind == "event_msg":
        found = _unrepeated(state, "event", _event(payload, state))
        key = _key(payload, mapping(payload.get("item")))
    else:
        # The first rollouts have bare items for rows.
        item = payload if kind == "response_item" else row
        if (given := _response(item, state)) is None:
            return None
        found = _unrepeated(state, "response", given)
        key = _key(_metadata(item), item)
    return [part._replace(key=key, subagent=bool(state.get("subagent"))) for part in found]


def _key(turn: Json, item: Json) -> object:
    return (turn.get("turn_id"), item["id"]) if item.get("id") else None


def _metadata(item: Json) -> Json:
    return mapping(item.get("internal_chat_message_metadata_passthrough"))


def _unrepeated(state: Json, channel: str, found: list[Part]) -> list[Part]:
    """Without what the other kind of row has just said. Words that are really said twice count twice."""
    kept, unpaired = [], state.setdefault("unpaired", {"event": [], "response": []})
    own, other = unpaired[channel], unpaired["response" if channel == "event" else "event"]
    for part in found:
        if part.role != "tool" and part.text:
            words = "".join(privacy.clean(part.text).split())
            mark = sha256(f"{part.origin} {words}".encode()).hexdigest()[:12]
            if mark in other:
                other.remove(mark)
                continue
            own[:] = [*own, mark][-_MOST_UNPAIRED:]
        kept.append(part)
    return kept


def _event(event: Json, state: Json) -> list[Part]:
    match event.get("type"):
        case "item_completed":
            return _item(mapping(event.get("item")), state)
        case "user_message":
            return _prompt(string(event.get("message")))
        case "agent_message":
            return [_answer(string(event.get("message")))]
        case "exec_command_end":
            return codex_tools.reported("CommandExecution", event.get("call_id"), event, state)
    return []


def _item(item: Json, state: Json) -> list[Part]:
    match item.get("type"):
        case "UserMessage":
            return _prompt(text_of(item.get("content")))
        case "AgentMessage":
            return [_answer(text_of(item.get("content")))]
        case "CommandExecution" | "McpToolCall" | "FileChange":
            return codex_tools.reported(item["type"], item.get("id"), item, state)
        case "HookPrompt" if isinstance(item.get("fragments"), list):
            texts = (string(mapping(fragment).get("text")) for fragment in item["fragments"])
            return [Part("user", "machine", "\n".join(texts))]
    return []


def _prompt(text: str) -> list[Part]:
    return [Part("user", "machine", text)] if text.startswith(_HOST_TEXT) else parts.prompt(text)


def _answer(text: str) -> Part:
    """An event leaves out the memories that an answer cites."""
    text = privacy.split_off(privacy.without_private(text), "<oai-mem-citation>", "</oai-mem-citation>")[0]
    return Part("assistant", "agent", text)


def _response(item: Json, state: Json) -> list[Part] | None:
    kind = string(item.get("type")) or ("message" if "role" in item else "")
    if kind not in ("message", "agent_message"):
        return [] if kind in _SILENT_ITEMS else codex_tools.read(kind, item, state)
    texts = [text for text in codex_tools.texts(item.get("content")) if not IMAGE_MARK.fullmatch(text)]
    match item.get("role"):
        case "assistant":
            return [_answer("\n".join(texts))]
        case "user":
            return _input(texts, _metadata(item).get("content_item_metadata"))
        case "tool" | "function":
            return [Part("tool", "machine", "\n".join(texts))]
    return [Part("user", "machine", "\n".join(texts))]


def _input(texts: list[str], notes: object) -> list[Part]:
    """Codex gives its own text the user's role too. Only its later releases note who wrote a block."""
    noted = notes if isinstance(notes, list) else []
    authors = {string(mapping(mapping(note).get("provenance")).get("type")) for note in noted} - {""}
    typed, injected = [], []
    for text in privacy.without_private(_BETWEEN_BLOCKS.join(texts)).split(_BETWEEN_BLOCKS):
        wrapped = _WRAPPED.fullmatch(text.strip())
        by_host = "user" not in authors if authors else bool(wrapped)
        if by_host or text.lstrip().startswith(_HOST_TEXT):
            injected.append(wrapped[2] if wrapped and wrapped[1] == "hook_prompt" else text)
        else:
            typed.append(text)
    return [*parts.prompt("\n".join(typed)), Part("user", "machine", "\n".join(injected))]
