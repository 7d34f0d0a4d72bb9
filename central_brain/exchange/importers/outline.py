"""A Markdown text as its headings, paragraphs, list items and table rows. Code and comments are none."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt

# People indent a list too far more often than they mean code by it.
_PARSER = MarkdownIt("commonmark").enable("table").disable(["code", "inline"])
_LABELLED = re.compile(r"[*_]{0,2}([^\W\d_][\w -]{0,30}?)[*_]{0,2} ?[:\uff1a][*_]{0,2}\s*(.*)")


class Block(NamedTuple):
    kind: Literal["heading", "paragraph", "item", "row"]
    text: str
    """As written. An item's is its first paragraph, and a row's its first cell."""
    start: int
    end: int
    """The line after it. An item reaches over what is nested in it, and a heading over its section."""
    level: int = 0
    """Of a heading."""
    cells: tuple[tuple[str, str], ...] = ()
    """Each with its column's heading."""


class Outline:
    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        # Text pasted from a page may have a no-break space after its `#` or `-`.
        self._tokens = _PARSER.parse(text.replace("\xa0", " "))
        self.blocks = list(self._blocks())
        self.headings = [block for block in self.blocks if block.kind == "heading"]

    def source(self, start: int, end: int) -> str:
        return without_comments("\n".join(self.lines[start:end]))

    def section(self, name: str) -> str | None:
        """What stands under the first heading of this name, down to the next heading."""
        for heading, following in zip(self.headings, [*self.headings[1:], None], strict=False):
            if heading.text.strip("*_: ").lower() == name:
                end = following.start if following else heading.end
                return self.source(heading.start + 1, end).strip().lstrip("=-").strip()
        return None

    @cached_property
    def prose(self) -> str:
        """The text without its fenced code and comments."""
        fences = (token.map for token in self._tokens if token.type == "fence" and token.map)
        code = {number for start, end in fences for number in range(start, end)}
        return without_comments("\n".join(line for at, line in enumerate(self.lines) if at not in code))

    @cached_property
    def fields(self) -> dict[str, str]:
        """The values above the second section that have a label, as in `Date: ...` or in a table."""
        found: dict[str, str] = {}
        end = self.headings[2].start if len(self.headings) > 2 else len(self.lines)
        for block in self.blocks:
            if block.start < end:
                for label, value in _labelled(block):
                    found.setdefault(label.strip("*_: ").lower(), value.strip().rstrip("\\").strip("* "))
        return found

    def _blocks(self) -> Iterator[Block]:
        tokens, columns = self._tokens, list[str]()
        section_ends = self._section_ends()
        for at, token in enumerate(tokens):
            start, end = token.map or (0, 0)
            if token.type == "heading_open":
                yield Block("heading", self._text(at + 1), start, section_ends[start], int(token.tag[1]))
            elif token.type == "list_item_open":
                has_text = tokens[at + 1].type == "paragraph_open"
                yield Block("item", self._text(at + 2) if has_text else "", start, end)
            elif token.type == "paragraph_open" and tokens[at - 1].type != "list_item_open":
                yield Block("paragraph", self._text(at + 1), start, end)
            elif token.type == "tr_open":
                close = next(place for place in range(at, len(tokens)) if tokens[place].type == "tr_close")
                cells = [self._text(place) for place in range(at + 2, close, 3)]
                if tokens[at - 1].type == "thead_open":
                    columns = cells
                yield Block("row", cells[0], start, end, cells=tuple(zip(columns, cells, strict=False)))

    def _section_ends(self) -> dict[int, int]:
        """By the line of its heading."""
        ends: dict[int, int] = {}
        unclosed: list[tuple[str, int]] = []
        for token in self._tokens:
            if token.type == "heading_open" and token.map:
                while unclosed and unclosed[-1][0] >= token.tag:
                    ends[unclosed.pop()[1]] = token.map[0]
                unclosed.append((token.tag, token.map[0]))
        return ends | {start: len(self.lines) for _, start in unclosed}

    def _text(self, at: int) -> str:
        return without_comments(self._tokens[at].content).strip()


def without_comments(text: str) -> str:
    """One that is quoted in backticks stays."""
    return re.sub(r"(?s)(`[^`\n]++`)|<!--.*?(?:-->|\Z)", lambda found: found[1] or "", text)


def _labelled(block: Block) -> Iterator[tuple[str, str]]:
    if block.kind == "row":
        values = [value for _, value in block.cells]
        is_header = all(column == value for column, value in block.cells)
        if len(values) == 2 and not (is_header and {"date", "status"} == {each.lower() for each in values}):
            yield values[0], values[1]
        if not is_header:
            yield from block.cells
        return
    for part in re.split(r"\n|<br ?/?>| [|·] ", block.text):
        if found := _LABELLED.match(part.strip()):
            yield found[1], found[2]
