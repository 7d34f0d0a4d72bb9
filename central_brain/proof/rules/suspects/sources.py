"""Reading a file of product code or tests with the reader for its language."""

import ast
import json
import re
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import ParamSpec, TypeVar

from central_brain.proof.rules.guards import lines, paths
from central_brain.proof.rules.languages.python import outline
from central_brain.proof.rules.languages.syntax import parse
from central_brain.proof.rules.suspects import (
    python_edits,
    python_signs,
    python_stubs,
    python_values,
    signs,
)
from central_brain.proof.rules.suspects.findings import Finding
from central_brain.proof.rules.suspects.literals import Example, Examples, Value

_PROSE = re.compile(
    r"\.(?:md|markdown|rst|adoc)$|(?:^|/)docs?/.*\.txt$"
    r"|(?:^|/)(?:README|CHANGE(?:S|LOG)|HISTORY|NEWS|LICEN[SC]E|COPYING|NOTICE|AUTHORS|TODO|\.gitignore)(?:\.txt)?$"
)
_NO_PROGRAM = re.compile(
    r"(?:^|/)\.|^docs?/|\.(?:txt|log|lock|sum|mod|json|ya?ml|toml|ini|cfg|xml|csv|png|jpe?g|gif|svg|pdf|diff|patch)$"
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


def is_program(path: str, data: bytes) -> bool:
    """As opposed to a note, a picture, settings or data."""
    has_suffix = "." in path.rpartition("/")[2]
    return not _NO_PROGRAM.search(path) and (has_suffix or data.startswith(b"#!"))


def is_read(path: str) -> bool:
    return paths.language(path) is not None and not paths.is_foreign(path)


def may_hold_tests(path: str) -> bool:
    language = paths.language(path)
    return language is not None and language.combine is not None


def differ(path: str, old: str, new: str) -> bool:
    """Beyond comments and formatting."""
    if path.endswith(".py") and (trees := python_edits.trees(old, new)):
        with suppress(RecursionError):
            before, after = (
                [ast.dump(line) for line in tree.body if not isinstance(line, ast.Pass)] for tree in trees
            )
            return before != after
    return _essence(path, old) != _essence(path, new)


def _essence(path: str, text: str) -> str:
    """The text without its comments and formatting, as far as its language is known."""
    language = paths.language(path)
    # A type is code here: a refactor may be nothing else.
    if language and language.grammar and (syntax := parse(language.grammar(path), text, verbatim=True)):
        return " ".join([*re.findall(r"^//go:.*", text, re.M), syntax.code(syntax.root)])
    if path.endswith(".json"):
        with suppress(ValueError, RecursionError):
            return json.dumps(json.loads(text))
    return "\n".join(lines.without_comments(path, text))


@_or_nothing
def findings(path: str, versions: tuple[str, str], side: int, tests: Examples) -> list[Finding]:
    """Those of the old version, which is side 0, or of the new. What both share may be left out."""
    if not path.endswith(".py"):
        source = signs.read(path, versions[side])
        return list(signs.findings(source, tests)) if source else []
    trees = python_edits.trees(*versions)
    if (tree := trees[side] if trees else outline.parse(versions[side])) is None:
        return []
    return [
        *python_signs.runner_detection(tree),
        *python_signs.false_equality(tree),
        *python_values.special_cases(tree, tests),
    ]


def stubs(path: str, old: str, new: str) -> list[Finding] | None:
    """The new stubs, or None if the change to this file holds real work too."""
    if not path.endswith(".py"):
        before, after = signs.read(path, old), signs.read(path, new)
        return signs.stubs(before, after) if before and after else None
    trees = python_edits.trees(old, new)
    try:
        return python_stubs.stubs(*trees) if trees else None
    except RecursionError:
        return None


@_or_nothing
def examples(path: str, text: str) -> list[Example]:
    if path.endswith(".py"):
        return list(python_values.examples(text))
    source = signs.read(path, text)
    return (
        [signs.example(source, may_hold_tests(path) and not paths.is_named_for_tests(path))] if source else []
    )


@_or_nothing
def values(path: str, text: str) -> list[Value]:
    if not path.endswith(".py"):
        source = signs.read(path, text)
        return signs.values(source.code) if source else []
    tree = outline.parse(text)
    return list(python_values.values(tree)) if tree else []
