"""One model's vectors: keeping them in step with the ledger, and finding the nearest.

Vectors are stored as bytes from -127 to 127. Their signs, packed into blocks by project, choose a shortlist
cheaply, and only the shortlist is scored in full.
"""

import json
import time
import zlib
from collections.abc import Callable, Collection, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from central_brain.ledger.driver import Connection
from central_brain.search import queries
from central_brain.search.embedder import Floats
from central_brain.search.scale import Scale
from central_brain.search.vector_file import Damaged, File

_Document = tuple[int, int, str, int, str, int]
"""Its id, project, kind, expiry, digest and seq."""

SHORTLIST = 500
_BLOCK = 8192
_NEVER = 2**62
_GLOBAL = 0
_AMONG = "IN (SELECT value FROM json_each(?))"
_IN_LEDGER = (
    f"SELECT id, coalesce(project_id, {_GLOBAL}), kind,"
    f" coalesce(CAST(strftime('%s', expires_at) AS INTEGER), {_NEVER}), digest, seq FROM search_documents"
)
_IN_FILE = "SELECT id, project, kind, expires, digest, seq FROM documents WHERE model = ?"
_HAS_VECTOR = "EXISTS (SELECT 1 FROM vectors WHERE model = ?1 AND digest = ?6)"


class Vectors:
    def __init__(self, file: File, db: Connection, model: str) -> None:
        self._file, self._sql, self._db, self._model = file, file.sql, db, model

    def scale(self, measure: Callable[[], Scale]) -> Scale:
        """The model's scale, which is measured once and kept beside its stamp."""
        name = f"scale of {self._model}"
        if kept := self._sql.execute("SELECT stamp FROM stamps WHERE model = ?", (name,)).fetchone():
            try:
                return Scale(*map(float, kept[0].split()))
            except (ValueError, TypeError, AttributeError):
                raise Damaged from None
        found = measure()
        self._sql.execute("INSERT OR REPLACE INTO stamps VALUES (?, ?)", (name, " ".join(map(repr, found))))
        return found

    def sync(self, suspects: Collection[int] = (), *, thoroughly: bool = False) -> None:
        """Copy the ledger's changes. It keeps no trace of a deletion, so `suspects` are compared as well."""
        stamp = queries.stamp(self._db)
        if stamp == self._stored_stamp() and not suspects and not thoroughly:
            return
        with self._file.writing():
            since = None if thoroughly else queries.unchanged_until(self._db, self._stored_stamp())
            if since is None:
                wanted, held = _rows(self._db, _IN_LEDGER), _rows(self._sql, _IN_FILE, self._model)
            else:
                wanted, held = self._both([*suspects, *queries.changed_since(self._db, since)])
            old, new = held - wanted, sorted(wanted - held)
            self._sql.executemany(
                "DELETE FROM documents WHERE model = ? AND id = ?", ((self._model, row[0]) for row in old)
            )
            self._sql.executemany(
                f"INSERT INTO documents VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, {_HAS_VECTOR})",
                ((self._model, *row) for row in new),
            )
            self._pack(row[:2] for row in (*old, *new))
            self._sql.execute("INSERT OR REPLACE INTO stamps VALUES (?, ?)", (self._model, stamp))

    def stale(self, ids: Collection[int]) -> set[int]:
        """Those that are gone from the ledger, or differ there."""
        wanted, held = self._both(ids)
        return set(ids) - {row[0] for row in wanted & held}

    def waiting(self, project_ids: Sequence[int] | None) -> list[tuple[int, str]]:
        """The id and digest of each document with no vector, newest first."""
        scope, values = _scope(project_ids)
        query = f"SELECT id, digest FROM documents INDEXED BY waiting WHERE model = ? AND NOT ready {scope}"
        return self._sql.execute(f"{query} ORDER BY seq DESC", (self._model, *values)).fetchall()

    def store(self, embedded: Iterable[tuple[str, Floats]]) -> None:
        """Save each digest's vector, or a row for each of its chunks."""
        mark = (
            "UPDATE documents INDEXED BY by_digest SET ready = 1 WHERE model = ? AND digest = ? AND NOT ready"
        )
        find = "SELECT id, project FROM documents INDEXED BY by_digest WHERE model = ? AND digest = ?"
        touched = []
        with self._file.writing():
            for digest, chunks in embedded:
                key = (self._model, digest)
                # Nothing waits for a text that was purged, or embedded by another process, in the meantime.
                if self._sql.execute(mark, key).rowcount:
                    touched += self._sql.execute(find, key).fetchall()
                    self._sql.executemany(
                        "INSERT OR IGNORE INTO vectors VALUES (NULL, ?, ?, ?, ?)",
                        ((*key, n, _quantise(row).tobytes()) for n, row in enumerate(np.atleast_2d(chunks))),
                    )
            self._pack(touched)

    def nearest(
        self, query: Floats, project_ids: Sequence[int] | None, kinds: Sequence[str], limit: int
    ) -> dict[int, float]:
        scope, values = _scope(project_ids)
        blocks = self._sql.execute(
            f"SELECT facts, signs FROM blocks WHERE model = ? {scope}", (self._model, *values)
        ).fetchall()
        if not blocks or limit < 1:
            return {}
        wanted = _signs(_quantise(query)[None])[0]
        try:
            facts = np.frombuffer(b"".join(row[0] for row in blocks), "<i8").reshape(-1, 4)
            signs = np.frombuffer(b"".join(row[1] for row in blocks), np.uint64).reshape(len(facts), -1)
            distance = np.zeros(len(facts), np.uint16)
            for column, word in zip(signs.T, wanted, strict=True):
                distance += np.bitwise_count(column ^ word)
        except (TypeError, ValueError) as error:
            raise Damaged from error
        allowed = facts[:, 3] > int(time.time())
        if kinds:
            allowed &= np.isin(facts[:, 2], [_code(kind) for kind in kinds])
        chosen = np.flatnonzero(allowed)
        size = max(SHORTLIST, 4 * limit, len(chosen) // 80)
        if len(chosen) > size:
            chosen = chosen[np.argpartition(distance[chosen], size)[:size]]
        scores = self._score(query, facts[chosen, :2].tolist())
        return dict(sorted(scores.items(), key=lambda pair: (-pair[1], -pair[0]))[:limit])

    def cosines(self, query: Floats, ids: Collection[int]) -> dict[int, float]:
        """Looked up by the ledger's own digests, so the answer is right even before `sync`."""
        named = self._db.execute(f"SELECT id, digest FROM search_documents WHERE id {_AMONG}", (_list(ids),))
        chunks = "SELECT ?, id FROM vectors WHERE model = ? AND digest = ?"
        pairs = [
            pair for id, digest in named for pair in self._sql.execute(chunks, (id, self._model, digest))
        ]
        return self._score(query, pairs)

    def _score(self, query: Floats, pairs: Sequence[Sequence[int]]) -> dict[int, float]:
        """The best cosine of each document, given pairs of document and vector."""
        cosines = self._cosines(_quantise(query), _list(sorted({pair[1] for pair in pairs})))
        best: dict[int, float] = {}
        for document, vector in pairs:
            if (cosine := cosines.get(vector)) is not None and cosine > best.get(document, -2):
                best[document] = cosine
        return best

    def _cosines(self, query: NDArray[np.int8], ids: str) -> dict[int, float]:
        source = "FROM json_each(?) AS j CROSS JOIN vectors AS v ON v.id = j.value WHERE length(data) = ?"
        if self._file.has_extension:
            select = f"SELECT v.id, 1 - vec_distance_cosine(vec_int8(data), vec_int8(?)) {source}"
            return dict(self._sql.execute(select, (query.tobytes(), ids, len(query))))
        rows = self._sql.execute(f"SELECT v.id, data {source}", (ids, len(query))).fetchall()
        matrix = np.frombuffer(b"".join(row[1] for row in rows), np.int8).reshape(-1, len(query))
        stored, asked = matrix.astype(np.float32), query.astype(np.float32)
        lengths = np.maximum(np.linalg.norm(stored, axis=1) * np.linalg.norm(asked), 1)
        cosines = np.einsum("ij,j->i", stored, asked) / lengths
        return dict(zip((row[0] for row in rows), cosines.tolist(), strict=True))

    def _pack(self, documents: Iterable[Sequence[int]]) -> None:
        """Rewrite the blocks that hold these pairs of document and project."""
        for project, number in sorted({(project, id // _BLOCK) for id, project in documents}):
            key = (self._model, project, number)
            self._sql.execute("DELETE FROM blocks WHERE model = ? AND project = ? AND number = ?", key)
            rows = self._sql.execute(
                "SELECT d.id, v.id, kind, expires, data FROM documents AS d INDEXED BY by_project"
                " CROSS JOIN vectors AS v ON v.model = d.model AND v.digest = d.digest"
                " WHERE d.model = ? AND project = ? AND d.id >= ? AND d.id < ?",
                (self._model, project, number * _BLOCK, (number + 1) * _BLOCK),
            ).fetchall()
            if not rows:
                continue
            try:
                facts = np.array([(row[0], row[1], _code(row[2]), row[3]) for row in rows], "<i8")
                matrix = np.frombuffer(b"".join(row[4] for row in rows), np.int8).reshape(len(rows), -1)
            except (TypeError, ValueError) as error:
                raise Damaged from error
            self._sql.execute(
                "INSERT INTO blocks VALUES (?, ?, ?, ?, ?)", (*key, facts.tobytes(), _signs(matrix).tobytes())
            )

    def _both(self, ids: Collection[int]) -> tuple[set[_Document], set[_Document]]:
        """These documents as the ledger has them, and as the file does."""
        return (
            _rows(self._db, f"{_IN_LEDGER} WHERE id {_AMONG}", _list(ids)),
            _rows(self._sql, f"{_IN_FILE} AND id {_AMONG}", self._model, _list(ids)),
        )

    def _stored_stamp(self) -> str | None:
        row = self._sql.execute("SELECT stamp FROM stamps WHERE model = ?", (self._model,)).fetchone()
        return row[0] if row else None


def _rows(connection: Connection, query: str, *values: object) -> set[_Document]:
    return set(map(tuple, connection.execute(query, values)))


def _scope(project_ids: Sequence[int] | None) -> tuple[str, tuple[str, ...]]:
    return ("", ()) if project_ids is None else (f"AND project {_AMONG}", (_list([_GLOBAL, *project_ids]),))


def _list(ids: Iterable[int]) -> str:
    return json.dumps(list(ids))


def _code(kind: str) -> int:
    return zlib.crc32(kind.encode())


def _quantise(vector: Floats) -> NDArray[np.int8]:
    return np.asarray(np.rint(vector * (127 / (np.abs(vector).max() or 1))), np.int8)


def _signs(matrix: NDArray[np.int8]) -> NDArray[np.uint64]:
    packed = np.zeros((len(matrix), -(-matrix.shape[1] // 64) * 8), np.uint8)
    packed[:, : -(-matrix.shape[1] // 8)] = np.packbits(matrix > 0, axis=1)
    return packed.view(np.uint64)
