"""The commit to compare a pull request's checkout with. What a shallow clone lacks is fetched."""

from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.proof.before import listings
from central_brain.proof.pull_requests.forges import PullRequest
from central_brain.workspace import git

_FETCH_SECONDS = 900
_WHOLE_HISTORY = "git fetch --unshallow origin"


def find(call: Call, root: str, pull: PullRequest) -> str:
    head, parents = _checked_out(call, root)
    is_shallow = git.answer(call.env, root, "rev-parse", "--is-shallow-repository") == "true"
    if head == pull.head:
        # Part of a history can give a merge base that is too old, so all of it is fetched.
        if is_shallow or not listings.has_commit(call.env, root, pull.target):
            _fetch(call, root, *["--unshallow"] * is_shallow, "origin", head, pull.target)
        if base := git.answer(call.env, root, "merge-base", head, pull.target):
            return base
        message = f"The pull request shares no history with its target, {pull.target[:12]}."
        raise BrainError("unavailable", message, _WHOLE_HISTORY)
    if parents[1:] != [pull.head]:
        message = (
            f"The checkout is at {head[:12]}, which is neither the pull request's commit, {pull.head[:12]}, "
            "nor its merge with the target branch. Check one of those out."
        )
        raise BrainError("invalid_input", message, f"git checkout {pull.head}")
    # The merge was made on the target's tip, which is often newer than the one that the event names.
    if git.answer(call.env, root, "rev-parse", "--verify", "--quiet", "HEAD^1") is None:
        _fetch(call, root, "--depth=2", "origin", head)
    return parents[0]


def _checked_out(call: Call, root: str) -> tuple[str, list[str]]:
    """The commit itself names its parents, which a shallow clone hides from other commands."""
    found = git.rev_parse(call.env, root, "HEAD")
    if not found:
        message = "This folder is no git checkout, so it has no base. The job needs git before it checks out."
        raise BrainError("invalid_input", message, "git status")
    header = (git.answer(call.env, root, "cat-file", "commit", found[0]) or "").partition("\n\n")[0]
    return found[0], [line.split()[1] for line in header.split("\n") if line.startswith("parent ")]


def _fetch(call: Call, root: str, *arguments: str) -> None:
    call.progress("Fetching the base")
    command = git.Command(call.env, root, "fetch", "--no-tags", "--no-recurse-submodules", *arguments)
    try:
        command.output(seconds=_FETCH_SECONDS)
    except git.GitError as error:
        message = (
            f"The checkout lacks the pull request's base, and it could not be fetched: {error.cause} "
            "Check out the whole history: `fetch-depth: 0` on GitHub, `GIT_DEPTH: 0` on GitLab."
        )
        raise BrainError("unavailable", message, _WHOLE_HISTORY) from None
