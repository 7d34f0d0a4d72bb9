"""A project's log in PostgreSQL. Each method is one call of a function that the database guards."""

from collections.abc import Sequence

from central_brain.core.errors import BrainError
from central_brain.team.remotes.interface import (
    BATCH_BYTES,
    PAGE_BYTES,
    SECONDS,
    Appended,
    Batch,
    Page,
    Stored,
)
from central_brain.team.remotes.postgres.database import Database, storable

_APPEND_BYTES = 4 * BATCH_BYTES
# The server gives up on a lock before this side gives up on the server, or the append could land later.
_SHARE_FOR_LOCKS = 0.8


class PostgresRemote:
    def __init__(self, url: str, project_name: str, *, seconds: float = SECONDS) -> None:
        self._database = Database(url, seconds)
        self._project = storable(project_name)

    def writer(self) -> str:
        [(role,)] = self._database.call("writer")
        return str(role)

    def read(self, after: str | None) -> Page:
        rows = self._database.call("read", self._project, after, PAGE_BYTES, project=self._project)
        batches = [Stored(position, writer, about, lines) for position, writer, about, lines, _ in rows]
        return Page(batches, has_more=bool(rows) and rows[-1][-1])

    def append(self, batches: Sequence[Batch], after: str | None, *, directly: bool = False) -> Appended:
        texts = [storable(line.text) for batch in batches for line in batch.lines]
        if sum(map(len, texts)) > _APPEND_BYTES:
            raise BrainError("too_large", f"One append holds at most {_APPEND_BYTES >> 20} MiB.")
        [(follows, positions)] = self._database.call(
            "append",
            self._project,
            after,
            directly,
            self._database.seconds * _SHARE_FOR_LOCKS,
            [storable(batch.about) for batch in batches],
            [number for number, batch in enumerate(batches, 1) for _ in batch.lines],
            [storable(line.key) for batch in batches for line in batch.lines],
            texts,
            project=self._project,
        )
        return Appended(follows, positions)

    def close(self) -> None:
        self._database.close()
