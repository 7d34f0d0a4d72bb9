"""Noticing that a check tests the project in another folder than the one that holds the work."""

import glob
import json
import os
import re
import shlex
import shutil
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache

from central_brain.core.call import Call
from central_brain.core.home import Env, expand_user
from central_brain.proof.before import node_modules, venvs
from central_brain.proof.before.moved_paths import is_inside
from central_brain.workspace import git, places

# These show what they load, or choose an environment of their own.
_NOT_GUESSED = re.compile(r"\b(?:pytest|py\.test|unittest|uv|tox|nox|PYTHONPATH)\b")
_RUNS_NODE = re.compile(r"\b(?:node|npm|npx|pnpm|yarn|bun|jest|vitest|mocha|ava|tsx)\b")


def other_checkout(call: Call, root: str, command: str, loaded: Sequence[str]) -> str | None:
    """The other folder, if the run loaded source from one or the check's set-up leads to one."""
    root = os.path.realpath(root)
    top = places.checkout_of(root) or root
    is_same_project = cache(lambda folder: _is_same_project(call.env, top, folder))
    with suppress(OSError, ValueError):
        for path in map(os.path.realpath, (*loaded, *_led_to(call.env, root, command))):
            if {"site-packages", "node_modules"} & set(path.split("/")):
                continue
            for folder in places.upwards(path):
                if folder == top:
                    break
                if os.path.exists(top + path.removeprefix(folder)) and is_same_project(folder):
                    return folder
                if os.path.lexists(f"{folder}/.git"):
                    break
    return None


def _is_same_project(env: Env, top: str, folder: str) -> bool:
    """Another worktree, a clone, or a plain copy that declares the same package."""
    if places.checkout_of(folder) == folder and places.checkout_of(top):
        if places.locate(folder).root == places.locate(top).root:
            return True
        if (first := git.first_commit(env, folder)) and first == git.first_commit(env, top):
            # Unrelated projects that began from one template share their first commit.
            return _package_name(folder) == _package_name(top)
    return (name := _package_name(folder)) is not None and name == _package_name(top)


def _package_name(folder: str) -> str | None:
    unreadable = (OSError, ValueError, KeyError, TypeError)
    with suppress(*unreadable), open(f"{folder}/pyproject.toml", "rb") as file:
        settings = tomllib.load(file)
        return str((settings.get("project") or settings["tool"]["poetry"])["name"])
    with suppress(*unreadable), open(f"{folder}/package.json", "rb") as file:
        return str(json.load(file)["name"])
    return None


def _linked_packages(root: str) -> Iterator[str]:
    """Of each name, Node takes the nearest."""
    top = places.checkout_of(root) or root
    inside = [f"{each}/node_modules" for each in places.upwards(root) if is_inside(each, top)]
    nearest: dict[str, str] = {}
    for folder in (*inside, *node_modules.above(top, root)):
        for name in (*glob.glob("*", root_dir=folder), *glob.glob("@*/*", root_dir=folder)):
            nearest.setdefault(name, f"{folder}/{name}")
    return filter(os.path.islink, nearest.values())


def _led_to(env: Env, root: str, command: str) -> Iterator[str]:
    """Folders that the check is bound to load from, for runners that do not say what they loaded."""
    try:
        words = list(shlex.shlex(command, posix=True, punctuation_chars=True))
    except ValueError:
        return
    paths = [os.path.join(root, expand_user(env, word)) for word in words]
    moves = [path for word, path in zip(words, paths[1:], strict=False) if word in ("cd", "pushd")]
    yield from moves[-1:]
    if _RUNS_NODE.search(command):
        yield from _linked_packages(root)
    if not words or _NOT_GUESSED.search(command) or env.get("PYTHONPATH"):
        return
    program = paths[0] if "/" in words[0] else shutil.which(words[0], path=env.get("PATH"))
    if program and (venv := venvs.holding(os.path.normpath(program))):
        for folder, editable in venvs.installed_folders(venv):
            # Without a `src` folder, Python may well find the package in the working directory first.
            if editable and os.path.isdir(f"{folder}/src") and not is_inside(root, f"{folder}/src"):
                yield f"{folder}/src"
