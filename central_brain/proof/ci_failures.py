"""The tests that failed in `brain check`, each with its file and line."""

from collections.abc import Callable
from functools import cache
from typing import TypedDict

from central_brain.proof.guards.trees import Folder, as_source
from central_brain.proof.rules import cases, line_numbers
from central_brain.proof.rules.guards import paths
from central_brain.proof.rules.results import CaseResult
from central_brain.proof.verdicts import CheckRun

_MOST = 50
"""For each check."""


class Failure(TypedDict):
    criteria: list[str]
    test: str
    path: str | None
    line: int | None
    message: str


def locate(today: Folder, failed: dict[str, CheckRun]) -> list[Failure]:
    """Each test once, with the criteria that it fails."""
    read = cache(lambda path: as_source(today.data(path)))
    found: dict[str, Failure] = {}
    for label, run in failed.items():
        for case in [case for case in run.named if case.status in ("failed", "unbuilt")][:_MOST]:
            if case.name not in found:
                path = case.file if case.file in today.files else _only_home(today, read, case)
                line = _line(read(path), path, cases.within_file(case), run.output) if path else None
                found[case.name] = Failure(
                    criteria=[], test=case.name, path=path, line=line, message=case.message
                )
            found[case.name]["criteria"].append(label)
    return list(found.values())


def _line(text: str, path: str, name: str, output: str) -> int | None:
    """A test whose title is computed has no line of its own, so the line that failed stands for it."""
    return (
        line_numbers.of_test(text, name, exact=True)
        or line_numbers.in_output(output, path, name)
        or line_numbers.of_test(text, name)
    )


def _only_home(today: Folder, read: Callable[[str], str], case: CaseResult) -> str | None:
    """Where the runner names no file: the one file that defines such a test."""
    candidates = (
        path
        for path in today.files
        if (language := paths.language(path)) and (language.combine or paths.is_test(path))
    )
    homes = [path for path in candidates if line_numbers.defines(read(path), case.name)]
    return homes[0] if len(homes) == 1 else None
