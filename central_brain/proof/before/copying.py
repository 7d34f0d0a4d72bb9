"""Copying a project's folder: what is copied, what is left out, and where its links lead."""

import os
import shutil
import sys
import time
from collections.abc import Collection, Mapping
from contextlib import ExitStack, suppress
from typing import Literal

from central_brain.core.call import Call
from central_brain.proof.before import files, git_folders, listings, venvs
from central_brain.proof.before.errors import Unavailable
from central_brain.proof.before.moved_paths import MovedPaths, is_inside
from central_brain.proof.before.workers import Workers
from central_brain.proof.rules import build_products
from central_brain.workspace import places

_MOST_FILES, _MOST_BYTES = 1_000_000, 8 << 30
# For one ignored file or folder that is no dependency, and for all of them.
_IGNORED_FILES, _IGNORED_BYTES, _ALL_IGNORED_BYTES = 5000, 64 << 20, 256 << 20
_FILES_WITHOUT_WORKERS = 1000
_LARGEST_UNASKED = 64 << 20
_EXECUTABLES = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")

Part = Literal["project", "ignored", "dependency"]


class Copier:
    def __init__(
        self,
        call: Call,
        top: str,
        target: str,
        scratch: str,
        moved: MovedPaths,
        changing: Collection[str] | None,
    ) -> None:
        """`changing` has the paths, from `top`, that will be put. With None, any may be."""
        self._call, self._top, self._target, self._moved, self._changing = call, top, target, moved, changing
        self._scratch = scratch
        self._home = os.path.realpath(call.home.root)
        self._shared = places.locate(top).root
        self._ignored: set[str] = set()
        self._outside: dict[str, str] = {}
        self._room = min(_MOST_BYTES, shutil.disk_usage(self._scratch).free * 9 // 10)
        self._room_for_ignored = _ALL_IGNORED_BYTES
        self._next_progress = 0.0
        self._stack = ExitStack()
        self._workers: Workers | None = None
        self._finished = False
        # A worktree is often run with the main checkout's editable install.
        self.venvs = venvs.Venvs(
            self._scratch, list(dict.fromkeys([top, places.on_disk(self._shared)])), target
        )
        self.count = 0
        self.left_out: list[str] = []
        """What was too large, unreadable, or compiled from files that will change."""
        self.put_off: set[str] = set()
        """The project's large files, which are copied only for a check that fails without them."""
        self.carried: dict[str, bool] = {}
        """The ignored files and output folders that were copied, and whether each is machine code."""
        self.folders: dict[str, frozenset[str]] = {}
        """The project's folders, and the output folders that each was given."""

    def copy(self, above: Mapping[str, str]) -> None:
        """`above` has the folders of dependencies outside the project, each with its place in the copy."""
        self._outside.update({os.path.realpath(source): target for source, target in above.items()})
        with self._stack:
            self._folder(self._top, self._target, "project")
            for source, target in above.items():
                self._folder(os.path.realpath(source), target, "dependency")
            size, left = self._workers.finish() if self._workers else (0, [])
        self._finished = True
        self._room -= size
        for source, target in left:
            self._show_progress()
            with suppress(FileNotFoundError):
                os.unlink(target)
            self._file(source, target)
        # Only now is it known which folders are the project's.
        self.bring([name for name in self.put_off if os.path.dirname(name) not in self.folders])

    def bring(self, names: Collection[str]) -> None:
        """Copies large files that were put off."""
        for name in names:
            self.put_off.discard(name)
            self._show_progress()
            os.makedirs(os.path.dirname(f"{self._target}/{name}"), exist_ok=True)
            self._file(f"{self._top}/{name}", f"{self._target}/{name}", may_put_off=False)

    def _name(self, target: str) -> str:
        if is_inside(target, self._target):
            return target[len(self._target) + 1 :]
        return os.path.relpath(target, self._target)

    def _folder(self, source: str, target: str, part: Part) -> None:
        try:
            with os.scandir(source) as listing:
                entries = {entry.name: entry for entry in listing}
        except (PermissionError, FileNotFoundError):
            if source == self._top:
                raise
            self.left_out.append(self._name(target))
            return
        if source != self._top:
            if "pyvenv.cfg" in entries and venvs.is_venv(source):
                self.venvs.stand_in(source, target)
                return
            if source == self._home or ("CACHEDIR.TAG" in entries and part != "dependency"):
                return
        is_checkout = entries.pop(".git", None) is not None and places.checkout_of(source) == source
        if is_checkout and source != self._top:
            place = places.locate(source)
            if place.root == self._shared:
                return  # Another worktree of this repository is someone else's work.
            is_checkout = not place.damaged
        os.mkdir(target)
        if is_checkout:
            git_folders.make(self._call.env, source, target)
            if part == "project":
                ignored = listings.ignored(self._call.env, source)
                self._ignored.update(f"{source}/{name.rstrip('/')}" for name in ignored)
        self._entries(source, target, entries, part)

    def _entries(self, source: str, target: str, entries: dict[str, os.DirEntry[str]], part: Part) -> None:
        plain, others = [], []
        for name, entry in entries.items():
            if entry.is_file(follow_symlinks=False) and entry.path not in self._ignored:
                plain.append(name)
            else:
                others.append(entry)
        self._files(source, target, plain, part)
        for entry in others:
            self._other(entry, f"{target}/{entry.name}", part)
        if part == "project":
            outputs = (each.name for each in others if build_products.is_output_folder(each.name))
            given = frozenset(name for name in outputs if os.path.lexists(f"{target}/{name}"))
            self.folders[self._name(target)] = given

    def _files(self, source: str, target: str, names: list[str], part: Part) -> None:
        self.count += len(names)
        if self.count > _MOST_FILES:
            raise Unavailable("The project has too many files to copy.")
        if self.count <= _FILES_WITHOUT_WORKERS or self._finished:
            for name in names:
                self._file(f"{source}/{name}", f"{target}/{name}")
        elif names:
            self._workers = self._workers or Workers(self._stack, self._moved.originals())
            self._workers.copy(source, target, names)
        self._show_progress()

    def _show_progress(self) -> None:
        if (now := time.monotonic()) >= self._next_progress:
            self._next_progress = now + 0.25
            self._call.checkpoint()
            self._call.progress(f"Copying the project: {self.count} files")

    def _other(self, entry: os.DirEntry[str], target: str, part: Part) -> None:
        """A folder, a link or an ignored file. Sockets and pipes are not copied."""
        source, name, ignored = entry.path, entry.name, entry.path in self._ignored
        if name in build_products.CACHES and (ignored or part != "project" or name == "__pycache__"):
            return
        if name in build_products.CACHES_IN_NODE_MODULES and source.endswith(f"/node_modules/{name}"):
            return
        if entry.is_symlink():
            self.link(source, os.readlink(source), target)
        elif not (entry.is_dir() or entry.is_file()):
            return
        elif entry.is_dir() and (name == "node_modules" or (ignored and name in build_products.DEPENDENCIES)):
            self._folder(source, target, "dependency")
        elif not ignored or part != "project" or venvs.is_venv(source):
            self._folder(source, target, part) if entry.is_dir() else self._file(source, target)
        elif not build_products.is_intermediate(name):
            self._ignored_entry(entry, target)

    def _file(self, source: str, target: str, *, may_put_off: bool = True) -> None:
        may_put_off = may_put_off and source.removeprefix(self._top) == target.removeprefix(self._target)
        try:
            largest = _LARGEST_UNASKED if may_put_off else sys.maxsize
            self._room -= files.copy(source, target, self._moved, self._room, largest)
        except files.TooLarge:
            self.put_off.add(self._name(target))
        except (PermissionError, FileNotFoundError):
            self.left_out.append(self._name(target))

    def _ignored_entry(self, entry: os.DirEntry[str], target: str) -> None:
        name, is_folder = self._name(target), entry.is_dir()
        is_output = is_folder and build_products.is_output_folder(entry.name)
        output, native = (
            f"{name}/" if is_folder else name,
            not is_folder and (build_products.is_native(name) or _is_program(entry.path)),
        )
        if self._changing is None:
            stale = is_output
        else:
            stale = (is_output or not is_folder) and any(
                build_products.is_compiled_from(output, path, native=native) for path in self._changing
            )
        if stale or not self._has_room_for(entry.path):
            self.left_out.append(name)
            if os.path.isfile(f"{entry.path}/project.assets.json"):
                self._restored_packages(entry.path, target)
            return
        self._folder(entry.path, target, "ignored") if is_folder else self._file(entry.path, target)
        if (is_output or not is_folder) and os.path.lexists(target):
            self.carried[output] = native

    def _restored_packages(self, source: str, target: str) -> None:
        """The files at the top of a .NET `obj` hold no code, and `--no-restore` needs them."""
        os.mkdir(target)
        with os.scandir(source) as entries:
            names = [entry.name for entry in entries if entry.is_file(follow_symlinks=False)]
        self._files(source, target, names, "ignored")

    def _has_room_for(self, path: str) -> bool:
        size, count, pending = (0, 0, [path]) if os.path.isdir(path) else (os.path.getsize(path), 1, [])
        most = min(_IGNORED_BYTES, self._room_for_ignored)
        while pending and size <= most and count <= _IGNORED_FILES:
            folder = pending.pop()
            if os.path.basename(folder) in build_products.CACHES or venvs.is_venv(folder):
                continue
            with suppress(OSError), os.scandir(folder) as entries:
                for entry in entries:
                    count += 1
                    size += entry.stat(follow_symlinks=False).st_size
                    pending += [entry.path] * entry.is_dir(follow_symlinks=False)
        if size > most or count > _IGNORED_FILES:
            return False
        self._room_for_ignored -= size
        return True

    def link(self, source: str, text: str, target: str) -> None:
        """A link like one at `source`, through which nothing of the user's can be written."""
        pointed = os.path.normpath(os.path.join(os.path.dirname(source), text))
        real = os.path.realpath(os.path.join(os.path.dirname(source), text))
        for original, copy in ((self._top, self._target), *self._outside.items()):
            if is_inside(source, original) and is_inside(pointed, original) and not os.path.isabs(text):
                depth = source.removeprefix(original).count("/") - 1
                if text.split("/").count("..") <= depth:
                    return os.symlink(text, target)
            if is_inside(real, original):
                return os.symlink(copy + real.removeprefix(original), target)
        if (
            os.path.exists(real)
            and not os.path.isdir(real)
            and (not os.path.isfile(real) or _is_program(real))
        ):
            # A device or a socket, or a program that finds its libraries by its own path.
            return os.symlink(real, target)
        if not os.path.exists(real):
            return os.symlink(f"{self._scratch}/missing/{os.path.basename(real)}", target)
        return self._bring_in(real, target)

    def _bring_in(self, real: str, target: str) -> None:
        """What a link leads to outside the project is copied in the link's place."""
        main = places.on_disk(self._shared)
        is_dependency = "/node_modules/" in f"{target}/"
        if is_dependency and is_inside(real, main) and "/node_modules/" not in f"{real}/":
            os.symlink(self._target + real.removeprefix(main), target)  # The main checkout's workspace.
        elif venvs.is_venv(real):
            self.venvs.stand_in(real, target)
        elif is_inside(self._top, real) or is_inside(self._scratch, real):
            self.left_out.append(self._name(target))
        elif os.path.isdir(real) and (is_dependency or self._has_room_for(real)):
            self._outside[real] = target
            self._folder(real, target, "dependency")
        elif os.path.isfile(real) and self._has_room_for(real):
            self._file(real, target)
        else:
            self.left_out.append(self._name(target))


def _is_program(path: str) -> bool:
    """Machine code, and no script."""
    if os.access(path, os.X_OK):
        with suppress(OSError), open(path, "rb") as file:
            return file.read(4) in _EXECUTABLES
    return False
