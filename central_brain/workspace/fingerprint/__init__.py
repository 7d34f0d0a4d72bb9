"""Content fingerprints: equal for the same files on disk, whatever git's history and index say."""

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

from central_brain.core import globs
from central_brain.core.home import Env, Home
from central_brain.workspace.fingerprint import disk, hashes, manifests, outputs, repository
from central_brain.workspace.fingerprint.disk import Files
from central_brain.workspace.fingerprint.manifests import Manifest
from central_brain.workspace.fingerprint.outputs import Outputs

__all__ = ["Cover", "Fingerprint", "Outputs", "Scan", "Scans", "Written", "scan", "scans"]

# So few files are listed in full, which keeps the manifest readable after git has pruned the commit.
_LISTED_IN_FULL = 20
_LARGE_FILE = 256 << 20


class Fingerprint(NamedTuple):
    digest: str
    manifest: str
    files: int


class Cover(NamedTuple):
    """What a piece of evidence is bound to."""

    digest: str | None
    manifest: str | None
    unmatched: list[str]


class Written(NamedTuple):
    outputs: list[str]
    """The entries that `Outputs` lacked."""
    source: list[str]
    """The source files that appeared or changed. They may be anyone's, so they are no output."""


_Asked = tuple[tuple[str, ...], frozenset[str]]


def scan(home: Home, env: Env, root: str) -> "Scan":
    """The files of a folder as they are now, in or outside git."""
    return Scan(home, env, root)


Scans = Callable[[str], "Scan"]


def scans(home: Home, env: Env) -> Scans:
    """For one judgement: each folder is scanned once, when it is first asked for."""
    return cache(partial(scan, home, env))


def is_of_commit(env: Env, root: str, manifest: str, commit: str) -> bool:
    """Whether a fingerprint was of exactly that commit's files."""
    if (unpacked := manifests.unpack(manifest)) is None:
        return False
    files = repository.committed(env, root, "", commit)
    return files is not None and manifests.digest(files) == unpacked.digest


class Scan:
    """A folder's files. Watched files that git does not list are read when they are first asked for."""

    def __init__(self, home: Home, env: Env, root: str) -> None:
        self._home, self._env = home, env
        self.root = os.path.realpath(root)
        self._home_prefix = os.path.relpath(os.path.realpath(home.root), self.root) + "/"
        self._repository = repository.find(home, env, self.root)
        self.worktree = repository.Worktree({}, set(), {}, set())
        if self._repository:
            self.worktree = repository.read(env, self._repository, self._counts)
        self._unlisted: dict[str, Files] = {}
        # A goal's criteria mostly ask the same of one scan.
        self._views: dict[_Asked, tuple[Files, str]] = {}
        self._changes: dict[tuple[str, _Asked], list[str] | None] = {}

    @property
    def uncommitted(self) -> set[str]:
        """The paths that may not be as HEAD has them. Outside git there are none."""
        return self.worktree.differing

    def without_ignored(self, paths: set[str]) -> set[str]:
        """Outside git, nothing is ignored."""
        return paths.intersection(self.worktree.files) if self._repository else paths

    def fingerprint(self, watch: Sequence[str] = (), ignore: Outputs = outputs.NONE) -> Fingerprint | None:
        """None if there is no file to cover. What `ignore` holds is left out while it is untracked."""
        files, digest = self._view(watch, ignore)
        if not files:
            return None
        trees = self.worktree.trees if len(files) > _LISTED_IN_FULL else {}
        listed: Collection[str] = files
        if trees:
            unlisted = files.keys() - self.worktree.files.keys() if watch else set()
            listed = [p for p in self.worktree.differing | unlisted if not watch or globs.matches(p, watch)]
        entries = {path: files.get(path) for path in sorted(listed)}
        if large := self._large_folders([path for path in listed if path in files]):
            folders = {folder: {path: files[path] for path in paths} for folder, paths in large.items()}
            entries = manifests.fold(self._home, entries, folders)
        return Fingerprint(digest, manifests.pack(Manifest(digest, list(watch), trees, entries)), len(files))

    def burdens(self) -> dict[str, str]:
        """The untracked folders and files that are large enough to slow scans, and how large."""
        untracked, stamps = self.worktree.untracked, self.worktree.stamps
        found = {folder: f"{len(paths):,} files" for folder, paths in self._large_folders(untracked).items()}
        folders = tuple(found)
        for path, stamp in stamps.items():
            if stamp[disk.SIZE] >= _LARGE_FILE and path in untracked and not path.startswith(folders):
                found[path] = f"{stamp[disk.SIZE] >> 20:,} MiB"
        return dict(sorted(found.items()))

    def _large_folders(self, paths: Collection[str]) -> dict[str, list[str]]:
        untracked = [path for path in paths if not self._is_tracked(path)]
        return manifests.large_folders(untracked, filter(self._is_tracked, self.worktree.files))

    def unmatched(self, watch: Sequence[str], ignore: Outputs = outputs.NONE) -> list[str]:
        """The patterns that name neither a file nor something that the checks write."""
        return [
            pattern
            for pattern in watch
            if not any(globs.matches(path, [pattern]) for path in chain(ignore.versions, self.worktree.files))
            and not self._unlisted_files(pattern)
        ]

    def cover(self, watch: Sequence[str], ignore: Outputs) -> Cover:
        """A pattern that matches nothing may have meant any file, so then all are listed, with no digest."""
        unmatched = self.unmatched(watch, ignore)
        files = self.fingerprint(self._widest(watch) if unmatched else watch, ignore)
        return Cover(
            files.digest if files and not unmatched else None, files.manifest if files else None, unmatched
        )

    def changed_from(
        self, digest: str | None, manifest: str | None, watch: Sequence[str], ignore: Outputs
    ) -> list[str] | None:
        """The paths that differ from a cover's, or None if that can no longer be told."""
        if digest is None and manifest:
            return self.changed_since(manifest, self._widest(watch), ignore)
        if digest is None:
            return sorted(self._covered(self._widest(watch), ignore))  # There was no file then.
        files, now = self._view(watch, ignore)
        if files and now == digest:
            return []
        # The digests also differ when a file has since turned out to be a check's own output.
        return self.changed_since(manifest, watch, ignore) if manifest else None

    def changed_since(
        self, manifest: str, watch: Sequence[str] = (), ignore: Outputs = outputs.NONE
    ) -> list[str] | None:
        """The paths that differ from a fingerprint's, or None if that can no longer be told."""
        key = (manifest, (tuple(watch), ignore.entries))
        if key not in self._changes:
            unpacked = manifests.unpack(manifest)
            self._changes[key] = self._compare(unpacked, watch, ignore) if unpacked else None
        changed = self._changes[key]
        return None if changed is None else changed.copy()

    def _compare(self, manifest: Manifest, watch: Sequence[str], ignore: Outputs) -> list[str] | None:
        now, digest = self._view(watch, ignore)
        if digest == manifest.digest:
            return []
        listed = {path: version for path, version in manifest.listed.items() if not path.endswith("/")}
        folders = tuple(sorted(manifest.listed.keys() - listed.keys()))
        unnamed: list[str] = []
        for folder in folders:
            name = manifest.listed[folder] or ""
            files = manifests.unfold(self._home, folder, name, now, self.worktree.files)
            if files is None:
                unnamed.append(folder)
                files = {path: version for path, version in now.items() if path.startswith(folder)}
            listed.update(files)
        for then in self._committed(manifest.trees, may_guess=not unnamed):
            then = _only(then, manifest.watch)
            if folders:
                then = {path: version for path, version in then.items() if not path.startswith(folders)}
            for path, version in listed.items():
                if version:
                    then[path] = version
                else:
                    then.pop(path, None)
            if unnamed or manifests.digest(then) == manifest.digest:
                break
        else:
            return None
        then = _only(then, watch)
        for path in ignore.versions:
            if path in listed and not self._is_tracked(path) and ignore.holds(path, then.get(path)):
                then.pop(path, None)
        changed = [path for path, version in now.items() if then.pop(path, None) != version]
        return sorted([*changed, *then, *unnamed])

    def _committed(self, trees: dict[str, str], *, may_guess: bool) -> Iterator[Files]:
        """The files of these trees: first a quick guess, and then git's full listing if it has them."""
        if may_guess and trees.keys() == {""}:
            guess = repository.committed_by_scan(self._env, self.root, self.worktree, trees[""])
            if guess is not None:
                yield guess
        files: Files = {}
        for folder, tree in trees.items():
            committed = repository.committed(self._env, self.root, folder, tree)
            if committed is None:
                return
            files.update(committed)
        yield files

    def written_since(self, before: "Scan", known: Outputs = outputs.NONE) -> Written:
        """What happened to untracked files while a check ran."""
        old, new = before.worktree, self.worktree
        untracked = {path for path in old.untracked if not self._is_tracked(path)}
        untracked.update(new.untracked - old.files.keys())
        versions = {path: (old.files.get(path), new.files.get(path)) for path in untracked}
        for pattern, watched in before._unlisted.items():
            for path, version in self._unlisted_files(pattern).items():
                # A watched file that was there already is an input, unless a check made it.
                if path not in old.files and (path not in watched or known.holds(path, watched[path])):
                    versions[path] = (watched.get(path), version)
        changed = {path: pair for path, pair in versions.items() if pair[0] != pair[1]}
        source = outputs.source_among(changed, new.files.keys() - new.untracked)
        entries = {
            outputs.entry(path, version)
            for path in changed.keys() - source
            for version in changed[path]
            if version and not known.holds(path, version)
        }
        return Written(sorted(entries), sorted(source))

    def _widest(self, watch: Sequence[str]) -> Sequence[str]:
        return () if self._repository else watch

    def _counts(self, path: str) -> bool:
        return not (path.startswith(self._home_prefix) or disk.is_litter(path))

    def _is_tracked(self, path: str) -> bool:
        return path in self.worktree.files and path not in self.worktree.untracked

    def _view(self, watch: Sequence[str], ignore: Outputs) -> tuple[Files, str]:
        """The covered files, which must not be altered, and their digest."""
        key = (tuple(watch), ignore.entries)
        if key not in self._views:
            files = self._covered(watch, ignore)
            self._views[key] = files, manifests.digest(files)
        return self._views[key]

    def _covered(self, watch: Sequence[str], ignore: Outputs) -> Files:
        files = _only(self.worktree.files, watch)
        for pattern in watch:
            files.update(self._unlisted_files(pattern))
        for path in ignore.versions:
            if not self._is_tracked(path) and ignore.holds(path, files.get(path)):
                files.pop(path, None)
        return files

    def _unlisted_files(self, pattern: str) -> Files:
        if pattern not in self._unlisted:
            named = disk.named_by(self.root, pattern)
            paths = [path for path in named if path not in self.worktree.files and self._counts(path)]
            if self._repository:
                found = repository.versions(self._env, self._repository, paths)
            else:
                found = hashes.unconverted(self._home, self.root, paths)
            self._unlisted[pattern] = _only(found, [pattern])
        return self._unlisted[pattern]


def _only(files: Files, watch: Sequence[str]) -> Files:
    if not watch:
        return files.copy()
    return {path: version for path, version in files.items() if globs.matches(path, watch)}
