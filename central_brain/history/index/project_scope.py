"""Which of the indexed transcripts belong to a project."""

import glob
import os
from contextlib import suppress

from central_brain.core import decoding
from central_brain.history import queries
from central_brain.history.transcripts.sources import slug_of
from central_brain.ledger.driver import Connection


def files(db: Connection, root: str) -> list[int]:
    """Those of the project's folder, its worktrees and their subfolders, but not of a repository inside."""
    trees = _worktrees(root)
    belongs: dict[tuple[str | None, ...], bool] = {}
    chosen = []
    for id, cwd, repository, slug in queries.file_places(db):
        key = (cwd, repository, slug)
        if key not in belongs:
            belongs[key] = repository == root or any(_is_in(tree, *key) for tree in trees)
        if belongs[key]:
            chosen.append(id)
    return chosen


def _worktrees(root: str) -> list[str]:
    trees = [root]
    for shared in (os.path.join(root, ".git"), root):
        for pointer in glob.glob(os.path.join(glob.escape(shared), "worktrees", "*", "gitdir")):
            with suppress(OSError), decoding.open_text(pointer, "replace") as file:
                marker = os.path.join(os.path.dirname(pointer), file.readline().strip())
                trees.append(os.path.realpath(os.path.dirname(marker)))
    return trees


def _is_in(tree: str, cwd: str | None, repository: str | None, slug: str | None) -> bool:
    if cwd:
        return _is_under(cwd, tree) and not (repository and _is_under(repository, tree))
    return slug is not None and _names(slug_of(slug), tree)


def _is_under(path: str, folder: str) -> bool:
    return os.path.join(path, "").startswith(os.path.join(folder, ""))


def _names(slug: str, folder: str) -> bool:
    """A slug cannot tell `shop/api` from `shop-api`, so a subfolder counts only if it exists."""
    own = slug_of(folder)
    if not slug.startswith(own + "-"):
        return slug == own
    try:
        with os.scandir(folder) as entries:
            return any(_names(slug, entry.path) for entry in entries if entry.is_dir(follow_symlinks=False))
    except OSError:
        return False


def slug_names(slug: str, folder: str) -> bool:
    """Whether a host's lossy folder name stands for this folder, or one inside it."""
    return _names(slug_of(slug), folder)
