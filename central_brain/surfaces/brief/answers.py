"""From a full result to its brief answer: the table's keys, cut until they fit."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from central_brain.core import shell
from central_brain.core.declare import Operation
from central_brain.surfaces.brief import excerpts, rows, table

Result = dict[str, Any]

_KEPT_EMPTY = ("id", "next", "items", "findings", "doubts", "assurance", "fix")
_FALSE_IS_NEWS = (
    *("passed", "converged", "ok", "resolved", "changed", "ready", "shared", "verified", "written"),
    *("created", "migrated", "in_force", "revoked", "total"),
)
_OUTPUTS = ("tail", "output")
_AN_AGENTS_STEP = (
    r"brain (?:goal (?!show|report)|work (?!show)|(?:verify|failure|principle) |(?:prove|check)\b)"
)


class _Key(NamedTuple):
    name: str
    mark: str
    most: int | None
    inner: tuple["_Key", ...]


class _Room(NamedTuple):
    rows: int
    text: int
    output: int
    has_extras: bool = True
    steps: int = 200
    """How many rows of a list keep a key that is marked `+`."""


_ROOMS = [
    _Room(rows, text, output, has_extras)
    for rows, text, output in (
        *((200, 2000, 2000), (40, 400, 1500), (25, 300, 1300), (15, 240, 1200), (10, 200, 1100)),
        *((7, 200, 1000), (5, 200, 1000), (3, 200, 900), (2, 200, 800), (1, 200, 700), (1, 140, 300)),
        *((0, 240, 200), (0, 160, 160), (0, 120, 120), (0, 90, 100), (0, 60, 80)),
    )
    for has_extras in (True, False)
]
_TOO_BIG_ANYWAY = _Room(0, 160, 700, False, 1)


def of(result: Result, operation: Operation, *, is_tool: bool = False) -> Result:
    """The one key that the result lacks is `more`."""
    shape = table.ERROR if "error" in result else table.SHAPES[operation.name]
    has_failed = "error" in result or bool(operation.passes and not result.get(operation.passes))
    limit = max(shape.size, table.FAILURE) if has_failed or rows.have_an_obstacle(result) else shape.size
    every = table.EVERY_OWNERS if operation.owner else table.EVERY
    keys = _parse(re.finditer(r"([~!=+]?)(\w+)(?::(\d+))?(\{?)|\}", f"{shape.keys} {every}"))
    see = _where_the_rest_is(result, shape, is_tool, may_repeat=has_failed or operation.effect == "read")

    def within(room: _Room) -> Result:
        left_out: Counter[str] = Counter()
        answer = _record(result, keys, room, left_out, "")
        return answer if answer == result else answer | {"more": {**left_out, "see": see}}

    # A failure, or a list, says nothing without a row.
    rooms = [room for room in _ROOMS if room.rows or limit == table.SUCCESS]
    rooms += [rooms[-1]._replace(steps=steps) for steps in (1, 0)]
    fitting = (answer for answer in map(within, rooms) if size(_counted(answer, keys)) < limit)
    return next(fitting, None) or within(_TOO_BIG_ANYWAY._replace(rows=rooms[-1].rows))


def size(answer: Result) -> int:
    """With spaces and a line's end, so that it holds however the answer is printed in a pipe."""
    return excerpts.size(json.dumps(answer, ensure_ascii=False)) + 1


def _counted(value: Any, keys: tuple[_Key, ...]) -> Any:
    """Without the content that the caller asked for, which takes no room from the rest."""
    if isinstance(value, list):
        return [_counted(row, keys) for row in value]
    if not (isinstance(value, dict) and keys):
        return value
    inner = {key.name: key.inner for key in keys}
    free = {key.name for key in keys if key.mark == "=" and key.name in table.CONTENT}
    return {name: _counted(each, inner.get(name, ())) for name, each in value.items() if name not in free}


def _parse(words: Iterator[re.Match[str]]) -> tuple[_Key, ...]:
    keys = []
    for word in words:
        if word[0] == "}":
            break
        keys.append(
            _Key(word[2], word[1], int(word[3]) if word[3] else None, _parse(words) if word[4] else ())
        )
    return tuple(keys)


def _where_the_rest_is(result: Result, shape: table.Shape, is_tool: bool, *, may_repeat: bool) -> str:
    if not shape.rest:
        how = "with brief=false" if is_tool else "without --brief"
        return f"the same {how}" if may_repeat else f"next time, call it {how}"
    record = [str(result["id"])] if result.get("id") else []
    command = shell.brain("proposal show" if result.get("proposed") else shape.rest, *record)
    return f"{command}, with brief=false" if is_tool else command


def _record(full: Result, keys: tuple[_Key, ...], room: _Room, left_out: Counter[str], path: str) -> Result:
    kept: Result = {}
    for key in keys:
        if key.name not in full:
            continue
        value = full[key.name]
        if not value:
            is_promised = key.name in _KEPT_EMPTY and path in ("", "error.")
            if is_promised or (value is not None and key.name in _FALSE_IS_NEWS and value != []):
                kept[key.name] = value
        elif key.name in ("next", "fix"):
            if key.mark != "+" or room.steps > 0 or rows.names_a_proposal(value):
                kept[key.name] = _in_brief(value)
        elif key.mark == "=":
            kept[key.name] = value
        elif key.name == "message" and path.endswith("doubts.") and rows.opens_with_its_kind(full):
            kept[key.name] = excerpts.after_opening(value, room.text)
        elif key.mark != "~" or room.has_extras:
            cut = _value(value, key, room, left_out, path + key.name)
            kept |= {key.name: cut} if cut else {}
        elif isinstance(value, list):
            left_out[path + key.name] += len(value)
    return kept


def _value(value: Any, key: _Key, room: _Room, left_out: Counter[str], path: str) -> Any:
    if isinstance(value, list):
        most = min(room.rows, key.most or room.rows)
        if key.mark == "!":
            most = max(most, rows.fewest(key.name, value, is_refusal=path.startswith("error.")))
        chosen = sorted(rows.by_worth(key.name, value)[:most])
        if len(chosen) < len(value):
            left_out[path] += len(value) - len(chosen)
        return [
            _value(value[at], key, room._replace(steps=room.steps - place), left_out, path)
            for place, at in enumerate(chosen)
        ]
    if isinstance(value, dict):
        return _record(value, key.inner, room, left_out, f"{path}.") if key.inner else value
    if not isinstance(value, str):
        return value
    if path == "error.message":
        return excerpts.of_output(value, room.output + room.text, has_heading=True)
    if key.name in _OUTPUTS:
        return excerpts.of_output(value, room.output)
    cut = excerpts.start(value, room.text)
    return value if rows.names_a_proposal(value) and not rows.names_a_proposal(cut) else cut


def _in_brief(command: str) -> str:
    """An agent runs a suggested command as it is printed."""
    if not re.match(_AN_AGENTS_STEP, command) or command.endswith("--help"):
        return command
    import shlex

    try:
        words = shlex.split(command)
    except ValueError:
        return command
    if shell.join(*words) != command:
        return command
    at = words.index("--") if "--" in words else len(words)
    return shell.join(*words[:at], "--brief", *words[at:])
