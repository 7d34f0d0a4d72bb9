"""The one way in which this package fails."""

from collections.abc import Iterator
from contextlib import contextmanager

from central_brain.workspace import git


class Unavailable(Exception):
    """The old files or a copy cannot be had. The reason is a sentence."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


@contextmanager
def unavailable_if_failing(what: str) -> Iterator[None]:
    """Turns a failure of git or the disk into `Unavailable`. `what` begins its reason."""
    try:
        yield
    except git.GitError as error:
        raise Unavailable(f"{what}: {error.cause}") from error
    except OSError as error:
        raise Unavailable(f"{what}: {error.strerror or error}.") from error
