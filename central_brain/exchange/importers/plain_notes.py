"""A Markdown note that has no id, as one entry."""

import json
import re
from collections.abc import Generator, Iterator, Mapping
from contextlib import suppress

from central_brain.exchange.frontmatter import Header, Malformed
from central_brain.exchange.importers import values
from central_brain.exchange.importers.notes import Note
from central_brain.exchange.importers.records import HERE, Item, Problem, Skipped, identity, record
from central_brain.ledger.portable import CATEGORIES
from central_brain.ledger.rows import Row

# A principle gates every lock, so a word in a stray note's header does not make one.
_CATEGORIES = {name: name for name in CATEGORIES if name != "principle"} | {
    "gotcha": "learning",
    "lesson": "learning",
    "feedback": "learning",
    "user": "preference",
}
_TIMES = ("created", "created_at", "date")
_NAMING = {"title", "name", "tags", "tag", "aliases", "alias"}


def read(note: Note, category: str | None = None) -> Iterator[Item]:
    """Its name and words identify it, since its name alone may be another folder's."""
    first_uuid, nested = earlier_uuid(note, category), note.fields.get("metadata")
    times: tuple[str, ...] = (*_TIMES, "created_date")
    if isinstance(nested, dict):  # Claude Code's memory files.
        raised = {key.lower(): value for key, value in nested.items() if key.lower() not in note.fields}
        hidden = {key: value for key, value in nested.items() if key.lower() in note.fields}
        note = Note(note.path, note.fields | raised | {"metadata": hidden}, note.body, note.content)
        times += ("modified",)
    used = {"node_type"} if isinstance(nested, dict) else set()
    created = yield from date(note, times, used)
    for key in ("category", "type"):
        if not category and (category := _CATEGORIES.get((note.get(key) or "").lower())):
            used.add(key)
    text = with_fields(note, used) or note.get("title", "name")
    if not text:
        yield Skipped("empty note", str(note.path))
        return
    day = [] if created else list(filter(None, [values.day_in(note.path.stem)]))
    uuid = identity("markdown", note.path.stem, note.title, re.sub(r"\s+", " ", text), *day)
    made = created or next(iter(day), None)
    yield entry(note, uuid=uuid, category=category or "fact", text=text, created_at=made, was=first_uuid)


def entry(note: Note, *ids: str, **columns: object) -> Row:
    """The entry of a file. `ids` are further aliases, and `was` names what an earlier release made of it."""
    aliases = values.items(note.fields.get("aliases") or note.fields.get("alias"))
    title, named = columns.get("title", note.title), note.path.stem
    # Obsidian's links name the file.
    names = values.items([*aliases, *([named] if named != title else [])])
    shared = {
        "project": HERE,
        "title": title,
        "tags": values.tags(note.fields.get("tags") or note.fields.get("tag")),
        "aliases": values.items([*names, *ids]) or None,
        "formerly": {"aliases": names or None} if ids else None,
        "source": note.path.as_uri(),
    }
    return record("entries", **shared | columns)


def date(note: Note, keys: tuple[str, ...], used: set[str]) -> Generator[Problem, None, str | None]:
    """The first of these fields that is a clear date. Its key is added to `used`."""
    for key in keys:
        try:
            if found := note.time(key):
                used.add(key)
                return found
        except Malformed as error:
            yield Problem(str(note.path), error.line, f"{error.message} The note is imported without it.")
    return None


def with_fields(note: Note, used: set[str], body: str | None = None) -> str:
    """The body, and below it the fields of the header that nothing else holds."""
    rest = {key: value for key, value in note.fields.items() if key not in _NAMING | used}
    parts = [note.body if body is None else body, values.sections(None, dict(_flattened(rest)))]
    return "\n\n".join(filter(None, parts))


def left_out(note: Note, why: str, category: str | None = None) -> Iterator[Item]:
    yield Skipped(why, str(note.path))
    yield withdrawal(earlier_uuid(note, category), why, note)


def withdrawal(uuid: str, why: str, note: Note) -> Row:
    """Notice that a file is no entry, for a ledger in which an earlier import made it one."""
    return record("entries", uuid=uuid, text=why, not_an_entry=note.path.as_uri())


def earlier_uuid(note: Note, category: str | None = None) -> str:
    """The UUID of the file when it is read as releases read every note before they told kinds apart."""
    rest: Header = {key: value for key, value in note.fields.items() if key not in _NAMING}
    for key in _TIMES:
        with suppress(Malformed):
            if note.time(key):
                del rest[key]
                break
    for key in ("category", "type"):
        if not category and (category := _CATEGORIES.get((note.get(key) or "").lower())):
            del rest[key]
    text = "\n\n".join(filter(None, [note.body, values.sections(None, rest)])) or note.get("title", "name")
    return identity("markdown", note.path.stem, note.title, re.sub(r"\s+", " ", text or ""))


def _flattened(fields: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in fields.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        elif isinstance(value, list) and any(isinstance(item, dict) for item in value):
            yield prefix + key, json.dumps(value, ensure_ascii=False)
        else:
            yield prefix + key, value
