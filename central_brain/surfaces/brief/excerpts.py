"""Cutting text to a number of bytes. Each cut is marked with an ellipsis."""

import re

GAP = "…"
_LINE = 240
_NAMES_FIRST = 5
_HEADING = r"C\d+: "
_NAMES_A_TEST = r"\s*(?:(?:FAILED|FAIL|ERROR|not ok|--- FAIL|Failed|rspec)\b|[✕✖×●✗]|\d+\) |---- .* stdout)"
_PASSES = r"\s*(?:[✓✔√] |ok \d+ |--- PASS: |PASS |=== RUN )|\S+::\S+ PASSED\b|.* \.\.\. ok$"
_SAYS_WHY = (
    r"^E |^> |(?i:error\b|exception\b|assert|panic|expected|received|actual|\b(?:got|want|failed|failure)\b)"
    r"|^\s*(?:left|right):|\.\w+:\d+"
)


def size(text: str) -> int:
    return len(text.encode(errors="replace"))


def start(text: str, limit: int) -> str:
    if size(text) <= limit:
        return text
    head = text.encode(errors="replace")[: limit - size(GAP)].decode(errors="ignore")
    # Half a sentence may hold half a command.
    end = head.rfind(". ") + 2
    return (head[:end] if end > len(head) // 2 else head.rstrip()) + GAP


def after_opening(text: str, limit: int) -> str:
    """As `start`, but the first sentence is the first to go."""
    rest = text.partition(". ")[2]
    return start(GAP + rest if rest and size(text) > limit else text, limit)


def of_output(text: str, limit: int, *, has_heading: bool = False) -> str:
    """The lines that name failing tests and say why, then those beside them, then the end of the rest.

    Those of passing tests are left out, even where there is room.
    """
    lines = text.split("\n")
    passing = _passing(lines[:-1])
    if size(text) <= limit and not passing:
        return text
    if len(lines) == 1:
        return start(text, limit)
    kept: dict[int, str] = {}
    room = limit
    for at in (at for at in _by_worth(lines, has_heading) if at not in passing):
        line = start(lines[at], limit // 2 if has_heading and at == 0 else min(_LINE, limit // 2))
        if (cost := size(line) + size(GAP) + 2) <= room:
            kept[at], room = line, room - cost
    shown: list[str] = []
    for at in range(len(lines)):
        if at in kept:
            shown.append(kept[at])
        elif shown[-1:] != [GAP]:
            shown.append(GAP)
    return "\n".join(shown)


def _passing(lines: list[str]) -> set[int]:
    """A line that a failure quotes, as after "got:", only looks like a pass."""
    found, is_quoted = set(), False
    for at, line in enumerate(lines):
        if not re.match(_PASSES, line):
            is_quoted = line.endswith(":") and bool(re.search(_SAYS_WHY, line))
        elif not is_quoted:
            found.add(at)
    return found


def _by_worth(lines: list[str], has_heading: bool) -> list[int]:
    worded = [at for at, line in enumerate(lines) if re.search(r"\w", line)]
    headings = [0, *[at for at in worded if re.match(_HEADING, lines[at])][:3]] if has_heading else []
    names = [at for at in worded if re.match(_NAMES_A_TEST, lines[at])]
    causes = [at for at in worded if at not in names and re.search(_SAYS_WHY, lines[at])]
    beside = [near for at in sorted([*names, *causes]) for near in (at + 1, at - 1) if near in worded]
    order = [*headings, *names[:_NAMES_FIRST], *worded[-1:], *causes, *names, *beside, *reversed(worded)]
    return list(dict.fromkeys(order))
