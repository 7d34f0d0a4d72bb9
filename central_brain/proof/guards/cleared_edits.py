"""The edits to tests that were found to weaken nothing, so that a wide edit is parsed only once."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from central_brain.core import side_files
from central_brain.core.home import Home

_MOST = 5000


@contextmanager
def remembered(home: Home) -> Iterator[dict[str, None]]:
    """Their keys, oldest first. Those added meanwhile are saved, if the home can be written."""
    path = home.path("harmless-edits.json")
    installed = str(os.stat(__file__).st_mtime_ns)  # Another release may judge differently.
    keys: dict[str, None] = {}
    with suppress(OSError, TypeError):
        keys = dict.fromkeys(side_files.read_json(path).get(installed, ()))
    known = len(keys)
    yield keys
    if len(keys) > known:
        with suppress(OSError):
            side_files.write_json(path, {installed: list(keys)[-_MOST:]})
