"""Making a call from this process's environment and working directory."""

import os

from central_brain.core import agents
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.home import Home

# Agent, a variable that its shell always has, and the variable that names the conversation. Claude Code is
# last because its variables are inherited by any other agent that it starts.
_HOSTS = (
    ("codex", "CODEX_THREAD_ID", "CODEX_THREAD_ID"),
    ("codex", "CODEX_SESSION_ID", "CODEX_SESSION_ID"),
    ("cursor", "CURSOR_CONVERSATION_ID", "CURSOR_CONVERSATION_ID"),
    ("cursor", "CURSOR_AGENT", "CURSOR_CONVERSATION_ID"),
    ("claude-code", "CLAUDE_CODE_SESSION_ID", "CLAUDE_CODE_SESSION_ID"),
    ("claude-code", "CLAUDECODE", "CLAUDE_CODE_SESSION_ID"),
)


def from_shell(cwd: str | None = None) -> Call:
    """A call from the command line or from Python: the environment names the agent and conversation."""
    return _call(cwd, agent_in_shell(), _host()[1] or None)


def agent_in_shell() -> str | None:
    return _agent(_host()[0])


def _host() -> tuple[str | None, str | None]:
    """The agent whose shell this is, and its conversation."""
    return next(
        ((agent, os.environ.get(variable)) for agent, marker, variable in _HOSTS if os.environ.get(marker)),
        (None, None),
    )


def from_mcp(server: str, client: str | None, conversation: str | None, cwd: str | None = None) -> Call:
    """A tool call. The server's own environment is frozen at launch, so it never names the conversation."""
    return _call(cwd, _agent(client or "mcp"), conversation)._replace(server=server, may_run=False)


def from_hook(cwd: str, agent: str, conversation: str | None) -> Call:
    return _call(cwd, agent, conversation)._replace(may_run=False)


def current_home() -> Home:
    """For a surface's own files, which it may need when it cannot make a call."""
    return Home.of(os.environ)


def _call(cwd: str | None, agent: str | None, conversation: str | None) -> Call:
    return Call(_folder(cwd), human(), agent, conversation, current_home(), dict(os.environ), [], {})


def _agent(detected: str | None) -> str | None:
    name = os.environ.get("BRAIN_AGENT", "").strip() or detected
    return agents.canonical(name) if name else None


def human() -> str:
    for variable in ("BRAIN_HUMAN", "LOGNAME", "USER", "USERNAME", "LNAME"):
        if name := os.environ.get(variable, "").strip():
            return name
    import pwd

    try:
        return pwd.getpwuid(os.getuid()).pw_name
    except (KeyError, OSError):
        return f"uid-{os.getuid()}"


def existing_folder(cwd: str | None) -> str:
    """A worktree may have been removed, and the checkout around it must not stand in for it."""
    if not os.path.isdir(folder := _folder(cwd)):
        raise BrainError("invalid_input", f"The working directory {folder} no longer exists.", "cd ~")
    return folder


def _folder(cwd: str | None) -> str:
    try:
        return os.path.realpath(cwd or os.getcwd())
    except FileNotFoundError as error:
        raise BrainError("invalid_input", "The working directory no longer exists.", "cd ~") from error
