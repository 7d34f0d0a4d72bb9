"""Asking a running `brain serve` for matches by meaning. Any trouble means no answer, never an error."""

import json
import os
import time
from collections.abc import Sequence
from contextlib import suppress

from central_brain.core.home import Home
from central_brain.ledger.driver import Connection

DEADLINE_SECONDS = 0.15
MOST_BYTES = 32_768
_LONGEST_ADDRESS = 100


def ledger_of(db: Connection) -> str:
    return os.path.realpath(str(db.execute("PRAGMA database_list").fetchone()[2]))


def listed(home: Home) -> list[str]:
    """The servers' sockets. Every hook tries them in this order, so one server alone loads the model."""
    folder = home.path("sockets")
    try:
        status = os.stat(folder)
        if status.st_uid != os.getuid() or status.st_mode & 0o077:
            return []
        return [os.path.join(folder, name) for name in sorted(os.listdir(folder)) if name.endswith(".sock")]
    except OSError:
        return []


def address(path: str, folder_descriptor: int) -> str:
    """A name short enough for a socket. Where there is no /proc, a long one fails and keywords are used."""
    if len(os.fsencode(path)) <= _LONGEST_ADDRESS:
        return path
    return f"/proc/self/fd/{folder_descriptor}/{os.path.basename(path)}"


def ask(home: Home, db: Connection, text: str, projects: Sequence[int]) -> list[int] | None:
    """The ids of the entries that match, or None if no server of this ledger could say in time."""
    deadline = time.monotonic() + DEADLINE_SECONDS
    for path in listed(home):
        # A server that was started before an upgrade reads only `project`.
        request: dict[str, object] = {
            "ledger": ledger_of(db),
            "match": text,
            "project": next(iter(projects), None),
        }
        request["above"] = projects[1:]
        with suppress(OSError, ValueError):
            answer = json.loads(exchange(path, json.dumps(request).encode() + b"\n", deadline))
            if isinstance(answer, dict) and "entries" in answer:
                ids = answer["entries"]
                return ids if isinstance(ids, list) and all(type(each) is int for each in ids) else None
    return None


def exchange(path: str, request: bytes, deadline: float) -> bytes:
    import _socket  # `socket` itself takes several milliseconds to import.

    peer = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM)
    folder = os.open(os.path.dirname(path), os.O_RDONLY)
    try:
        peer.settimeout(_left(deadline))
        peer.connect(address(path, folder))
        peer.sendall(request)
        answer = b""
        while not answer.endswith(b"\n") and len(answer) < MOST_BYTES:
            peer.settimeout(_left(deadline))
            if not (more := peer.recv(MOST_BYTES)):
                break
            answer += more
        return answer
    finally:
        peer.close()
        os.close(folder)


def _left(deadline: float) -> float:
    if (seconds := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    return seconds
