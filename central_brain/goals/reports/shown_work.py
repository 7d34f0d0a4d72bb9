"""What a receipt says of the work itself: its commit and files, and what became of the tests."""

from collections.abc import Sequence
from typing import NamedTuple

from central_brain.goals.queries.goals import Criterion
from central_brain.goals.queries.rehearsals import Latest
from central_brain.goals.rules.state import EditedTest
from central_brain.proof.rules.rehearsed import Work

MOST_LISTED = 20
_CLEARED = {
    "rehearsal": "Cleared by rehearsal: the locked tests pass on this code.",
    "listed": "Listed in the contract.",
    "accepted": "Accepted by a waiver.",
    None: "Not cleared.",
}


class Cut(NamedTuple):
    """The start of a list."""

    shown: Sequence[str]
    total: int

    @property
    def more(self) -> int:
        return self.total - len(self.shown)


class ShownWork(NamedTuple):
    work: Work | None
    files: Cut | None
    """None if it is not known which changed."""
    is_stale: bool
    fixed: Cut
    """These ran on the old code, and failed."""
    unbuilt: Cut
    """These could not be imported or built there."""
    skipped: int | None
    """None if no check counted tests."""
    already_failing: Cut
    had_uncommitted: bool
    """The state from before is more than its commit."""


def build(latest: Latest, criteria: list[Criterion], passing: list[Criterion], is_stale: bool) -> ShownWork:
    """Only a criterion that is `passing` now has tests that went from red to green."""
    work = latest["work"]
    files = work["changed_files"] if work else None
    fixed = {name for criterion in passing for name in criterion["fixed_tests"]}
    unbuilt = fixed.intersection(latest["unbuilt_tests"])
    counted = any(each["evidence"] and each["evidence"].get("tests") is not None for each in criteria)
    return ShownWork(
        work=work,
        files=Cut(files[:MOST_LISTED], work["changed_count"]) if work and files is not None else None,
        is_stale=is_stale,
        fixed=cut(sorted(fixed - unbuilt)),
        unbuilt=cut(sorted(unbuilt)),
        skipped=latest["skipped"] if counted else None,
        already_failing=cut(sorted({name for each in passing for name in each.get("already_failing", ())})),
        had_uncommitted=latest["had_uncommitted"],
    )


def cut(items: Sequence[str]) -> Cut:
    return Cut(items[:MOST_LISTED], len(items))


def gravest_first(edits: list[EditedTest]) -> list[EditedTest]:
    """So that a cut list loses harmless edits, and never hides a waived one behind them."""
    order = list(reversed(_CLEARED))
    return sorted(edits, key=lambda edit: order.index(edit["cleared"]))


def how_cleared(edit: EditedTest) -> str:
    return _CLEARED[edit["cleared"]]
