"""The archive as conversations: which files make up each one, and which of them the host still has."""

import os
from typing import NamedTuple

from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.home import Env, expand_user
from central_brain.history import archive
from central_brain.history.archive import Held, Manifest
from central_brain.history.transcripts import sources


class Conversation(NamedTuple):
    agent: str
    id: str
    files: list[Held]


def archived(manifest: Manifest) -> list[Conversation]:
    """The latest generation of each file, by conversation, most recently written first."""
    found: dict[tuple[str, str], dict[str, Held]] = {}
    for held in sorted(manifest.latest.values(), key=lambda held: (held.changed_ns, not held.unpacked)):
        found.setdefault((held.agent, held.session), {})[_identity(held.agent, held.relative)] = held
    grouped = [Conversation(*key, [files[name] for name in sorted(files)]) for key, files in found.items()]
    return sorted(grouped, key=lambda one: (-max(held.modified_ns for held in one.files), one.id))


def on_host(env: Env, agent: str) -> set[str]:
    """The names of the files that the host has now."""
    return {_identity(agent, source.relative) for source in sources.discover(env, agent)}


def deleted(conversation: Conversation, present: set[str]) -> list[Held]:
    """The conversation's files that are not among those that `on_host` found."""
    return [held for held in conversation.files if _identity(held.agent, held.relative) not in present]


def _identity(agent: str, relative: str) -> str:
    """Codex moves and compresses a rollout, and it is still the same file."""
    name = relative.removesuffix(".zst")
    return os.path.basename(name) if agent == "codex" else name


def cited_file(call: Call, manifest: Manifest, file: str) -> Held:
    """The file that a citation names, or a path from the archive's top or from the caller's folder."""
    top = os.path.realpath(archive.path(call.home))
    for base in (top, call.cwd) if "\0" not in file else ():
        real = os.path.realpath(os.path.join(base, expand_user(call.env, file)))
        if held := manifest.files.get(os.path.relpath(real, top)):
            return held
    message = "That is not a file of the archive. Give the `file` of a search result."
    raise BrainError("not_found", message, "brain history recent")
