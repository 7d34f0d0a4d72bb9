"""The requirements and success criteria of a spec, whether it has them in lists, tables or sections."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from central_brain.exchange.importers.outline import Block, Outline

ID = r"(?:N?FR|SC)-(?:[A-Z]+-?)?\d+\w*(?:\.\d+)*"
_BOX = r"(?:\[[ xX]\]\s+)?"
_BOLD = re.compile(rf"(?s){_BOX}(\*\*|__)(?P<id>{ID})(?P<label>(?:(?!\1).)*)\1\s*[:\uff1a]?(?P<text>.*)")
# Without bold, only a colon or a dash tells a definition from a sentence that mentions the id.
_PLAIN = re.compile(
    rf"(?s){_BOX}[`\[]?(?P<id>{ID})[`\]]?(?P<label>\s*\([^)]*\))?(?:\s*[:\uff1a]|\s+[-\u2013\u2014]\s)(?P<text>.*)"
)
_CELL = re.compile(rf"[*_`]*({ID}):?[*_`]*")
_RANK = re.compile(r"(?i)\W*(P\d|must|should|could)\W*")
_RANK_COLUMN = re.compile(r"(?i)\W*(priority|status)\W*")


class Line(NamedTuple):
    name: str
    text: str
    start: int
    is_usual: bool
    """Written as spec-kit's template has it, in bold in a list."""


def find(outline: Outline) -> tuple[list[Line], int]:
    """The lines, and how many more only repeat an id, as a table of coverage does."""
    items = (block for block in outline.blocks if block.kind == "item" and _defined(block.text))
    stops = sorted([len(outline.lines), *(block.start for block in (*items, *outline.headings))])
    found = [line for block in outline.blocks for line in _lines(outline, block, stops) if line.text]
    lines, seen = [], {line.name for line in found if line.is_usual}
    for line in found:
        if line.is_usual or line.name not in seen:
            lines.append(line)
            seen.add(line.name)
    return lines, len(found) - len(lines)


def _lines(outline: Outline, block: Block, stops: list[int]) -> Iterator[Line]:
    """A line's text ends with its block, or at the next of `stops`."""
    if block.kind == "row":
        yield from _row(block)
    elif block.kind == "paragraph":
        for part in re.split(rf"\n(?=\s*(?:\*\*{ID}|{ID}:))", block.text):
            if found := _defined(part.strip()):
                yield Line(found["id"], _text(found), block.start, False)
    elif found := _defined(block.text):
        start = block.start + block.text.count("\n") + 1
        end = min(stops[bisect_left(stops, start)], block.end)
        below = outline.source(start, end).strip().removesuffix("---")
        is_usual = block.kind == "item" and found.re is _BOLD and not found["label"].strip(":")
        joint = ": " if block.kind == "heading" and below.strip() else " "
        yield Line(found["id"], " ".join(f"{_text(found)}{joint}{below}".split()), block.start, is_usual)


def _defined(text: str) -> re.Match[str] | None:
    return _BOLD.match(text) or _PLAIN.match(text)


def _text(found: re.Match[str]) -> str:
    label, text = (found["label"] or "").strip(":\uff1a-\u2013\u2014 "), " ".join(found["text"].split())
    return ": ".join(filter(None, [label, text]))


def _row(block: Block) -> Iterator[Line]:
    """The longest cell is the claim. The others, such as a target, follow it in brackets."""
    for at, (_, cell) in enumerate(block.cells[:2]):
        if named := _CELL.fullmatch(cell):
            cells = [
                (column.strip("*_ "), " ".join(re.sub(r"<br ?/?>", " ", value).split()))
                for column, value in block.cells[at + 1 :]
                if value.strip("-\u2014 ") and not (_RANK_COLUMN.fullmatch(column) or _RANK.fullmatch(value))
            ]
            if cells:
                claim = max(cells, key=lambda each: len(each[1]))
                rest = "; ".join(f"{each[0]}: {each[1]}" for each in cells if each is not claim)
                yield Line(named[1], f"{claim[1]} ({rest})" if rest else claim[1], block.start, False)
            return
        if not cell.isdigit():
            return
