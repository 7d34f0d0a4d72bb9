"""Batches as commits in the mirror. The log is the chain of first parents.

A commit's tree is one file: the batch's `about`, then its records, a line each.
"""

import io
import os
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from central_brain.core.errors import BrainError
from central_brain.team.remotes.git_mirror import Damaged, Mirror
from central_brain.team.remotes.interface import BATCH_BYTES, Appended, Batch, Rewritten, Stored

FILE = "batch.jsonl"
_COMMITTER = "Central Brain <brain@central-brain.invalid>"


class Commit(NamedTuple):
    id: str
    is_merge: bool


class Unread(NamedTuple):
    """A batch whose text is still in the mirror, or the reason that its commit has none."""

    position: str
    blob: str = ""
    size: int = 0
    problem: str | None = None


def encoded(batch: Batch) -> bytes:
    text = "\n".join([batch.about, *(line.text for line in batch.lines), ""])
    if text.count("\n") != len(batch.lines) + 1:
        raise BrainError("invalid_input", "A record to be shared is not on one line.")
    data = text.encode(errors="backslashreplace")
    if len(data) > BATCH_BYTES:
        raise BrainError("too_large", f"A batch of {len(data):,} bytes is over the limit of {BATCH_BYTES:,}.")
    return data


def write(mirror: Mirror, files: Sequence[bytes], parent: str | None) -> list[str]:
    """A chain of new commits on `parent`, which no ref leads to."""
    stream = [b"feature done\n"]
    for mark, data in enumerate(files, 1):
        # Two machines that send the same batch in the same second must not make the same commit.
        message = f"Batch {os.urandom(16).hex()}\n"
        header = (
            f"commit refs/unsent\nmark :{mark}\ncommitter {_COMMITTER} {int(time.time())} +0000\n"
            f"data {len(message)}\n{message}"
            + (f"from {parent}\n" if parent and mark == 1 else "")
            + f"deleteall\nM 100644 inline {FILE}\ndata {len(data)}\n"
        )
        stream += [header.encode(), data, f"\n\nget-mark :{mark}\n".encode()]
    stream.append(b"reset refs/unsent\n\ndone\n")
    return mirror.git("fast-import", "--quiet", "--depth=0", stdin=b"".join(stream)).decode().split()


def between(mirror: Mirror, after: str | None, tip: str | None) -> list[Commit]:
    """The commits that follow `after`, oldest first. Raises `Rewritten` if the chain does not have it."""
    if after == tip:
        return []
    found: list[Commit] = []
    for commit in _backwards(mirror, tip):
        if commit.id == after:
            return found[::-1]
        found.append(commit)
    if after is not None:
        raise Rewritten
    return found[::-1]


def has(mirror: Mirror, tip: str | None, appended: Appended) -> bool:
    for commit in _backwards(mirror, tip):
        if commit.id in (appended.positions[-1], appended.follows):
            return commit.id != appended.follows
    return False


def _backwards(mirror: Mirror, start: str | None) -> Iterator[Commit]:
    """In growing steps. Git's own `after..tip` goes by commit dates, and so by the writers' clocks."""
    count = 32
    while start:
        listed = mirror.git("rev-list", "--first-parent", "--parents", f"--max-count={count}", start, "--")
        for line in listed.decode().splitlines():
            commit, *parents = line.split()
            yield Commit(commit, len(parents) > 1)
            start = parents[0] if parents else None
        count *= 8


def measure(mirror: Mirror, commits: Sequence[Commit]) -> list[Unread]:
    if not commits:
        return []
    asked = "".join(f"{commit.id}:{FILE}\n" for commit in commits).encode()
    answers = mirror.git("cat-file", "--batch-check", "--buffer", stdin=asked).decode().splitlines()
    found = [_measured(commit, *answer.split()) for commit, answer in zip(commits, answers, strict=True)]
    if faulty := "".join(f"{each.position}\n" for each in found if each.problem):
        # Git gives the same answer for a file that a commit never had and for one that the mirror has lost.
        mirror.git("rev-list", "--objects", "--no-walk", "--quiet", "--stdin", stdin=faulty.encode())
    return found


def _measured(commit: Commit, blob: str, kind: str, size: str = "0") -> Unread:
    if commit.is_merge:
        return Unread(commit.id, problem="It is a merge commit, which Brain never writes.")
    if kind != "blob":
        return Unread(commit.id, problem=f"Its commit has no file {FILE}.")
    if int(size) > BATCH_BYTES:
        return Unread(commit.id, problem=f"It has {int(size):,} bytes, over the limit of {BATCH_BYTES:,}.")
    return Unread(commit.id, blob, int(size))


def read(mirror: Mirror, batches: Sequence[Unread]) -> list[Stored]:
    asked = "".join(f"{batch.blob}\n" for batch in batches if batch.blob).encode()
    printed = io.BytesIO(mirror.git("cat-file", "--batch", "--buffer", stdin=asked) if asked else b"")
    return [_stored(batch, printed) for batch in batches]


def _stored(batch: Unread, printed: io.BytesIO) -> Stored:
    if batch.problem:
        return Stored(batch.position, None, "", [], batch.problem)
    if printed.readline() != f"{batch.blob} blob {batch.size}\n".encode():
        raise Damaged(f"It lacks the object {batch.blob}.")
    about, *lines = printed.read(batch.size).removesuffix(b"\n").decode(errors="replace").split("\n")
    printed.read(1)
    return Stored(batch.position, None, about, lines)
