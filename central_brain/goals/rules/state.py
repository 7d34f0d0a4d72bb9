"""A goal as the gates see it."""

from typing import NamedTuple

from central_brain.goals.rules.holders import Holder

OPEN_STATUSES = ("draft", "locked", "active", "blocked")
UNFINISHED_WORK = ("open", "claimed")


class Item(NamedTuple):
    """Something that a finding can name: a question, a principle, a failure or a change."""

    id: str
    text: str


class Evidence(NamedTuple):
    seq: int
    source: str
    verdict: str
    fingerprint: str | None = None
    command: str | None = None
    tests: int | None = None
    timed_out: bool | None = None
    uuid: str = ""
    set_aside: bool = False
    """By a merge, which found that it must not count as the latest."""


class Criterion(NamedTuple):
    id: str
    claim: str
    verify: str | None = None
    optional: bool = False
    check: str | None = None
    changed_seq: int = 0
    evidence: tuple[Evidence, ...] = ()
    """Oldest first, after any that is set aside."""
    accepted: tuple[str, ...] = ()
    expect: str | None = None
    changed_files: tuple[str, ...] = ()
    """Since the latest evidence. This and `guard_changes` are empty until the files are read."""
    guard_changes: tuple[Item, ...] = ()
    removed_upstream: bool = False


class Unit(NamedTuple):
    id: str
    title: str
    status: str = "open"
    serves: tuple[str, ...] = ()
    done_seq: int | None = None
    waits_for: tuple[str, ...] = ()
    holder: Holder | None = None
    """Of a claim that has not lapsed."""
    assignee: str | None = None


class GoalState(NamedTuple):
    id: str
    status: str = "draft"
    rules_version: int | None = None
    objective: str | None = None
    scope: tuple[str, ...] = ()
    criteria: tuple[Criterion, ...] = ()
    work: tuple[Unit, ...] = ()
    open_questions: tuple[Item, ...] = ()
    unacknowledged: tuple[Item, ...] = ()
    exceptions: tuple[Item, ...] = ()
    open_failures: tuple[Item, ...] = ()
    out_of_scope: tuple[str, ...] = ()
    uncommitted_tests: tuple[str, ...] = ()
    caller: Holder | None = None
    """Who is told what to do next."""

    def is_anothers(self, unit: Unit) -> bool:
        return bool(self.caller and unit.holder and not self.caller.may_succeed(unit.holder))

    @property
    def required(self) -> tuple[Criterion, ...]:
        return tuple(criterion for criterion in self.criteria if not criterion.optional)
