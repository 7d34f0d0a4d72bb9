"""The parts of a contract."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator

from central_brain.core.declare import option
from central_brain.core.fields import Method
from central_brain.core.inputs import EntryId, ExactText, Input, Label, Seconds, Text


def _compiles(pattern: str) -> str:
    try:
        re.compile(pattern)
    except (re.error, RecursionError, OverflowError) as error:
        raise ValueError(f"is not a regular expression: {error}") from error
    return pattern


def _inside_project(path: str) -> str:
    if path.startswith(("/", "~")) or ".." in path.split("/"):
        raise ValueError("must be relative to the project's root, and inside it")
    return path


Pattern = Annotated[ExactText, AfterValidator(_compiles)]
RelativePath = Annotated[Text, AfterValidator(_inside_project)]
Mode = Literal["honoured", "exception"]


class CriterionSettings(Input):
    verify: Method | None = option("How it is verified.")
    check: ExactText | None = option("Shell command that proves it.", verbatim=True)
    expect: Pattern | None = option("Regex that the output must match.", verbatim=True)
    cwd: RelativePath | None = option("Subfolder to run in.")
    timeout: Seconds | None = option("Seconds; default 1800.")
    project: Text | None = option("Another project to run in.")
    watch: list[RelativePath] = option("Only these files make its evidence stale.", [])
    guard: list[RelativePath] = option("Files that define the check.", [])
    optional: bool | None = option("It does not block completion.")


class _Claim(Input):
    claim: Text = option("One claim.", ...)


class Criterion(CriterionSettings, _Claim):
    pass


class Review(Input):
    behaviour: Text | None = option("Which choices will a user see?")
    coverage: Text | None = option("Which data, failure modes, edge cases or integration still need a line?")


class Principle(Input):
    id: EntryId
    mode: Mode = "honoured"
    reason: Text | None = None


class Unit(Input):
    title: Text
    serves: list[Label] = option("Criteria by position: C1, C2.", [])
    depends_on: list[Text] = option("Units by title or position.", [])
    assignee: Text | None = None
    details: Text | None = None
