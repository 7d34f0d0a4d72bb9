"""The commands that a host runs, and how to tell ours from the user's."""

import os
import re
import shlex
import sys
import sysconfig
from typing import Any, NamedTuple

from central_brain.core import shell
from central_brain.core.home import Env, expand_user

SERVER = "central-brain"
VARIABLES = ("BRAIN_HOME", "BRAIN_DB")
_MODULE = ["-P", "-m", "central_brain"]


class Wiring(NamedTuple):
    program: list[str]
    environment: dict[str, str]
    """BRAIN_HOME and BRAIN_DB, where they are not the defaults."""
    hook_flags: tuple[str, ...] = ()
    server_flags: tuple[str, ...] = ()
    brief: bool = False
    chooses_tools: bool = False
    """Whether `brief` also decides the server's `--tools`, which otherwise stay."""

    @property
    def hook(self) -> str:
        settings = [f"{name}={shell.quote(value)}" for name, value in self.environment.items()]
        return " ".join([*settings, shell.join(*self.program, "hook", *self.hook_flags)])


def program() -> list[str]:
    """This installation's `brain`, by absolute path."""
    beside = os.path.join(sysconfig.get_path("scripts"), "brain")
    for path in (os.path.abspath(sys.argv[0]), beside):
        if os.path.basename(path) == "brain" and os.path.isfile(path) and os.access(path, os.X_OK):
            return [path]
    return [sys.executable, *_MODULE]


def home_of(env: Env, environment: dict[str, str]) -> str:
    return environment.get("BRAIN_HOME") or expand_user(env, "~/.central-brain")


def is_ours(hook: Any) -> bool:
    """Whether it runs `brain hook` and nothing else, from wherever Brain was installed."""
    command = hook.get("command") if isinstance(hook, dict) else None
    try:
        words = shlex.split(command) if isinstance(command, str) else []
    except ValueError:
        return False
    while words and words[0].partition("=")[0] in VARIABLES:
        del words[0]
    if words[1:4] == _MODULE:
        words[:4] = ["brain"]
    return (
        words[1:2] == ["hook"]
        and os.path.basename(words[0]) == "brain"
        and all(re.fullmatch(r"--[\w=-]+", word) for word in words[2:])
    )
