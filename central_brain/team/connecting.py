"""Opening a project's remote, and finding the project there."""

from hashlib import sha256

from central_brain.core import config, shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.text import some
from central_brain.team import arrivals
from central_brain.team.queries import GIT
from central_brain.team.remotes import git, postgres
from central_brain.team.remotes.interface import Remote
from central_brain.workspace import git as local_git
from central_brain.workspace import places, remotes


def stored_form(via: str) -> str:
    return GIT if via.strip().lower() == GIT else postgres.without_password(via)


def remote(call: Call, via: str, name: str, root: str | None) -> Remote:
    if via != GIT:
        return postgres.PostgresRemote(_with_password(call, via), name)
    found = _git_remote(call, root)
    if (now := _address(found, root)) != name:
        message = (
            f"This project was shared through {name}, but the repository's remote is now {now}. Nothing was "
            "sent there. Set the remote back, or have the owner share the project again."
        )
        raise BrainError("refused", message, "brain team share --dry-run")
    return found


def git_address(call: Call, root: str | None) -> str:
    """A share through git is named by this, so that it never follows `origin` to other readers."""
    return _address(_git_remote(call, root), root)


def _git_remote(call: Call, root: str | None) -> git.GitRemote:
    place = _repository(root)
    folder = places.on_disk(place.worktree)
    return git.GitRemote(call.home, call.env, folder, place.inner, interactive=call.may_ask)


def _address(remote: git.GitRemote, root: str | None) -> str:
    return remotes.spelled_once(remote.address, places.on_disk(_repository(root).worktree))


def repository_at(root: str | None) -> places.Place | None:
    place = places.locate(places.on_disk(root)) if root else None
    return place if place and place.inode else None


def _repository(root: str | None) -> places.Place:
    if not (place := repository_at(root)):
        message = f"{root or 'This project'} is no git repository, or it has moved, so it has no remote."
        raise BrainError("unavailable", message, "brain team share --help")
    return place


def marks(call: Call, root: str | None) -> list[str]:
    """Hashes by which another clone recognises the project: of its origin, and of its first commit."""
    if not (place := repository_at(root)):
        return []
    folder = places.on_disk(place.worktree)
    found = {"origin": remotes.origin(folder), "commit": local_git.first_commit(call.env, folder)}
    return [
        f"{kind}:{sha256(ascii((value, place.inner)).encode()).hexdigest()[:32]}"
        for kind, value in found.items()
        if value
    ]


def name_at(call: Call, via: str, own_name: str, root: str | None, asked: str | None) -> str:
    """The granted project that this one is. A project that has records is never chosen by its name alone."""
    granted = postgres.projects(_with_password(call, via))
    own = set(marks(call, root))
    common = {each.name: own.intersection(arrivals.marks(each.about or "")) for each in granted}
    named = [each for each in granted if each.name.lower() == (asked or own_name).lower()]
    by_origin = [name for name, found in common.items() if any(each.startswith("origin") for each in found)]
    if named and (asked or common[named[0].name]):
        return named[0].name
    if len(by_origin) == 1 and not asked:
        return by_origin[0]
    if named and not (by_origin or arrivals.marks(named[0].about or "")):
        return named[0].name
    if not granted or asked:
        message = f"Your role has no project `{asked or own_name}` in this database. Its admin can grant it."
        raise BrainError(
            "not_found", message, shell.brain("team grant", "ROLE", project=asked or own_name, via=via)
        )
    names = [each.name for each in granted]
    message = (
        f"Brain cannot tell which of your projects in this database `{own_name}` is: {some(names)}. "
        "Name it with --name, or with BRAIN_TEAM_NAME."
    )
    raise BrainError("not_found", message, shell.brain("team share", via=via, name="NAME"))


def _with_password(call: Call, via: str) -> str:
    """A container's BRAIN_TEAM may hold one. It is read from there each time."""
    given = config.team(call.env)
    return given if given.startswith("postgres") and postgres.without_password(given) == via else via
