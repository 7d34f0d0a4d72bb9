"""The PostgreSQL remote. psycopg and SQLAlchemy are loaded when a connection is made, and no sooner."""

from central_brain.team.remotes.postgres.members import Grant, Granted, Revoked, grant, projects, revoke
from central_brain.team.remotes.postgres.remote import PostgresRemote
from central_brain.team.remotes.postgres.schema import Initialised, init
from central_brain.team.remotes.postgres.urls import without_password

__all__ = [
    "Grant",
    "Granted",
    "Initialised",
    "PostgresRemote",
    "Revoked",
    "grant",
    "init",
    "projects",
    "revoke",
    "without_password",
]
