"""Any result as tables."""

from collections.abc import Iterator
from typing import Any

from rich import box
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from central_brain.core.text import one_line, some
from central_brain.surfaces.cli.text import lines
from central_brain.surfaces.cli.text.lines import STYLES, Record
from central_brain.surfaces.terminal import printable

_STATES = ("severity", "status", "verdict", "completion", "assurance")
_HASH_SHOWN = 12
_TESTS_SHOWN = 3
_SHORT = 20
"""A column no wider than this is never wrapped."""


def blocks(result: Record, width: int) -> Iterator[RenderableType]:
    rest = {key: value for key, value in _qualified(result).items() if key not in ("next", "uuid")}
    if rest.get("masked") == 0:
        del rest["masked"]
    if isinstance(rest.get("items"), list) and "total" in rest:
        items, total = rest.pop("items"), rest.pop("total")
        if "id" in rest:  # The last item again, in full.
            rest = {key: rest[key] for key in ("credited", "masked") if key in rest}
        items = [_qualified(item) if isinstance(item, dict) else item for item in items]
        if items:
            yield _rows(items, width) if _is_table(items) else Group(_cell(items))
        yield Text(f"{len(items)} of {total}" if total else "Nothing to list.", "dim")
    elif "stale_goals" in rest and not rest["id"]:
        yield Text("There is no current goal here.")
    elif rest.get("id") and rest.get("title"):
        yield lines.prose((f"{rest.pop('id')}  {rest.pop('title')}", "bold"))
    yield from _record(rest, width)


def _qualified(goal: Record) -> Record:
    """Weak evidence is never called proved alone."""
    is_weak = goal.get("assurance") == "weak" and goal.get("completion") == "proved"
    return goal | {"completion": "proved, weakly"} if is_weak else goal


def _record(record: Record, width: int) -> Iterator[RenderableType]:
    """Its plain values side by side with their names, then a section for each nested one."""
    filled = {key: value for key, value in record.items() if not _is_empty(value)}
    nested = {key: value for key, value in filled.items() if isinstance(value, dict) or _is_table(value)}
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    for key, value in filled.items():
        if key not in nested:
            grid.add_row(_label(key), _cell(value, key))
    if grid.row_count:
        yield grid
    for key, value in nested.items():
        body = Group(*_record(value, width - 2)) if isinstance(value, dict) else _rows(value, width - 2)
        yield Group(_label(key, "bold"), Padding(body, (0, 0, 0, 2), expand=False))


def _rows(rows: list[Record], width: int) -> RenderableType:
    rows = [_for_a_list(row) for row in rows]
    findings = all({"kind", "subject", "message", "fix"} == row.keys() - {"severity"} for row in rows)
    columns = _finding_columns(rows) if findings else _columns(rows)
    widths = {key: max(len(key), *map(_width, cells)) for key, cells in columns.items()}
    if sum(min(each, _SHORT) + 3 for each in widths.values()) > width:
        # Too many columns to read across, so each row is shown by itself.
        return Group(*(Padding(Group(*_record(row, width)), (0, 0, 1, 0), expand=False) for row in rows))
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for key, each in widths.items():
        table.add_column(_label(key), overflow="fold", no_wrap=each <= _SHORT)
    for cells in zip(*columns.values(), strict=True):
        table.add_row(*cells)
    return table


def _for_a_list(row: Record) -> Record:
    """A table has no room for more columns, so the ref is left out and the author follows the title."""
    hidden = ("ref", "human", "agent", "author") if "author" in row else ("ref",)
    shown = {key: value for key, value in row.items() if key not in hidden}
    key = "title" if "title" in row else "message"
    return shown | {key: f"{row[key]} (from {row['author']})"} if row.get("author") else shown


def _columns(rows: list[Record]) -> dict[str, list[Text]]:
    keys = dict.fromkeys(key for row in rows for key in row if key != "uuid")
    filled = [key for key in keys if not all(_is_empty(row.get(key)) for row in rows)]
    return {key: [_cell(row.get(key), key) for row in rows] for key in filled}


def _finding_columns(rows: list[Record]) -> dict[str, list[Text]]:
    """For doubts too, which have no severity."""
    keys = [key for key in ("severity", "kind", "subject") if all(key in row for row in rows)]
    columns = {key: [_cell(row[key], key) for row in rows] for key in keys}
    columns["finding" if "severity" in keys else "doubt"] = [
        Text.assemble(_cell(row["message"]), (printable(f"\n{row['fix']}") if row["fix"] else "", "cyan"))
        for row in rows
    ]
    return columns


def _cell(value: Any, key: str = "") -> Text:
    if key == "evidence" and isinstance(value, dict):
        return _evidence(value)
    if key == "fixed_tests":
        return Text(printable(some(value or (), _TESTS_SHOWN, "\n")))
    words = in_words(value)[: _HASH_SHOWN if key == "fingerprint" else None]
    return Text(printable(words), STYLES.get(words, "") if key in _STATES else "")


def _evidence(evidence: Record) -> Text:
    """In a line or two. The JSON has the rest."""
    tests = f", {evidence['tests']} tests" if evidence.get("tests") else ""
    tests += f", {evidence['skipped']} skipped" if evidence.get("skipped") else ""
    detail = evidence.get("problem") or (
        evidence.get("actual") if evidence.get("source") == "reported" else ""
    )
    rest = f" ({evidence.get('source')}{tests})" + (f"\n{one_line(detail, 80)}" if detail else "")
    return Text.assemble(_cell(evidence.get("verdict"), "verdict"), printable(rest))


def in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return "\n".join(f"{key}: {in_words(inner)}" for key, inner in value.items() if not _is_empty(inner))
    if isinstance(value, list | tuple):
        items = [in_words(item) for item in value]
        return ("\n" if any(" " in item for item in items) else ", ").join(items)
    return "" if value is None else str(value)


def _label(key: str, style: str = "") -> Text:
    words = printable(str(key)).replace("_", " ")
    return Text(words[:1].upper() + words[1:], style)


def _width(cell: Text) -> int:
    return max(line.cell_len for line in cell.split(allow_blank=True))


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _is_empty(value: Any) -> bool:
    return value is None or (isinstance(value, str | list | tuple | dict) and not value)
