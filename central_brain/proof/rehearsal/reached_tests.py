"""The tests that the work can reach, so that a slow suite need not run whole on the old code."""

import posixpath
import re
from contextlib import suppress

from central_brain.proof.guards.trees import as_source
from central_brain.proof.rehearsal.work import Changed
from central_brain.proof.rules import cases
from central_brain.proof.rules.guards import paths
from central_brain.proof.rules.languages.python import reach
from central_brain.proof.rules.suspects.sources import is_prose
from central_brain.proof.verdicts import CheckRun

SHORTEST_SECONDS = 3
"""A quicker check simply runs whole."""
_BYTES_FOR_A_SECOND = 200_000
"""So much source is read for each second of the check, in about a quarter of that time."""


def select(changed: Changed, real: CheckRun) -> list[str]:
    """Empty, which is the whole check, unless the work is all in Python and prose."""
    passed = [case for case in real.cases or () if case.status == "passed"]
    modules = [path for path in changed.product if path.endswith(".py")]
    others = [path for path in changed.product if path not in modules]
    if real.duration < SHORTEST_SECONDS or not passed or not all(case.file for case in passed):
        return []
    if not all(is_prose(path) or path.endswith(".pyi") or path.startswith(".github/") for path in others):
        return []
    if (texts := _sources(changed, real.duration * _BYTES_FOR_A_SECOND)) is None:
        return []
    edits = {path: (as_source(changed.earlier(path)), as_source(changed.today(path))) for path in modules}
    words = {word for path in others for word in re.findall(r"\w+", posixpath.basename(path))[:1]}
    tests = set(filter(paths.is_test, texts))
    with suppress(RecursionError):
        if found := reach.reached(edits, words, texts, tests):
            by_name = tests - found.files
            chosen = [
                case
                for case in passed
                if case.file not in by_name or cases.within_file(case).partition("::")[0] in found.names
            ]
            # One test at least, so that the rest of the check runs, and the old code is imported.
            one_of_each = {case.file: case for case in passed}.values() if found.on_import else passed[:1]
            return cases.selection([*chosen, *one_of_each])
    return []


def _sources(changed: Changed, room: float) -> dict[str, str] | None:
    texts = {}
    for path in changed.files:
        if path.endswith(".py") and not paths.is_foreign(path):
            texts[path] = as_source(changed.today(path))
            if (room := room - len(texts[path])) < 0:
                return None
    return texts
