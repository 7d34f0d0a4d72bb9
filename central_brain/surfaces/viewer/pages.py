"""Which template shows each address, and with what."""

import re
from collections.abc import Mapping
from typing import Any

from central_brain.core import refs
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.ledger.queries import by_ref
from central_brain.ledger.reading import reading
from central_brain.surfaces import dispatch, registry
from central_brain.surfaces.viewer import overview
from central_brain.surfaces.viewer.overview import Values

_RECORDS = {
    "K": ("entry", "knowledge show"),
    "F": ("failure", "failure show"),
    "W": ("unit", "work show"),
    "P": ("proposal", "proposal show"),
}
_HITS = 20


def read(call: Call, name: str, query: Mapping[str, str]) -> tuple[str, Values]:
    offset = _number(query, "offset") or 0
    template, values = _page(call, name, query, offset)
    return template, values | {"query": dict(query), "offset": offset, "notices": call.notices}


def _page(call: Call, name: str, query: Mapping[str, str], offset: int) -> tuple[str, Values]:
    if refs.is_ref_or_uuid(name):
        name = _page_of(call, name)
    if record := re.fullmatch(r"([GKFPW])([0-9]{1,15})", name.upper()):
        if record[1] == "G":
            return "goal", overview.goal(call, int(record[2]), offset)
        template, operation = _RECORDS[record[1]]
        return template, {template: _run(call, operation, id=record[0])}
    match name:
        case "":
            return "board", overview.board(call, _number(query, "project"), offset)
        case "search":
            return "search", _search(call, query.get("q", "").strip(), query.get("in") == "history", offset)
        case "work":
            return "work", overview.work(call, offset)
        case "proposals":
            found = _run(call, "proposal list", all_projects=True, limit=overview.PAGE, offset=offset)
            more = found["total"] > offset + overview.PAGE
            return "proposals", {
                "waiting": found["items"],
                "more": more,
                "reports": overview.latest_reports(call.home),
            }
        case "progress":
            span = query["by"] if query.get("by") in overview.SPANS else "week"
            return "progress", overview.progress(call, span) | {"span": span}
    raise BrainError("not_found", "There is no such page.", "brain ui --help")


def _page_of(call: Call, ref: str) -> str:
    """A line or a question of a contract is on its goal's page."""
    with reading(call) as reader:
        found = by_ref.one(reader.db, ref, "".join(refs.NOUNS))
    return f"G{found.goal_id}" if found.goal_id else found.local_id


def _search(call: Call, words: str, history: bool, offset: int) -> Values:
    asked: Values = {"words": words, "history": history}
    if history:
        operation, terms = ("history search", {"query": words}) if words else ("history recent", {})
        found = _run(call, operation, **terms, all_projects=True, limit=overview.PAGE, offset=offset)
        return asked | {"messages": found["items"], "more": found["total"] > offset + overview.PAGE}
    if not words:
        return asked | overview.memory(call, offset)
    return asked | {"hits": _run(call, "search", query=words, all_projects=True, limit=_HITS)["items"]}


def _run(call: Call, operation: str, /, **arguments: object) -> dict[str, Any]:
    result = dispatch.run(registry.find(operation), arguments, call)
    if error := result.get("error"):
        raise BrainError(error["code"], error["message"], error["fix"])
    return result


def _number(query: Mapping[str, str], key: str) -> int | None:
    if key not in query:
        return None
    if not re.fullmatch(r"[0-9]{1,9}", query[key]):
        raise BrainError("invalid_input", f"`{key}` in the address must be a whole number.")
    return int(query[key])
