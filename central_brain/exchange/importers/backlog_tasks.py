"""The tasks of Backlog.md. A finished one is an entry, and any other is standalone work."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from central_brain.core import decoding, documents
from central_brain.exchange import frontmatter
from central_brain.exchange.frontmatter import Header, Malformed
from central_brain.exchange.importers import notes, outline, plain_notes, values
from central_brain.exchange.importers.notes import Note
from central_brain.exchange.importers.records import HERE, Item, Problem, Skipped, identity, record

_FOLDERS = ("tasks", "completed", "drafts", "archive")
_DONE = re.compile(r"\W*(done|completed?|closed|finished|resolved|released|shipped)\W*")
_DROPPED = re.compile(r"\W*(won.?t ?(do|fix)|cancell?ed|rejected|duplicate|abandoned|obsolete|archived)\W*")
_UNFINISHED = re.compile(r"to.?do|progress|block|hold|review|wait|backlog|later|defer|draft|icebox")
_NOT_IN_TEXT = {"id", "labels", "ordinal", "dependencies", "parent_task_id"}


def is_task(note: Note) -> bool:
    name = note.get("id") or ""
    if not (re.fullmatch(r"[A-Za-z][\w-]*-\d[\d.]*", name) and note.get("title") and "status" in note.fields):
        return False
    has_its_keys = "created_date" in note.fields and note.fields.keys() & {
        "assignee",
        "dependencies",
        "labels",
    }
    return bool(has_its_keys or note.path.parent.name in _FOLDERS or name.lower().startswith("task-"))


def root_of(path: Path) -> Path | None:
    """The tool's folder, if this file is in one."""
    for folder in path.parents[:3]:
        is_named = folder.name in ("backlog", ".backlog") or os.path.isfile(folder / "config.yml")
        if is_named and any(os.path.isdir(folder / name) for name in _FOLDERS[:2]):
            return folder
    return None


def read(tasks: Sequence[Note]) -> Iterator[Item]:
    by_root: defaultdict[Path | None, list[Note]] = defaultdict(list)
    for note in tasks:
        by_root[root_of(note.path)].append(note)
    for root, chosen in by_root.items():
        settings: Header = {}
        try:
            settings = _settings(root / "config.yml") if root else {}
        except (Malformed, decoding.Unreadable) as error:
            message = "This cannot be read, so only the usual names of statuses are known."
            yield Problem(str((root or Path()) / "config.yml"), error.line, message)
        yield from _Board(root, settings, chosen).items()


class _Board:
    """One project's tasks. It knows them all, so that a task reads the same when it is imported alone."""

    def __init__(self, root: Path | None, settings: Header, chosen: list[Note]) -> None:
        self.root, self.chosen = root, chosen
        self.project = values.text(settings.get("project_name"))
        self.last_status = "".join(values.items(settings.get("statuses"))[-1:]).lower()
        known = {note.path: note for note in chosen}
        files = [file for name in _FOLDERS for file in notes.files(root / name)] if root else []
        others = filter(is_task, notes.readable(file for file in files if file not in known))
        self.by_id: dict[str, Note] = {}
        self.names: dict[Path, tuple[str, ...]] = {}
        taken: set[tuple[str, ...]] = set()
        # The id of an archived task is given out again.
        for note in sorted([*chosen, *others], key=lambda each: (self._is_in(each, "archive"), each.path)):
            self.by_id.setdefault(key := _key(note.get("id") or ""), note)
            made = note.get("created_date") or note.title
            # Every project has a task 1, and a day without its time does not tell two of them apart.
            name: tuple[str, ...] = (key, made, "" if ":" in made else self.project or "")
            self.names[note.path] = name = (*name, note.path.stem) if name in taken else name
            taken.add(name)

    def items(self) -> Iterator[Item]:
        for note in self.chosen:
            yield from self._task(note)
        for note in self.chosen:
            for name in values.items(note.fields.get("dependencies")):
                other = self.by_id.get(_key(name))
                if other and self._status(note) == self._status(other) == "open":
                    yield record("work_dependencies", work=self._uuid(note), depends_on=self._uuid(other))

    def _task(self, note: Note) -> Iterator[Item]:
        status, used, links = self._status(note), set(_NOT_IN_TEXT), {}
        for label, key in (("Depends on", "dependencies"), ("Part of", "parent_task_id")):
            named = [(name, self.by_id.get(_key(name))) for name in values.items(note.fields.get(key))]
            links[label] = [f"[[{other.get('id')}]]" if other else name for name, other in named]
            yield from (
                Skipped("link to an absent record", str(note.path)) for _, other in named if not other
            )
        created = yield from plain_notes.date(note, ("created_date",), used)
        updated = yield from plain_notes.date(note, ("updated_date", "completed_date"), used)
        people = [name.lstrip("@") for name in values.items(note.fields.get("assignee"))]
        if status == "done":
            used.add("status")
        elif len(people) < 2:
            used.add("assignee")
        body = re.sub(r"(?m)^<!-- [A-Z_:]+:(BEGIN|END) -->\n?", "", note.body).strip()
        if not outline.without_comments(body).strip() and status == "done":
            body = note.title
        text = values.sections(plain_notes.with_fields(note, used, body), links)
        is_draft = self._is_in(note, "drafts")
        shared = {
            "project": HERE,
            "title": note.title,
            "aliases": [note.get("id")],
            "tags": values.items([*values.items(note.fields.get("labels")), "draft" if is_draft else None]),
            "created_at": created,
            "updated_at": updated,
            "was": plain_notes.earlier_uuid(note),
            "file": note.path.as_uri(),
        }
        if status == "done":
            uuid, source = self._uuid(note, "done"), f"backlog {note.get('id')}"
            yield record("entries", uuid=uuid, text=text, source=source, closes=self._uuid(note), **shared)
            return
        if status == "cancelled":
            why = "Archived" if self._is_in(note, "archive") else note.get("status")
            shared |= {"status": status, "reason": f"{why} in Backlog.md."}
        assignee = next(iter(people), None)
        yield record("work", uuid=self._uuid(note), details=text or None, assignee=assignee, **shared)

    def _uuid(self, note: Note, *stage: str) -> str:
        return identity("backlog", *self.names[note.path], *stage)

    def _status(self, note: Note) -> str:
        written = (note.get("status") or "").lower()
        if _DROPPED.fullmatch(written):
            return "cancelled"
        is_last = written and written == self.last_status and not _UNFINISHED.search(written)
        if is_last or _DONE.fullmatch(written) or self._is_in(note, "completed"):
            return "done"
        return "cancelled" if self._is_in(note, "archive") else "open"

    def _is_in(self, note: Note, folder: str) -> bool:
        return folder in note.path.relative_to(self.root or note.path.parent.parent).parts[:-1]


def _key(name: str) -> str:
    """`task-07` is `BACK-7` once a project has changed its prefix. Drafts are numbered apart."""
    number = re.sub(r"(?<!\d)0+(?=\d)", "", name.rpartition("-")[2])
    return f"draft-{number}" if name.lower().startswith("draft-") else number


def _settings(file: Path) -> Header:
    if not (os.path.isfile(file) and os.access(file, os.R_OK)):
        return {}
    found = documents.parse(frontmatter.decode(frontmatter.read(file)), file.name)
    return found if isinstance(found, dict) else {}
