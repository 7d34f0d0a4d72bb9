"""Running one check: in a clean shell, within its time, in bounded memory, leaving no process behind."""

import os
import re
import selectors
import subprocess
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import IO

from central_brain.core import check_secrets
from central_brain.core.call import silent
from central_brain.core.errors import BrainError
from central_brain.core.home import Env
from central_brain.workspace.command import matcher
from central_brain.workspace.command.output import Output
from central_brain.workspace.command.processes import PYTHON, Processes

DEFAULT_TIMEOUT = 30 * 60.0
_POLL = 0.05
_PROGRESS_EVERY = 0.5
_CHUNK = 1 << 16
_AMEND = "brain goal requirement edit --help"


@dataclass(frozen=True)
class Run:
    command: str
    exit_code: int | None
    timed_out: bool
    duration: float
    output: str
    output_bytes: int
    output_sha256: str
    expect_matched: bool | None
    tail: str


def run(
    env: Env,
    command: str,
    folder: str,
    *,
    timeout: float | None = None,
    expect: str | None = None,
    progress: Callable[[str], None] = silent,
    on_output: Callable[[str], None] = silent,
    variables: Mapping[str, str] | None = None,
    scratch: str | None = None,
    hidden: str | None = None,
) -> Run:
    """Run the check to its end. Whatever `progress` raises ends the check and is raised again.

    `variables` are set in the cleaned environment. The folder `scratch` is removed if Brain is killed.
    A line that holds the text `hidden` is left out of the output.
    """
    _validate(command, folder, expect)
    with ExitStack() as stack:
        processes = Processes(env, stack, variables or {}, scratch)
        try:
            watch = _Watch(env, processes, command, folder, expect, progress, on_output, hidden)
        except (OSError, ValueError) as error:
            raise BrainError("unavailable", f"The check could not start: {error}.", "brain doctor") from error
        return watch.result(timeout or DEFAULT_TIMEOUT)


def _validate(command: str, folder: str, expect: str | None) -> None:
    if not command.strip() or "\0" in command + (expect or ""):
        raise BrainError("invalid_input", "The check is empty or holds a NUL character.", _AMEND)
    if check_secrets.was_masked(command, expect):
        raise BrainError("refused", f"The check {check_secrets.WAS_MASKED}.", _AMEND)
    if not os.path.isdir(folder):
        raise BrainError("not_found", f"The check's folder {folder!r} does not exist.", _AMEND)
    try:
        re.compile(expect or "")
    except (re.error, OverflowError, RecursionError) as error:
        raise BrainError(
            "invalid_input", f"`expect` is not a regular expression: {error}.", _AMEND
        ) from error


class _Watch:
    """Follows one check's output until it exits or its time is up."""

    def __init__(
        self,
        env: Env,
        processes: Processes,
        command: str,
        folder: str,
        expect: str | None,
        progress: Callable[[str], None],
        on_output: Callable[[str], None],
        hidden: str | None,
    ) -> None:
        self._hidden = os.fsencode(hidden) if hidden else None
        self._processes = processes
        self._command = command
        self._progress = progress
        self._output = Output()
        self._on_output = on_output
        self._matcher = None
        if expect:
            words = [*PYTHON, matcher.__file__, expect]
            self._matcher = processes.start(words, dict(env), stdin=subprocess.PIPE, cwd="/")
        self._start = self._next_progress = self._deadline = time.monotonic()
        self._check = processes.start_check(command, folder)

    def result(self, timeout: float) -> Run:
        self._deadline = self._start + timeout
        self._follow()
        status, duration = self._check.poll(), time.monotonic() - self._start
        self._processes.end(self._check)
        # The pipe may still hold output, and a check that ended just in time still gets its search.
        self._deadline = max(self._deadline, time.monotonic() + 1)
        while self._in_time() and self._read(0):
            pass
        self._take(b"")
        matched = self._matched()
        return Run(
            command=self._command,
            exit_code=128 - status if status and status < 0 else status,
            timed_out=status is None or (self._matcher is not None and matched is None),
            duration=round(duration, 3),
            output=self._output.kept(),
            output_bytes=self._output.size,
            output_sha256=self._output.digest.hexdigest(),
            expect_matched=bool(matched) if self._matcher else None,
            tail=self._output.tail(),
        )

    def _follow(self) -> None:
        while self._in_time() and self._check.poll() is None:
            if self._read(_POLL) is False:
                with suppress(subprocess.TimeoutExpired):
                    self._check.wait(_POLL)

    def _in_time(self) -> bool:
        now = time.monotonic()
        if now >= self._next_progress:
            self._next_progress = now + _PROGRESS_EVERY
            self._progress(f"{now - self._start:.0f}s {self._output.last_line()}".rstrip())
        return now < self._deadline

    def _read(self, wait: float) -> bool | None:
        """True if there was output, None if there is none yet, False at its end."""
        pipe = self._check.stdout
        if pipe is None or not _ready(pipe, selectors.EVENT_READ, wait):
            return None
        shown = data = os.read(pipe.fileno(), _CHUNK)
        if self._hidden and self._hidden in data:
            shown = b"".join(line for line in data.splitlines(keepends=True) if self._hidden not in line)
        if shown:
            self._take(shown)
        return bool(data)

    def _take(self, data: bytes) -> None:
        text = self._output.add(data)
        self._on_output(text)
        pipe = self._matcher.stdin if self._matcher else None
        if pipe is None or pipe.closed:
            return
        os.set_blocking(pipe.fileno(), False)
        left = memoryview(text.encode())
        try:
            while left and self._in_time():
                if _ready(pipe, selectors.EVENT_WRITE, _POLL):
                    left = left[_write(pipe, left) :]
        finally:
            if left:
                pipe.close()

    def _matched(self) -> bool | None:
        """None if there is no pattern, or the search did not finish in time."""
        if self._matcher is None or self._matcher.stdin is None:
            return None
        self._matcher.stdin.close()
        while self._matcher.poll() is None and self._in_time():
            time.sleep(0.005)
        return None if self._matcher.returncode is None else self._matcher.returncode == 0


def _write(pipe: IO[bytes], data: memoryview) -> int:
    """How much was dealt with. The matcher exits at its first match and needs no more."""
    try:
        return pipe.write(data) or 0
    except BrokenPipeError:
        pipe.close()
        return len(data)


def _ready(pipe: IO[bytes], event: int, wait: float) -> bool:
    with selectors.DefaultSelector() as selector:
        selector.register(pipe, event)
        return bool(selector.select(wait))
