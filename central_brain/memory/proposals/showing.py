"""Listing proposals, and showing one as a diff."""

from difflib import unified_diff
from typing import TYPE_CHECKING

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import Reader, reading
from central_brain.ledger.rows import Listing
from central_brain.ledger.rules.proposal_change import EntryFields, ProposalChange
from central_brain.memory.queries import entries, entry_records, proposals

if TYPE_CHECKING:
    from central_brain.ledger.schema import Entry


class FullProposal(proposals.ShortProposal):
    uuid: str
    project: str | None
    replaces: list[str]
    diff: str
    next: str | None


class OutdatedProposal(FullProposal):
    outdated: str
    """Why it can no longer be applied."""


def list_proposals(
    call: Call, *, status: str, project: str | None, all_projects: bool, limit: int, offset: int
) -> Listing[proposals.ShortProposal]:
    with reading(call) as reader:
        scope = reader.scope("project_id", project, all_projects)
        return proposals.oldest(reader.db, scope, None if status == "all" else status, limit, offset)


def full(reader: Reader, number: int) -> FullProposal | OutdatedProposal:
    short = proposals.short(reader.db, number)
    uuid, project_id, change = proposals.contents(reader.db, number)
    old = [
        found for each in change.get("replaces", []) if (found := entry_records.with_uuid(reader.db, each))
    ]
    kept = entry_records.with_uuid(reader.db, change["keep"]) if "keep" in change else None
    new = fields_of(kept) if kept else change.get("entry")
    labels, project = [f"K{entry.id}" for entry in old], reader.project_name(project_id)
    before = [line for each in old for line in _lines(fields_of(each), reader.project_name(each.project_id))]
    after = _lines(new, project) if new else []
    for key, text in change.get("failure", {}).items():
        after += f"{key}: {text}".splitlines()
    diff = unified_diff(before, after, ", ".join(labels) or "nothing", "proposed", n=1000, lineterm="")
    shown: FullProposal = {
        **short,
        "uuid": uuid,
        "project": project,
        "replaces": labels,
        "diff": "\n".join(diff),
        "next": shell.brain("proposal apply", short["id"]) if short["status"] == "pending" else None,
    }
    if short["status"] == "pending" and (cause := _outdated(reader.db, change)):
        shown["next"] = shell.brain("proposal reject", short["id"])
        return OutdatedProposal(**shown, outdated=cause)
    return shown


def _outdated(db: Connection, change: ProposalChange) -> str | None:
    kept = change.get("keep")
    for uuid in filter(None, (*change.get("replaces", ()), kept)):
        if not (entry := entry_records.with_uuid(db, uuid)):
            return "it names an entry that is not in this ledger"
        if entry.status != "active":
            return f"K{entry.id} is now {entry.status}"
        if uuid == kept and entries.is_expired(db, entry.id):
            return f"K{entry.id} is now expired"
    return None


def fields_of(entry: "Entry | entry_records.EntryRecord") -> EntryFields:
    """What a proposal holds of an entry."""
    fields: EntryFields = {
        "text": entry.text,
        "title": entry.title,
        "category": entry.category,
        "tags": entry.tags,
        "source": entry.source,
        "expires_at": entry.expires_at,
        "cited_path": entry.cited_path,
        "cited_digest": entry.cited_digest,
        "aliases": entry.aliases,
    }
    # An earlier release refuses a proposal with a key that it does not know.
    if entry.when_paths:
        fields["when_paths"] = entry.when_paths
    if entry.when_commands:
        fields["when_commands"] = entry.when_commands
    return fields


def _lines(fields: EntryFields, project: str | None) -> list[str]:
    header = {
        "title": fields.get("title"),
        "category": fields.get("category"),
        "tags": ", ".join(fields["tags"]) if fields.get("tags") else None,
        "source": fields.get("source"),
        "expires_at": fields.get("expires_at"),
        "when_paths": ", ".join(fields.get("when_paths") or ()),
        "when_commands": ", ".join(fields.get("when_commands") or ()),
    }
    lines = [f"{key}: {value}" for key, value in header.items() if fields.get(key)]
    return [*lines, f"scope: {project or 'global'}", "", *fields["text"].splitlines()]
