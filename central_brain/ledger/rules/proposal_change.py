"""The document in a proposal's `change` column. Entries are named by UUID, which holds on every machine."""

from typing import Literal, TypedDict

WaiverKind = Literal["amendment", "exception", "accepted_change", "approval", "forced_completion"]


class EntryFields(TypedDict, total=False):
    """The entry to add. Once it is filed, it has at least a text, a title, a category and tags."""

    text: str
    title: str
    category: str
    tags: list[str]
    source: str | None
    expires_at: str | None
    cited_path: str | None
    cited_digest: str | None
    aliases: list[str] | None
    when_paths: list[str]
    when_commands: list[str]


class FailureFields(TypedDict):
    """A failure with the fix that worked. `source` says where that was seen."""

    message: str
    solution: str
    source: str


class Keyed(TypedDict):
    """An edit to the tests, or a doubt. The key changes whenever it does."""

    key: str
    text: str


class WaiverFields(TypedDict):
    """A waiver that an agent asks for, or has made."""

    goal: str
    worktree: str
    """Where the agent's files are."""
    kind: WaiverKind
    subject: str
    record: str | None
    """The line of the contract, or the principle."""
    of_a_line: bool
    amendments: int
    """How often what it amends had been amended when it was filed."""
    before: dict[str, object]
    after: dict[str, object]
    edits: list[Keyed]
    made: list[str]
    """The agents' waivers that it covers, which are in force already."""
    doubts: list[Keyed]


class ProposalChange(TypedDict, total=False):
    """`entry` or `keep` takes the place of the entries in `replaces`; with neither, they are retired.

    `failure` adds a failure, and `waiver` changes a goal. Every change has `replaces`, but that of a purged
    proposal is empty.
    """

    replaces: list[str]
    keep: str
    entry: EntryFields
    failure: FailureFields
    waiver: WaiverFields
