"""The document in a proposal's `change` column. Entries are named by UUID, which holds on every machine."""

from typing import TypedDict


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


class FailureFields(TypedDict):
    """A failure with the fix that worked. `source` says where that was seen."""

    message: str
    solution: str
    source: str


class ProposalChange(TypedDict, total=False):
    """`entry` or `keep` takes the place of the entries in `replaces`; with neither, they are retired.

    `failure` adds a failure. Every change has `replaces`, but that of a purged proposal is empty.
    """

    replaces: list[str]
    keep: str
    entry: EntryFields
    failure: FailureFields
