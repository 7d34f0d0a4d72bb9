"""Validated records waiting on disk, in groups that must reach the ledger together.

A goal's group holds its contract, work, evidence, failures and events, so no gate ever sees half of it.
A group brings along each later one that it refers to, so a killed import leaves no loose reference.
"""

import pickle
from array import array
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import IO

from central_brain.exchange.validating import Incoming
from central_brain.ledger.portable import PREFIXES, REFERENCES

CHUNK_RECORDS = 500
_CHUNK_BYTES = 1024 * 1024
_FIRST = ("projects", "blobs")
_OF_A_GOAL = "goal_projects requirements questions acknowledgements waivers work failures events"
_PARENT = dict.fromkeys(_OF_A_GOAL.split(), "goal_id") | {
    "work_serves": "work_id",
    "evidence": "requirement_id",
    "solutions": "failure_id",
}


class Spool:
    """A record is known by where it starts in the file, and a group by where its first record does."""

    def __init__(self, file: IO[bytes]) -> None:
        self.total = 0
        self.numbered: dict[str, dict[str, int]] = {table: {} for table in PREFIXES}
        """The id that each UUID has at the source."""
        self.event_lines = range(0)
        self._file = file
        self._first, self._groups = array("q"), array("q")
        self._members: defaultdict[int, list[int]] = defaultdict(list)
        self._group_of: dict[str, int] = {}  # By UUID, and by an id such as K12.

    def add(self, item: Incoming) -> None:
        place = self._file.tell()
        self._file.write(pickle.dumps(tuple(item)))
        self.total += 1
        if item.table in _FIRST:
            self._first.append(place)
            return
        uuid, parent = item.row.get("uuid", ""), item.row.get(_PARENT.get(item.table, ""))
        group = self._group_of.get(uuid, self._group_of.get(parent or "", place))
        (self._groups if group == place else self._members[group]).append(place)
        names = [parent, *(item.row[f.column] for f in REFERENCES[item.table] if f.target == "events")]
        if item.table in PREFIXES or item.table == "requirements":
            names.append(uuid)
        if item.number:
            self.numbered[item.table].setdefault(uuid, item.number)
            names.append(f"{PREFIXES[item.table]}{item.number}")
        if item.table == "events" and item.line:
            self.event_lines = range(self.event_lines.start or item.line, item.line + 1)
        for name in filter(None, names):
            self._group_of.setdefault(name, group)

    def chunks(self) -> Iterator[list[Incoming]]:
        """Every record once, in whole groups."""
        chunk: list[Incoming] = []
        size, brought = 0, set[int]()
        for group in chain(self._first, self._groups):
            if group not in brought:
                for _, length, item in sorted(self._with_needs(group, brought)):
                    chunk.append(item)
                    size += length
            if len(chunk) >= CHUNK_RECORDS or size >= _CHUNK_BYTES:
                yield chunk
                chunk, size = [], 0
        if chunk:
            yield chunk

    def _with_needs(self, first: int, brought: set[int]) -> Iterator[tuple[int, int, Incoming]]:
        waiting = [first]
        for group in waiting:
            for place in (group, *self._members.get(group, ())):
                self._file.seek(place)
                item = Incoming(*pickle.load(self._file))
                yield place, self._file.tell() - place, item
                for name in (*item.labels, *(item.row[field.column] for field in REFERENCES[item.table])):
                    needed = self._group_of.get(name, first)
                    if needed > first and needed not in brought:
                        brought.add(needed)
                        waiting.append(needed)
