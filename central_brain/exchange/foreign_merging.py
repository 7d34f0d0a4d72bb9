"""Merging another tool's records, which have no revisions, and are edited in place at their source."""

from uuid import NAMESPACE_URL, UUID, uuid5

from central_brain.exchange import fields, goal_status, matching, winners
from central_brain.exchange.importers import spec_kit
from central_brain.exchange.importers.records import HERE
from central_brain.exchange.merging import BOOKKEEPING, Merge
from central_brain.exchange.outcome import Conflict
from central_brain.exchange.queries import foreign, stored
from central_brain.exchange.validating import Incoming
from central_brain.ledger import edits
from central_brain.ledger.driver import Connection
from central_brain.ledger.portable import FIELDS
from central_brain.ledger.queries import records
from central_brain.ledger.rows import Row
from central_brain.ledger.transactions import Transaction

# A later import of the same source never changes these.
_SET_ONCE = {"project_id", "human", "created_at"}
# A criterion with any of these was removed, amended or locked in a ledger, so its source no longer decides.
_DECIDED_HERE = ("removed", "amendments", "baseline")


class ForeignMerge(Merge):
    def begin(self, tx: Transaction, project_id: int | None) -> None:
        self.projects[HERE] = project_id
        self._files = foreign.entries_by_file(tx.db)
        self._specs: dict[str, Row] = {}  # The goal that each spec of this chunk became earlier.
        self._listed: set[tuple[str, int]] = set()  # The rows of this chunk, by table and id.

    def take(self, item: Incoming) -> None:
        row = item.row
        if "criteria" in item.given and (goal := _goal_of_spec(self.db, item, self.projects[HERE])):
            self._specs[row["uuid"]] = goal
            row = row | {"uuid": goal["uuid"]}
        elif goal := self._specs.get(row.get("goal_id") or ""):
            if item.table == "goal_projects":
                self.outcome.unchanged += 1
                return
            row = row | {"goal_id": goal["uuid"], "uuid": spec_kit.part(goal["uuid"], item.given["part"])}
        if goal and goal["status"] != "draft":
            self._refuse_change(goal, item.table, row)
        else:
            super().take(item._replace(row=row))

    def finish(self) -> None:
        super().finish()
        for goal in self._specs.values():
            if goal["status"] == "draft":
                self._drop_unlisted(goal, "requirements", {"removed": True})
                self._drop_unlisted(goal, "questions", {"answer": "The spec no longer asks."})
        self._specs.clear()
        self._listed.clear()

    def insert(self, item: Incoming, row: Row) -> int:
        """An edited file supersedes what it said before, and a closed issue ends the work that it was."""
        number = super().insert(item, row)
        self._listed.add((item.table, number))
        if item.table == "entries" and (earlier := self._files.pop(row["source"], None)):
            self._supersede(earlier, number)
        if (closed := item.given.get("closes")) and (work := foreign.unfinished_work(self.db, closed)):
            self._revise("work", work, {"status": "done"})
        return number

    def reconcile(self, item: Incoming, row: Row, local: Row) -> None:
        """No entry is overwritten: a note that says something else at its source becomes a correction."""
        self._listed.add((item.table, local["id"]))
        if item.table != "entries" or local["status"] == "purged":
            return self._overwrite(item, row, local)
        reworded = row["text"] != local["text"]
        if not reworded and not (local["status"] == "superseded" and row["status"] == "active"):
            return self._overwrite(item, row, local)
        head = _latest_import(self.db, local)
        if head and head["text"] == row["text"] and _is_version(self.db, head, row):
            return self._overwrite(item, row | {"uuid": head["uuid"]}, head)
        is_new = reworded and not self.resolve("entries", _version(row, row["digest"]))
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
        elif table not in edits.FIELDS or not self._wins(item, row, local):
            self.outcome.unchanged += 1
            self.conflict(table, local, differing)
        else:
            ours = records.by_id(self.db, table, local["id"])
            given = self.record_of(item, row)
            changes = {field.key: given[field.key] for field in FIELDS[table] if field.column in differing}
            self.store(table, local, ours, fields.take_from_source(table, ours, changes))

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
        if goal_status.is_held_back(item.table, local) or any(local.get(key) for key in _DECIDED_HERE):
            return False
        is_later = "updated_at" in item.given and row["updated_at"] > local["updated_at"]
        return theirs > ours or (theirs == ours and is_later)

    def _supersede(self, old: int, new: int) -> None:
        if entry := foreign.active_entry(self.db, old):
            self._revise("entries", entry, {"status": "superseded", "superseded_by_id": new})

    def _revise(self, table: str, local: Row, changes: Row, *, is_revision: bool = True) -> None:
        at, revision = self.tx.now, local["revision"] + is_revision
        noted = edits.note(self.db, table, local["id"], changes, at=at, revision=revision, source="importer")
        self.update(table, local, changes | {"updated_at": at, "revision": revision, "edits": noted})
        self.outcome.updated[table] += 1

    def _refuse_change(self, goal: Row, table: str, row: Row) -> None:
        """A contract that was locked changes only by an amendment, which needs a reason."""
        local = stored.row(self.db, table, row["uuid"])
        keys = ("title", "objective") if table == "goals" else ("text",)
        if changed := [key for key in keys if not local or row[key] not in (None, local[key])]:
            name, line = f"G{goal['id']}", row[keys[0]][:80]
            message = f"{name} is {goal['status']}, so the spec's change was not imported: {line}"
            self.outcome.conflicts.append(Conflict("goals", name, message, fields=changed))
        else:
            self.outcome.unchanged += 1

    def _drop_unlisted(self, goal: Row, table: foreign.SpecTable, changes: Row) -> None:
        for line in foreign.unedited_lines(self.db, table, goal["id"]):
            if _is_imported(line) and (table, line["id"]) not in self._listed:
                self._revise(table, line, changes, is_revision=False)


def _is_imported(row: Row) -> bool:
    """Only the readers of other tools make UUIDs of version 5."""
    try:
        return UUID(row["uuid"]).version == 5
    except ValueError:
        return False


def _latest_import(db: Connection, entry: Row) -> Row | None:
    """The live end of an entry's chain, if all of it came from its source."""
    seen = set()
    while entry["status"] == "superseded" and entry["superseded_by_id"] and entry["id"] not in seen:
        seen.add(entry["id"])
        later = stored.row(db, "entries", stored.uuid_of(db, "entries", entry["superseded_by_id"]))
        if not (later and _is_imported(later)):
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
    if source.startswith(foreign.FILE_URI):
        return bool(source == head["source"])
    return "updated_at" in item.given and item.row["updated_at"] > head["updated_at"]


def _goal_of_spec(db: Connection, item: Incoming, project_id: int | None) -> Row | None:
    """The goal that a spec became, however it has been reworded since."""
    spec = item.row
    if same := stored.row(db, "goals", spec["uuid"]):
        return same
    *branch, file = spec["aliases"]
    for goal in foreign.goals_from_specs(db):
        *its_branch, its_file = goal.aliases
        if branch and its_branch:
            in_place = (goal.project_id, goal.created_at) == (project_id, spec["created_at"])
            is_same = branch == its_branch and (file == its_file or in_place)
        else:
            is_same = file == its_file and (
                goal.title == spec["title"]
                or not foreign.requirement_texts(db, goal.id).isdisjoint(item.given["criteria"])
            )
        if is_same:
            return stored.row(db, "goals", goal.uuid)
    return None
