"""The check that is rehearsed."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from central_brain.proof.guards import Baseline


class Subject(NamedTuple):
    root: str
    command: str
    cwd: str | None
    """The criterion's, from `root`."""
    expect: str | None
    timeout: float | None
    results: str | None
    is_test: bool
    baseline: Baseline | None
    load_text: Callable[[str], str | None]
    outputs: Collection[str] = ()
    """The files that checks were seen to write, which are no part of the work."""
    excused: Collection[str] = ()
    """The tests that fail now as they did before, and fail no run."""
