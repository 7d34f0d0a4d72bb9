"""Merging Markdown files: a spec whose goal follows it, and files that were once imported as plain notes."""

from central_brain.exchange import spec_matching
from central_brain.exchange.foreign_merging import ForeignMerge, is_imported, latest_import
from central_brain.exchange.importers import spec_kit
from central_brain.exchange.importers.records import HERE
from central_brain.exchange.outcome import Conflict
from central_brain.exchange.queries import foreign, stored
from central_brain.exchange.validating import Incoming
from central_brain.ledger.rows import Row
from central_brain.ledger.schema import Entry
from central_brain.ledger.transactions import Transaction
from central_brain.memory.entries import credit

FORMATS = ("markdown", "backlog", "spec-kit", "agentbrain", "coding-brain")

_ENDED = ("completed", "cancelled")
_REREAD = "A later import read its file as"
_UNLISTED = {"status": "cancelled", "reason": "The spec's tasks no longer list it."}


class MarkdownMerge(ForeignMerge):
    def begin(self, tx: Transaction, project_id: int | None) -> None:
        super().begin(tx, project_id)
        self._specs: dict[str, Row] = {}  # The goal that each spec of this chunk became earlier.
        self._listed: set[str] = set()  # The UUIDs of the parts of this chunk's specs.
        self._known_specs: list[tuple[Row, bool]] = []  # Of this chunk, with whether their tasks were read.
        self._spec_goals: set[str] = set()  # The goals of all this import's specs.
        self._renamed: dict[str, str] = {}  # The UUID that a spec's part has here, by the one it was given.

    def take(self, item: Incoming) -> None:
        if file := item.given.get("not_an_entry"):
            self._forget(self._imported_as(item.row["uuid"], file), item.row["text"])
        elif item.given.get("was", item.row.get("uuid")) != item.row.get("uuid"):
            self._take_reread(item)
        elif "criteria" in item.given:
            self._take_spec(item)
        elif "part" in item.given:
            self._take_part(item)
        elif item.table == "goal_projects" and self._needs_no_project(item.row):
            self.outcome.unchanged += 1
        elif item.table in ("goal_projects", "work_serves", "work_dependencies"):
            super().take(item._replace(row={k: self._renamed.get(v, v) for k, v in item.row.items()}))
        else:
            super().take(item)

    def _needs_no_project(self, link: Row) -> bool:
        """A goal stays in the project that it was first imported into, and a global one has none."""
        return link["goal_id"] in self._specs or (link["project_id"] == HERE and not self.projects[HERE])

    def _take_reread(self, item: Incoming) -> None:
        """A file that an earlier release read as a plain note. What was done to that entry here stands."""
        uuid, row = item.row["uuid"], item.row
        if self.resolve(item.table, uuid):
            return super().take(item)
        earlier = stored.row(self.db, "entries", item.given["was"])
        head = self._imported_as(item.given["was"], item.given.get("file"))
        is_decided = earlier and not head and not (earlier["reason"] or "").startswith(_REREAD)
        if earlier and is_decided and (item.table == "entries" or earlier["status"] == "purged"):
            return self.outcome.skip("note that was corrected or forgotten here", None)
        super().take(item)
        if head and (number := self.resolve(item.table, uuid)):
            if item.table == "entries":
                self._supersede(head["id"], number)
                credit.carry_over(self.tx, [self.tx.get(Entry, head["id"])], self.tx.get(Entry, number))
            else:
                self._forget(head, f"work ({row['aliases'][0]})")
        return None

    def _imported_as(self, uuid: str, file: str | None) -> Row | None:
        """The live entry that an import made of a file, known by its words or else by its place."""
        if not self.resolve("entries", uuid) and file in self._files:
            uuid = stored.uuid_of(self.db, "entries", self._files[file])
        entry = stored.row(self.db, "entries", uuid)
        return latest_import(self.db, entry) if entry and is_imported(entry) else None

    def _forget(self, entry: Row | None, what: str) -> None:
        if entry and entry["revision"] == 1:
            self._revise("entries", entry, {"status": "forgotten", "reason": f"{_REREAD} {what}."})

    def _take_spec(self, item: Incoming) -> None:
        given = item.row["uuid"]
        uuid = spec_matching.goal_uuid(self.db, item, self.projects[HERE], self._spec_goals)
        self._spec_goals.add(uuid)
        self._renamed[given] = uuid
        self._specs.pop(given, None)
        item = item._replace(row=item.row | {"uuid": uuid})
        if goal := stored.row(self.db, "goals", uuid):
            self._specs[given] = goal
            self._known_specs.append((goal, item.given["lists_work"]))
        if goal and goal["status"] != "draft":
            self._refuse_change(goal, item.table, item.row)
        else:
            super().take(item)

    def _take_part(self, item: Incoming) -> None:
        goal, uuid = self._specs.get(item.row["goal_id"]), self._renamed.get(item.row["goal_id"], "")
        row = item.row | {"goal_id": uuid, "uuid": spec_kit.part(uuid, item.given["part"])}
        self._renamed[item.row["uuid"]] = row["uuid"]
        self._listed.add(row["uuid"])
        if goal and goal["status"] != "draft" and item.table != "work":
            self._refuse_change(goal, item.table, row)
        elif goal and goal["status"] in _ENDED:
            self.outcome.skip("task of a goal that has ended", None)
        else:
            local = stored.row(self.db, "work", row["uuid"]) if item.table == "work" else None
            if local and local["revision"] == 1 and _UNLISTED.items() <= local.items():
                self._revise("work", local, {"status": "open", "reason": None}, is_revision=False)
            if goal and item.table == "work":
                row["project_id"] = goal["project_id"] and stored.uuid_of(
                    self.db, "projects", goal["project_id"]
                )
            super().take(item._replace(row=row))

    def finish(self) -> None:
        super().finish()
        for goal, lists_work in self._known_specs:
            if goal["status"] == "draft":
                self._drop_unlisted(goal, "requirements", {"removed": True})
                self._drop_unlisted(goal, "questions", {"answer": "The spec no longer asks."})
            if lists_work and goal["status"] not in _ENDED:
                self._drop_unlisted(goal, "work", _UNLISTED)
        self._known_specs.clear()
        self._specs.clear()
        self._listed.clear()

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
            if is_imported(line) and line["uuid"] not in self._listed:
                self._revise(table, line, changes, is_revision=False)
