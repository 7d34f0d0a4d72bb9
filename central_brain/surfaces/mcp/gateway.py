"""The tool of `serve --tools minimal` that reaches the operations which have no tool there.

It reaches what `--tools all` lists for any client, and no more. So it never approves a waiver.
"""

import json
from contextlib import suppress
from typing import Any, NamedTuple

from central_brain.core.declare import Operation
from central_brain.core.errors import BrainError
from central_brain.surfaces import commands, tool_names
from central_brain.surfaces.mcp import tools

NAME = tool_names.GATEWAY
_OF_EVERY_TOOL = ("folder", "brief")


class Asked(NamedTuple):
    tool: str
    """Empty if no operation was named."""
    arguments: dict[str, Any]
    wants_help: bool


def definition(allow_run: bool) -> dict[str, Any]:
    return {
        "name": NAME,
        "description": "Run any other Brain operation, such as `verify add` or `failure add`. "
        "With help=true it gives the operation's arguments instead. With no operation it lists them all.",
        "inputSchema": {
            "type": "object",
            "properties": {
                "operation": {"type": "string"},
                "arguments": {"type": "object"},
                "help": {"type": "boolean"},
            },
        },
        # A host must ask as it would for the boldest tool behind this one.
        "annotations": {"destructiveHint": True, "openWorldHint": allow_run},
    }


def read(given: dict[str, Any]) -> Asked:
    if unknown := sorted(given.keys() - {"operation", "arguments", "help", *_OF_EVERY_TOOL}):
        raise BrainError("invalid_input", f"Put `{unknown[0]}` inside `arguments`.", "brain --help")
    name, arguments = given.get("operation") or "", given.get("arguments") or {}
    if isinstance(arguments, str):
        with suppress(ValueError, RecursionError):
            arguments = json.loads(arguments)
    if not (isinstance(name, str) and isinstance(arguments, dict)):
        message = "`operation` is a name such as `verify add`, and `arguments` is an object."
        raise BrainError("invalid_input", message, "brain --help")
    shared = {key: given[key] for key in _OF_EVERY_TOOL if key in given}
    return Asked(tool_names.of(name), arguments | shared, tools.switch(given, "help", False))


def help_on(operation: Operation, allow_run: bool) -> dict[str, Any]:
    tool = tools.definition(operation, allow_run)
    return {"operation": operation.name, "description": tool["description"], "arguments": tool["inputSchema"]}


def listing(operations: list[Operation]) -> dict[str, Any]:
    items = [{"operation": each.name, "summary": commands.describe(each).summary} for each in operations]
    return {"items": items, "total": len(items)}
