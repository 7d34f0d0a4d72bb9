"""Reading `.brain.toml` as text and as TOML. Every conversation's first hook does, so it loads little."""

import os
from typing import Any

from central_brain.core import decoding, limits, shell
from central_brain.core.errors import BrainError

NAME = ".brain.toml"


def today(root: str) -> bytes | None:
    """No more is read than shows it to be too large."""
    if not os.path.isfile(path := os.path.join(root, NAME)):
        return None
    with open(path, "rb") as file:
        return file.read(limits.TEXT_BYTES + 1)


def digest(data: bytes | None) -> str | None:
    """Equal whatever the line ends."""
    from central_brain.proof.guards import trees

    return None if data is None else trees.digest(data)


def document(data: bytes, name: str = NAME) -> tuple[str, dict[str, Any]]:
    """Its text, and what that says. `name` is what errors call the file."""
    from central_brain.proof.rules.languages.documents import toml

    if len(data) > limits.TEXT_BYTES:
        raise BrainError(
            "too_large", f"{name} is larger than {limits.TEXT_BYTES // 1024} KiB.", shell.edit(NAME)
        )
    text = decoding.saved_text(data, name)
    try:
        return text, toml(text)
    except (ValueError, RecursionError) as error:
        raise BrainError("invalid_input", f"{name} is not TOML: {error}.", shell.edit(NAME)) from None
