"""What a hook needs of `.brain.toml`, read without pydantic. `file.py` is the judge of its keys."""

import os
from typing import Any, NamedTuple

from central_brain.core import decoding, limits, shell
from central_brain.core.errors import BrainError

NAME = ".brain.toml"


class Check(NamedTuple):
    name: str
    run: str
    cwd: str | None
    watch: tuple[str, ...]


class Glance(NamedTuple):
    stop: str = "block"
    checks: tuple[Check, ...] = ()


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


def read(data: bytes) -> Glance:
    found = document(data)[1]
    try:
        checks = tuple(map(_check, _listed(found.get("checks", []))))
        return Glance(found.get("stop", "").strip().lower() or "block", checks)
    except (AttributeError, KeyError, TypeError):
        raise BrainError("invalid_input", f"{NAME} has a value that cannot be read.", "brain check") from None


def _check(table: dict[str, Any]) -> Check:
    watch = tuple(each.strip() for each in _listed(table.get("watch") or []))
    return Check(str(table["name"]), table["run"], table.get("cwd", "").strip() or None, watch)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
