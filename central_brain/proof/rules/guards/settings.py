"""The parts of configuration files, Makefiles and scripts that decide how tests run."""

import json
import posixpath
import re
from collections.abc import Collection

from central_brain.proof.rules.guards import paths
from central_brain.proof.rules.languages import documents
from central_brain.proof.rules.languages.interface import Essence, File, Use
from central_brain.proof.rules.languages.python import settings as python
from central_brain.proof.rules.languages.syntax import parse

_RULE = re.compile(r"([^\s:=#][^:=]*+)::?(?!=)(.*)")
MAKEFILES = ("GNUmakefile", "makefile", "Makefile", "justfile", "Justfile")


def essence(file: File, use: Use) -> Essence:
    """What matters of a file, in one spelling. One that cannot be read counts whole."""
    try:
        found = paths.settings(file.path, paths.known_to(file.verbatim))
        return found[1].essence(file, use) if found and found[1].essence else _by_format(file, use)
    except (ValueError, AttributeError, TypeError, RecursionError):
        return Essence(file.text)


def _by_format(file: File, use: Use) -> Essence:
    name = posixpath.basename(file.path)
    if name.endswith(".toml"):
        return documents.shown(documents.toml(file.text))
    if name.endswith((".ini", ".cfg")):
        return python.ini(file, use)
    if name in MAKEFILES or name.endswith(".mk"):
        return Essence(make_recipes(file.text, use.targets))
    if name.endswith(".json"):
        return documents.shown({"settings": json.loads(file.text or "{}")})
    if name.endswith(".py") and (code := python.code(file.text)) is not None:
        return Essence(code)
    language = paths.language(name, paths.known_to(file.verbatim))
    if language and language.grammar and (syntax := parse(language.grammar(name), file.text, file.verbatim)):
        return Essence(syntax.code(syntax.root).replace(" , ", ",\n"))
    return Essence("\n".join(_lines(file.text)))


def _lines(text: str) -> list[str]:
    lines = (" ".join(line.split()) for line in text.replace("\\\n", " ").splitlines())
    return [line for line in lines if line and (line.startswith("#!") or not line.startswith("#"))]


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
