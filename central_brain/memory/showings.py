"""Which entries the hooks showed: in each recent conversation, and how often in the forgotten ones.

A hook only adds lines to its conversation's file, so it waits for nothing. They hold UUIDs, and no text.
"""

import json
import os
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from central_brain.core.home import Home
from central_brain.ledger.driver import Connection
from central_brain.ledger.rows import marks

_SUFFIX, _TOTALS = "shown", "shown.json"
_ASKED = "asked"
_KEPT_DAYS = 29
"""Just less than a conversation's other files, which are removed without being counted."""


def note(home: Home, ledger: Connection, conversation: str, ids: Sequence[int], *, is_asked: bool) -> None:
    """`is_asked` if a prompt or a step called for them."""
    uuids = ledger.execute(f"SELECT uuid FROM entries WHERE id IN ({marks(len(ids))})", ids)
    line = json.dumps({_ASKED if is_asked else "briefed": [uuid for (uuid,) in uuids]})
    home.folder("conversations")
    file = os.open(home.of_conversation(conversation, _SUFFIX), os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
    with open(file, "wb", buffering=0) as log:
        log.write(f"\n{line}".encode())


def counts(home: Home) -> Counter[str] | None:
    """In how many conversations each was shown. None if that cannot be read."""
    try:
        return _totals(home) + Counter(uuid for file in _files(home) for uuid in _read(file.path))
    except (OSError, ValueError):
        return None


def in_conversations(home: Home, conversations: Sequence[str]) -> list[str] | None:
    """UUIDs, first of those that a prompt or a step called for. None if that cannot be read."""
    try:
        files = [_read(home.of_conversation(name, _SUFFIX)) for name in conversations]
    except OSError:
        return None
    asked = [uuid for file in files for uuid, is_asked in file.items() if is_asked]
    return list(dict.fromkeys([*asked, *(uuid for file in files for uuid in file)]))


def add_up_old(home: Home) -> None:
    from central_brain.core import side_files

    def old() -> list[str]:
        return [file.path for file in _files(home) if file.stat().st_mtime < time.time() - _KEPT_DAYS * 86400]

    if old():
        with side_files.locked(home, _SUFFIX):
            paths = old()
            totals = _totals(home) + Counter(uuid for path in paths for uuid in _read(path))
            side_files.write_json(home.path(_TOTALS), totals)
            for path in paths:
                os.unlink(path)


def _files(home: Home) -> Iterator[os.DirEntry[str]]:
    with suppress(FileNotFoundError), os.scandir(home.path("conversations")) as files:
        yield from (file for file in files if file.name.endswith(f".{_SUFFIX}"))


def _read(path: str) -> dict[str, bool]:
    found: dict[str, bool] = {}
    with suppress(FileNotFoundError), open(path, "rb") as file:
        for line in file:
            with suppress(ValueError, AttributeError, TypeError):  # A full disk may have cut a line short.
                for how, uuids in json.loads(line).items():
                    found |= {uuid: how == _ASKED or found.get(uuid, False) for uuid in uuids}
    return found


def _totals(home: Home) -> Counter[str]:
    try:
        with open(home.path(_TOTALS), "rb") as file:
            found = json.load(file)
    except FileNotFoundError:
        return Counter()
    if not isinstance(found, dict) or not all(type(times) is int for times in found.values()):
        raise ValueError(f"{home.path(_TOTALS)} is damaged. Delete it, and the counts start again.")
    return Counter(found)
