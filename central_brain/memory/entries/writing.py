"""Adding and forgetting entries. What an agent may not decide alone becomes a proposal."""

import os
import re
from typing import TypedDict

from central_brain.core import refs
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.home import expand_user
from central_brain.core.text import some, title_of
from central_brain.ledger import registering
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import reading
from central_brain.ledger.schema import Entry
from central_brain.ledger.transactions import Transaction, transaction
from central_brain.memory.entries import credit, storing, tying
from central_brain.memory.entries.reading import FullEntry, full
from central_brain.memory.proposals import queue, showing
from central_brain.memory.queries import entries, entry_records, overtaken
from central_brain.memory.rules import similarity
from central_brain.memory.rules.digests import digest_of
from central_brain.search import keywords

_LINE_REFERENCE = re.compile(r"(?:::.*|:\d+(?:[-:]\d+)?|#.*)$")
_COMPARED = 10


class Similar(TypedDict):
    id: str
    ref: str
    title: str


class Added(FullEntry):
    duplicate: bool
    similar: list[Similar]


def add(
    call: Call,
    *,
    text: str,
    title: str | None,
    category: str | None,
    tags: list[str],
    source: str | None,
    expires: str | None,
    project: str | None,
    global_: bool,
    supersedes: int | None,
    propose: bool,
    when_paths: list[str],
    when_commands: list[str],
) -> Added | queue.Asked:
    if project and global_:
        raise BrainError("invalid_input", "An entry is global or belongs to a project, not both.")
    draft = Entry(text=text, title=title, source=source, expires_at=expires)
    draft.when_commands = tying.commands(when_commands)
    with transaction(call) as tx:
        draft.when_paths = tying.paths(tx, when_paths)
        old = [storing.require_active(tx, storing.existing(tx, supersedes))] if supersedes else []
        # A correction keeps the place of what it corrects, unless told otherwise.
        inherits_scope = old and not project
        draft.project_id = (
            None if global_ else old[0].project_id if inherits_scope else registering.for_write(tx, project)
        )
        draft.category = category or (old[0].category if old else "fact")
        draft.tags = list(dict.fromkeys(tags or (old[0].tags if old else [])))
        if old:
            _inherit(tx, draft, old[0])
        _cite(tx, draft)
        if not old and (same := storing.twin(tx, draft, any_category=category is None)):
            _repeat(tx, same, draft)
            return {**full(tx, same.id), "duplicate": True, "similar": []}
        if why := "It was added with --propose." if propose else needs_owner(call, draft, old):
            fields = showing.fields_of(draft)
            return queue.ask(tx, "add", why, project_id=draft.project_id, replaces=old, entry=fields)
        entry = storing.store(tx, draft, old)
        if old and old[0].digest == entry.digest:
            credit.carry_over(tx, old, entry)
    with reading(call) as reader:
        stored = full(reader, entry.id)
        older = entry_records.live_among(reader.db, overtaken.by(reader.db, entry.id))
        similar = {each.id: each for each in (*older, *_near_duplicates(reader.db, entry))}
    if older:
        names = some([f"K{each.id}" for each in older])
        call.notices.append(f"This may overtake {names}, now flagged. `brain lint` proposes to supersede it.")
    return {
        **stored,
        "duplicate": entry is not draft,
        "similar": [
            {"id": f"K{each.id}", "ref": refs.of("K", each.uuid), "title": each.title}
            for each in similar.values()
        ],
    }


def forget(call: Call, *, id: int, reason: str | None) -> FullEntry | queue.Asked:
    with transaction(call) as tx:
        entry = storing.existing(tx, id)
        if entry.status != "forgotten":
            storing.require_active(tx, entry)
            if not call.is_owner and entry.agent != call.agent:
                why = reason or f"{call.agent} asked to forget what it did not write."
                return queue.ask(tx, "retire", why, project_id=entry.project_id, replaces=[entry])
            storing.hide(tx, entry, reason)
        return full(tx, entry.id)


def _inherit(tx: Transaction, draft: Entry, old: Entry) -> None:
    """A correction keeps the title, expiry and ties. It keeps the source only if the text is the same."""
    if not draft.title and old.title != title_of(old.text):
        draft.title = old.title
    draft.when_paths = draft.when_paths or old.when_paths
    draft.when_commands = draft.when_commands or old.when_commands
    if not entries.is_expired(tx.db, old.id):
        draft.expires_at = draft.expires_at or old.expires_at
    if digest_of(draft.text) == old.digest:
        draft.source = draft.source or old.source


def needs_owner(call: Call, draft: Entry, old: list[Entry]) -> str | None:
    if call.is_owner:
        return None
    if draft.project_id is None and draft.category in ("principle", "preference"):
        return f"A global {draft.category} needs the owner."
    if old and old[0].category == "principle":
        return "Changing a principle needs the owner."
    return "Changing what a person wrote needs the owner." if old and old[0].agent is None else None


def _cite(tx: Transaction, draft: Entry) -> None:
    """If the source names a file, note its content, so that a later change can be flagged."""
    words = [draft.source, *draft.source.split()[:5]] if draft.source else []
    for name in (_LINE_REFERENCE.sub("", word[:1000].strip("`,;()")) for word in words):
        for base in (tx.call.cwd, tx.place.worktree):
            path = os.path.normpath(os.path.join(base, expand_user(tx.call.env, name)))
            if digest := entries.file_digest(path):
                inside = tx.worktree_of(draft.project_id)
                relative = os.path.relpath(path, inside or tx.place.worktree)
                draft.cited_path = relative if inside and not relative.startswith("..") else path
                draft.cited_digest = digest
                return


def _repeat(tx: Transaction, same: Entry, draft: Entry) -> None:
    """Saying it again adds its tags and ties, and confirms it against the file that it cites."""
    tags = list(dict.fromkeys([*same.tags, *draft.tags]))
    may_confirm = draft.cited_path == same.cited_path and (same.agent or tx.call.is_owner)
    digest = draft.cited_digest if may_confirm else same.cited_digest
    before = (same.tags, same.cited_digest, same.when_paths, same.when_commands)
    storing.add_ties(same, draft)
    if (tags, digest, same.when_paths, same.when_commands) != before:
        same.tags, same.cited_digest = tags, digest
        tx.log("knowledge.repeated", f"K{same.id}", of=same)
    if newer := overtaken.newer_than(tx.db, [same.id]).get(same.id):
        tx.call.notices.append(
            f"K{newer} says otherwise. If K{same.id} holds again, add --supersedes K{newer}"
        )
    if any(
        getattr(draft, key) not in (None, getattr(same, key)) for key in ("title", "source", "expires_at")
    ):
        tx.call.notices.append(
            f"K{same.id} keeps its title, source and expiry. To change them: --supersedes K{same.id}"
        )


def _near_duplicates(db: Connection, entry: Entry) -> list[entry_records.EntryRecord]:
    candidates = keywords.entries_like(db, entry.text, entry.project_id, _COMPARED)
    others = entry_records.live_among(db, [number for number in candidates if number != entry.id])
    return [other for other in others if similarity.similarity(entry.text, other.text) >= similarity.NEAR]
