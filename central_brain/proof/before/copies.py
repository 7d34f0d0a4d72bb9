"""A scratch copy of today's files, with the variables and the command that keep a check inside it."""

import os
import re
import shlex
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

from central_brain.core.call import Call
from central_brain.core.home import Env, expand_user
from central_brain.proof.before import blobs, files, listings, node_modules, temporary, venvs
from central_brain.proof.before.copying import Copier
from central_brain.proof.before.errors import Unavailable, unavailable_if_failing
from central_brain.proof.before.moved_paths import MovedPaths, is_inside
from central_brain.proof.before.old import OldFiles
from central_brain.proof.rules import build_products
from central_brain.workspace import git, places
from central_brain.workspace.fingerprint import disk

_Content = bytes | blobs.Large | None

_LARGE = 5000
_FAILED = "The copy could not be made"
_INSTALLS_OUTSIDE = re.compile(
    r"(?<![\w-])(?:sudo|(?:conda|mamba|micromamba|pipx|cargo|go|gem|brew|apt|apt-get|uv tool) install"
    r"|(?:npm|pnpm|yarn|bun) (?:link|(?:install|i|add) (?:[^;&|]* )?(?:-g|--global))"
    r"|gradlew? (?:[^;&|]* )?[\w:]*publish\w*|dotnet tool install|composer global"
    r"|uv pip [^;&|]*--system)(?![\w-])"
)
_JAVA_FLAGS = {
    # `mvn install` would put the old code in the user's repository.
    "MAVEN_OPTS": "-Dmaven.install.skip=true -Dmaven.deploy.skip=true -Dmaven.build.cache.enabled=false",
    "GRADLE_OPTS": "-Dorg.gradle.caching=false",
}
_HOME = r"(?:~|\$HOME|\$\{HOME\})"
_PATH_IN_COMMAND = re.compile(rf"""(?<![^\s"'=:(;&|])(?:{_HOME}|\.\.)?/[\w./@+-]+(?![\w./@+\\-])""")


@contextmanager
def scratch(call: Call, root: str, changing: Collection[str] | None = None) -> Iterator["Copy"]:
    """A copy of today's files, removed at the end of the block.

    Output that was compiled from the `changing` paths is left out from the start, so that a control run
    lacks it too. Without that list, every output folder is.
    """
    copy = None
    with ExitStack() as stack:
        with unavailable_if_failing(_FAILED):
            top = _top(call.env, os.path.realpath(root))
            temporary.remove_abandoned(call.env)
            folder = stack.enter_context(
                temporary.folder(call.env, top, lambda: copy is not None and copy.files > _LARGE)
            )
            copy = Copy(call, root, top, folder, changing)
        yield copy


def _top(env: Env, root: str) -> str:
    """A folder inside a checkout needs what is above it, such as a workspace's `node_modules`."""
    for folder in (places.checkout_of(root), root):
        if folder and not places.is_too_wide(env, folder):
            return folder
    raise Unavailable("The folder is too wide to be copied.")


class Copy:
    def __init__(
        self, call: Call, root: str, top: str, folder: str, changing: Collection[str] | None
    ) -> None:
        self._call, self._original, self._folder = call, os.path.realpath(root), folder
        above = node_modules.above(top, self._original)
        # The same name, since tools take a project's name from its folder, and the same way up to `above`.
        outermost = os.path.dirname(above[-1] if above else top)
        self._top = f"{folder}/project/{os.path.relpath(top, outermost)}"
        outer = {each: f"{folder}/project/{os.path.relpath(each, outermost)}" for each in above}
        self._original_top = top
        self.root = self._top + self._original.removeprefix(top)
        self._prefix = f"{self._original}/".removeprefix(f"{top}/")
        self._moved = MovedPaths()
        for original, copy in {top: self._top, **outer}.items():
            self._moved.add(original, copy)
        for alias in (os.path.abspath(root), call.cwd, call.env.get("PWD", "")):
            if os.path.isabs(alias) and not is_inside(alias, top) and is_inside(os.path.realpath(alias), top):
                self._moved.add(alias, self._top + os.path.realpath(alias).removeprefix(top))
        self._stand_ins: dict[str, str] = {}
        self._written: set[str] = set()
        os.makedirs(os.path.dirname(self._top))
        os.symlink(self._top, f"{folder}/link")  # A name for it that needs no quotes.
        paths = None if changing is None else [self._prefix + path for path in changing]
        self._copier = Copier(call, top, self._top, folder, self._moved, paths)
        self.env = self._environment()
        self._copier.copy(outer)
        self.files = self._copier.count
        self.left_out = sorted(self._copier.left_out)
        """Ignored paths that the copy lacks. They may be why a control run fails."""

    def _stand_in(self, venv: str) -> str:
        """The copy's own environment in place of one of the user's."""
        real = os.path.realpath(venv)
        if is_inside(venv, self._original_top):
            return self._top + venv.removeprefix(self._original_top)
        if real not in self._stand_ins:
            self._stand_ins[real] = f"{self._folder}/venv{len(self._stand_ins)}"
            self._copier.venvs.stand_in(venv, self._stand_ins[real])
        self._moved.add(venv, self._stand_ins[real])
        return self._stand_ins[real]

    def _environment(self) -> dict[str, str]:
        given = git.environment(self._call.env)
        for venv in venvs.named_by(given):
            self._stand_in(venv)
        env = {
            name: value if name.startswith("BRAIN_") else self._moved.in_text(value)
            for name, value in given.items()
            # uv and maturin would install into conda's environment, and pip wherever these two say.
            if name not in ("CONDA_PREFIX", "UV_SYSTEM_PYTHON", "PIP_TARGET", "PIP_PREFIX")
        }
        if "VIRTUAL_ENV" not in env and (venv_of_poetry := venvs.of_poetry(given, self._original)):
            env["VIRTUAL_ENV"] = self._stand_in(venv_of_poetry)
        if _shares_cargo_target(given, self._original):
            env["CARGO_TARGET_DIR"] = f"{self._folder}/cargo"
        # Each of these tools would leave an environment behind for the copy's path.
        for name in ("POETRY_VIRTUALENVS_PATH", "WORKON_HOME", "HATCH_DATA_DIR"):
            env[name] = f"{self._folder}/environments"
        for name, flags in _JAVA_FLAGS.items():
            env[name] = f"{env.get(name, '')} {flags}".lstrip()
        return env | {
            # A result from a cache that the project shares would show nothing of the copy.
            "TURBO_CACHE_DIR": f"{self._folder}/turbo",
            "TURBO_FORCE": "true",
            "NX_SKIP_NX_CACHE": "true",
            "PYTHONPATH": os.pathsep.join(filter(None, [self._copier.venvs.startup, env.get("PYTHONPATH")])),
            "PYTHONDONTWRITEBYTECODE": "1",
            "PIP_REQUIRE_VIRTUALENV": "1",
            "UV_NO_SYNC": "1",
        }

    def command(self, text: str) -> str:
        """The check, with each path of the project or of a virtual environment pointed at the copy's."""
        if found := _INSTALLS_OUTSIDE.search(text):
            raise Unavailable(f"The check would install outside the copy, with `{found[0]}`.")
        home = expand_user(self._call.env, "~")

        spellings = MovedPaths()
        below_home = self._original_top.removeprefix(home)
        for start in (home, "~", "$HOME", "${HOME}") if below_home != self._original_top else ("",):
            spellings.add(start + below_home, self._top)
            spellings.add((start + below_home).replace(" ", "\\ "), self._top.replace(" ", "\\ "))
        with unavailable_if_failing(_FAILED):
            text = _PATH_IN_COMMAND.sub(lambda word: self._redirected(word[0], home), text)
        text = spellings.in_text(self._moved.in_text(text))
        with suppress(ValueError):
            words = [re.sub(f"^{_HOME}", lambda _: home, word) for word in shlex.split(text)]
            if any(self._moved.in_text(word) != word for word in words):
                raise Unavailable("The check names the project's folder in a way that cannot be redirected.")
        return text

    def _redirected(self, word: str, home: str) -> str:
        """A plain word of a command, if it reaches a virtual environment, or the project through a link."""
        full = os.path.normpath(os.path.join(self._original, re.sub(f"^{_HOME}", lambda _: home, word)))
        if is_inside(full, self._original_top):
            return word
        if venv := venvs.holding(full):
            return self._stand_in(venv) + full.removeprefix(venv)
        if is_inside(real := os.path.realpath(full), self._original_top):
            return f"{self._folder}/link{real.removeprefix(self._original_top)}" + "/" * word.endswith("/")
        return word

    def put(self, path: str, data: bytes | None) -> None:
        """Writes a file, or with None deletes it."""
        mode = disk.mode(os.path.join(self._original, path))
        self._put([(path, data, disk.EXECUTABLE if mode == disk.EXECUTABLE else disk.PLAIN)])

    def put_old(self, old: OldFiles, paths: Iterable[str]) -> None:
        with unavailable_if_failing(_FAILED):
            self._put([self._old(old, path) for path in paths])

    def _old(self, old: OldFiles, path: str) -> tuple[str, _Content, str]:
        is_as_today = path in old.versions and path not in old.contents
        return path, self._today(path)[0] if is_as_today else old.contents.get(path), old.mode(path)

    def restore(self, paths: Iterable[str]) -> None:
        with unavailable_if_failing(_FAILED):
            self._put([(path, *self._today(path)) for path in paths])

    def add_large_files(self) -> None:
        """Copies those that were put off. The copy must hold today's files."""
        lacked = sorted(self._copier.put_off)
        with unavailable_if_failing(_FAILED):
            for name in lacked:
                self._clear(self._top, name)
            self._copier.bring(lacked)

    @property
    def lacks_large_files(self) -> bool:
        return bool(self._copier.put_off)

    def _today(self, path: str) -> tuple[_Content, str]:
        location = os.path.join(self._original, path)
        if (mode := disk.mode(location)) is None or self._prefix + path in self._copier.put_off:
            return None, disk.PLAIN
        large = files.is_large(location)
        return blobs.Large(partial(_pieces, location)) if large else listings.content(location), mode

    def _put(self, versions: list[tuple[str, _Content, str]]) -> None:
        with unavailable_if_failing(_FAILED):
            for path, data, _ in versions:
                if os.path.isabs(path) or {"", ".", "..", ".git"} & set(path.split("/")) or "\0" in path:
                    raise Unavailable(f"{path!r} is not a file of the project.")
                self._require_rebuilt(path, data)
            # Deletions first, because a file may take the place of a folder.
            for path, data, mode in sorted(versions, key=lambda version: version[1] is not None):
                self._delete(path) if data is None else self._write(path, data, mode)
            self._written.update(self._prefix + path for path, _, _ in versions)
            self._remove_compiled([self._prefix + path for path, _, _ in versions])

    def _require_rebuilt(self, path: str, data: _Content) -> None:
        """Removing such output now would make tests fail that a control run had seen pass."""
        for output, native in self._copier.carried.items():
            compiled = build_products.is_compiled_from(output, self._prefix + path, native=native)
            if compiled and data != self._today(path)[0]:
                raise Unavailable(f"{output} was compiled from today's code, and {path} may be part of it.")

    def _delete(self, path: str) -> None:
        location = os.path.join(self.root, path)
        if os.path.realpath(folder := os.path.dirname(location)) != folder or disk.mode(location) is None:
            return
        os.unlink(location)
        temporary.remove(f"{folder}/__pycache__")
        # Python would import an empty folder as a package.
        with suppress(OSError):
            while folder != self.root:
                os.rmdir(folder)
                folder = os.path.dirname(folder)

    def _clear(self, root: str, path: str) -> None:
        location = os.path.join(root, path)
        for folder in reversed(places.upwards(location)[1 : path.count("/") + 1]):
            if disk.mode(folder):
                os.unlink(folder)  # A file is in the way, or a link that would take the write elsewhere.
        temporary.remove(location)
        temporary.remove(f"{os.path.dirname(location)}/__pycache__")

    def _write(self, path: str, data: bytes | blobs.Large, mode: str) -> None:
        location = os.path.join(self.root, path)
        self._clear(self.root, path)
        if mode == disk.LINK and isinstance(data, bytes):
            os.makedirs(os.path.dirname(location), exist_ok=True)
            self._copier.link(os.path.join(self._original, path), os.fsdecode(data), location)
            return
        if isinstance(data, bytes) and len(data) <= files.LARGEST_TEXT:
            data = self._moved.in_bytes(data)
        content = data if isinstance(data, bytes) else data.pieces()
        files.create(location, content, 0o777 if mode == disk.EXECUTABLE else 0o666)
        # The kernel's clock for files is coarse, and could make this no newer than the last build.
        os.utime(location, ns=(time.time_ns(),) * 2)

    def _remove_compiled(self, paths: list[str]) -> None:
        """What earlier runs in the copy have built. Cargo's folder stays, since cargo sees what changed."""
        folders = {folder for path in paths for folder in places.upwards(path)[1:]}
        for folder in folders & self._copier.folders.keys():
            location = os.path.join(self._top, folder).rstrip("/")
            if not os.path.isdir(location) or os.path.realpath(location) != location:
                continue
            for name in os.listdir(location):
                path = os.path.join(folder, name)
                if name.endswith(".tsbuildinfo") or (
                    build_products.is_output_folder(name)
                    and name not in self._copier.folders[folder]
                    and os.path.isdir(f"{location}/{name}")
                    and not os.path.exists(f"{location}/{name}/.rustc_info.json")
                    and not any(is_inside(written, path) for written in self._written)
                ):
                    temporary.remove(f"{location}/{name}")


def _pieces(path: str) -> Iterator[bytes]:
    with disk.opened(path) as (_, pieces):
        yield from pieces


def _shares_cargo_target(env: Env, root: str) -> bool:
    """Whether cargo is told where to build. It would then put the old code among the user's builds."""
    if env.get("CARGO_TARGET_DIR") or env.get("CARGO_BUILD_TARGET_DIR"):
        return True
    home = env.get("CARGO_HOME") or expand_user(env, "~/.cargo")
    for folder in (home, *(os.path.join(each, ".cargo") for each in places.upwards(root))):
        for name in ("config.toml", "config"):
            with suppress(OSError):
                if b"target-dir" in listings.content(os.path.realpath(f"{folder}/{name}")):
                    return True
    return False
