"""Bringing the history index up to date with the archive. The caller holds the index's lock."""

import hashlib
import json
import os
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from typing import NamedTuple, TypedDict

from central_brain.core import words
from central_brain.core.home import Home
from central_brain.history import archive, queries
from central_brain.history.transcripts import reading
from central_brain.ledger.driver import Connection
from central_brain.workspace import places

_BATCH_CHARACTERS = 2**20
_MESSAGE_COST = 200


class Indexed(TypedDict):
    indexed: int
    """New messages."""
    skipped: int
    """Lines that could not be read."""


class _Piece(NamedTuple):
    """Messages of one file, each with its line's hash, and where they end."""

    held: archive.Held
    found: list[tuple[reading.Message, bytes]]
    position: str
    skipped: int
    cost: int
    last: bool


def update(
    home: Home, db: Connection, manifest: archive.Manifest, progress: Callable[[str], None]
) -> Indexed:
    db.execute("PRAGMA secure_delete = ON")
    before = queries.indexed_files(db)
    _forget(db, [known.id for file, known in before.items() if _is_outdated(home, file, known, manifest)])
    due = unread(db, manifest)
    counts: Indexed = {"indexed": 0, "skipped": 0}
    batch: list[_Piece] = []
    cost = 0
    for number, (held, start) in enumerate(due, 1):
        for piece in _pieces(home, held, start):
            batch.append(piece)
            cost += piece.cost
            if cost >= _BATCH_CHARACTERS:
                _write(db, batch, counts)
                batch, cost = [], 0
                progress(f"Indexing transcript {number} of {len(due)}")
    if batch:
        _write(db, batch, counts)
    return counts


def unread(db: Connection, manifest: archive.Manifest) -> list[tuple[archive.Held, reading.Position]]:
    """The archived files that have lines to index, each with where those begin."""
    known = queries.indexed_files(db)
    due = [held for held in manifest.files.values() if _is_due(held, known.get(held.file))]
    # Oldest first, so that a message is cited in its own conversation rather than in a fork.
    due.sort(key=lambda held: held.modified_ns)
    return [(held, _start(known.get(held.file))) for held in due]


def _start(known: queries.IndexedFile | None) -> reading.Position:
    return reading.Position(*json.loads(known.position)) if known else reading.BEGINNING


def _is_outdated(home: Home, file: str, known: queries.IndexedFile, manifest: archive.Manifest) -> bool:
    """Whether what was indexed of the file is gone from it.

    An index that knows more than the manifest is not outdated: another pass has overtaken this one.
    """
    held = manifest.files.get(file)
    if held is None:
        return not os.path.exists(archive.path(home, file))
    if held.redactions != known.redactions:
        return held.redactions > known.redactions
    return held.size == known.size and known.sha256 not in (None, held.sha256)


def _is_due(held: archive.Held, known: queries.IndexedFile | None) -> bool:
    if not reading.is_transcript(held.file):
        return False
    return known is None or (held.redactions == known.redactions and held.size > known.size)


def _pieces(home: Home, held: archive.Held, start: reading.Position) -> Iterator[_Piece]:
    found: list[tuple[reading.Message, bytes]] = []
    skipped, cost, after = 0, _MESSAGE_COST, start
    try:
        for row in reading.rows(
            held.agent, archive.path(home, held.file), held.file, start=start, size=held.size
        ):
            after = row.after
            skipped += row.messages is None
            for message in row.messages or ():
                found.append((message, hashlib.sha256(row.raw).digest()))
                cost += len(message.text) + _MESSAGE_COST
            if cost >= _BATCH_CHARACTERS:
                yield _Piece(held, found, json.dumps(after), skipped, cost, last=False)
                found, skipped, cost = [], 0, _MESSAGE_COST
    except FileNotFoundError:
        return  # One file lost from the archive must not keep the others out of the index.
    yield _Piece(held, found, json.dumps(after), skipped, cost, last=True)


def _write(db: Connection, batch: list[_Piece], counts: Indexed) -> None:
    db.execute("BEGIN IMMEDIATE")
    for piece in batch:
        file = _save_file(db, piece)
        modified = reading.instant(datetime.fromtimestamp(piece.held.modified_ns / 1e9, UTC))
        counts["skipped"] += piece.skipped
        for message, sha256 in piece.found:
            known = queries.message_id(db, message.identity)
            counts["indexed"] += known is None
            id = known or _add(db, message, message.at or modified)
            db.execute("INSERT OR IGNORE INTO copies VALUES (?, ?, ?, ?)", (id, file, message.line, sha256))
    db.execute("COMMIT")


def _save_file(db: Connection, piece: _Piece) -> int:
    held, name = piece.held, os.fsencode(piece.held.file)
    db.execute(
        "INSERT OR IGNORE INTO files (file, agent, session, slug) VALUES (?, ?, ?, ?)",
        (name, held.agent, places.storable(held.session), _slug(held)),
    )
    id, cwd = db.execute("SELECT id, cwd FROM files WHERE file = ?", (name,)).fetchone()
    if held.cwd and not cwd:
        db.execute("UPDATE files SET cwd = ?, repository = ? WHERE id = ?", (*_place(held.cwd), id))
    size, sha256 = (held.size, held.sha256) if piece.last else (0, None)
    db.execute(
        "UPDATE files SET redactions = ?, size = ?, sha256 = ?, position = ? WHERE id = ?",
        (held.redactions, size, sha256, piece.position, id),
    )
    return int(id)


def _slug(held: archive.Held) -> str | None:
    folder, found, _ = held.relative.partition("/agent-transcripts/")
    return places.storable(os.path.basename(folder)) if found else None


def _place(cwd: str) -> tuple[str | None, str | None]:
    """The repository is noted now, because a worktree may be gone by the time of a search."""
    try:
        place = places.locate(real := os.path.realpath(cwd))
    except (OSError, ValueError):
        return None, None
    return places.storable(real), place.root if place.inode else None


def _add(db: Connection, message: reading.Message, at: str | None) -> int | None:
    id = db.execute(
        "INSERT INTO messages (identity, role, origin, subagent, at) VALUES (?, ?, ?, ?, ?)",
        (message.identity, message.role, message.origin, message.subagent, at),
    ).lastrowid
    text = f"$ {message.command}\n{message.text}" if message.command else message.text
    db.execute("INSERT INTO texts VALUES (?, ?)", (id, text))
    _add_words(db, id, text)
    return id


def _add_words(db: Connection, id: int | None, text: str) -> None:
    db.execute(
        "INSERT INTO words (rowid, body) VALUES (?, ?)", (id, " ".join(words.split(text, stored=True)))
    )


def _forget(db: Connection, files: list[int]) -> None:
    """Deleting from a full-text index leaves the words in its pages, so the words are all written afresh."""
    if files:
        db.execute("BEGIN IMMEDIATE")
        chosen = ",".join(map(str, files))
        db.execute(f"DELETE FROM copies WHERE file IN ({chosen})")
        db.execute(f"DELETE FROM files WHERE id IN ({chosen})")
        for table in ("messages", "texts"):
            db.execute(f"DELETE FROM {table} WHERE id NOT IN (SELECT message FROM copies)")
        db.execute("INSERT INTO words (words) VALUES ('delete-all')")
        for id, text in db.execute("SELECT id, text FROM texts"):
            _add_words(db, id, text)
        db.execute("REPLACE INTO facts VALUES ('vacuum', 1)")
        db.execute("COMMIT")
    if db.execute("SELECT 1 FROM facts WHERE name = 'vacuum'").fetchall():
        db.execute("VACUUM")
        db.execute("DELETE FROM facts WHERE name = 'vacuum'")
