"""The units of work that a spec-kit `tasks.md` lists."""

import re
from collections import Counter
from collections.abc import Iterator
from textwrap import dedent
from typing import NamedTuple

from central_brain.core.text import one_line
from central_brain.exchange.importers import values
from central_brain.exchange.importers.outline import Block, Outline

_ID = r"T-?\d+(?:[.-]\d+)*[a-z]?(?:-(?!T-?\d)[A-Z]+)?"
_BOX = re.compile(r"\[([ xX~/-])\]\s+")
_TASK = re.compile(rf"(?s)(?:Task )?[*_`\[]*({_ID})\b[*_`\]]*[:.\uff1a]?[*_]*\s*(?:[-\u2013\u2014]\s)?(.*)")
_MARK = re.compile(r"\[(P|US-?\d+)\]\s*")
_AFTER = re.compile(rf"(?i)(?:depends on|dependencies|blocked by|requires)[*: ]+((?:{_ID}|[, \u2013-]|and)+)")
_TICKED = re.compile(r"(?i)✅|\[(?:x|done|completed?)\]")


class Task(NamedTuple):
    name: str
    """Unique in its file."""
    id: str | None
    title: str
    details: str
    is_done: bool
    tags: list[str]


def find(outline: Outline) -> tuple[list[Task], int]:
    """The tasks, and how many checkboxes belong to none. Where no line has an id, each checkbox is one."""
    boxes = [block for block in outline.blocks if block.kind == "item" and _BOX.match(block.text)]
    named = [block for block in (*boxes, *outline.headings) if _TASK.match(_unboxed(block))]
    blocks = sorted(named or boxes, key=lambda block: block.start)
    seen: Counter[str] = Counter()
    tasks = [task for block in blocks for task in _task(outline, block, boxes, seen)]
    covered = {line for block in blocks for line in range(block.start, block.end)}
    return tasks, sum(box.start not in covered for box in boxes)


def dependencies(tasks: list[Task]) -> Iterator[tuple[Task, Task | None]]:
    """Each task with one that its text says it depends on. None stands for one that the file lacks."""
    places = {task.id: at for at, task in enumerate(tasks)}
    for task in tasks:
        for said in _AFTER.findall(f"{task.title}\n{task.details}"):
            for first, last in re.findall(rf"({_ID})(?: ?[\u2013-] ?({_ID}))?", said):
                if first in places and (last or first) in places:
                    yield from ((task, other) for other in tasks[places[first] : places[last or first] + 1])
                else:
                    yield task, None


def _task(outline: Outline, block: Block, boxes: list[Block], seen: Counter[str]) -> Iterator[Task]:
    named, box = _TASK.match(_unboxed(block)), _BOX.match(block.text)
    written = named[2] if named else _unboxed(block)
    words = " ".join(_MARK.sub("", written).split())
    words = words.replace("**", "") if words.endswith("**") else words
    key = named[1] if named else words
    seen[key] += 1
    if box:
        is_done = box[1] in "xX"
    else:
        inner = [each.text[1] in "xX" for each in boxes if block.start < each.start < block.end]
        is_done = bool(_TICKED.search(block.text) or (inner and all(inner)))
    title = one_line(words or key, 200)
    below = dedent(outline.source(block.start + block.text.count("\n") + 1, block.end))
    above = [each.text for each in outline.headings if each.level > 1 and each.start < block.start < each.end]
    text = "\n\n".join(filter(None, [words if title != words else "", below.strip().removesuffix("---")]))
    tags = ["parallel" if mark == "P" else mark for mark in _MARK.findall(written)]
    details = values.sections(text, {"Under": " / ".join(above)})
    yield Task(f"task {key}:{seen[key]}", named[1] if named else None, title, details, is_done, tags)


def _unboxed(block: Block) -> str:
    box = _BOX.match(block.text)
    return block.text[box.end() if box else 0 :].lstrip("✅ ")
