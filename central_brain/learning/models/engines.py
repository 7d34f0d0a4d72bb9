"""How each CLI is asked without its tools, hooks or memory, and how its reply is read."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from central_brain.core.home import Env, Home

# Invisible after a `$` or an `@`, it stops a CLI from attaching the skill or file that follows.
JOINER = "\u2060"


class Engine(NamedTuple):
    """An installed CLI, with the home and the environment of the call that chose it."""

    name: str
    program: str
    model: str | None
    home: Home
    env: Env


class Outgoing(TypedDict):
    system: str
    text: str
    schema: dict[str, object]


class ReportedCost(TypedDict):
    calls: int
    usd: float | None
    input_tokens: int
    output_tokens: int


class Cost(NamedTuple):
    """`usd` is None unless the CLI reported a price."""

    calls: int = 0
    usd: float | None = None
    input_tokens: int = 0
    output_tokens: int = 0

    def plus(self, other: "Cost") -> "Cost":
        prices = [usd for usd in (self.usd, other.usd) if usd is not None]
        return Cost(
            self.calls + other.calls,
            round(sum(prices), 6) if prices else None,
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
        )

    def reported(self) -> ReportedCost:
        return ReportedCost(
            calls=self.calls, usd=self.usd, input_tokens=self.input_tokens, output_tokens=self.output_tokens
        )


class Reply(NamedTuple):
    answer: str
    cost: Cost
    failure: str | None = None


class Job(NamedTuple):
    """`files` is a private folder. `folder` is the repository that the model may read, if any."""

    request: Outgoing
    files: Path
    folder: str | None
    home: Home


class Dialect(NamedTuple):
    programs: tuple[str, ...]
    command: Callable[[Job], tuple[list[str], str]]
    reply: Callable[[str], Reply]


def _claude_command(job: Job) -> tuple[list[str], str]:
    words = ["-p", "--safe-mode", "--no-session-persistence", "--output-format", "json"]
    words += ["--system-prompt", job.request["system"], "--json-schema", json.dumps(job.request["schema"])]
    words += ["--permission-mode", "dontAsk", "--tools", "Read,Grep,Glob" if job.folder else ""]
    if job.folder:
        denied = [f"Read(/{Path(job.home.root).resolve()}/**)", f"Read(/{Path(job.home.ledger).resolve()}*)"]
        words += ["--settings", json.dumps({"permissions": {"deny": denied}})]
    return words, job.request["text"]


def _claude_reply(output: str) -> Reply:
    results = [event for event in _events(output) if event.get("type") == "result"]
    if not results:
        return Reply("", Cost(1))
    result = results[-1]
    usage, usd = result.get("usage"), result.get("total_cost_usd")
    read = _count(usage, "input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
    cost = Cost(1, usd if isinstance(usd, int | float) else None, read, _count(usage, "output_tokens"))
    if result.get("is_error") and result.get("subtype") != "error_max_structured_output_retries":
        return Reply("", cost, str(result.get("result") or result.get("errors") or result.get("subtype")))
    structured = result.get("structured_output")
    return Reply(str(result.get("result", "")) if structured is None else json.dumps(structured), cost)


def _codex_command(job: Job) -> tuple[list[str], str]:
    schema = job.files / "schema.json"
    schema.write_text(json.dumps(job.request["schema"]), encoding="utf-8")
    instructions = job.files / "instructions.md"
    instructions.write_text(job.request["system"], encoding="utf-8")
    quoted = json.dumps(str(instructions), ensure_ascii=False)
    # As settings, because `--disable` fails on a feature that the installed version does not know.
    off = ["hooks", "plugins", "apps", "memories", "goals", "multi_agent", "view_image", "image_generation"]
    settings = [f"features.{name}=false" for name in off + ([] if job.folder else ["shell_tool"])]
    settings += ['web_search="disabled"', "project_doc_max_bytes=0", "skills.include_instructions=false"]
    settings += ["agents.enabled=false", f"model_instructions_file={quoted}"]
    words = [word for setting in settings for word in ("-c", setting)]
    words += ["exec", "--json", "--ephemeral", "--ignore-user-config", "--skip-git-repo-check"]
    words += ["--ignore-rules", "--sandbox", "read-only", "--output-schema", str(schema)]
    return words, re.sub(r"\$(?=[\w:-])", f"${JOINER}", job.request["text"])


def _codex_reply(output: str) -> Reply:
    answer, cost, failure = "", Cost(1), None
    for event in _events(output):
        item, usage, error = event.get("item"), event.get("usage"), event.get("error")
        if isinstance(item, dict) and item.get("type") == "agent_message":
            answer = str(item.get("text", ""))
        elif event.get("type") == "turn.completed":
            cost = cost.plus(Cost(0, None, _count(usage, "input_tokens"), _count(usage, "output_tokens")))
        elif event.get("type") == "turn.failed":
            failure = str(error.get("message") if isinstance(error, dict) else error)
    return Reply(answer, cost, failure)


def _cursor_command(job: Job) -> tuple[list[str], str]:
    """It has no switch for tools, a system prompt or a schema, so permissions and the prompt stand in."""
    if not job.folder:
        denied = ["Shell(*)", "Read(**)", "Read(/**)", "Write(**)", "Write(/**)", "WebFetch(*)", "Mcp(*:*)"]
        settings = job.files / "empty/.cursor/cli.json"
        settings.parent.mkdir()
        settings.write_text(json.dumps({"permissions": {"allow": [], "deny": denied}}), encoding="utf-8")
    mark, _, text = job.request["text"].partition("\n")
    schema = f"Answer with only a JSON object that fits this schema: {json.dumps(job.request['schema'])}"
    prompt = "\n\n".join([mark, job.request["system"], schema, text.replace("@", f"@{JOINER}")])
    return ["-p", "--output-format", "json", "--mode", "ask", "--trust"], prompt


def _events(output: str) -> list[dict[str, Any]]:
    """The JSON objects printed, one to a line or in a list, among any other lines."""
    events = []
    for line in output.split("\n"):
        try:
            value = json.loads(line)
        except (ValueError, RecursionError):
            continue
        events += value if isinstance(value, list) else [value]
    return [event for event in events if isinstance(event, dict)]


def _count(usage: object, *keys: str) -> int:
    counts = [usage.get(key) for key in keys] if isinstance(usage, dict) else []
    return sum(count for count in counts if isinstance(count, int))


DIALECTS = {
    "claude": Dialect(("claude",), _claude_command, _claude_reply),
    "codex": Dialect(("codex",), _codex_command, _codex_reply),
    "cursor": Dialect(("cursor-agent", "agent"), _cursor_command, _claude_reply),
}
