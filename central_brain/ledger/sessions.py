"""ORM sessions on the ledger, each one a single transaction on its own connection."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar
from functools import cache
from json import dumps

from sqlalchemy import Engine, create_engine, create_mock_engine, make_url
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session
from sqlalchemy.pool import NullPool

from central_brain.core.text import encodable
from central_brain.ledger import database, driver, indexes
from central_brain.ledger.schema import Base

_connection: ContextVar[driver.Connection] = ContextVar("connection")


def _as_json(value: object) -> str:
    """Readable JSON. The bytes of a file name that is not UTF-8 are kept as escapes."""
    return encodable(dumps(value, ensure_ascii=False))


@cache
def _engine() -> Engine:
    """One engine for the process, so compiled statements are reused. It wraps connections opened here."""
    engine = create_engine(
        "sqlite://",
        module=driver.dbapi,
        creator=_connection.get,
        poolclass=NullPool,
        hide_parameters=True,
        json_serializer=_as_json,
    )
    # The first connection is inspected and rolled back, which must not happen to a real transaction.
    _connection.set(driver.dbapi.connect(":memory:"))
    engine.connect().close()
    return engine


@contextmanager
def session_on(connection: driver.Connection) -> Iterator[Session]:
    """A session inside the transaction that `connection` has begun. Leaving it closes the connection."""
    engine = _engine()
    _connection.set(connection)
    try:
        with engine.connect() as bound, Session(bound, expire_on_commit=False) as session:
            yield session
    except DBAPIError as error:
        raise (error.orig or error) from error


@contextmanager
def writing(path: str) -> Iterator[tuple[Session, driver.Connection]]:
    """An immediate transaction, committed if the block ends normally. A missing ledger is created."""
    _engine()  # Slow the first time, so not under the lock.
    while (connection := database.begin_writing(path)) is None:
        create(path)
    with closing(connection), session_on(connection) as session:
        yield session, connection
        session.flush()
        connection.execute("COMMIT")


def create(path: str) -> bool:
    """Give a missing or empty file the current schema. False if it is a ledger already."""
    with closing(database.connect(path, create=True)) as connection:
        if database.revision(connection, path) is not None:
            return False
        driver.prepare_for_writing(connection)
        connection.execute("BEGIN IMMEDIATE")
        if database.revision(connection, path) is not None:
            return False
        _define(connection)
        connection.execute(f"PRAGMA application_id = {database.APPLICATION_ID}")
        connection.execute(
            "CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL, "
            "CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num))"
        )
        connection.execute("INSERT INTO alembic_version VALUES (?)", (database.REVISIONS[-1],))
        connection.execute("COMMIT")
        return True


def empty() -> driver.Connection:
    """An in-memory ledger with no rows, which answers reads until the first write creates the file."""
    blank = driver.dbapi.connect(":memory:", isolation_level=None)
    driver.add_functions(blank)
    _define(blank)
    return blank


def _define(connection: driver.Connection) -> None:
    for statement in _definitions():
        connection.execute(statement)
    indexes.create(connection)


@cache
def _definitions() -> list[str]:
    """The ORM's tables as SQL, compiled once for the process."""
    statements: list[str] = []
    dialect = sqlite.dialect()
    engine = create_mock_engine(
        make_url("sqlite://"), lambda ddl, *_: statements.append(str(ddl.compile(dialect=dialect)))
    )
    Base.metadata.create_all(engine, checkfirst=False)
    return statements
