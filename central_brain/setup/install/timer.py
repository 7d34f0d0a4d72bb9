"""One timer serves every host. A comment in its files says which hosts asked for it."""

import json
import os
import re
from contextlib import suppress
from typing import NamedTuple

from central_brain.core.call import Call
from central_brain.core.home import Env, expand_user
from central_brain.setup.hosts import files, timers
from central_brain.setup.hosts.wiring import Wiring
from central_brain.setup.install.plan import Change, Receipt

_LABEL = "Written by brain install:"
_MARK = re.compile(rf"{_LABEL} (\{{.*\}})")
_FOLDER_VARIABLES = ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "PI_CODING_AGENT_DIR")


class _Mark(NamedTuple):
    hosts: dict[str, dict[str, str]]
    """Each host that asked, with the variables that moved transcripts in the shell that installed it."""
    folders: list[str]
    """The folders that Brain created."""

    @property
    def text(self) -> str:
        # An XML comment may not hold two hyphens in a row.
        return f"{_LABEL} " + json.dumps(self._asdict(), sort_keys=True).replace("--", r"\u002d\u002d")


def is_wanted_by(env: Env, host: str) -> bool:
    return host in _installed(env).hosts


def plan_adding(call: Call, host: str, wiring: Wiring) -> list[Change]:
    env = call.env
    manager, before = timers.native(env), _installed(env)
    moved = {name: _absolute(env, value) for name in _FOLDER_VARIABLES if (value := env.get(name))}
    mark = _Mark(before.hosts | {host: moved}, files.missing_folders(manager.paths[0]) or before.folders)
    environment = {"HOME": _absolute(env, "~"), "BRAIN_HOME": call.home.root} | wiring.environment
    for variables in (*mark.hosts.values(), moved):
        environment |= variables
    texts = manager.texts([*wiring.program, "history", "record"], environment, mark.text)
    changes = [_change(path, text, mark) for path, text in zip(manager.paths, texts, strict=True)]
    for change in changes:
        if change.before and not _MARK.search(change.before):
            raise files.UnusableFileError(change.path, "was not written by Brain, and is in the timer's way")
    return changes


def plan_removal(env: Env, host: str) -> list[Change]:
    """Take the host off the list. The last one takes the files with it."""
    mark = _installed(env)
    if mark.hosts.pop(host, None) is None:
        return []
    return [
        _change(path, text.replace(found[0], mark.text) if mark.hosts else None, mark)
        for path in timers.native(env).paths
        if (found := _MARK.search(text := files.read(path) or ""))
    ]


def start(call: Call) -> str:
    call.home.folder("logs")
    if command := timers.native(call.env).start():
        return f"The timer is written, but could not be started. Run `{command}`."
    return f"The timer archives transcripts every {timers.MINUTES} minutes."


def finish_removal(env: Env, changes: list[Change]) -> list[str]:
    """Stop the timer if its files are gone. Returns what to tell the user."""
    if not changes:
        return []
    if hosts := _installed(env).hosts:
        return [f"The timer stays, for {' and '.join(hosts)}."]
    command = timers.native(env).stop()
    for folder in changes[0].receipt.folders:
        with suppress(OSError):  # It holds someone else's files by now.
            os.rmdir(folder)
    advice = f" If it is still loaded, run `{command}`." if command else ""
    return [f"The timer is removed, and the archive stays.{advice}"]


def _installed(env: Env) -> _Mark:
    for path in timers.native(env).paths:
        with suppress(OSError, ValueError, TypeError):
            if os.path.isfile(path) and (found := _MARK.search(files.read(path) or "")):
                mark = _Mark(**json.loads(found[1]))
                return _Mark(dict(mark.hosts), list(mark.folders))
    return _Mark({}, [])


def _change(path: str, text: str | None, mark: _Mark) -> Change:
    return Change(path, files.read(path), text, Receipt(None, mark.folders, {}))


def _absolute(env: Env, path: str) -> str:
    return os.path.abspath(expand_user(env, path))
