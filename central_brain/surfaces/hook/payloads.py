"""Each host's hook payload and output format."""

import json
import os
import time
from typing import Any
from zlib import crc32

from central_brain.conversation.acts import COARSE_NS
from central_brain.core import agents, decoding
from central_brain.core.call import Call
from central_brain.core.home import Home
from central_brain.core.text import encodable
from central_brain.surfaces import caller

Output = dict[str, object] | None
"""An answer in its host's own keys."""

_CURSOR_EVENTS = {"beforeSubmitPrompt": "UserPromptSubmit"}


def _text(value: object) -> str:
    return encodable(value, "replace").replace("\0", " ") if isinstance(value, str) else ""


class Event:
    """One payload, in Claude Code's terms whichever host sent it."""

    def __init__(self, raw: bytes, home: Home) -> None:
        payload = json.loads(decoding.decode(raw, "replace"))
        if not isinstance(payload, dict):
            raise ValueError("the payload is not a JSON object")
        self.raw, self.home = raw, home
        self.began_ns = time.time_ns() - COARSE_NS
        self.is_heard = False
        """There is a ledger, and the folder is not muted."""
        self.shared: list[str] = []
        """The projects here that replicate through a remote."""
        self.warning = ""
        """For the agent, after what it is told."""
        self.payload: dict[str, Any] = payload
        name = self.text("hook_event_name")
        self.name = _CURSOR_EVENTS.get(name) or name[:1].upper() + name[1:]
        self.host = self._host()
        self.agent = agents.canonical(os.environ.get("BRAIN_AGENT", "").strip() or self.host)
        self.conversation = self.text("conversation_id") or self.text("session_id")

    def text(self, key: str) -> str:
        return _text(self.payload.get(key))

    @property
    def key(self) -> str:
        """Equal for the same payload, as two hooks wired to one event get it."""
        return f"{crc32(self.raw):x}"

    @property
    def thread(self) -> str:
        """The conversation that the agent's own calls name. Only in Codex has a subagent one of its own."""
        return (self.text("agent_id") if self.host == "codex" else "") or self.conversation

    def flattened(self, *keys: str) -> str:
        """These values as JSON without its escapes, since hosts nest a tool's JSON in strings."""
        return json.dumps([self.payload.get(key) for key in keys]).replace("\\", "")

    @property
    def cwd(self) -> str:
        roots = self.payload.get("workspace_roots")
        root = _text(roots[0]) if isinstance(roots, list) and roots else ""
        return os.path.realpath(self.text("cwd") or root or os.environ.get("CLAUDE_PROJECT_DIR") or ".")

    def call(self, folder: str | None = None) -> Call:
        return caller.from_hook(folder or self.cwd, self.agent, self.thread or None)

    def context(self, text: str, receipt: str = "") -> Output:
        """Text for the model, and a line for the person where the host can show one."""
        if not text:
            return None
        if self.host == "cursor":
            return {"additional_context": text} | (
                {"continue": True} if self.name == "UserPromptSubmit" else {}
            )
        output: dict[str, object] = {
            "hookSpecificOutput": {"hookEventName": self.name, "additionalContext": text}
        }
        return output | (self.tell(receipt) or {})

    def tell(self, line: str) -> Output:
        return {"systemMessage": line} if line and self.host != "cursor" else None

    def block(self, reason: str) -> dict[str, object]:
        return (
            {"followup_message": reason} if self.host == "cursor" else {"decision": "block", "reason": reason}
        )

    def _host(self) -> str:
        if "cursor_version" in self.payload or "workspace_roots" in self.payload:
            return "cursor"
        rollout = os.path.basename(self.text("transcript_path")).startswith("rollout-")
        # At session start Codex sends no turn, and may have no rollout; only it sends a permission mode then.
        starting = self.name == "SessionStart" and "permission_mode" in self.payload
        pathless = starting and not self.text("transcript_path")
        return "codex" if rollout or pathless or "turn_id" in self.payload else "claude-code"
