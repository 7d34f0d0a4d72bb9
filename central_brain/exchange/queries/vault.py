"""What the notes of a vault are written from."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from central_brain.ledger.driver import Connection

_EXPORTED = {
    "entries": "SELECT id, uuid, title FROM entries WHERE status = 'active'",
    "goals": "SELECT id, uuid, title FROM goals",
    "failures": "SELECT id, uuid, substr(message, 1, 200) FROM failures",
}
TABLES = tuple(_EXPORTED)
"""Those whose records each get a note."""


class Listed(NamedTuple):
    id: int
    uuid: str
    title: str


class Titled(NamedTuple):
    id: int
    title: str


class Origin(NamedTuple):
    """Who made a record, where and when."""

    uuid: str
    project: str | None
    human: str
    agent: str | None
    created_at: str
    updated_at: str


class Entry(NamedTuple):
    project_id: int | None
    category: str
    title: str
    text: str
    expires_at: str | None
    source: str | None
    tags: str
    """JSON, as are the rest."""
    aliases: str | None
    when_paths: str | None
    when_commands: str | None


class Goal(NamedTuple):
    title: str
    objective: str | None
    status: str
    completion: str | None
    assurance: str | None
    ended_at: str | None
    aliases: str | None
    """JSON."""


class Failure(NamedTuple):
    goal_id: int | None
    message: str
    output: str | None


class Work(NamedTuple):
    id: int
    title: str
    status: str


def exported(db: Connection, table: str) -> Iterator[Listed]:
    return map(Listed._make, db.execute(_EXPORTED[table]))


def projects(db: Connection) -> Iterator[Listed]:
    return map(Listed._make, db.execute("SELECT id, uuid, name FROM projects ORDER BY name"))


def origin(db: Connection, table: str, number: int) -> Origin:
    query = (
        "SELECT t.uuid, p.name, t.human, t.agent, t.created_at, t.updated_at "
        f"FROM {table} t LEFT JOIN projects p ON p.id = t.project_id WHERE t.id = ?"
    )
    return Origin(*db.execute(query, (number,)).fetchone())


def entry(db: Connection, number: int) -> Entry:
    query = f"SELECT {', '.join(Entry._fields)} FROM entries WHERE id = ?"
    return Entry(*db.execute(query, (number,)).fetchone())


def goal(db: Connection, number: int) -> Goal:
    query = f"SELECT {', '.join(Goal._fields)} FROM goals WHERE id = ?"
    return Goal(*db.execute(query, (number,)).fetchone())


def failure(db: Connection, number: int) -> Failure:
    query = f"SELECT {', '.join(Failure._fields)} FROM failures WHERE id = ?"
    return Failure(*db.execute(query, (number,)).fetchone())


def work_of_goal(db: Connection, goal_id: int) -> list[Work]:
    found = db.execute("SELECT id, title, status FROM work WHERE goal_id = ? ORDER BY id", (goal_id,))
    return list(map(Work._make, found))


def failures_of_goal(db: Connection, goal_id: int) -> list[Titled]:
    return _titled(db, "SELECT id, message FROM failures WHERE goal_id = ?", goal_id)


def all_goals(db: Connection) -> list[Titled]:
    return _titled(db, "SELECT id, title FROM goals")


def all_failures(db: Connection) -> list[Titled]:
    return _titled(db, "SELECT id, message FROM failures")


def entries_by_category(db: Connection) -> dict[str, list[Titled]]:
    return _grouped(db, "SELECT category, id, title FROM entries WHERE status = 'active'")


def project_entries(db: Connection, project_id: int, category: str) -> list[Titled]:
    query = "SELECT id, title FROM entries WHERE project_id = ? AND category = ? AND status = 'active'"
    return _titled(db, query, project_id, category)


def project_goals_by_status(db: Connection, project_id: int) -> dict[str, list[Titled]]:
    query = (
        "SELECT status, id, title FROM goals "
        "WHERE project_id = ?1 OR id IN (SELECT goal_id FROM goal_projects WHERE project_id = ?1)"
    )
    return _grouped(db, query, project_id)


def open_work(db: Connection, project_id: int) -> list[Titled]:
    query = "SELECT id, title FROM work WHERE project_id = ? AND status IN ('open', 'claimed')"
    return _titled(db, query, project_id)


def open_failures(db: Connection, project_id: int) -> list[Titled]:
    return _titled(db, "SELECT id, message FROM failures WHERE project_id = ? AND NOT resolved", project_id)


def link_targets(db: Connection, target: int | str, project_id: int | None) -> Iterator[int]:
    """The entries with this id or title key, and those that replaced them. The nearest and newest first."""
    found = db.execute(
        "WITH RECURSIVE chain(id, next, rank) AS (SELECT id, superseded_by_id, "
        "(project_id IS NOT ?1) * 4 + (project_id IS NOT NULL) * 2 + (status != 'active') "
        f"FROM entries WHERE {'id' if isinstance(target, int) else 'title_key'} = ?2 UNION "
        "SELECT e.id, e.superseded_by_id, rank FROM entries e JOIN chain ON e.id = next) "
        "SELECT id FROM chain ORDER BY rank, id DESC",
        (project_id, target),
    )
    return (number for (number,) in found)


def inactive_entries(db: Connection) -> set[str]:
    """Their UUIDs."""
    return {uuid for (uuid,) in db.execute("SELECT uuid FROM entries WHERE status != 'active'")}


def predecessors(db: Connection, entry_id: int) -> list[str]:
    """The UUIDs of all its earlier versions."""
    found = db.execute(
        "WITH RECURSIVE chain(id, uuid) AS (SELECT id, uuid FROM entries WHERE superseded_by_id = ? "
        "UNION SELECT e.id, e.uuid FROM entries e JOIN chain ON e.superseded_by_id = chain.id) "
        "SELECT uuid FROM chain",
        (entry_id,),
    )
    return [uuid for (uuid,) in found]


def successor(db: Connection, uuid: str) -> str | None:
    """The active entry that took this one's place under the same title."""
    found = db.execute(
        "WITH RECURSIVE chain(id, title) AS (SELECT superseded_by_id, title FROM entries WHERE uuid = ? "
        "UNION SELECT e.superseded_by_id, chain.title FROM entries e JOIN chain USING (id)) "
        "SELECT uuid FROM entries JOIN chain USING (id, title) WHERE status = 'active'",
        (uuid,),
    ).fetchone()
    return found[0] if found else None


def _titled(db: Connection, query: str, *parameters: object) -> list[Titled]:
    return list(map(Titled._make, db.execute(f"{query} ORDER BY id", parameters)))


def _grouped(db: Connection, query: str, *parameters: object) -> dict[str, list[Titled]]:
    """By the query's first column, in alphabetical order."""
    groups = defaultdict(list)
    for key, number, title in db.execute(f"{query} ORDER BY id", parameters):
        groups[key].append(Titled(number, title))
    return dict(sorted(groups.items()))
