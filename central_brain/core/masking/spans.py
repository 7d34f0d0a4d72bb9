"""What the rules of masking share."""

import re
from collections.abc import Callable, Iterable, Iterator

from central_brain.core.text import MASK

Span = tuple[int, int]
Finder = Callable[[str], Iterable[Span]]

# Variables, templates, paths and placeholders stand for a secret without being one.
_REFERENCE = (
    r"!?\$[A-Za-z_{(]|\$\d$|[{<(*]|%[\w(]|[~.]{1,2}/|/(?:run|etc|home|var|tmp|Users)/|\.\.\.|…|\[.*\](?!\w)|\[$"
    r"|[A-Z]++(?:_[A-Z0-9]++)++$|[A-Za-z_]\w{0,31}+(?:\.[A-Za-z_]\w{0,31}+)++$|(?:self|this)\.|(?i:your|x{4})"
)


def replace(text: str, find: Finder) -> tuple[str, int]:
    count = 0
    # A mask changes what its neighbours touch, so look again until nothing is left.
    while spans := sorted(find(text)):
        pieces, position = [], 0
        for start, end in spans:
            if start >= position:
                pieces += [text[position:start], MASK]
                count += 1
            position = max(position, end)
        text = "".join(pieces) + text[position:]
    return text, count


def matches(patterns: Iterable[tuple[str, str]], text: str) -> Iterator[re.Match[str]]:
    """Each pattern is a literal, and an expression for what follows it."""
    for literal, rest in patterns:
        if literal in text:
            yield from re.finditer(re.escape(literal) + rest, text, re.ASCII)


def lower(text: str) -> str:
    """The dotted capital I is the one letter that grows in lower case, which would shift every position."""
    return text.replace("İ", "I").lower()


def is_reference(value: str) -> bool:
    return MASK[:-1] in value or re.match(_REFERENCE, value) is not None
