"""One name for each host's agent, however its client or a person spells it."""

_SPELLINGS = {
    "claude-code": ("claude-code", "claude", "claude code", "claude_code"),
    "codex": ("codex", "codex-cli", "codex-mcp-client"),
    "cursor": ("cursor", "cursor-agent", "cursor-vscode"),
}


def canonical(name: str) -> str:
    """The usual name of a known host's agent; any other name as it was given."""
    folded = name.strip().lower()
    return next((usual for usual, names in _SPELLINGS.items() if folded in names), name.strip())


def is_known(name: str) -> bool:
    return canonical(name) in _SPELLINGS


# Logins, providers and proxies stay: only what ties a process to a conversation goes.
CONVERSATION_VARIABLES = (
    "AI_AGENT",
    "BRAIN_AGENT",
    "CLAUDECODE",
    "CLAUDE_CODE_CHILD_SESSION",
    "CLAUDE_CODE_ENTRYPOINT",
    "CLAUDE_CODE_MESSAGING_",
    "CLAUDE_CODE_SESSION_",
    "CLAUDE_CODE_SSE_PORT",
    "CLAUDE_ENV_FILE",
    "CLAUDE_PID",
    "CLAUDE_PLUGIN_",
    "CLAUDE_PROJECT_DIR",
    "CODEX_SESSION_",
    "CODEX_THREAD_",
    "CURSOR_AGENT",
    "CURSOR_CONVERSATION_",
    "CURSOR_PROJECT_DIR",
    "CURSOR_TRACE_",
    "CURSOR_TRANSCRIPT_",
    "OLDPWD",
)
