"""Running an installed hook or server the way its host would."""

import json
import os
import signal
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from central_brain.core import decoding
from central_brain.core.home import Env
from central_brain.core.masking import mask

PATIENCE_SECONDS = 20.0
_GREETING = {
    "protocolVersion": "2025-06-18",
    "capabilities": {},
    "clientInfo": {"name": "brain-doctor", "version": "1"},
}


class TrialError(Exception):
    """Why the program would not work for its host."""


def hook(env: Env, command: str, cwd: str) -> str:
    """The ledger that the hook reads."""
    with _started(env, ["/bin/sh", "-c", command], {}, cwd) as process:
        output = process.communicate(json.dumps({"hook_event_name": "BrainDoctor", "cwd": cwd}).encode())[0]
        if process.returncode:
            raise TrialError(f"it ended with status {process.returncode}")
        answer = _object(output)
    if answer.get("ok") is not True:
        raise TrialError(mask(str(answer.get("problem", "it gave no answer")))[0].rstrip("."))
    return str(answer.get("ledger"))


def server(env: Env, entry: dict[str, Any], cwd: str) -> int:
    """How many tools the server lists."""
    with _started(
        env, [entry.get("command"), *(entry.get("args") or [])], entry.get("env") or {}, cwd
    ) as process:
        _ask(process, {"id": 1, "method": "initialize", "params": _GREETING})
        _ask(process, {"method": "notifications/initialized"})
        tools = _ask(process, {"id": 2, "method": "tools/list"}).get("tools")
        if not tools:
            raise TrialError("it lists no tools")
        process.communicate()
        return len(tools)


def _ask(process: subprocess.Popen[bytes], message: dict[str, Any]) -> dict[str, Any]:
    assert process.stdin
    assert process.stdout
    process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
    if "id" not in message:
        return {}
    for line in process.stdout:
        if (answer := _object(line)).get("id") == message["id"]:
            return dict(answer.get("result") or {})
    raise TrialError("it gave no answer")


def _object(output: bytes) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(found := json.loads(output), dict):
            return found
    raise TrialError("its output is not a JSON object" if output else "it gave no answer")


@contextmanager
def _started(
    env: Env, command: list[Any], given: dict[str, str], cwd: str
) -> Iterator[subprocess.Popen[bytes]]:
    # A host started from the desktop has neither this shell's PATH nor its variables.
    kept = {name: value for name, value in env.items() if name in ("HOME", "LANG", "TMPDIR", "USER")}
    absolute = os.path.isabs(str(command[0])) and not command[-1].startswith("brain ")
    environment = kept | {"PATH": os.defpath if absolute else env.get("PATH", os.defpath)} | given
    with tempfile.TemporaryFile() as errors:
        try:
            with subprocess.Popen(
                command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                cwd=cwd,
                env=environment,
                start_new_session=True,
            ) as process:
                timer = threading.Timer(PATIENCE_SECONDS, _end, [process])
                timer.start()
                try:
                    yield process
                finally:
                    timer.cancel()
                    _end(process)
        except (OSError, TypeError, ValueError, TrialError) as error:
            errors.seek(0)
            said = decoding.decode(errors.read(), "replace").strip().splitlines()[-1:]
            raise TrialError(mask(": ".join([str(error), *said]))[0][:500]) from error


def _end(process: subprocess.Popen[bytes]) -> None:
    if process.returncode is None:
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
