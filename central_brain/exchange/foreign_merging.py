"""Merging another tool's records, which have no revisions, and are edited in place at their source."""

from uuid import NAMESPACE_URL, UUID, uuid5

from central_brain.exchange import fields, matching, winners
from central_brain.exchange.conflicts import is_held_back
from central_brain.exchange.importers.records import HERE
from central_brain.exchange.merging import BOOKKEEPING, Merge
from central_brain.exchange.queries import foreign, stored
from central_brain.exchange.validating import Incoming
from central_brain.ledger import edits
from central_brain.ledger.driver import Connection
from central_brain.ledger.portable import FIELDS
from central_brain.ledger.queries import records
from central_brain.ledger.rows import Row
from central_brain.ledger.rules.versions import Source
from central_brain.ledger.schema import Entry
from central_brain.ledger.transactions import Transaction
from central_brain.memory.entries import credit
from central_brain.memory.rules.digests import digest_of

# A later import of the same source never changes these.
_SET_ONCE = {"project_id", "human", "created_at"}
# A criterion with any of these was removed, amended or locked in a ledger, so its source no longer decides.
_DECIDED_HERE = ("removed", "amendments", "baseline")
_GAINED_HERE = ("tags", "when_paths", "when_commands", "expires_at", "cited_path", "cited_digest")


class ForeignMerge(Merge):
    def begin(self, tx: Transaction, project_id: int | None) -> None:
        self.projects[HERE] = project_id
        self._files = foreign.entries_by_file(tx.db)

    def take(self, item: Incoming) -> None:
        row = item.row
        if reason := item.given.get("withdrawn"):
            self._withdraw(row["uuid"], reason)
            return
        if item.given.get("known_by_source"):
            row = row | {"uuid": _uuid_by_source(self.db, row, self.projects[HERE])}
        super().take(item._replace(row=row))

    def insert(self, item: Incoming, row: Row) -> int:
        """An edited file supersedes what it said before, and a closed issue ends the work that it was."""
        number = super().insert(item, row)
        if item.table == "entries" and (earlier := self._files.pop(row["source"], None)):
            self._supersede(earlier, number)
        if (closed := item.given.get("closes")) and (work := foreign.unfinished_work(self.db, closed)):
            self._revise("work", work, {"status": "done"})
        return number

    def reconcile(self, item: Incoming, row: Row, local: Row) -> None:
        """No entry is overwritten: a note that says something else at its source becomes a correction."""
        if item.table != "entries" or local["status"] == "purged":
            return self._overwrite(item, row, local)
        reworded = row["text"] != local["text"]
        if not reworded and not (local["status"] == "superseded" and row["status"] == "active"):
            return self._overwrite(item, row, local)
        head = latest_import(self.db, local)
        if head and head["text"] == row["text"] and _is_version(self.db, head, row):
            return self._overwrite(item, row | {"uuid": head["uuid"]}, head)
        is_new = reworded and not self.resolve("entries", _version(row, row["digest"]))
        former = _formerly(item).get("text") or row["text"]
        if former != row["text"] and self._was_imported(row, local, former):
            if head and head["text"] == former and is_new:
                return self._respell(item, row, head)
            is_new = is_new and bool(head) and _has_returned(item, head or {})
        if head and row["status"] == "active" and (is_new or _has_returned(item, head)):
            uuid = _version(row, row["digest"] if is_new else head["uuid"])
            self._supersede(
                head["id"], self.insert(item, row | {"uuid": uuid, "project_id": head["project_id"]})
            )
        elif is_new or (not reworded and "status" in item.given):
            self._overwrite(item, row, local)
        else:
            self.outcome.unchanged += 1
        return None

    def _overwrite(self, item: Incoming, row: Row, local: Row) -> None:
        """Take what the source gives, unless the record has moved on here."""
        table, differing = item.table, self._differences(item, row, local)
        if not differing:
            self.outcome.unchanged += 1
        elif table == "entries" and "text" in differing and "purged" not in (row["status"], local["status"]):
            self.conflict(table, local, {"text"})
        elif table in edits.FIELDS and self._wins(item, row, local):
            self._take_columns(item, row, local, differing)
        else:
            misread = {
                key for key, value in _formerly(item).items() if key in differing and local[key] == value
            }
            if misread:
                self._take_columns(item, row, local, misread)
            else:
                self.outcome.unchanged += 1
            self.conflict(table, local, differing - misread)

    def _take_columns(self, item: Incoming, row: Row, local: Row, columns: set[str]) -> None:
        table = item.table
        ours, given = records.by_id(self.db, table, local["id"]), self.record_of(item, row)
        changes = {field.key: given[field.key] for field in FIELDS[table] if field.column in columns}
        self.store(table, local, ours, fields.take_from_source(table, ours, changes))

    def _was_imported(self, row: Row, first: Row, text: str) -> bool:
        """Whether any version of the note has this text."""
        return first["text"] == text or bool(self.resolve("entries", _version(row, digest_of(text))))

    def _respell(self, item: Incoming, row: Row, head: Row) -> None:
        """Replace an entry that an earlier release worded differently. What it gained here stays."""
        new = row | {"uuid": _version(row, row["digest"]), "project_id": head["project_id"]}
        number = self.insert(item, new)
        self._supersede(head["id"], number)
        gained = {key: head[key] for key in _GAINED_HERE if head[key] and head[key] != row[key]}
        if gained and head["revision"] > 1:
            self._revise("entries", new | {"id": number}, gained, source="edit")
        credit.carry_over(self.tx, [self.tx.get(Entry, head["id"])], self.tx.get(Entry, number))

    def _withdraw(self, uuid: str, reason: str) -> None:
        """Cancel the work that its source no longer counts as a task, unless someone took it up here."""
        if (work := foreign.unfinished_work(self.db, uuid)) and work["revision"] == 1:
            self._revise("work", work, {"status": "cancelled", "reason": reason})

    def _differences(self, item: Incoming, row: Row, local: Row) -> set[str]:
        given = {field.column for field in FIELDS[item.table] if item.given.get(field.key) is not None}
        differing = matching.differing(row, local) & given - _SET_ONCE
        if not differing - BOOKKEEPING:
            return set()
        if "updated_at" in item.given:
            return differing
        # Stamped now, the change also wins on the other machines that hold the record.
        row["updated_at"] = max(self.tx.now, local["updated_at"])
        return differing | {"updated_at"}

    def _wins(self, item: Incoming, row: Row, local: Row) -> bool:
        ours, theirs = winners.stage(item.table, local), winners.stage(item.table, row)
        if local["revision"] == 1:
            return bool(theirs >= ours and row["updated_at"] >= local["updated_at"])
        # It was changed here, so the source must be further on, or say that it changed later.
        if is_held_back(item.table, local) or any(local.get(key) for key in _DECIDED_HERE):
            return False
        is_later = "updated_at" in item.given and row["updated_at"] > local["updated_at"]
        return theirs > ours or (theirs == ours and is_later)

    def _supersede(self, old: int, new: int) -> None:
        if entry := foreign.active_entry(self.db, old):
            self._revise("entries", entry, {"status": "superseded", "superseded_by_id": new})

    def _revise(
        self, table: str, local: Row, changes: Row, *, is_revision: bool = True, source: Source = "importer"
    ) -> None:
        at, revision = self.tx.now, local["revision"] + is_revision
        noted = edits.note(self.db, table, local["id"], changes, at=at, revision=revision, source=source)
        self.update(table, local, changes | {"updated_at": at, "revision": revision, "edits": noted})
        self.outcome.updated[table] += 1


def _formerly(item: Incoming) -> Row:
    """The columns that an earlier release filled differently from the same source, as it stored them."""
    found: Row = edits.masked(item.given.get("formerly", {}))[0]
    return found


def _uuid_by_source(db: Connection, entry: Row, project_id: int | None) -> str:
    """For a note whose name is its only identity, so that each project may have one of that name."""
    first = foreign.first_entry_from(db, entry["source"], project_id)
    return first or _version(entry, foreign.project_name(db, project_id))


def is_imported(row: Row) -> bool:
    """Only the readers of other tools make UUIDs of version 5."""
    try:
        return UUID(row["uuid"]).version == 5
    except ValueError:
        return False


def latest_import(db: Connection, entry: Row) -> Row | None:
    """The live end of an entry's chain, if all of it came from its source."""
    seen = set()
    while entry["status"] == "superseded" and entry["superseded_by_id"] and entry["id"] not in seen:
        seen.add(entry["id"])
        later = stored.row(db, "entries", stored.uuid_of(db, "entries", entry["superseded_by_id"]))
        if not (later and is_imported(later)):
            return None
        entry = later
    return entry if entry["status"] == "active" else None


def _version(note: Row, mark: str) -> str:
    """The UUID of a note's later version, by its new words or by the version that it follows."""
    return str(uuid5(NAMESPACE_URL, f"{note['uuid']}:{mark}"))


def _is_version(db: Connection, entry: Row, note: Row) -> bool:
    marks = [note["digest"], *foreign.superseded_by(db, entry["id"])]
    return any(entry["uuid"] == _version(note, mark) for mark in marks)


def _has_returned(item: Incoming, head: Row) -> bool:
    """Whether an earlier wording is the note's present one, and not an old copy of it."""
    source = item.row["source"] or ""
    if source.startswith(foreign.FILE_URI) or item.given.get("known_by_source"):
        return bool(source == head["source"])
    return "updated_at" in item.given and item.row["updated_at"] > head["updated_at"]
