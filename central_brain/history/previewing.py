"""`history record --dry-run`: the counts of a pass, with nothing written."""

import os
from typing import BinaryIO

from central_brain.core.call import Call
from central_brain.history import archive, copying, queries, recording
from central_brain.history.index import index_file, updating
from central_brain.history.transcripts import reading
from central_brain.history.transcripts.parts import Json
from central_brain.history.transcripts.sources import Source
from central_brain.ledger.driver import Connection


def preview(call: Call) -> recording.Recorded:
    recording.require_capture(call)
    with index_file.as_it_is(call.home) as db:
        current = _Preview(call, db)
        agents = current.archive_all()
        for held, start in updating.unread(db, current.manifest):
            if os.path.exists(path := archive.path(call.home, held.file)):
                for row in reading.rows(held.agent, path, held.file, start=start, size=held.size):
                    current.count(row.messages)
        return current.result(agents, {"indexed": len(current.new), "skipped": current.skipped}, dry_run=True)


class _Preview(recording.Pass):
    def __init__(self, call: Call, db: Connection) -> None:
        super().__init__(call, archive.load(call.home), recording.muted_roots(call.home))
        self.db, self.skipped = db, 0
        self.new: set[str] = set()

    def scratch_folder(self) -> str | None:
        return None

    def store(
        self,
        source: Source,
        data: BinaryIO,
        cwd: str | None,
        unpacked: bool,
        censor: copying.LineFilter | None,
    ) -> int:
        start, end = copying.new_span(self.manifest, source, data)
        name, line = archive.name(source.agent, 1, source.relative), 0
        state: Json = {}
        # From the top, because a reader must have seen the earlier rows.
        data.seek(0)
        while start < end and reading.is_transcript(name) and (offset := data.tell()) < end:
            raw, length, _ = reading.next_line(data)
            if not length:
                break  # The host has just cut it short.
            line += 1
            found = reading.parse(source.agent, name, line, censor(raw) if censor else raw, state)
            if offset >= start:
                self.count(found)
        return end - start

    def count(self, messages: list[reading.Message] | None) -> None:
        self.skipped += messages is None
        self.new.update(m.identity for m in messages or () if not queries.message_id(self.db, m.identity))
