"""Knowing this ledger's own exports again.

Whoever imports one hopes to get old values back, so they are told of each that stays as it is. From another
ledger, an overtaken value is the usual case and no news.
"""

import hashlib
from contextlib import suppress

from central_brain.core import side_files
from central_brain.core.home import Home

_FILE = "exports.json"
_MOST = 200


def note(home: Home, path: str) -> None:
    with suppress(OSError):  # An export must work from a home that is read-only.
        digests = [*side_files.read_json(home.path(_FILE)), _digest(path)]
        side_files.write_json(home.path(_FILE), dict.fromkeys(digests[-_MOST:]))


def includes(home: Home, path: str) -> bool:
    return _digest(path) in side_files.read_json(home.path(_FILE))


def _digest(path: str) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
