"""Go starts each test binary through this, by `-exec` in GOFLAGS. It runs on Brain's own Python.

A binary names the tests that pass only when it is verbose. So it is made verbose, and the lines that
this adds are kept from the output.
"""

from __future__ import annotations

import os
import re
import select
import signal
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

from . import report
from .report import Report

_STARTED = re.compile(rb"\x16?=== (?:RUN|PAUSE|CONT|NAME) +(\S*)\n\Z")
_ENDED = re.compile(rb"\x16? *--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)\n\Z")
_LOGGED = re.compile(rb" {4,}\S+\.go:\d+: ")
_DECLARED = re.compile(r"^func ((?:Test|Example|Fuzz)\w*)\(", re.MULTILINE)
_STATUSES = {b"PASS": "passed", b"FAIL": "failed", b"SKIP": "skipped"}
_CHUNK = 1 << 16
_MOST_LOGGED = 1 << 24


def main(words: list[str]) -> None:
    run = Report("go")
    flags = [word.partition("=")[0] for word in words[1:]]
    if not words[0].endswith(".test") or not report.is_inside(".") or "-test.list" in flags:
        _become(words)
    run.start()
    is_verbose = "-test.v" in flags and "-test.v=false" not in words
    files: dict[str, str] = {}
    for path in Path().glob("*.go"):
        source = path.read_text("utf-8", "replace") if path.is_file() else ""
        files.update(dict.fromkeys(_DECLARED.findall(source), report.relative(path)))
        if not is_verbose and ("testing.Verbose" in source or {"-test.bench", "-test.fuzz"} & set(flags)):
            _become(words)  # It would run or print differently.
    if not is_verbose:
        words = [words[0], "-test.v=true", *words[1:]]
    child = subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    for sign in (signal.SIGINT, signal.SIGTERM, signal.SIGQUIT):
        signal.signal(sign, lambda number, _: child.send_signal(number))
    lines = _Lines(run, files, is_verbose)
    for line in _output(child):
        sys.stdout.buffer.write(lines.shown(line))
        sys.stdout.buffer.flush()
    status = child.wait()
    lines.finish(status)
    run.finish(selected=False)
    sys.exit(status if status >= 0 else 128 - status)


def _output(child: subprocess.Popen[bytes]) -> Iterator[bytes]:
    """Its lines, until it ends. A process that it left behind may keep the pipe open for longer."""
    assert child.stdout
    rest = b""
    while True:
        has_ended = child.poll() is not None
        if not select.select([child.stdout], [], [], 0 if has_ended else 0.1)[0]:
            if has_ended:
                break
            continue
        data = os.read(child.stdout.fileno(), _CHUNK)
        if not data:
            break
        *lines, rest = (rest + data).split(b"\n")
        yield from (line + b"\n" for line in lines)
        if len(rest) > _CHUNK:
            yield rest
            rest = b""
    yield rest


def _become(words: list[str]) -> NoReturn:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(words[0], words)


class _Lines:
    def __init__(self, run: Report, files: dict[str, str], is_verbose: bool) -> None:
        self._run = run
        self._files = files
        self._is_verbose = is_verbose
        self._current = b""
        self._logs: dict[bytes, bytearray] = {}
        """Of the tests that have started and not ended. Unasked, go prints them only under a failure."""
        self._is_in_log = False
        self._crash = b""
        self._has_failure = False

    def shown(self, line: bytes) -> bytes:
        quiet = self._read(line)
        return line if self._is_verbose else quiet

    def _read(self, line: bytes) -> bytes:
        was_in_log, self._is_in_log = self._is_in_log, False
        started, ended = _STARTED.search(line), _ENDED.search(line)
        if started:
            self._current = started[1]
            if self._current:
                self._logs.setdefault(self._current, bytearray())
            return line[: started.start()]
        if ended and ended[2] in self._logs:
            log = bytes(self._logs.pop(ended[2]))
            self._add(ended[2], _STATUSES[ended[1]], log)
            if ended[1] != b"FAIL":
                return line[: ended.start()]
            indent = b" " * (len(line) - len(line.lstrip(b" ")))
            return line + b"".join(indent + each for each in log.splitlines(keepends=True))
        kept = self._logs.get(self._current)
        if kept is not None and (_LOGGED.match(line) or (was_in_log and line.startswith(b" " * 8))):
            self._is_in_log = True
            if len(kept) < _MOST_LOGGED:
                kept += line
            return b""
        if line.startswith((b"panic: ", b"fatal error: ")):
            self._crash = self._crash or line
        return line

    def _add(self, test: bytes, status: str, log: bytes) -> None:
        name = test.decode(errors="replace")
        self._has_failure |= status == "failed"
        file = self._files.get(name.partition("/")[0])
        message = "" if status == "passed" else log.decode(errors="replace")
        self._run.add(file, name if file else f"{report.relative('.')}::{name}", status, message)

    def finish(self, status: int) -> None:
        """Tests that never ended were cut short by a panic, a timeout or an exit."""
        for test in self._logs:
            self._add(test, "failed", self._crash)
        if status and not self._has_failure:
            self._run.add(None, report.relative("."), "failed", self._crash.decode(errors="replace"))
