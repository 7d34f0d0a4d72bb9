"""The vault's folder, with the record of the files that were written there."""

import json
import os
import re
import unicodedata
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import NotRequired

from pydantic import TypeAdapter, ValidationError
from typing_extensions import TypedDict

from central_brain.core import atomic
from central_brain.core.errors import BrainError

FORMAT = "vault"
RECORD = ".brain-vault.json"
_NAME_BYTES = 80


class FileRecord(TypedDict):
    """One file. `hash` is of the content that the ledger last wrote or took in."""

    hash: str
    table: str
    uuid: str
    links: NotRequired[dict[str, str]]
    """Each rewritten wikilink, with how the entry spells it."""
    replaces: NotRequired[list[str]]
    """The UUIDs of its earlier versions, which another ledger may still hold."""
    theirs: NotRequired[bool]
    """A person made the file, so it is never rewritten or removed."""
    keys: NotRequired[dict[str, object]]
    """Frontmatter that a person added."""


def is_vault(path: str) -> bool:
    return os.path.isfile(os.path.join(path, RECORD))


def digest(data: bytes) -> str:
    """Git may change line ends, which is no edit."""
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:32]


def stem(title: str, uuid: str) -> str:
    """A name that every file system takes, and that differs from others in more than case."""
    words = re.sub(r"[\W_]+", "-", unicodedata.normalize("NFC", title).lower())
    short = words.encode()[:_NAME_BYTES].decode(errors="ignore").strip("-")
    return f"{short or 'note'}-{sha256(uuid.encode()).hexdigest()[:8]}"


class Folder:
    def __init__(self, path: str) -> None:
        self.root = os.path.realpath(path)
        self.files: dict[str, FileRecord] = {}
        if os.path.lexists(record := os.path.join(self.root, RECORD)):
            try:
                self.files = TypeAdapter(dict[str, FileRecord]).validate_json(self._saved())
            except ValidationError as error:
                message = f"{record} is damaged, so edits cannot be told apart. Restore it, or start afresh."
                raise BrainError("invalid_input", message, "brain export NEW_FOLDER --as vault") from error

    def allows(self, name: str) -> bool:
        """True for a plain file inside the folder, or a free place for one, with no symlink on the way."""
        path = self.root
        *folders, last = name.split("/")
        if "\0" in name or {"", ".", ".."} & {*folders, last}:
            return False
        for part in folders:
            path = os.path.join(path, part)
            if os.path.islink(path) or os.path.isfile(path):
                return False
        path = os.path.join(path, last)
        return not os.path.lexists(path) or (os.path.isfile(path) and not os.path.islink(path))

    def digest_of(self, name: str) -> str | None:
        """Read in pieces, since a person may have put anything there."""
        if not (self.allows(name) and os.path.lexists(path := os.path.join(self.root, name))):
            return None
        total = sha256()
        with open(path, "rb") as file:
            while piece := file.read(2**20):
                if piece.endswith(b"\r") and file.peek(1).startswith(b"\n"):
                    piece = piece[:-1]
                total.update(piece.replace(b"\r\n", b"\n"))
        return total.hexdigest()[:32]

    def write(self, name: str, data: bytes) -> None:
        path = Path(self.root, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic.replacing(str(path), mode=None, durable=False) as file:
            file.write(data)

    def notes(self) -> Iterator[str]:
        """Every Markdown file outside hidden folders."""
        for base, folders, names in os.walk(self.root):
            folders[:] = sorted(each for each in folders if not each.startswith("."))
            for each in sorted(names):
                name = os.path.relpath(os.path.join(base, each), self.root)
                if each.lower().endswith(".md") and not each.startswith(".") and self.allows(name):
                    yield name

    def save(self) -> None:
        """One line for each file, so that git shows and merges changes well."""
        lines = (f"{json.dumps(name)}: {json.dumps(self.files[name])}" for name in sorted(self.files))
        data = ("{\n" + ",\n".join(lines) + "\n}\n").encode()
        if data != self._saved():
            self.write(RECORD, data)

    def _saved(self) -> bytes:
        path = Path(self.root, RECORD)
        return path.read_bytes() if self.allows(RECORD) and path.exists() else b""
