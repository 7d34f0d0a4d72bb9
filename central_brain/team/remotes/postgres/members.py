"""Who may use which project."""

from contextlib import closing
from typing import NamedTuple, TypedDict

from central_brain.team.remotes.postgres.database import Database, storable


class Grant(TypedDict):
    role: str
    project: str
    read_only: bool
    new_project: bool
    writes_through: list[str]
    """The groups by which the role can write, whatever this grant says."""


class Revoked(TypedDict):
    role: str
    project: str
    revoked: bool
    """False if the role had no grant of its own."""
    reads_through: list[str]
    """The groups by which the role still has the project."""


class Granted(NamedTuple):
    name: str
    writable: bool
    about: str | None
    """That of the project's first batch."""


def grant(url: str, role: str, project: str, read_only: bool = False) -> Grant:
    """Let an existing role, and the roles that inherit from it, use a project. A new project is created."""
    with closing(Database(url)) as database:
        [(is_new, groups)] = database.call("grant_project", storable(role), storable(project), not read_only)
    return Grant(role=role, project=project, read_only=read_only, new_project=is_new, writes_through=groups)


def revoke(url: str, role: str, project: str) -> Revoked:
    """What the role wrote stays."""
    with closing(Database(url)) as database:
        [(revoked, groups)] = database.call("revoke_project", storable(role), storable(project))
    return Revoked(role=role, project=project, revoked=revoked, reads_through=groups)


def projects(url: str) -> list[Granted]:
    """The projects that the URL's role may read, by name."""
    with closing(Database(url)) as database:
        return [Granted(*row) for row in database.call("granted_projects")]
