"""Templates and Markdown. Stored text is always escaped: only `markdown` makes tags from it."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from jinja2 import Environment, PackageLoader
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markupsafe import Markup

from central_brain.memory.rules import links
from central_brain.surfaces.viewer import overview

_WIKILINK = re.compile(r"\[\[([^\[\]\s][^\[\]\n]{0,300})\]\]")


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("http://", "https://", "mailto:"))


def _wikilink(state: StateInline, silent: bool) -> bool:
    found = _WIKILINK.match(state.src, state.pos, state.posMax)
    targets = links.targets(found[0]) if found else []
    if not (found and targets and (label := state.env["ids"].get(targets[0][0]))):
        return False
    if not silent:
        state.push("link_open", "a", 1).attrSet("href", label)
        state.push("text", "", 0).content = found[1].partition("|")[2] or found[1]
        state.push("link_close", "a", -1)
    state.pos = found.end()
    return True


_MARKDOWN = _Markdown("js-default", {"html": False}).disable("image")
_MARKDOWN.inline.ruler.before("link", "wikilink", _wikilink)


def markdown(text: str | None, resolved: Sequence[Mapping[str, Any]] = ()) -> Markup:
    env = {"ids": {link["target"]: link["id"] for link in resolved}}
    tokens = _MARKDOWN.parse(text or "", env)
    for token in tokens:
        # A table's alignment is an inline style, which the policy forbids.
        token.attrs.pop("style", None)
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, env))


def _local_time(instant: str | None, with_time: bool = True) -> str:
    try:
        local = datetime.fromisoformat(instant or "").astimezone()
    except (ValueError, OverflowError, TypeError):
        return str(instant or "")
    return f"{local.day} {local:%b %Y}" + (f", {local:%H:%M}" if with_time else "")


def environment(**constants: object) -> Environment:
    templates = Environment(
        loader=PackageLoader("central_brain.surfaces.viewer"),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: "" if value is None else value,
    )
    templates.filters.update(markdown=markdown, when=_local_time)
    templates.globals.update(
        constants, PAGE=overview.PAGE, COMPLETIONS=overview.COMPLETIONS, SPANS=overview.SPANS
    )
    return templates
