"""Reading a file of product code or tests with the reader for its language."""

import ast
import json
import re
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import ParamSpec, TypeVar

from central_brain.proof.rules.guards import paths, python, tokens
from central_brain.proof.rules.suspects import (
    brace_signs,
    python_edits,
    python_signs,
    python_stubs,
    python_values,
)
from central_brain.proof.rules.suspects.findings import Finding
from central_brain.proof.rules.suspects.literals import Example, Examples, Value

_PROSE = re.compile(
    r"\.(?:md|markdown|rst|adoc)$|(?:^|/)docs?/.*\.txt$"
    r"|(?:^|/)(?:README|CHANGE(?:S|LOG)|HISTORY|NEWS|LICEN[SC]E|COPYING|NOTICE|AUTHORS|TODO|\.gitignore)(?:\.txt)?$"
)
_LIKE_C = re.compile(r"\.(?:c|h|cc|cpp|hpp|cs|java|kts?|scala|swift|dart|php|proto)$")
_HASH_COMMENTS = re.compile(
    r"\.(?:pyi?|sh|bash|rb|pl|exs?|ya?ml|toml|cfg|ini|mk)$|(?:^|/)(?:Make|Docker)file$"
)

_Given = ParamSpec("_Given")
_Item = TypeVar("_Item")


def _or_nothing(read: Callable[_Given, list[_Item]]) -> Callable[_Given, list[_Item]]:
    """Code that is nested too deeply to walk gives no sign."""

    @wraps(read)
    def guarded(*arguments: _Given.args, **options: _Given.kwargs) -> list[_Item]:
        try:
            return read(*arguments, **options)
        except RecursionError:
            return []

    return guarded


def is_prose(path: str) -> bool:
    return _PROSE.search(path) is not None


def is_read(path: str) -> bool:
    return paths.language(path) is not None and not paths.is_foreign(path)


def differ(path: str, old: str, new: str) -> bool:
    """Beyond comments and formatting."""
    if paths.language(path) == "python" and (trees := python_edits.trees(old, new)):
        with suppress(RecursionError):
            before, after = (
                [ast.dump(line) for line in tree.body if not isinstance(line, ast.Pass)] for tree in trees
            )
            return before != after
    return _essence(path, old) != _essence(path, new)


def _essence(path: str, text: str) -> str:
    """The text without its comments and formatting, as far as its language is known."""
    language = paths.language(path) or ("go" if _LIKE_C.search(path) else None)
    try:
        if (
            language
            and language != "python"
            and (found := tokens.tokenize(text, language, language == "js")) is not None
        ):
            return " ".join([*re.findall(r"^//go:.*", text, re.M), tokens.spelled(found)])
        if path.endswith(".json"):
            return json.dumps(json.loads(text))
    except (ValueError, RecursionError):
        pass
    lines = [line.rstrip() for line in text.splitlines() if line.strip()]
    if _HASH_COMMENTS.search(path):
        lines = [line for line in lines if not re.match(r"\s*#(?!!)", line)]
    return "\n".join(lines)


@_or_nothing
def findings(path: str, versions: tuple[str, str], side: int, tests: Examples) -> list[Finding]:
    """Those of the old version, which is side 0, or of the new. What both share may be left out."""
    language = paths.language(path) or ""
    if language != "python":
        return list(brace_signs.findings(brace_signs.Source(versions[side], language), tests))
    trees = python_edits.trees(*versions)
    if (tree := trees[side] if trees else python.parse(versions[side])) is None:
        return []
    return [
        *python_signs.runner_detection(tree),
        *python_signs.false_equality(tree),
        *python_values.special_cases(tree, tests),
    ]


def stubs(path: str, old: str, new: str) -> list[Finding] | None:
    """The new stubs, or None if the change to this file holds real work too."""
    language = paths.language(path) or ""
    if language != "python":
        return brace_signs.stubs(brace_signs.Source(old, language), brace_signs.Source(new, language))
    trees = python_edits.trees(old, new)
    try:
        return python_stubs.stubs(*trees) if trees else None
    except RecursionError:
        return None


@_or_nothing
def examples(path: str, text: str) -> list[Example]:
    language = paths.language(path)
    if language == "python":
        return list(python_values.examples(text))
    holds_product = language == "rust" and not paths.is_named_for_tests(path)
    return list(brace_signs.examples(text, language, holds_product)) if language else []


@_or_nothing
def values(path: str, text: str) -> list[Value]:
    language = paths.language(path) or ""
    if language != "python":
        return brace_signs.values(brace_signs.Source(text, language).code)
    tree = python.parse(text)
    return list(python_values.values(tree)) if tree else []
