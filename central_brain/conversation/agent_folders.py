"""Where an agent works, as hooks note it for the MCP server, whose own folder never follows the agent."""

import json
import os
from contextlib import suppress
from typing import NamedTuple
from zlib import crc32

from central_brain.core.home import Home
from central_brain.workspace import places


class Note(NamedTuple):
    folder: str
    conversation: str


def note_call(home: Home, call_id: str, note: Note) -> None:
    """Each call has a note of its own, since subagents in other folders call the same server at once."""
    _write(home, _call_path(home, call_id), note)


def take_call(home: Home, call_id: str) -> Note | None:
    note = _read(path := _call_path(home, call_id))
    with suppress(OSError):
        os.unlink(path)
    return note


def note_shell(home: Home, thread: str, folder: str) -> None:
    """A Codex agent never changes folder. It names one for each shell command."""
    if (place := places.locate(folder)).inode:
        _write(home, _shell_path(home, thread, place), Note(folder, thread))


def shell_folder(home: Home, thread: str, folder: str) -> str:
    """The folder, unless the thread's last command in that repository ran in another of its worktrees."""
    place = places.locate(folder)
    note = _read(_shell_path(home, thread, place))
    if note and os.path.isdir(note.folder) and places.locate(note.folder).worktree != place.worktree:
        return note.folder
    return folder


def _call_path(home: Home, call_id: str) -> str:
    return home.of_conversation(call_id, "call")


def _shell_path(home: Home, thread: str, place: places.Place) -> str:
    return home.of_conversation(thread, f"{crc32(place.root.encode()):x}.shell")


def _write(home: Home, path: str, note: Note) -> None:
    from central_brain.core import atomic  # A Stop hook only reads a note.

    home.folder("conversations")
    with atomic.replacing(path, durable=False) as file:
        file.write(json.dumps(note).encode())


def _read(path: str) -> Note | None:
    """Without a note the server says which folder it used, so one that cannot be read hides nothing."""
    try:
        with open(path, "rb") as file:
            return Note(*map(str, json.load(file)))
    except (OSError, ValueError, TypeError):
        return None
