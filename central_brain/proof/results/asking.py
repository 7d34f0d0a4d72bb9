"""Asking test runners for their reports through the environment, so that a check's text runs as written."""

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
from central_brain.proof.results.tools import Tools
from central_brain.proof.rules.results import LONGEST_RAW_MESSAGE, MOST_LOADED
from central_brain.workspace.command.clean_environment import environment
from central_brain.workspace.command.processes import PYTHON

_HOOKS = Path(__file__).with_name("hooks")
_PACKAGE = "_central_brain_hooks"
_PROGRAMS = {
    "PYTHONPATH": r"python[\d.]*|pytest|coverage|uv|poetry|pdm",
    "NODE_OPTIONS": "node|np[mx]|pnpm|yarn|tsx|jest|vitest|mocha|ava|turbo",
    "RUBYOPT": "ruby|bundle|rake|rails|rspec",
    "PHP_INI_SCAN_DIR": "php|composer|phpunit",
    "GOFLAGS": "go|gotestsum",
}
_HAS_OWN_GO_RUNNER = re.compile(r"-exec\b|GOOS=|GOARCH=")
# A pipe or a file would get the line that names the report, and the check's own results would move with it.
_HAS_OWN_DOTNET_RESULTS = re.compile(
    r"dotnet test.*(?:(?<!\|)\|(?!\|)|>(?!&)| -[ls]\b| --(?:logger|collect|settings|blame|results| ))"
    # Microsoft.Testing.Platform warns of a logger that is meant for VSTest.
    r"|VSTest[A-Z]|RunSettingsFilePath|Testing\.?Platform|MSTest\.Sdk|TUnit|Enable\w+Runner"
)


class Request(NamedTuple):
    folder: str | None
    """Where the hooks are and the reports go. None if it could not be made, and then nothing is asked."""
    variables: dict[str, str]

    @property
    def own_lines(self) -> str | None:
        """A line of output that holds this text was printed only because Brain asked."""
        return f"{self.folder}/xml/" if "VSTestLogger" in self.variables else None


@contextmanager
def request(env: Env, tools: Tools, only: Collection[str]) -> Iterator[Request]:
    with ExitStack() as stack:
        try:
            scratch = tempfile.mkdtemp(prefix="brain-results-", dir=_temporary(env, tools.root))
            stack.callback(shutil.rmtree, scratch, ignore_errors=True)
            asked = Request(scratch, _prepare(environment(env), tools, only, Path(scratch)))
        except OSError:
            asked = Request(None, {})
        yield asked


def _temporary(env: Env, root: str) -> str:
    """A folder outside the project, whose path needs no quoting in any variable."""
    chosen = os.path.realpath(env.get("TMPDIR") or "/tmp")
    is_plain = re.fullmatch(r"[\w./+-]+", chosen, re.ASCII) and os.path.isdir(chosen)
    return chosen if is_plain and not Path(chosen).is_relative_to(root) else os.path.realpath("/tmp")


def _prepare(env: Env, tools: Tools, only: Collection[str], scratch: Path) -> dict[str, str]:
    shutil.copytree(
        _HOOKS,
        scratch / _PACKAGE,
        ignore=shutil.ignore_patterns("__pycache__"),
        copy_function=shutil.copyfile,
    )
    (scratch / _PACKAGE).chmod(0o700)
    (scratch / _PACKAGE / "sitecustomize.py").rename(scratch / "sitecustomize.py")
    (scratch / "reports").mkdir()
    (scratch / "xml").mkdir()
    command, everything = tools.command, tools.text
    additions = {"PYTHONPATH": (str(scratch), os.pathsep)}
    defaults: dict[str, str] = {}
    # Under Node's permission model, a hook that may not be read would stop the program.
    is_confined = re.search(r"--(?:experimental-)?permission", everything + env.get("NODE_OPTIONS", ""))
    if tools.may_use(_PROGRAMS["NODE_OPTIONS"], r"package\.json") and not is_confined:
        additions["NODE_OPTIONS"] = (f"--require={scratch / _PACKAGE / 'node.cjs'}", " ")
    if tools.may_use(_PROGRAMS["RUBYOPT"], r"Gemfile|Rakefile|\.rspec"):
        additions["RUBYOPT"] = (f"-r{scratch / _PACKAGE / 'for_ruby.rb'}", " ")
    if tools.may_use(_PROGRAMS["PHP_INI_SCAN_DIR"], r"phpunit\..*") and env.get("PHP_INI_SCAN_DIR") != "":
        (scratch / _PACKAGE / "php.ini").write_text(f"auto_prepend_file={scratch / _PACKAGE}/for_php.php\n")
        # An empty entry stands for PHP's own folder of settings. Of two values, the later one counts.
        additions["PHP_INI_SCAN_DIR"] = (f":{scratch / _PACKAGE}", "")
    if tools.may_use(_PROGRAMS["GOFLAGS"], r"go\.mod", in_scripts=False):
        # The variable would hide the flags that `go env -w` has saved.
        defaults["GOFLAGS"] = _saved_go_flags(env)
        has_own = _HAS_OWN_GO_RUNNER.search(f"{command} {env.get('GOFLAGS') or defaults['GOFLAGS']}")
        if not (has_own or env.get("GOOS") or env.get("GOARCH")) and (starter := _go_starter(scratch)):
            additions["GOFLAGS"] = (f"-exec={starter}", " ")
    document = {
        "root": tools.root,
        "only": sorted(only),
        "variables": {name: (*addition, env.get(name)) for name, addition in additions.items()},
        "defaults": defaults,
        "longest_message": LONGEST_RAW_MESSAGE,
        "most_loaded": MOST_LOADED,
    }
    (scratch / "request.json").write_text(json.dumps(document))
    # Ruby has no JSON without a library.
    pairs = [word for name, (added, _) in additions.items() for word in (name, added)]
    for name, words in {"root": [tools.root], "only": sorted(only), "variables": pairs}.items():
        (scratch / f"{name}.list").write_bytes(os.fsencode("\0".join(words)))
    variables, functions = _for_dotnet(env, tools, scratch), []
    for name, (added, separator) in additions.items():
        # Another folder on a path that is already set changes nothing for the scripts that use it.
        is_safe = (name == "PYTHONPATH" and name in env) or not scripts.depends_on(everything, name)
        if is_safe and name not in command:
            parts = (added, env.get(name) or defaults.get(name))
            variables[name] = separator.join(filter(None, parts if separator else reversed(parts)))
        elif name not in ("GOFLAGS", "PHP_INI_SCAN_DIR"):
            functions += _functions(command, name, added, separator)
    if functions:
        (scratch / "functions.sh").write_text("\n".join(["unset BASH_ENV", *functions, ""]))
        variables["BASH_ENV"] = str(scratch / "functions.sh")
    return variables


def _for_dotnet(env: Env, tools: Tools, scratch: Path) -> dict[str, str]:
    """MSBuild takes each variable as a property."""
    if not tools.may_use("dotnet", r".*\.(?:slnx?|[cf]sproj)"):
        return {}
    settings = tools.texts(r".*\.(?:[cf]sproj|props|targets)|global\.json")
    if any(map(_HAS_OWN_DOTNET_RESULTS.search, (tools.text, *env, *settings))):
        return {}
    return {"VSTestLogger": "trx", "VSTestResultsDirectory": f"{scratch}/xml"}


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
