"""Reading `.brain.toml`."""

import re
from typing import Literal, NamedTuple

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.declare import option
from central_brain.core.errors import BrainError
from central_brain.core.inputs import ExactText, Input, Invalid, Location, Seconds, Text, validate
from central_brain.goals.operations.contracts import RelativePath
from central_brain.goals.standing import glance
from central_brain.goals.standing.versions import Versions, note_fault

NAME = glance.NAME


class StandingCheck(Input):
    name: Text
    run: ExactText
    verify: Literal["test", "command"] = "test"
    cwd: RelativePath | None = None
    timeout: Seconds | None = None
    watch: list[RelativePath] = option("Only changes to these ask for a new run.", [])
    guard: list[RelativePath] = option("Files that define it.", [])
    results: RelativePath | None = None
    rehearse: bool | None = None


class Standing(Input):
    strict: bool = False
    stop: Literal["block", "notify", "off"] = "block"
    checks: list[StandingCheck] = option("Each must pass.", [])


class Counted(NamedTuple):
    standing: Standing
    source: Literal["before", "today"]
    data: bytes


def counted(call: Call, versions: Versions) -> Counted | None:
    """None if there is no file. A notice says when it is not simply the one from before."""
    old, new = versions
    # Today's is read even where it does not count, so that a fault in it shows before it is merged.
    today = None if new is None else Counted(parse(new), "today", new)
    if old is None:
        call.notices.extend([f"There was no {NAME} before this work, so today's counts."] if today else [])
        return today
    try:
        earlier = Counted(parse(old, f"The {NAME} from before"), "before", old)
    except BrainError as error:
        if today is None:
            raise
        note_fault(call.home, old)
        call.notices.append(f"{error.message} So today's counts.")
        return today
    if versions.changed:
        call.notices.append(f"{NAME} has changed. The one from before counts for this work.")
    return earlier


def parse(data: bytes, name: str = NAME) -> Standing:
    """`name` is what errors call the file. A wrong key is an error: ignored, it could loosen a check."""
    fix = shell.edit(NAME)
    text, document = glance.document(data, name)
    try:
        standing = validate(Standing, document)
    except Invalid as error:
        raise BrainError(
            "invalid_input", f"{name}, line {_line(text, error.where)}: {error.message}", fix
        ) from None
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
