"""Run a model's CLI apart from the conversation that called Brain, and leave nothing running."""

import atexit
import contextlib
import os
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from central_brain.core import decoding
from central_brain.core.agents import CONVERSATION_VARIABLES
from central_brain.core.home import Env

PARALLEL_CALLS = 4
_CONVERSATION = ("BRAIN_", *CONVERSATION_VARIABLES)
_running: set[int] = set()


def run(env: Env, words: list[str], text: str, cwd: str, scratch: Path, seconds: int) -> tuple[int, str, str]:
    """The exit status, output and errors. Raises OSError or subprocess.TimeoutExpired."""
    environment = {name: value for name, value in env.items() if not name.startswith(_CONVERSATION)}
    environment |= {"BRAIN_OFF": "1", "BRAIN_HOME": str(scratch / "brain"), "PWD": cwd}
    # Otherwise Claude Code sends the file that any `@path` in the text names.
    environment["CLAUDE_CODE_DISABLE_ATTACHMENTS"] = "1"
    # Files, not pipes: a child that outlives the CLI would hold a pipe open.
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        given.write(text.encode("utf-8", "replace"))
        given.seek(0)
        child = subprocess.Popen(
            words, cwd=cwd, env=environment, stdin=given, stdout=out, stderr=err, start_new_session=True
        )
        _running.add(child.pid)
        try:
            status = child.wait(seconds)
        finally:
            _end(child.pid)
            child.wait()
        out.seek(0)
        err.seek(0)
        return status, decoding.decode(out.read(), "replace"), decoding.decode(err.read(), "replace")


@contextlib.contextmanager
def side_by_side() -> Iterator[ThreadPoolExecutor]:
    """A pool for model calls. An interrupt ends them, rather than waiting for each to be paid for."""
    with ThreadPoolExecutor(PARALLEL_CALLS) as pool:
        try:
            yield pool
        except KeyboardInterrupt:
            pool.shutdown(wait=False, cancel_futures=True)
            stop_all()
            raise


@atexit.register
def stop_all() -> None:
    """End the calls of every thread. Ctrl-C does not reach them, since each has its own process group."""
    for leader in list(_running):
        _end(leader)


def _end(leader: int) -> None:
    _running.discard(leader)
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)
