"""Merging validated records into the ledger by UUID. Either order of two merges gives the same records."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from central_brain.exchange import conflicts, fields, goal_status, labels, matching, secrets
from central_brain.exchange.numbering import Numbers
from central_brain.exchange.outcome import Conflict, Outcome
from central_brain.exchange.queries import contracts, stored
from central_brain.exchange.validating import Incoming
from central_brain.ledger import driver, edits, portable, text_index
from central_brain.ledger.portable import FIELDS, PREFIXES, REFERENCES
from central_brain.ledger.queries import records
from central_brain.ledger.rows import Row, marks
from central_brain.ledger.schema import Entry
from central_brain.ledger.transactions import Transaction
from central_brain.memory.entries import purging
from central_brain.memory.proposals import deciding
from central_brain.memory.rules import links
from central_brain.memory.rules.digests import digest_of

BOOKKEEPING = {*edits.COUNTERS, "amendments", "edits"}
_ABSENT = "link to an absent record"


class Merge:
    """Each chunk may come in a transaction of its own.

    A `row` is by column, with this ledger's ids. A `record` is by key, with UUIDs, as in an export.
    """

    tx: Transaction
    db: driver.Connection
    lists_overtaken = False
    """Whether an imported value that a later local edit replaced is reported as a conflict."""

    def __init__(self, path: str, outcome: Outcome, numbering: Numbers) -> None:
        self.path, self.outcome, self.numbering = path, outcome, numbering
        self.projects: dict[str, int | None] = {}
        self.purges: list[Incoming] = []
        """They wait for the end, where their traces are removed too."""

    def take_all(self, tx: Transaction, items: Sequence[Incoming]) -> None:
        self.tx, self.db = tx, tx.db
        self.changed: defaultdict[str, set[int]] = defaultdict(set)
        self._late: list[tuple[str, int, portable.Field, str]] = []
        self._wordings: list[tuple[str, str, int]] = []
        self.contested: dict[tuple[str, str], Row | None] = {}  # With each record as it was before.
        self._is_purging = items is self.purges
        self._undone = stored.made_by_undone_proposals(self.db)
        for item in items:
            try:
                self.take(item)
            except driver.dbapi.IntegrityError as error:
                self.outcome.left_out(self.path, item.line, item.row, error)
        self.finish()
        if self.changed["proposals"]:
            deciding.remove_undone_failures(tx)
        for (table, uuid), before in self.contested.items():
            self.outcome.conflicts += conflicts.in_record(self.db, table, uuid, before)
        goal_status.hold_to_gates(tx, self.changed, self.outcome)

    def purge(self, tx: Transaction) -> None:
        self.take_all(tx, self.purges)
        for item in self.purges:
            purging.erase(tx, tx.get(Entry, self.resolve("entries", item.row["uuid"]) or 0))
        if self.purges:
            self.outcome.conflicts[:] = conflicts.without_purged(self.db, self.outcome.conflicts)

    def take(self, item: Incoming) -> None:
        table, row = item.table, self._localised(item)
        if row is None and item.row.get("failure_id") in self._undone:
            self.outcome.unchanged += 1
        elif row is None:
            self.outcome.skipped[_ABSENT] += 1
        elif table == "projects":
            self._project(item, row)
        elif table == "events":
            self._event(item, row)
        elif "uuid" not in row:
            self._link(table, row)
        elif local := matching.same_record(self.db, table, row):
            if table == "entries" and row["status"] == "purged" != local["status"] and not self._is_purging:
                self.purges.append(item)
            else:
                self.reconcile(item, row, local)
        elif table == "failures" and row["uuid"] in self._undone:
            self.outcome.unchanged += 1
        elif matching.make_room(self.db, table, row):
            self.insert(item, row)
        else:
            self.outcome.unchanged += 1

    def finish(self) -> None:
        """Fill in the references whose targets came later."""
        self.db.executemany(
            "INSERT INTO events (uuid, at, kind, subject, goal_id, project_id, human, data) "
            "SELECT ?1, ?2, 'goal.merged', r.label, g.id, g.project_id, r.human, '{}' "
            "FROM requirements r JOIN goals g ON g.id = r.goal_id "
            "WHERE r.id = ?3 AND NOT EXISTS (SELECT 1 FROM events WHERE uuid = ?1)",
            self._wordings,
        )
        for table, number, field, uuid in self._late:
            if target := self.resolve(field.target or "", uuid):
                self.db.execute(f"UPDATE {table} SET {field.column} = ? WHERE id = ?", (target, number))
            else:
                self.outcome.skipped[_ABSENT] += 1

    def resolve(self, table: str, uuid: str) -> int | None:
        if table == "projects" and uuid in self.projects:
            return self.projects[uuid]
        return stored.id_of(self.db, table, uuid)

    def insert(self, item: Incoming, row: Row) -> int:
        table = item.table
        if item.number:
            row["id"] = self.numbering.id_of(table, row["uuid"])
        if table == "evidence":
            row["command"] = matching.command_of(self.db, row)
        row["id"] = self._write(
            table, row | _derived(table, row) | ({"active_seq": 0} if table == "goals" else {})
        )
        if item.number and row["id"] != item.number:
            self.outcome.renumbered[f"{PREFIXES[table]}{item.number}"] = f"{PREFIXES[table]}{row['id']}"
        self.outcome.added[table] += 1
        if table == "entries" and (targets := dict(links.targets(row["text"]))):
            self.db.executemany("INSERT INTO links VALUES (?, ?)", [(row["id"], each) for each in targets])
        if any(edits.kept_values(row.get("edits"))):
            self.contested[table, row["uuid"]] = None
        for field in REFERENCES[table]:
            if field.late and item.row[field.column] and not row[field.column]:
                self._late.append((table, row["id"], field, item.row[field.column]))
        self.changed[table].add(row["id"])
        self._search(table, row)
        return int(row["id"])

    def reconcile(self, item: Incoming, row: Row, local: Row) -> None:
        table = item.table
        is_waiting = any(item.row[field.column] and not row[field.column] for field in REFERENCES[table])
        if not (is_waiting or matching.differing(row, local)):
            self.outcome.unchanged += 1
            return
        ours, theirs = records.by_id(self.db, table, local["id"]), self.record_of(item, row)
        if table not in edits.FIELDS:
            self.outcome.unchanged += 1
            self.conflict(table, local, _differing(table, ours, theirs))
        elif table == "entries" and _is_reworded(ours, theirs):
            self.conflict(table, local, {"text"})
        else:
            self.store(table, local, ours, merged := fields.merge(self.db, table, ours, theirs))
            if self.lists_overtaken and not merged.is_news:
                self.conflict(table, local, _differing(table, ours, theirs))

    def update(self, table: str, local: Row, changes: Row) -> None:
        portable.update(self.db, table, local["id"], changes | _derived(table, changes))
        self.changed[table].add(local["id"])
        self._search(table, local)

    def conflict(self, table: str, local: Row, differing: set[str]) -> None:
        """Report that the local record was kept, though these columns differ."""
        if keys := [field.key for field in FIELDS[table] if field.column in differing - BOOKKEEPING]:
            id, name = stored.name_of(self.db, table, local["uuid"])
            message = f"The two versions of {name} differ. The local one was kept."
            self.outcome.conflicts.append(Conflict(table, id, message, "local", sorted(keys)))

    def store(self, table: str, local: Row, ours: Row, merged: fields.Merged) -> None:
        changes: Row = {}
        for field in FIELDS[table]:
            value, own = merged.record[field.key], ours[field.key]
            if value == own or (field.key != "edits" and secrets.is_masked_copy(value, own)):
                continue
            found = self.resolve(field.target, value) if field.target and value else value
            if field.target and value and not found:
                self._late.append((table, local["id"], field, value))
            else:
                changes[field.column] = 0 if found is None and not field.optional else found
        if merged.wording_at:
            self._wordings.append((merged.record["changed_event"], merged.wording_at, local["id"]))
        if merged.is_news or changes.keys() - {"edits"}:
            self.update(table, local, changes)
            self.outcome.updated[table] += 1
        else:
            portable.update(self.db, table, local["id"], changes)
            self.outcome.unchanged += 1
        if any(edits.kept_values(merged.record["edits"])):
            self.contested.setdefault((table, local["uuid"]), ours)

    def record_of(self, item: Incoming, row: Row) -> Row:
        found = {f.key: (item.row if f.target else row)[f.column] for f in FIELDS[item.table]}
        return found | self._as_known_here(found)

    def _as_known_here(self, values: Row) -> Row:
        """A project may have another UUID here."""
        number = self.projects.get(values.get("project") or "")
        return {"project": stored.uuid_of(self.db, "projects", number)} if number else {}

    def _localised(self, item: Incoming) -> Row | None:
        """The row with this ledger's ids, or None if it belongs to something that is absent."""
        row = labels.relabelled(item.row, self.numbering.label) if item.labels else dict(item.row)
        if item.table == "entries" and row["text"] != item.row["text"]:
            row["digest"] = digest_of(row["text"])
        for values in edits.kept_values(row.get("edits")):
            values |= labels.relabelled(values, self.numbering.label)
            values |= self._as_known_here(values)
        for field in REFERENCES[item.table]:
            uuid = row[field.column]
            found = uuid and self.resolve(field.target or "", uuid)
            may_lack = field.optional and (uuid is None or uuid in self.projects or item.table == "events")
            if not (found or field.late or may_lack):
                return None
            row[field.column] = found or (None if field.optional else 0)
        return row

    def _project(self, item: Incoming, row: Row) -> None:
        if found := stored.same_project(self.db, row):
            # Registered separately on two machines, it takes the same one of its two UUIDs on both.
            self.db.execute("UPDATE projects SET uuid = min(uuid, ?) WHERE id = ?", (row["uuid"], found))
            ours = records.by_id(self.db, "projects", found)
            if item.given:  # Another tool knows nothing of a project but its name and folder.
                self.outcome.unchanged += 1
            else:
                self.store(
                    "projects", ours | {"id": found}, ours, fields.merge(self.db, "projects", ours, row)
                )
        else:
            self.outcome.added["projects"] += 1
            found = self._write("projects", matching.with_free_name(self.db, row))
        self.projects[row["uuid"]] = found

    def _event(self, item: Incoming, row: Row) -> None:
        if self.resolve("events", row["uuid"]):
            self.outcome.unchanged += 1
        else:
            self._write("events", row | {"seq": self.numbering.event_seq(self.db, item.line or 0)})
            self.outcome.added["events"] += 1

    def _link(self, table: str, row: Row) -> None:
        if table == "work_dependencies" and contracts.would_cycle(
            self.db, row["work_id"], row["depends_on_id"]
        ):
            self.outcome.skipped["dependency that would form a cycle"] += 1
        elif self._write(table, row, "OR IGNORE"):
            self.outcome.added[table] += 1
            self._search(table, row)
        else:
            self.outcome.unchanged += 1

    def _search(self, table: str, row: Row) -> None:
        if (searched := text_index.SEARCHED.get(table)) and row[searched.id_column]:
            self.tx.to_index.add((searched.kind, row[searched.id_column]))

    def _write(self, table: str, row: Row, how: str = "") -> int:
        values = [portable.encoded(value) if type(value) in (list, dict) else value for value in row.values()]
        cursor = self.db.execute(_insertion(table, tuple(row), how), values)
        return (cursor.lastrowid or 0) if cursor.rowcount else 0


def _differing(table: str, ours: Row, theirs: Row) -> set[str]:
    """The columns that differ in more than their secrets and ids."""
    ours, theirs = secrets.masked(table, ours)[0], secrets.masked(table, theirs)[0]
    return {
        field.column
        for field in FIELDS[table]
        if not labels.differ_only_in_ids(field.key, ours[field.key], theirs[field.key])
    }


def _is_reworded(ours: Row, theirs: Row) -> bool:
    """An entry's text never changes, so the other ledger did not write this."""
    texts = (edits.masked(each["text"].strip())[0] for each in (ours, theirs))
    return "purged" not in (ours["status"], theirs["status"]) and not labels.differ_only_in_ids(
        "text", *texts
    )


@cache
def _insertion(table: str, columns: tuple[str, ...], how: str) -> str:
    names = ", ".join(f'"{column}"' for column in columns)
    return f"INSERT {how} INTO {table} ({names}) VALUES ({marks(len(columns))})"


def _derived(table: str, values: Row) -> Row:
    """The local columns that follow from these. A command, or the place where one runs, needs accepting."""
    if table == "entries" and "title" in values:
        return {"title_key": links.key(values["title"]) or None}
    if table in ("requirements", "failures") and (values.get("command") or values.get("cwd")):
        return {"imported": True}
    return {}
