"""Search, and the pages of what it finds."""

from functools import partial

from central_brain.core import words
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.history import dialogue
from central_brain.history.dialogue_queries import Conversation
from central_brain.ledger.reading import reading
from central_brain.search import meaning, model
from central_brain.surfaces.viewer import id_links
from central_brain.surfaces.viewer.asking import PAGE, Asked, Values, run
from central_brain.surfaces.viewer.queries import search as queries

_MOST_HITS = 200
_SPARE = 20  # Some candidates are dropped, so a search for just one more could not tell that there are more.


def search(asked: Asked) -> Values:
    typed, history = asked.query.get("q", "").strip(), asked.query.get("in") == "history"
    form: Values = {"words": typed, "history": history}
    if typed and not words.split(typed):
        return form | _refused("That has no word to look for. Punctuation alone is not searched.")
    try:
        found = (_history if history else _hits if typed else _latest)(asked.call, typed, asked.offset)
    except BrainError as error:
        if error.code not in ("invalid_input", "too_large"):
            raise
        return form | _refused(error.message)
    return form | found | {"past_end": asked.offset and not found["rows"]}


def _refused(problem: str) -> Values:
    return {"problem": problem, "offset": 0}


def _hits(call: Call, typed: str, offset: int) -> Values:
    """Every page is cut from the same search, because a deeper search may rank in another order."""
    found = run(call, "search", query=typed, all_projects=True, limit=_MOST_HITS + _SPARE)
    hits = found["items"][:_MOST_HITS]
    reason, fix = (
        _why_not_by_meaning(call, found["mode"], found["reason"]) if found["reason"] else (None, None)
    )
    return {
        "rows": hits[offset : offset + PAGE],
        "total": len(hits),
        "capped": found["total"] > len(hits),
        "more": len(hits) > offset + PAGE,
        "keywords_only": found["mode"] == "keyword",
        "reason": reason,
        "fix": fix,
    }


def _why_not_by_meaning(call: Call, mode: str, reason: str) -> tuple[str, str | None]:
    """The cause apart from its command, which a search's `reason` has in one text."""
    if mode != "keyword":
        return "Some records are not yet searchable by meaning.", model.REINDEX
    try:
        meaning.load(call.home, call.env)
    except BrainError as error:
        return error.message, error.fix
    return reason, None


def _latest(call: Call, _: str, offset: int) -> Values:
    with reading(call) as reader:
        found = queries.newest_entries(reader, PAGE + 1, offset)
    return {"rows": found[:PAGE], "more": len(found) > PAGE}


def _history(call: Call, typed: str, offset: int) -> Values:
    """The messages that hold the words, or with none, the conversations."""
    operation, terms = ("history search", {"query": typed}) if typed else ("history sessions", {})
    found = run(call, operation, **terms, all_projects=True, limit=PAGE, offset=offset)
    named = [Conversation(row["agent"], row["conversation" if typed else "id"]) for row in found["items"]]
    places = dialogue.places(call, named)
    with reading(call) as reader:
        projects = {each: queries.project_of(reader.db, place) for each, place in places.items()}
    rows = [row | {"project": projects.get(each)} for row, each in zip(found["items"], named, strict=True)]
    return {"rows": rows, "total": found["total"], "more": found["total"] > offset + PAGE}


def entry(asked: Asked, number: int) -> Values:
    shown = run(asked.call, "knowledge show", id=number)
    return {"entry": shown, "linked": partial(id_links.linked, asked.call, shown["id"])}


def failure(asked: Asked, number: int) -> Values:
    shown = run(asked.call, "failure show", id=number)
    return {"failure": shown, "linked": partial(id_links.linked, asked.call, shown["id"])}
