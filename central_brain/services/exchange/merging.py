"""Merging portable records into the ledger by UUID. Either order of two merges gives the same records."""

from collections import Counter
from typing import Any
from uuid import NAMESPACE_URL, uuid5

from central_brain.context.rows import Row
from central_brain.rules import limits, links
from central_brain.rules.masking import mask
from central_brain.rules.text import title_of
from central_brain.services.exchange import matching
from central_brain.services.knowledge.storing import digest_of
from central_brain.services.proposals import queue
from central_brain.services.transactions import Transaction
from central_brain.store import driver, portable
from central_brain.store.portable import FIELDS, PREFIXES

HELD_BACK = "It was imported as"
"""Opens the reason of a goal whose imported status the gates refused."""
_NEVER_CHANGED = ("events", "evidence", "waivers", "credits", "solutions")
_BOOKKEEPING = {"updated_at", "revision", "active_at"}
_NOT_TEXT = {
    "uuid",
    "digest",
    "key",
    "manifest",
    "lock_manifest",
    "content",
    "fingerprint",
    "root",
    "worktree",
}
_SEARCHED = {
    "entries": ("entry", "id"),
    "goals": ("goal", "id"),
    "goal_projects": ("goal", "goal_id"),
    "requirements": ("goal", "goal_id"),
    "failures": ("failure", "id"),
    "solutions": ("failure", "failure_id"),
}


class Invalid(ValueError):
    """A record that cannot be stored. The rest go on."""


class Merge:
    def __init__(self, tx: Transaction, *, foreign: bool, here: int | None, last_ids: dict[str, int]) -> None:
        self.tx, self.db, self.foreign = tx, tx.db, foreign
        self.added: Counter[str] = Counter()
        self.updated: Counter[str] = Counter()
        self.skipped: Counter[str] = Counter()
        self.unchanged = self.masked = 0
        self.conflicts: list[Row] = []
        self.renumbered: dict[str, str] = {}
        self.purged: list[int] = []
        self.changed: dict[str, set[int]] = {
            table: set() for table in ("goals", "requirements", "work", "evidence")
        }
        self.seen: dict[str, set[int]] = {
            table: set() for table in ("requirements", "work", "evidence", "failures")
        }
        """The local rows that the source also has."""
        self._projects: dict[str, int | None] = {".": here}
        self._last_ids = last_ids
        files = "SELECT source, id FROM entries WHERE status = 'active' AND source LIKE 'file:%'"
        self._files: dict[str, int] = dict(self.db.execute(files).fetchall()) if foreign else {}
        self._late: list[tuple[str, int, portable.Field, str]] = []

    def take(self, record: Row) -> None:
        table = record.get("table")
        if not isinstance(table, str) or table not in FIELDS:
            raise Invalid("it names no known table")
        row = self._row(table, record)
        try:
            if row is None:
                self.skipped["link to an absent record"] += 1
            elif table == "projects":
                self._projects[record["uuid"]] = self._project(row)
            elif "uuid" not in row:
                self._link(table, row)
            elif local := matching.by_uuid(self.db, table, row["uuid"]):
                self._reconcile(table, record, row, local)
            elif matching.make_room(self.db, table, row):
                number = self._insert(table, record, row)
                if self.foreign and table == "entries":
                    self._retire_earlier(record, row, number)
            else:
                self.unchanged += 1
        except driver.dbapi.IntegrityError as error:
            raise Invalid(str(error)) from error

    def finish(self) -> None:
        """Fill in the references whose targets came later."""
        for table, number, field, uuid in self._late:
            if target := self._resolve(field.target or "", uuid):
                self.db.execute(f"UPDATE {table} SET {field.column} = ? WHERE id = ?", (target, number))
            else:
                self.skipped["link to an absent record"] += 1

    def _row(self, table: str, record: Row) -> Row | None:
        """The record's checked and masked columns, or None if it belongs to something that is absent."""
        now, human = self.tx.now, self.tx.call.human
        made = record.get("created_at") or now
        defaults = {"human": human, "created_at": made, "updated_at": made, "active_at": made, "at": now}
        if table == "entries" and isinstance(text := record.get("text"), str):
            defaults |= {"title": title_of(mask(text)[0]), "digest": "", "category": "fact"}
        row: Row = {}
        for field in FIELDS[table]:
            value = record.get(field.key)
            value = defaults.get(field.key, field.default) if value is None else value
            if problem := field.problem(value):
                raise Invalid(problem)
            if field.target:
                found = value and self._resolve(field.target, value)
                if not (found or field.late or value in (None, ".") or table == "events"):
                    return None
                if not (found or field.late or field.optional):
                    return None
                value = found or (None if field.optional else 0)
            elif field.key not in _NOT_TEXT and not field.key.endswith("_at"):
                value = self._cleaned(value)
            row[field.column] = value
        if table == "proposals" and not (
            queue.is_well_formed(row["change"]) or (row["status"] == "purged" and not row["change"])
        ):
            raise Invalid("`change` is not one that Brain can apply")
        if table == "entries" and row["status"] != "purged":
            row["digest"] = digest_of(portable.encoded(row["text"]))
        return row

    def _cleaned(self, value: Any, depth: int = 0) -> Any:
        if depth > limits.NESTING:
            raise Invalid("it is nested too deeply")
        if isinstance(value, list):
            return [self._cleaned(item, depth + 1) for item in value]
        if isinstance(value, dict):
            return {key: self._cleaned(item, depth + 1) for key, item in value.items()}
        if not isinstance(value, str):
            return value
        # Brain itself stores texts a little past the limit, such as a decision that quotes a reason.
        if len(value) > limits.TEXT_BYTES * (1 if self.foreign else 4):
            raise Invalid(f"a text is past the limit of {limits.TEXT_BYTES // 1024} KiB")
        text, count = mask(portable.encoded(value.replace("\0", "")))
        self.masked += count
        return text

    def _resolve(self, table: str, uuid: str) -> int | None:
        if table == "projects" and uuid in self._projects:
            return self._projects[uuid]
        found = self.db.execute(
            f"SELECT rowid FROM {table} WHERE uuid = ?", (portable.encoded(uuid),)
        ).fetchone()
        return found[0] if found else None

    def _project(self, row: Row) -> int:
        if found := matching.project(self.db, row):
            # Registered separately on two machines, it takes the same one of its two UUIDs on both.
            self.db.execute("UPDATE projects SET uuid = min(uuid, ?) WHERE id = ?", (row["uuid"], found))
            self.unchanged += 1
            return found
        self.added["projects"] += 1
        return self._write("projects", matching.unclashed(self.db, row))

    def _link(self, table: str, row: Row) -> None:
        if table == "work_dependencies" and matching.would_cycle(
            self.db, row["work_id"], row["depends_on_id"]
        ):
            self.skipped["dependency that would form a cycle"] += 1
        elif self._write(table, row, "OR IGNORE"):
            self.added[table] += 1
            self._note(table, row)
        else:
            self.unchanged += 1

    def _insert(self, table: str, record: Row, row: Row) -> int:
        wanted = record.get("id")
        if table in PREFIXES and type(wanted) is int and 0 < wanted < 2**40:
            row["id"] = matching.free_id(self.db, table, wanted, self._last_ids.get(table, 0))
            if row["id"] != wanted:
                self.renumbered[f"{PREFIXES[table]}{wanted}"] = f"{PREFIXES[table]}{row['id']}"
        if table == "events":
            row["subject"] = self.renumbered.get(row["subject"], row["subject"])
        extra = {"active_seq": 0} if table == "goals" else {"imported": True} if _runs(table, row) else {}
        row["id"] = self._write(table, row | extra)
        self.added[table] += 1
        self._saw(table, row)
        self._after(table, record, row)
        return int(row["id"])

    def _reconcile(self, table: str, record: Row, row: Row, local: Row) -> None:
        self._saw(table, local)
        if table == "goals" and not self.foreign:
            latest = max(row["active_at"], local["active_at"])
            if latest != local["active_at"]:
                self._update(table, local["id"], {"active_at": latest})
            row["active_at"] = local["active_at"] = latest
        given = {f.column for f in FIELDS[table] if not self.foreign or record.get(f.key) is not None}
        given -= {"label", "project_id", "human", "created_at"} if self.foreign else {"label"}
        differing = {
            key for key in given if row[key] != local[key] and not (key == "seq" and row[key] == -local[key])
        }
        ignored = _BOOKKEEPING if self.foreign else set()
        if table == "events" or not differing - ignored:
            self.unchanged += 1
        elif table == "entries" and "text" in differing and "purged" not in (row["status"], local["status"]):
            self._changed_text(record, row, local)
        elif table in _NEVER_CHANGED or not self._wins(table, record, row, local):
            self.unchanged += 1
            if differing - _BOOKKEEPING:
                self._conflict(table, local, "local", differing)
        else:
            if row["revision"] <= local["revision"] and differing - _BOOKKEEPING and local["revision"] > 1:
                self._conflict(table, local, "imported", differing)
            changes = {key: row[key] for key in differing}
            self._update(table, local["id"], changes | ({"imported": True} if _runs(table, changes) else {}))
            self._after(table, record, local | changes)

    def _wins(self, table: str, record: Row, row: Row, local: Row) -> bool:
        if (
            table == "goals"
            and (local["reason"] or "").startswith(HELD_BACK)
            and row["revision"] < local["revision"]
        ):
            return False
        if self.foreign and local["revision"] == 1:
            return (
                matching.stage(table, row) >= matching.stage(table, local)
                and row["updated_at"] >= local["updated_at"]
            )
        # Two machines can make the same change in the same second, and then only their events differ.
        late = [field for field in FIELDS[table] if field.late]
        theirs = [record.get(field.key) or "" for field in late]
        ours = [matching.uuid_of(self.db, field.target or "", local[field.column]) for field in late]
        return (matching.precedence(table, row), theirs) > (matching.precedence(table, local), ours)

    def _changed_text(self, record: Row, row: Row, local: Row) -> None:
        """No entry is overwritten. A foreign note that was edited at its source becomes a correction."""
        uuid = str(uuid5(NAMESPACE_URL, f"{row['uuid']}:{row['digest']}"))
        if matching.by_uuid(self.db, "entries", uuid):
            self.unchanged += 1
            return
        head = matching.latest_import(self.db, local) if self.foreign else None
        if head is None:
            self._conflict("entries", local, "local", {"text"})
            return
        number = self._insert("entries", record, row | {"uuid": uuid, "project_id": head["project_id"]})
        changes = {"status": "superseded", "superseded_by_id": number, "updated_at": self.tx.now}
        self._update("entries", head["id"], changes | {"revision": head["revision"] + 1})
        self._note("entries", head)

    def _retire_earlier(self, record: Row, row: Row, number: int) -> None:
        """An edited file supersedes what it said before, and a closed issue ends the work that it was."""
        change = "updated_at = ?1, revision = revision + 1"
        if earlier := self._files.pop(row["source"], None):
            self.db.execute(
                f"UPDATE entries SET status = 'superseded', superseded_by_id = ?2, {change} WHERE id = ?3",
                (self.tx.now, number, earlier),
            )
            self.updated["entries"] += 1
            self.tx.to_index.add(("entry", earlier))
        done = f"UPDATE work SET status = 'done', {change} WHERE uuid = ?2 AND status IN ('open', 'claimed')"
        if record.get("closes") and self.db.execute(done, (self.tx.now, record["closes"])).rowcount:
            self.updated["work"] += 1

    def _after(self, table: str, record: Row, row: Row) -> None:
        for field in FIELDS[table]:
            if field.late and record.get(field.key) and not row[field.column]:
                self._late.append((table, row["id"], field, record[field.key]))
        if table == "entries":
            self.db.execute("DELETE FROM links WHERE entry_id = ?", (row["id"],))
            targets = [(row["id"], portable.encoded(target)) for target in dict(links.targets(row["text"]))]
            self.db.executemany("INSERT INTO links VALUES (?, ?)", targets)
            key = portable.encoded(links.key(row["title"])) or None
            self.db.execute("UPDATE entries SET title_key = ? WHERE id = ?", (key, row["id"]))
            self.purged += [row["id"]] if row["status"] == "purged" else []
        self._note(table, row)

    def _saw(self, table: str, row: Row) -> None:
        if table in self.seen:
            self.seen[table].add(row["id"])

    def _note(self, table: str, row: Row) -> None:
        if table in _SEARCHED:
            self.tx.to_index.add((_SEARCHED[table][0], row[_SEARCHED[table][1]]))
        if table in self.changed:
            self.changed[table].add(row["id"])

    def _write(self, table: str, row: Row, how: str = "") -> int:
        columns, marks = ", ".join(f'"{key}"' for key in row), ", ".join("?" * len(row))
        values = [portable.encoded(value) for value in row.values()]
        cursor = self.db.execute(f"INSERT {how} INTO {table} ({columns}) VALUES ({marks})", values)
        return (cursor.lastrowid or 0) if cursor.rowcount else 0

    def _update(self, table: str, number: int, changes: Row) -> None:
        columns = ", ".join(f'"{key}" = ?' for key in changes)
        values = [*map(portable.encoded, changes.values()), number]
        self.db.execute(f"UPDATE {table} SET {columns} WHERE id = ?", values)
        self.updated[table] += 1

    def _conflict(self, table: str, local: Row, kept: str, differing: set[str]) -> None:
        name = f"{PREFIXES[table]}{local['id']}" if table in PREFIXES else local.get("label", local["uuid"])
        self.conflicts.append(
            {"table": table, "id": name, "kept": kept, "fields": sorted(differing - _BOOKKEEPING)}
        )


def _runs(table: str, row: Row) -> bool:
    """Whether the row brings a command, or changes where one runs."""
    return table in ("requirements", "failures") and bool(row.get("command") or row.get("cwd"))
