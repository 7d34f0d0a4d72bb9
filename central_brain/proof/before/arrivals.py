"""The edits that HEAD has taken in from upstream since the state from before. They are not the work."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from central_brain.core.home import Env
from central_brain.proof.before import listings
from central_brain.proof.before.states import Before
from central_brain.proof.guards import trees, upstream
from central_brain.workspace import git
from central_brain.workspace.fingerprint import disk

_DIFF = ("diff-tree", "-r", "-z", "--no-renames", "--no-abbrev", "--no-commit-id", "--relative")


class Edit(NamedTuple):
    path: str
    old: str | None
    new: str | None


def edits(env: Env, root: str, before: Before, now: upstream.Start) -> Iterator[Edit]:
    """Oldest first."""

    def words(*arguments: str) -> list[str]:
        return (git.answer(env, root, *arguments) or "").split()

    if not now["tips"]:
        return
    known = [
        each for each in (before["head"], *before["shared"]) if each and listings.has_commit(env, root, each)
    ]
    met = words("merge-base", "--all", "HEAD", *now["tips"]) if known else []
    span = ["--topo-order", "--reverse", *met, "--not", *known]
    arrived = words("rev-list", *span) if met else []
    if not arrived:
        return
    first_branch = f"refs/heads/{before['branch']}" if before["branch"] else ""
    seen = [*known, *filter(str.isalnum, before["tips"])]
    own = upstream.own_commits(trees.Folder(env, root), seen, first_branch, now["branch"], now["tips"])
    base = words("merge-base", "--all", met[0], *known)
    if own.isdisjoint(arrived) and len(met) == len(base) == 1:
        listing = git.output(env, root, *_DIFF, base[0], met[0])
    else:
        # A merge would pass off the agent's commits as its own edit.
        foreign = [commit for commit in words("rev-list", "--no-merges", *span) if commit not in own]
        listing = git.output(env, root, *_DIFF, "--stdin", stdin="".join(f"{c}\n" for c in foreign).encode())
    fields = trees.names(listing)
    for header, path in zip(fields[::2], fields[1::2], strict=True):
        old_mode, new_mode, old, new, _ = header.lstrip(":").split()
        if disk.SUBMODULE in (old_mode, new_mode):
            yield from _in_submodule(env, root, path, (old_mode, old), (new_mode, new))
        elif not disk.is_litter(path):
            yield Edit(
                path, old_mode + old if int(old_mode) else None, new_mode + new if int(new_mode) else None
            )


def _in_submodule(env: Env, root: str, path: str, *sides: tuple[str, str]) -> Iterator[Edit]:
    if not os.path.lexists(f"{root}/{path}/.git"):
        return
    old, new = (
        listings.committed(env, root, commit, f"{path}/")[0] if mode == disk.SUBMODULE else {}
        for mode, commit in sides
    )
    for name in sorted({name for name, _ in old.items() ^ new.items()}):
        yield Edit(name, old.get(name), new.get(name))
