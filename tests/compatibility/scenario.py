"""One story that calls every operation successfully. `fill` is also the source of the stored data."""

import json
import os
import shutil
from contextlib import chdir
from pathlib import Path

from central_brain.core import clock
from central_brain.history import archive
from central_brain.search import meaning, model
from central_brain.surfaces.caller import current_home
from tests.compatibility import team_scenario
from tests.learning.scripted import Scripted
from tests.proof import shop as cart
from tests.support import Brain, contract, git, make_repository, write
from tests.surfaces.hook.test_hook import feed

SESSION = "11111111-aaaa-4aaa-8aaa-000000000001"
FILES = {
    "README.md": "# Shop\n",
    "check.sh": 'read limit < limit.txt; [ "$limit" = 100 ] && echo "1 passed in 0.01s"\n',
    "limit.txt": "0\n",
    "tests/test_limit.py": "def test_limit():\n    assert limit() == 100\n    assert burst() == 10\n",
}
CHECKED = {"claim": "The limit is 100", "verify": "test", "check": "sh check.sh", "guard": ["tests/*.py"]}
READ = {"claim": "The README names the limit", "verify": "inspection"}
KEEP = {"verdicts": [{"number": 1, "keep": True, "reason": "Shown."}]}
JUDGED = ({"answer": "No idea."}, {"answer": "Postgres [K1]."}, {"better": "A", "reason": "Clearer."})


class Recorder:
    """Keeps each result under its operation's name, followed by the case if one is given."""

    def __init__(self):
        self.results = {}

    def __call__(self, operation, case="", /, **arguments):
        result = Brain()(operation, **arguments)
        self.results.setdefault(f"{operation} ({case})" if case else operation, []).append(result)
        return result


def shop(tmp_path, monkeypatch, files=FILES):
    """The repository, with the same first commit on any day."""
    for who in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{who}_DATE", "2026-01-05T10:00:00Z")
    folder = make_repository(tmp_path / "shop", files)
    monkeypatch.chdir(folder)
    return folder


def converse(cwd):
    texts = ["Why is the limiter slow?", "It locks on each request.", "The password is quokka."]
    rows = [
        {"type": role, "uuid": f"u{n}", "sessionId": SESSION, "cwd": str(cwd), "timestamp": clock.now()}
        | {"promptSource": "typed", "message": {"role": role, "content": [{"type": "text", "text": text}]}}
        for n, (role, text) in enumerate(zip(("user", "assistant", "user"), texts, strict=True))
    ]
    write(
        Path.home(), {f".claude/projects/shop/{SESSION}.jsonl": "".join(f"{json.dumps(r)}\n" for r in rows)}
    )


def redact(call):
    call("history record", "dry run", dry_run=True)
    call("history record")
    hit = call("history search", query="quokka", all_projects=True)["items"][0]
    call("history get", file=hit["file"], lines="3-3", expect_sha256=hit["sha256"])
    call("history redact", file=hit["file"], lines="3-3", reason="A password")


def fill(call, repo):
    """Leaves rows in every table."""
    _work_alone(call, repo)
    team_scenario.fill(call, repo)


def _work_alone(call, repo):
    """G1 is completed, G2 cancelled, and G3 locked with a guard baseline."""
    call("init")
    _remember(call)
    call("project add", name="billing")
    _plan(call)
    _finish(call, repo)
    call("goal create", title="Cache prices")
    call("goal cancel", goal="G2", reason="No longer wanted")
    call("goal create", **contract(title="Keep the limit", criteria=[CHECKED], principles=[{"id": "K3"}]))
    call("goal lock", goal="G3")


def _remember(call):
    call("knowledge add", text="Billing uses MySQL", category="decision")
    git("..", "clone", "-q", "shop", "second shop")
    call("project join", name="shop", path="../second shop")
    call("knowledge add", text="Billing uses Postgres (缓存, café)", supersedes="K1", source="README.md")
    call("knowledge add", text="Never log card numbers", category="principle", tags=["cards"])
    call(
        "knowledge add",
        text="Invoices follow [[K2]] and [[Nowhere]]",
        title="Invoices",
        tags=["billing"],
        when_paths=["invoices/**"],
    )
    call("knowledge credit", ids=["K2"])
    for text in ("Deploy on weekdays", "Indent with tabs", "Staging resets nightly"):
        call("knowledge add", "proposed", text=text, propose=True)
    call("proposal list")
    call("proposal show", id="P1")
    call("proposal apply", ids=["P1"])
    call("proposal undo", id="P1")
    call("proposal reject", ids=["P2"])


def _plan(call):
    call("goal create", **contract(criteria=[CHECKED], exclusions=["Billing"], paths=["*.txt"]))
    call("goal set", objective="No client can starve another.")
    call("goal link-project", goal="G1", project="billing")
    call("goal requirement add", text=READ["claim"], verify="inspection")
    call("goal requirement add", text="Redis is up", type="assumption")
    call("goal requirement remove", id="R3")
    call("goal question add", text="Per key or per address?", recommended="Per key")
    call("goal intake")
    call("goal question answer", id="Q1", accept=True)
    call("principle ack", id="K3", mode="exception", reason="No cards are involved")
    call("goal lock")
    call("work create", title="Document it", serves=["C2"], depends_on=["W1"], details="In the README")
    call("work create", title="Benchmark it", assignee="codex")
    call("goal start")
    call("goal requirement edit", id="C2", text="The README gives the limit", reason="Clearer")


def _finish(call, repo):
    call("work claim", id="W1")
    call("work abandon", id="W1", reason="Needs Redis")
    call("work cancel", id="W3", reason="Covered by W1")
    call("work list")
    call("verify run")
    call("failure add", message="Redis times out under load")
    call("goal block", goal="G1", reason="Needs a staging key")
    call("goal resume", goal="G1")
    for operation in ("goal converge", "goal current", "context get"):
        call(operation)
    call("failure solution add", failure="F1", text="Raised the pool size", reproduction="Reran the load")
    write(
        repo, {"limit.txt": "100\n", "tests/test_limit.py": "def test_limit():\n    assert limit() == 100\n"}
    )
    call("work done", ids=["W1", "W2"], result="Added the bucket", used=["K2"])
    call("verify accept", criterion="C1", reason="Bursts are gone")
    call("verify run")
    call("verify add", criterion="C2", verdict="verified", type="inspection", actual="Line 1: 100 a minute")
    call("goal complete", used=["K2"])
    call("goal recheck", goal="G1")
    write(repo, {"tests/test_limit.py": FILES["tests/test_limit.py"]})


def _read(call, tmp_path):
    for operation in ("goal list", "failure list", "knowledge list", "project list", "log", "lint"):
        call(operation)
    call("goal show", goal="G1")
    call("goal report", goal="G1")
    call("goal report", "to a file", goal="G3", out=str(tmp_path / "goal.yaml"), **{"as": "contract"})
    call("check", contract=str(tmp_path / "goal.yaml"), base="HEAD")
    call("work show", id="W2")
    call("failure show", id="F1")
    call("knowledge show", id="K2")
    call("knowledge show", id="K4")
    for query in ("postgres", "redis times out", "rate limit"):
        call("search", query=query, full=True, explain=True)
    call("context get", "for a prompt", prompt="Does billing use Postgres?")
    call("goal create", "started", **contract(principles=[{"id": "K3"}], start=True))
    call("failure add", "seen before", message="Redis times out under load")
    call("goal create", "bare", title="Rate-limit billing on Postgres: Redis times out under load")
    call("goal intake", "with related records")
    call("knowledge add", "similar", text="Never log any card numbers", expires="30d")


def _as_an_agent(call, repo, tmp_path, monkeypatch):
    """Work that goes badly, by an agent, which fills the keys that the first story leaves null or empty."""
    monkeypatch.setenv("BRAIN_AGENT", "codex")
    monkeypatch.setenv("CODEX_THREAD_ID", "thread")
    lines = {"constraints": ["No new service"], "assumptions": ["Redis is up"], "principles": [{"id": "K3"}]}
    everything = CHECKED | {
        "expect": "passed",
        "cwd": ".",
        "timeout": 60,
        "watch": ["*.txt"],
        "project": "shop",
    }
    unit = {"title": "Halve it", "serves": ["C1"], "assignee": "codex", "details": "In limit.txt"}
    goal = call(
        "goal create", "by an agent", **contract(criteria=[everything], work=[unit], **lines), start=True
    )
    call("work claim", "by an agent")
    call("search", "by an agent", query="limit")
    call("knowledge add", "by an agent", text="The limit is in limit.txt", source="limit.txt")
    call("knowledge add", "an agent's correction", text="Billing uses SQLite", supersedes="K2")
    call("knowledge show", "superseded", id="K1")
    write(repo, {"limit.txt": "50\n", "tests/test_limit.py": "def test_limit():\n    pass\n"})
    call("knowledge list", "with a changed source")
    failure = call("failure add", "with a check", message="Redis times out at 50", check="echo 50; false")[
        "id"
    ]
    call("failure solution add", "with a check", failure=failure, text="Restarted Redis")
    call("failure solution add", "partial", failure="F2", text="Added a retry")
    call("failure solution add", "failed", failure="F2", text="Waited", verdict="failed")
    call("goal resume", "by an agent", goal=goal["id"])
    call("failure add", "tried before", message="Redis times out under load again")
    call("verify run", "failing")
    call("check", "failing", contract=str(tmp_path / "mixed.yaml"), base="HEAD")
    call("goal recheck", "regressed", goal="G1")
    call("goal show", "regressed", goal="G1")
    call("goal converge", "by an agent")
    call("goal resume", "a draft", goal="G5")
    monkeypatch.setenv("BRAIN_STALE_DAYS", "0")
    call("goal current", "stale")
    monkeypatch.delenv("BRAIN_STALE_DAYS")
    git(repo, "worktree", "add", "-q", "--detach", tmp_path / "side")
    with chdir(tmp_path / "side"):
        for operation in ("status", "goal current", "goal show", "goal converge"):
            call(operation, "in another worktree")
    git(repo, "worktree", "remove", tmp_path / "side")
    call.results |= _hooks(goal["id"], repo)
    call("goal complete", "forced", goal=goal["id"], run=True, force=True, reason="The user asked")
    for name in ("BRAIN_AGENT", "CODEX_THREAD_ID"):
        monkeypatch.delenv(name)
    write(repo, FILES | {"limit.txt": "100\n"})


def _check_against_a_base(call, tmp_path, monkeypatch):
    """An edit that hides a failure, and then the fix with a harmless edit."""
    (path := tmp_path / "cart.json").write_text(json.dumps(contract(criteria=[cart.criterion()])))
    with monkeypatch.context() as patch:
        patch.chdir(make_repository(tmp_path / "checked cart", cart.FILES))
        call("check", "a failing test", contract=str(path), receipt=str(tmp_path / "check.md"))
        cart.edit(cart.TESTS, "== 12", ">= 12")
        call("check", "hiding a failure", contract=str(path), base="HEAD")
        cart.fix()
        call("check", "rehearsed", contract=str(path), base="HEAD")
    with monkeypatch.context() as patch:
        patch.chdir(make_repository(tmp_path / "standing cart", cart.FILES))
        call("setup", check=cart.criterion()["check"])
        call("check", "already failing")
        cart.edit(cart.TESTS, "== 12", ">= 12")
        call("check", "accepted", accept="It is a lower bound")
        made = call("goal create", "brief", title="Subtract the discount", check=cart.criterion()["check"])
        cart.edit(cart.TESTS, ">= 12", "== 12")
        call("prove", "already failing", title="Add standing checks")
        call("goal show", "brief", goal=made["id"])
        call("goal recheck", "already failing")
        cart.fix()
        proved = call("prove", title="Subtract the discount")
        cart.edit(cart.CODE, cart.FIX, cart.BUG)
        call("goal recheck", "regressed", goal=proved["id"])
        call("goal show", "regressed", goal=proved["id"])
        cart.fix()
        call("goal recheck", goal=proved["id"], accept="It is mended")


def _rehearse(call, tmp_path, monkeypatch):
    """A fix that a real runner demonstrates, with an edit to a test and a waiver that the owner approves."""
    with monkeypatch.context() as patch:
        patch.chdir(make_repository(tmp_path / "cart", cart.FILES))
        criteria = [
            cart.criterion(check=f"{cart.PYTEST} --junitxml=out.xml", results="out.xml", rehearse=True)
        ]
        keys = {"since": "HEAD", "changes_tests": [f"{cart.TESTS}::test_sum"]}
        goal = call("goal create", "rehearsed", **contract(criteria=criteria, **keys), start=True)
        call("work done", "rehearsed", ids=[goal["work"][0]["id"]])
        cart.fix()
        cart.edit(cart.TESTS, "== 15", "== 10 + 5")
        call("verify run", "rehearsed")
        patch.setenv("BRAIN_AGENT", "codex")
        call("goal set", "rehearsed", changes_tests=[cart.TESTS], reason="There may be more")
        patch.delenv("BRAIN_AGENT")
        call("verify accept", "approving", criterion="C1", reason="Agreed")
        call("goal complete", "rehearsed", strict=True)
        call("goal list", "with doubts", all_projects=True)


def _approve(call, tmp_path, monkeypatch):
    """An agent accepts its own edit to a test, twice, and the owner approves once the goal is completed."""
    brain = Brain()
    with monkeypatch.context() as patch:
        patch.chdir(make_repository(tmp_path / "reviewed cart", cart.FILES))
        call("status")
        patch.setenv("BRAIN_AGENT", "codex")
        cart.begin(brain)
        cart.edit(cart.CODE, cart.BUG, f"{cart.FIX} + bool(discount)")
        cart.edit(cart.TESTS, "== 12", "> 12")
        brain("verify accept", criterion="C1", reason="A discount has a fee")
        cart.edit(cart.TESTS, "> 12", "== 13")
        call("proposal show", "a waiver", id=call("status")["waiting"][0]["subject"])
        brain("verify accept", criterion="C1", reason="A discount has a fee")
        brain("goal complete", run=True)
        patch.delenv("BRAIN_AGENT")
        brain("setup", check=cart.PYTEST)
        call("status")
        brain("check")
        call("status")
        brain("check", accept="A discount has a fee")
        waiting = call("status")["waiting"][0]["subject"]
        call("proposal show", "a waiver", id=waiting)
        call("proposal apply", "a waiver", ids=[waiting])
        call("proposal list", "decided", status="all")
        for title in ("Name the fee", "Round the fee"):
            brain("goal create", title=title)
        call("status")


def _hooks(goal, repo):
    """What each host is answered, with an unconverged goal that the conversation worked on."""
    hosts = {"Claude Code": {}, "Codex": {"turn_id": "1"}, "Cursor": {"cursor_version": "3"}}
    fields = {
        "SessionStart": {},
        "UserPromptSubmit": {"prompt": "Which invoices follow Nowhere?"},
        "PostToolUseFailure": {"tool_name": "Bash", "error": "Redis times out under load"},
        "PostToolUse": {"tool_name": "brain_work_done", "tool_response": {"goal": goal}},
        "Stop": {"last_assistant_message": "All done."},
    }

    def send(name, conversation, more):
        event = {"hook_event_name": name, "session_id": conversation, "cwd": str(repo)}
        return feed(json.dumps(event | more).encode())

    send("SessionStart", os.environ["CODEX_THREAD_ID"], {})
    return {
        # A prompt is not given what its own conversation's briefing showed.
        f"hook ({name} from {host})": [send(name, f"{host} {name == 'SessionStart'}", marks | more)]
        for host, marks in hosts.items()
        for name, more in fields.items()
    }


def _ask_a_model(call, claude, tmp_path):
    entry = {"text": "The limiter locks on each request", "title": "Limiter", "category": "fact"}
    cited = entry | {"conversation": SESSION, "lines": [1, 2]}
    call("harvest", "dry digest", dry_digest=True)
    claude.answer({"entries": [cited], "digests": [], "topic": None}, KEEP)
    assert call("harvest")["ok"]
    retitle = {"operation": "retitle", "entries": ["K4"], "title": "Bills", "reason": "Shorter."}
    claude.answer({"operations": [retitle]}, KEEP)
    assert call("dream", apply=True)["ok"]
    assert not call("harvest", "failing")["ok"]
    assert call("harvest", "in the background", background=True)["skip_reason"]
    claude.answer(*JUDGED, *JUDGED)
    assert call("ab", question="What does billing use?", model="small")["ok"]
    write(tmp_path, {"questions.txt": "What does billing use?\n"})
    assert call("eval", file=str(tmp_path / "questions.txt"))["ok"]


def _look_back(call):
    for operation in ("history recent", "history sessions", "history health"):
        call(operation)
    shutil.rmtree(Path.home() / ".claude/projects/shop")
    call("history health", "after a deletion")
    call("history search", "with no hit", query="zebra", since="7d", until="0d")
    call("history restore", "list", list=True)
    call("history restore", session=SESSION)


def _exchange_awkwardly(call, tmp_path, monkeypatch):
    call("goal set", "after an export", goal="G5", title="Limit billing")
    call("import", "older", path=str(tmp_path / "brain.jsonl"))
    with monkeypatch.context() as patch:
        patch.setenv("BRAIN_HOME", str(tmp_path / "laptop"))
        Brain()("import", path=str(tmp_path / "brain.jsonl"))
        Brain()("goal set", goal="G5", title="Throttle billing")
        Brain()("export", path=str(tmp_path / "laptop.jsonl"))
    call("import", "both changed", path=str(tmp_path / "laptop.jsonl"))
    vault = tmp_path / "vault"
    call("export", "committed", path=str(vault), commit=True, **{"as": "vault"})
    goal = next(path for path in sorted(vault.rglob("*.md")) if "Cache prices" in path.read_text("utf-8"))
    write(vault, {goal: "Edited\n", "Bad.md": "---\nowner: [@sam]\n---\nText\n"})
    write(vault, {"Tabs.md": "---\ntype: preference\naliases: [Indents]\n---\nIndent with tabs, always.\n"})
    with monkeypatch.context() as patch:
        patch.setenv("BRAIN_AGENT", "codex")
        asked = call("import", "an edited vault", path=str(vault))["proposal_ids"]
    call("knowledge show", "imported", id=call("proposal apply", "imported", ids=asked)["items"][0]["entry"])
    call("export", "over edits", path=str(vault), **{"as": "vault"})
    write(tmp_path / "adr", {"template.md": "# Title\n"})
    call("import", "scaffolding", path=str(tmp_path / "adr"))


def _keep_up(call, tmp_path, monkeypatch):
    expired = call("knowledge add", "expired", text="The freeze is on", expires="2020-01-01")["id"]
    call("lint", "with a fix")
    call("knowledge forget", id=expired, reason="Wrong")
    call("knowledge purge", id=expired)
    older = call(
        "knowledge add", "tied", text="The cache is Redis", when_paths=["*.py"], when_commands=["make"]
    )
    call("knowledge add", "overtaking", text="The cache is now Valkey")
    call("knowledge show", "overtaken", id=older["id"])
    call("search", "overtaken", query="cache redis")
    call("lint", "with an overtaken entry")
    call("project mute")
    call("project unmute")
    call("project scan", dir=str(make_repository(tmp_path / "code/till", {"README.md": "# Till\n"}).parent))
    call("project relink", name="billing", path=str(tmp_path / "elsewhere"))
    call("install", "dry run", host="claude", dry_run=True)
    write(Path.home(), {".claude/settings.json": "{}"})
    call("install", host="claude")
    call("uninstall", host="claude")
    call("export", path=str(tmp_path / "brain.jsonl"))
    call("import", path=str(tmp_path / "brain.jsonl"))
    call("export", "vault", path=str(tmp_path / "vault"), **{"as": "vault"})
    call("import", "vault", path=str(tmp_path / "vault"))
    _exchange_awkwardly(call, tmp_path, monkeypatch)
    call("doctor")
    call("migrate", "check", check=True)
    call("migrate")
    call("backup", dest=str(tmp_path / "backup.db"))
    call("restore", backup=str(tmp_path / "backup.db"))


def play(tmp_path, monkeypatch):
    """The results of every operation that needs no PostgreSQL, by name."""
    call, repo = Recorder(), shop(tmp_path, monkeypatch)
    _work_alone(call, repo)
    _read(call, tmp_path)
    write(tmp_path, {"mixed.yaml": json.dumps(contract(criteria=[CHECKED, READ]))})
    _as_an_agent(call, repo, tmp_path, monkeypatch)
    _rehearse(call, tmp_path, monkeypatch)
    _check_against_a_base(call, tmp_path, monkeypatch)
    _approve(call, tmp_path, monkeypatch)
    call("demo")
    converse(repo)
    redact(call)
    _ask_a_model(call, Scripted(tmp_path, monkeypatch), tmp_path)
    _look_back(call)
    _keep_up(call, tmp_path, monkeypatch)
    team_scenario.play(call, repo, tmp_path)
    shutil.rmtree(Path.home() / ".claude/projects/shop")
    next(Path(archive.path(current_home())).rglob(f"{SESSION}.jsonl")).write_text("Damaged\n")
    call("history health", "damaged")
    # Only the result's shape matters here, so the embedder is stood in for. tests/search runs the real one.
    monkeypatch.setattr(model, "require_runtime", lambda: None)
    monkeypatch.setattr(meaning, "load", lambda *_: None)
    monkeypatch.setattr(meaning, "embed_more", lambda *_: (1, 0))
    call("embed reindex")
    return call.results
