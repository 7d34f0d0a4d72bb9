"""Run a model's CLI apart from the conversation that called Brain, and leave nothing running."""

import atexit
import contextlib
import os
import signal
import subprocess
import tempfile
from pathlib import Path

# Logins, providers and proxies stay: only what ties a process to a conversation goes.
_CONVERSATION = (
    "AI_AGENT",
    "BRAIN_",
    "CLAUDECODE",
    "CLAUDE_CODE_CHILD_SESSION",
    "CLAUDE_CODE_ENTRYPOINT",
    "CLAUDE_CODE_MESSAGING_",
    "CLAUDE_CODE_SESSION_",
    "CLAUDE_CODE_SSE_PORT",
    "CLAUDE_ENV_FILE",
    "CLAUDE_PID",
    "CLAUDE_PLUGIN_",
    "CLAUDE_PROJECT_DIR",
    "CODEX_SESSION_",
    "CODEX_THREAD_",
    "CURSOR_AGENT",
    "CURSOR_CONVERSATION_",
    "CURSOR_PROJECT_DIR",
    "CURSOR_TRACE_",
    "CURSOR_TRANSCRIPT_",
    "OLDPWD",
)
_running: set[int] = set()


def run(words: list[str], text: str, cwd: str, scratch: Path, seconds: int) -> tuple[int, str, str]:
    """The exit status, output and errors. Raises OSError or subprocess.TimeoutExpired."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith(_CONVERSATION)}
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
        return status, out.read().decode("utf-8", "replace"), err.read().decode("utf-8", "replace")


@atexit.register
def stop_all() -> None:
    """End the calls of every thread. Ctrl-C does not reach them, since each has its own process group."""
    for leader in list(_running):
        _end(leader)


def _end(leader: int) -> None:
    _running.discard(leader)
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)
