"""Naming the state from before: the worktree at lock, or a commit."""

import os
import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import TypedDict

from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.proof.before import listings, store, temporary
from central_brain.proof.before.errors import Unavailable, unavailable_if_failing
from central_brain.proof.guards import trees, upstream
from central_brain.workspace import git
from central_brain.workspace.fingerprint import disk
from central_brain.workspace.fingerprint.repository import Worktree
from central_brain.workspace.heads import Head

_MOST_KEPT = 128 << 20
_MOST_KEPT_UNASKED = 8 << 20
_DEFAULT_BRANCHES = (
    *(
        f"refs/remotes/{remote}/{name}"
        for remote in ("origin", "upstream")
        for name in ("HEAD", "main", "master")
    ),
    "refs/heads/main",
    "refs/heads/master",
)


class Before(TypedDict):
    """It is stored on the goal and exported, so it holds no code and no local path."""

    commit: str | None
    branch: str | None
    kept: str | None
    """The id of what is kept in BRAIN_HOME."""
    uncommitted: bool
    """The commit alone does not give the files."""
    problem: str | None
    """Why nothing could be kept."""
    head: str | None
    """HEAD when this was taken. Nothing in its history has arrived from upstream since."""
    tips: list[str]
    """Where the upstream branches were then."""
    shared: list[str]
    """Where `head` met them, for when it has been pruned."""


def _at_head(call: Call, root: str) -> Before:
    start = upstream.position(trees.Folder(call.env, root))
    head, tips = start["head"], sorted(set(start["tips"]))
    shared = git.answer(call.env, root, "merge-base", "--all", head, *tips) if head and tips else None
    return Before(
        commit=head,
        branch=start["branch"].removeprefix("refs/heads/") or None,
        kept=None,
        uncommitted=False,
        problem=None,
        head=head,
        tips=tips,
        shared=(shared or "").split(),
    )


def capture(call: Call, root: str) -> Before:
    """The worktree as it is now. A failure is recorded, and not raised."""
    root = os.path.realpath(root)
    before = lost(None, None)
    try:
        with unavailable_if_failing("The files could not be kept at lock"):
            taken_ns = time.time_ns()
            before = _at_head(call, root) | {"uncommitted": True}
            found = listings.today(call, root)
            before["uncommitted"] = bool(found.differing) or before["commit"] is None
            listing = store.Listing(
                files=found.files,
                repositories=list(found.trees),
                ignored=listings.ignored(call.env, root) if before["commit"] else [],
                taken_ns=taken_ns,
            )
            before["kept"] = store.keep(call.home, listing, _uncommitted(root, found, _MOST_KEPT))
    except Unavailable as error:
        before["problem"] = error.reason.replace(root, ".")
    return before


def lost(head: Head | None, problem: str | None) -> Before:
    """A state of which no more than this is known."""
    commit, branch = head or (None, None)
    return Before(
        commit=commit,
        branch=branch,
        kept=None,
        uncommitted=True,
        problem=problem,
        head=commit,
        tips=[],
        shared=[],
    )


def capture_as_of(call: Call, root: str, ns: int, head: Head | None) -> Before:
    """The worktree of a moment ago, when it was at `head`. A file written since is as that commit has it.

    Every conversation takes one, so only what differs from the commit is kept, and less of it.
    """
    root, before = os.path.realpath(root), lost(head, None)
    try:
        with unavailable_if_failing("The uncommitted files could not be kept"):
            now = _at_head(call, root)
            if head is None or head.commit == now["commit"]:
                before = now | {"uncommitted": True}
            found, commit = listings.today(call, root), before["commit"]
            then = listings.committed_beside(call.env, root, commit, found)[0] if commit else {}
            differing = {path for path, _ in then.items() ^ found.files.items()}
            differing = {path for path in differing if disk.changed_ns(os.path.join(root, path)) < ns}
            if commit and not differing:
                return before | {"uncommitted": False}
            listing = store.Listing(
                files={path: found.files[path] for path in differing & found.files.keys()},
                repositories=list(found.trees),
                ignored=listings.ignored(call.env, root) if commit else [],
                taken_ns=ns,
                removed=sorted(differing - found.files.keys()),
            )
            contents = _uncommitted(root, found._replace(differing=differing), _MOST_KEPT_UNASKED, ns)
            before["kept"] = store.keep(call.home, listing, contents)
    except Unavailable as error:
        before["problem"] = error.reason.replace(root, ".")
    return before


def _uncommitted(root: str, found: Worktree, room: int, ns: int | None = None) -> Iterator[tuple[str, bytes]]:
    """Smallest first. A file that is too large to keep is missed only if it changes.

    One that was written after the time `ns` no longer has the bytes of its version.
    """
    sizes = {}
    for path in found.differing & found.files.keys():
        with suppress(OSError):
            sizes[found.files[path]] = os.lstat(os.path.join(root, path)).st_size, path
    for version, (size, path) in sorted(sizes.items(), key=lambda item: item[1]):
        room -= size
        if size > store.LARGEST_FILE or room < 0:
            return
        with suppress(OSError):
            data = listings.content(location := os.path.join(root, path))
            if ns is None or disk.changed_ns(location) < ns:
                yield version, data


def at_commit(call: Call, root: str, ref: str) -> Before:
    """The commit that `ref` names or, if that has moved on, the one at which the work branched from it."""
    folder = trees.Folder(call.env, os.path.realpath(root))
    commit = upstream.commit_of(folder, ref) if folder.in_git else None
    if commit is None:
        raise BrainError("invalid_input", f"Git knows no commit named {ref!r} here.", "git fetch origin")
    before = _at_head(call, folder.root)
    branched = before["head"] and git.answer(call.env, root, "merge-base", commit, before["head"])
    return before | {"commit": branched or commit}


def default_base(call: Call, root: str) -> str | None:
    """HEAD if files are uncommitted, else the merge base with the default branch. None with no commit."""
    folder = trees.Folder(call.env, os.path.realpath(root))
    at_head = _at_head(call, folder.root) if folder.in_git else None
    if not (at_head and (head := at_head["head"])):
        return None
    if listings.today(call, folder.root).differing:
        return "HEAD"
    base = _branched_at(call, root, head, at_head["branch"])
    return "HEAD" if base in (None, head) else base


def _branched_at(call: Call, root: str, head: str, branch: str | None) -> str | None:
    listed = git.answer(call.env, root, "for-each-ref", "--format=%(refname)", *_DEFAULT_BRANCHES) or ""
    others = [ref for ref in listed.split() if ref != f"refs/heads/{branch}"]
    # With no other default branch, the work is being done on it.
    return git.answer(call.env, root, "merge-base", head, *others) if others else head


def predates_branch(call: Call, root: str, before: Before) -> bool:
    """Whether it is older than the merge base with the default branch. If git cannot say, it may be."""
    commit, head = before["commit"], before["head"]
    if commit is None or head is None or commit == head:
        return False
    if not (commit + head).isalnum():
        return True
    try:
        base = _branched_at(call, root, head, before["branch"])
        if base is None or base == commit:
            return False
        return git.answer(call.env, root, "merge-base", "--is-ancestor", commit, base) is not None
    except git.GitError:
        return True


def sweep(call: Call, in_use: Collection[Before], digests_in_use: Collection[str]) -> None:
    """Removes what no goal has needed for a week, and copies that nobody is using."""
    store.remove_unused(call.home, [kept for before in in_use if (kept := before["kept"])], digests_in_use)
    temporary.remove_abandoned(call.env)
