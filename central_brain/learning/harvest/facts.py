"""Comparing a statement with git, the disk and the ledger, which win."""

import os

from central_brain.core.home import Env
from central_brain.learning import queries
from central_brain.learning.rules.statements import Claim, claims
from central_brain.ledger.driver import Connection
from central_brain.workspace import git


def contradiction(env: Env, db: Connection, root: str | None, text: str) -> str | None:
    """Why the statement is untrue, or None. What cannot be looked up is not contradicted."""
    for claim in claims(text):
        if claim.kind == "finished":
            reason = _unfinished(db, claim.subject)
        else:
            reason = _in_folder(env, root, claim) if root and os.path.isdir(root) else None
        if reason:
            return reason
    return None


def _unfinished(db: Connection, goal: str) -> str | None:
    status = queries.goal_status(db, int(goal[1:]))
    if status is None:
        return f"It says that {goal} is finished, but the ledger has no such goal."
    return None if status == "completed" else f"It says that {goal} is finished, but it is {status}."


def _in_folder(env: Env, root: str, claim: Claim) -> str | None:
    try:
        return _against_files(env, root, claim)
    except git.GitError:
        return None


def _against_files(env: Env, root: str, claim: Claim) -> str | None:
    name = claim.subject
    if claim.kind == "commit":
        lacking = _is_whole_repository(env, root) and not git.output(
            env, root, "rev-parse", f"--disambiguate={name}"
        )
        return f"It names commit {name}, which git does not have." if lacking else None
    if os.path.lexists(os.path.join(root, name)):
        return f"It says that {name} was deleted, but it exists." if claim.kind == "deleted" else None
    return None if _may_have_existed(env, root, name) else f"It names {name}, which is not on disk or in git."


def _is_whole_repository(env: Env, root: str) -> bool:
    return git.rev_parse(env, root, "--is-shallow-repository") == ["false"]


def _may_have_existed(env: Env, root: str, name: str) -> bool:
    """People name a file by the end of its path, so it may be in any folder."""
    anywhere = f":(top,glob)**/{name}"
    if git.rev_parse(env, root) is None:
        return _is_below(root, name)
    return bool(
        git.output(env, root, "ls-files", "--cached", "--others", "--", anywhere)
        or git.answer(env, root, "check-ignore", "--", name)
        or git.output(env, root, "log", "--all", "--full-history", "-1", "--format=%h", "--", anywhere)
        or git.output(env, root, "ls-files", "--recurse-submodules", "--", anywhere)
    )


def _is_below(root: str, name: str, most_folders: int = 5000) -> bool:
    return any(
        seen >= most_folders or os.path.lexists(os.path.join(folder, name))
        for seen, (folder, _, _) in enumerate(os.walk(root))
    )
