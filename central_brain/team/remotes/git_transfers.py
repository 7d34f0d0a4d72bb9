"""Running the git commands that use the network: with no prompt, no endless wait and no process left over."""

import os
import re
import select
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from central_brain.core.home import Env
from central_brain.core.text import one_line
from central_brain.team.remotes.git_settings import Setting, Settings
from central_brain.team.remotes.interface import Unavailable
from central_brain.workspace.command import watchdog

_SECONDS_TO_TYPE = 300.0
_SECONDS_IN_ALL = 3600.0
_KEPT_BYTES = 64 * 1024
_MARKER = "CENTRAL_BRAIN_GIT_TRANSFER"
_NO_PROMPTS = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",  # Git then tries neither core.askPass nor SSH_ASKPASS.
    "SSH_ASKPASS": "false",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
}
_WOULD_PROMPT = re.compile(
    r"could not read (?:Username|Password)|Permission denied \(|Host key verification failed"
    r"|interactivity has been disabled|unable to get password"
)
_NOISE = re.compile(
    r"(?:remote: )?(?:[A-Z][a-z]+ (?:objects|deltas|connectivity): +\d|Total \d|Delta compression|$)"
    r"|hint:|Done$|To |From |error: failed to push some refs"
)
# Git removes its lock files on SIGTERM, which matters most in a remote that is a folder.
_END_IF_ORPHANED = 'read -r _ || { kill -s TERM -- "$0"; sleep 1; kill -s KILL -- "$0"; }'


class Outcome(NamedTuple):
    succeeded: bool
    timed_out: bool
    said: str
    """Git's words on one line, without progress reports or credentials."""


class Transfers:
    def __init__(self, env: Env, settings: Settings, *, interactive: bool, seconds: float) -> None:
        self._env = env
        self._settings = settings
        self._may_prompt = interactive
        self._needs_prompt = False
        self._seconds = seconds

    def run(self, *arguments: str, seconds_to_drain: float = 0) -> Outcome:
        """`seconds_to_drain` is for an upload, whose end is still in buffers when git has reported it sent.

        A prompt looks like a silent remote, so one is allowed only after a try without has asked for it.
        """
        outcome = self._run(arguments, seconds_to_drain)
        wants_prompt = not outcome.succeeded and _WOULD_PROMPT.search(outcome.said)
        if wants_prompt and self._may_prompt and not self._needs_prompt:
            self._needs_prompt = True
            return self._run(arguments, seconds_to_drain)
        return outcome

    def _run(self, arguments: Sequence[str], seconds_to_drain: float) -> Outcome:
        seconds = max(self._seconds, _SECONDS_TO_TYPE) if self._needs_prompt else self._seconds
        with self._started(arguments) as process:
            printed, timed_out = _listen(process, seconds, seconds_to_drain)
        if timed_out:
            return Outcome(False, True, f"nothing, for {seconds:g} seconds")
        lines = (line.strip() for line in printed.decode(errors="replace").splitlines())
        said = self._settings.masked("\n".join(line for line in lines if not _NOISE.match(line)))
        said = "".join(letter if letter.isprintable() else " " for letter in said)
        return Outcome(process.returncode == 0, False, one_line(said, 2000))

    @contextmanager
    def _started(self, arguments: Sequence[str]) -> Iterator[subprocess.Popen[bytes]]:
        """Unless it may prompt, git gets a session of its own, which has no terminal."""
        mark, detached = os.urandom(8).hex(), not self._needs_prompt
        try:
            process = subprocess.Popen(
                ["git", *arguments],
                cwd=self._settings.folder,
                env={**self._environment(), _MARKER: mark},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=detached,
            )
        except OSError as error:
            raise Unavailable(f"git could not be started ({error.strerror}).", "git --version") from error
        with process, _ended_if_orphaned(-process.pid if detached else process.pid):
            try:
                yield process
            finally:
                if process.poll() is None:
                    watchdog.end([process.pid] if detached else [], f"{_MARKER}={mark}", process.poll)
                    process.kill()

    def _environment(self) -> dict[str, str]:
        env, settings = dict(self._env), list(self._settings.connecting)
        if not self._needs_prompt:
            env |= _NO_PROMPTS | _ssh_in_batch_mode(env, settings)
            settings.append(("credential.interactive", "false"))
        for index, (key, value) in enumerate(settings):
            env |= {f"GIT_CONFIG_KEY_{index}": key, f"GIT_CONFIG_VALUE_{index}": value}
        return env | {"GIT_CONFIG_COUNT": str(len(settings))}


def _ssh_in_batch_mode(env: Env, settings: Sequence[Setting]) -> dict[str, str]:
    """Another program than ssh may not take the option. It still has no terminal to ask on."""
    command = env.get("GIT_SSH_COMMAND") or dict(settings).get("core.sshcommand")
    command = command or ("" if env.get("GIT_SSH") else "ssh")
    return {"GIT_SSH_COMMAND": f"{command} -o BatchMode=yes"} if re.match(r"(\S*/)?ssh( |$)", command) else {}


@contextmanager
def _ended_if_orphaned(target: int) -> Iterator[None]:
    """If Brain is killed, nothing else would stop a git that waits for a silent remote."""
    guard = subprocess.Popen(
        ["/bin/sh", "-c", _END_IF_ORPHANED, str(target)],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={"PATH": os.defpath},
        start_new_session=True,
    )
    try:
        yield
    finally:
        guard.communicate(b"\n")


def _listen(process: subprocess.Popen[bytes], seconds: float, seconds_to_drain: float) -> tuple[bytes, bool]:
    """The end of what git printed, and whether it fell silent first. Progress reports are signs of life."""
    assert process.stdout
    pipe, printed = process.stdout.fileno(), b""
    poller = select.poll()
    poller.register(pipe, select.POLLIN)
    latest, deadline = time.monotonic() + _SECONDS_IN_ALL, time.monotonic() + seconds
    while (left := min(deadline, latest) - time.monotonic()) > 0:
        # A shared ssh connection keeps the pipe open after git has ended.
        has_ended = process.poll() is not None
        if poller.poll(0 if has_ended else 50):
            if not (chunk := os.read(pipe, _KEPT_BYTES)):
                with suppress(subprocess.TimeoutExpired):
                    process.wait(left)
                break
            printed = (printed + chunk)[-_KEPT_BYTES:]
            deadline = time.monotonic() + seconds + (seconds_to_drain if b"Writing objects" in printed else 0)
        elif has_ended:
            break
    return printed, process.poll() is None
