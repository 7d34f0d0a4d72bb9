"""Running git without touching the user's index or object store. A failure is an error, never an answer."""

import os
import re
import subprocess
from collections.abc import Iterator, Mapping

from central_brain.core import shell
from central_brain.core.errors import BrainError
from central_brain.core.home import Env
from central_brain.core.text import one_line
from central_brain.workspace import places

# These would point git at some other repository, as they do inside a git hook.
_REDIRECTS = (
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_PREFIX",
    "GIT_OBJECT_DIRECTORY",
)
_UNATTENDED = {"GIT_TERMINAL_PROMPT": "0", "LANGUAGE": "C"}


class GitError(BrainError):
    """Git could not say what a repository holds."""

    def __init__(self, folder: str, cause: str, cure: str, fix: str) -> None:
        super().__init__("unavailable", f"Brain cannot read the repository at {folder}: {cause} {cure}", fix)
        self.cause = cause


def environment(env: Env) -> dict[str, str]:
    return {name: value for name, value in env.items() if name not in _REDIRECTS}


class Command:
    """One git command. It runs from now on, so that several can work at once."""

    def __init__(
        self, env: Env, folder: str, *arguments: str, variables: Mapping[str, str] | None = None
    ) -> None:
        self._folder = folder
        self.warnings = ""
        try:
            self._process = subprocess.Popen(
                ["git", "--no-optional-locks", "-C", folder, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env={**environment(env), **_UNATTENDED, **(variables or {})},
            )
        except OSError as error:
            cause = f"git could not be started ({error.strerror})."
            raise GitError(
                folder, cause, "Install git, or add its folder to PATH.", "git --version"
            ) from error

    def output(self, stdin: bytes = b"", *, seconds: float | None = None) -> bytes:
        printed = self.answer(stdin, seconds=seconds)
        if printed is None:
            raise failure(self._folder, "exit status 1")
        return printed

    def answer(self, stdin: bytes = b"", *, seconds: float | None = None) -> bytes | None:
        """None if git says no, which it does by exiting with 1 and at most a warning."""
        try:
            printed, complaint = self._process.communicate(stdin, seconds)
        except subprocess.TimeoutExpired:
            raise failure(self._folder, f"nothing, for {seconds} seconds") from None
        finally:
            self.end()
        status, self.warnings = self._process.returncode, os.fsdecode(complaint)
        if status == 1 and not re.search("^(?:error|fatal):", self.warnings, re.M):
            return None
        if status:
            raise failure(self._folder, self.warnings or f"exit status {status}")
        return printed

    def pieces(self) -> Iterator[bytes]:
        """Output that may be too large to hold, of a command that reads nothing and says little else."""
        try:
            while self._process.stdout and (piece := os.read(self._process.stdout.fileno(), 1 << 20)):
                yield piece
            self.output()
        finally:
            self.end()

    def end(self) -> None:
        with self._process:
            self._process.kill()


def output(env: Env, folder: str, *arguments: str, stdin: bytes = b"") -> bytes:
    return Command(env, folder, *arguments).output(stdin)


def answer(env: Env, folder: str, *arguments: str) -> str | None:
    """The reply to a question that git may answer with a plain no, such as whether a commit exists."""
    printed = Command(env, folder, *arguments).answer()
    return None if printed is None else os.fsdecode(printed).strip()


def failure(folder: str, said: str) -> GitError:
    """The error that quotes git."""
    cause = f'git said "{one_line(said, 600)}".'
    if "safe.directory" in said:
        fix = shell.join(
            "git",
            "config",
            "--global",
            "--add",
            "safe.directory",
            places.checkout_of(os.path.realpath(folder)) or folder,
        )
        return GitError(folder, cause, "Another user owns it. If you trust it, tell git so.", fix)
    if "promisor" in said:
        return unreachable_remote(folder, cause)
    fix = shell.join("git", "-C", folder, "fsck", "--connectivity-only")
    return GitError(folder, cause, "Mend what git names, or work in a fresh clone.", fix)


def unreachable_remote(folder: str, cause: str) -> GitError:
    cure = "It is a partial clone, which fetches files as they are needed. Mend its remote, or clone in full."
    return GitError(folder, cause, cure, shell.join("git", "-C", folder, "remote", "-v"))


def rev_parse(env: Env, folder: str, *options: str) -> list[str] | None:
    """What `git rev-parse` prints for these options, or None if the folder is in no checkout.

    Whether it is in one is read from the disk, because git fails in the same way when it cannot read it.
    """
    top = places.checkout_of(folder)
    if top is None:
        return None
    asked = ("--is-inside-work-tree", "--show-cdup", *options)
    inside, *lines = os.fsdecode(output(env, folder, "rev-parse", *asked)).split("\n")[:-1]
    if inside == "true" and os.path.samefile(os.path.join(folder, lines[0]), top):
        return lines[1:]
    if inside == "false" and _never_had_files(env, folder):
        return None
    cause = f"git does not take {top} for a working tree."
    cure = "Its .git is damaged, or sets core.bare or core.worktree."
    raise GitError(folder, cause, cure, shell.join("git", "-C", top, "status"))


def _never_had_files(env: Env, folder: str) -> bool:
    """Whether this is a bare repository with worktrees beside it, and not a checkout that is set to bare."""
    return not os.path.exists(
        os.path.join(folder, answer(env, folder, "rev-parse", "--git-path", "index") or "")
    )


def has_commit(env: Env, folder: str, commit: str) -> bool:
    """Whether a ref leads to it. False too if git cannot say: it only helps to recognise a project."""
    try:
        return bool(output(env, folder, "for-each-ref", "--count=1", f"--contains={commit}")) or (
            first_commit(env, folder) == commit
        )
    except GitError:
        return False


def head_contains(env: Env, folder: str, commit: str) -> bool:
    """False too if git cannot say, as when this clone has never had the commit."""
    try:
        return (
            answer(env, folder, "merge-base", "--is-ancestor", "--end-of-options", commit, "HEAD") is not None
        )
    except GitError:
        return False


def worktree_on(env: Env, folder: str, branch: str) -> str | None:
    """The worktree that has the branch checked out, which may have been deleted. None if git cannot say."""
    try:
        return answer(env, folder, "for-each-ref", "--format=%(worktreepath)", f"refs/heads/{branch}") or None
    except GitError:
        return None


def first_commit(env: Env, folder: str) -> str | None:
    """None if there is none yet, or git cannot say. It only helps to recognise a project that has moved."""
    try:
        roots = output(env, folder, "rev-list", "--first-parent", "--max-parents=0", "HEAD")
    except GitError:
        return None
    return os.fsdecode(roots.split()[-1]) if roots else None
