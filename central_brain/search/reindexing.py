"""`brain embed reindex`: bring the model and both search indexes up to date."""

from contextlib import closing
from typing import TypedDict

from central_brain.core.call import Call
from central_brain.ledger import alias_index, driver, indexes, text_index
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import connect
from central_brain.search import meaning, model, queries, vector_file


class Reindexed(TypedDict):
    model: str
    downloaded: bool
    documents: int
    embedded: int
    keywords_rebuilt: bool


def reindex(call: Call) -> Reindexed:
    repaired = _repair_keywords(call)
    chosen = model.configured(call.home, call.env)
    downloaded = _obtain(call, chosen)
    with closing(connect(call.home)) as db:
        meaning.erase_traces(db)
        documents = queries.count(db)
    embedded, waiting = 0, documents
    while waiting:
        call.checkpoint()
        # A fresh read for each step, so that no writer is kept waiting.
        with closing(connect(call.home)) as db:
            done, waiting = meaning.embed_more(call, db)
        embedded += done
        call.progress(f"Embedded {embedded}, {waiting} to go")
    return {
        "model": chosen.name,
        "downloaded": downloaded,
        "documents": documents,
        "embedded": embedded,
        "keywords_rebuilt": repaired,
    }


def _obtain(call: Call, chosen: model.Model) -> bool:
    """Download the model if it is missing or damaged, and prove that it runs."""
    model.require_runtime()
    try:
        meaning.load(call.home, call.env)
        return False
    except model.Unusable:
        if not chosen.on_hub:
            raise
    model.download(call.home, chosen, call.progress)
    meaning.load(call.home, call.env)
    return True


def _repair_keywords(call: Call) -> bool:
    with closing(connect(call.home)) as db:
        if not vector_file.beside(db) or _keywords_agree(db):
            return False
    from central_brain.ledger.transactions import transaction  # The ORM, which only a repair needs.

    call.progress("Rebuilding the keyword index")
    with transaction(call) as tx:
        text_index.erase_traces(tx.db)  # It rewrites damaged word lists, which could not be updated.
        indexes.rebuild(tx.db)
    return True


def _keywords_agree(db: Connection) -> bool:
    try:
        return (
            queries.agrees_with_records(db)
            and alias_index.agrees_with_records(db)
            and queries.words_are_intact(db)
        )
    except driver.Error as error:
        if driver.is_damage(error) or "fts5" in str(error):
            return False
        raise
