"""A record that needs the owner, and its reasons."""

from collections.abc import Sequence
from typing import NamedTuple

from central_brain.surfaces.viewer.whereabouts import Step

KINDS = {
    "regressed": "regressed",
    "weakened": "tests weakened",
    "unproved": "unproved claim",
    "unreadable": "files unreadable",
    "blocked": "blocked",
    "gone": "worktree gone",
    "waiver": "waiver",
    "sync_failed": "sync failed",
    "sync_conflict": "sync conflict",
    "sync_held": "held record",
    "weak": "weak evidence",
    "stale": "stale evidence",
    "idle": "idle",
}
"""Each kind of reason and its label, the most pressing first."""


class Reason(NamedTuple):
    kind: str
    why: str
    command: str | None = None

    @property
    def rank(self) -> int:
        return list(KINDS).index(self.kind)


class Need(NamedTuple):
    id: str | None
    """Of the record to link to."""
    title: str
    project: str | None
    folder: str | None
    """Where its commands must run."""
    reasons: Sequence[Reason]
    """The most pressing first."""
    detour: Step | None = None
    """It is offered in place of the reasons' commands."""
