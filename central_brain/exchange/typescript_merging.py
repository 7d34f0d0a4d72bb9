"""Merging the TypeScript ledger, and mending what an earlier import made of it.

A mend changes only what nobody has edited here, and is no revision: the source still decides the rest.
"""

import os
from collections import defaultdict

from central_brain.core import shell
from central_brain.exchange import goal_status
from central_brain.exchange.conflicts import is_held_back
from central_brain.exchange.foreign_merging import ForeignMerge
from central_brain.exchange.importers.typescript.memory import ALTERNATIVES
from central_brain.exchange.importers.typescript.source import FORMAT
from central_brain.exchange.outcome import Conflict, Outcome
from central_brain.exchange.queries import foreign, stored
from central_brain.exchange.validating import Incoming
from central_brain.ledger import edits
from central_brain.ledger.queries import records
from central_brain.ledger.rows import Row
from central_brain.ledger.transactions import Transaction

_FILLED_IN = {"project": "project_id", "aliases": "aliases", "source": "source", "tags": "tags"}


class TypeScriptMerge(ForeignMerge):
    def begin(self, tx: Transaction, project_id: int | None) -> None:
        super().begin(tx, project_id)
        self._held_back: list[tuple[Incoming, Row]] = []

    def take(self, item: Incoming) -> None:
        if item.table == "projects" and (written := item.row["root"]):
            # It is stored as it was typed, and nothing says where a relative one starts.
            root = os.path.realpath(self.tx.call.path(written)) if written[0] in "/~" else None
            if root != written and self._move(item.row["uuid"], written, root):
                return
            item = item._replace(row=item.row | {"root": root})
        super().take(item)

    def reconcile(self, item: Incoming, row: Row, local: Row) -> None:
        if is_held_back(item.table, local):
            self._held_back.append((item, row))  # Its contract and evidence come first.
        else:
            self._mend_and_reconcile(item, row, local, was_mended=False)

    def finish(self) -> None:
        held_back, self._held_back = self._held_back, []
        for item, row in held_back:
            was_mended = self._try_status(row)
            self._mend_and_reconcile(item, row, self._stored("goals", row), was_mended=was_mended)
        super().finish()

    def _move(self, uuid: str, written: str, root: str | None) -> bool:
        """Give its real folder to a project that was imported with the typed one."""
        local = stored.row(self.db, "projects", uuid)
        if not local or local["root"] != written:
            return False
        self.projects[uuid] = local["id"]
        if stored.has_project_at(self.db, root):
            join = shell.brain("project join", local["name"])
            message = f"{local['name']} is at {root}, where another project has begun. Run `{join}` there."
            self.outcome.conflicts.append(Conflict("projects", local["name"], message, fields=["root"]))
            self.outcome.unchanged += 1
        else:
            self.update("projects", local, {"root": root})
            self.outcome.updated["projects"] += 1
        return True

    def _mend_and_reconcile(self, item: Incoming, row: Row, local: Row, *, was_mended: bool) -> None:
        if changes := self._mends(item, row, local):
            self._change(item.table, local, changes, local["revision"])
            local = self._stored(item.table, local)
        if item.table in ("entries", "work", "goals") and local["revision"] > 1:
            row = self._sparing_edits(item, row, local)
        if item.table == "goals" and local["status"] == "blocked" != row["status"]:
            item = item._replace(given={"reason": ""} | item.given)  # So that the reason goes with the block.
        unchanged = self.outcome.unchanged
        super().reconcile(item, row, local)
        if (changes or was_mended) and self.outcome.unchanged > unchanged:
            self.outcome.unchanged -= 1
            self.outcome.updated[item.table] += 1

    def _mends(self, item: Incoming, row: Row, local: Row) -> Row:
        table = item.table
        if table == "solutions":
            return (
                {"verdict": "partial"} if (local["verdict"], row["verdict"]) == ("failed", "partial") else {}
            )
        if table not in edits.FIELDS or local.get("status") == "purged":
            return {}
        wanted = {key: column for key, column in _FILLED_IN.items() if row.get(column) and not local[column]}
        if item.given.get("came_later") and local["goal_id"]:
            wanted["goal"] = "goal_id"
        return {
            column: row[column]
            for key, column in wanted.items()
            if not self._is_set_by("edit", table, local, key)
        }

    def _sparing_edits(self, item: Incoming, row: Row, local: Row) -> Row:
        """The row without what would replace a record that has been used or changed here."""
        if item.table == "goals" and (known := foreign.import_before_last_move(self.db, local["id"], FORMAT)):
            is_news = row["updated_at"] > known
            return row if is_news else row | {key: local[key] for key in edits.FIELDS["goals"]["status"]}
        if item.given.get("has_lapsed") and not self._is_set_by("importer", "work", local, "status"):
            return row | {"status": local["status"]}
        adds_alternatives = item.table == "entries" and row["text"].startswith(
            f"{local['text']}\n\n{ALTERNATIVES}: "
        )
        if adds_alternatives and not self._is_set_by("importer", "entries", local, "status"):
            self.outcome.skipped["alternatives of a decision that was changed here"] += 1
            return row | {"text": local["text"], "digest": local["digest"]}
        return row

    def _try_status(self, row: Row) -> bool:
        """Put the source's status to the gates again. If they answer as before, nothing changes."""
        local = self._stored("goals", row)
        if foreign.was_contract_edited(self.db, local["id"]):
            return False
        self.db.execute("SAVEPOINT status")
        self._change(
            "goals", local, {key: row[key] for key in edits.FIELDS["goals"]["status"]}, local["revision"] + 1
        )
        trial = Outcome()
        goal_status.hold_to_gates(self.tx, defaultdict(set, goals={local["id"]}), trial)
        if has_moved := self._stored("goals", row)["status"] != local["status"]:
            self.outcome.conflicts += trial.conflicts
        else:
            self.db.execute("ROLLBACK TO status")
        self.db.execute("RELEASE status")
        return bool(has_moved)

    def _change(self, table: str, local: Row, changes: Row, revision: int) -> None:
        """`updated_at` stays, so that the source's later changes are still later."""
        if table in edits.FIELDS:
            noted = edits.note(
                self.db, table, local["id"], changes, at=self.tx.now, revision=revision, source="importer"
            )
            changes = changes | {"revision": revision, "edits": noted}
        self.update(table, local, changes)

    def _is_set_by(self, source: str, table: str, local: Row, field: str) -> bool:
        versions = edits.history(table, records.by_id(self.db, table, local["id"])).fields[field]
        return any(each.source == source for each in versions.latest)

    def _stored(self, table: str, row: Row) -> Row:
        return stored.row(self.db, table, row["uuid"]) or {}
