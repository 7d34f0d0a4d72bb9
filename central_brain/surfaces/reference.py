"""The reference page. `python -m central_brain.surfaces.reference` rewrites it in a checkout."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from central_brain.core.errors import EXIT_STATUS
from central_brain.surfaces import commands, registry
from central_brain.surfaces.commands import BRIEF, FORMAT, FROM, PROGRAMS, Command, Parameter

PAGE = Path(__file__).parents[2] / "docs" / "reference.md"
_OPENING = f"""\
# Reference

<!-- Generated. To change it, edit the declaration and run: python -m central_brain.surfaces.reference -->

Look up any command, with its arguments and an example. [Concepts](concepts.md) explains the words.

An operation takes the same arguments and gives the same JSON object on each surface:

| Surface | Call |
|---|---|
| Command line | `brain goal show G1` |
| MCP, through `brain serve` | the tool `brain_goal_show` with `{{"goal": "G1"}}` |
| Python | `central_brain.api.call("goal show", {{"goal": "G1"}})` |

The tables give each argument as it is written on the command line, and its key in a tool call, a Python call
or a `--from` file. Tools marked *core* are those of `brain serve --tools core`.

## Options of every operation

| Option | Meaning |
|---|---|
| `{FROM.label}` | {FROM.help} |
| `--format json`, `--format text`, `--format auto` | {FORMAT.help} |
| `--brief` | {BRIEF.help} A tool takes it as `brief`. |
| `-h`, `--help` | Show the rule, the arguments and an example. |

`brain --version` prints the version. `brain --install-completion` sets up completion for the current shell,
and `brain --show-completion` prints the script instead.

## Errors

A failure is `{{"error": {{"code", "message", "fix", "findings"}}}}`, where `fix` is a command to run next.
It is printed on stdout, returned by `api.call`, and marked `isError` over MCP.

| Exit status | Codes |
|---|---|"""


def page() -> str:
    lines = [_OPENING]
    for status in sorted(set(EXIT_STATUS.values())):
        codes = ", ".join(f"`{code}`" for code, each in EXIT_STATUS.items() if each == status)
        lines.append(f"| {status} | {codes} |")
    everything = [*map(commands.describe, registry.everything()), *PROGRAMS.values()]
    groups = {
        title: [each for word in words.split() for each in everything if each.name.split()[0] == word]
        for title, words in registry.GROUPS.items()
    }
    lines += ["", "## Commands"]
    for title, group in groups.items():
        lines += ["", f"| {title} | Purpose |", "|---|---|"]
        lines += [
            _row(f"[`{each.name}`](#brain-{each.name.replace(' ', '-')})", each.summary) for each in group
        ]
    for title, group in groups.items():
        lines += ["", f"## {title}"]
        for command in group:
            lines += _section(command)
    return "\n".join(lines) + "\n"


def _section(command: Command) -> Iterator[str]:
    yield f"\n### brain {command.name}\n\n`{command.usage}`\n"
    for paragraph in commands.paragraphs(command.help):
        yield f"{paragraph}\n"
    yield f"{_traits(command)}\n"
    if command.parameters:
        yield "| Command line | Key | Meaning |\n|---|---|---|"
        for parameter in command.parameters:
            written = "only through `--from`" if parameter.kind == "file" else f"`{parameter.label}`"
            yield _row(
                written, f"`{parameter.key}`" if command.operation else "", _meaning(command, parameter)
            )
        yield ""
    yield f"```sh\n{command.example}\n```"


def _traits(command: Command) -> str:
    operation = command.operation
    if operation is None:
        return "Command line only."
    core = "" if operation.listing == "all" else " (*core*)"
    where = "For the owner: not a tool." if operation.owner else f"Tool: `{operation.tool}`{core}."
    reads = " It does not change the ledger." if operation.effect == "read" else ""
    return where + reads + (f" Exits 1 when `{operation.passes}` is false." if operation.passes else "")


def _meaning(command: Command, parameter: Parameter) -> str:
    notes = [parameter.explanation]
    if command.operation and parameter.kind == "file":
        schema = command.operation.input.model_json_schema()
        if keys := _inner_keys(schema["properties"][parameter.key], schema.get("$defs", {})):
            notes.append(f"Keys: {', '.join(f'`{key}`' for key in keys)}.")
    if not parameter.over_mcp:
        notes.append("Not over MCP.")
    return " ".join(notes)


def _inner_keys(schema: dict[str, Any], definitions: dict[str, Any]) -> list[str]:
    if "$ref" in schema:
        return list(definitions[schema["$ref"].rpartition("/")[2]].get("properties", ()))
    inner = [schema["items"]] if "items" in schema else schema.get("anyOf", [])
    return [key for each in inner for key in _inner_keys(each, definitions)]


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


if __name__ == "__main__":
    if not PAGE.parent.is_dir():
        sys.exit("Run this in a checkout: there is no docs folder beside the package.")
    PAGE.write_text(page(), encoding="utf-8")
