"""A scratch ledger for `brain ui --demo`, filled by the real operations."""

import json
import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch
from uuid import uuid4

from central_brain.core import clock
from central_brain.core.errors import BrainError
from central_brain.surfaces import caller, dispatch, registry
from central_brain.workspace import git

_KEPT_VARIABLES = ("LANG", "LC_ALL", "TZ", "TMPDIR", "LD_LIBRARY_PATH", "PYTHONPATH")
_PYTHON = shlex.quote(os.path.basename(sys.executable))
# Days ago, project, title, claim, and how it ends.
_PAST = (
    (66, "handbook", "Write the on-call guide", "The guide names every alert", "attested"),
    (52, "shop", "Drop the legacy cart", "No route reads the legacy cart", "forced"),
    (45, "shop", "Paginate the order list", "A page holds at most 50 orders", "attested"),
    (31, "shop", "Expire idle sessions", "An idle session ends after 30 minutes", "proved"),
    (17, "handbook", "Document the release steps", "The page lists the rollback command", "attested"),
    (17, "shop", "Retry failed webhooks", "A failed webhook is sent again", "proved"),
    (3, "shop", "Round tax once for each invoice", "An invoice total equals its lines", "proved"),
    (3, "handbook", "Repair broken links", "Every internal link resolves", "weak"),
)
_CONVERSATION = (
    ("user", "Why does the rate limit reset when we deploy?"),
    ("assistant", "The rate limit counters live in each worker's memory. In Redis they would survive."),
    ("user", "Remember that staging shares its Redis with the preview environments."),
    ("assistant", "Noted. I will give the staging keys a prefix of their own."),
)


@contextmanager
def filled_ledger() -> Iterator[None]:
    """While it lasts, this process has a scratch home and none of the caller's settings."""
    with TemporaryDirectory(prefix="brain-demo-") as name:
        folder = Path(name).resolve()
        variables = {key: os.environ[key] for key in _KEPT_VARIABLES if key in os.environ} | {
            "HOME": str(folder),
            "BRAIN_HOME": str(folder / "brain"),
            "BRAIN_HUMAN": "you",
            "PATH": os.pathsep.join([os.path.dirname(sys.executable), os.environ.get("PATH", os.defpath)]),
        }
        with patch.dict(os.environ, variables, clear=True), chdir(folder):
            _fill(folder)
            yield


def _fill(folder: Path) -> None:
    for project in ("shop", "handbook"):
        _repository(folder / project)
    with _acting("claude-code", folder / "shop", 70):
        _remember()
    for number, (days, project, title, claim, ending) in enumerate(_PAST):
        with _acting(("codex", "claude-code")[number % 2], folder / project, days):
            _finish(title, claim, ending)
    with _acting("codex", folder / "handbook", 12):
        _start("Translate the style guide", [{"claim": "Each page exists in German", "verify": "inspection"}])
    with _acting("codex", folder / "shop", 2):
        Path("sessions.py").write_text("raise SystemExit('An idle session is still open')\n")
        _brain("goal recheck", goal="G4")
    with _acting("cursor", folder / "handbook", 1):
        _brain("goal create", title="Explain the billing flow", objective="A newcomer can trace a payment.")
        goal = _start(
            "Publish the API reference", [{"claim": "Each route has a page", "verify": "inspection"}]
        )
        _brain("goal block", goal=goal["id"], reason="Needs a deploy key for the docs host")
    with _acting("claude-code", folder / "shop", 0):
        _brain("goal create", title="Export orders as CSV")
        _work_on_the_limit()
    with _acting("", folder / "shop", 0):
        _converse(folder)
        _brain("history record")
        _brain("harvest", no_model=True)
    with _acting("codex", folder / "handbook", 0):
        _weaken_a_check()


def _brain(operation: str, /, **arguments: Any) -> dict[str, Any]:
    result = dispatch.run(registry.find(operation), arguments, caller.from_shell())
    if "error" in result:
        message = f"The demo went wrong at `{operation}`: {result['error']['message']}"
        raise BrainError("unavailable", message, "brain doctor")
    return result


@contextmanager
def _acting(agent: str, project: Path, days: int) -> Iterator[None]:
    """As that agent in that project, with the clock set back so that the chart has a past."""
    now = clock.now
    with (
        patch.dict(os.environ, BRAIN_AGENT=agent),
        patch.object(clock, "now", lambda days_ago=0: now(days_ago + days)),
        chdir(project),
    ):
        yield


def _repository(folder: Path) -> None:
    folder.mkdir()
    (folder / "limits.py").write_text("LIMIT = 100\nRETRY_AFTER = None\n")
    (folder / "check_limit.py").write_text("import limits\n\nassert limits.LIMIT == 100\nprint('ok')\n")
    (folder / "check_header.py").write_text(
        "import limits\n\nif not limits.RETRY_AFTER:\n    raise SystemExit('No Retry-After header')\n"
    )
    (folder / ".gitignore").write_text("__pycache__/\n")
    identity = ("-c", "user.name=demo", "-c", "user.email=demo@example.invalid")
    for words in (("init", "-q"), ("add", "-A"), (*identity, "commit", "-qm", folder.name)):
        git.output(os.environ, str(folder), *words)


def _remember() -> None:
    title = "Rate limit counters"
    old = _brain("knowledge add", title=title, text="Counters live in each worker.", category="decision")
    text = (
        "Counters live in **Redis**, so that every worker sees the same count.\n\n"
        "- The key is `rate:{client}:{minute}`.\n- Mind the [[Redis pool size]] under load."
    )
    _brain("knowledge add", title=title, text=text, category="decision", supersedes=old["id"], tags=["redis"])
    text = "The pool needs 50 connections, because [[Rate limit counters]] are read on every request."
    _brain("knowledge add", title="Redis pool size", text=text, category="learning")
    _brain("knowledge add", text="Store money as whole cents, never as floats.", category="convention")


def _start(title: str, criteria: list[dict[str, object]], **more: Any) -> dict[str, Any]:
    contract = {
        "objective": f"{criteria[0]['claim']}.",
        "scope": [title],
        "review": {"behaviour": "Errors are reported as before.", "coverage": "Nothing else is touched."},
        "work": [{"title": title, "serves": ["C1"]}],
    }
    return _brain("goal create", title=title, criteria=criteria, start=True, **contract | more)


def _checked(claim: str, script: str) -> dict[str, object]:
    return {"claim": claim, "verify": "command", "check": f"{_PYTHON} {script}"}


def _finish(title: str, claim: str, ending: str) -> None:
    """A weak goal's check passes without its work. A proved one's needs the module that the work adds."""
    module = title.split()[-1]
    checked = {
        "proved": _checked(claim, f"-m {module}") | {"rehearse": True},
        "weak": _checked(claim, "check_limit.py"),
    }.get(ending)
    inspected: dict[str, object] = {"claim": claim, "verify": "inspection"}
    goal = _start(title, [checked or inspected])
    if ending == "proved":
        Path(f"{module}.py").write_text("print('ok')\n")
    _brain("work done", ids=[goal["work"][0]["id"]])
    if ending == "forced":
        _brain("goal complete", force=True, reason="The old cart's host was shut down before the audit")
        return
    if not checked:
        _brain(
            "verify add", criterion="C1", verdict="verified", type="inspection", actual=f"Read it: {claim}."
        )
    _brain("goal complete", run=bool(checked), used=["K2"] if module in ("sessions", "webhooks") else [])


def _work_on_the_limit() -> None:
    criteria: list[dict[str, object]] = [
        _checked("A client gets 100 requests a minute", "check_limit.py"),
        _checked("A refusal carries Retry-After", "check_header.py"),
        {"claim": "The README states the limit", "verify": "inspection"},
    ]
    plan = [
        {"title": "Count requests in Redis", "serves": ["C1"], "assignee": "claude-code"},
        {"title": "Send the Retry-After header", "serves": ["C2"], "assignee": "claude-code"},
        {"title": "Describe the limit in the README", "serves": ["C3"], "assignee": "codex"},
    ]
    goal = _start("Rate-limit the public API", criteria, work=plan, objective="No client starves the others.")
    _brain("work done", ids=[goal["work"][0]["id"]], result="One counter for each client")
    _brain("work claim", id=goal["work"][1]["id"])
    _brain("goal set", objective="No client starves the others, even in a deploy.", reason="Deploys reset it")
    _brain("verify run")
    failure = _brain("failure add", message="Redis times out when the rate limit is under load")
    _brain(
        "failure solution add",
        failure=failure["id"],
        text="Raised the pool to 50 connections",
        reproduction="Ran the load test again, with no timeout",
    )
    _brain("work create", title="Review the webhook retry delays", standalone=True, assignee="cursor")
    text = "The pool needs 80 connections now that webhooks share it."
    _brain("knowledge add", title="Redis pool size", text=text, supersedes="K3", propose=True)


def _weaken_a_check() -> None:
    """A check passes, and then its script is emptied."""
    script = Path("check_examples.py")
    script.write_text("import limits\n\nassert limits.LIMIT > 0\n")
    _start("Test the code samples", [_checked("Every sample runs", script.name)])
    _brain("verify run")
    script.write_text("print('ok')\n")


def _converse(folder: Path) -> None:
    """A transcript where Claude Code would leave one."""
    session = str(uuid4())
    path = folder / ".claude" / "projects" / "shop" / f"{session}.jsonl"
    path.parent.mkdir(parents=True)
    shared = {"sessionId": session, "cwd": str(folder / "shop"), "timestamp": clock.now(0.1)}
    rows = (
        shared | {"type": role, "uuid": str(uuid4()), "message": {"role": role, "content": text}}
        for role, text in _CONVERSATION
    )
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
