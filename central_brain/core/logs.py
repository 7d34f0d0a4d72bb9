"""Small rotating log files in BRAIN_HOME."""

import os

from central_brain.core import clock
from central_brain.core.home import Home
from central_brain.core.masking import mask

_BYTES = 1024 * 1024


def append(home: Home, name: str, text: str) -> str:
    """Add a masked, timed line, and return the file's path."""
    path = os.path.join(home.folder("logs"), name)
    if os.path.exists(path) and os.path.getsize(path) > _BYTES:
        os.replace(path, path + ".1")
    with open(os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600), "wb") as log:
        log.write(f"{clock.now()} {mask(text)[0]}\n".encode("utf-8", "backslashreplace"))
    return path
