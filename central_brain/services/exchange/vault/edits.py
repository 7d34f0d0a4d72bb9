"""Taking a person's edits and new notes into the ledger."""

from collections import Counter
from typing import Any
from uuid import NAMESPACE_URL, uuid5

from sqlalchemy import select

from central_brain.adapters.frontmatter import Malformed
from central_brain.context.caller import Call
from central_brain.rules import limits
from central_brain.services import projects
from central_brain.services.exchange.vault.folder import Folder, Written, digest
from central_brain.services.exchange.vault.notes import CATEGORIES, Note
from central_brain.services.knowledge import credit, storing
from central_brain.services.knowledge.writing import needs_owner
from central_brain.services.proposals import queue
from central_brain.services.transactions import Transaction, transaction
from central_brain.store.schema import Credit, Entry, Project

_GENERATED = ("goal", "failure", "index", "state")
_MOST_CREDITS = 1000


def import_edits(call: Call, path: str, dry_run: bool) -> dict[str, Any]:
    folder = Folder(path)
    names = list(folder.notes())
    with transaction(call, rehearsal=dry_run) as tx:
        importer = _Importer(tx, folder, set(names))
        for name in names:
            try:
                importer.take(name)
            except Malformed as error:
                importer.problems.append({"file": name, "line": error.line, "message": error.message})
            except OSError as error:
                importer.problems.append({"file": name, "line": 1, "message": error.strerror})
    if not dry_run:
        folder.save()
    counts = importer.counts
    return {
        "added": {"entries": counts["added"]} if counts["added"] else {},
        "updated": {"entries": counts["superseded"]} if counts["superseded"] else {},
        "unchanged": counts["unchanged"],
        "proposed": importer.proposed,
        "conflicts": importer.conflicts,
        "problems": importer.problems,
        "masked": counts["masked"],
    }


class _Importer:
    def __init__(self, tx: Transaction, folder: Folder, present: set[str]) -> None:
        self.tx, self.folder = tx, folder
        self.counts: Counter[str] = Counter()
        self.proposed: list[str] = []
        self.conflicts: list[dict[str, Any]] = []
        self.problems: list[dict[str, Any]] = []
        self.known = set(tx.session.scalars(select(Entry.uuid)))
        self.missing = {r["uuid"]: name for name, r in folder.files.items() if name not in present}

    def take(self, name: str) -> None:
        data, record = self.folder.read(name) or b"", self.folder.files.get(name)
        found = digest(data)
        if record and record["table"] != "entries":
            if found != record["hash"]:
                self._conflict(name, "It is generated, so edits are not imported. Delete it to renew it.")
            return
        if record and found == record["hash"] and record["uuid"] in self.known:
            self.counts["unchanged"] += 1
            return
        note = Note(name, data)
        if not record and note.uuid and note.category in _GENERATED:
            return
        if not record and note.uuid in self.missing:
            self.folder.files[name] = self.folder.files.pop(self.missing.pop(note.uuid))
            self.take(name)
        elif record:
            self._take_known(name, note, record, found)
        elif note.text:
            uuid = str(uuid5(NAMESPACE_URL, f"vault:{name}:{found}"))
            if entry := self._entry(uuid) or self._add(self._draft(note, None, uuid), note, []):
                self.folder.files[name] = {
                    "hash": found,
                    "table": "entries",
                    "uuid": entry.uuid,
                    "theirs": True,
                }

    def _take_known(self, name: str, note: Note, record: Written, found: str) -> None:
        note.restore_links(record.get("links", {}))
        if not note.text:
            raise Malformed(1, "it has no text. To drop an entry, use `brain knowledge forget`.")
        edited = found != record["hash"]
        uuid = str(uuid5(NAMESPACE_URL, f"vault:{record['uuid']}:{found}")) if edited else record["uuid"]
        old = self._entry(record["uuid"])
        if old is None:
            # The record of files is left as it is, so the ledger that wrote them still sees the edit.
            if uuid in self.known:
                self.counts["unchanged"] += 1
            else:
                self._restore(note, uuid, edited)
            return
        draft, newest = self._draft(note, old, uuid), storing.latest(self.tx, old)
        entry: Entry | None = newest
        if newest.status == "active" and _says_the_same(draft, newest):
            self.counts["unchanged"] += 1
        elif old.status != "active":
            state = old.status if newest is old else f"superseded by K{newest.id}"
            self._conflict(name, f"K{old.id} has since been {state}, so this edit was not imported.")
            return
        else:
            entry = self._add(draft, note, [old])
        if entry:
            record["hash"], record["uuid"] = found, entry.uuid
            record["keys"] = {} if record.get("theirs") else note.keys

    def _restore(self, note: Note, uuid: str, edited: bool) -> None:
        """Another ledger's entry. Only a person's import takes the file's word for who wrote it."""
        draft = self._draft(note, None, uuid)
        trusted = not self.tx.call.agent and not edited
        credits = note.word("credits") or ""
        if trusted and (human := note.word("human")):
            draft.human, draft.agent = human, note.word("agent")
            draft.created_at = note.created or self.tx.now
        if self._add(draft, note, []) is draft and trusted and credits.isdecimal():
            for number in range(min(int(credits[:9]), _MOST_CREDITS)):
                self.tx.add(
                    Credit(entry_id=draft.id, occasion=f"vault:{number}", created_at=draft.created_at)
                )

    def _draft(self, note: Note, old: Entry | None, uuid: str) -> Entry:
        if max(len(each.encode()) for each in (note.text, note.title)) > limits.TEXT_BYTES:
            raise Malformed(1, f"its text is over the limit of {limits.TEXT_BYTES} bytes.")
        if old and note.uuid and note.category and note.category not in CATEGORIES:
            raise note.problem("type", f"must be one of {', '.join(CATEGORIES)}.")
        draft = Entry(text=note.text, title=note.title, tags=note.tags, source=note.source)
        draft.uuid = "" if uuid in self.known else uuid
        draft.category = note.category if note.category in CATEGORIES else old.category if old else "fact"
        draft.expires_at = note.expires
        draft.aliases = [alias for alias in note.aliases if not old or alias != old.title] or None
        draft.project_id = old.project_id if old else self._project(note.project)
        if old and "title" not in note.fields:
            draft.title = old.title
        if old and old.source == draft.source:
            draft.cited_path, draft.cited_digest = old.cited_path, old.cited_digest
        return draft

    def _add(self, draft: Entry, note: Note, old: list[Entry]) -> Entry | None:
        """The entry that now holds the note, or None while it waits for the owner."""
        if not old and (same := storing.twin(self.tx, draft)):
            self.counts["unchanged"] += 1
            return same
        self.counts["masked"] += note.masked
        if why := needs_owner(self.tx.call, draft, old):
            fields = {key: getattr(draft, key) for key in queue.ENTRY_FIELDS}
            asked = queue.ask(self.tx, "add", why, project_id=draft.project_id, replaces=old, entry=fields)
            self.proposed.append(asked["id"])
            return None
        entry = storing.store(self.tx, draft, old)
        if old and entry.digest == old[0].digest:
            credit.carry_over(self.tx, old, entry)
        self.counts.update(added=int(entry is draft), superseded=len(old))
        self.known.add(entry.uuid)
        return entry

    def _entry(self, uuid: str) -> Entry | None:
        return self.tx.session.scalar(select(Entry).filter_by(uuid=uuid)) if uuid in self.known else None

    def _project(self, name: str | None) -> int | None:
        if not name:
            return None
        known = self.tx.session.scalar(select(Project.id).where(Project.name.collate("NOCASE") == name))
        return known or projects.register(self.tx, None, None, name).id

    def _conflict(self, name: str, message: str) -> None:
        self.conflicts.append({"file": name, "message": message})


def _says_the_same(draft: Entry, entry: Entry) -> bool:
    keys = ("title", "category", "tags", "source", "expires_at", "aliases")
    return draft.text.strip() == entry.text.replace("\r\n", "\n").strip() and all(
        (getattr(draft, key) or None) == (getattr(entry, key) or None) for key in keys
    )
