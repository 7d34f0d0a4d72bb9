"""What a conversation's tools did, as the tool hook notes it: which files they edited, and when commands ran.

Each act is a line added to the conversation's file, since tools and subagents work side by side. No command's
text is kept.
"""

import json
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import TypedDict

from central_brain.core.home import Home

_SUFFIX = "acts"
_SLACK_NS = 2 * 10**9
"""Between a command's end and its hook."""
COARSE_NS = 10**7
"""A file's time may lag the clock by so much."""
_UNMARKED_NS = 120 * 10**9


class Act(TypedDict, total=False):
    """With only `at`, it marks the beginning of a turn."""

    at: int
    by: str
    """A subagent."""
    call: str
    """The host's id for a command. With no other key, the command is about to run."""
    edited: list[str]
    wrote: bool
    """It was a command that may have written any file."""
    took_ns: int
    runner: str
    failed: bool


def note(home: Home, conversation: str, act: Act) -> None:
    home.folder("conversations")
    file = os.open(home.of_conversation(conversation, _SUFFIX), os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
    try:
        os.write(file, json.dumps({"at": time.time_ns(), **act}).encode() + b"\n")
    finally:
        os.close(file)


class Acts:
    def __init__(self, path: str) -> None:
        self.edited: dict[str, int] = {}
        """When each file was last edited."""
        self.spans: list[tuple[int, int]] = []
        """When commands that may write were running."""
        self.last_write = 0
        self.failed_runner: str | None = None
        """The test runner, if its last run failed."""
        previous: dict[str, int] = {}
        started: dict[str, int] = {}
        for act in _read(path):
            at, by = act["at"], act.get("by", "")
            if act.keys() == {"at", "call"}:
                started[act["call"]] = at - COARSE_NS
                continue
            self.edited |= dict.fromkeys(act.get("edited", ()), at)
            if act.get("wrote"):
                began = (
                    started.get(act.get("call", ""))
                    or previous.get(by)
                    or previous.get("")
                    or at - _UNMARKED_NS
                )
                self.spans.append((at - act["took_ns"] - _SLACK_NS if "took_ns" in act else began, at))
            if "edited" in act or act.get("wrote"):
                self.last_write = at
            if "runner" in act:
                self.failed_runner = act["runner"] if act["failed"] else None
            previous[by] = at

    def noted_after(self, path: str, changed_ns: int) -> int | None:
        """The time of the first act that can have made that change to the file."""
        times = [end for start, end in self.spans if start <= changed_ns <= end]
        return min([*times, *([at] if (at := self.edited.get(path, 0)) >= changed_ns else [])], default=None)


def of(home: Home, conversation: str) -> Acts:
    return Acts(home.of_conversation(conversation, _SUFFIX))


def of_others(home: Home, conversation: str, since_ns: int) -> list[Acts]:
    own, found = home.of_conversation(conversation, _SUFFIX), []
    with os.scandir(os.path.dirname(own)) as files:
        for file in files:
            with suppress(FileNotFoundError):
                if file.name.endswith(_SUFFIX) and file.path != own and file.stat().st_mtime_ns >= since_ns:
                    found.append(Acts(file.path))
    return found


def _read(path: str) -> Iterator[Act]:
    with suppress(FileNotFoundError), open(path, "rb") as file:
        for line in file:
            with suppress(ValueError):  # A full disk may have cut a line short.
                yield json.loads(line)
