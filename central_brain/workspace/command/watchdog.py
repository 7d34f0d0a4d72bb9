"""Ends a check's processes. Run as a script, it does so when Brain's end of its stdin closes,
and removes the folders that its arguments name.

It is started without site packages, so it imports only the standard library.
"""

import os
import shutil
import signal
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

_GRACE = 1.0


def end(leaders: Sequence[int], marker: str, reap: Callable[[], object] = lambda: None) -> None:
    """Ask the processes to stop, then make them. `reap` collects those that are the caller's children."""
    for sign in (signal.SIGTERM, signal.SIGKILL):
        deadline = time.monotonic() + _GRACE
        told = False
        while time.monotonic() < deadline:
            reap()
            if not (alive := _alive(leaders, marker)):
                return
            # What starts during the grace period is the check cleaning up after itself.
            if not told or sign == signal.SIGKILL:
                # The shell goes first, or it would move on to its next command.
                for target in sorted(alive, key=lambda process: process not in leaders):
                    with suppress(OSError):
                        os.kill(target, sign)
            told = True
            time.sleep(0.01)


def _alive(leaders: Sequence[int], marker: str) -> set[int]:
    """Targets for `kill`: on Linux each process, even one that left the group; elsewhere the groups."""
    found = set()
    if not os.path.exists("/proc/self/stat"):
        for leader in leaders:
            with suppress(OSError):
                os.killpg(leader, 0)
                found.add(-leader)
        return found
    for name in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError, ValueError):
            state, _, _, session = _read(name, "stat").rpartition(b")")[2].split()[:4]
            if state != b"Z" and (int(session) in leaders or marker.encode() in _read(name, "environ")):
                found.add(int(name))
    return found


def _read(process: str, name: str) -> bytes:
    with open(f"/proc/{process}/{name}", "rb") as file:
        return file.read()


if __name__ == "__main__":
    if started := sys.stdin.read().split():
        end([int(leader) for leader in started[1:]], started[0])
    for scratch in sys.argv[1:]:
        shutil.rmtree(scratch, ignore_errors=True)
