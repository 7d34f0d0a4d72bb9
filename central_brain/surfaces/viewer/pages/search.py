"""Search, and the pages of what it finds."""

from central_brain.core.call import Call
from central_brain.ledger.reading import reading
from central_brain.surfaces.viewer.asking import PAGE, Asked, Values, run
from central_brain.surfaces.viewer.queries import search as queries

_HITS = 20


def search(given: Asked) -> Values:
    call, offset = given.call, given.offset
    words, history = given.query.get("q", "").strip(), given.query.get("in") == "history"
    asked: Values = {"words": words, "history": history}
    if history:
        operation, terms = ("history search", {"query": words}) if words else ("history recent", {})
        found = run(call, operation, **terms, all_projects=True, limit=PAGE, offset=offset)
        return asked | {"messages": found["items"], "more": found["total"] > offset + PAGE}
    if not words:
        return asked | _memory(call, offset)
    return asked | {"hits": run(call, "search", query=words, all_projects=True, limit=_HITS)["items"]}


def _memory(call: Call, offset: int) -> Values:
    with reading(call) as reader:
        found = queries.newest_entries(reader, PAGE + 1, offset)
    return {"entries": found[:PAGE], "more": len(found) > PAGE}


def entry(asked: Asked, number: int) -> Values:
    return {"entry": run(asked.call, "knowledge show", id=number)}


def failure(asked: Asked, number: int) -> Values:
    return {"failure": run(asked.call, "failure show", id=number)}
