"""Copying a large project on several cores. Threads would spend the time handing over Python's lock."""

import marshal
import os
import subprocess
from contextlib import ExitStack, suppress

from central_brain.proof.before import files, worker
from central_brain.workspace.command.processes import PYTHON

_MOST = 4


class Workers:
    def __init__(self, stack: ExitStack, paths: list[bytes]) -> None:
        """A file that holds one of the `paths` is handed back, to be rewritten."""
        self._given: dict[subprocess.Popen[bytes], int] = {}
        for _ in range(min(_MOST, os.cpu_count() or 1)):
            process = subprocess.Popen(
                [*PYTHON, worker.__file__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd="/",
            )
            stack.callback(_end, process)
            self._given[process] = 0
            _send(process, (files.LARGEST_TEXT, paths))

    def copy(self, source: str, target: str, names: list[str]) -> None:
        process = min(self._given, key=self._given.__getitem__)
        self._given[process] += len(names)
        _send(process, marshal.dumps((source, target, names)))

    def finish(self) -> tuple[int, list[tuple[str, str]]]:
        """The bytes that were copied, and each source and target that is still to do."""
        size, left = 0, []
        for process in self._given:
            printed, _ = process.communicate(marshal.dumps(None))
            if process.returncode:
                raise OSError("a process that was copying files has failed")
            copied, handed_back = marshal.loads(printed)
            size += copied
            left += handed_back
        return size, left


def _send(process: subprocess.Popen[bytes], message: tuple[int, list[bytes]] | bytes) -> None:
    if process.stdin:
        process.stdin.write(marshal.dumps(message))
        process.stdin.flush()


def _end(process: subprocess.Popen[bytes]) -> None:
    with suppress(BrokenPipeError), process:
        process.kill()
