"""Results as text. Every value becomes a `Text`, which rich never reads as markup."""

import os
import sys
from collections.abc import Callable, Iterable

from rich.console import Console
from rich.text import Text

from central_brain.core import authors
from central_brain.proof.rules.expected_changes import RESTORE_FIRST
from central_brain.surfaces import caller
from central_brain.surfaces.cli.text import checks, goals, proposals, search, tables, teams
from central_brain.surfaces.cli.text.lines import BLANK, Block, Record, findings, prose, verbatim
from central_brain.surfaces.terminal import printable

_PIPE_WIDTH = 120
_SCREENS: dict[str, Callable[[Record], Iterable[Block]]] = {
    "status": goals.status,
    "check": checks.check,
    "search": search.hits,
    **dict.fromkeys(("prove", "verify run", "verify accept"), goals.one),
    **{f"goal {word}": goals.one for word in ("create", "lock", "start", "show", "converge", "complete")},
    "goal list": goals.listing,
    "team share": teams.shared,
    **{f"team {word}": teams.one for word in ("sync", "status", "dismiss")},
    "proposal list": proposals.listing,
    "proposal show": proposals.one,
    **dict.fromkeys(("proposal apply", "proposal reject"), proposals.decided),
}
"""The commands that people use most. Any other result is shown as tables."""


def render(result: Record, command: str = "") -> str:
    if "as" in result and "path" not in result:
        return printable(result["report"]).rstrip()  # A document, to be piped or pasted as it is.
    plain = os.environ.get("NO_COLOR")
    console = Console(markup=False, emoji=False, highlight=False, color_system=None if plain else "auto")
    if not (sys.stdout and sys.stdout.isatty()):
        console.width = max(console.width, _PIPE_WIDTH)
    with console.capture() as captured:
        was_blank = True
        for block in _blocks(_attributed(result, caller.human()), command, console.width):
            if not (block is BLANK and was_blank):
                console.print(block, soft_wrap=isinstance(block, Text))
            was_blank = block is BLANK
    return "\n".join(line.rstrip() for line in captured.get().rstrip().split("\n")) or "Done."


def _attributed(result: Record, reader: str) -> Record:
    """Each listed record gains `author`, which names another person who wrote it. One's own is empty."""

    def row(item: object) -> object:
        if not (isinstance(item, dict) and item.keys() >= {"ref", "human", "agent"}):
            return item
        return item | {"author": authors.other(reader, item["human"], item["agent"])}

    return {key: list(map(row, value)) if isinstance(value, list) else value for key, value in result.items()}


def _blocks(result: Record, command: str, width: int) -> Iterable[Block]:
    error, shown = result.get("error"), {key: value for key, value in result.items() if key != "notices"}
    if error:
        first, _, rest = error["message"].partition("\n")
        yield prose((f"Error ({error['code']}): ", "bold red"), first)
        yield from verbatim(rest, 2)
        yield from findings("", error["findings"])
        yield from tables.blocks({"more": result["more"]}, width) if "more" in result else ()
    elif command in _SCREENS:
        yield from _SCREENS[command](shown)
    else:
        for block in tables.blocks(shown, width):
            yield from (block, BLANK)
    yield BLANK
    yield from (prose(("Note: ", "yellow"), notice) for notice in result.get("notices", ()))
    yield BLANK
    label, following = ("Fix", error.get("fix")) if error else ("Next", result.get("next"))
    found = (error or result).get("findings") or ()
    if any(each["kind"] == "check_weakened" and each.get("fix") == following for each in found):
        yield prose(f"{RESTORE_FIRST}.")
    if following:
        yield Text.assemble((f"{label}: ", "bold"), printable(following))
