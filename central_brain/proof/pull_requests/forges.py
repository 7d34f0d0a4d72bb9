"""What GitHub and GitLab tell a job about its pull request.

A label stays on a pull request through later pushes, so it counts only where it is tied to one commit.
"""

from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from central_brain.core.errors import BrainError
from central_brain.core.home import Env

Forge = Literal["github", "gitlab"]
_HOW = "A reviewer accepts intended changes to tests by adding the label"
_Sha = Annotated[str, Field(pattern=r"^(?:[0-9a-f]{40}|[0-9a-f]{64})$")]


class PullRequest(NamedTuple):
    head: str
    target: str
    """A commit of the branch that it is to be merged into."""
    accepted: str | None
    """The reason to accept its changes to tests, if the label counts."""
    advice: str
    """How they can be accepted."""


class _Account(BaseModel):
    login: str
    type: str = "User"


class _Label(BaseModel):
    name: str


class _Side(BaseModel):
    sha: _Sha


class _Pull(BaseModel):
    head: _Side
    base: _Side
    user: _Account
    labels: list[_Label] = []


class _Event(BaseModel):
    action: str | None = None
    label: _Label | None = None
    sender: _Account | None = None
    pull_request: _Pull | None = None


def read(env: Env, forge: Forge, label: str, allow_author: bool) -> PullRequest | None:
    """None if the job runs for something else, such as a push."""
    try:
        return _of_github(env, label, allow_author) if forge == "github" else _of_gitlab(env, label)
    except OSError as error:
        raise BrainError("invalid_input", f"The job's event cannot be read: {error.strerror}.") from None
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        message = f"What {forge} says of this job cannot be read. {where or 'Its value'}: {first['msg']}."
        raise BrainError("invalid_input", message) from None


def _of_github(env: Env, label: str, allow_author: bool) -> PullRequest | None:
    """Only the run that the label itself started knows who put it on, and on which commit."""
    if not (path := env.get("GITHUB_EVENT_PATH")):
        raise BrainError(
            "invalid_input", "GITHUB_EVENT_PATH is not set, so this is no job of GitHub Actions."
        )
    with open(path, "rb") as file:
        event = _Event.model_validate_json(file.read())
    if not (pull := event.pull_request):
        return None
    accepted, advice = None, f'{_HOW} "{label}".'
    sender = event.sender
    if event.action == "labeled" and event.label and sender and event.label.name.lower() == label.lower():
        is_author = sender.login == pull.user.login
        if sender.type != "User" or (is_author and not allow_author):
            who = "the author" if is_author else "a bot"
            advice = f'The label "{label}" was added by {who}. A reviewer must remove it and add it again.'
        else:
            who = f"{sender.login}, the author," if is_author else sender.login
            accepted = f'{who} added the label "{label}" at commit {pull.head.sha[:12]}.'
    elif any(each.name.lower() == label.lower() for each in pull.labels):
        advice = (
            f'The label "{label}" counts only in the run that adding it starts, since the tests may have '
            "changed after that. A reviewer must remove it and add it again."
        )
    return PullRequest(pull.head.sha, pull.base.sha, accepted, advice)


def _of_gitlab(env: Env, label: str) -> PullRequest | None:
    """A job is not told when a label was added, so the label names the commit."""
    # The first of each pair is set only where the pipeline runs on a merge with the target branch.
    target = env.get("CI_MERGE_REQUEST_TARGET_BRANCH_SHA") or env.get("CI_MERGE_REQUEST_DIFF_BASE_SHA")
    source = env.get("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA") or env.get("CI_COMMIT_SHA")
    if not target:
        return None
    head, target = map(TypeAdapter(_Sha).validate_python, (env.get("CI_COMMIT_SHA"), target))
    wanted = f"{label}::{source}"
    is_on = wanted in env.get("CI_MERGE_REQUEST_LABELS", "").split(",")
    advice = f'{_HOW} "{wanted}" and running a new pipeline.'
    return PullRequest(
        head, target, f'The merge request has the label "{wanted}".' if is_on else None, advice
    )
