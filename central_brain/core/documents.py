"""Reading JSON or YAML as people save it. Numbers, dates and words stay the text that was typed."""

import json
import re
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

from central_brain.core import limits
from central_brain.core.decoding import Unreadable, saved_text
from central_brain.core.errors import BrainError
from central_brain.core.home import Env, expand_user

_JSON_TOKEN = r'("(?:[^"\\]++|\\.)*+")(\s*+:)?|[\[\]{}]'
_NULLS = ("", "~", "null", "Null", "NULL")
_SIZE_LIMIT = f"the limit of {limits.INPUT_BYTES // 2**20} MiB"


def load(env: Env, source: str) -> dict[str, Any]:
    """The mapping in a file, or on standard input for `-`."""
    name = "Standard input" if source == "-" else source
    data = _read(env, source, name)
    if len(data) > limits.INPUT_BYTES:
        raise BrainError("too_large", f"{name} is larger than {_SIZE_LIMIT}.")
    document = parse(saved_text(data, name), name)
    if document is None:
        raise BrainError("invalid_input", f"{name} is empty.")
    if not isinstance(document, dict):
        found = "a list" if isinstance(document, list) else "plain text"
        raise BrainError(
            "invalid_input", f"{name} must hold keys and values, like `title: ...`, not {found}."
        )
    return document


def parse(text: str, name: str) -> Any:
    """The value of a JSON or YAML text; None if it is empty. `name` is what errors call it."""
    text = _unfenced(text)
    if text.lstrip().startswith(("{", "[", "//")):
        try:
            return _parse_json(text, name)
        except json.JSONDecodeError as error:
            if name.lower().endswith(".json"):
                raise Unreadable(
                    name, error.lineno, f"not valid JSON at column {error.colno}: {error.msg}"
                ) from None
    return _parse_yaml(text, name)


def _unfenced(text: str) -> str:
    """Without the Markdown fence round a document copied from a chat. Its lines keep their numbers."""
    fenced = re.fullmatch(r"(?s)(\s*+)```\w*+ *+(\n.*\n)```\s*+", text)
    return fenced[1] + fenced[2] if fenced else text


def _read(env: Env, source: str, name: str) -> bytes:
    try:
        if source == "-":
            return sys.stdin.buffer.read(limits.INPUT_BYTES + 1) if sys.stdin else b""
        with open(expand_user(env, source), "rb") as file:
            return file.read(limits.INPUT_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise BrainError("invalid_input", f"{name} cannot be read: {reason}.") from None


def _too_deep(name: str, line: int) -> BrainError:
    return Unreadable(name, line, f"nested deeper than the limit of {limits.NESTING}", "too_large")


def _repeated(name: str, line: int, key: str) -> BrainError:
    shown = f" `{key}`" if re.fullmatch(r"[\w -]{1,19}", key) else ""
    return Unreadable(name, line, f"duplicate key{shown}. Keep one of the two")


def _parse_json(text: str, name: str) -> Any:
    try:
        value = json.loads(text, parse_int=str, parse_float=str, parse_constant=str, strict=False)
    except RecursionError:
        _check_json(text, name)
        raise
    _check_json(text, name)
    return value


def _check_json(text: str, name: str) -> None:
    """Find duplicate keys and deep nesting, for which the JSON parser gives no line."""
    keys: list[set[str]] = []
    for token in re.finditer(_JSON_TOKEN, text):
        if token[2]:
            key = json.loads(token[1], strict=False)
            if key in keys[-1]:
                raise _repeated(name, text.count("\n", 0, token.start()) + 1, key)
            keys[-1].add(key)
        elif token[0] in ("[", "{"):
            keys.append(set())
            if len(keys) > limits.NESTING:
                raise _too_deep(name, text.count("\n", 0, token.start()) + 1)
        elif not token[1]:
            keys.pop()


def _parse_yaml(text: str, name: str) -> Any:
    import yaml

    if control := re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]", text):
        line = text.count("\n", 0, control.start()) + 1
        raise Unreadable(name, line, f"YAML cannot hold the character U+{ord(control[0]):04X}")
    events = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    try:
        return _YamlBuilder(events, name).document()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else 0
        # libyaml reads ahead within a line, so its own depth limit can be met first.
        if "nesting depth" in str(error.problem):
            raise _too_deep(name, line + 1) from None
        began = error.context_mark.line if error.context_mark else line
        context = f" ({error.context} from line {began + 1})" if began != line else ""
        advice = _advice(text.split("\n")[max(line - 1, 0) : line + 1])
        raise Unreadable(name, line + 1, f"not valid YAML: {error.problem}{context}. {advice}") from None


def _advice(lines: list[str]) -> str:
    if any(line.lstrip(" ").startswith("\t") for line in lines):
        return "Indent with spaces, not tabs"
    if any("\xa0" in line for line in lines):
        return "Replace the no-break spaces on or before this line with plain ones"
    return "Check the indentation, and quote text that holds `: ` or starts with a symbol"


class _Node(NamedTuple):
    value: Any
    size: int
    """Roughly its characters, with every alias written out."""
    height: int


class _YamlBuilder:
    """Builds values from the parser's events, so that a limit stops the reading as soon as it is passed."""

    def __init__(self, events: Iterator[Any], name: str) -> None:
        self.events = events
        self.name = name
        self.anchors: dict[str, _Node] = {}
        self.aliased = 0

    def document(self) -> Any:
        value = None
        for event in self.events:
            if _kind(event) == "DocumentStart":
                found = self.node(next(self.events), 0).value
                if value is not None and found is not None:
                    raise Unreadable(
                        self.name, _line(event), "a second document starts here. Give one at a time"
                    )
                value = value if found is None else found
        return value

    def node(self, event: Any, depth: int) -> _Node:
        kind = _kind(event)
        if kind == "Alias":
            return self.alias(event, depth)
        if event.tag and not event.tag.startswith("tag:yaml.org,2002:"):
            raise Unreadable(self.name, _line(event), "text that starts with `!` must be in quotes")
        if kind == "Scalar":
            is_null = not event.style and not event.tag and event.value in _NULLS
            node = _Node(None if is_null else event.value, len(event.value) + 4, 0)
        elif depth >= limits.NESTING:
            raise _too_deep(self.name, _line(event))
        else:
            node = self.collection(kind == "MappingStart", depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def alias(self, event: Any, depth: int) -> _Node:
        node = self.anchors.get(event.anchor)
        if node is None:
            raise Unreadable(
                self.name, _line(event), "an alias has no anchor before it. Quote text that starts with `*`"
            )
        self.aliased += node.size
        if self.aliased > limits.INPUT_BYTES:
            raise Unreadable(self.name, _line(event), f"its aliases expand past {_SIZE_LIMIT}", "too_large")
        if depth + node.height > limits.NESTING:
            raise _too_deep(self.name, _line(event))
        return node

    def collection(self, is_mapping: bool, depth: int) -> _Node:
        values, lines, size, height = [], [], 4, 0
        while not _kind(event := next(self.events)).endswith("End"):
            child = self.node(event, depth)
            values.append(child.value)
            lines.append(_line(event))
            size, height = size + child.size, max(height, child.height)
        return _Node(self.mapping(values, lines) if is_mapping else values, size, height + 1)

    def mapping(self, values: list[Any], lines: list[int]) -> dict[str, Any]:
        result: dict[str, Any] = {}
        for key, value, line in zip(values[::2], values[1::2], lines[::2], strict=True):
            if not isinstance(key, str):
                raise Unreadable(
                    self.name, line, "a key must be text. Quote text that starts with `{` or `[`"
                )
            if key in result:
                raise _repeated(self.name, line, key)
            result[key] = value
        merged = result.get("<<")
        sources: list[Any] = merged if isinstance(merged, list) else [merged]
        if all(isinstance(source, dict) for source in sources):
            del result["<<"]
            for source in sources:
                result.update({key: value for key, value in source.items() if key not in result})
        return result


def _kind(event: Any) -> str:
    return type(event).__name__.removesuffix("Event")


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1
