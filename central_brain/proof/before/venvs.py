"""Python's virtual environments. A copy gets a new, empty one that reads the packages of the user's.

That costs the same whatever is installed, and pip and uv change only the environment that they run in.
"""

import base64
import glob
import hashlib
import json
import os
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import unquote, urlsplit

from central_brain.core.home import Env, expand_user
from central_brain.proof.before import files, listings, redirect
from central_brain.proof.before.moved_paths import MovedPaths, is_inside


def is_venv(folder: str) -> bool:
    return os.path.isfile(f"{folder}/pyvenv.cfg") and os.path.lexists(f"{folder}/bin/python")


def holding(path: str) -> str | None:
    """The environment that a path is, or whose `bin` or program it is."""
    folder = re.sub(r"/bin(?:/[^/]*)?$", "", path.rstrip("/"))
    return next((each for each in (path.rstrip("/"), folder) if is_venv(each)), None)


def named_by(env: Env) -> list[str]:
    """The environments that the caller's variables lead to."""
    named = [env.get(name, "") for name in ("VIRTUAL_ENV", "UV_PROJECT_ENVIRONMENT", "UV_PYTHON")]
    paths = [path for path in (*named, *env.get("PATH", "").split(os.pathsep)) if os.path.isabs(path)]
    return list(dict.fromkeys(filter(None, map(holding, paths))))


def of_poetry(env: Env, project: str) -> str | None:
    """Poetry names an environment after its project's path, so it would not find it from a copy."""
    mark = base64.urlsafe_b64encode(hashlib.sha256(os.fsencode(project)).digest()).decode()[:8]
    caches = [env.get("XDG_CACHE_HOME") or "~/.cache", "~/Library/Caches"]
    folders = [f"{expand_user(env, cache)}/pypoetry/virtualenvs" for cache in caches]
    folders = [env["POETRY_VIRTUALENVS_PATH"]] if env.get("POETRY_VIRTUALENVS_PATH") else folders
    found = [each for folder in folders for each in glob.glob(f"{glob.escape(folder)}/*-{mark}-py*")]
    return found[0] if len(found) == 1 and is_venv(found[0]) else None


def _packages(venv: str) -> list[str]:
    return glob.glob("lib/*/site-packages", root_dir=venv)


def installed_folders(venv: str) -> Iterator[tuple[str, bool]]:
    """Each local project that was installed in it, and whether as editable."""
    for path in glob.glob(f"{glob.escape(venv)}/lib/*/site-packages/*.dist-info/direct_url.json"):
        with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
            source = json.loads(listings.content(os.path.realpath(path)))
            folder = os.path.realpath(unquote(urlsplit(source["url"]).path))
            yield folder, bool(source["dir_info"].get("editable"))


class Venvs:
    def __init__(self, scratch: str, checkouts: list[str], copy: str) -> None:
        """`checkouts` are the folders that an editable install of the project may point at."""
        self._scratch = scratch
        self._moved = [(checkout, copy) for checkout in checkouts]
        self.startup = f"{scratch}/python"
        """For PYTHONPATH, which reaches the interpreters that have no stand-in."""
        files.create(f"{self.startup}/sitecustomize.py", self._redirect([], []))

    def _redirect(self, packages: list[str], first: list[str]) -> bytes:
        start = f"\nstart({self._moved!a}, {self._scratch!a}, {packages!a}, {first!a})\n"
        return listings.content(os.path.realpath(redirect.__file__)) + start.encode()

    def stand_in(self, venv: str, target: str) -> None:
        real, moved = os.path.realpath(venv), MovedPaths()
        for name in (venv, real):
            moved.add(name, target)
        os.makedirs(f"{target}/bin")
        files.create(f"{target}/pyvenv.cfg", listings.content(os.path.realpath(f"{real}/pyvenv.cfg")))
        files.create(f"{target}/.gitignore", b"*\n")
        for name in os.listdir(f"{real}/bin"):
            _add_program(f"{real}/bin/{name}", f"{target}/bin/{name}", moved)
        for packages in _packages(real):
            startup = self._redirect([f"{real}/{packages}"], self._installed_source(real))
            files.create(f"{target}/{packages}/_brain_copy.py", startup)
            # Last of the .pth files, so that whatever a check installs here comes first.
            files.create(f"{target}/{packages}/~brain_copy.pth", b"import _brain_copy\n")
        if os.path.lexists(f"{real}/lib64"):
            os.symlink("lib", f"{target}/lib64")

    def _installed_source(self, venv: str) -> list[str]:
        """An install that is not editable holds today's code, so the copy's source must come before it."""
        found = []
        for folder, editable in installed_folders(venv):
            for checkout, copy in self._moved:
                if not editable and is_inside(folder, checkout):
                    source = "/src" if os.path.isdir(f"{folder}/src") else ""
                    found.append(copy + folder.removeprefix(checkout) + source)
                    break
        return found


def _add_program(source: str, target: str, moved: MovedPaths) -> None:
    if not os.path.isfile(source):
        return
    if re.fullmatch(r"(?:python|pypy)[\d.]*t?", os.path.basename(source)):
        if not os.path.islink(source):
            files.copy(source, target, moved)
        elif "/" in os.readlink(source):
            os.symlink(os.path.join(os.path.dirname(source), os.readlink(source)), target)
        else:
            os.symlink(os.readlink(source), target)
    elif os.path.islink(source) or os.path.getsize(source) > files.LARGEST_TEXT:
        files.create(target, os.fsencode(f'#!/bin/sh\nexec {shlex.quote(source)} "$@"\n'), 0o777)
    else:
        files.copy(source, target, moved)
