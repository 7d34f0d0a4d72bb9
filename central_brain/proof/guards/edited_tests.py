"""What an edit to one file does to the tests in it. None stands for a file that is not there."""

import re
from collections.abc import Mapping

from central_brain.proof.guards.trees import as_source
from central_brain.proof.rules.guards import doctests, files, paths
from central_brain.proof.rules.languages.interface import File


def changed_tests(path: str, old: bytes | None, new: bytes | None) -> list[str] | None:
    """`file::Class::test` of each test that is new or differs, or uses something here that does.

    None if that cannot be told, as for a file of helpers, whose tests are elsewhere.
    """
    if new is None or old == new:
        return []
    language, before, after = paths.language(path), as_source(old), as_source(new)
    if language is None or doctests.examples(path, after) - doctests.examples(path, before):
        return None
    if not language.reached_tests:
        was, now = (files.read(path, "test", text) for text in (before, after))
        parts = ([(unit.code, unit.cases) for unit in (each or {}).values()] for each in (was, now))
        return [] if was is not None and now is not None and next(parts) == next(parts) else None
    try:
        names = language.reached_tests(path, before, after)
    except RecursionError:
        return None
    return None if names is None else [f"{path}::{name}" for name in names]


def new_or_changed(path: str, old: bytes | None, new: bytes | None) -> list[str]:
    """The labels of the tests whose own code is new or differs."""
    before, after = (files.read(path, "test", as_source(data)) or {} for data in (old, new))
    known = {(unit.code, unit.cases) for unit in before.values()}
    return [
        label for label, unit in after.items() if unit.kind == "test" and (unit.code, unit.cases) not in known
    ]


def emptied(path: str, old: bytes | None, new: bytes | None) -> list[str]:
    """The tests that asserted something and are left asserting nothing. In a file of helpers, those."""
    hollow = [name for name, asserts in _asserting(path, new).items() if not asserts]
    before = _asserting(path, old) if hollow else {}
    return [f"{path}::{name}" for name in hollow if before.get(name)]


def asserts_nothing(path: str, data: bytes, test_name: str) -> bool:
    """`test_name` is as a runner reports it, with or without its file. False if the test is not found."""
    found, name = _asserting(path, data), test_name.removeprefix(f"{path}::")
    language = paths.language(path)
    if not (language and language.computes_titles):
        name = re.split(r"[\[( ]|/(?!.*::)", name)[0]  # What follows names one of its cases.
    words = f" {_words(name)}"
    matching = [name] if name in found else [label for label in found if words.endswith(f" {_words(label)}")]
    return bool(matching) and not any(found[label] for label in matching)


def _words(name: str) -> str:
    return " ".join(re.findall(r"\w+", name))


def _asserting(path: str, data: bytes | None) -> Mapping[str, bool]:
    language = paths.language(path)
    try:
        return language.asserting(File(path, as_source(data), bool(language.combine))) if language else {}
    except RecursionError:
        return {}
