"""Whether a checkout holds the work that a goal completed on."""

from typing import Literal

from central_brain.core.home import Env
from central_brain.proof.rules.rehearsed import Work
from central_brain.workspace import git, heads, places

Presence = Literal["held", "lacking", "unsure"]


def of(env: Env, root: str, work: Work | None) -> Presence:
    """A squash or a rebase keeps the work and loses its commit, so only the files can show it `lacking`."""
    if not (work and work["commit"] and places.checkout_of(root)):
        return "held"
    has_commit, branch = git.head_contains(env, root, work["commit"]), work["branch"]
    # What was uncommitted at completion is in the branch's later commits.
    if has_commit and not (
        branch and heads.has_branch(root, branch) and not git.head_contains(env, root, f"refs/heads/{branch}")
    ):
        return "held"
    if _is_as_before(env, root, work):
        return "lacking"
    return "held" if has_commit else "unsure"


def _is_as_before(env: Env, root: str, work: Work) -> bool:
    before, files = work["before_commit"], work["changed_files"]
    if not (before and files):
        return False
    questions = (("diff", "--name-only", "--end-of-options", before), ("ls-files", "--others"))
    try:
        return not any(
            git.output(env, root, "--literal-pathspecs", *each, "--", *files) for each in questions
        )
    except git.GitError:
        return False
