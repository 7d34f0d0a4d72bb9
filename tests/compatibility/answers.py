"""Calls whose outcome a program may branch on: each refusal's code, the defaults, and forgiven input."""

import json
from pathlib import Path

from central_brain import api
from central_brain.surfaces import caller, dispatch, registry
from tests.compatibility import team_scenario
from tests.support import Brain, contract, sql

brain = Brain()
CHECKED = {"claim": "It has a README", "verify": "command", "check": "ls README.md"}
REFUSED = {
    "an unknown key": ("goal list", {"colour": "red"}),
    "a malformed id": ("goal show", {"goal": "first"}),
    "a huge text": ("knowledge add", {"text": "x" * 2**23}),
    "an absent goal": ("goal show", {"goal": "G99"}),
    "an absent entry": ("knowledge show", {"id": "K99"}),
    "an absent ref": ("goal show", {"goal": "G-0123456789"}),
    "a ref of another kind": ("goal show", {"goal": "K-0123456789"}),
    "an absent project": ("goal list", {"project": "nowhere"}),
    "an incomplete lock": ("goal lock", {"goal": "G2"}),
    "starting a draft": ("goal start", {"goal": "G2"}),
    "an unconverged completion": ("goal complete", {"goal": "G1"}),
    "force with no reason": ("goal complete", {"goal": "G1", "force": True}),
    "an amendment with no reason": ("goal set", {"goal": "G1", "title": "Another"}),
    "a verified report with no output": (
        "verify add",
        {"goal": "G1", "criterion": "C1", "verdict": "verified"},
    ),
    "a second correction": ("knowledge add", {"text": "Three", "supersedes": "K1"}),
    "a project name that is taken": ("project add", {"name": "till"}),
    "undoing a pending proposal": ("proposal undo", {"id": "P1"}),
    "exporting an absent project": ("export", {"path": "nowhere.jsonl", "project": "nowhere"}),
    "sharing with no origin": ("team share", {}),
    "an unknown kind of remote": ("team share", {"via": "ftp"}),
    "a project's name through git": ("team share", {"name": "till"}),
    "syncing what is not shared": ("team sync", {}),
    "leaving what is not shared": ("team leave", {}),
    "dismissing what is not shared": ("team dismiss", {}),
}
REFUSED_TO_AN_AGENT = {
    "another's claim": ("work claim", {"id": "W1"}),
    "finishing another's unit": ("work done", {"ids": ["W1"]}),
    "an agent applying": ("proposal apply", {"ids": ["P1"]}),
    "an agent purging": ("knowledge purge", {"id": "K2"}),
    "an agent restoring": ("restore", {"backup": "backup.db"}),
    "an agent redacting": ("history redact", {"file": "a.jsonl", "lines": "1-1", "reason": "Private"}),
}
FORGIVEN = {
    "behavior": ("goal create", {"title": "Spelt", "review": {"behavior": "None."}}),
    "review:behavior": ("goal question answer", {"goal": "G2", "id": "review:behavior", "answer": "None."}),
    "honored": ("principle ack", {"goal": "G2", "id": "K2", "mode": "honored"}),
    "claude-code as a host": ("install", {"host": "claude-code", "dry_run": True}),
    "knowledge as a kind": ("search", {"query": "two", "kind": "knowledge"}),
    "any letter case": ("goal list", {"status": "ACTIVE"}),
    "ids with commas": ("knowledge credit", {"ids": "k1,k2"}),
    "a list in a string": ("knowledge list", {"tags": json.dumps(["a", "b"]), "limit": "5"}),
}


def code(result):
    return result["error"]["code"] if "error" in result else "accepted"


def play(patch):
    """Each case with its outcome."""
    brain("goal create", **contract(criteria=[CHECKED]), start=True)
    brain("work claim", id="W1")
    brain("work done", ids=[brain("work create", title="Finished")["id"]])
    brain("goal create", title="Bare")
    brain("knowledge add", text="One")
    brain("knowledge add", text="Two", category="principle", supersedes="K1")
    brain("knowledge add", text="Asked", propose=True)
    brain("goal cancel", goal=brain("goal create", title="Dropped")["id"], reason="No longer wanted")
    for name in ("work list", "goal list", "knowledge list"):
        yield f"a bare {name}", [item["id"] for item in brain(name)["items"]]
    yield from ((case, code(api.call(*call))) for case, call in (REFUSED | FORGIVEN).items())
    shown = brain("goal show", goal="G1")
    for key in ("ref", "uuid"):
        yield f"a {key} as an id", code(api.call("goal show", {"goal": shown[key]}))
    as_tool = caller.from_mcp("server", "codex", None)
    yield "a check over MCP", code(dispatch.run(registry.find("verify run"), {"goal": "G1"}, as_tool))
    yield from _in_a_team(patch)
    patch.setenv("BRAIN_AGENT", "codex")
    yield from ((case, code(api.call(*call))) for case, call in REFUSED_TO_AN_AGENT.items())
    for case, revision in (("an older schema", "0001"), ("a newer schema", "9999")):
        sql("UPDATE alembic_version SET version_num = ?", revision)
        yield case, code(api.call("goal list"))


def _with(patch, variable, value, *call):
    with patch.context() as inner:
        inner.setenv(variable, value)
        return code(api.call(*call))


def _in_a_team(patch):
    team = team_scenario.team_of(Path.cwd())
    yield "an agent's first share", _with(patch, "BRAIN_AGENT", "codex", "team share")
    yield "a container's first share", _with(patch, "BRAIN_TEAM", "git", "team sync")
    unit = {"id": brain("work create", title="Shared", standalone=True)["id"]}
    brain("team share")
    yield "sharing under a second name", code(api.call("team share", {"name": "other"}))
    for case, call in {
        "an agent trusting checks": ("team share", {"trust_checks": True}),
        "an agent leaving": ("team leave",),
        "an agent dismissing": ("team dismiss",),
        "an agent syncing": ("team sync",),
    }.items():
        yield case, _with(patch, "BRAIN_AGENT", "codex", *call)
    with team.server.down():
        yield "a sync with the remote down", code(api.call("team sync"))
        yield "a claim with the remote down", code(api.call("work claim", unit))
    (second,) = team.joined("second")
    second("work claim", id=brain("work show", **unit)["ref"])
    yield "a teammate's claim", code(api.call("work claim", unit))
    brain("knowledge add", text="Unsent")
    with team.server.read_only("owner"):
        yield "sending as a reader", code(api.call("team sync"))
    brain("team leave")


def in_a_database(server, patch):
    """The cases that need PostgreSQL. None of them shares the project."""
    member, outsider = server.via("first"), server.role("outsider")
    grant = {"role": "outsider", "project": "shop", "via": server.admin}
    for case, call in {
        "sharing before init": ("team share", {"via": server.fresh()}),
        "sharing with no grant": ("team share", {"via": outsider}),
        "an absent project": ("team share", {"via": member, "name": "nowhere"}),
        "granting an absent role": ("team grant", grant | {"role": "absent"}),
        "a member granting": ("team grant", grant | {"via": member}),
        "a member revoking": ("team revoke", grant | {"via": member}),
        "a member's init": ("team init", {"url": member}),
    }.items():
        yield case, code(api.call(*call))
    for case, call in {
        "an agent's init": ("team init", {"url": server.admin}),
        "an agent granting": ("team grant", grant),
        "an agent revoking": ("team revoke", grant),
    }.items():
        yield case, _with(patch, "BRAIN_AGENT", "codex", *call)
    with server.down():
        yield "a refused connection", code(api.call("team share", {"via": member}))
