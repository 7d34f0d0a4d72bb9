"""Replacing a file whole, so that a reader or a crash finds the old bytes or the new ones."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from central_brain.core import disks


@contextmanager
def replacing(path: str, *, mode: int | None = 0o600, durable: bool = True) -> Iterator[BinaryIO]:
    """A new file, which takes the place of `path` if the block ends normally. A cache need not be durable.

    With no `mode` it gets that of any new file.
    """
    spare = os.path.join(os.path.dirname(path), f".brain-{os.urandom(6).hex()}")
    try:
        with open(
            os.open(spare, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o666 if mode is None else 0o600), "wb"
        ) as file:
            yield file
            file.flush()
            if mode is not None:
                os.fchmod(file.fileno(), mode)
            if durable:
                disks.sync(file.fileno())
        os.replace(spare, path)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(spare)
