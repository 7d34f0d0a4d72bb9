"""What of a transcript's text may be indexed or shown."""

import re

from central_brain.core import fencing, masking
from central_brain.core.text import MASK

HIDDEN = "[private]"

# A tag also counts in the forms that JSON and HTML escaping give it.
_TAG = re.compile(
    r"(?:<|\\u003c|&lt;)[ \t]{0,8}(?P<closing>\\{0,8}/|\\{1,8}u002f)?[ \t]{0,8}private"
    r"(?:\s[^<>]{0,200}?)?(?:>|\\{1,8}u003e|&gt;)",
    re.IGNORECASE,
)
_KEY = re.compile(r"(?s)-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY.*?(?:-----END [A-Z0-9 ]{0,60}-----|\Z)")


def clean(text: str) -> str:
    """The text without private spans, secrets or Brain's own briefings."""
    text = split_off(without_private(text), fencing.OPEN, fencing.CLOSE)[0]
    if not text.isascii():
        text = text.encode("utf-8", "replace").decode()  # JSON can hold half of a surrogate pair.
    return masking.mask(text)[0].strip()


def clean_lines(text: str) -> list[str]:
    """The lines of a plain file without private spans or secrets, each still at its own number."""
    text = without_private(text, keep_lines=True)
    text = _KEY.sub(lambda key: MASK + "\n" * key[0].count("\n"), text)
    return masking.mask(text)[0].split("\n")


def without_private(text: str, *, keep_lines: bool = False) -> str:
    """Spans may nest, and one that is never closed runs to the end."""
    pieces, position = [], 0
    for start, end in _private_spans(text):
        pieces += [text[position:start], HIDDEN, "\n" * text.count("\n", start, end) if keep_lines else ""]
        position = end
    return "".join(pieces) + text[position:]


def split_off(text: str, opening: str, closing: str) -> tuple[str, list[str]]:
    """The text outside each closed pair of tags, and the texts inside."""
    outside, inside, position = [], [], 0
    while (first := text.find(opening, position)) >= 0 and (end := text.find(closing, first)) >= 0:
        start = text.rfind(opening, first, end)
        outside.append(text[position:start])
        inside.append(text[start + len(opening) : end])
        position = end + len(closing)
    return "".join(outside) + text[position:], inside


def _private_spans(text: str) -> list[tuple[int, int]]:
    spans, depth, start = [], 0, 0
    for tag in _TAG.finditer(text):
        if not tag["closing"]:
            start, depth = start if depth else tag.start(), depth + 1
        elif depth:
            depth -= 1
            if not depth:
                spans.append((start, tag.end()))
    return [*spans, (start, len(text))] if depth else spans
