"""Which page shows each address. A page's template is named after its function."""

import re
from collections.abc import Callable, Mapping

from central_brain.core import refs
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.ledger.queries import by_ref
from central_brain.ledger.reading import reading
from central_brain.surfaces.viewer.asking import Asked, Values
from central_brain.surfaces.viewer.attention.comparisons import Comparisons
from central_brain.surfaces.viewer.pages import board, conversation, goal, progress, proposals, search, work
from central_brain.surfaces.viewer.queries.search import Named, with_old_id

_PAGES: dict[str, Callable[[Asked], Values]] = {
    "": board.board,
    "attention": board.attention,
    "search": search.search,
    "conversation": conversation.conversation,
    "work": work.work,
    "proposals": proposals.proposals,
    "progress": progress.progress,
}
_RECORDS: dict[str, Callable[[Asked, int], Values]] = {
    "G": goal.goal,
    "K": search.entry,
    "F": search.failure,
    "W": work.unit,
    "P": proposals.proposal,
}


def read(
    call: Call, name: str, query: Mapping[str, str], comparisons: Comparisons | None = None
) -> tuple[str, Values]:
    asked = Asked(call, query, comparisons or Comparisons())
    common = {"query": dict(query), "offset": asked.offset, "notices": call.notices}
    if page := _PAGES.get(name):
        return page.__name__, common | page(asked)
    try:
        template, values = _record(asked, name)
    except BrainError as error:
        if error.code != "not_found" or not (found := _with_old_id(call, name)):
            raise
        # A record's page has relative links, which a slash in the address would break.
        if len(found) == 1 and "/" not in name:
            template, values = _record(asked, found[0]["id"])
        else:
            template, values = "choice", {"name": name, "records": found}
    return template, common | values


def _record(asked: Asked, name: str) -> tuple[str, Values]:
    if refs.is_ref_or_uuid(name):
        name = _page_of(asked.call, name)
    if record := re.fullmatch(r"([GKFPW])([0-9]{1,15})", name.upper()):
        of_record = _RECORDS[record[1]]
        return of_record.__name__, of_record(asked, int(record[2]))
    raise BrainError("not_found", "There is no such page, and no record has that id.")


def _page_of(call: Call, ref: str) -> str:
    """A line or a question of a contract is on its goal's page."""
    with reading(call) as reader:
        found = by_ref.one(reader.db, ref, "".join(refs.NOUNS))
    return f"G{found.goal_id}" if found.goal_id else found.local_id


def _with_old_id(call: Call, name: str) -> list[Named]:
    with reading(call) as reader:
        return with_old_id(reader.db, name)
