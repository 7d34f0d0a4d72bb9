"""Where each host keeps its conversations."""

import json
import os
import re
import stat
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from central_brain.core.home import Env, expand_user
from central_brain.workspace import places

AGENTS = ("claude-code", "codex", "cursor", "pi")
# The variable that moves a host's folder, its default, and the subfolders that hold conversations.
_HOSTS = {
    "claude-code": ("CLAUDE_CONFIG_DIR", "~/.claude", ("projects",)),
    "codex": ("CODEX_HOME", "~/.codex", ("sessions", "archived_sessions")),
    "cursor": ("", "~/.cursor", ("projects",)),
    "pi": ("PI_CODING_AGENT_DIR", "~/.pi/agent", ("sessions",)),
}
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_CWD = re.compile(rb'(?<!\\)"cwd": ?("(?:[^"\\]|\\.){1,4096}")')
_CWD_WITHIN = 8 * 1024 * 1024


class Source(NamedTuple):
    agent: str
    path: str
    relative: str
    session: str
    stat: os.stat_result


def root(env: Env, agent: str) -> str:
    variable, default, _ = _HOSTS[agent]
    return os.path.abspath(expand_user(env, env.get(variable) or default))


def discover(env: Env, agent: str, errors: list[OSError] | None = None) -> Iterator[Source]:
    """Each regular file of each conversation, a transcript before its folder.

    No link below the top is followed.
    """
    top = root(env, agent)
    for subfolder in _HOSTS[agent][2]:
        if not os.path.isdir(start := os.path.join(top, subfolder)):
            continue
        for folder, children, names in os.walk(start, onerror=None if errors is None else errors.append):
            children.sort()
            for path in (os.path.join(folder, name) for name in sorted(names)):
                relative = path[len(top) + 1 :]
                try:
                    status = os.lstat(path)
                except FileNotFoundError:
                    continue
                if stat.S_ISREG(status.st_mode) and (session := _session(agent, relative.split(os.sep))):
                    yield Source(agent, path, relative, session, status)


def cwd_of(path: str) -> str | None:
    """The working directory that a transcript names first."""
    with open(path, "rb") as file:
        seen = b""
        while len(seen) < _CWD_WITHIN and (more := file.read(max(len(seen), 1 << 14))):
            seen += more
            if found := _CWD.search(seen):
                try:
                    return str(json.loads(found[1])).replace("\0", "")
                except ValueError:
                    return None
    return None


def is_muted(agent: str, relative: str, cwd: str | None, muted_roots: Sequence[str]) -> bool:
    """With no working directory only the folder's lossy name is known, so a name that may be muted is."""
    if not muted_roots:
        return False
    if cwd:
        folders = (cwd, os.path.realpath(cwd), places.locate(cwd).root)
        return any(f"{folder}/".startswith(f"{muted}/") for folder in folders for muted in muted_roots)
    name = slug_of(relative.split(os.sep)[1])
    return agent != "codex" and any(f"{name}-".startswith(f"{slug_of(muted)}-") for muted in muted_roots)


def slug_of(path: str) -> str:
    return re.sub(r"[^A-Za-z0-9]+", "-", path).strip("-")


def _session(agent: str, parts: list[str]) -> str | None:
    if agent == "claude-code":
        return _stem(parts[2]) if len(parts) > 2 and parts[2] != "memory" else None
    if agent == "cursor":
        return _stem(parts[3]) if len(parts) > 3 and parts[2] == "agent-transcripts" else None
    name = parts[2] if agent == "pi" and len(parts) > 2 else parts[-1]
    found = _UUID.search(name)
    return found[0] if found else _stem(name).rpartition("_")[2]


def _stem(name: str) -> str:
    return name.partition(".")[0] or name
