"""Finding secrets in text that holds a terminal's colour codes, raw or escaped as in JSON and source."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate

from central_brain.core.masking import tokens
from central_brain.core.masking.spans import Finder, Span

_SIGNS = ("\x1b", "\\u001", "\\u{1", "\\x1", "\\033", "\\e[", "^[[")
_CODE = (
    r"(?:\x1b|\\{1,8}+(?:u001[bB]|u\{1[bB]\}|x1[bB]|033|e(?=\[))|\^\[(?=\[))"
    r"(?:\[(?!masked\])[0-9;:?]{0,64}+[A-Za-z]|\(B)"
)


def through(text: str, find: Finder) -> Iterator[Span]:
    """What `find` sees once the codes are gone, at its place in the text that has them."""
    codes = [code.span() for code in re.finditer(_CODE, text)] if any(map(text.__contains__, _SIGNS)) else []
    if not codes:
        yield from find(text)
        return
    removed = [0, *accumulate(end - start for start, end in codes)]
    cuts = [start - before for (start, _), before in zip(codes, removed, strict=False)]
    for start, end in find(re.sub(_CODE, "", text)):
        yield start + removed[bisect_right(cuts, start)], end + removed[bisect_left(cuts, end)]
    # A code may be all that parts a token from the word before it.
    yield from tokens.of_vendors(re.sub(_CODE, lambda code: " " * len(code[0]), text))
