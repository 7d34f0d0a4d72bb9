"""The parts of configuration files, Makefiles and scripts that decide how tests run."""

import ast
import json
import posixpath
import re
from collections.abc import Collection
from typing import Any

from central_brain.core import limits
from central_brain.proof.rules.guards import paths, python, tokens

_RULE = re.compile(r"([^\s:=#][^:=]*+)::?(?!=)(.*)")
_KEY_PART = r"""\.[ \t]*+(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(f"(?:{_KEY_PART}){{{limits.NESTING}}}")
MAKEFILES = ("GNUmakefile", "makefile", "Makefile", "justfile", "Justfile")


def essence(path: str, text: str, targets: Collection[str], runs_tox: bool = True) -> str:
    """What matters of a file, in one spelling. `targets` are the npm scripts and make goals that run."""
    try:
        return _essence(posixpath.basename(path), text, targets, runs_tox)
    except (ValueError, AttributeError, TypeError, RecursionError):
        return text


def _essence(name: str, text: str, targets: Collection[str], runs_tox: bool) -> str:
    if name == "package.json":
        package = json.loads(text or "{}")
        kept = {key: package.get(key) for key in ("jest", "vitest", "mocha", "ava", "tap")}
        return _shown(kept | {"scripts": npm_scripts(text, targets)})
    if name.endswith(".toml"):
        import tomllib  # Most commands find the settings unchanged, and parse none.

        # tomllib takes time and memory by the square of a dotted key's length.
        return text if _DEEP_KEY.search(text) else _shown(_toml(name, tomllib.loads(text), runs_tox))
    if name.endswith((".ini", ".cfg")):
        return _shown(_ini(name, text, runs_tox))
    if name in MAKEFILES or name.endswith(".mk"):
        return make_recipes(text, targets)
    if name.endswith(".json"):
        return _shown({"settings": json.loads(text or "{}")})
    if name == ".npmrc":
        return "\n".join(re.findall(r"^\s*(?:script-shell|node-options|ignore-scripts).*", text, re.M))
    if name.endswith(".py") and (tree := python.parse(text)):
        return ast.unparse(tree)
    if paths.language(name) == "js" and (found := tokens.tokenize(text, "js")):
        return _vite(found) if name.startswith("vite.") else tokens.spelled(found).replace(" , ", ",\n")
    return "\n".join(_lines(text))


def _lines(text: str) -> list[str]:
    lines = (" ".join(line.split()) for line in text.replace("\\\n", " ").splitlines())
    return [line for line in lines if line and (line.startswith("#!") or not line.startswith("#"))]


def _shown(settings: dict[str, Any]) -> str:
    kept = {key: value for key, value in settings.items() if value}
    return json.dumps(kept, indent=1, sort_keys=True, default=str) if kept else ""


def _toml(name: str, document: dict[str, Any], runs_tox: bool) -> dict[str, Any]:
    if name == "Cargo.toml":
        library = document.get("lib", {})
        switches = {key: library.get(key) for key in ("test", "doctest", "harness")}
        switches["autotests"] = document.get("package", {}).get("autotests")
        plain = {"name", "path"}
        tests = [test for test in document.get("test", []) if set(test) - plain]
        return {"test": tests, "off": [key for key, value in switches.items() if value is False]}
    if name != "pyproject.toml":
        return document
    tools = document.get("tool", {})
    plugins = document.get("project", {}).get("entry-points", {}).get("pytest11")
    return {"pytest": tools.get("pytest"), "tox": runs_tox and tools.get("tox"), "pytest11": plugins}


def _ini(name: str, text: str, runs_tox: bool) -> dict[str, Any]:
    import configparser

    parser = configparser.ConfigParser(interpolation=None, strict=False, allow_no_value=True)
    try:
        parser.read_string(text)
    except configparser.Error as error:
        raise ValueError(name) from error
    shared = r"(tool:)?pytest|tox(:tox)?|testenv.*" if runs_tox else "(tool:)?pytest"
    wanted = shared if name in ("setup.cfg", "tox.ini") else ".*"
    return {
        section: {key: (value or "").split() for key, value in parser[section].items() if key != "deps"}
        for section in parser.sections()
        if re.fullmatch(wanted, section)
    }


def _vite(found: list[tokens.Token]) -> str:
    for at in range(len(found) - 2):
        if found[at].value.strip('"') == "test" and found[at + 1].value == ":":
            depth = 0
            for end in range(at + 2, len(found)):
                depth += (found[end].value == "{") - (found[end].value == "}")
                if depth <= 0:
                    return tokens.spelled(found[at : end + 1])
    return ""


def npm_scripts(text: str, targets: Collection[str]) -> dict[str, str]:
    """The scripts of a package.json that running `targets` reaches."""
    try:
        scripts = {name: str(line) for name, line in json.loads(text)["scripts"].items()}
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return {}
    reached: dict[str, str] = {}
    waiting, asked = list(targets), set()
    while waiting:
        if (target := waiting.pop()) in asked:
            continue
        asked.add(target)
        names = [target, f"pre{target}", f"post{target}"]
        if target.endswith("*"):
            names += [name for name in scripts if name.startswith(target.rstrip("*"))]
        for name in names:
            if (line := scripts.pop(name, None)) is not None:
                reached[name] = " ".join(line.split())
                if re.search(r"\b(npm|yarn|pnpm|bun|run-[sp]|concurrently)\b|--run", line):
                    waiting += re.findall(r"\w[\w:.*-]*", line.replace("npm:", ""))
    return reached


def make_recipes(text: str, targets: Collection[str]) -> str:
    """The rules that `targets` reach, the variables they read and every directive. "" is the first rule."""
    blocks: list[tuple[list[str], list[str]]] = []
    for line in text.replace("\\\n", " ").splitlines():
        if not (cleaned := _lines(line)):
            continue
        variable = re.match(r"([\w.-]+)\s*(?::{1,2}|[?+!])?=", line)
        if line[0] in " \t" and blocks:
            blocks[-1][1].extend(f"\t{part}" for part in cleaned)
        elif variable:
            special = re.match(r"\.|SHELL|MAKE|PATH|PYTEST|PYTHON[A-Z]|NODE_|GOFLAGS", variable[1])
            blocks.append(([] if special else [f"${variable[1]}"], cleaned))
        elif (rule := _RULE.match(line)) and not re.match(r"\.(?!PHONY)|export |.*[%$]", rule[1].rstrip()):
            blocks.append((rule[1].split(), cleaned))
        else:
            blocks.append(([], cleaned))
    wanted = set(targets)
    if "" in wanted:
        wanted.update(next((names for names, _ in blocks if names and names[0][0] not in "$."), []))
    named: dict[str | None, list[int]] = {}
    for number, (names, _) in enumerate(blocks):
        for key in names or (None,):
            named.setdefault(key, []).append(number)
    kept: set[int] = set()
    while reached := {number for key in (None, *wanted) for number in named.pop(key, ())} - kept:
        kept |= reached
        wanted = set()
        for line in (line for number in reached for line in blocks[number][1]):
            wanted.update(f"${name}" for name in re.findall(r"(?:\$[({]?|\{\{ ?)([\w.-]+)", line))
            if not line.startswith("\t") or re.search(r"\b(make|MAKE|just)\b", line):
                wanted.update(re.findall(r"[\w./-]+", line))
    return "\n".join(line for number in sorted(kept) for line in blocks[number][1])
