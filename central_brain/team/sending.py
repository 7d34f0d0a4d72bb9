"""Packing unsent changes into batches. A batch is whole: it holds all that it needs and the remote lacks.

So the gates never see half of a goal, wherever a sync is cut off.
"""

import json
from collections.abc import Collection

from central_brain.core.text import one_line
from central_brain.exchange.project_records import Key, ProjectRecords
from central_brain.ledger import outbox
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import Reader
from central_brain.team import queries, wire
from central_brain.team.queries import Unsent
from central_brain.team.remotes.interface import BATCH_BYTES, PAGE_BYTES, Batch, Line

HELD = "team_held"
_BATCH_LINES = 500
_USUAL_BYTES = 1024 * 1024
_LARGEST = BATCH_BYTES - 2 * _USUAL_BYTES


class _Parcel:
    """Records that must be in one batch."""

    def __init__(self) -> None:
        self.lines: dict[tuple[str, int | str], Line] = {}
        self.noted: set[int] = set()
        self.size = 0

    def add(self, key: tuple[str, int | str], line: Line) -> None:
        self.lines[key] = line
        self.size += len(line.key) + len(line.text)


class Shipment:
    """The next batches to append, from one look at the ledger."""

    def __init__(self, reader: Reader, project_id: int, about: str, passed_over: Collection[int]) -> None:
        self.batches: list[Batch] = []
        self.noted: set[int] = set()
        """The rows of `team_unsent` that it settles."""
        self.blobs: set[str] = set()
        self.records = 0
        self.too_large: dict[int, str] = {}
        """For each row that cannot be sent, its record's name."""
        self._db, self._project_id, self._about = reader.db, project_id, about
        self._records = ProjectRecords(reader, project_id)
        self._fill(passed_over)

    def _fill(self, passed_over: Collection[int]) -> None:
        lines: list[Line] = []
        size = total = 0
        for first in queries.unsent(self._db, self._project_id):
            if first.id in self.noted or first.id in passed_over or first.id in self.too_large:
                continue
            if (parcel := self._parcel(first)).size > _LARGEST:
                name = f"G{first.goal_id}" if first.goal_id else f"{first.kind} {first.row_id}"
                self.too_large |= dict.fromkeys(parcel.noted, one_line(name))
                continue
            self.noted |= parcel.noted
            self.blobs |= {str(name) for table, name in parcel.lines if table == "blobs"}
            self.records += len(parcel.lines)
            lines += [parcel.lines[key] for key in sorted(parcel.lines)]
            size += parcel.size
            if len(lines) >= _BATCH_LINES or size >= _USUAL_BYTES:
                self.batches.append(Batch(self._about, lines))
                lines, size, total = [], 0, total + size
            if total >= PAGE_BYTES:
                break
        if lines:
            self.batches.append(Batch(self._about, lines))

    def _parcel(self, first: Unsent) -> _Parcel:
        parcel, waiting = _Parcel(), [(first.kind, first.row_id)]
        seen, goals = set[Key](), set[int]()
        for key in waiting:
            if key in seen:
                continue
            seen.add(key)
            noted = [e for e in queries.unsent_of(self._db, self._project_id, *key) if e.id not in self.noted]
            if not noted:
                continue
            parcel.noted.update(each.id for each in noted)
            if (goal_id := noted[0].goal_id) and goal_id not in goals:
                goals.add(goal_id)
                in_goal = queries.unsent_in_goal(self._db, self._project_id, goal_id)
                waiting += [(each.kind, each.row_id) for each in in_goal]
            waiting += self._pack(parcel, *key)
        return parcel

    def _pack(self, parcel: _Parcel, table: str, number: int) -> list[Key]:
        """Returns the records that should come with it."""
        if table == HELD:
            if text := queries.held_text(self._db, number):
                parcel.add((table, number), wire.as_it_is(json.loads(text)))
            return []
        if not (written := wire.write(self._db, self._records, table, number)):
            return []
        parcel.add((table, number), written.line)
        for digest in written.source.blobs:
            is_known = digest in self.blobs or ("blobs", digest) in parcel.lines
            is_new = not (is_known or queries.has_blob(self._db, self._project_id, digest))
            if is_new and (blob := self._records.blob(digest)):
                parcel.add(("blobs", digest), wire.line(blob))
        # A web of links could take in every entry. One that is cut only leads nowhere.
        return written.source.needs + (written.source.mentions if parcel.size < PAGE_BYTES else [])


def note_everything(db: Connection, project_id: int) -> None:
    """Until the remote's whole log has been read, it may lack any record."""
    db.execute("DELETE FROM team_unsent WHERE project_id = ?", (project_id,))
    db.execute("DELETE FROM team_blobs WHERE project_id = ?", (project_id,))
    for table in outbox.PROJECT_OF:
        db.execute(f"{outbox.noting(table)} AND s.project_id = ?", (project_id,))
    db.execute(
        "INSERT INTO team_unsent (project_id, kind, row_id) SELECT project_id, ?, id FROM team_held "
        "WHERE project_id = ? AND reason != 'bad'",
        (HELD, project_id),
    )


def note_as_sent(db: Connection, project_id: int, shipment: Shipment) -> None:
    db.executemany("DELETE FROM team_unsent WHERE id = ?", [(number,) for number in shipment.noted])
    blobs = [(project_id, digest) for digest in shipment.blobs]
    db.executemany("INSERT OR IGNORE INTO team_blobs VALUES (?, ?)", blobs)
