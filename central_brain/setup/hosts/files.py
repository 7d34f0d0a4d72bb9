"""Reading, parsing and replacing a file that belongs to someone else."""

import json
import os
import re
import tomllib
from contextlib import suppress
from typing import Any

from central_brain.core import atomic, shell
from central_brain.core.errors import BrainError
from central_brain.setup.hosts import json_text

_BOM = "\ufeff"


class UnusableFileError(BrainError):
    def __init__(self, path: str, why: str) -> None:
        self.problem = f"{path} {why}."
        super().__init__("invalid_input", f"{self.problem} Nothing was changed.", shell.edit(path))


def read(path: str) -> str | None:
    """The exact text, with any BOM and CRLF, or None if there is no such file."""
    try:
        with open(path, encoding="utf-8", newline="") as file:
            return file.read()
    except FileNotFoundError:
        return None
    except UnicodeDecodeError as error:
        raise UnusableFileError(path, "is not UTF-8") from error


def values(path: str, text: str | None) -> dict[str, Any]:
    """The content as plain values. Markdown is one value, `text`."""
    body = (text or "").removeprefix(_BOM)
    if path.endswith(".md"):
        return {"text": body.replace("\r\n", "\n")}
    try:
        found = tomllib.loads(body) if path.endswith(".toml") else json.loads(body if body.strip() else "{}")
    except (ValueError, RecursionError) as error:
        raise UnusableFileError(path, f"does not parse: {error}") from error
    if not isinstance(found, dict):
        raise UnusableFileError(path, "does not hold a JSON object")
    return found


def render(path: str, text: str | None, new: dict[str, Any]) -> str:
    """The text changed as little as it takes to hold the new values."""
    text = text or ""
    old = values(path, text)
    if old == new:
        return text
    body = text.removeprefix(_BOM)
    if path.endswith(".json"):
        body = json_text.rewrite(body, new)
    else:
        body = new["text"] if path.endswith(".md") else _toml(body, old, new)
        if text.count("\r\n") * 2 > text.count("\n"):
            body = re.sub(r"\r?\n", "\r\n", body)
    with suppress(BrainError):
        # Compared as text because NaN differs from itself.
        if _canonical(values(path, body)) == _canonical(new):
            return _BOM * text.startswith(_BOM) + body
    raise UnusableFileError(path, "has a layout that cannot be edited safely")


def _canonical(value: Any) -> str:
    return json.dumps(value, sort_keys=True, default=str)


def _toml(text: str, old: dict[str, Any], new: dict[str, Any]) -> str:
    import tomlkit

    # A new [table] under dotted keys would swallow the lines after it, so the second try is inline.
    for inline in (False, True):
        document = tomlkit.parse(text)
        _update(document, old, new, inline)
        edited = tomlkit.dumps(document)
        with suppress(ValueError):
            if _canonical(tomllib.loads(edited)) == _canonical(new):
                break
    return edited


def _inline(value: Any) -> Any:
    import tomlkit

    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update({key: _inline(inner) for key, inner in value.items()})
    return table


def _update(table: Any, old: dict[str, Any], new: dict[str, Any], inline: bool) -> None:
    for key in old.keys() - new.keys():
        del table[key]
    for key, value in new.items():
        before = old.get(key)
        if _canonical(before) == _canonical(value):
            continue
        if isinstance(before, dict) and isinstance(value, dict):
            _update(table[key], before, value, inline)
        elif key == "writable_roots" and isinstance(before, list):
            # Item by item, so that the comments between them stay.
            for item in (item for item in before if item not in value):
                table[key].remove(item)
            table[key].extend(item for item in value if item not in before)
        else:
            table[key] = _inline(value) if inline else value


def missing_folders(path: str) -> list[str]:
    """The folders that writing this file would create, deepest first."""
    parent = os.path.dirname(path)
    return [] if os.path.exists(parent) else [parent, *missing_folders(parent)]


def require_writable(path: str) -> None:
    real = os.path.realpath(path)
    folder = os.path.dirname([real, *missing_folders(real)][-1])
    for each in (real, folder):
        if os.path.exists(each) and not os.access(each, os.W_OK):
            message = f"{each} is read-only. Nothing was changed."
            raise BrainError("storage", message, shell.join("ls", "-ld", each))


def replace(path: str, text: str | None) -> None:
    """Write the file in one step, through any link and with the mode it had. None removes it."""
    real = os.path.realpath(path)
    if text is None:
        os.unlink(real)
        return
    for folder in reversed(missing_folders(real)):
        os.mkdir(folder, 0o700)
    before = os.stat(real) if os.path.exists(real) else None
    with atomic.replacing(real, mode=before.st_mode & 0o7777 if before else 0o600) as file:
        file.write(text.encode())
        if before:
            with suppress(PermissionError):
                os.fchown(file.fileno(), before.st_uid, before.st_gid)
