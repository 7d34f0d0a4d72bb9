"""The line of `brain doctor` about the repository that it is run in."""

import shutil
from collections.abc import Iterator

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.home import Env
from central_brain.proof.guards import trees, upstream
from central_brain.setup.doctor.diagnosis import Diagnosis
from central_brain.workspace import fingerprint, git, places
from central_brain.workspace.fingerprint import advice

_REMOTE_SECONDS = 15


def repository(call: Call) -> Iterator[Diagnosis]:
    top = places.checkout_of(call.cwd)
    if top is None:
        if not shutil.which("git", path=call.env.get("PATH")):
            yield Diagnosis(
                "git", "warn", "git is not on PATH, so no repository can be read.", "git --version"
            )
        return
    try:
        scan = fingerprint.scan(call.home, call.env, top)
        _read_as_a_gate_would(call, top)
    except git.GitError as error:
        yield Diagnosis("git", "fail", error.message, error.fix)
    except OSError as error:
        message = f"{error.filename} cannot be read: {error.strerror}."
        yield Diagnosis("git", "fail", message, shell.join("git", "-C", top, "status"))
    else:
        if burdens := scan.burdens():
            yield Diagnosis("git", "warn", advice.sentence(burdens), advice.cure(top, burdens))
        else:
            yield Diagnosis("git", "ok", f"git can read {top}.")


def _read_as_a_gate_would(call: Call, top: str) -> None:
    checkout = trees.Folder(call.env, top)
    if head := upstream.commit_of(checkout, "HEAD"):
        trees.Commit(checkout, head)
        checkout.git("rev-list", "--all", "--max-count=1")
    promisors = r"^remote\..*\.promisor$"
    settings = git.answer(call.env, top, "config", "--type=bool", "--get-regexp", promisors) or ""
    for key, _, value in (line.rpartition(" ") for line in settings.splitlines()):
        if value == "true":
            _ask_remote(call.env, top, key.removeprefix("remote.").removesuffix(".promisor"))


def _ask_remote(env: Env, top: str, remote: str) -> None:
    try:
        git.Command(env, top, "ls-remote", "--", remote, "HEAD").output(seconds=_REMOTE_SECONDS)
    except git.GitError as error:
        raise git.unreachable_remote(top, error.cause) from error
