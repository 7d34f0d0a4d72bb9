"""`brain search` as text: a list of hits, best first."""

from collections.abc import Iterator

from central_brain.core.text import one_line
from central_brain.surfaces.cli.text import lines, tables
from central_brain.surfaces.cli.text.lines import BLANK, Block, Record

_SNIPPET = 400


def hits(result: Record) -> Iterator[Block]:
    items, scope = result["items"], result["searched"]["scope"]
    several = len({each["project"] for each in items}) > 1
    for each in items:
        yield from (*_hit(each, several), BLANK)
    found = lines.counted(len(items), "hit") if items else "Nothing was found"
    how = "keywords and meaning" if result["mode"] == "hybrid" else "keywords"
    yield lines.prose((f"{found} in {scope}, by {how}. {result['reason'] or ''}", "dim"))
    for title, key in (("Standing rules", "standing"), ("Assigned to you", "assigned")):
        yield from lines.section(title, (lines.prose(each, indent=2) for each in result[key]))


def _hit(item: Record, with_project: bool) -> Iterator[Block]:
    notes = [item["kind"], item["tier"], *item["flags"], *[item["project"] or "global"] * with_project]
    notes += [item["created_at"][:10], *lines.author(item)]
    title = one_line(item["title"], _SNIPPET)
    yield lines.prose((f"{item['id']}  {title}", "bold"), (f"  ({', '.join(filter(None, notes))})", "dim"))
    if (body := item.get("text") or one_line(item["snippet"], _SNIPPET)) and body != title:
        yield lines.prose(body, indent=4)
    if "explain" in item:
        yield lines.prose((tables.in_words({"score": item["score"], **item["explain"]}), "dim"), indent=4)
