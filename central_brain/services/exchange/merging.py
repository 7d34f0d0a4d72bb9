"""Merging checked records into the ledger by UUID. Either order of two merges gives the same records."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from central_brain.context.rows import Row, marks
from central_brain.rules import links
from central_brain.services.exchange import labels, matching, settling
from central_brain.services.exchange.checking import Checked
from central_brain.services.exchange.numbering import Numbering
from central_brain.services.exchange.outcome import Outcome
from central_brain.services.knowledge import purging
from central_brain.services.knowledge.storing import digest_of
from central_brain.services.transactions import Transaction
from central_brain.store import driver, portable
from central_brain.store.portable import FIELDS, PREFIXES, REFERENCES
from central_brain.store.schema import Entry

BOOKKEEPING = {"updated_at", "revision", "active_at", "amendments"}
_ABSENT = "link to an absent record"
_NEVER_CHANGED = ("evidence", "waivers", "credits", "solutions")
_NEVER_REWORDED = ("entries", "proposals")
_GOAL_WORDING = ("title", "objective", "paths")
_SEARCHED = {
    "entries": ("entry", "id"),
    "goals": ("goal", "id"),
    "goal_projects": ("goal", "goal_id"),
    "requirements": ("goal", "goal_id"),
    "failures": ("failure", "id"),
    "solutions": ("failure", "failure_id"),
}


class Merge:
    """Each chunk may come in a transaction of its own."""

    tx: Transaction
    db: driver.Connection

    def __init__(self, path: str, outcome: Outcome, numbering: Numbering) -> None:
        self.path, self.outcome, self.numbering = path, outcome, numbering
        self.projects: dict[str, int | None] = {}
        self.purges: list[Checked] = []
        """They wait for the end, where their traces are removed too."""

    def take_all(self, tx: Transaction, items: Iterable[Checked]) -> None:
        self.tx, self.db = tx, tx.db
        self.changed: defaultdict[str, set[int]] = defaultdict(set)
        self._late: list[tuple[str, int, portable.Field, str]] = []
        self._is_purging = items is self.purges
        for item in items:
            try:
                self.take(item)
            except driver.dbapi.IntegrityError as error:
                self.outcome.left_out(self.path, item.line, item.row, error)
        self.finish()
        settling.settle(tx, self.changed, self.outcome)

    def purge(self, tx: Transaction) -> None:
        self.take_all(tx, self.purges)
        for item in self.purges:
            purging.erase(tx, tx.get(Entry, self.resolve("entries", item.row["uuid"]) or 0))

    def take(self, item: Checked) -> None:
        table, row = item.table, self._localised(item)
        if row is None:
            self.outcome.skipped[_ABSENT] += 1
        elif table == "projects":
            self.projects[row["uuid"]] = self._project(row)
        elif table == "events":
            self._event(item, row)
        elif "uuid" not in row:
            self._link(table, row)
        elif local := matching.by_uuid(self.db, table, row["uuid"]):
            if table == "entries" and row["status"] == "purged" != local["status"] and not self._is_purging:
                self.purges.append(item)
            else:
                self.reconcile(item, row, local)
        elif matching.make_room(self.db, table, row):
            self.insert(item, row)
        else:
            self.outcome.unchanged += 1

    def finish(self) -> None:
        """Fill in the references whose targets came later."""
        for table, number, field, uuid in self._late:
            if target := self.resolve(field.target or "", uuid):
                self.db.execute(f"UPDATE {table} SET {field.column} = ? WHERE id = ?", (target, number))
            else:
                self.outcome.skipped[_ABSENT] += 1

    def resolve(self, table: str, uuid: str) -> int | None:
        if table == "projects" and uuid in self.projects:
            return self.projects[uuid]
        found = self.db.execute(f"SELECT rowid FROM {table} WHERE uuid = ?", (uuid,)).fetchone()
        return found[0] if found else None

    def insert(self, item: Checked, row: Row) -> int:
        table = item.table
        if item.number:
            row["id"] = self.numbering.id_of(table, row["uuid"])
        row["id"] = self._write(
            table, row | _derived(table, row) | ({"active_seq": 0} if table == "goals" else {})
        )
        if item.number and row["id"] != item.number:
            self.outcome.renumbered[f"{PREFIXES[table]}{item.number}"] = f"{PREFIXES[table]}{row['id']}"
        self.outcome.added[table] += 1
        if table == "entries" and (targets := dict(links.targets(row["text"]))):
            self.db.executemany("INSERT INTO links VALUES (?, ?)", [(row["id"], each) for each in targets])
        self._after(item, row)
        return int(row["id"])

    def reconcile(self, item: Checked, row: Row, local: Row) -> None:
        table, differing = item.table, self.differences(item, row, local)
        if not differing:
            self.outcome.unchanged += 1
        elif table == "entries" and "text" in differing and "purged" not in (row["status"], local["status"]):
            self.conflict(table, local, "local", {"text"})
        elif table in _NEVER_CHANGED or not self.wins(item, row, local):
            self.outcome.unchanged += 1
            self.conflict(table, local, "local", differing)
        else:
            if local["revision"] > 1 and row["revision"] <= local["revision"]:
                self.conflict(table, local, "imported", differing)
            changes = {key: row[key] for key in differing}
            self.update(table, local, changes)
            self._after(item, local | changes)

    def differences(self, item: Checked, row: Row, local: Row) -> set[str]:
        """The columns that differ. The row takes the local value of those that only seem to."""
        table = item.table
        if table == "goals":
            if row["active_at"] > local["active_at"]:
                self.update(table, local, {"active_at": row["active_at"]})
            row["active_at"] = local["active_at"] = max(row["active_at"], local["active_at"])
            self._share_wording(row, local)
        if table in _NEVER_REWORDED or all(row[key] == local[key] for key in ("updated_at", "revision")):
            for key in matching.differing(row, local):
                if labels.differ_only_in_ids(key, local[key], row[key]):
                    row[key] = local[key]
        if table == "entries" and row["text"].strip() == local["text"].strip() != "":
            row["text"], row["digest"] = local["text"], local["digest"]
        return matching.differing(row, local)

    def wins(self, item: Checked, row: Row, local: Row) -> bool:
        table = item.table
        if table == "goals" and settling.is_held_back(local) and row["revision"] < local["revision"]:
            return False
        # Two machines can make the same change in the same second, and then only their events differ.
        late = [field for field in REFERENCES[table] if field.late]
        theirs = [item.row[field.column] or "" for field in late]
        ours = [matching.uuid_of(self.db, field.target or "", local[field.column]) for field in late]
        return (matching.precedence(table, row), theirs) > (matching.precedence(table, local), ours)

    def update(self, table: str, local: Row, changes: Row) -> None:
        changes = changes | _derived(table, changes)
        columns = ", ".join(f'"{key}" = ?' for key in changes)
        values = [*map(portable.encoded, changes.values()), local["id"]]
        self.db.execute(f"UPDATE {table} SET {columns} WHERE id = ?", values)
        self.outcome.updated[table] += 1
        self._search(table, local)

    def conflict(self, table: str, local: Row, kept: str, differing: set[str]) -> None:
        if fields := [field.key for field in FIELDS[table] if field.column in differing - BOOKKEEPING]:
            name = (
                f"{PREFIXES[table]}{local['id']}" if table in PREFIXES else local.get("label", local["uuid"])
            )
            message = f"The two versions of {name} differ. The {kept} one was kept."
            self.outcome.conflict(table, name, message, kept=kept, fields=fields)

    def _share_wording(self, row: Row, local: Row) -> None:
        """An amended part of a goal keeps its wording, whichever version of the rest stands."""
        theirs, ours = Counter(row["amended"] or ()), Counter(local["amended"] or ())
        if kept := {key for key in _GOAL_WORDING if ours[key] > theirs[key] and row[key] != local[key]}:
            self.conflict("goals", local, "local", kept)
        shared = {key: row[key] for key in _GOAL_WORDING if theirs[key] > ours[key]}
        shared["amended"] = sorted((theirs | ours).elements()) or None
        if theirs - ours:
            self.update("goals", local, shared)
        local.update(shared)
        row.update({key: local[key] for key in (*kept, "amended")})

    def _localised(self, item: Checked) -> Row | None:
        """The row with this ledger's ids, or None if it belongs to something that is absent."""
        row = labels.relabelled(item.row, self.numbering.label) if item.labels else dict(item.row)
        if item.table == "entries" and row["text"] != item.row["text"]:
            row["digest"] = digest_of(row["text"])
        for field in REFERENCES[item.table]:
            uuid = row[field.column]
            found = uuid and self.resolve(field.target or "", uuid)
            may_lack = field.optional and (uuid is None or uuid in self.projects or item.table == "events")
            if not (found or field.late or may_lack):
                return None
            row[field.column] = found or (None if field.optional else 0)
        return row

    def _project(self, row: Row) -> int:
        if found := matching.project(self.db, row):
            # Registered separately on two machines, it takes the same one of its two UUIDs on both.
            self.db.execute("UPDATE projects SET uuid = min(uuid, ?) WHERE id = ?", (row["uuid"], found))
            self.outcome.unchanged += 1
            return found
        self.outcome.added["projects"] += 1
        return self._write("projects", matching.unclashed(self.db, row))

    def _event(self, item: Checked, row: Row) -> None:
        if self.resolve("events", row["uuid"]):
            self.outcome.unchanged += 1
        else:
            self._write("events", row | {"seq": self.numbering.event_seq(self.db, item.line or 0)})
            self.outcome.added["events"] += 1

    def _link(self, table: str, row: Row) -> None:
        if table == "work_dependencies" and matching.would_cycle(
            self.db, row["work_id"], row["depends_on_id"]
        ):
            self.outcome.skipped["dependency that would form a cycle"] += 1
        elif self._write(table, row, "OR IGNORE"):
            self.outcome.added[table] += 1
            self._search(table, row)
        else:
            self.outcome.unchanged += 1

    def _after(self, item: Checked, row: Row) -> None:
        for field in REFERENCES[item.table]:
            if field.late and item.row[field.column] and not row[field.column]:
                self._late.append((item.table, row["id"], field, item.row[field.column]))
        self.changed[item.table].add(row["id"])
        self._search(item.table, row)

    def _search(self, table: str, row: Row) -> None:
        if table in _SEARCHED:
            self.tx.to_index.add((_SEARCHED[table][0], row[_SEARCHED[table][1]]))

    def _write(self, table: str, row: Row, how: str = "") -> int:
        values = [portable.encoded(value) if type(value) in (list, dict) else value for value in row.values()]
        cursor = self.db.execute(_insertion(table, tuple(row), how), values)
        return (cursor.lastrowid or 0) if cursor.rowcount else 0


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
