"""The line of a file at which to point a reader: a test's definition, or an edit."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import takewhile
from operator import eq

_KEYWORDS = r"def|fn|func|function|void|Task|class|mod|module"
_TITLED = r"it|test|describe|context|specify|scenario|suite"
_LONGEST_REPORT = 60
_MOST_COMPARED = 5000
"""Lines. Matching takes time by their square."""


def of_test(text: str, name: str, *, exact: bool = False) -> int | None:
    """`name` is the test's within its file, such as `TestCart::test_total[empty]`.

    Unless `exact`, a test that the file does not spell, as an inherited one, has the line of its group.
    """
    end, match = 0, None
    for part in name.split("::"):
        matches = (re.compile(pattern, re.M).search(text, end) for pattern in _definitions(part))
        if match := next(filter(None, matches), None):
            end = match.end()
    return text.count("\n", 0, end) + 1 if match or (end and not exact) else None


def in_output(output: str, path: str, name: str) -> int | None:
    """The first line of the test's file that the runner names in its report of that failure."""
    title = re.escape(name.rpartition("::")[2])
    headings = list(re.finditer(rf"(?<!\S){title}(?::| \([\d.]+ ?ms\))?$", output, re.M)) if title else []
    if not headings:
        return None
    report = "\n".join(output[headings[-1].end() :].split("\n")[:_LONGEST_REPORT])
    found = re.search(rf"(?<![\w.-]){re.escape(path.rpartition('/')[2])}:(\d{{1,7}})\b", report)
    return int(found[1]) if found else None


def defines(text: str, name: str) -> bool:
    """Whether the text has a function of the name's last part."""
    word = re.escape(_word(name.rpartition("::")[2]))
    return bool(word) and re.search(rf"\b(?:{_KEYWORDS}) +{word} *\(", text) is not None


def of_edit(old: str, new: str, test: str | None) -> int:
    """In the new text: the test's line or, if it is gone, where it was. With no test, the first edit's."""
    before, after = old.split("\n"), new.removesuffix("\n").split("\n")
    was, now = (of_test(text, test, exact=True) if test else None for text in (old, new))
    if now:
        return now
    if was is None:
        same = sum(1 for _ in takewhile(bool, map(eq, before, after)))
        return min(same + 1, len(after))
    if max(len(before), len(after)) <= _MOST_COMPARED:
        blocks = SequenceMatcher(None, before[: was - 1], after).get_matching_blocks()
        was = max((block.b + block.size for block in blocks[:-1]), default=0) + 1
    return min(was, len(after))


def _word(part: str) -> str:
    """Without what names one of its cases."""
    return re.split(r"[\[(/ ]", part)[0]


def _definitions(part: str) -> Iterator[str]:
    """A title, a function or a class, and last a name that is assigned or imported."""
    if part:
        yield rf"""\b[xf]?(?:{_TITLED})\b[^"'`\n]{{0,200}}\s*["'`]{re.escape(part)}["'`]"""
    if word := re.escape(_word(part)):
        yield rf"\b(?:{_KEYWORDS}) +{word}\b"
        yield rf"^[ \t]*(?:(?:const|let|var) +)?{word} *[:=]|\bimport\b.*\b{word}\b"
