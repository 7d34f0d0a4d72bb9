"""Run a command in a network that has only loopback, where `claude` and `codex` talk to a scripted model.

The command may be a client, or `brain`, which then finds both clients on its PATH. If the network cannot be
made, nothing is started.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
from dataclasses import asdict, dataclass, field
from pathlib import Path

from tests.clients import mock_model
from tests.support import BRAIN

ROOT = Path(__file__).parents[2]
MOCK_URL = f"http://127.0.0.1:{mock_model.PORT}"
SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin"
PROGRAMS = {
    "claude": "@anthropic-ai/claude-code-linux-*/claude",
    "codex": "@openai/codex-linux-*/vendor/*/bin/codex",
}
OFFLINE_ENVIRONMENT = {
    "ANTHROPIC_API_KEY": "made-up-key",
    "ANTHROPIC_BASE_URL": MOCK_URL,
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "DISABLE_AUTOUPDATER": "1",
    "DISABLE_ERROR_REPORTING": "1",
    "DISABLE_TELEMETRY": "1",
    "MOCK_API_KEY": "made-up-key",
}
# Given on the command line, so that the scratch config.toml holds only what is under test.
OFFLINE_CODEX = (
    'model_provider="mock"',
    f'model_providers.mock={{name="mock",base_url="{MOCK_URL}/v1",wire_api="responses",'
    'env_key="MOCK_API_KEY",request_max_retries=0,stream_max_retries=0}',
    "analytics.enabled=false",
    "feedback.enabled=false",
    "check_for_update_on_startup=false",
    "features.plugins=false",
    "features.apps=false",
    # The scratch home is under /tmp, which Codex's own sandbox would otherwise leave writable.
    "sandbox_workspace_write.exclude_slash_tmp=true",
)


class UnavailableError(Exception):
    """A client is not installed, or the loopback-only network cannot be made."""


@dataclass(frozen=True)
class Call:
    """A model turn that calls a tool. `tokens` is the context size to report, to force compaction."""

    name: str
    input: dict | str
    tokens: int | None = None


@dataclass(frozen=True)
class Say:
    """A model turn that answers in words."""

    text: str


@dataclass(frozen=True)
class Run:
    """What the command printed, and the body of each model request."""

    status: int
    stdout: str
    stderr: str
    turns: list = field(repr=False)

    def sent(self, turn=-1):
        """All the text of one request."""
        body = self.turns[turn]
        return "\n".join(mock_model.strings_in([body.get(key) for key in ("system", "messages", "input")]))

    def tool_results(self, turn=-1):
        """The text of each tool result in one request."""
        body = self.turns[turn]
        blocks = body.get("input") or [
            block
            for message in body["messages"]
            if isinstance(message["content"], list)
            for block in message["content"]
        ]
        return [
            "\n".join(mock_model.strings_in(block))
            for block in blocks
            if block.get("type", "").endswith(("tool_result", "_call_output"))
        ]


class Sandbox:
    def __init__(self, home, folder):
        """`home` is the scratch HOME. `folder` is a new place for the programs and their temporary files."""
        self.unshare = [_tool("unshare"), "--net", *(["--map-root-user"] if os.geteuid() else [])]
        self.link_up = [_tool("ip"), "link", "set", "lo", "up"]
        probe = subprocess.run([*self.unshare, *self.link_up], capture_output=True, text=True)
        if probe.returncode:
            raise UnavailableError(f"Cannot make a network namespace: {probe.stderr.strip()}")
        self.home = home
        (folder / "tmp").mkdir(parents=True)
        _link_programs(folder / "bin")
        self.environment = OFFLINE_ENVIRONMENT | {
            "HOME": str(home),
            "BRAIN_HOME": os.environ["BRAIN_HOME"],
            "TMPDIR": str(folder / "tmp"),
            "CLAUDE_CODE_TMPDIR": str(folder / "tmp"),
            "PATH": f"{folder / 'bin'}:{SYSTEM_PATH}",
            "SHELL": "/bin/bash",
            "LANG": "C.UTF-8",
        }

    def run(self, *argv, script=(), lanes=None, stdin="", cwd=None, env=None, status=0, timeout=120):
        """Run a command that must exit with `status`. Each model request takes one step of `script`.

        `lanes` maps a piece of an opening prompt, such as a subagent's, to a script of its own. A script that
        has run out answers "Done.". The model stops when the command exits, even if a detached child has not.
        """
        scripts = {**(lanes or {}), "": script}
        job = {
            "link_up": self.link_up,
            "argv": list(map(str, argv)),
            "cwd": str(cwd or Path.cwd()),
            "stdin": stdin,
            "env": self.environment | (env or {}),
            "lanes": {marker: list(map(asdict, steps)) for marker, steps in scripts.items()},
            "timeout": timeout,
        }
        inner = subprocess.run(
            [*self.unshare, sys.executable, "-I", mock_model.__file__],
            input=json.dumps(job),
            env=self.environment,
            capture_output=True,
            text=True,
        )
        assert inner.returncode == 0, inner.stderr
        run = Run(**json.loads(inner.stdout))
        assert run.status == status, f"{argv} exited {run.status}\n{run.stdout}\n{run.stderr}"
        return run


def _link_programs(folder):
    folder.mkdir()
    (folder / "brain").symlink_to(BRAIN)
    (folder / "claude").symlink_to(_client("claude"))
    settings = [word for setting in OFFLINE_CODEX for word in ("-c", setting)]
    (folder / "codex").write_text(f'#!/bin/sh\nexec {shlex.join([_client("codex"), *settings])} "$@"\n')
    (folder / "codex").chmod(0o755)


def _client(name):
    found = sorted((ROOT / ".clients/node_modules").glob(PROGRAMS[name]))
    if not found:
        raise UnavailableError(f"The Linux build of {name} is not installed. Run `make clients`.")
    return str(found[0])


def _tool(name):
    if found := shutil.which(name, path=f"{SYSTEM_PATH}:/usr/sbin:/sbin"):
        return found
    raise UnavailableError(f"`{name}` is not installed. It comes with util-linux or iproute2.")
