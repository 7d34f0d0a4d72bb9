"""psycopg under SQLAlchemy, with a limit on every wait and nothing kept in the server's session."""

import math
import selectors
import threading
from collections.abc import Generator
from concurrent.futures import Future
from typing import Any

import psycopg
import sqlalchemy
from psycopg.conninfo import conninfo_to_dict

from central_brain.core.errors import BrainError
from central_brain.team.remotes.postgres.urls import without_password

Row = tuple[Any, ...]


class Failure(Exception):
    """What the server or libpq said. `state` is the SQLSTATE, or empty if the connection failed."""

    def __init__(self, state: str, message: str, detail: str = "") -> None:
        super().__init__(message)
        self.state = state
        self.message = message
        self.detail = detail


class Session:
    """One connection, on which each statement commits by itself."""

    def __init__(self, url: str, seconds: float) -> None:
        try:
            self._raw = _connect(_parameters(url, seconds), seconds)
        except psycopg.Error as error:
            raise _failure(error) from None
        engine = sqlalchemy.create_engine(
            "postgresql+psycopg://",
            creator=lambda: self._raw,
            poolclass=sqlalchemy.NullPool,
            pool_reset_on_return=None,
            isolation_level="AUTOCOMMIT",
            use_native_hstore=False,
            hide_parameters=True,
        )
        try:
            self._connection = engine.connect()
        except (sqlalchemy.exc.DBAPIError, psycopg.Error) as error:
            self._raw.close()
            raise _failure(error) from None

    def run(self, statement: str, parameters: Row) -> list[Row]:
        try:
            result = self._connection.exec_driver_sql(
                statement, parameters, execution_options={"no_parameters": not parameters}
            )
            return [tuple(row) for row in result] if result.returns_rows else []
        except sqlalchemy.exc.DBAPIError as error:
            raise _failure(error) from None

    def has_ended(self) -> bool:
        """A server writes to an idle connection only to end it."""
        return self._raw.closed or self._raw.is_ready(selectors.EVENT_READ, 0)

    def close(self) -> None:
        self._connection.invalidate()  # An orderly close would wait for a rollback.
        self._connection.close()


class _Connection(psycopg.Connection[Row]):
    """It gives up on a silent server, which no setting of libpq does once it has connected."""

    seconds: float

    def wait(self, gen: Any, *arguments: Any, **options: Any) -> Any:
        return super().wait(self._until_silence(gen), *arguments, **options)

    def is_ready(self, events: int, seconds: float) -> bool:
        with selectors.DefaultSelector() as selector:
            selector.register(self.fileno(), events)
            return bool(selector.select(seconds))

    def _until_silence(self, steps: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        """Each of psycopg's steps yields the events that it needs. They are awaited here first."""
        try:
            wanted = next(steps)
            while self.is_ready(wanted, self.seconds):
                wanted = steps.send((yield wanted))
        except StopIteration as finished:
            return finished.value
        self.close()
        raise _silence(self.seconds)


def _parameters(url: str, seconds: float) -> dict[str, Any]:
    try:
        conninfo_to_dict(without_password(url))
    except (psycopg.Error, UnicodeError) as error:
        raise BrainError("invalid_input", f"The URL cannot be used: {_one_line(error)}") from None
    try:
        given = conninfo_to_dict(url)
    except (psycopg.Error, UnicodeError):  # Its message would quote the password.
        raise BrainError("invalid_input", "The password in the URL is not percent-encoded.") from None
    defaults = {"connect_timeout": math.ceil(seconds), "fallback_application_name": "central-brain"}
    return {**defaults, **given, "client_encoding": "utf8"}


def _connect(parameters: dict[str, Any], seconds: float) -> _Connection:
    """In a thread, because `connect_timeout` leaves out the DNS lookup and starts again for each address."""
    outcome: Future[_Connection] = Future()

    def attempt() -> None:
        try:
            outcome.set_result(_Connection.connect(autocommit=True, prepare_threshold=None, **parameters))
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=attempt, daemon=True).start()
    try:
        connection = outcome.result(seconds)
    except TimeoutError:
        outcome.add_done_callback(_close_late_connection)
        raise _silence(seconds) from None
    except UnicodeError:
        raise BrainError("invalid_input", "The URL's host is not a valid name.") from None
    connection.seconds = seconds
    return connection


def _close_late_connection(outcome: Future[_Connection]) -> None:
    if not outcome.exception():
        outcome.result().close()


def _silence(seconds: float) -> psycopg.Error:
    return psycopg.OperationalError(f"no answer within {seconds:g} s")


def _failure(error: BaseException) -> Failure:
    cause = getattr(error, "orig", error)
    if isinstance(cause, psycopg.Error) and cause.sqlstate:
        return Failure(cause.sqlstate, cause.diag.message_primary or "", cause.diag.message_detail or "")
    return Failure("", _one_line(cause))


def _one_line(error: BaseException) -> str:
    return " ".join(str(error).split())
