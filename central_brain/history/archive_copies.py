"""Checking archived files against the manifest, and keeping a verified copy of the archive elsewhere."""

import hashlib
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from glob import escape, glob
from typing import Literal, TypedDict

from central_brain.core import disks, shell
from central_brain.core.errors import BrainError
from central_brain.core.home import Home
from central_brain.history import archive
from central_brain.history.archive import MANIFEST, Held

_Outcome = Literal["unchanged", "added", "extended", "replaced"]


class Mirrored(TypedDict):
    files: int
    bytes: int
    unchanged: int
    added: int
    extended: int
    replaced: int
    copied_bytes: int


def chunks(path: str, start: int, end: int) -> Iterator[bytes]:
    with open(path, "rb") as file:
        yield from archive.chunks(file, start, end)


def is_intact(home: Home, held: Held) -> bool:
    """Whether the archive has the bytes that the manifest counts. A killed pass may have left more."""
    try:
        return _digest(archive.path(home, held.file), held.size) == held.sha256
    except OSError:
        return False


def is_copy(path: str, held: Held) -> bool:
    """Whether `path` is a plain file with exactly the archived bytes."""
    return _plain_size(path) == held.size and _digest(path, held.size) == held.sha256


def damaged(home: Home, files: Iterable[Held]) -> list[str]:
    """The files that fail their hash. Suspects are read again once no redaction is running."""
    suspects = [held.file for held in files if not is_intact(home, held)]
    if not suspects:
        return []
    with archive.locked(home):
        now = archive.load(home).files
        return [file for file in suspects if file in now and not is_intact(home, now[file])]


def inside(folder: str, relative: str) -> str | None:
    """The path of `relative` in `folder`, or None if its name or a link on the way leads out."""
    if "\0" in relative or os.path.isabs(relative) or os.pardir in relative.split(os.sep):
        return None
    path, base = os.path.join(folder, relative), os.path.realpath(folder)
    return path if os.path.commonpath([base, os.path.realpath(os.path.dirname(path))]) == base else None


def make_folders(folder: str) -> list[str]:
    """Create a folder and its parents, each owner-only. Returns those that were new, outermost first."""
    if os.path.isdir(folder):
        return []
    made = make_folders(os.path.dirname(folder))
    os.mkdir(folder, 0o700)
    return [*made, folder]


def write(path: str, content: Iterable[bytes], mode: int = os.O_TRUNC) -> None:
    """Write an owner-only file through to the disk."""
    with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_NOFOLLOW | mode, 0o600), "wb") as file:
        file.writelines(content)
        file.flush()
        disks.sync(file.fileno())
        if hasattr(os, "posix_fadvise"):  # So that verifying reads the disk and not the cache.
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def mirror(home: Home, folder: str, progress: Callable[[str], None]) -> Mirrored:
    """Bring the copy in `folder` up to date and re-hash all of it. Raises unless every file verifies."""
    with archive.locked(home):
        files, manifest = archive.load(home).files, _complete_lines(archive.path(home, MANIFEST))
        _require_same_archive(home, folder, manifest)
        make_folders(folder)
        outcomes: Counter[_Outcome] = Counter()
        copied_bytes, unsound = 0, []
        for number, held in enumerate(files.values(), 1):
            if is_intact(home, held):
                outcome, copied = _update(home, folder, held)
                outcomes[outcome] += 1
                copied_bytes += copied
            else:
                unsound.append(held.file)
            if number % 200 == 0:
                progress(f"Backed up {number} of {len(files)} archived files.")
        _drop_redacted_originals(folder, files)
        _replace(folder, MANIFEST, [manifest], hashlib.sha256(manifest).hexdigest())
    if unsound:
        raise BrainError(
            "storage",
            f"Verification failed for {len(unsound)} of {len(files)} archived files, such as "
            f"{archive.path(home, unsound[0])}. "
            "The others were copied, and earlier copies of these were kept.",
            "brain doctor",
        )
    return Mirrored(
        files=len(files),
        bytes=sum(held.size for held in files.values()),
        unchanged=outcomes["unchanged"],
        added=outcomes["added"],
        extended=outcomes["extended"],
        replaced=outcomes["replaced"],
        copied_bytes=copied_bytes,
    )


def _update(home: Home, folder: str, held: Held) -> tuple[_Outcome, int]:
    source, target = archive.path(home, held.file), inside(folder, held.file)
    if target is None:
        raise BrainError("conflict", f"{held.file} leads outside {folder}.", shell.join("ls", "-lR", folder))
    if is_copy(target, held):
        return "unchanged", 0
    had = _plain_size(target)
    if had is not None and had < held.size and _digest(target, had) == _digest(source, had):
        write(target, chunks(source, had, held.size), os.O_APPEND)
        if is_copy(target, held):
            return "extended", held.size - had
    make_folders(os.path.dirname(target))
    _replace(folder, held.file, chunks(source, 0, held.size), held.sha256)
    return "added" if had is None else "replaced", held.size


def _replace(folder: str, name: str, content: Iterable[bytes], sha256: str) -> None:
    """Put a file in place, but only once it has been read back from the disk and matches its hash."""
    # Not core/atomic.py: the spare's name is fixed so that the next backup removes what a killed one left,
    # which may be text that has been redacted since.
    partial, target = os.path.join(folder, ".partial"), os.path.join(folder, name)
    try:
        write(partial, content)
        if _digest(partial, os.path.getsize(partial)) != sha256:
            raise BrainError(
                "storage",
                f"Verification failed: {target} did not read back as it was written. Use another disk.",
                "brain backup --help",
            )
        os.replace(partial, target)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(partial)


def _require_same_archive(home: Home, folder: str, manifest: bytes) -> None:
    """The manifest only grows, so that of an earlier copy is the start of today's."""
    own = os.path.realpath(archive.path(home))
    if os.path.commonpath([own, os.path.realpath(folder)]) == own:
        raise BrainError("conflict", f"{folder} is inside the archive itself.", "brain backup --help")
    if not manifest.startswith(_complete_lines(os.path.join(folder, MANIFEST))):
        raise BrainError(
            "conflict",
            f"{folder} holds another archive, or its manifest is damaged. It was left as it is.",
            shell.brain("backup", os.path.join(os.path.dirname(folder), "new", "")),
        )


def _drop_redacted_originals(folder: str, files: dict[str, Held]) -> None:
    """A compressed file cannot be redacted in place, so a redaction takes it out of the archive."""
    for path in glob(f"{escape(folder)}/*/*/**/*.zst", recursive=True):
        name = os.path.relpath(path, folder)
        if name not in files and inside(folder, name):
            os.unlink(path)


def _complete_lines(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            content = file.read()
    except FileNotFoundError:
        return b""
    return content[: content.rfind(b"\n") + 1]


def _plain_size(path: str) -> int | None:
    return os.path.getsize(path) if os.path.isfile(path) and not os.path.islink(path) else None


def _digest(path: str, size: int) -> str:
    digest = hashlib.sha256()
    for chunk in chunks(path, 0, size):
        digest.update(chunk)
    return digest.hexdigest()
