"""The ledger's tables. A change here needs a revision in `migrations/`."""

from typing import Any, ClassVar

from sqlalchemy import DDL, JSON, ForeignKey, Index, MetaData, Text, UniqueConstraint, event
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from central_brain.ledger import outbox
from central_brain.ledger.rules.proposal_change import ProposalChange

NEVER_REUSE_IDS = {"sqlite_autoincrement": True}
_DOCUMENT = JSON(none_as_null=True)
"""For a TypedDict of a feature above the ledger, which this module cannot name."""


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map: ClassVar = {
        str: Text,
        list[str]: JSON(none_as_null=True),
        dict[str, Any]: JSON,
        ProposalChange: JSON,
    }


class Record(Base):
    """A row with an identity between machines and an author. `revision` counts its changes."""

    __abstract__ = True

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-2)
    uuid: Mapped[str] = mapped_column(unique=True, sort_order=-1)
    human: Mapped[str]
    agent: Mapped[str | None]
    created_at: Mapped[str]
    updated_at: Mapped[str]
    revision: Mapped[int] = mapped_column(default=1)


class Editable(Record):
    """A record that changes. `edits` lets two ledgers merge it field by field: see `edits.py`."""

    __abstract__ = True

    edits: Mapped[Any | None] = mapped_column(JSON(none_as_null=True), sort_order=1)


class Project(Editable):
    __tablename__ = "projects"
    __table_args__ = NEVER_REUSE_IDS

    name: Mapped[str] = mapped_column(unique=True)
    root: Mapped[str | None] = mapped_column(unique=True)
    # Together these two recognise a repository that was moved.
    first_commit: Mapped[str | None]
    inode: Mapped[str | None] = mapped_column(index=True)
    muted: Mapped[bool] = mapped_column(default=False)


class ProjectClone(Base):
    """A further clone on this machine, which `project join` made part of a project."""

    __tablename__ = "project_clones"

    root: Mapped[str] = mapped_column(primary_key=True)
    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id"))
    inode: Mapped[str | None]


class Event(Base):
    """The append-only log. It holds no text of a knowledge entry, so a purge need not rewrite it."""

    __tablename__ = "events"
    __table_args__ = NEVER_REUSE_IDS

    seq: Mapped[int] = mapped_column(primary_key=True)
    uuid: Mapped[str] = mapped_column(unique=True)
    at: Mapped[str]
    kind: Mapped[str]
    subject: Mapped[str]
    goal_id: Mapped[int | None] = mapped_column(index=True)
    project_id: Mapped[int | None] = mapped_column(index=True)
    human: Mapped[str]
    agent: Mapped[str | None]
    conversation: Mapped[str | None] = mapped_column(index=True)
    data: Mapped[dict[str, Any]]


for _verb in ("update", "delete"):
    event.listen(
        Event.__table__,
        "after_create",
        DDL(  # type: ignore[no-untyped-call]
            f"CREATE TRIGGER events_no_{_verb} BEFORE {_verb.upper()} ON events "
            "BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END"
        ).execute_if(dialect="sqlite"),
    )


class Entry(Editable):
    """One piece of knowledge. Without a project it is global."""

    __tablename__ = "entries"
    __table_args__ = (Index(None, "category", "status", "project_id"), NEVER_REUSE_IDS)

    project_id: Mapped[int | None] = mapped_column(ForeignKey("projects.id"), index=True)
    category: Mapped[str]
    status: Mapped[str] = mapped_column(default="active")
    title: Mapped[str]
    digest: Mapped[str] = mapped_column(index=True)
    tags: Mapped[list[str]] = mapped_column(default=list)
    source: Mapped[str | None]
    title_key: Mapped[str | None] = mapped_column(index=True)
    superseded_by_id: Mapped[int | None] = mapped_column(index=True)
    reason: Mapped[str | None]  # Why it was forgotten.
    expires_at: Mapped[str | None]
    cited_path: Mapped[str | None]
    cited_digest: Mapped[str | None]
    aliases: Mapped[list[str] | None]
    text: Mapped[str]
    when_paths: Mapped[list[str] | None]
    when_commands: Mapped[list[str] | None]


class Link(Base):
    """A wikilink in an entry's text. It is resolved when read, so it may precede its target."""

    __tablename__ = "links"

    entry_id: Mapped[int] = mapped_column(ForeignKey("entries.id"), primary_key=True)
    target: Mapped[str] = mapped_column(primary_key=True, index=True)


class Credit(Record):
    """One time that an entry helped. The occasion is a goal, a standalone unit or a day."""

    __tablename__ = "credits"
    __table_args__ = (UniqueConstraint("entry_id", "occasion"),)

    entry_id: Mapped[int] = mapped_column(ForeignKey("entries.id"))
    occasion: Mapped[str]


class Proposal(Editable):
    __tablename__ = "proposals"
    __table_args__ = NEVER_REUSE_IDS

    project_id: Mapped[int | None] = mapped_column(ForeignKey("projects.id"))
    kind: Mapped[str]
    origin: Mapped[str]
    status: Mapped[str] = mapped_column(default="pending", index=True)
    key: Mapped[str] = mapped_column(index=True)  # Equal for equal changes, so that each is filed once.
    title: Mapped[str]
    reason: Mapped[str]
    change: Mapped[ProposalChange]
    created: Mapped[str | None]  # The UUID of the record that applying it made.


class Goal(Editable):
    __tablename__ = "goals"
    __table_args__ = (Index(None, "status", "active_seq"), NEVER_REUSE_IDS)

    project_id: Mapped[int | None] = mapped_column(ForeignKey("projects.id"))
    title: Mapped[str]
    objective: Mapped[str | None]
    paths: Mapped[list[str]] = mapped_column(default=list)
    status: Mapped[str] = mapped_column(default="draft")
    reason: Mapped[str | None]  # Why it is blocked, cancelled or forced.
    rules_version: Mapped[int | None]
    completion: Mapped[str | None]
    locked_at: Mapped[str | None]
    started_at: Mapped[str | None]
    ended_at: Mapped[str | None]
    active_at: Mapped[str]
    active_seq: Mapped[int] = mapped_column(default=0)
    lock_manifest: Mapped[str | None]
    uncommitted_tests: Mapped[list[str] | None]
    out_of_scope: Mapped[list[str] | None]  # Set when it completes.
    regressed: Mapped[list[str] | None]
    rechecked_at: Mapped[str | None]
    aliases: Mapped[list[str] | None]  # Its ids in the tool that it was imported from.
    used: Mapped[list[str] | None]  # UUIDs of the entries to credit when it completes.
    amended: Mapped[list[str] | None]  # A key of the contract, once for each change after lock.
    since: Mapped[str | None]
    refactor: Mapped[bool | None]
    changes_tests: Mapped[list[str] | None]
    agent_choices: Mapped[list[str] | None]  # Which of `since` and `changes_tests` an agent wrote.
    before: Mapped[Any | None] = mapped_column(_DOCUMENT)  # Names the files from before. It holds no code.
    old_since: Mapped[bool | None]  # `since` is older than the merge base with the default branch.
    assurance: Mapped[str | None]  # Set when it completes, as is `ending`.
    ending: Mapped[Any | None] = mapped_column(_DOCUMENT)  # Its doubts, and its edits to tests.
    brief: Mapped[str | None]  # For a brief contract, whether it came `before` the work or `after`.
    standing_file: Mapped[Any | None] = mapped_column(_DOCUMENT)  # The `.brain.toml` that counted at lock.


class GoalProject(Base):
    __tablename__ = "goal_projects"

    goal_id: Mapped[int] = mapped_column(ForeignKey("goals.id"), primary_key=True)
    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id"), primary_key=True, index=True)


class GoalWorktree(Base):
    """When a goal was last worked on in a worktree of this machine."""

    __tablename__ = "goal_worktrees"
    __table_args__ = (Index(None, "worktree", "seq"),)

    goal_id: Mapped[int] = mapped_column(ForeignKey("goals.id"), primary_key=True)
    worktree: Mapped[str] = mapped_column(primary_key=True)
    seq: Mapped[int]
    branches: Mapped[str | None]  # With spaces between them, the latest last.
    branch_since: Mapped[int | None]  # When it came to the latest, in nanoseconds.


class Requirement(Editable):
    """A line of a contract. A removed line stays, so its label is never reused."""

    __tablename__ = "requirements"
    __table_args__ = (UniqueConstraint("goal_id", "label"),)

    goal_id: Mapped[int] = mapped_column(ForeignKey("goals.id"))
    label: Mapped[str]
    type: Mapped[str]
    text: Mapped[str]
    optional: Mapped[bool] = mapped_column(default=False)
    verify: Mapped[str | None]
    command: Mapped[str | None]
    expect: Mapped[str | None]
    cwd: Mapped[str | None]
    timeout: Mapped[float | None]
    watch: Mapped[list[str]] = mapped_column(default=list)
    guard: Mapped[list[str]] = mapped_column(default=list)
    project_id: Mapped[int | None] = mapped_column(ForeignKey("projects.id"))
    removed: Mapped[bool] = mapped_column(default=False)
    changed_seq: Mapped[int] = mapped_column(default=0)
    imported: Mapped[bool | None]  # Its check came by import, and the owner has not accepted it.
    baseline: Mapped[str | None]  # The blob that lists what defines its check.
    accepted: Mapped[list[str] | None]  # Keys of the accepted changes to what defines its check.
    amendments: Mapped[int | None]  # How often it was changed after lock.
    results: Mapped[str | None]
    rehearse: Mapped[bool | None]
    before: Mapped[Any | None] = mapped_column(_DOCUMENT)  # If it runs in another project than its goal.
    standing: Mapped[bool | None]  # It is one of the project's standing checks.


class Blob(Base):
    """A guard baseline, a guarded file's masked text or a list of tests, stored once for all that need it."""

    __tablename__ = "blobs"

    digest: Mapped[str] = mapped_column(primary_key=True)
    content: Mapped[str]


class Question(Editable):
    __tablename__ = "questions"
    __table_args__ = (UniqueConstraint("goal_id", "label"),)

    goal_id: Mapped[int] = mapped_column(ForeignKey("goals.id"))
    label: Mapped[str]
    text: Mapped[str]
    recommended: Mapped[str | None]
    answer: Mapped[str | None]


class Acknowledgement(Editable):
    __tablename__ = "acknowledgements"
    __table_args__ = (UniqueConstraint("goal_id", "entry_id"),)

    goal_id: Mapped[int] = mapped_column(ForeignKey("goals.id"))
    entry_id: Mapped[int] = mapped_column(ForeignKey("entries.id"))
    mode: Mapped[str]
    reason: Mapped[str | None]


class Waiver(Record):
    """An amendment, exception, acceptance, approval or forced completion, with what it changed."""

    __tablename__ = "waivers"

    goal_id: Mapped[int] = mapped_column(ForeignKey("goals.id"), index=True)
    kind: Mapped[str]
    subject: Mapped[str]
    reason: Mapped[str]
    before: Mapped[dict[str, Any]] = mapped_column(default=dict)
    after: Mapped[dict[str, Any]] = mapped_column(default=dict)
    decision_id: Mapped[int | None] = mapped_column(ForeignKey("entries.id"), index=True)


class Work(Editable):
    """A unit of work. Without a goal it is standalone."""

    __tablename__ = "work"
    __table_args__ = (Index(None, "status", "project_id"), NEVER_REUSE_IDS)

    goal_id: Mapped[int | None] = mapped_column(ForeignKey("goals.id"), index=True)
    project_id: Mapped[int | None] = mapped_column(ForeignKey("projects.id"))
    title: Mapped[str]
    details: Mapped[str | None]
    status: Mapped[str] = mapped_column(default="open")
    assignee: Mapped[str | None]
    claimed_by: Mapped[str | None]
    claimed_in: Mapped[dict[str, Any]] = mapped_column(default=dict)
    claimed_at: Mapped[str | None]
    result: Mapped[str | None]
    reason: Mapped[str | None]  # Why it was last abandoned, or cancelled.
    done_seq: Mapped[int | None]
    aliases: Mapped[list[str] | None]  # Its ids in the tool that it was imported from.
    tags: Mapped[list[str] | None]


class WorkServes(Base):
    __tablename__ = "work_serves"

    work_id: Mapped[int] = mapped_column(ForeignKey("work.id"), primary_key=True)
    requirement_id: Mapped[int] = mapped_column(ForeignKey("requirements.id"), primary_key=True)


class WorkDependency(Base):
    __tablename__ = "work_dependencies"

    work_id: Mapped[int] = mapped_column(ForeignKey("work.id"), primary_key=True)
    depends_on_id: Mapped[int] = mapped_column(ForeignKey("work.id"), primary_key=True)


class Evidence(Record):
    __tablename__ = "evidence"

    requirement_id: Mapped[int] = mapped_column(ForeignKey("requirements.id"), index=True)
    seq: Mapped[int]
    source: Mapped[str]
    verdict: Mapped[str]
    type: Mapped[str | None]
    actual: Mapped[str | None]
    worktree: Mapped[str | None]
    fingerprint: Mapped[str | None]
    manifest: Mapped[str | None]
    command: Mapped[str | None]
    exit_code: Mapped[int | None]
    timed_out: Mapped[bool | None]
    duration: Mapped[float | None]
    tests: Mapped[int | None]
    problem: Mapped[str | None]
    output_bytes: Mapped[int | None]
    output_sha256: Mapped[str | None]
    written: Mapped[list[str] | None]  # Untracked files that this run was the first to write.
    follows: Mapped[list[str] | None]  # UUIDs of the edit, finished units and evidence that came before it.
    skipped: Mapped[int | None]
    names: Mapped[str | None]  # The blob that lists the tests which ran.
    lost_tests: Mapped[Any | None] = mapped_column(_DOCUMENT)
    rehearsal: Mapped[Any | None] = mapped_column(_DOCUMENT)
    red_run: Mapped[Any | None] = mapped_column(_DOCUMENT)
    already_failing: Mapped[Any | None] = mapped_column(_DOCUMENT)  # The tests that failed before too.


class Failure(Editable):
    __tablename__ = "failures"
    __table_args__ = NEVER_REUSE_IDS

    goal_id: Mapped[int | None] = mapped_column(ForeignKey("goals.id"), index=True)
    project_id: Mapped[int | None] = mapped_column(ForeignKey("projects.id"), index=True)
    resolved: Mapped[bool] = mapped_column(default=False)
    message: Mapped[str]
    command: Mapped[str | None]
    cwd: Mapped[str | None]  # Relative to the worktree.
    output: Mapped[str | None]
    imported: Mapped[bool | None]


class Solution(Record):
    __tablename__ = "solutions"

    failure_id: Mapped[int] = mapped_column(ForeignKey("failures.id"), index=True)
    verdict: Mapped[str]
    text: Mapped[str]
    reproduction: Mapped[str | None]


class Share(Base):
    """A project that replicates through a remote. Every `team_` table is this machine's own."""

    __tablename__ = "team_shares"

    project_id: Mapped[int] = mapped_column(ForeignKey("projects.id"), primary_key=True)
    via: Mapped[str]  # `git`, or a URL with no password.
    name: Mapped[str]  # The project's name at the remote.
    machine: Mapped[str]
    trust_checks: Mapped[bool] = mapped_column(default=False)
    position: Mapped[str | None]  # The last batch that was merged. None before the first.
    receiving: Mapped[bool] = mapped_column(default=False)  # True only inside a sync's transaction.
    members: Mapped[dict[str, Any]] = mapped_column(default=dict)  # When each person last sent something.
    release: Mapped[int | None]  # The schema that last tried the held records.
    synced_at: Mapped[str | None]
    tried_at: Mapped[str | None]
    problem: Mapped[str | None]


class Unsent(Base):
    """A change that the remote may lack. The triggers of `outbox.py` add these."""

    __tablename__ = "team_unsent"
    __table_args__ = (Index(None, "kind", "row_id"), NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    project_id: Mapped[int] = mapped_column(index=True)
    kind: Mapped[str]  # The row's table.
    row_id: Mapped[int]
    goal_id: Mapped[int | None] = mapped_column(index=True)


class SentBlob(Base):
    __tablename__ = "team_blobs"

    project_id: Mapped[int] = mapped_column(primary_key=True)
    digest: Mapped[str] = mapped_column(primary_key=True)


class Held(Base):
    """A teammate's record that is kept as it came, and is not merged yet."""

    __tablename__ = "team_held"
    __table_args__ = (UniqueConstraint("project_id", "digest"), NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    project_id: Mapped[int]
    digest: Mapped[str]
    uuid: Mapped[str | None] = mapped_column(index=True)
    goal: Mapped[str | None]  # The UUID of its goal.
    reason: Mapped[str]
    message: Mapped[str]
    text: Mapped[str]
    proposal_id: Mapped[int | None]  # For a rule, the proposal that lets it in.
    dismissed: Mapped[bool] = mapped_column(default=False)


class Contested(Base):
    """A record in which a sync found a conflict. The values that lost are in the record."""

    __tablename__ = "team_conflicts"

    project_id: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str] = mapped_column(primary_key=True)
    uuid: Mapped[str] = mapped_column(primary_key=True)


for _, _trigger in outbox.triggers():
    event.listen(Base.metadata, "after_create", DDL(_trigger))  # type: ignore[no-untyped-call]
