"""Taking a person's edits and new notes into the ledger."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from uuid import NAMESPACE_URL, UUID, uuid5

from sqlalchemy import select

from central_brain.core import limits
from central_brain.exchange import frontmatter, labels, short_writes
from central_brain.exchange.frontmatter import Malformed
from central_brain.exchange.outcome import Conflict, Outcome
from central_brain.exchange.queries import stored
from central_brain.exchange.vault.folder import FileRecord, Folder, digest
from central_brain.exchange.vault.linking import Links
from central_brain.exchange.vault.notes import Note
from central_brain.ledger import registering
from central_brain.ledger.portable import CATEGORIES, PREFIXES
from central_brain.ledger.schema import Credit, Entry, Project
from central_brain.ledger.transactions import Transaction
from central_brain.memory.entries import credit, storing
from central_brain.memory.entries.writing import needs_owner
from central_brain.memory.proposals import queue, showing

_GENERATED = ("goal", "failure", "index", "state")
_MOST_CREDITS = 1000
_NOTES_IN_A_STEP = 100


class Edits:
    """`project` is for the notes that a person made, and that name none themselves."""

    tx: Transaction

    def __init__(self, path: str, project: str | None, outcome: Outcome) -> None:
        self.folder, self.project, self.outcome = Folder(path), project, outcome
        self.links = Links(self.folder.files)
        self.names = self.links.targets_first(list(self.folder.notes()))
        present = set(self.names)
        self.missing = {each["uuid"]: name for name, each in self.folder.files.items() if name not in present}

    def steps(self) -> Iterator[short_writes.Step]:
        yield self._begin
        for start in range(0, len(self.names), _NOTES_IN_A_STEP):
            yield partial(self._take_all, self.names[start : start + _NOTES_IN_A_STEP])

    def clean_up(self) -> None:
        self.folder.save()

    def _begin(self, tx: Transaction) -> None:
        self.known = set(stored.ids_by_uuid(tx.db, "entries"))
        self.project_id = tx.project_named(self.project) if self.project else None

    def _take_all(self, names: list[str], tx: Transaction) -> None:
        self.tx = tx
        for name in names:
            try:
                self._take(name)
            except Malformed as error:
                self.outcome.problem(self._path(name), error.line, error.message)
            except OSError as error:
                self.outcome.problem(self._path(name), 1, f"this cannot be read: {error.strerror}.")

    def _take(self, name: str) -> None:
        found, record = self.folder.digest_of(name), self.folder.files.get(name)
        if record and record["table"] != "entries":
            if found != record["hash"]:
                table = record["table"] if record["table"] in PREFIXES else None
                message = "It is generated, so edits are not imported. Delete it to renew it."
                self.outcome.conflicts.append(Conflict(table, None, message, file=self._path(name)))
            return
        if record and found == record["hash"] and record["uuid"] in self.known:
            self.outcome.unchanged += 1
            return
        data = frontmatter.read(self._path(name))
        note, found = Note(name, data), digest(data)
        if not record and note.uuid and note.category in _GENERATED:
            return
        if not record and note.uuid in self.missing:
            self.folder.files[name] = self.folder.files.pop(self.missing.pop(note.uuid))
            self._take(name)
        elif record:
            self._take_recorded(name, note, record, found)
        elif note.text:
            uuid = _identity(name, found)
            if entry := self._entry(uuid) or self._add(self._draft(note, None, uuid), note, []):
                self.folder.files[name] = {
                    "hash": found,
                    "table": "entries",
                    "uuid": entry.uuid,
                    "theirs": True,
                }

    def _take_recorded(self, name: str, note: Note, record: FileRecord, found: str) -> None:
        """An edit, or a version that another ledger wrote or took in."""
        if not note.text:
            raise Malformed(1, "it has no text. To drop an entry, use `brain knowledge forget`.")
        edited = found != record["hash"]
        uuid = _identity(record["uuid"], found) if edited else record["uuid"]
        is_ours = record["uuid"] in self.known
        uuids = [record["uuid"]] if is_ours else record.get("replaces", [])
        versions = sorted(filter(None, map(self._entry, uuids)), key=lambda entry: entry.id)
        active = [each for each in versions if each.status == "active"]
        old = (active or versions)[-1] if versions else None
        if not old and not record.get("theirs"):
            note.text = labels.relinked(note.text, labels.elsewhere)
        note.restore_links(self.links.spellings(self.tx.db, record, old.text if old else ""))
        draft = self._draft(note, old, uuid)
        entry = storing.latest(self.tx, old) if old else self._entry(uuid)
        # Another ledger's version is taken even if it says the same, so that both know the file's record.
        may_be_unchanged = not active or (edited and len(active) == 1)
        if entry and (not old or (may_be_unchanged and _says_the_same(draft, entry))):
            self.outcome.unchanged += 1
        elif old and entry and not active:
            state = old.status if entry is old else f"superseded by K{entry.id}"
            message = f"K{old.id} has since been {state}, so this edit was not imported."
            self.outcome.conflicts.append(Conflict("entries", f"K{old.id}", message, file=self._path(name)))
            return
        elif not edited and note.uuid == uuid and self.tx.call.is_owner:
            entry = self._restore(draft, note, active)
        else:
            entry = self._add(draft, note, active)
        if entry and edited:
            if entry.uuid != record["uuid"]:
                record["replaces"] = sorted({*record.get("replaces", ()), record["uuid"]})
            record["hash"], record["uuid"] = found, entry.uuid
            record["keys"] = {} if record.get("theirs") else note.keys

    def _restore(self, draft: Entry, note: Note, old: list[Entry]) -> Entry | None:
        """Another ledger's entry, as it wrote it. Only then do its author and credits count."""
        if human := note.word("human"):
            draft.human, draft.agent = human, note.word("agent")
            with suppress(Malformed):
                draft.created_at = note.time("created") or self.tx.now
        entry, credits = self._add(draft, note, old), note.word("credits") or ""
        if entry is draft and credits.isdecimal() and not (old and old[0].digest == draft.digest):
            for number in range(min(int(credits[:9]), _MOST_CREDITS)):
                self.tx.add(
                    Credit(entry_id=draft.id, occasion=f"vault:{number}", created_at=draft.created_at)
                )
        return entry

    def _draft(self, note: Note, old: Entry | None, uuid: str) -> Entry:
        if max(len(each.encode()) for each in (note.text, note.title)) > limits.TEXT_BYTES:
            raise Malformed(1, f"its text is over the limit of {limits.TEXT_BYTES} bytes.")
        if old and note.uuid and note.category and note.category not in CATEGORIES:
            raise note.problem("type", f"must be one of {', '.join(CATEGORIES)}")
        draft = Entry(text=note.text, title=note.title, tags=note.tags, source=note.source)
        draft.uuid = "" if uuid in self.known else uuid
        draft.category = note.category if note.category in CATEGORIES else old.category if old else "fact"
        draft.expires_at = note.time("expires", end_of_day=True)
        draft.aliases = [alias for alias in note.aliases if not old or alias != old.title] or None
        draft.project_id = old.project_id if old else self._project(note)
        if old and not note.fields.get("title"):
            draft.title = old.title
        draft.when_paths, draft.when_commands = note.when_paths or None, note.when_commands or None
        if old and old.source == draft.source:
            draft.cited_path, draft.cited_digest = old.cited_path, old.cited_digest
        return draft

    def _add(self, draft: Entry, note: Note, old: list[Entry]) -> Entry | None:
        """The entry that now holds the note, or None while it waits for the owner."""
        if not old and (same := storing.twin(self.tx, draft)):
            self.outcome.unchanged += 1
            return same
        self.outcome.masked += note.masked
        if why := needs_owner(self.tx.call, draft, old):
            fields = showing.fields_of(draft)
            asked = queue.ask(self.tx, "add", why, project_id=draft.project_id, replaces=old, entry=fields)
            self.outcome.proposal_ids.append(asked["id"])
            return None
        entry = storing.store(self.tx, draft, old)
        if old and entry.digest == old[0].digest:
            credit.carry_over(self.tx, old, entry)
        self.outcome.added["entries"] += entry is draft
        self.outcome.updated["entries"] += len(old)
        self.known.add(entry.uuid)
        return entry

    def _entry(self, uuid: str) -> Entry | None:
        return self.tx.session.scalar(select(Entry).filter_by(uuid=uuid)) if uuid in self.known else None

    def _project(self, note: Note) -> int | None:
        if not note.project:
            return None if note.uuid else self.project_id
        known = self.tx.session.scalar(
            select(Project.id).where(Project.name.collate("NOCASE") == note.project)
        )
        return known or registering.register(self.tx, None, None, note.project)

    def _path(self, name: str) -> str:
        return os.path.join(self.folder.root, name)


def _identity(origin: str, content: str) -> str:
    """The same on every machine. Version 5 would mark it as another tool's, which its source may replace."""
    return str(UUID(bytes=uuid5(NAMESPACE_URL, f"vault:{origin}:{content}").bytes, version=4))


def _says_the_same(draft: Entry, entry: Entry) -> bool:
    keys = ("title", "category", "tags", "source", "expires_at", "aliases", "when_paths", "when_commands")
    return (
        entry.status == "active"
        and draft.text.strip() == entry.text.replace("\r\n", "\n").strip()
        and all((getattr(draft, key) or None) == (getattr(entry, key) or None) for key in keys)
    )
