"""Where the wikilinks of entries and of work lead, and what links to a record."""

from collections.abc import Collection, Iterator
from typing import NamedTuple, TypedDict

from central_brain.core.text import one_line
from central_brain.ledger import alias_index, text_index
from central_brain.ledger.driver import Connection
from central_brain.memory.queries import entry_records
from central_brain.memory.rules import links

_BACKLINKS = 100


class Target(NamedTuple):
    kind: str
    id: int
    title: str
    by_alias: bool

    @property
    def label(self) -> str:
        return f"{text_index.PREFIXES[self.kind]}{self.id}"


class Link(TypedDict):
    target: str
    id: str | None
    title: str | None


class Backlink(TypedDict):
    id: str
    title: str
    line: str


class _Linking(NamedTuple):
    label: str
    title: str
    text: str
    project_id: int | None


def target(db: Connection, project_id: int | None, name: str) -> Target | None:
    """An alias counts only in the link's own project or globally, since every tracker may have a bd-1."""
    entry = entry_records.link_target(db, project_id, name)
    is_exact = entry and (entry.project_id == project_id or entry_records.linked_id(db, name))
    if not is_exact and (aliased := alias_index.records(db, name, [project_id] if project_id else [])):
        return Target(*aliased[0], by_alias=True)
    return Target("entry", entry.id, entry.title, by_alias=False) if entry else None


def links_in(db: Connection, project_id: int | None, text: str) -> list[Link]:
    found = {name: target(db, project_id, name) for name in dict(links.targets(text))}
    return [
        {"target": name, "id": each.label if each else None, "title": each.title if each else None}
        for name, each in found.items()
    ]


def backlinks(db: Connection, label: str, names: Collection[str]) -> list[Backlink]:
    """The lines of entries and of work that lead to this record by one of its names."""
    keys = set(map(links.key, names))
    return [
        {"id": other.label, "title": other.title, "line": one_line(line, 300)}
        for other in (_linking(db, keys) if keys else ())
        for name, line in dict.fromkeys(links.targets(other.text))
        if name in keys and (found := target(db, other.project_id, name)) and found.label == label
    ]


def _linking(db: Connection, keys: set[str]) -> Iterator[_Linking]:
    for entry in entry_records.linking_to(db, keys, _BACKLINKS):
        yield _Linking(f"K{entry.id}", entry.title, entry.text, entry.project_id)
    # Work that has ended would repeat the entry that its closed item became.
    query = (
        "SELECT 'W' || id, title, details, project_id FROM work "
        "WHERE status IN ('open', 'claimed') AND instr(details, '[[') ORDER BY id"
    )
    yield from map(_Linking._make, db.execute(query).fetchall())
