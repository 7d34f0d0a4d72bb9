"""Statements against the team's database, and what each of its failures means to the caller."""

import random
import sys
import time
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from central_brain.core import shell
from central_brain.core.errors import BrainError
from central_brain.team.remotes.interface import SECONDS, Overtaken, ReadOnly, Rewritten, Unavailable
from central_brain.team.remotes.postgres.urls import without_password

if TYPE_CHECKING:
    from central_brain.team.remotes.postgres.driver import Failure, Row, Session

VERSION = 1
"""The version of the schema that this release creates and calls."""
UPGRADE = "uv tool upgrade central-brain"
_REQUIREMENT = "psycopg[binary]>=3.2,<4"
_SERIALIZATION_FAILURE = "40001"


class Database:
    """It connects at the first statement, and again after the connection is lost."""

    def __init__(self, url: str, seconds: float = SECONDS) -> None:
        self.shown = without_password(url)
        self.seconds = seconds
        self._url = url
        self._session: Session | None = None

    def call(self, function: str, *arguments: Any, project: str = "") -> "list[Row]":
        """One of the schema's functions, as a transaction of its own. `project` goes in an error's fix."""
        driver = _driver()
        places = ", ".join(
            "%b" if isinstance(each, list) and each else "%s" for each in (VERSION, *arguments)
        )
        statement = f"SELECT * FROM central_brain.{function}({places})"
        deadline = time.monotonic() + self.seconds
        while True:
            if self._session and self._session.has_ended():
                self.close()
            try:
                return self._connected().run(statement, (VERSION, *arguments))
            except driver.Failure as failure:
                # Where the default isolation is stricter than READ COMMITTED, a queued writer retries.
                if failure.state != _SERIALIZATION_FAILURE or time.monotonic() > deadline:
                    raise self._explained(failure, project) from None
            time.sleep(random.uniform(0, 0.05))

    def run(self, statement: str, *parameters: Any) -> "list[Row]":
        """Any statement. It never connects again, so it may be part of a transaction."""
        driver = _driver()
        try:
            return self._connected().run(statement, parameters)
        except driver.Failure as failure:
            raise self._explained(failure, "") from None

    def close(self) -> None:
        if self._session:
            self._session.close()
            self._session = None

    def _connected(self) -> "Session":
        if not self._session:
            self._session = _driver().Session(self._url, self.seconds)
        return self._session

    def _explained(self, failure: "Failure", project: str) -> Exception:
        """The states that start with CB are raised in `sql/functions.sql`."""
        init = shell.brain("team init", self.shown)
        grant = shell.brain("team grant", failure.detail, project=project, via=self.shown)
        match failure.state:
            case "3F000" | "42883":
                return Unavailable(f"{self.shown} has not been set up for Brain.", init)
            case "CB001":
                return Unavailable(failure.message, init)
            case "CB002":
                return Unavailable(failure.message, UPGRADE)
            case "CB003":
                return Unavailable(failure.message, grant)
            case "CB004":
                return ReadOnly(
                    f"{failure.message} The database's admin can change that with `brain team grant`."
                )
            case "CB005":
                return Rewritten(failure.message)
            case "CB006":
                return Overtaken(failure.message)
            case "CB007":
                return BrainError("too_large", failure.message)
            case "CB008":
                return BrainError("invalid_input", failure.message)
            case "CB009":
                return BrainError("not_found", failure.message)
            case "CB010":
                return BrainError("refused", failure.message)
            case "25006":
                return ReadOnly(f"{self.shown} is read-only: a standby, or set to refuse writes.")
            case "55P03":
                return Unavailable(f"{self.shown} is busy: another transaction holds a lock that this needs.")
            case _:
                return Unavailable(f"{self.shown} cannot be used: {failure.message}")


def storable(text: str) -> str:
    """PostgreSQL's text holds no NUL and no lone surrogate, so each becomes its JSON escape."""
    whole = text if text.isascii() else text.encode(errors="backslashreplace").decode()
    return whole.replace("\0", "\\u0000")


def _driver() -> ModuleType:
    try:
        import psycopg  # noqa: F401
    except ImportError:  # Also raised by a psycopg that finds no libpq.
        raise Unavailable(
            "Sharing through PostgreSQL needs psycopg, from the extra `team`. This installation lacks it.",
            _install_command(),
        ) from None
    from central_brain.team.remotes.postgres import driver

    return driver


def _install_command() -> str:
    """For this very interpreter's environment. One that uv made has no pip."""
    environment = Path(sys.prefix)
    if (environment / "pipx_metadata.json").exists():
        return shell.join("pipx", "inject", environment.name, _REQUIREMENT)
    if find_spec("pip"):
        return shell.join(sys.executable, "-m", "pip", "install", _REQUIREMENT)
    return shell.join("uv", "pip", "install", "--python", sys.executable, _REQUIREMENT)
