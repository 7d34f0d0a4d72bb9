"""The temporary folder that holds a copy, and three ways in which it goes.

Brain removes it. If Brain is killed, a shell that waits for that does. If both are, the next sweep does.
"""

import fcntl
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from central_brain.core.home import Env

_PREFIX = "brain-copy-"
_REMOVE = 'rm -rf "$1" || { chmod -R u+rwX "$1"; rm -rf "$1"; }'
# After a kill the check has two seconds left to write in. The subshell is nobody's child, so is no zombie.
_WHEN_STDIN_CLOSES = f"exec 3<&0; (read -r done <&3 || for _ in 1 2 3; do {_REMOVE}; sleep 2; done) &"


def _parents(env: Env) -> list[str]:
    """A copy's path goes into commands unquoted, so it must be plain."""
    folders = [os.path.realpath(each) for each in (env.get("TMPDIR"), "/tmp", "/var/tmp") if each]
    return [each for each in folders if re.fullmatch(r"[\w/.+-]+", each) and os.access(each, os.W_OK)]


def _shell(script: str, folder: str, stdin: int = subprocess.DEVNULL) -> None:
    subprocess.run(
        ["/bin/sh", "-c", script, "brain", folder],
        stdin=stdin,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd="/",
        env={"PATH": f"{os.defpath}:/run/current-system/sw/bin"},
        start_new_session=True,
    )


@contextmanager
def folder(env: Env, outside: str, is_large: Callable[[], bool]) -> Iterator[str]:
    """An owner-only folder that is not below `outside`. Nobody waits for a large one to be removed."""
    parent = next((each for each in _parents(env) if not f"{each}/".startswith(f"{outside}/")), None)
    if parent is None:
        raise OSError("there is no temporary folder to write in")
    with ExitStack() as stack:
        path = tempfile.mkdtemp(prefix=_PREFIX, dir=parent)
        lock = os.open(path, os.O_RDONLY)
        stack.callback(os.close, lock)
        with suppress(OSError):
            fcntl.flock(lock, fcntl.LOCK_EX)
        reading, writing = os.pipe()
        stack.callback(os.close, reading)
        stack.callback(os.close, writing)
        _shell(_WHEN_STDIN_CLOSES, path, reading)
        try:
            yield path
        finally:
            if not is_large():
                with suppress(OSError):
                    _shell(_REMOVE, path)
                    os.write(writing, b"" if os.path.exists(path) else b"\n")


def remove(path: str) -> None:
    """A file, a link or a whole folder, even a read-only one."""
    if os.path.isdir(path) and not os.path.islink(path):
        _shell(_REMOVE, path)
    if os.path.lexists(path):
        os.unlink(path)


def remove_abandoned(env: Env) -> None:
    for parent in set(_parents(env)):
        with suppress(OSError):
            for name in os.listdir(parent):
                if name.startswith(_PREFIX):
                    _remove_if_abandoned(os.path.join(parent, name))


def _remove_if_abandoned(path: str) -> None:
    with suppress(OSError), ExitStack() as stack:
        lock = os.open(path, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
        stack.callback(os.close, lock)
        status = os.fstat(lock)
        # A new folder is not locked yet.
        if status.st_uid == os.getuid() and time.time() - status.st_mtime > 60:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            remove(path)
