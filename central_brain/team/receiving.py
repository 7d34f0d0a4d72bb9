"""Merging what arrived from the remote, one batch at a time."""

from collections.abc import Sequence

from sqlalchemy.exc import DBAPIError

from central_brain.core.errors import BrainError
from central_brain.exchange import conflicts, fields, numbering
from central_brain.exchange.outcome import Outcome
from central_brain.exchange.project_merging import ProjectMerge
from central_brain.exchange.queries import membership, stored
from central_brain.exchange.validating import Incoming
from central_brain.ledger import driver, edits, portable
from central_brain.ledger.driver import Connection
from central_brain.ledger.queries import records
from central_brain.ledger.rows import Row
from central_brain.ledger.transactions import Transaction
from central_brain.team import holding, queries, wire
from central_brain.team.admission import Admission, Name, label_here
from central_brain.team.arrivals import Arrival

# Events come early, so that what refers to one finds it.
_ORDER = {table: place for place, table in enumerate(portable.TABLES)} | {
    "events": portable.TABLES.index("goals") + 0.5
}


class Receipts:
    """What a sync has taken in so far."""

    def __init__(self) -> None:
        self.records = 0
        self.has_purged = False


class _Numbers:
    """Ids for one batch. A new record gets the next free one."""

    def __init__(self, db: Connection, admission: Admission, items: Sequence[Incoming]) -> None:
        self.record: Row = {}
        """The line whose ids are being read."""
        self._admission, self._new = admission, dict[Name, int]()
        last = {table: stored.last_id(db, table) for table in portable.PREFIXES}
        for item in (each for each in items if each.table in last):
            if not self.id_of(item.table, item.row["uuid"]):
                last[item.table] += 1
                self._new[item.table, item.row["uuid"]] = last[item.table]
        for table in {table for table, _ in self._new}:
            numbering.reserve(db, table, last[table])

    def id_of(self, table: str, uuid: str) -> int | None:
        return self._new.get((table, uuid)) or self._admission.id_of((table, uuid))

    def label(self, theirs: str) -> str:
        return label_here(self.record, lambda name: self.id_of(*name), theirs)

    def event_seq(self, db: Connection, line: int) -> None:
        """The log's next."""


class _Merge(ProjectMerge):
    """What it takes in is not noted as unsent. What the gates then decide is."""

    def __init__(
        self, tx: Transaction, share: queries.Share, taken: Sequence[Arrival], admission: Admission
    ) -> None:
        self.arrivals, self._share = taken, share
        self.items = sorted(
            (item._replace(line=place) for place, each in enumerate(taken) for item in each.items),
            key=lambda item: _ORDER[item.table],
        )
        self._numbers = _Numbers(tx.db, admission, self.items)
        super().__init__("", Outcome(), self._numbers)
        self.projects[wire.PROJECT] = share.project_id

    def take_all(self, tx: Transaction, items: Sequence[Incoming]) -> None:
        self._set_receiving(tx.db, True)
        super().take_all(tx, items)
        for table, uuid in (
            name for name, before in self.contested.items() if any(conflicts.in_record(tx.db, *name, before))
        ):
            self._note_conflict(table, uuid)
        for each in (each for each in self.outcome.conflicts if each.kept == "gates"):
            self._note_conflict("goals", stored.uuid_of(tx.db, "goals", int((each.id or "")[1:])))
        if self._share.trust_checks:
            for table in ("requirements", "failures"):
                accepted = [(number,) for number in self.changed[table]]
                tx.db.executemany(f"UPDATE {table} SET imported = NULL WHERE id = ?", accepted)

    def take(self, item: Incoming) -> None:
        self._numbers.record = self.arrivals[item.line or 0].record
        number = (
            self._numbers.id_of(item.table, item.row["uuid"]) if item.table in portable.PREFIXES else None
        )
        try:
            super().take(item._replace(number=number))
        except driver.dbapi.IntegrityError as error:
            raise ValueError(str(error)) from error

    def store(self, table: str, local: Row, ours: Row, merged: fields.Merged) -> None:
        """Another ledger's gates may have been the first to overrule a goal."""
        super().store(table, local, ours, merged)
        if conflicts.is_held_back(table, merged.record) and not conflicts.is_held_back(table, ours):
            self._note_conflict(table, ours["uuid"])

    def finish(self) -> None:
        self._set_receiving(self.db, False)
        super().finish()

    def _set_receiving(self, db: Connection, value: bool) -> None:
        db.execute(
            "UPDATE team_shares SET receiving = ? WHERE project_id = ?", (value, self._share.project_id)
        )

    def _note_conflict(self, table: str, uuid: str) -> None:
        self.db.execute(
            "INSERT OR IGNORE INTO team_conflicts VALUES (?, ?, ?)", (self._share.project_id, table, uuid)
        )


def take(tx: Transaction, share: queries.Share, arrived: Sequence[Arrival], receipts: Receipts) -> None:
    """A record that breaks the merge is held, and the others of its batch go on."""
    if (fault := _attempt(tx, share, arrived, receipts)) is None:
        return
    again = [each.afresh() for each in arrived]
    groups: dict[object, list[Arrival]] = {}
    for place, each in enumerate(again):
        groups.setdefault(each.goal or place, []).append(each)
    if len(groups) > 1:
        for group in groups.values():
            take(tx, share, group, receipts)
        return
    culprits = _culprits(tx, share, again) or range(len(again))
    why = f"it cannot be merged ({fault})"
    take(
        tx,
        share,
        [e.held("bad", why) if n in culprits and e.items else e for n, e in enumerate(again)],
        receipts,
    )


def _culprits(tx: Transaction, share: queries.Share, group: Sequence[Arrival]) -> list[int]:
    """The first record with which the group cannot be merged."""
    order = sorted(
        (n for n, each in enumerate(group) if each.items), key=lambda n: _ORDER[group[n].items[0].table]
    )
    for count in range(1, len(order) + 1):
        start = [group[number].afresh() for number in order[:count]]
        if _attempt(tx, share, start, Receipts(), keep=False):
            return [order[count - 1]]
    return []


def _attempt(
    tx: Transaction,
    share: queries.Share,
    arrived: Sequence[Arrival],
    receipts: Receipts,
    *,
    keep: bool = True,
) -> str | None:
    """All or nothing. Returns the kind of fault, if there was one."""
    db, fault = tx.db, None
    db.execute("SAVEPOINT batch")
    try:
        _take(tx, share, arrived, receipts)
        tx.session.flush()
    except (driver.Error, DBAPIError, BrainError, OSError, MemoryError):
        raise  # The fault is this machine's.
    except Exception as error:
        if not any(each.items for each in arrived):
            raise
        fault = type(error).__name__
    if fault or not keep:
        tx.session.expunge_all()
        db.execute("ROLLBACK TO batch")
    db.execute("RELEASE batch")
    return fault


def _take(tx: Transaction, share: queries.Share, arrived: Sequence[Arrival], receipts: Receipts) -> None:
    admission = Admission(tx, share.project_id)
    judged = admission.judged(arrived)
    for each in (each for each in judged if each.reason):
        holding.hold(tx.db, share.project_id, each)
    taken = [each for each in judged if each.items]
    merge = _Merge(tx, share, taken, admission)
    merge.take_all(tx, merge.items)
    if merge.purges:
        merge.purge(tx)
    was_held = [holding.erase_if_purged(tx, each.items[0]) for each in taken]
    blobs = [(share.project_id, item.row["digest"]) for item in merge.items if item.table == "blobs"]
    tx.db.executemany("INSERT OR IGNORE INTO team_blobs VALUES (?, ?)", blobs)
    if queries.has_unsent(tx.db, share.project_id):
        for each in taken:
            _settle_unsent(tx.db, share.project_id, each)
    changed = merge.outcome.added + merge.outcome.updated
    receipts.records += sum(count for table, count in changed.items() if table in wire.KEYS)
    receipts.has_purged |= bool(merge.purges) or any(was_held)


def _settle_unsent(db: Connection, project_id: int, arrival: Arrival) -> None:
    """The remote has this record as it is here, as after a sync that was killed before it could note that."""
    table = arrival.items[0].table
    number = table != "blobs" and stored.id_of(db, table, arrival.uuid or "")
    noted = queries.unsent_of(db, project_id, table, number) if number else []
    if noted and (table not in edits.FIELDS or _says_it_all(db, arrival, number or 0)):
        db.executemany("DELETE FROM team_unsent WHERE id = ?", [(each.id,) for each in noted])


def _says_it_all(db: Connection, arrival: Arrival, number: int) -> bool:
    table, theirs = arrival.items[0].table, arrival.items[0].row
    ours = records.by_id(db, table, number)
    if "purged" in (ours.get("status"), theirs.get("status")):
        return bool(ours["status"] == theirs["status"])
    if table == "work":
        given = (arrival.record.get(key, ()) for key in ("serves", "depends_on"))
        if any(
            set(own) - set(other) for own, other in zip(membership.links_of(db, number), given, strict=True)
        ):
            return False
    own: edits.Stored = ours["edits"] or {"base": edits.base_of(table, ours), "fields": {}}
    is_as_recent = ours.get("active_at", "") <= theirs.get("active_at", "")
    return bool(theirs["edits"]) and is_as_recent and _version_ids(own) <= _version_ids(theirs["edits"])


def _version_ids(history: edits.Stored) -> set[tuple[str, str]]:
    fields = history["fields"].items()
    edited = {(name, each["id"]) for names, of in fields for name in names.split() for each in of["latest"]}
    return {("", history["base"]["id"]), *edited}
