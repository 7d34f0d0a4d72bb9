"""`brain embed reindex`: bring the model and both search indexes up to date."""

from contextlib import closing
from typing import Any

from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.ledger import driver, text_index
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import connect
from central_brain.search import meaning, model, vector_file

_RECORDS = (
    "SELECT 'entry', id FROM entries UNION ALL SELECT 'failure', id FROM failures"
    " UNION ALL SELECT 'goal', id FROM goals"
)


def reindex(call: Call) -> dict[str, Any]:
    repaired = _repair_keywords(call)
    chosen = model.configured(call.home, call.env)
    downloaded = _obtain(call, chosen)
    with closing(connect(call.home)) as db:
        meaning.erase_traces(db)
        documents = db.execute("SELECT count(*) FROM search_documents").fetchone()[0]
    embedded, waiting = 0, documents
    while waiting:
        call.checkpoint()
        # A fresh read for each step, so that no writer is kept waiting.
        with closing(connect(call.home)) as db:
            done, waiting = meaning.embed_more(call.home, call.env, db)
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
    except BrainError as error:
        if not chosen.on_hub or error.fix != model.REINDEX:
            raise
    model.download(call.home, chosen, call.progress)
    meaning.load(call.home, call.env)
    return True


def _repair_keywords(call: Call) -> bool:
    with closing(connect(call.home)) as db:
        if not vector_file.beside(db) or _keywords_agree(db):
            return False
    from central_brain.ledger.transactions import transaction

    call.progress("Rebuilding the keyword index")
    with transaction(call) as tx:
        text_index.erase_traces(tx.db)  # It rewrites damaged word lists, which could not be updated.
        text_index.rebuild(tx.db)
    return True


def _keywords_agree(db: Connection) -> bool:
    wanted = set()
    for kind, number in db.execute(_RECORDS):
        if found := text_index.read(db, kind, number):
            wanted.add((kind, number, found.project_id, found.expires_at, found.digest))
    held = "SELECT kind, ref_id, project_id, expires_at, digest FROM search_documents"
    try:
        return (
            wanted == set(db.execute(held))
            and set(db.execute("SELECT id FROM search_documents"))
            == set(db.execute("SELECT rowid FROM search_text"))
            and db.execute("PRAGMA quick_check(search_text)").fetchone()[0] == "ok"
        )
    except driver.Error as error:
        if driver.is_damage(error) or "fts5" in str(error):
            return False
        raise
