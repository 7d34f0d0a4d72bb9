"""A goal as the gates see it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypedDict

from central_brain.goals.rules.holders import Holder
from central_brain.proof.rules.assurance import Assurance, Doubt
from central_brain.proof.rules.rehearsed import Rehearsed, is_rehearsed

OPEN_STATUSES = ("draft", "locked", "active", "blocked")
UNFINISHED_WORK = ("open", "claimed")

Clearance = Literal["rehearsal", "listed", "accepted"]


class Item(NamedTuple):
    """Something that a finding can name: a question, a principle or a failure."""

    id: str
    text: str


class Edit(NamedTuple):
    """A change to what defines a check. Its id is the key that it is accepted or cleared under."""

    id: str
    text: str
    path: str = ""
    test: str | None = None
    kind: str = "changed"
    whole: str = ""
    """`text` with all of its diff, for whoever approves it."""
    is_loss: bool = False
    """It removes, skips or empties a test, which no run makes up for."""


class EditedTest(TypedDict):
    """An edit, as results show it. A change in the count of tests has no path."""

    criteria: list[str]
    path: str | None
    test: str | None
    change: str
    cleared: Clearance | None
    """None only in a forced goal."""


class Rehearsal(Rehearsed):
    basis: str
    """A digest of the files and guards that it was made on."""
    judged: list[str]
    """The keys of the edits that it knew of."""


class LostTests(TypedDict):
    """What a run lacks, beside the fullest one before it."""

    vanished: list[str]
    skipped: list[str]


class Ending(TypedDict):
    """What a goal completed with."""

    goal: str
    """Its id in the ledger that completed it."""
    doubts: list[Doubt]
    test_changes: list[EditedTest]


class StandingFile(TypedDict):
    """The `.brain.toml` that counted at lock."""

    source: Literal["before", "today"]
    digest: str
    strict: bool
    changed: bool
    """The work made it or changed it."""


class Waived(NamedTuple):
    """An amendment or an accepted change."""

    uuid: str
    kind: str
    subject: str
    before: Mapping[str, object]
    after: Mapping[str, object]

    @property
    def is_of_criteria(self) -> bool:
        return self.subject.startswith("C")


class Evidence(NamedTuple):
    seq: int
    source: str
    verdict: str
    fingerprint: str | None = None
    command: str | None = None
    tests: int | None = None
    timed_out: bool | None = None
    uuid: str = ""
    problem: str | None = None
    """Why a run failed."""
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
    guard_changes: tuple[Edit, ...] = ()
    removed_upstream: bool = False
    rehearse: bool | None = None
    rehearsal: Rehearsal | None = None
    """This and `lost_tests` are the latest evidence's, fresh or not."""
    lost_tests: LostTests | None = None
    standing: bool = False
    is_shared: bool = False
    """It is a standing check, and the goal's own as well."""
    awaits_acceptance: bool = False
    """Its check came by import, and may not run yet."""

    @property
    def is_own(self) -> bool:
        return self.is_shared or not self.standing

    @property
    def is_rehearsed(self) -> bool:
        return bool(self.check) and is_rehearsed(self.verify, self.rehearse)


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
    files_read: bool = False
    refactor: bool = False
    since: str | None = None
    old_since: bool = False
    """An agent chose a `since` that is older than the merge base with the default branch."""
    changes_tests: tuple[str, ...] = ()
    list_needs_owner: bool = False
    """An agent wrote `changes_tests`, and waivers are the owner's to make."""
    has_agent: bool = False
    """An agent took part, so edits to the files may be its own."""
    agents_waivers: tuple[Waived, ...] = ()
    approved: frozenset[str] = frozenset()
    """The keys of what the owner approved."""
    assurance: Assurance | None = None
    """This and `ending` are set once it has completed."""
    ending: Ending | None = None
    brief: str | None = None
    """For a brief contract, whether it came `before` the work or `after`."""
    by_agent: bool = False
    """An agent created it."""
    standing_file: StandingFile | None = None

    @property
    def came_after_the_work(self) -> bool:
        return self.brief == "after" or bool(self.since)

    @property
    def brief_unit(self) -> Unit | None:
        """The unit that `goal complete --run` finishes, while it is open and nobody else's."""
        unit = self.work[0] if self.brief and self.work else None
        return unit if unit and unit.status in UNFINISHED_WORK and not self.is_anothers(unit) else None

    def is_anothers(self, unit: Unit) -> bool:
        return bool(self.caller and unit.holder and not self.caller.may_succeed(unit.holder))

    @property
    def required(self) -> tuple[Criterion, ...]:
        return tuple(criterion for criterion in self.criteria if not criterion.optional)

    @property
    def unserved(self) -> tuple[Criterion, ...]:
        """The required criteria that still need a work unit."""
        served = {label for unit in self.work if unit.status != "cancelled" for label in unit.serves}
        return tuple(each for each in self.required if each.id not in served and not each.standing)
