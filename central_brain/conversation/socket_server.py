"""The socket on which `brain serve` matches prompts for the hook. It answers nothing else."""

import json
import os
import select
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from central_brain.conversation import socket_client
from central_brain.core.home import Env, Home
from central_brain.ledger import database

IMPORTING = threading.Lock()
"""Threads that import one package at once can see it half made."""
_PATIENCE_SECONDS = 0.1


class Listener:
    def __init__(self, home: Home, env: Env) -> None:
        self._home = home
        self._env = env
        self.path = home.path("sockets", f"{time.time_ns():016x}{os.urandom(2).hex()}.sock")
        self._ledger = home.ledger
        self._ready = False
        self._worker: threading.Thread | None = None
        self._stopping = threading.Event()

    def remove(self) -> None:
        with suppress(OSError):
            os.unlink(self.path)

    @contextmanager
    def listening(self) -> Iterator[None]:
        """Answer in the background. Where there can be no socket, the hook uses keywords."""
        with ExitStack() as stack:
            stack.callback(self.remove)
            with suppress(OSError):
                server = stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_STREAM))
                alarm, waker = map(stack.enter_context, socket.socketpair())
                self._bind(server)
                thread = threading.Thread(target=self._serve, args=(server, alarm), daemon=True)
                thread.start()
                stack.callback(self._stop, thread, waker)
            yield

    def _bind(self, server: socket.socket) -> None:
        folder = self._home.folder("sockets")
        os.chmod(folder, 0o700)
        _sweep(self._home)
        # It gets its name only once it listens, or another server would sweep it away as dead.
        unnamed = self.path.removesuffix(".sock")
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            server.bind(socket_client.address(unnamed, descriptor))
        finally:
            os.close(descriptor)
        os.chmod(unnamed, 0o600)
        server.listen()
        os.rename(unnamed, self.path)

    def _stop(self, thread: threading.Thread, waker: socket.socket) -> None:
        self.remove()
        self._stopping.set()
        waker.close()
        thread.join()
        if self._worker:  # The model's runtime aborts a process that exits while it runs.
            self._worker.join()

    def _serve(self, server: socket.socket, alarm: socket.socket) -> None:
        while alarm not in select.select([server, alarm], [], [])[0]:
            # A bad request or an unreadable ledger gets no answer, and must not end the tools.
            with suppress(Exception), server.accept()[0] as peer:
                self._answer(peer)

    def _answer(self, peer: socket.socket) -> None:
        peer.settimeout(_PATIENCE_SECONDS)
        with peer.makefile("rb") as stream:
            request = json.loads(stream.readline(socket_client.MOST_BYTES))
        text, own = request["match"], request["project"]
        projects = [] if own is None else [own, *request.get("above", ())]
        if request["ledger"] != os.path.realpath(self._ledger):
            return
        if not isinstance(text, str) or not all(type(each) is int for each in projects):
            return
        try:
            found = self._match(text, projects) if self._ready else None
            self._ready = found is not None
            peer.sendall(json.dumps({"entries": found}).encode() + b"\n")
        finally:
            if not (self._worker and self._worker.is_alive()):
                self._worker = threading.Thread(target=self._catch_up, args=(projects,), daemon=True)
                self._worker.start()

    def _match(self, text: str, projects: list[int]) -> list[int] | None:
        from central_brain.conversation import matches

        if (db := database.begin_reading(self._ledger, _PATIENCE_SECONDS)) is None:
            return None
        with closing(db):
            return matches.entries(self._home, self._env, db, text, projects)

    def _catch_up(self, projects: list[int]) -> None:
        """Load the model, and embed a second's worth of the project's new records."""
        # The hook that was just answered finishes first.
        if self._ready and self._stopping.wait(0.02):
            return
        with suppress(Exception):
            with IMPORTING:
                from central_brain.conversation import matches
                from central_brain.search import meaning

                meaning.load(self._home, self._env)
            if not self._stopping.is_set() and (
                db := database.begin_reading(self._ledger, _PATIENCE_SECONDS)
            ):
                with closing(db):
                    db.execute("COMMIT")  # Without a write-ahead log, a long read would hold up writers.
                    self._ready = matches.catch_up(self._home, self._env, db, projects)


def _sweep(home: Home) -> None:
    """Remove the sockets of servers that were killed."""
    for path in socket_client.listed(home):
        with suppress(OSError):
            try:
                socket_client.exchange(path, b"\n", time.monotonic() + 0.02)
            except ConnectionRefusedError:
                os.unlink(path)
