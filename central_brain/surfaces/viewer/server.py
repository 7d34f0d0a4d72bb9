"""Listening on loopback until interrupted."""

import json
import os
import secrets
import signal
import socket
from contextlib import ExitStack, suppress

import uvicorn

from central_brain.core.errors import BrainError
from central_brain.surfaces import caller
from central_brain.surfaces.viewer.app import create

_ADDRESS = "127.0.0.1"


def serve(*, demo: bool, port: str | None) -> int:
    # Every way of stopping unwinds, so that the demo's folder is removed.
    for stop in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        listener = stack.enter_context(_listen(port or "0"))
        if demo:
            from central_brain.surfaces.viewer.demo import filled_ledger

            stack.enter_context(filled_ledger())
        token = secrets.token_urlsafe(24)
        app = create(token, caller.from_shell(), demo)
        config = uvicorn.Config(
            app,
            log_level="error",
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        print(json.dumps({"url": f"http://{_ADDRESS}:{listener.getsockname()[1]}/{token}/"}), flush=True)
        uvicorn.Server(config).run([listener])
    return 0


def _listen(port: str) -> socket.socket:
    if not (port.isdecimal() and len(port) <= 5 and int(port) <= 65535):
        raise BrainError("invalid_input", f"--port must be a number up to 65535, not `{port}`.", "brain ui")
    try:
        listener = socket.create_server((_ADDRESS, int(port)))
    except OSError as error:
        message = f"Port {port} cannot be used: {os.strerror(error.errno or 0)}."
        raise BrainError("unavailable", message, "brain ui") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
