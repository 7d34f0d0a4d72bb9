"""The settings of JavaScript's runners, and the scripts of a package."""

import json
import re
from collections.abc import Collection

from central_brain.proof.rules.languages import documents
from central_brain.proof.rules.languages.interface import Essence, File, Use
from central_brain.proof.rules.languages.javascript.grammar import for_path
from central_brain.proof.rules.languages.syntax import Syntax, field, parse, text


def package(file: File, use: Use) -> Essence:
    document = json.loads(file.text or "{}")
    kept = {key: document.get(key) for key in ("jest", "vitest", "mocha", "ava", "tap")}
    return documents.shown(kept | {"scripts": npm_scripts(file.text, use.targets)})


def npmrc(file: File, _: Use) -> Essence:
    return Essence(
        "\n".join(re.findall(r"^\s*(?:script-shell|node-options|ignore-scripts).*", file.text, re.M))
    )


def workspace(file: File, _: Use) -> Essence:
    listed = re.search(r"(?m)^packages:((?:\n(?:[ \t#-].*)?)*)", file.text)
    globs = re.findall(r"(?m)^[^\S\n]*- *['\"]?([^'\"\s]+)", listed[1]) if listed else []
    return documents.in_any_order(
        (glob for glob in globs if glob[0] == "!"), (g for g in globs if g[0] != "!")
    )


def vite(file: File, _: Use) -> Essence:
    syntax = _parsed(file)
    pairs = sorted(syntax.find("pair"), key=lambda pair: pair.start_byte)
    found = next((pair for pair in pairs if text(field(pair, "key")).strip("'\"") == "test"), None)
    return Essence(syntax.code(found))


def _parsed(file: File) -> Syntax:
    if syntax := parse(for_path(file.path), file.text, file.verbatim):
        return syntax
    raise ValueError(file.path)


def npm_scripts(source: str, targets: Collection[str]) -> dict[str, str]:
    """The scripts of a package.json that running `targets` reaches."""
    try:
        scripts = {name: str(line) for name, line in json.loads(source)["scripts"].items()}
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
