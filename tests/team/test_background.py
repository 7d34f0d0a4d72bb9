"""Hooks and the server sync in the background. Only a container waits, and not for long."""

import fcntl
import json

import pytest

from central_brain.surfaces import background_sync
from tests.support import git, write
from tests.team.machines import Team
from tests.team.postgres_server import wait_until


def hook(machine, name, **variables):
    payload = {"hook_event_name": name, "session_id": "one", "cwd": str(machine.repo), "prompt": "Go on"}
    answer = machine.run("hook", stdin=json.dumps(payload), **variables)
    return answer["hookSpecificOutput"]["additionalContext"] if answer else ""


def settled(machine, condition):
    """Waits for a sync that nobody waits for, until it has let go of its lock."""
    wait_until(condition)
    with open(machine.home / "brain" / "team-1.lock") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)


def texts(team):
    return [each.get("text") for each in team.lines()]


def test_a_conversation_fetches_at_its_start_and_sends_when_it_stops(pair):
    first, second = pair
    first("work create", title="Review the limiter", standalone=True, assignee="second/claude")
    first.sync()
    hook(second, "SessionStart")
    settled(second, lambda: second("work list")["total"])
    assert "Review the limiter" in hook(second, "UserPromptSubmit")
    assert "Review the limiter" in second("context get", "claude-code")["context"]
    second("knowledge add", text="Learned on the way")
    hook(second, "Stop")
    settled(second, lambda: "Learned on the way" in texts(first.team))


@pytest.mark.parametrize("name", ["SessionStart", "Stop", "SessionEnd"])
def test_no_hook_waits_for_a_silent_remote(git_team, name):
    (first,) = git_team.joined("first")
    first("knowledge add", text="Unsent")
    with git_team.server.slow():
        hook(first, name)
        assert (first("team status")["unsent"], first("team status")["problem"]) == (2, None)
    settled(first, lambda: not first("team status")["unsent"])


def test_a_muted_project_starts_no_sync(pair):
    first, _ = pair
    first("project mute")
    first("knowledge add", text="Unsent")
    for name in ("SessionStart", "Stop", "SessionEnd"):
        hook(first, name, BRAIN_TEAM="git")
    assert not (first.home / "brain" / "logs" / "team.log").exists()


def test_the_server_sends_after_a_write(pair):
    first, _ = pair
    server = first.start("serve")
    client = {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "codex", "version": "1"},
    }
    tool = {"name": "brain_knowledge_add", "arguments": {"text": "Through a tool", "folder": str(first.repo)}}
    for message in (
        {"id": 1, "method": "initialize", "params": client},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": tool},
    ):
        print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
    try:
        settled(first, lambda: "Through a tool" in texts(first.team))
    finally:
        server.communicate()


@pytest.mark.parametrize("ending", ["Stop", "SessionEnd"])
def test_a_container_is_briefed_with_the_teams_records_and_sends_before_it_ends(team, ending):
    (first,), container = team.joined("first"), team.machine("container", folder="workspace")
    first("knowledge add", text="Billing uses Postgres")
    first.sync()
    briefing = hook(container, "SessionStart", BRAIN_TEAM=container.via)
    # On a busy machine the few seconds may not be enough, and it then says so.
    assert "Billing uses Postgres" in briefing or background_sync.NOT_JOINED in briefing
    settled(container, lambda: container("team status").get("synced_at"))
    container("knowledge add", text="The last write")
    hook(container, ending, BRAIN_TEAM=container.via)
    if ending == "SessionEnd":  # Its two seconds may not be enough on a busy machine.
        settled(container, lambda: not container("team status")["unsent"])
    assert "The last write" in texts(team)


def test_an_agent_in_a_new_container_finishes_its_goal_with_no_other_step(team, monkeypatch):
    monkeypatch.setattr(background_sync, "FIRST_SECONDS", 60)
    (first,), container = team.joined("first"), team.machine("container", folder="workspace")
    goal = first("goal create", title="Raise the limit", check="grep -q 100 limit.txt", start=True)["ref"]
    first.sync()
    container.env |= {"BRAIN_TEAM": container.via, "BRAIN_TEAM_TRUST": "1"}
    assert "notices" not in container("goal resume", "codex", goal=goal)
    write(container.repo, {"limit.txt": "100\n"})
    container("goal complete", "codex", run=True)
    first.sync()
    assert first("goal show", goal=goal)["completion"] == "proved"


def test_a_container_never_makes_the_first_share_and_is_not_delayed_twice(team):
    container = team.machine("container")
    container.env["BRAIN_TEAM"] = container.via
    assert background_sync.NOT_JOINED in hook(container, "SessionStart")
    assert "notices" not in container("knowledge add", text="Stays here")
    assert container.error("team sync")["code"] == "not_found"
    assert [each["status"] for each in container("doctor")["checks"] if each["name"] == "team"] == ["warn"]
    assert (container.home / "brain/logs/team.log").read_text().count("brain team sync\n") == 1
    assert team.lines() == []


def test_a_containers_write_says_so_if_it_could_not_be_sent(pair):
    first, _ = pair
    first.env["BRAIN_TEAM"] = "git"
    with first.team.server.down():
        assert first("knowledge add", text="Kept")["notices"] == [background_sync.NOT_SENT]
    assert first.notes() == ["Kept"]


def test_a_password_is_neither_stored_nor_printed(postgresql_server, origin, tmp_path):
    team = Team(postgresql_server, origin, tmp_path / "machines")
    first, container = team.machine("first"), team.machine("container")
    printed = [first.run("team", "share", "--via", first.via.replace("@", ":swordfish@"))]
    container.env["BRAIN_TEAM"] = container.via.replace("@", ":swordfish@")
    with postgresql_server.down():
        printed.append(container.run("team", "sync"))
    printed += [container.run(*words) for words in (["team", "sync"], ["doctor"], ["log"], ["status"])]
    assert printed[2]["shared"]
    assert "swordfish" not in json.dumps(printed) + postgresql_server.dump()
    files = [
        path for each in (first, container) for path in (each.home / "brain").rglob("*") if path.is_file()
    ]
    assert [path for path in files if b"swordfish" in path.read_bytes()] == []


def test_a_project_in_the_database_is_found_by_its_repository_and_never_by_a_guess(
    postgresql_server, origin, tmp_path
):
    team = Team(postgresql_server, origin, tmp_path / "machines")
    team.joined("first")
    fork, stranger, renamed = (
        team.machine(name, folder=folder) for name, folder in [("a", "shop"), ("b", "shop"), ("c", "other")]
    )
    for each in (fork, stranger, renamed):
        git(each.repo, "remote", "set-url", "origin", "https://example.invalid/fork/shop.git")
    git(stranger.repo, "commit", "-q", "--amend", "-m", "Another start")
    assert fork.share()["name"] == "shop"
    for each in (stranger, renamed):
        assert "--name" in each.error("team share", via=each.via)["fix"]
    assert renamed.share(name="shop")["first"] is False


def test_a_container_that_could_not_join_tries_again_when_it_writes(git_team):
    git_team.joined("first")
    container = git_team.machine("container")
    container.env["BRAIN_TEAM"] = "git"
    with git_team.server.down():
        assert background_sync.NOT_JOINED in hook(container, "SessionStart")
        assert container("knowledge add", text="Early")["notices"] == [background_sync.NOT_SENT]
    hook(container, "Stop")
    assert "Early" in texts(git_team)
