"""The frontmatter of a record's note, in the order that it is written. A key that is None is left out."""

from typing import TypedDict


class RecordHeader(TypedDict):
    id: str
    uuid: str
    type: str
    """An entry's category, or `goal` or `failure`."""
    title: str
    project: str | None
    author: str
    human: str
    agent: str | None
    created: str
    updated: str
    aliases: list[str]


class EntryHeader(RecordHeader):
    expires: str | None
    source: str | None
    credits: int
    tier: str
    tags: list[str]
    when_paths: list[str] | None
    when_commands: list[str] | None


class GoalHeader(RecordHeader):
    status: str
    completion: str | None
    assurance: str | None
    ended: str | None


class FailureHeader(RecordHeader):
    status: str


ENTRY_KEYS = EntryHeader.__required_keys__
"""Any other key in an entry's note was added by a person."""
