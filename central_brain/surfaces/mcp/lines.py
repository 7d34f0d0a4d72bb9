"""The stdio transport, with a limit on what one line may cost."""

import io
import json
import os
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, BinaryIO

import anyio
import anyio.from_thread
from mcp import types
from mcp.server.stdio import stdio_server
from mcp.shared.message import SessionMessage

from central_brain.core.errors import BrainError
from central_brain.core.limits import LINE_BYTES

_MOST_VALUES = 1_000_000
"""A parsed value takes many times its bytes, so length alone does not bound the memory."""
_CHUNK_BYTES = 1024 * 1024
_EDGE_BYTES = 1024
# Clients put a request's id before its parameters or after them, among members that do not nest.
_PLAIN_MEMBER = rb'\s*"\w+"\s*:\s*"[^"\\]*"\s*'
_ID_MEMBER = rb'\s*"id"\s*:\s*(-?\d{1,18}|"(?:[^"\\]|\\.)*")\s*'
_ID_FIRST = re.compile(rb"\A\s*\{(?:%b,)*%b," % (_PLAIN_MEMBER, _ID_MEMBER))
_ID_LAST = re.compile(rb",%b(?:,%b)*\}\s*\Z" % (_ID_MEMBER, _PLAIN_MEMBER))


class _Lines(io.TextIOBase):
    """Passes on the lines that fit. Of any other it keeps only the two ends, to find the id to answer."""

    def __init__(self, wire: BinaryIO, refuse: Callable[[types.RequestId | None], None]) -> None:
        self._wire = wire
        self._refuse = refuse

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        while not _fits(line := self._wire.readline(LINE_BYTES + 1)):
            head, tail = line[:_EDGE_BYTES], line[-_EDGE_BYTES:]
            del line
            if (request := _id(_ID_FIRST, head)) is not None:
                self._refuse(request)
            while not tail.endswith(b"\n") and (more := self._wire.readline(_CHUNK_BYTES)):
                tail = (tail + more)[-_EDGE_BYTES:]
            if request is None:
                self._refuse(_id(_ID_LAST, tail))
        return line.decode("utf-8", "replace")


@asynccontextmanager
async def stdio() -> AsyncIterator[tuple[Any, Any]]:
    """The SDK's two streams."""

    def refuse(request: types.RequestId | None) -> None:
        message = (
            f"The request is too large. A line holds at most {LINE_BYTES // 2**20} MiB, "
            f"and {_MOST_VALUES:,} commas and opening brackets."
        )
        details = BrainError("too_large", message, "brain serve --help").as_result()["error"]
        error = types.ErrorData(code=types.INVALID_REQUEST, message=message, data=details)
        reply = SessionMessage(types.JSONRPCError(jsonrpc="2.0", id=request, error=error))
        with suppress(anyio.ClosedResourceError, anyio.BrokenResourceError):
            anyio.from_thread.run(writer.send, reply)

    lines: Any = _Lines(_take_stdin(), refuse)
    async with stdio_server(anyio.wrap_file(lines)) as (reader, writer):
        yield reader, writer


def _take_stdin() -> BinaryIO:
    """Move stdin to a private descriptor, so that no child process can read the client's requests."""
    wire = os.fdopen(os.dup(0), "rb", closefd=False)
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return wire


def _fits(line: bytes) -> bool:
    return len(line) - line.endswith(b"\n") <= LINE_BYTES and sum(map(line.count, b",[{")) <= _MOST_VALUES


def _id(pattern: re.Pattern[bytes], edge: bytes) -> types.RequestId | None:
    with suppress(ValueError):
        if found := pattern.search(edge):
            request: types.RequestId = json.loads(found[1])
            str(request).encode()  # A lone surrogate could not be sent back.
            return request
    return None
