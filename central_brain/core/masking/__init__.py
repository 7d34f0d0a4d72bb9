"""Replacing secrets in text.

Every pattern starts with a literal, which `re` finds quickly, and is compiled only once that literal is seen.
What follows the literal is bounded or consumed, so the time is linear in the text.
"""

from collections.abc import Iterator

from central_brain.core.masking import colours, names, places, tokens
from central_brain.core.masking.spans import Span, lower, replace

__all__ = ["holds_vendor_secret", "mask"]


def mask(text: str) -> tuple[str, int]:
    """The text with each secret replaced by `[masked]`, and how many there were."""
    return replace(text, lambda rest: colours.through(rest, _secrets))


def holds_vendor_secret(text: str) -> bool:
    """Whether the text holds a private key or a token in a vendor's own format, which no test makes up."""
    return any(colours.through(text, tokens.of_vendors))


def _secrets(text: str) -> Iterator[Span]:
    lowered = lower(text)
    yield from tokens.of_vendors(text)
    yield from tokens.in_headers(text, lowered)
    yield from places.passwords(text, lowered)
    yield from names.secrets(text, lowered)
