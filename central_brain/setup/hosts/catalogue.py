"""Each host's files, and what goes in them."""

import os
from typing import NamedTuple

from central_brain.core.home import Env, expand_user
from central_brain.setup.hosts.parts import Event, Guide, Hooks, Part, Server, ShellVariables, WritableRoots
from central_brain.setup.hosts.wiring import home_of

NAMES = ("claude", "codex", "cursor")
_TOOLS = "mcp__.*brain_.*"
_STOP_SECONDS = 30
_FOR_A_SYNC = (
    *("BRAIN_TEAM", "BRAIN_TEAM_TRUST", "BRAIN_TEAM_NAME", "SSH_AUTH_SOCK"),
    *("PGPASSWORD", "PGPASSFILE", "PGSERVICE", "PGSERVICEFILE", "PGSYSCONFDIR"),
    # Without these, the password could go to another server or role than the shell's, or with weaker TLS.
    *("PGHOST", "PGHOSTADDR", "PGPORT", "PGDATABASE", "PGUSER", "PGCHANNELBINDING", "PGREQUIREAUTH"),
    *("PGSSLMODE", "PGSSLROOTCERT", "PGSSLCRL", "PGSSLCERT", "PGSSLKEY"),
)
_CODEX_SERVER = {
    # Without it, Codex sends its first request before the tools are there.
    "required": True,
    "startup_timeout_sec": 30,
    # One call may run many checks, and Brain ends each at its own timeout.
    "tool_timeout_sec": 24 * 3600,
    # Codex filters the server's environment, so its tools and its shell would not hold the same claims.
    "env_vars": ["BRAIN_HUMAN", "BRAIN_AGENT"],
}

CLAUDE_HOOKS = Hooks(
    (
        Event("SessionStart"),
        Event("SubagentStart"),
        Event("UserPromptSubmit"),
        Event("PreToolUse", matcher=_TOOLS),
        Event("PostToolUse", matcher=f"^(?:Bash|Read|Edit|Write|MultiEdit|NotebookEdit)$|{_TOOLS}"),
        Event("PostToolUseFailure", matcher=f"^Bash$|{_TOOLS}"),
        Event("Stop", _STOP_SECONDS),
        Event("PreCompact"),
        Event("SessionEnd", 3),
    )
)
_CODEX_HOOKS = Hooks(
    (
        Event("SessionStart"),
        Event("SubagentStart"),
        Event("UserPromptSubmit"),
        Event("PreToolUse", matcher="^Bash$"),  # Codex does not say how long a command took.
        Event("PostToolUse", matcher=f"^(?:Bash|apply_patch)$|{_TOOLS}"),
        Event("Stop", _STOP_SECONDS),
        Event("SessionEnd", 3),
    )
)
# Cursor takes a hook before a tool call for a permission gate, so Brain has none there.
_CURSOR_HOOKS = Hooks(
    (
        Event("sessionStart"),
        Event("beforeSubmitPrompt"),
        Event("postToolUse", matcher="brain_|Shell|Read|Write|Edit|StrReplace|Delete"),
        Event("postToolUseFailure"),
        Event("afterAgentResponse"),
        Event("stop", _STOP_SECONDS),
        Event("preCompact"),
        Event("sessionEnd", 3),
    ),
    flat=True,
)


class Host(NamedTuple):
    name: str
    hooks_path: str
    hooks: Hooks
    server_path: str
    server: Server
    notes: tuple[str, ...]
    extras: tuple[tuple[str, Part], ...] = ()

    @property
    def files(self) -> dict[str, list[Part]]:
        files: dict[str, list[Part]] = {self.hooks_path: [self.hooks], self.server_path: [self.server]}
        for path, part in self.extras:
            files.setdefault(path, []).append(part)
        return files


def find(env: Env, name: str) -> Host:
    return {"claude": _claude, "codex": _codex, "cursor": _cursor}[name](env)


def _path(env: Env, variable: str, default: str, name: str) -> str:
    return os.path.abspath(expand_user(env, os.path.join(env.get(variable) or default, name)))


def _claude(env: Env) -> Host:
    settings = _path(env, "CLAUDE_CONFIG_DIR", "~/.claude", "settings.json")
    return Host(
        "claude",
        settings,
        CLAUDE_HOOKS,
        _path(env, "CLAUDE_CONFIG_DIR", "~", ".claude.json"),
        Server("mcpServers", {"type": "stdio"}),
        (
            "Restart Claude Code.",
            "It asks before each Brain tool. To allow them all, add `mcp__central-brain` in /permissions.",
        ),
        (
            (settings, ShellVariables(("env",))),
            (settings, WritableRoots(("sandbox", "filesystem", "allowWrite"), home_of(env, {}), since=2)),
        ),
    )


def _codex(env: Env) -> Host:
    config = _path(env, "CODEX_HOME", "~/.codex", "config.toml")
    return Host(
        "codex",
        _path(env, "CODEX_HOME", "~/.codex", "hooks.json"),
        _CODEX_HOOKS,
        config,
        Server("mcp_servers", _CODEX_SERVER, also_inherited=_FOR_A_SYNC),
        ("Restart Codex, open /hooks and trust Brain's hooks. Until then Codex skips them in silence.",),
        (
            (config, WritableRoots(("sandbox_workspace_write", "writable_roots"), home_of(env, {}))),
            (config, ShellVariables(("shell_environment_policy", "set"))),
            (_path(env, "CODEX_HOME", "~/.codex", "AGENTS.md"), Guide()),
        ),
    )


def _cursor(env: Env) -> Host:
    folder = expand_user(env, "~/.cursor")
    hooks, servers = os.path.join(folder, "hooks.json"), os.path.join(folder, "mcp.json")
    # Cursor may start the server in the home folder.
    server = Server("mcpServers", {}, folder="${workspaceFolder}", loads_every_tool=True)
    return Host("cursor", hooks, _CURSOR_HOOKS, servers, server, ("Restart Cursor.",))
