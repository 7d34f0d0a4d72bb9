"""Asking test runners for their reports through the environment, so that a check's text runs as written."""

import glob
import json
import os
import re
import shlex
import shutil
import tempfile
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from central_brain.core.decoding import decode
from central_brain.core.home import Env
from central_brain.proof.results import scripts
from central_brain.proof.rules.results import LONGEST_RAW_MESSAGE, MOST_LOADED
from central_brain.workspace.command.clean_environment import environment
from central_brain.workspace.command.processes import PYTHON

_HOOKS = Path(__file__).with_name("hooks")
_PACKAGE = "_central_brain_hooks"
_PROGRAMS = {
    "PYTHONPATH": r"python[\d.]*|pytest|coverage|uv|poetry|pdm",
    "NODE_OPTIONS": "node|np[mx]|pnpm|yarn|tsx|jest|vitest",
    "GOFLAGS": "go|gotestsum",
}
_HAS_OWN_GO_RUNNER = re.compile(r"-exec\b|GOOS=|GOARCH=")


class Request(NamedTuple):
    folder: str | None
    """Where the hooks are and the reports go. None if it could not be made, and then nothing is asked."""
    variables: dict[str, str]


@contextmanager
def request(env: Env, command: str, folder: str, root: str, only: Collection[str]) -> Iterator[Request]:
    with ExitStack() as stack:
        try:
            scratch = tempfile.mkdtemp(prefix="brain-results-", dir=_temporary(env, root))
            stack.callback(shutil.rmtree, scratch, ignore_errors=True)
            asked = Request(scratch, _prepare(environment(env), command, folder, root, only, Path(scratch)))
        except OSError:
            asked = Request(None, {})
        yield asked


def _temporary(env: Env, root: str) -> str:
    """A folder outside the project, whose path needs no quoting in any variable."""
    chosen = os.path.realpath(env.get("TMPDIR") or "/tmp")
    is_plain = re.fullmatch(r"[\w./+-]+", chosen, re.ASCII) and os.path.isdir(chosen)
    return chosen if is_plain and not Path(chosen).is_relative_to(root) else os.path.realpath("/tmp")


def _prepare(
    env: Env, command: str, folder: str, root: str, only: Collection[str], scratch: Path
) -> dict[str, str]:
    shutil.copytree(
        _HOOKS,
        scratch / _PACKAGE,
        ignore=shutil.ignore_patterns("__pycache__"),
        copy_function=shutil.copyfile,
    )
    (scratch / _PACKAGE).chmod(0o700)
    (scratch / _PACKAGE / "sitecustomize.py").rename(scratch / "sitecustomize.py")
    (scratch / "reports").mkdir()
    script = scripts.text(command, folder)
    everything = f"{command}\n{script}"
    additions = {"PYTHONPATH": (str(scratch), os.pathsep)}
    defaults: dict[str, str] = {}
    # Under Node's permission model, a hook that may not be read would stop the program.
    is_confined = re.search(r"--(?:experimental-)?permission", everything + env.get("NODE_OPTIONS", ""))
    if _may_use(everything, folder, root, _PROGRAMS["NODE_OPTIONS"], "package.json") and not is_confined:
        additions["NODE_OPTIONS"] = (f"--require={scratch / _PACKAGE / 'node.cjs'}", " ")
    if _may_use(command, folder, root, _PROGRAMS["GOFLAGS"], "go.mod"):
        # The variable would hide the flags that `go env -w` has saved.
        defaults["GOFLAGS"] = _saved_go_flags(env)
        has_own = _HAS_OWN_GO_RUNNER.search(f"{command} {env.get('GOFLAGS') or defaults['GOFLAGS']}")
        if not (has_own or env.get("GOOS") or env.get("GOARCH")) and (starter := _go_starter(scratch)):
            additions["GOFLAGS"] = (f"-exec={starter}", " ")
    document = {
        "root": root,
        "only": sorted(only),
        "variables": {name: (*addition, env.get(name)) for name, addition in additions.items()},
        "defaults": defaults,
        "longest_message": LONGEST_RAW_MESSAGE,
        "most_loaded": MOST_LOADED,
    }
    (scratch / "request.json").write_text(json.dumps(document))
    variables, functions = {}, []
    for name, (added, separator) in additions.items():
        # Another folder on a path that is already set changes nothing for the scripts that use it.
        is_safe = (name == "PYTHONPATH" and name in env) or not scripts.depends_on(everything, name)
        if is_safe and name not in command:
            variables[name] = separator.join(filter(None, (added, env.get(name) or defaults.get(name))))
        elif name != "GOFLAGS":
            functions += _functions(command, name, added, separator)
    if functions:
        (scratch / "functions.sh").write_text("\n".join(["unset BASH_ENV", *functions, ""]))
        variables["BASH_ENV"] = str(scratch / "functions.sh")
    return variables


def _may_use(command: str, folder: str, root: str, programs: str, manifest: str) -> bool:
    """The command names the language's tools, or a script may, since its manifest is near."""
    if re.search(rf"(?<![\w.-])(?:{programs})(?![\w.-])", command):
        return True
    near = [(root, manifest), *((folder, "*/" * depth + manifest) for depth in range(3))]
    return any(next(glob.iglob(pattern, root_dir=base), None) for base, pattern in near)


def _saved_go_flags(env: Env) -> str:
    home = env.get("HOME", "")
    folders = (env.get("XDG_CONFIG_HOME") or f"{home}/.config", f"{home}/Library/Application Support")
    for path in [env["GOENV"]] if env.get("GOENV") else [f"{folder}/go/env" for folder in folders]:
        with suppress(OSError):
            found = re.search(r"^GOFLAGS=(.*)", decode(Path(path).read_bytes(), "replace"), re.MULTILINE)
            return found[1] if found else ""
    return ""


def _go_starter(scratch: Path) -> Path | None:
    """The program for `-exec`. None where the temporary folder forbids running its files."""
    code = f"import sys; sys.path.append('{scratch}'); from {_PACKAGE}.for_go import main; main(sys.argv[1:])"
    path = scratch / "start-go-test"
    path.write_bytes(os.fsencode(f'#!/bin/sh\nexec {shlex.join([*PYTHON, "-c", code])} "$@"\n'))
    path.chmod(0o700)
    return path if os.access(path, os.X_OK) else None


def _functions(command: str, name: str, added: str, separator: str) -> list[str]:
    """Shell functions that add to the variable as each program starts, as `PYTHONPATH=src pytest` needs."""
    if re.search(r"\b(?:command|type) ", command):
        return []
    words = re.findall(rf"(?<![^\s;&|(])(?:[\w./-]*/)?(?:{_PROGRAMS[name]})(?![^\s;)])", command)
    value = f'"{added}${{{name}:+{separator}${name}}}"'
    return [f'function {word} {{ {name}={value} command {word} "$@"; }}' for word in sorted(set(words))]
