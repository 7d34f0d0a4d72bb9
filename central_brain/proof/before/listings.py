"""Which files a folder or a commit holds, each with its version."""

import os
from collections.abc import Callable
from functools import cache

from central_brain.core.call import Call
from central_brain.core.home import Env
from central_brain.proof.before.errors import Unavailable
from central_brain.proof.guards import trees
from central_brain.proof.rules import build_products
from central_brain.workspace import git, places
from central_brain.workspace.fingerprint import disk, hashes, repository
from central_brain.workspace.fingerprint.disk import Files
from central_brain.workspace.fingerprint.repository import Worktree

_MOST_FILES_OUTSIDE_GIT = 10_000
_MOST_BYTES_OUTSIDE_GIT = 1 << 30


def today(call: Call, root: str, scanned: Worktree | None = None) -> Worktree:
    """Tracked and unignored files, without dependencies and caches that nobody told git to ignore.

    `scanned` is a scan of this moment, which spares another.
    """
    is_foreign = _foreign_folders(call, root)
    if scanned and scanned.trees.keys() == {""}:
        return _without(scanned, {path for path in scanned.untracked if is_foreign(os.path.dirname(path))})
    if found := repository.find(call.home, call.env, root):
        return repository.read(
            call.env, found, lambda path: not (disk.is_litter(path) or is_foreign(os.path.dirname(path)))
        )
    if places.is_too_wide(call.env, root):
        raise Unavailable("The folder is not in git, and is too wide to be a project.")
    files = hashes.unconverted(call.home, root, _outside_git(root, is_foreign))
    return Worktree(files, set(files), {}, set(files))


def _without(found: Worktree, untracked: set[str]) -> Worktree:
    if not untracked:
        return found
    return found._replace(
        files={path: version for path, version in found.files.items() if path not in untracked},
        untracked=found.untracked - untracked,
        differing=found.differing - untracked,
    )


def _foreign_folders(call: Call, root: str) -> Callable[[str], bool]:
    home = os.path.relpath(os.path.realpath(call.home.root), root)

    @cache
    def is_foreign(folder: str) -> bool:
        parent, name = os.path.split(folder)
        return bool(folder) and (
            folder == home
            or name in build_products.CACHES
            or name == "node_modules"
            or is_foreign(parent)
            or any(os.path.exists(f"{root}/{folder}/{mark}") for mark in ("pyvenv.cfg", "CACHEDIR.TAG"))
        )

    return is_foreign


def _outside_git(root: str, is_foreign: Callable[[str], bool]) -> list[str]:
    paths: list[str] = []
    size, pending = 0, [""]
    while pending:
        folder = pending.pop()
        with os.scandir(os.path.join(root, folder)) as entries:
            for entry in entries:
                path = folder + entry.name
                if entry.name == ".git" or disk.is_litter(path):
                    continue
                if not entry.is_dir(follow_symlinks=False):
                    paths.append(path)
                    size += entry.stat(follow_symlinks=False).st_size
                elif not is_foreign(path):
                    pending.append(f"{path}/")
        if len(paths) > _MOST_FILES_OUTSIDE_GIT or size > _MOST_BYTES_OUTSIDE_GIT:
            raise Unavailable("The folder is not in git, and holds too much for Brain to keep.")
    return paths


def ignored(env: Env, root: str) -> list[str]:
    """What git ignores. A folder that is ignored whole is one entry, and ends with a slash."""
    options = ["-z", "--others", "--ignored", "--exclude-standard", "--directory"]
    return trees.names(git.output(env, root, "-c", "core.fsmonitor=false", "ls-files", *options))


def committed_beside(env: Env, root: str, commit: str, now: Worktree) -> tuple[Files, list[str]]:
    """As `committed`, for a caller that has today's files."""
    files = repository.committed_by_scan(env, root, now, commit) if commit.isalnum() else None
    if files is None:
        return committed(env, root, commit)
    for path in filter(disk.is_litter, files.keys() - now.files.keys()):
        del files[path]
    return files, [""]


def committed(env: Env, root: str, commit: str, folder: str = "") -> tuple[Files, list[str]]:
    """A commit's files, with those of the submodules that are checked out, and where their objects are."""
    location = os.path.join(root, folder)
    if not has_commit(env, location, commit):
        where = f"The submodule {folder[:-1]}" if folder else "Git"
        raise Unavailable(f"{where} does not have the commit from before, {commit[:12]}.")
    files: Files = {}
    repositories = [folder]
    for line in trees.names(git.output(env, location, "ls-tree", "-r", "-z", commit)):
        about, path = line.split("\t", 1)
        mode, _, blob = about.split()
        if mode != disk.SUBMODULE and not disk.is_litter(path):
            files[folder + path] = mode + blob
        elif mode == disk.SUBMODULE and os.path.lexists(f"{location}/{path}/.git"):
            inner_files, inner_repositories = committed(env, root, blob, f"{folder}{path}/")
            files |= inner_files
            repositories += inner_repositories
    return files, repositories


def has_commit(env: Env, root: str, commit: str) -> bool:
    return (
        commit.isalnum()
        and places.checkout_of(os.path.realpath(root)) is not None
        and git.answer(env, root, "rev-parse", "--verify", "--quiet", f"{commit}^{{commit}}") is not None
    )


def outside_sparse_checkout(env: Env, root: str) -> set[str]:
    """Tracked files that are absent on purpose."""
    marked = trees.names(git.output(env, root, "ls-files", "-z", "-t"))
    return {line[2:] for line in marked if line[0] == "S" and not os.path.lexists(f"{root}/{line[2:]}")}


def content(path: str) -> bytes:
    """A file's bytes, or where a link points."""
    if os.path.islink(path):
        return os.fsencode(os.readlink(path))
    with open(path, "rb") as file:
        return file.read()
