"""How long a hook may take, and what it does with an error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from central_brain.core.errors import BrainError
from central_brain.core.home import Home

if TYPE_CHECKING:
    import signal
else:
    import _signal as signal  # `signal` itself only adds enums, which take most of a millisecond to build.

SECONDS = 0.8
LOCK_SECONDS = 0.3
_AGAIN_SECONDS = 0.01


class OutOfTime(BaseException):
    """Not an Exception, so that no handler on the way up swallows it."""


def enforce_deadlines() -> None:
    signal.signal(signal.SIGALRM, _out_of_time)
    sys.unraisablehook = _ring_again


def _out_of_time(*_: object) -> None:
    raise OutOfTime


def _ring_again(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops what is raised inside a finalizer, and every import runs one."""
    if lost.exc_type is OutOfTime:
        signal.setitimer(signal.ITIMER_REAL, _AGAIN_SECONDS)
    else:
        sys.__unraisablehook__(lost)


@contextmanager
def deadline(seconds: float) -> Iterator[None]:
    left, _ = signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, left)


def log(home: Home, level: str, event: str, text: str) -> None:
    with suppress(Exception):
        from central_brain.core import logs

        logs.append(home, "hooks.log", " ".join(f"{level} {event[:40]} {text[:1000]}".split()))


def cause(error: BaseException) -> str:
    if isinstance(error, OutOfTime):
        return "It ran out of time."
    return error.message if isinstance(error, BrainError) else f"{type(error).__name__}: {error}"
