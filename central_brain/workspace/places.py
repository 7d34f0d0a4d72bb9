"""From a working directory to its checkout, by reading `.git` rather than starting git."""

import os
import re
from typing import NamedTuple

from central_brain.core.home import Env, expand_user

BARE = ".bare"
"""Where a repository whose checkouts are all worktrees keeps itself, beside them."""


class Place(NamedTuple):
    worktree: str
    """The top of this checkout, or the plain folder itself."""
    root: str
    """What all of a repository's worktrees share: the main checkout's folder."""
    inode: str | None = None
    """Of the repository's git folder, which keeps it when moved. None outside git."""
    damaged: bool = False
    """It has a `.git` that leads to no repository, as a worktree has whose main checkout is out of reach."""
    inner: str = ""
    """The folder that was located, from the top of its checkout."""


def locate(cwd: str) -> Place:
    folder = checkout_of(cwd)
    if folder is None:
        return Place(storable(cwd), storable(cwd))
    shared = shared_git_folder(folder)
    if shared is None or not os.path.isdir(shared):
        return Place(storable(folder), storable(folder), damaged=True)
    parent, name = os.path.split(shared)
    root = parent if name in (".git", BARE) or git_folder(parent) == shared else shared
    if not os.path.isdir(os.path.join(folder, ".git")) and shared == git_folder(folder):
        root = folder  # A submodule, or a checkout whose git folder is kept elsewhere.
    return Place(
        storable(folder),
        storable(root),
        str(os.stat(shared).st_ino),
        inner=storable(cwd[len(folder) :].strip("/")),
    )


def superproject(place: Place) -> Place | None:
    """The checkout that has this one as a submodule, located at the submodule's folder."""
    folder = on_disk(place.worktree)
    outer = checkout_of(os.path.dirname(folder)) if place.inode and folder != os.sep else None
    if outer is None:
        return None
    inner = os.path.relpath(folder, outer)
    try:
        with open(os.path.join(outer, ".gitmodules"), "rb") as file:
            settings = [line.partition("=") for line in os.fsdecode(file.read(1 << 20)).splitlines()]
    except OSError:
        return None
    listed = [value.strip().strip('"').rstrip("/") for key, _, value in settings if key.strip() == "path"]
    return locate(outer)._replace(inner=storable(inner)) if inner in listed else None


def top_of(root: str) -> str:
    """For a stored folder within a checkout, the top of that. Any other stays as it is."""
    place = locate(on_disk(root))
    return place.worktree if place.inner else root


def checkout_of(folder: str) -> str | None:
    """The nearest folder, upwards, that has a `.git`, whether or not git can read it."""
    return next((each for each in upwards(folder) if _is_repository(os.path.join(each, ".git"))), None)


def _is_repository(marker: str) -> bool:
    """Sandboxes and hook installers leave `.git` folders that never held a repository."""
    try:
        return not {"HEAD", "objects", "refs", "index"}.isdisjoint(os.listdir(marker))
    except NotADirectoryError:
        return os.path.isfile(marker) and os.path.getsize(marker) > 0
    except OSError:
        return os.path.lexists(marker)


def is_too_wide(env: Env, folder: str) -> bool:
    """A project there would take in every plain folder below it."""
    return folder in (os.path.realpath(expand_user(env, "~")), os.sep)


def storable(path: str) -> str:
    """A path that SQLite accepts even if its bytes are not UTF-8."""
    return os.fsencode(path).decode("utf-8", "backslashreplace")


def on_disk(stored: str) -> str:
    """The path that `storable` was given."""
    if os.path.exists(stored):
        return stored
    return re.sub(r"\\x([89a-f][0-9a-f])", lambda byte: os.fsdecode(bytes.fromhex(byte[1])), stored)


def upwards(folder: str) -> list[str]:
    folders = [folder]
    while (parent := os.path.dirname(folders[-1])) != folders[-1]:
        folders.append(parent)
    return folders


def git_folder(folder: str) -> str | None:
    marker = os.path.join(folder, ".git")
    if pointer := first_line(marker):
        marker = os.path.join(folder, pointer.removeprefix("gitdir:").strip())
    return os.path.realpath(marker) if os.path.isfile(os.path.join(marker, "HEAD")) else None


def shared_git_folder(folder: str) -> str | None:
    own = git_folder(folder)
    common = own and first_line(os.path.join(own, "commondir"))
    return os.path.realpath(os.path.join(own, common)) if own and common else own


def first_line(path: str) -> str | None:
    try:
        with open(path, "rb") as file:
            return os.fsdecode(file.readline(4096)).strip()
    except OSError:
        return None
