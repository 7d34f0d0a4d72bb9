"""The files on which each standing check was last seen to pass. They are noted by worktree in BRAIN_HOME."""

import os
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple, TypedDict, cast

from central_brain.core import side_files
from central_brain.core.call import Call
from central_brain.core.home import Home
from central_brain.workspace import fingerprint
from central_brain.workspace.fingerprint import disk

_FOLDER = "conversations"
"""Its files are forgotten once they are old."""


class Subject(NamedTuple):
    """A check in a worktree."""

    root: str
    run: str
    cwd: str | None
    watch: Sequence[str]

    def path(self, home: Home, kind: str = "pass") -> str:
        name = ascii((os.path.realpath(self.root), self.run.strip(), self.cwd, sorted(self.watch)))
        return home.path(_FOLDER, f"{sha256(name.encode()).hexdigest()[:32]}.{kind}")


class Pass(TypedDict):
    digest: str | None
    manifest: str | None
    outputs: list[str]
    already_failing: list[str]
    doubts: list[str]
    """Those that only the owner can settle, and that no goal holds."""


class Failure(TypedDict):
    digest: str | None
    manifest: str | None
    outputs: list[str]
    problem: str


def read(home: Home, subject: Subject) -> Pass | None:
    return cast(Pass, side_files.read_json(subject.path(home))) or None


def note(call: Call, subject: Subject, found: Pass) -> None:
    """It never makes BRAIN_HOME, and a pass that cannot be noted is still a pass."""
    if not os.path.isdir(call.home.root):
        return
    try:
        call.home.folder(_FOLDER)
        side_files.write_json(subject.path(call.home), found)
    except OSError as error:
        notice = f"The pass was not noted in {call.home.root} ({error.strerror}), so Stop may ask again."
        if notice not in call.notices:
            call.notices.append(notice)


def note_failure(home: Home, subject: Subject, found: Failure) -> None:
    """It withdraws a pass on the very same files."""
    with suppress(OSError):
        if side_files.read_json(subject.path(home)).get("digest") == found["digest"]:
            os.unlink(subject.path(home))
    with suppress(OSError):
        if os.path.isdir(home.root):
            home.folder(_FOLDER)
            side_files.write_json(subject.path(home, "failure"), found)


def problem(home: Home, subject: Subject, scan: fingerprint.Scan) -> str | None:
    """Why the check last failed, if that was on the files as they are now."""
    found = cast(Failure, side_files.read_json(subject.path(home, "failure")))
    if not found.get("manifest"):
        return None
    outputs = fingerprint.Outputs(found["outputs"])
    changed = scan.changed_from(found["digest"], found["manifest"], subject.watch, outputs)
    return found["problem"] if changed == [] else None


def changed_since(home: Home, subject: Subject, scan: fingerprint.Scan, among: list[str]) -> list[str] | None:
    """The watched files that differ from the last pass. None if there was none, or that cannot be told.

    Outside git a pass may have no fingerprint. Then the files `among` are judged by their times.
    """
    found = read(home, subject)
    if not found:
        return None
    if not found["manifest"]:
        passed_ns = os.stat(subject.path(home)).st_mtime_ns
        return [each for each in among if disk.changed_ns(os.path.join(subject.root, each)) >= passed_ns]
    outputs = fingerprint.Outputs(found["outputs"])
    return scan.changed_from(found["digest"], found["manifest"], subject.watch, outputs)
