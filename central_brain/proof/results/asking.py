"""Asking test runners for their reports through the environment, so that a check's text runs as written."""

import json
import os
import re
import shutil
import tempfile
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from central_brain.core.home import Env
from central_brain.proof.rules.results import LONGEST_RAW_MESSAGE, MOST_LOADED
from central_brain.workspace.command.clean_environment import environment

_HOOKS = Path(__file__).with_name("hooks")
_PACKAGE = "_central_brain_hooks"
_STARTS_PYTHON = re.compile(
    r"(?<![^\s;&|(])(?:[\w./-]*/)?(?:python[\d.]*|pytest|coverage|uv|poetry|pdm|make)(?![^\s;)])"
)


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
    additions = {"PYTHONPATH": (str(scratch), os.pathsep)}
    defaults: dict[str, str] = {}
    document = {
        "root": root,
        "only": sorted(only),
        "variables": {name: (*addition, env.get(name)) for name, addition in additions.items()},
        "defaults": defaults,
        "longest_message": LONGEST_RAW_MESSAGE,
        "most_loaded": MOST_LOADED,
    }
    (scratch / "request.json").write_text(json.dumps(document))
    variables = {
        name: separator.join(filter(None, (added, env.get(name) or defaults.get(name))))
        for name, (added, separator) in additions.items()
    }
    return variables | _past_own_python_path(command, scratch)


def _past_own_python_path(command: str, scratch: Path) -> dict[str, str]:
    """`PYTHONPATH=src pytest` would drop the hook, so a shell function of the program's name puts it back."""
    if "PYTHONPATH=" not in command or re.search(r"\b(?:command|type) ", command):
        return {}
    functions = [
        f'function {word} {{ PYTHONPATH={scratch}${{PYTHONPATH:+:$PYTHONPATH}} command {word} "$@"; }}'
        for word in sorted(set(_STARTS_PYTHON.findall(command)))
    ]
    (scratch / "functions.sh").write_text("\n".join(["unset BASH_ENV", *functions, ""]))
    return {"BASH_ENV": str(scratch / "functions.sh")}
