"""Rebuilding the files from before, where they differ from today's."""

import os
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from central_brain.core.call import Call
from central_brain.proof.before import arrivals, blobs, files, listings, store
from central_brain.proof.before.errors import Unavailable, unavailable_if_failing
from central_brain.proof.before.states import Before
from central_brain.proof.guards import trees, upstream
from central_brain.workspace.fingerprint import disk, hashes
from central_brain.workspace.fingerprint.disk import Files
from central_brain.workspace.fingerprint.repository import Worktree

_UNREAD = "The files from before could not be read"


@dataclass(frozen=True)
class OldFiles:
    root: str
    changed: list[str]
    """The paths that differ from today's."""
    commit: str | None
    head: str | None
    """Today's, as `branch` is."""
    branch: str | None
    versions: Files = field(repr=False)
    contents: Mapping[str, bytes | blobs.Large] = field(repr=False)
    """Of the changed paths that there were."""
    versions_today: Files = field(repr=False)

    def read(self, path: str) -> bytes | None:
        """None if there was no such file. A link gives where it pointed, and a large file a stand-in."""
        if path not in self.versions:
            return None
        data = self.contents.get(path)
        if isinstance(data, blobs.Large):
            return _stand_in(self.versions[path])
        try:
            if data is None:
                return self.stand_in_today(path) or listings.content(os.path.join(self.root, path))
        except OSError:
            return None
        return data

    def stand_in_today(self, path: str) -> bytes | None:
        """What stands for today's file, if that is large."""
        if path in self.versions_today and files.is_large(os.path.join(self.root, path)):
            return _stand_in(self.versions_today[path])
        return None

    def mode(self, path: str) -> str:
        return self.versions.get(path, disk.PLAIN)[:6]


def _stand_in(version: str) -> bytes:
    return f"(a large file, {version[6:]})".encode()


def old_files(call: Call, root: str, before: Before) -> OldFiles:
    with unavailable_if_failing(_UNREAD):
        found = _Difference(call, root, before)
        then, now = found.then["files"], found.now.files
        contents = found.old.read({path: then[path] for path in found.changed if path in then})
    head, branch = found.position["head"], found.position["branch"].removeprefix("refs/heads/") or None
    versions = then | {path: now[path] for path in found.differing.difference(found.changed) if path in now}
    return OldFiles(found.root, found.changed, before["commit"], head, branch, versions, contents, now)


def changed_paths(call: Call, root: str, before: Before, scanned: Worktree | None = None) -> list[str]:
    """`OldFiles.changed` alone. `scanned` is a scan of this moment, which spares another."""
    with unavailable_if_failing(_UNREAD):
        return _Difference(call, root, before, scanned).changed


class _Difference:
    def __init__(self, call: Call, root: str, before: Before, scanned: Worktree | None = None) -> None:
        self.root = root = os.path.realpath(root)
        # A partial clone would fetch what it lacks into the user's object store.
        call = call._replace(env={**call.env, "GIT_NO_LAZY_FETCH": "1"})
        self.now = now = listings.today(call, root, scanned)
        kept = _kept(call, root, before, now)
        self.then = then = kept or _committed(call, root, before, now)
        self.old = _Versions(call, root, then, before["kept"] if kept else None)
        self.position = position = upstream.position(trees.Folder(call.env, root))
        if position["head"] and position["head"] != before["head"]:
            for edit in arrivals.edits(call.env, root, before, position):
                self.old.apply(edit)
        self.differing = {path for path, _ in then["files"].items() ^ now.files.items()}
        changed = {
            path
            for path in self.differing
            if not (disk.is_litter(path) or _only_ignored_otherwise(call, root, path, then, now.files))
            # A merge has no version of git's, so only its bytes can tell.
            and not self.old.is_merged_as_today(path, now.files)
        }
        if position["head"] and not changed <= now.files.keys():
            changed -= listings.outside_sparse_checkout(call.env, root)
        self.changed = sorted(changed)


def _kept(call: Call, root: str, before: Before, now: Worktree) -> store.Listing | None:
    kept = store.listing(call.home, before["kept"]) if before["kept"] else None
    if not (kept and before["commit"]):
        return kept
    if "removed" in kept:
        committed = listings.committed_beside(call.env, root, before["commit"], now)[0]
        for path in kept["removed"]:
            committed.pop(path, None)
        kept["files"] = committed | kept["files"]
    if added := now.trees.keys() - {"", *kept["repositories"]}:
        _add_submodules(call, root, before["commit"], kept, added)
    return kept


def _committed(call: Call, root: str, before: Before, now: Worktree) -> store.Listing:
    if before["uncommitted"] or before["commit"] is None:
        raise Unavailable(
            before["problem"]
            or "Files were uncommitted before the work, and what was kept of them is not here."
        )
    versions, repositories = listings.committed_beside(call.env, root, before["commit"], now)
    return store.Listing(files=versions, repositories=repositories, ignored=[], taken_ns=0)


def _add_submodules(call: Call, root: str, commit: str, then: store.Listing, folders: set[str]) -> None:
    """Checking out a submodule that the commit already named is no change."""
    versions, repositories = listings.committed(call.env, root, commit)
    named = tuple(folders.intersection(repositories))
    then["files"] |= {path: version for path, version in versions.items() if path.startswith(named)}
    then["repositories"] += named


def _only_ignored_otherwise(call: Call, root: str, path: str, then: store.Listing, now: Files) -> bool:
    """An edit to `.gitignore` makes files come and go that were there all along."""
    location = os.path.join(root, path)
    if path not in now:
        return hashes.unconverted(call.home, root, [path]).get(path) == then["files"][path]
    return (
        path not in then["files"]
        and any(path == each or (each[-1] == "/" and path.startswith(each)) for each in then["ignored"])
        and os.lstat(location).st_ctime_ns < then["taken_ns"]
    )


class _Versions:
    """The listing from before, brought up to date with upstream, and the bytes of its versions."""

    def __init__(self, call: Call, root: str, listing: store.Listing, kept: str | None) -> None:
        self._call, self._root, self._kept = call, root, kept
        self._files, self._repositories = listing["files"], listing["repositories"]
        self._merged: dict[str, bytes] = {}

    def apply(self, edit: arrivals.Edit) -> None:
        path, ours = edit.path, self._files.get(edit.path)
        if ours == edit.new:
            return
        if ours == edit.old:
            self._files.pop(path, None)
            self._files.update({path: edit.new} if edit.new else {})
            return
        merged = None
        if ours and edit.old and edit.new:
            sides = [self.read({path: version})[path] for version in (ours, edit.old, edit.new)]
            texts = [side for side in sides if isinstance(side, bytes)]
            merged = blobs.merge(self._call.env, *texts) if texts == sides else None
        if ours is None or merged is None:
            raise Unavailable(f"Upstream's edit of {path} conflicts with that file as it was before.")
        self._files[path] = f"{ours[:6]}merged {len(self._merged)}"
        self._merged[self._files[path]] = merged

    def is_merged_as_today(self, path: str, now: Files) -> bool:
        version = self._files.get(path, "")
        return (
            version in self._merged
            and version[:6] == now.get(path, "")[:6]
            and self._merged[version] == listings.content(os.path.join(self._root, path))
        )

    def read(self, wanted: Files) -> dict[str, bytes | blobs.Large]:
        kept = store.contents(self._call.home, self._kept, wanted.values()) if self._kept and wanted else {}
        kept |= self._merged
        found: dict[str, bytes | blobs.Large] = {
            path: kept[version] for path, version in wanted.items() if version in kept
        }
        in_git: dict[str, Files] = defaultdict(dict)
        for path in wanted.keys() - found.keys():
            if folders := [folder for folder in self._repositories if path.startswith(folder)]:
                folder = max(folders, key=len)
                in_git[folder][path.removeprefix(folder)] = wanted[path]
        for folder, versions in in_git.items():
            if os.path.isdir(location := os.path.join(self._root, folder)):
                read = blobs.read(self._call.env, location, versions)
                found |= {folder + path: data for path, data in read.items()}
        if missing := wanted.keys() - found.keys():
            raise Unavailable(
                f"The earlier {min(missing)} is gone: git has pruned it, or it was too large to keep."
            )
        return found
