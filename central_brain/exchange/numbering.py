"""The ids that an export's records get here. They are reserved first, since others write during an import."""

from typing import Protocol

from central_brain.exchange import labels
from central_brain.exchange.queries import stored
from central_brain.exchange.spool import Spool
from central_brain.ledger.driver import Connection
from central_brain.ledger.portable import PREFIXES


class Numbers(Protocol):
    """What a merge asks about ids."""

    def id_of(self, table: str, uuid: str) -> int | None: ...

    def label(self, theirs: str) -> str: ...

    def event_seq(self, db: Connection, line: int) -> int | None: ...


class Numbering:
    def __init__(self, db: Connection, spool: Spool) -> None:
        self._ids: dict[tuple[str, str], int] = {}
        self._local: dict[str, dict[int, int]] = {}
        self._taken: dict[str, set[int]] = {}
        self._event_lines = spool.event_lines
        self._last_event: int | None = None
        if any(spool.numbered.values()):
            for table, wanted in spool.numbered.items():
                self._plan(db, table, wanted)

    def id_of(self, table: str, uuid: str) -> int | None:
        return self._ids.get((table, uuid))

    def label(self, theirs: str) -> str:
        """What an id such as K12 is called here."""
        prefix, digits = theirs[0], theirs[1:]
        if not digits.isdecimal() or prefix not in self._local:
            return theirs
        if number := self._local[prefix].get(int(digits)):
            return f"{prefix}{number}"
        return labels.elsewhere(theirs) if int(digits) in self._taken[prefix] else theirs

    def event_seq(self, db: Connection, line: int) -> int:
        """Events are written goal by goal, but keep the order that they have in the file."""
        if self._last_event is None:
            self._last_event = stored.last_id(db, "events")
            reserve(db, "events", self._last_event + len(self._event_lines))
        return self._last_event + 1 + self._event_lines.index(line)

    def _plan(self, db: Connection, table: str, wanted: dict[str, int]) -> None:
        """A record keeps its id if that is free. Otherwise it gets one that neither ledger has used."""
        known = stored.ids_by_uuid(db, table)
        taken = self._taken[PREFIXES[table]] = set(known.values())
        local = self._local[PREFIXES[table]] = {}
        reserved = stored.last_id(db, table)
        last = max(reserved, max(wanted.values(), default=0))
        for uuid, theirs in wanted.items():
            if not (ours := known.get(uuid)):
                last += theirs in taken
                ours = self._ids[table, uuid] = last if theirs in taken else theirs
                taken.add(ours)
            local.setdefault(theirs, ours)
        if max(taken, default=0) > reserved:
            reserve(db, table, max(taken))


def reserve(db: Connection, table: str, last: int) -> None:
    if not db.execute("UPDATE sqlite_sequence SET seq = ? WHERE name = ?", (last, table)).rowcount:
        db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, last))
