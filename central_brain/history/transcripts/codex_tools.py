"""Codex's tool calls. An event may report a call between the rows that ask for it and answer it."""

import json
import re
import shlex

from central_brain.history.transcripts import parts
from central_brain.history.transcripts.parts import Json, Part, integer, mapping, string, text_of

_SHELLS = ("shell", "shell_command", "exec_command", "local_shell_call")
_EXIT = re.compile(r"(?m)^(?:Exit code:|Process exited with code) (-?\d{1,5})$")
_MOST_OPEN = 64


def read(kind: str, item: Json, state: Json) -> list[Part] | None:
    """A `response_item` that asks for a call or answers one, or None for any other."""
    call = string(item.get("call_id"))
    if kind.endswith("_call_output"):
        return _output(call, item.get("output"), state)
    if not kind.endswith("_call"):
        return None
    name = string(item.get("name")) or kind
    given = item.get("arguments") or item.get("input") or item.get("action") or item.get("revised_prompt")
    arguments = _object(given) or ({"input": given} if given else {})
    if name.rpartition(".")[2] in _SHELLS:
        command = _command_line(arguments.get("command") or arguments.get("cmd"))
        parts.remember_command(state, call, {"command": command})
    if call:
        calls = state.setdefault("open", {})
        calls[call] = "script" if name == "exec" else "asked"
        if len(calls) > _MOST_OPEN:
            del calls[next(iter(calls))]
    return [parts.tool_call(name, arguments)]


def reported(kind: str, call: object, item: Json, state: Json) -> list[Part]:
    """What an event says of a call, which the row that answers it then need not."""
    calls = state.get("open", {})
    was_asked = string(call) in calls
    # The calls that a script makes have ids of their own.
    for each in [call] if was_asked else [id for id, stage in calls.items() if stage == "script"]:
        calls[each] = "reported"
    if kind == "FileChange":
        return [Part("tool", "machine", string(item.get("stdout")))]
    if kind == "McpToolCall":
        asked = [] if was_asked else [parts.tool_call(item.get("tool"), item.get("arguments"))]
        return [*asked, Part("tool", "machine", text_of(mapping(item.get("result")).get("content")))]
    output, command = string(item.get("aggregated_output")), _command_line(item.get("command"))
    return [
        Part("tool", "machine", output, command=command or None, exit_code=integer(item.get("exit_code")))
    ]


def texts(content: object) -> list[str]:
    """The text of each block, whatever its type is called."""
    found = content if isinstance(content, list) else [content]
    return list(filter(None, (string(block) or string(mapping(block).get("text")) for block in found)))


def _output(call: str, output: object, state: Json) -> list[Part]:
    command = parts.take_command(state, call)
    if state.get("open", {}).pop(call, None) == "reported":
        return []
    whole = _object(output)
    if isinstance(whole.get("output"), str) and "metadata" in whole:
        text, code = whole["output"], integer(mapping(whole["metadata"]).get("exit_code"))
    else:
        text = "\n".join(texts(mapping(output).get("content") or output))
        found = _EXIT.search(text[:1000].partition("Output:")[0])
        code = int(found[1]) if found else None
    return [Part("tool", "machine", text, command=command, exit_code=code if command else None)]


def _object(value: object) -> Json:
    """An object, also where it is JSON inside a string."""
    try:
        return mapping(json.loads(value) if isinstance(value, str) else value)
    except ValueError:
        return {}


def _command_line(given: object) -> str:
    words = list(map(string, given)) if isinstance(given, list) else []
    return words[2] if len(words) == 3 and words[1] in ("-c", "-lc") else string(given) or shlex.join(words)
