"""The shapes of what a harvest or a dream reports."""

from typing import Literal, TypedDict

from central_brain.learning import models

Origin = Literal["harvest", "dream"]
Verdict = Literal["kept", "rejected", "skipped", "unreviewed"]


class HarvestInput(TypedDict):
    since: str | None
    conversations: list[str]
    messages: int
    characters: int
    batches: int


class DreamInput(TypedDict):
    entries: int
    findings: int
    batches: int
    withheld: int
    left_over: int


class Proposed(TypedDict):
    id: str | None
    """None unless it was filed."""
    kind: str
    title: str
    verdict: Verdict
    reason: str


class Report(TypedDict):
    """As it is stored in BRAIN_HOME/reports."""

    kind: Origin
    created_at: str
    ok: bool
    engine: str | None
    refuter: Literal["absent", "present", "not_needed"]
    input: HarvestInput | DreamInput
    proposals: list[Proposed]
    counts: dict[Verdict, int]
    applied: list[str]
    cost: models.ReportedCost
    undo: list[str]
    problems: list[str]


class SavedReport(Report):
    report: str
    """Its file."""
    next: str | None


class DryRun(TypedDict):
    ok: bool
    input: HarvestInput | DreamInput
    requests: list[models.Outgoing]
