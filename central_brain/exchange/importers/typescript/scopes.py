"""Which project a row belongs to. A `scope_id` starts `project:`, `repo:`, `goal:`, `wu:` or `entity:`."""

import re
from collections.abc import Iterator

from central_brain.exchange.importers import values
from central_brain.exchange.importers.records import Item, identity, record
from central_brain.exchange.importers.typescript.source import FORMAT, Source, SourceRow, required, word
from central_brain.ledger.rows import Row


def _slug(name: object) -> str:
    return re.sub(r"[\W_]+", "-", word(name)).strip("-")


def scope_of(row: SourceRow) -> tuple[str, str]:
    """The kind and the id. An id's prefix decides, because `scope_type` is GLOBAL unless it was given."""
    id = values.text(row["scope_id"]) or ""
    prefix, colon, rest = id.partition(":")
    kind = word(prefix if colon else row["scope_type"]) or "global"
    return "repo" if kind == "repository" else kind, rest if colon else id


class Scopes:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.implied: dict[str, Row] = {}
        """The projects that a scope names, and that were never registered."""
        self._by_slug: dict[str, str] = {}
        self._of_goal: dict[str, str] = {}
        self._repositories = {_slug(row["id"]): row for row in source.rows("repositories")}
        self._goal_of_unit = {str(row["id"]): row["goal_id"] for row in source.rows("work_units")}

    def registered(self) -> Iterator[Item]:
        yield from self.source.each("projects", self._registered)
        for row in self.source.rows("goal_projects"):
            if project := self.source.find("projects", row["project_id"]):
                self._of_goal.setdefault(str(row["goal_id"]), project)

    def of_goal(self, id: object) -> str | None:
        return self._of_goal.get(str(id))

    def project(self, row: SourceRow) -> str | None:
        """The project of the row's scope, or else of its goal or work."""
        kind, id = scope_of(row)
        if id and kind == "project":
            return self._named(id)
        if id and kind == "repo":
            repository = self._repositories.get(_slug(id))
            if repository is None:
                return self._named(id)
            return self._named(str(repository["project_id"] or id), values.text(repository["path"]))
        unit = id if kind == "wu" else row["work_unit_id"]
        goals = (id if kind == "goal" else None, row["goal_id"], self._goal_of_unit.get(str(unit)))
        return next(filter(None, map(self.of_goal, goals)), None)

    def _registered(self, row: SourceRow) -> Iterator[Row]:
        name, uuid = required(row, "name"), self.source.name("projects", row, row["name"], row["root_path"])
        self._by_slug.setdefault(_slug(name), uuid)
        yield record("projects", uuid=uuid, name=name, root=values.text(row["root_path"]))
        if about := values.text(row["description"]):
            yield record(
                "entries",
                uuid=identity(FORMAT, name, row["created_at"]),
                project=uuid,
                text=f"{name}: {about}",
            )

    def _named(self, name: str, root: str | None = None) -> str:
        """The other program does not check that a scope exists, so one may be a name, or name nothing."""
        slug = _slug(name) or name
        if known := self.source.find("projects", name) or self._by_slug.get(slug):
            return known
        made = record("projects", uuid=identity(FORMAT, "scope", slug, root), name=name, root=root)
        return str(self.implied.setdefault(slug, made)["uuid"])
