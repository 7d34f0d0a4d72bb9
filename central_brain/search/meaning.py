"""Search by meaning. Writes never load the model: a search embeds what has been added since the last one."""

import os
import time
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from central_brain.core.call import Call, Progress, silent
from central_brain.core.errors import BrainError
from central_brain.core.home import Env, Home
from central_brain.ledger import driver, text_index
from central_brain.ledger.driver import Connection
from central_brain.search import model, queries, vector_file
from central_brain.search.scale import Scale, measure

if TYPE_CHECKING:
    from central_brain.search.embedder import Embedder, Floats
    from central_brain.search.vectors import Vectors

_Result = TypeVar("_Result")

CATCH_UP_SECONDS = 1.0


class Nearest(NamedTuple):
    scores: dict[int, float] | None
    reason: str | None
    scale: Scale = Scale()


def nearest(
    home: Home,
    env: Env,
    db: Connection,
    query: str,
    *,
    project_ids: Sequence[int] | None,
    kinds: Sequence[str] = (),
    limit: int,
    catch_up: bool = True,
    progress: Progress = silent,
) -> Nearest:
    """The closest documents and their cosines, best first. It neither raises nor downloads."""

    def search(vectors: "Vectors", embedder: "Embedder") -> Nearest:
        vectors.sync()
        waiting = vectors.waiting(project_ids)
        if waiting and catch_up:
            progress(f"Embedding new records: {len(waiting)}")
            _embed_some(db, vectors, embedder, waiting)
            waiting = vectors.waiting(project_ids)
        for attempt in range(4):
            scores = vectors.nearest(embedder.query(query), project_ids, kinds, limit)
            if not (stale := vectors.stale(scores)):
                break
            vectors.sync(stale, thoroughly=attempt > 1)
        reason = f"Records not yet searchable by meaning: {len(waiting)}. Run `{model.REINDEX}`."
        fresh = {id: scores[id] for id in scores if id not in stale}
        return Nearest(fresh, reason if waiting else None, vectors.scale(lambda: measure(embedder)))

    try:
        return _with_vectors(load(home, env), db, search)
    except BrainError as error:
        return Nearest(None, f"{error.message} Run `{error.fix}` to search by meaning.")


def cosines(
    home: Home, env: Env, db: Connection, query: str, document_ids: Collection[int]
) -> dict[int, float]:
    """The cosine of each of these documents that has a vector."""
    try:
        return _with_vectors(
            load(home, env),
            db,
            lambda vectors, embedder: vectors.cosines(embedder.query(query), document_ids),
        )
    except BrainError:
        return {}


def embed_more(call: Call, db: Connection) -> tuple[int, int]:
    """Embed and save for about a second. Returns how many texts were embedded and how many documents wait."""

    def step(vectors: "Vectors", embedder: "Embedder") -> tuple[int, int]:
        vectors.sync()
        return _embed_some(db, vectors, embedder, vectors.waiting(None)), len(vectors.waiting(None))

    return _with_vectors(load(call.home, call.env), db, step, must_save=True)


def store(home: Home, env: Env, db: Connection, embedded: "Iterable[tuple[str, Floats]]") -> None:
    """Save vectors made elsewhere, by `search_documents.digest`, as the configured model's."""

    def save(vectors: "Vectors", embedder: "Embedder") -> None:
        vectors.sync()
        vectors.store(embedded)

    _with_vectors(load(home, env), db, save, must_save=True)


def erase_traces(db: Connection) -> None:
    """Remove the vectors of texts that are gone, for every model, bytes and all. It needs no model."""

    def erase(file: vector_file.File) -> None:
        file.prune(db)
        file.sql.execute("VACUUM")

    if os.path.exists(vector_file.beside(db)):
        _with_file(db, erase, must_save=True)


def load(home: Home, env: Env) -> "Embedder":
    """The configured model, ready to run."""
    try:
        chosen = model.configured(home, env)
        if not chosen.files():
            model.require_runtime()
            raise chosen.missing()
        from central_brain.search import embedder

        return embedder.load(chosen)
    except ImportError as error:
        raise BrainError("unavailable", f"The model cannot be run: {error}.", model.INSTALL) from error
    except OSError as error:
        raise driver.explain(error, str(error.filename)) from error


def _embed_some(
    db: Connection, vectors: "Vectors", embedder: "Embedder", waiting: Sequence[tuple[int, str]]
) -> int:
    deadline = time.monotonic() + CATCH_UP_SECONDS
    embedded: dict[str, Floats] = {}
    gone = []
    for id, digest in waiting:
        if not queries.has_digest(db, id, digest):
            gone.append(id)
        elif digest not in embedded:
            embedded[digest] = embedder.document(text_index.passage(db, id))
            if time.monotonic() >= deadline:
                break
    if embedded:
        vectors.store(embedded.items())
    vectors.sync(gone)
    return len(embedded)


def _with_vectors(
    embedder: "Embedder",
    db: Connection,
    work: "Callable[[Vectors, Embedder], _Result]",
    *,
    must_save: bool = False,
) -> _Result:
    from central_brain.search.vectors import Vectors

    return _with_file(db, lambda file: work(Vectors(file, db, embedder.key), embedder), must_save=must_save)


def _with_file(db: Connection, work: Callable[[vector_file.File], _Result], *, must_save: bool) -> _Result:
    try:
        return vector_file.use(db, work, must_save=must_save)
    except (driver.Error, OSError, vector_file.Damaged) as error:
        raise driver.explain(error, vector_file.beside(db)) from error
