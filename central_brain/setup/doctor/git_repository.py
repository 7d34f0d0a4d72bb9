"""The line of `brain doctor` about the repository that it is run in."""

import shutil
from collections.abc import Iterator

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.proof.guards import trees, upstream
from central_brain.setup.doctor.diagnosis import Check
from central_brain.workspace import fingerprint, git, places

_REMOTE_SECONDS = 15


def repository(call: Call) -> Iterator[Check]:
    top = places.checkout_of(call.cwd)
    if top is None:
        if not shutil.which("git"):
            yield Check("git", "warn", "git is not on PATH, so no repository can be read.", "git --version")
        return
    try:
        _read_as_a_gate_would(top)
    except git.GitError as error:
        yield Check("git", "fail", error.message, error.fix)
    except OSError as error:
        message = f"{error.filename} cannot be read: {error.strerror}."
        yield Check("git", "fail", message, shell.join("git", "-C", top, "status"))
    else:
        yield Check("git", "ok", f"git can read {top}.")


def _read_as_a_gate_would(top: str) -> None:
    fingerprint.scan(top)
    if head := upstream.commit_of(top, "HEAD"):
        trees.Commit(top, head)
        git.output(top, "rev-list", "--all", "--max-count=1")
    settings = git.answer(top, "config", "--type=bool", "--get-regexp", r"^remote\..*\.promisor$") or ""
    for key, _, value in (line.rpartition(" ") for line in settings.splitlines()):
        if value == "true":
            _ask_remote(top, key.removeprefix("remote.").removesuffix(".promisor"))


def _ask_remote(top: str, remote: str) -> None:
    try:
        git.Command(top, "ls-remote", "--", remote, "HEAD").output(seconds=_REMOTE_SECONDS)
    except git.GitError as error:
        raise git.unreachable_remote(top, error.cause) from error
