"""The files of a working folder or of a commit, behind one interface."""

import codecs
import hashlib
import io
import os
import stat
from collections.abc import Callable
from functools import cached_property

from central_brain.core import decoding
from central_brain.core.home import Env
from central_brain.proof.rules.guards import paths, skips
from central_brain.proof.rules.languages.python.names import serves_tests
from central_brain.workspace import git
from central_brain.workspace.fingerprint import disk

UNREADABLE = b"(unreadable)"
_LARGEST_TEXT = 1 << 20
_LARGEST_READ = 16 << 20


def digest(data: bytes) -> str:
    return hashlib.sha256(data if b"\0" in data else data.replace(b"\r\n", b"\n")).hexdigest()[:32]


def as_text(data: bytes) -> str:
    is_binary = b"\0" in data and not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if is_binary or len(data) > _LARGEST_TEXT:
        return f"({len(data)} bytes, {digest(data)})"
    return decoding.decode(data, "backslashreplace").replace("\r\n", "\n")


def as_source(data: bytes | None) -> str:
    """Code to parse, of any size. A file that is not there is empty."""
    return decoding.decode(data or b"", "backslashreplace").replace("\r\n", "\n")


def _content(file: io.BufferedReader | io.BytesIO, size: int) -> bytes:
    """A huge file is stood in for by its hash."""
    if size <= _LARGEST_READ:
        return file.read()
    return f"({size} bytes, {hashlib.file_digest(file, 'sha256').hexdigest()})".encode()


def stand_in(data: bytes) -> bytes:
    """As a tree gives them."""
    return _content(io.BytesIO(data), len(data))


def names(listing: bytes) -> list[str]:
    return [name for name in os.fsdecode(listing).split("\0") if name]


def product_python(listed: set[str]) -> list[str]:
    code = sorted(path for path in listed if path.endswith(".py"))
    return [path for path in code if not (serves_tests(path) or paths.is_foreign(path))]


class Folder:
    def __init__(self, env: Env, root: str) -> None:
        self.env, self.root = env, root
        self._listings: dict[tuple[str, ...], bytes] = {}

    def git(self, *arguments: str, stdin: bytes = b"") -> bytes:
        return git.output(self.env, self.root, *arguments, stdin=stdin)

    @cached_property
    def files(self) -> set[str]:
        """Tracked and unignored files, with those of submodules."""
        found = self._listed("-co", "--exclude-standard")
        if not found:
            return self._walk()
        nested = {name for name in found if name.endswith("/")}
        if ".gitmodules" in found:
            lines = (self.text(".gitmodules") or "").splitlines()
            nested |= {line.partition("=")[2].strip() for line in lines if line.strip().startswith("path")}
        for folder in nested & found:
            found.remove(folder)
            if os.path.exists(os.path.join(self.root, folder, ".git")):
                inner = Folder(self.env, os.path.join(self.root, folder))
                found |= {f"{folder.rstrip('/')}/{name}" for name in inner.files}
        return found

    @cached_property
    def untracked(self) -> set[str]:
        return self.files - self._listed()

    @cached_property
    def in_git(self) -> bool:
        return git.rev_parse(self.env, self.root) is not None

    def _listed(self, *options: str) -> set[str]:
        return set(names(self.listing(*options)))

    def listing(self, *options: str) -> bytes:
        if options not in self._listings:
            self._listings[options] = self.git("ls-files", "-z", *options) if self.in_git else b""
        return self._listings[options]

    @cached_property
    def skipping(self) -> list[str]:
        """The Python files, other than those for tests, that look able to skip a test."""
        code = product_python(self.files)
        self.prefetch(code)
        return [path for path in code if skips.might_call(self.data(path) or b"")]

    def _walk(self) -> set[str]:
        found: set[str] = set()
        for folder, folders, files in os.walk(self.root):
            folders[:] = [name for name in folders if not paths.is_foreign(f"{name}/")]
            if "pyvenv.cfg" in files:
                folders.clear()
            prefix = os.path.relpath(folder, self.root).replace(os.sep, "/") + "/"
            found.update(prefix.removeprefix("./") + name for name in files)
        return found

    def entries(self, folder: str) -> list[str]:
        """What a folder holds, whether git ignores it or not."""
        try:
            return os.listdir(os.path.join(self.root, folder))
        except (OSError, ValueError):
            return []

    def is_folder(self, path: str) -> bool:
        return os.path.isdir(os.path.join(self.root, path))

    def data(self, path: str) -> bytes | None:
        location = os.path.join(self.root, path)
        try:
            if not stat.S_ISREG(os.stat(location).st_mode):
                return None
            with open(location, "rb") as file:
                return _content(file, os.fstat(file.fileno()).st_size)
        except ValueError:
            return None
        except OSError as error:
            # A file that cannot be read is guarded as that, so whatever it later holds is a change.
            return None if disk.is_absence(error) else UNREADABLE

    def version(self, path: str) -> str | None:
        data = self.data(path)
        return None if data is None else digest(data)

    def modules_for_tests(self, path: str, find: Callable[[str], list[list[str]]]) -> list[list[str]]:
        return find(self.text(path) or "")

    def changed_ns(self, path: str) -> int:
        try:
            return os.stat(os.path.join(self.root, path)).st_ctime_ns
        except OSError:
            return 0

    def text(self, path: str) -> str | None:
        data = self.data(path)
        return None if data is None else as_text(data)

    def prefetch(self, wanted: list[str]) -> None:
        """A folder is read file by file."""


class Snapshot(Folder):
    """The files of an earlier time."""

    def __init__(self, checkout: Folder, commit: str | None) -> None:
        super().__init__(checkout.env, checkout.root)
        self.commit = commit
        self._folders: dict[str, set[str]] = {}
        self.lacking: list[str] = []
        """The submodules that are checked out, but do not have the commit that this one names."""

    def holds(self, files: set[str]) -> None:
        self.files, self.untracked = files, set()
        for path in files:
            for folder, name in zip(paths.ancestors(path), path.split("/"), strict=True):
                self._folders.setdefault(folder, set()).add(name)

    def entries(self, folder: str) -> list[str]:
        return sorted(self._folders.get(folder, ()))

    def is_folder(self, path: str) -> bool:
        return path in self._folders


class Commit(Snapshot):
    commit: str

    def __init__(self, checkout: Folder, commit: str) -> None:
        super().__init__(checkout, commit)
        self._blobs: dict[str, str] = {}
        self._loaded: dict[str, bytes] = {}
        self._submodules: dict[str, Commit] = {}
        for line in names(self.git("ls-tree", "-r", "-z", commit)):
            header, _, path = line.partition("\t")
            mode, kind, blob = header.split()
            if kind == "blob" and mode != "120000":
                self._blobs[path] = blob
            elif kind == "commit" and os.path.exists(os.path.join(self.root, path, ".git")):
                self._add_submodule(f"{path}/", blob)
        inner = (folder + path for folder, each in self._submodules.items() for path in each.files)
        self.holds({*self._blobs, *inner})

    def _add_submodule(self, folder: str, commit: str) -> None:
        checkout = Folder(self.env, os.path.join(self.root, folder))
        if checkout.git("cat-file", "--batch-check", stdin=f"{commit}\n".encode()).endswith(b" missing\n"):
            self.lacking.append(folder)
        else:
            self._submodules[folder] = Commit(checkout, commit)
            self.lacking += (folder + each for each in self._submodules[folder].lacking)

    def data(self, path: str) -> bytes | None:
        for folder, submodule in self._submodules.items():
            if path.startswith(folder):
                return submodule.data(path.removeprefix(folder))
        self.prefetch([path])
        return self._loaded.get(self._blobs.get(path, ""))

    def prefetch(self, wanted: list[str]) -> None:
        for folder, submodule in self._submodules.items():
            submodule.prefetch([path.removeprefix(folder) for path in wanted if path.startswith(folder)])
        missing = {self._blobs[path] for path in wanted if path in self._blobs} - self._loaded.keys()
        self._loaded |= blobs(self, missing)


def blobs(tree: Folder, wanted: set[str]) -> dict[str, bytes]:
    if not wanted:
        return {}
    stream = tree.git("cat-file", "--batch", stdin="\n".join(wanted).encode() + b"\n")
    found, position = {}, 0
    while (end := stream.find(b"\n", position)) > 0:
        header = os.fsdecode(stream[position:end]).split()
        position = end + 1
        if len(header) != 3:
            # Asked for one object alone, git fails and says why.
            found[header[0]] = tree.git("cat-file", "blob", header[0])
            continue
        size = int(header[2])
        found[header[0]] = stand_in(stream[position : position + size])
        position += size + 1
    return found
