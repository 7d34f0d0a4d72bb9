"""A run's results, test by test."""

from typing import Literal, NamedTuple

Status = Literal["passed", "failed", "unbuilt", "skipped"]
"""`unbuilt` is a test, a file or a package that could not be imported or compiled."""


class CaseResult(NamedTuple):
    name: str
    """The same in any copy of the project, such as `tests/test_tax.py::test_rounding[half]`."""
    file: str | None
    """From the project's root, where the runner says."""
    status: Status
    message: str = ""
    """Why it did not pass: masked, and a few lines at most."""
