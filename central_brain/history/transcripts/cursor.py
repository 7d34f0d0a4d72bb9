"""Cursor's rows, which have no ids, times or tool results."""

from central_brain.history.rules import privacy
from central_brain.history.transcripts import parts
from central_brain.history.transcripts.parts import Json, Part, blocks, mapping, text_of


def read(row: Json, state: Json) -> list[Part] | None:
    content = mapping(row.get("message")).get("content")
    if row.get("role") == "user":
        text = text_of(content)
        around, typed = privacy.split_off(privacy.without_private(text), "<user_query>", "</user_query>")
        if not typed and "<user_query>" in around:  # An open private span took the closing tag.
            around, _, rest = around.partition("<user_query>")
            typed = [rest]
        if not typed and not around.lstrip().startswith("<"):
            return parts.prompt(around)
        return [*parts.prompt("\n".join(typed)), Part("user", "machine", around)]
    if row.get("role") == "assistant":
        calls = [parts.tool_call(c.get("name"), c.get("input")) for c in blocks(content, "tool_use")]
        return [Part("assistant", "agent", text_of(content)), *calls]
    return [] if row.get("type") == "turn_ended" else None
