"""Reading `.brain.toml`."""

import re
from typing import Literal

from central_brain.core import documents, limits, shell
from central_brain.core.declare import option
from central_brain.core.errors import BrainError
from central_brain.core.inputs import ExactText, Input, Invalid, Location, Seconds, Text, validate
from central_brain.goals.operations.contracts import RelativePath
from central_brain.proof.rules.languages.documents import toml

NAME = ".brain.toml"


class StandingCheck(Input):
    name: Text
    run: ExactText
    verify: Literal["test", "command"] = "test"
    cwd: RelativePath | None = None
    timeout: Seconds | None = None
    guard: list[RelativePath] = option("Files that define it.", [])
    results: RelativePath | None = None
    rehearse: bool | None = None


class Standing(Input):
    checks: list[StandingCheck] = option("Each must pass.", [])


def parse(data: bytes, name: str = NAME) -> Standing:
    """`name` is what errors call the file. A wrong key is an error: ignored, it could loosen a check."""
    fix = shell.edit(NAME)
    if len(data) > limits.TEXT_BYTES:
        raise BrainError("too_large", f"{name} is larger than {limits.TEXT_BYTES // 1024} KiB.", fix)
    text = documents.decode(data, name)
    try:
        standing = validate(Standing, toml(text))
    except Invalid as error:
        raise BrainError(
            "invalid_input", f"{name}, line {_line(text, error.where)}: {error.message}", fix
        ) from None
    except (ValueError, RecursionError) as error:
        raise BrainError("invalid_input", f"{name} is not TOML: {error}.", fix) from None
    names = [check.name for check in standing.checks]
    if twice := [number for number, each in enumerate(names) if each in names[:number]]:
        line = _line(text, ("checks", twice[0], "name"))
        raise BrainError(
            "invalid_input", f"{name}, line {line}: two checks are named `{names[twice[0]]}`.", fix
        )
    return standing


def _line(text: str, where: Location) -> int:
    """Of the key, or else of the table that lacks it."""
    tables = [found.start() for found in re.finditer(r"(?m)^[ \t]*\[\[\s*checks\s*\]\]", text)]
    number = next((part for part in where[1:2] if isinstance(part, int) and part < len(tables)), None)
    start, end = (0, len(text)) if number is None else (*tables, len(text))[number : number + 2]
    key = re.escape(next((part for part in reversed(where) if isinstance(part, str)), ""))
    found = re.compile(rf"""(?m)(?:^|[{{,])[ \t\[]*["']?{key}["']?\s*[=.\]]""").search(text, start, end)
    return text.count("\n", 0, found.start() if found else start) + 1
