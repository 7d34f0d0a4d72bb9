"""A project's log as a chain of commits, on one ref of the repository's own remote."""

import hashlib
import os
import random
import re
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import TypeVar

from central_brain.core import shell
from central_brain.core.home import Env, Home
from central_brain.core.text import one_line
from central_brain.team.remotes import git_commits, git_mirror, git_settings
from central_brain.team.remotes.git_mirror import TIP, Damaged, Mirror
from central_brain.team.remotes.git_settings import REMOTE
from central_brain.team.remotes.git_transfers import Outcome, Transfers
from central_brain.team.remotes.interface import (
    PAGE_BYTES,
    SECONDS,
    Appended,
    Batch,
    Overtaken,
    Page,
    ReadOnly,
    Unavailable,
)

T = TypeVar("T")

_MOST_PUSHES = 60
_MOST_BLOCKED_PUSHES = 5
_LONGEST_PAUSE = 3.0
_BYTES_AROUND_A_BATCH = 256
_BUFFERED_BYTES = 8 * 1024 * 1024
_SLOW_BYTES_A_SECOND = 64 * 1024
_UNREACHED = re.compile(
    r"Could not read from remote|unable to (?:access|get password)|Authentication failed|could not read [UP]"
)
_CONTENDED = re.compile(
    r"\[rejected\]|cannot lock ref|failed to (?:lock|update ref)|incorrect old value|reference already exists"
)
_DECLINED = re.compile(r"\[remote rejected\]|(?:HTTP|error:) 4(?:0[1345]|13)")
_CUT_OFF = re.compile(
    r"hung up|disconnect|RPC failed|remote failure|unable to access|timed out|Could not resolve"
    r"|Connection (?:reset|refused|closed)|unreachable"
)


def ref_of(inner: str) -> str:
    """A folder's name may hold what a ref cannot, so its hash tells it from the others."""
    if not inner:
        return "refs/brain/project"
    words = "-".join(re.findall(r"[a-z0-9]+", inner.lower()))[:60]
    return f"refs/brain/folders/{words or 'folder'}-{hashlib.sha256(os.fsencode(inner)).hexdigest()[:10]}"


def forget(home: Home, env: Env, checkout: str, inner: str = "") -> None:
    """Removes this machine's mirror of the log, even if the checkout or its remote has gone."""
    name = git_mirror.name_of(checkout, ref_of(inner))
    if os.path.lexists(home.path(name)):
        with git_mirror.locked(home, name, SECONDS):
            git_mirror.remove(home.path(name))


class GitRemote:
    """A `Remote`. Making one reads the checkout's settings, and raises `Unavailable` if it has no remote."""

    def __init__(
        self,
        home: Home,
        env: Env,
        checkout: str,
        inner: str = "",
        *,
        interactive: bool = False,
        seconds: float = SECONDS,
    ) -> None:
        self._settings = git_settings.read(env, checkout)
        self._ref = ref_of(inner)
        self._seconds = seconds
        self._mirror = Mirror(home, env, self._settings, self._ref)
        self._transfers = Transfers(
            self._mirror.env, self._settings, interactive=interactive, seconds=seconds
        )
        self._unread: deque[git_commits.Unread] = deque()
        self._read_to: str | None = None

    @property
    def address(self) -> str:
        return self._settings.address

    def describe(self) -> str:
        return f"{self._settings.address} ({self._ref})"

    def writer(self) -> None:
        return None

    def read(self, after: str | None) -> Page:
        return self._in_mirror(lambda: self._next_page(after))

    def append(self, batches: Sequence[Batch], after: str | None, *, directly: bool = False) -> Appended:
        files = [git_commits.encoded(batch) for batch in batches]
        pushed: list[Appended] = []
        return self._in_mirror(lambda: self._append(files, after, directly, pushed))

    def close(self) -> None:
        self._unread.clear()

    def _in_mirror(self, work: Callable[[], T]) -> T:
        try:
            with self._mirror.held(self._seconds):
                try:
                    self._mirror.tidy()
                    return work()
                except Damaged:
                    self._unread.clear()
                    self._mirror.make_anew()
                    return work()
        except (Damaged, OSError) as error:
            cause = self._settings.masked(str(error))
            raise Unavailable(
                f"Brain cannot use its copy of {self.describe()}: {cause}", "brain doctor"
            ) from error

    def _next_page(self, after: str | None) -> Page:
        if not self._unread or after != self._read_to:
            self._unread.clear()
            commits = git_commits.between(self._mirror, after, self._fetch())
            self._unread.extend(git_commits.measure(self._mirror, commits))
        taken: list[git_commits.Unread] = []
        room = PAGE_BYTES
        unread, self._unread = self._unread, deque()
        while unread and (not taken or unread[0].size <= room):
            taken.append(unread.popleft())
            room -= taken[-1].size + _BYTES_AROUND_A_BATCH
        batches = git_commits.read(self._mirror, taken)
        if unread:
            self._unread, self._read_to = unread, taken[-1].position
        return Page(batches, bool(unread))

    def _fetch(self) -> str | None:
        """The end of the remote's log, which the mirror then has."""
        self._mirror.tip()  # Damage that is found here is not blamed on the remote.
        outcome = self._transfers.run(
            "fetch",
            "--progress",
            "--no-tags",
            "--no-recurse-submodules",
            "--no-write-fetch-head",
            "--no-auto-gc",
            REMOTE,
            f"+{self._ref}:{TIP}",
        )
        if not outcome.succeeded:
            if f"couldn't find remote ref {self._ref}" in outcome.said:
                return None
            if not outcome.timed_out and not _UNREACHED.search(outcome.said):
                self._mirror.verify()
            raise self._error(Unavailable, "cannot be read", outcome)
        tip, kind = self._mirror.tip() or (None, "nothing")
        if kind != "commit":
            raise Unavailable(
                f"{self.describe()} names a {kind}, not a commit. Delete the ref, and each ledger sends its "
                "records again.",
                self._command("push", self._settings.name, "--delete", self._ref),
            )
        return tip

    def _append(
        self, files: list[bytes], after: str | None, directly: bool, pushed: list[Appended]
    ) -> Appended:
        """`pushed` outlasts a rebuilding of the mirror, so that a push that landed is never repeated."""
        outcome, blocked = None, 0
        for attempt in range(_MOST_PUSHES):
            began = time.monotonic()
            tip = self._fetch()
            # The answer to a push can be lost, so the log is asked.
            if pushed and git_commits.has(self._mirror, tip, pushed[-1]):
                return pushed[-1]
            if after is not None:
                git_commits.between(self._mirror, after, tip)
            if directly and tip != after:
                raise Overtaken
            if not files:
                return Appended(tip, [])
            if outcome:
                has_moved = tip != pushed[-1].follows
                blocked = 0 if has_moved else blocked + 1
                self._raise_unless_raced(outcome, has_moved, blocked)
            pushed.append(Appended(tip, git_commits.write(self._mirror, files, tip)))
            outcome = self._push(pushed[-1].positions[-1], sum(map(len, files)))
            # A first push is read back too, since a server may take a ref and then hide it.
            if outcome.succeeded and tip and not self._settings.pushes_elsewhere:
                return pushed[-1]
            if _CONTENDED.search(outcome.said) and not (directly and attempt == 0):
                spread = (time.monotonic() - began) * 2 ** min(attempt + 1, 4)
                time.sleep(random.uniform(0, min(spread, _LONGEST_PAUSE)))
        raise Unavailable(f"{self.describe()} is busy: other pushes kept coming first.", "brain team sync")

    def _push(self, commit: str, size: int) -> Outcome:
        """Never forced, so the remote takes it only while its ref is still where the commits start."""
        return self._transfers.run(
            "push",
            "--progress",
            "--porcelain",
            "--no-verify",
            REMOTE,
            f"{commit}:{self._ref}",
            seconds_to_drain=min(size, _BUFFERED_BYTES) / _SLOW_BYTES_A_SECOND,
        )

    def _raise_unless_raced(self, outcome: Outcome, has_moved: bool, blocked: int) -> None:
        """For a push that is not in the log."""
        if outcome.succeeded:
            raise Unavailable(
                f"A push to {self.describe()} cannot be read back. The server hides that ref, or the remote "
                "pushes to another repository than it fetches from.",
                self._command("remote", "-v"),
            )
        if _CONTENDED.search(outcome.said):
            if blocked >= _MOST_BLOCKED_PUSHES:
                raise self._error(Unavailable, "cannot be updated", outcome)
        elif _DECLINED.search(outcome.said) or not (outcome.timed_out or _CUT_OFF.search(outcome.said)):
            raise self._error(ReadOnly, "refuses your writes", outcome)
        elif outcome.timed_out or not has_moved:
            raise self._error(Unavailable, "did not take a push", outcome)

    def _error(self, kind: type[Unavailable], what: str, outcome: Outcome) -> Unavailable:
        said = outcome.said if outcome.timed_out else f'"{one_line(outcome.said, 600)}"'
        fix = self._command("ls-remote", self._settings.name, self._ref)
        message = f"{self.describe()} {what}: git said {said}."
        return kind(message) if kind is ReadOnly else kind(message, fix)

    def _command(self, *words: str) -> str:
        return shell.join("git", "-C", self._settings.folder, *words)
