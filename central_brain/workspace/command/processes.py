"""Starting a check and its helpers so that none of them outlives Brain."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from typing import Any

from central_brain.core.home import Env
from central_brain.workspace.command import watchdog
from central_brain.workspace.command.clean_environment import environment

PYTHON = (sys.executable, "-I", "-S", "-X", "utf8")


class Processes:
    """Starts processes that end with the stack, or through the watchdog if Brain dies first."""

    def __init__(self, env: Env, stack: ExitStack, variables: Env, scratch: str | None) -> None:
        self._env = env
        self._variables = variables
        self._scratch = [scratch] if scratch else []
        self._marker = f"CENTRAL_BRAIN_CHECK_{os.urandom(12).hex()}"
        self._started: list[subprocess.Popen[bytes]] = []
        self._watchdog: subprocess.Popen[bytes] | None = None
        stack.callback(self._close)

    def start(self, words: list[str], variables: dict[str, str], **options: Any) -> subprocess.Popen[bytes]:
        if self._watchdog is None:
            self._watchdog = _spawn(
                [*PYTHON, watchdog.__file__, *self._scratch], stdin=subprocess.PIPE, cwd="/"
            )
            self._tell(self._marker)
        self._started.append(process := _spawn(words, env=variables, **options))
        self._tell(process.pid)
        return process

    def start_check(self, command: str, folder: str) -> subprocess.Popen[bytes]:
        words = [
            shutil.which("bash", path=self._env.get("PATH")) or "/bin/bash",
            "-o",
            "pipefail",
            "-c",
            "--",
            command,
        ]
        variables = {**environment(self._env), **self._variables, self._marker: "1"}
        return self.start(words, variables, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

    def end(self, *processes: subprocess.Popen[bytes]) -> None:
        leaders = [process.pid for process in processes]
        watchdog.end(leaders, self._marker, lambda: [process.poll() for process in processes])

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
