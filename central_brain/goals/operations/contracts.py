"""The parts of a contract."""

import posixpath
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


def _one_file_or_test(entry: str) -> str:
    path, mark, test = entry.partition("::")
    if (
        path.endswith("/")
        or posixpath.normpath(path) == "."
        or re.search(r"[*?]", path)
        or test.strip() == "*"
    ):
        raise ValueError("must be one file or test, such as tests/test_tax.py::test_rounding")
    if mark and not test.strip():
        raise ValueError("names no test after `::`")
    return posixpath.normpath(_inside_project(path)) + mark + test


def _digest(text: str) -> str:
    if not re.fullmatch(r"edit-[0-9a-f]{32}", text):
        raise ValueError("is not as `goal report --as contract` writes it; export the contract again")
    return text


Pattern = Annotated[ExactText, AfterValidator(_compiles)]
RelativePath = Annotated[Text, AfterValidator(_inside_project)]
FileOrTest = Annotated[Text, AfterValidator(_one_file_or_test)]
Mode = Literal["honoured", "exception"]


class CriterionSettings(Input):
    verify: Method | None = option("How it is verified.")
    check: ExactText | None = option("Shell command.", verbatim=True)
    expect: Pattern | None = option("Regex for its output.", verbatim=True)
    cwd: RelativePath | None = option("Subfolder to run in.")
    timeout: Seconds | None = option("Seconds; default 1800.")
    project: Text | None = option("Another project to run in.")
    watch: list[RelativePath] = option("Only these make it stale.", [])
    guard: list[RelativePath] = option("Files that define it.", [])
    optional: bool | None = option("It does not block completion.")
    results: RelativePath | None = option("Glob of its JUnit XML.")
    rehearse: bool | None = option("May run in a copy; a test does.")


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


class AcceptedChange(Input):
    change: Text = option("What was edited.", ...)
    reason: Text = option("Why it was accepted.", ...)
    digest: Annotated[Text, AfterValidator(_digest)] = option("Of exactly that edit.", ...)


class Unit(Input):
    title: Text
    serves: list[Label] = option("By position: C1, C2.", [])
    depends_on: list[Text] = option("Units by title or position.", [])
    assignee: Text | None = None
    details: Text | None = None
