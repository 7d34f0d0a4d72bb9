"""Finding the edits that other people made on the upstream branch."""

import re
from collections.abc import Iterator
from typing import TypedDict

from central_brain.core import decoding
from central_brain.proof.guards import trees
from central_brain.workspace import git

_TRUNKS = ("refs/heads/main", "refs/heads/master")
_REMOTE = [
    f"{remote}/{branch}"
    for remote in ("origin", "upstream")
    for branch in ("HEAD", "main", "master", "develop", "dev", "trunk")
]
_MADE_HERE = re.compile(
    r"commit|cherry-pick|revert|am\b|.*\((pick|reword|edit|squash|fixup|continue)\)|.*: Merge made"
)
Edit = tuple[str, str | None, str | None]


class Start(TypedDict):
    """Where git's history stood when a baseline was taken."""

    head: str | None
    branch: str
    """A full ref, or empty for a detached HEAD."""
    tips: list[str]
    """The commits that the upstream branches pointed to."""


def _git_text(tree: trees.Folder, *arguments: str) -> str:
    return decoding.decode(tree.git(*arguments), "replace").strip()


def commit_of(tree: trees.Folder, ref: str) -> str | None:
    if "\0" in ref or ref.startswith("-"):
        return None
    return git.answer(tree.env, tree.root, "rev-parse", "--verify", "--quiet", f"{ref}^{{commit}}")


def _tips(tree: trees.Folder, branch: str) -> list[str]:
    refs = [f"refs/remotes/{name}" for name in _REMOTE] + [name for name in _TRUNKS if name != branch]
    shape = "--format=%(refname) %(objectname) %(upstream)"
    lines = _git_text(tree, "for-each-ref", shape, *refs, *filter(None, [branch])).split("\n")
    rows = {name: rest for name, *rest in (line.rstrip(" ").split(" ") for line in lines if line)}
    tracked = rows.pop(branch, [])[1:]
    if rows.keys() >= set(tracked):
        return [commit for commit, *_ in rows.values()]
    return _git_text(tree, "for-each-ref", "--format=%(objectname)", *refs, *tracked).split()


def position(tree: trees.Folder) -> Start:
    asked = ("--revs-only", "HEAD^{commit}", "--symbolic-full-name", "HEAD")
    if not (found := git.rev_parse(tree.env, tree.root, *asked)):
        return {"head": None, "branch": "", "tips": []}
    # Git gives no name if a tag or a branch is called HEAD too.
    branch = found[1] if found[1:] else git.answer(tree.env, tree.root, "symbolic-ref", "-q", "HEAD")
    branch = branch if branch and branch != "HEAD" else ""
    return {"head": found[0], "branch": branch, "tips": _tips(tree, branch)}


def edits(tree: trees.Folder, start: Start, wanted: set[str]) -> Iterator[Edit]:
    """Each upstream edit of the wanted paths since `start`: the path, and its text before and after."""
    head = start["head"]
    if not head:
        return
    now = position(tree)
    branch, tips = now["branch"], now["tips"]
    span = ["--ignore-missing", *tips, "--not", head]
    commits = set(_git_text(tree, "rev-list", *span).split()) if tips else set()
    if not commits:
        return
    own = own_commits(tree, [head, *start["tips"]], start["branch"], branch, tips) & commits
    # A merge would pass off the agent's commits as its own edit.
    merges = "--no-merges" if own else "-m"
    options = ["--stdin", "-r", "-z", "--no-renames", "--no-abbrev", "--no-commit-id", "--relative", merges]
    asked = "".join(f"{commit}\n" for commit in commits - own).encode()
    fields = trees.names(tree.git("diff-tree", *options, stdin=asked))
    pairs = zip(fields[::2], fields[1::2], strict=False)
    found = {(path, *_blobs_of(header)) for header, path in pairs if path in wanted}
    contents = trees.blobs(tree, {blob for _, *blobs in found for blob in blobs if blob})
    texts = {blob: trees.as_text(data) for blob, data in contents.items()}
    for path, before, after in found:
        yield path, texts.get(before), texts.get(after)


def _blobs_of(header: str) -> tuple[str, ...]:
    """The blobs on the two sides of a line of `diff-tree`. A side that is absent or a submodule is empty."""
    fields = header.lstrip(":").split()
    return tuple("" if fields[side] in ("000000", "160000") else fields[side + 2] for side in (0, 1))


def _author(tree: trees.Folder) -> str | None:
    """None where git has no identity to commit with. Every commit may then be the agent's."""
    try:
        return _git_text(tree, "var", "GIT_AUTHOR_IDENT").partition("<")[2].rpartition(">")[0]
    except git.GitError:
        return None


def own_commits(
    tree: trees.Folder, old: list[str], first_branch: str, branch: str, tips: list[str]
) -> set[str]:
    """Commits made in this repository since the baseline, as its reflogs tell.

    `old` has the commits that the baseline knew, and `first_branch` is the branch that it was taken on.
    """
    lines = _git_text(tree, "log", "--format=%H %ae", "--ignore-missing", *tips, "--not", *old).splitlines()
    authors = {line.partition(" ")[0]: line.partition(" ")[2] for line in lines}
    identity = _author(tree)
    mine = {commit for commit, author in authors.items() if identity in (None, author)}
    log = _git_text(tree, "log", "--walk-reflogs", "--all", "--format=%H %gD %gs").splitlines()
    if not log:
        return mine
    has_remote = bool(_git_text(tree, "remote"))
    made, shared = set(), set()
    for commit, selector, subject in (f"{line} ".split(" ", 2) for line in log):
        if commit in authors and _MADE_HERE.match(subject):
            made.add(commit)
            ref = selector.partition("@{")[0]
            ref = ref if ref.startswith("refs/") else f"refs/heads/{ref}"
            # With no remote, a trunk that the work never sat on is where other people's commits land.
            landing = commit not in mine or (not has_remote and ref != first_branch)
            if ref in _TRUNKS and ref != branch and landing:
                shared.add(commit)
    births = [line.split()[0] for line in log if f"{branch}@{{" in line and "branch: Created" in line]
    if births and branch:
        # What a branch was created from did not arrive by merge or rebase.
        shared -= set(_git_text(tree, "rev-list", "--ignore-missing", *births, "--not", *old).split())
    return made - shared
