"""Whether the archive is keeping up with each host, and whether it holds what they have deleted."""

import os
import tempfile
from contextlib import suppress
from typing import Literal, TypedDict

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.home import Env, Home
from central_brain.history import archive, archive_copies, conversations, copying, recording
from central_brain.history.archive import Held, Manifest
from central_brain.history.conversations import Conversation
from central_brain.history.transcripts import sources

RECORD = "brain history record"
SHOWN = 10
Status = Literal["stale", "unknown", "fresh"]
_WORST_FIRST: tuple[Status, ...] = ("stale", "unknown", "fresh")


class AgentHealth(TypedDict):
    agent: str
    status: Status
    reason: str
    fix: str | None
    on_host: int
    waiting: int
    archived_conversations: int
    deleted_conversations: int
    deleted_files: int
    deleted_ids: list[str]
    holds_all_deleted: bool | None
    incomplete: list[str]


class Health(TypedDict):
    ok: bool
    status: Status
    captured_at: str | None
    agents: list[AgentHealth]
    not_installed: list[str]
    next: str | None


def health(call: Call, *, strict: bool = False) -> Health:
    manifest, last = archive.load(call.home), archive.last_pass(call.home)
    archived, muted = conversations.archived(manifest), recording.muted_roots(call.home)
    agents, absent = [], []
    for agent in sources.AGENTS:
        own = [one for one in archived if one.agent == agent]
        if own or os.path.lexists(sources.root(call.env, agent)):
            counts = last["agents"].get(agent) if last else None
            agents.append(_agent(call, agent, own, manifest, counts, muted))
        else:
            absent.append(agent)
    statuses = {agent["status"] for agent in agents} or {"unknown"}
    status = next(status for status in _WORST_FIRST if status in statuses)
    return {
        "ok": status == "fresh" or not strict,
        "status": status,
        "captured_at": last["at"] if last else None,
        "agents": agents,
        "not_installed": absent,
        "next": next((agent["fix"] for agent in agents if agent["fix"]), None),
    }


def _agent(
    call: Call,
    agent: str,
    own: list[Conversation],
    manifest: Manifest,
    last: archive.AgentCounts | None,
    muted: list[str],
) -> AgentHealth:
    errors: list[OSError] = []
    found = list(sources.discover(call.env, agent, errors))
    waiting = _waiting(call.home, found, manifest, muted)
    present = conversations.on_host(call.env, agent)
    gone = {one.id: files for one in own if (files := conversations.deleted(one, present))}
    deleted = [held for files in gone.values() for held in files]
    damaged = archive_copies.damaged(call.home, deleted)
    incomplete = sorted({*damaged, *(held.file for held in deleted if _was_cut_short(held))})
    status, reason, fix = _verdict(call.env, agent, last, waiting, len(damaged), errors)
    return {
        "agent": agent,
        "status": status,
        "reason": reason,
        "fix": fix,
        "on_host": len(found),
        "waiting": waiting,
        "archived_conversations": len(own),
        "deleted_conversations": len(gone),
        "deleted_files": len(deleted),
        "deleted_ids": list(gone)[:SHOWN],
        "holds_all_deleted": not incomplete if last or deleted else None,
        "incomplete": [archive.path(call.home, file) for file in incomplete[:SHOWN]],
    }


def _verdict(
    env: Env, agent: str, last: archive.AgentCounts | None, waiting: int, damaged: int, errors: list[OSError]
) -> tuple[Status, str, str | None]:
    """The status, its reason, and the command that would mend it."""
    root = sources.root(env, agent)
    if damaged:
        return "stale", f"Deleted files whose archived copy fails its hash: {damaged}.", "brain doctor"
    if not (os.path.isdir(root) and os.access(root, os.R_OK | os.X_OK)):
        return "unknown", f"{root} is missing or cannot be read.", "brain history restore --list"
    if errors:
        folder = str(errors[0].filename)
        return "unknown", f"{folder} cannot be read.", shell.join("ls", "-ld", folder)
    if last is None:
        return "unknown", "No pass has recorded this agent.", RECORD
    if waiting:
        return "stale", f"Files that are new or changed since the last pass: {waiting}.", RECORD
    if last["errors"]:
        return "unknown", "The last pass could not read everything.", RECORD
    return "fresh", "Nothing has changed since the last pass.", None


def _waiting(home: Home, found: list[sources.Source], manifest: Manifest, muted: list[str]) -> int:
    changed = [source for source in found if not _is_held(home, source, manifest)]
    if not muted:
        return len(changed)
    # A conversation's other files are muted with its transcript.
    folders = {held.session: held.cwd for held in manifest.latest.values() if held.cwd}
    for source in changed:
        if source.session not in folders and source.agent != "cursor" and (cwd := _cwd(home, source)):
            folders[source.session] = cwd
    return sum(
        not sources.is_muted(one.agent, one.relative, folders.get(one.session), muted) for one in changed
    )


def _is_held(home: Home, source: sources.Source, manifest: Manifest) -> bool:
    names = {source.relative, source.relative.removesuffix(".zst")}
    found = (manifest.latest.get((source.agent, name)) for name in names)
    signature = copying.signature(source)
    return any(held and held.stat == signature and archive.looks_untouched(home, held) for held in found)


def _cwd(home: Home, source: sources.Source) -> str | None:
    with suppress(OSError):
        if source.relative.endswith(".jsonl"):
            return sources.cwd_of(source.path)
        if source.relative.endswith(".jsonl.zst"):
            import zstandard

            with (
                suppress(zstandard.ZstdError),
                zstandard.open(source.path, "rb") as packed,
                tempfile.NamedTemporaryFile(dir=home.folder(), prefix="unpacking-") as start,
            ):
                start.write(packed.read(archive.CHUNK))
                start.flush()
                return sources.cwd_of(start.name)
    return None


def _was_cut_short(held: Held) -> bool:
    """The source ended in half a line when it was last read."""
    return not held.unpacked and held.taken < held.source_size
