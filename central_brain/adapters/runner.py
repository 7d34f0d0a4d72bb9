"""Running one check: in a clean shell, within its time, in bounded memory, leaving no process behind."""

import os
import re
import selectors
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import IO, Any, NamedTuple

from central_brain.adapters import check_matcher, check_watchdog
from central_brain.adapters.check_environment import environment
from central_brain.adapters.check_output import Output
from central_brain.rules.errors import BrainError
from central_brain.rules.runners import Tally

DEFAULT_TIMEOUT = 30 * 60.0
_POLL = 0.05
_PROGRESS_EVERY = 0.5
_CHUNK = 1 << 16
_PYTHON = (sys.executable, "-I", "-S", "-X", "utf8")
# A bare call of one of these, with its output neither redirected nor silenced, always ends with a count.
_ALWAYS_COUNTS = re.compile(
    r"(?!.*(?:[|>]|-qq|-q (?:.* )?-q\b|--quiet|no:terminal))"
    r"(?:\w+=\S* )*(?:\w+ run |\S*python[\d.]* (?:-\w )*-m )?"
    r"(?:\S*/)?(?:pytest|unittest)(?: .*)?"
)
_AMEND = "brain goal requirement edit --help"


class Run(NamedTuple):
    command: str
    exit_code: int | None
    timed_out: bool
    duration: float
    output: str
    output_bytes: int
    output_sha256: str
    masked: int
    expect_matched: bool | None
    tests: int | None
    tail: str
    reported_failure: bool = False

    def passed(self, is_test: bool) -> bool:
        return self.problem(is_test) is None

    def problem(self, is_test: bool) -> str | None:
        """One sentence on why the check did not pass."""
        if self.timed_out and self.exit_code is not None:
            return "The search for the `expect` pattern timed out."
        if self.timed_out:
            return f"The check timed out after {self.duration:.0f} s."
        if self.exit_code == 127:
            return "The check exited with 127: a program was not found."
        if self.exit_code != 0:
            return f"The check exited with {self.exit_code}."
        if is_test and self.reported_failure:
            return "The check exited with 0, but its test runner reported failures."
        if is_test and self.tests == 0:
            return "The check exited with 0, but no tests ran."
        if is_test and self.tests is None and _ALWAYS_COUNTS.fullmatch(self.command):
            return "The check exited with 0, but its test runner ended before it reported any test."
        if self.expect_matched is False:
            return "The output did not match the `expect` pattern."
        return None


def silent(_: str) -> None:
    """Progress that goes nowhere."""


def run(
    command: str,
    folder: str,
    *,
    timeout: float | None = None,
    expect: str | None = None,
    progress: Callable[[str], None] = silent,
) -> Run:
    """Run the check to its end. Whatever `progress` raises ends the check and is raised again."""
    _validate(command, folder, expect)
    with ExitStack() as stack:
        processes = _Processes(stack)
        try:
            watch = _Watch(processes, command, folder, expect, progress)
        except (OSError, ValueError) as error:
            raise BrainError("unavailable", f"The check could not start: {error}.", "brain doctor") from error
        return watch.result(timeout or DEFAULT_TIMEOUT)


def _validate(command: str, folder: str, expect: str | None) -> None:
    if not command.strip() or "\0" in command + (expect or ""):
        raise BrainError("invalid_input", "The check is empty or holds a NUL character.", _AMEND)
    if not os.path.isdir(folder):
        raise BrainError("not_found", f"The check's folder {folder!r} does not exist.", _AMEND)
    try:
        re.compile(expect or "")
    except (re.error, OverflowError, RecursionError) as error:
        raise BrainError(
            "invalid_input", f"`expect` is not a regular expression: {error}.", _AMEND
        ) from error


class _Processes:
    """Starts processes that end with the stack, or through the watchdog if Brain dies first."""

    def __init__(self, stack: ExitStack) -> None:
        self._marker = f"CENTRAL_BRAIN_CHECK_{os.urandom(12).hex()}"
        self._started: list[subprocess.Popen[bytes]] = []
        self._watchdog: subprocess.Popen[bytes] | None = None
        stack.callback(self._close)

    def start(self, words: list[str], variables: dict[str, str], **options: Any) -> subprocess.Popen[bytes]:
        if self._watchdog is None:
            self._watchdog = _spawn([*_PYTHON, check_watchdog.__file__], stdin=subprocess.PIPE, cwd="/")
            self._tell(self._marker)
        self._started.append(process := _spawn(words, env=variables, **options))
        self._tell(process.pid)
        return process

    def start_check(self, command: str, folder: str) -> subprocess.Popen[bytes]:
        words = [shutil.which("bash") or "/bin/bash", "-o", "pipefail", "-c", "--", command]
        variables = environment() | {self._marker: "1"}
        return self.start(words, variables, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

    def end(self, *processes: subprocess.Popen[bytes]) -> None:
        leaders = [process.pid for process in processes]
        check_watchdog.end(leaders, self._marker, lambda: [process.poll() for process in processes])

    def _tell(self, word: object) -> None:
        if self._watchdog and self._watchdog.stdin:
            self._watchdog.stdin.write(f"{word}\n".encode())

    def _close(self) -> None:
        if self._watchdog is None:
            return
        try:
            self.end(*self._started)
            self._watchdog.kill()
        finally:
            # If ending them was itself interrupted, the closed pipe hands the job to the watchdog.
            for process in (self._watchdog, *self._started):
                for pipe in filter(None, (process.stdin, process.stdout)):
                    pipe.close()
        self._watchdog.wait()


def _spawn(words: list[str], **options: Any) -> subprocess.Popen[bytes]:
    streams: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    return subprocess.Popen(words, bufsize=0, start_new_session=True, **(streams | options))


class _Watch:
    """Follows one check's output until it exits or its time is up."""

    def __init__(
        self,
        processes: _Processes,
        command: str,
        folder: str,
        expect: str | None,
        progress: Callable[[str], None],
    ) -> None:
        self._processes = processes
        self._command = command
        self._progress = progress
        self._output = Output()
        self._tally = Tally(command)
        self._matcher = None
        if expect:
            words = [*_PYTHON, check_matcher.__file__, expect]
            self._matcher = processes.start(words, dict(os.environ), stdin=subprocess.PIPE, cwd="/")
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
        count = self._tally.finish()
        output, masked = self._output.kept()
        return Run(
            command=self._command,
            exit_code=128 - status if status and status < 0 else status,
            timed_out=status is None or (self._matcher is not None and matched is None),
            duration=round(duration, 3),
            output=output,
            output_bytes=self._output.size,
            output_sha256=self._output.digest.hexdigest(),
            masked=masked,
            expect_matched=bool(matched) if self._matcher else None,
            tests=count.ran if count else None,
            tail=self._output.tail(),
            reported_failure=bool(count and count.failed),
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
        if data := os.read(pipe.fileno(), _CHUNK):
            self._take(data)
        return bool(data)

    def _take(self, data: bytes) -> None:
        text = self._output.add(data)
        self._tally.feed(text)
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
