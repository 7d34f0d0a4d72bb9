"""Stored text as it was written. Links and code are marked up, but no character is added or lost.

Agents write `__init__.py` and `*.py` with no backticks, which a Markdown renderer would take for emphasis.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from markupsafe import Markup, escape

from central_brain.memory.rules import links

_BLOCK = re.compile(
    r"^(?:(?P<fenced> {0,3}(?P<fence>```|~~~).*(?:\n(?! {0,3}(?P=fence)).*)*(?:\n.*)?\n?)"
    r"|(?P<heading>#{1,6} .+)|(?P<row>\|.*\|[ \t\r]*$))",
    re.M,
)
_INLINE = re.compile(
    r"(?P<code>`[^`\n]{1,500}`)|(?P<wikilink>\[\[[^\[\]\s][^\[\]\n]{0,300}\]\])"
    r"|(?P<bold>(?<![\w/*])\*\*\w[^*`\[\n/]{0,200}\*\*)"
    r"|(?P<address>\bhttps?://(?:[^\s<>\"'`()\[\]]|\([^\s<>\"'`()]{0,200}\))+(?<![.,;:!?*_]))"
)
_AROUND = {
    "fenced": Markup('<span class="fenced">{}</span>'),
    **dict.fromkeys(("heading", "bold"), Markup("<strong>{}</strong>")),
    "code": Markup("<code>{}</code>"),
    "row": Markup('<span class="row">{}</span>'),
}


def written(text: str | None, resolved: Sequence[Mapping[str, Any]] = ()) -> Markup:
    """`resolved` has the `id` that each wikilink's `target` leads to."""
    ids = {link["target"]: link["id"] for link in resolved}
    parts = []
    for kind, piece in _pieces(_BLOCK, text or ""):
        inside = (
            piece
            if kind == "fenced"
            else Markup().join(_inline(*each, ids) for each in _pieces(_INLINE, piece))
        )
        parts.append(_AROUND[kind].format(inside) if kind else inside)
    return Markup('<div class="written">{}</div>').format(Markup().join(parts))


def _inline(kind: str | None, piece: str, ids: Mapping[str, str | None]) -> Markup:
    if kind in _AROUND:
        return _AROUND[kind].format(piece)
    targets = links.targets(piece) if kind == "wikilink" else []
    address = piece if kind == "address" else ids.get(targets[0][0]) if targets else None
    return Markup('<a href="{}">{}</a>').format(address, piece) if address else escape(piece)


def _pieces(pattern: re.Pattern[str], text: str) -> Iterator[tuple[str | None, str]]:
    """All of the text, each piece with the name of the group that it matched."""
    end = 0
    for found in pattern.finditer(text):
        yield from ((None, text[end : found.start()]), (found.lastgroup, found[0]))
        end = found.end()
    yield None, text[end:]
