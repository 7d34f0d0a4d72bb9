"""Writing a report to a file that the caller named."""

import os

from central_brain.core.call import Call
from central_brain.core.errors import BrainError


def destination(call: Call, out: str, fix: str) -> str:
    """Its absolute path. What can be seen to be wrong is an error now, before any slow work."""
    path = os.path.abspath(call.path(out))
    if os.path.realpath(path).startswith(os.path.realpath(call.home.ledger)):
        raise BrainError("invalid_input", f"{out} is the ledger's own file.", fix)
    if os.path.isdir(path):
        raise BrainError("invalid_input", f"{out} cannot be written: Is a directory.", fix)
    return path


def save(call: Call, out: str, document: str, fix: str) -> str:
    """Written in place, since it may be a device or a file that a CI runner holds."""
    path = destination(call, out, fix)
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "w", encoding="utf-8") as file:
            file.write(document)
    except OSError as error:
        raise BrainError("invalid_input", f"{out} cannot be written: {error.strerror}.", fix) from None
    return path
