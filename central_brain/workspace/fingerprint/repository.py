"""Reading the files of a git worktree, with the submodules and repositories inside it."""

import os
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple

from central_brain.core import shell
from central_brain.core.home import Env, Home
from central_brain.workspace import git
from central_brain.workspace.fingerprint import disk, index
from central_brain.workspace.fingerprint.checked_index import CheckedIndex
from central_brain.workspace.fingerprint.conversions import Conversions
from central_brain.workspace.fingerprint.disk import Files, Stamp
from central_brain.workspace.fingerprint.hashes import Hashes

_SETTINGS = (
    "core.fsmonitor=false",
    "core.untrackedCache=false",
    "core.splitIndex=false",
    "core.ignoreStat=false",
    "core.safecrlf=false",
    f"core.hooksPath={os.devnull}",
)
_RAW = ("-z", "--raw", "--no-abbrev", "--no-renames", "--relative", "--ignore-submodules=none")
_STRICT = ("-c", "core.trustctime=true", "-c", "core.checkStat=default", "-c", "core.fileMode=true")


class Repository(NamedTuple):
    root: str
    algorithm: str
    index_file: str
    objects: str
    prefix: str
    tree: str | None
    home: Home


class Settled(NamedTuple):
    """What a scan can vouch for to a later one, so that nobody else need look at every file."""

    index_mark: str
    """While this is equal, a file that two scans found `untouched` has had the same bytes."""
    untouched: Files
    listing_mark: str | None
    """While this is equal, git lists the same files. None if there are repositories inside."""


class Worktree(NamedTuple):
    files: Files
    untracked: set[str]
    trees: dict[str, str]  # "" or "folder/" -> the tree of that repository's HEAD
    differing: set[str]  # every path that may not be as those trees have it
    indexed: Mapping[str, str] = {}  # the outermost index's versions of the files that may differ from it
    stamps: Mapping[str, Stamp] = {}  # of the outermost repository's files that were read
    staged: Mapping[str, str | None] = {}  # the outermost HEAD's versions, where its index has others
    settled: Settled | None = None


def find(home: Home, env: Env, root: str) -> Repository | None:
    asked = ["--show-object-format", "--git-path", "index", "--git-path", "objects", "--show-prefix"]
    lines = git.rev_parse(env, root, *asked, "--revs-only", "HEAD^{tree}")
    if lines is None:
        return None
    algorithm, index_file, objects, prefix, *tree = lines
    algorithm = "sha256" if algorithm == "sha256" else "sha1"
    objects = os.path.realpath(os.path.join(root, objects))
    return Repository(
        root, algorithm, os.path.join(root, index_file), objects, prefix, next(iter(tree), None), home
    )


class _Git:
    """Runs git so that any object it writes lands in a scratch folder."""

    def __init__(self, env: Env, repository: Repository, scratch: str, stack: ExitStack) -> None:
        self._env = env
        self.root, self.scratch, self._stack = repository.root, scratch, stack
        os.mkdir(f"{scratch}/info")
        with open(f"{scratch}/info/alternates", "wb") as file:
            file.write(os.fsencode(repository.objects) + b"\n")
        self.variables = {"GIT_OBJECT_DIRECTORY": scratch}

    def start(self, *arguments: str) -> git.Command:
        # Git LFS's filter stores a copy of each file that it is shown.
        chosen = (*_SETTINGS, f"lfs.storage={self.scratch}/lfs")
        settings = [word for setting in chosen for word in ("-c", setting)]
        command = git.Command(self._env, self.root, *settings, *arguments, variables=self.variables)
        self._stack.callback(command.end)
        return command


@contextmanager
def _git(env: Env, repository: Repository) -> Iterator[_Git]:
    with tempfile.TemporaryDirectory(prefix="brain-scan-") as scratch, ExitStack() as stack:
        yield _Git(env, repository, scratch, stack)


def _lines(texts: Iterable[str]) -> bytes:
    return os.fsencode("".join(f"{text}\0" for text in texts))


def _names(printed: bytes) -> list[str]:
    return os.fsdecode(printed).split("\0")[:-1]


def read(env: Env, repository: Repository, counts: Callable[[str], bool]) -> Worktree:
    """`counts` says whether an untracked path is worth reading."""
    with _git(env, repository) as runner:
        others = runner.start("ls-files", "-z", "--others", "--exclude-standard")
        asking = repository.tree and runner.start("diff-index", "--cached", *_RAW, repository.tree, "--")
        untouched, doubtful, absent, mark = _compare(repository, runner)
        listed = others.output()
        _require_listed(repository, others.warnings)
        staged = _old_sides(asking.output()) if asking else {}
    new = [path for path in _names(listed) if counts(path)]
    differing = set(staged if repository.tree else untouched.keys() | doubtful.keys())
    untracked = {path for path in new if not path.endswith("/")}
    stamps = disk.stamps(repository.root, [*doubtful, *sorted(untracked)])
    current = _versions(env, repository, stamps, doubtful)
    differing.update(absent, untracked, (path for path in doubtful if current.get(path) != doubtful[path]))
    trees = {"": repository.tree} if repository.tree else {}
    found = Worktree(untouched | current, untracked, trees, differing, doubtful | absent, stamps, staged)
    folders = {path for path in new if path.endswith("/")}
    # A submodule, or a repository where a file used to be, is not listed as untracked.
    folders.update(
        f"{path}/"
        for path, version in doubtful.items()
        if path not in current
        and (version.startswith(disk.SUBMODULE) or os.path.exists(f"{repository.root}/{path}/.git"))
    )
    for folder in folders:
        _add_folder(env, found, repository, folder, counts)
    if mark is None:
        return found
    listing = None if folders or b"/\0" in listed else disk.blob_id("sha256", mark.encode() + listed)
    return found._replace(settled=Settled(mark, untouched, listing))


def _old_sides(printed: bytes) -> dict[str, str | None]:
    """Of a diff with the options `_RAW`."""
    fields = _names(printed)
    headers = (header.lstrip(":").split() for header in fields[::2])
    versions = (mode + blob if int(mode) else None for mode, _, blob, *_ in headers)
    return dict(zip(fields[1::2], versions, strict=True))


def _compare(repository: Repository, runner: _Git) -> tuple[Files, Files, Files, str | None]:
    """As `index.compare`, and the mark of an index that is remembered."""
    earlier = CheckedIndex(repository.home, repository.root, repository.index_file)
    if earlier.is_saved:
        options = ["-z", "--name-only", "--no-renames", "--relative", "--ignore-submodules"]
        asking = runner.start(*_STRICT, "diff-files", *options)
        checked = earlier.load()
        with suppress(git.GitError):
            reported = _names(asking.output())
            # Git only warns of a file that it cannot look at.
            if checked and not asking.warnings and earlier.is_current:
                return *checked.compare(repository.root, reported), earlier.mark
    entries = _index(repository, runner)
    untouched, doubtful, absent = index.compare(repository.root, entries)
    earlier.save(entries, untouched, doubtful | absent)
    return untouched, doubtful, absent, earlier.mark if earlier.is_saved and earlier.is_current else None


def _require_listed(repository: Repository, warnings: str) -> None:
    """Git only warns of a folder that it cannot list. One that cannot be entered is closed to checks too."""
    for name in re.findall(r"could not open directory '(.*)':", warnings):
        folder = os.path.join(repository.root, name.removeprefix(repository.prefix))
        if os.access(folder, os.X_OK):
            cause, cure = f"git could not list {name}.", "Make it readable, or have git ignore it."
            raise git.GitError(repository.root, cause, cure, shell.join("chmod", "u+r", folder))


def _index(repository: Repository, runner: _Git) -> index.Index:
    entries = index.read(repository.index_file, 32 if repository.algorithm == "sha256" else 20)
    if entries is None:
        return index.from_listing(runner.start("ls-files", "-z", "--stage").output())
    return index.below(entries, repository.prefix) if repository.prefix else entries


def _add_folder(
    env: Env, found: Worktree, outer: Repository, folder: str, counts: Callable[[str], bool]
) -> None:
    root = os.path.join(outer.root, folder[:-1])
    inner = find(outer.home, env, root) if os.path.lexists(f"{root}/.git") else None
    if inner is None or inner.prefix:
        paths = [path for path in disk.walk(outer.root, folder[:-1], frozenset({".git"})) if counts(path)]
        found.files.update(versions(env, outer, paths))
        found.untracked.update(paths)
        found.differing.update(paths)
    elif inner.objects != outer.objects:  # Another worktree of this repository is someone else's work.
        part = read(env, inner, lambda path: counts(folder + path))
        found.files.update({folder + path: version for path, version in part.files.items()})
        found.untracked.update(folder + path for path in part.untracked)
        found.trees.update({folder + path: tree for path, tree in part.trees.items()})
        found.differing.update(folder + path for path in part.differing)


def versions(env: Env, repository: Repository, paths: Iterable[str]) -> Files:
    """The versions that these files would have once committed, line endings and filters included."""
    return _versions(env, repository, disk.stamps(repository.root, paths), {})


def _versions(env: Env, repository: Repository, stamps: dict[str, Stamp], indexed: Files) -> Files:
    if not stamps:
        return {}
    root, algorithm = repository.root, repository.algorithm
    hashes, conversions = Hashes(repository.home, root, stamps), Conversions(env, root, algorithm, stamps)
    found: Files = {}
    for_git: dict[str, tuple[str, str]] = {}
    for path, stamp in stamps.items():
        old = indexed[path][6:] if path in indexed else ""
        rule = conversions.rule(path) + old if hashes.in_use else ""
        if version := hashes.get(path, rule):
            found[path] = version
            continue
        mode = disk.mode_of(stamp[disk.BITS]) or ""
        if mode != disk.LINK and os.access(f"{root}/{path}", os.R_OK):
            with suppress(OSError):
                if (blob := conversions.blob(path, old or None)) is None:
                    for_git[path] = mode, rule
                    continue
                version = mode + blob
        if version := version or disk.version(f"{root}/{path}", algorithm):
            found[path] = version
            hashes.add(path, rule, version)
    blobs = _converted(env, repository, list(for_git), indexed) if for_git else {}
    for path, (mode, rule) in for_git.items():
        if path in blobs:
            found[path] = mode + blobs[path]
            hashes.add(path, rule, found[path])
        elif version := disk.version(f"{root}/{path}", algorithm):
            found[path] = version
    hashes.save()
    return found


def _converted(env: Env, repository: Repository, paths: list[str], indexed: Files) -> dict[str, str]:
    """Blob ids from a scratch index, seeded with the old ones because they decide line endings."""
    old = [
        f"{disk.PLAIN} {indexed[path][6:]}\t{repository.prefix}{path}" for path in paths if path in indexed
    ]
    with _git(env, repository) as runner:
        runner.variables["GIT_INDEX_FILE"] = f"{runner.scratch}/index"
        if old:
            runner.start("update-index", "-z", "--index-info").output(_lines(old))
        options = ["--add", "--remove", "--replace", "--info-only", "-z", "--stdin"]
        try:
            runner.start("update-index", *options).output(_lines(paths))
        except git.GitError:
            return {}  # A filter failed. The bytes on disk are hashed instead, and show every edit as well.
        entries = _index(repository._replace(index_file=f"{runner.scratch}/index"), runner)
    return {path: record[5].hex() for path, record in zip(entries.paths, entries.records, strict=True)}


def committed_by_scan(env: Env, root: str, worktree: Worktree, tree: str) -> Files | None:
    """As `committed`, from how the tree differs from what was scanned, which is quicker than a listing.

    None too where there are submodules, or repositories inside.
    """
    if worktree.trees.keys() != {""}:
        return None
    moved = {}
    if tree != (head := worktree.trees[""]):
        try:
            moved = _old_sides(
                git.output(env, root, "diff-tree", "-r", *_RAW, "--end-of-options", tree, head)
            )
        except git.GitError:
            return None
    files = worktree.files.copy()
    others = {**dict.fromkeys(worktree.differing), **worktree.indexed, **worktree.staged, **moved}
    for path, version in others.items():
        if version is None:
            files.pop(path, None)
        elif version.startswith(disk.SUBMODULE):
            return None
        else:
            files[path] = version
    return files


def committed(env: Env, root: str, folder: str, tree: str) -> Files | None:
    """The files of a tree, or None if git no longer has it. Evidence that needs it is then stale."""
    try:
        listing = git.output(env, os.path.join(root, folder), "ls-tree", "-r", "-z", tree)
    except git.GitError:
        return None
    files: Files = {}
    for line in _names(listing):
        about, path = line.split("\t", 1)
        mode, _, blob = about.split()
        if mode != disk.SUBMODULE:
            files[folder + path] = mode + blob
    return files
