"""Nothing global, of another project, or of this machine's folders reaches a remote or a project's export."""

import json

import pytest

from central_brain.exchange.local_paths import LocalPaths
from tests.support import commit, contract, git, make_repository, write
from tests.team.machines import sync

GLOBAL = {"global": True}
SCRIPT = '#!/bin/sh\npwd; echo "$HOME/.cache"; echo "1 passed in 0.1s"\n'


def work_in_every_way(machine):
    """Each text that must stay has the word `private`."""
    repo, other = machine.repo, make_repository(machine.home / "private-client", {"a": "a"})
    machine("project add", name="private-client", path=str(other))
    machine("knowledge add", text="A private note", **GLOBAL)
    machine("knowledge add", text="A private principle", category="principle", **GLOBAL)
    machine("knowledge add", text="The private plan", project="private-client")
    write(repo, {"check.sh": SCRIPT, "tests/test_a.py": f"DATA = '{repo}/data'\n"})
    commit(repo)
    write(machine.home, {"notes.txt": "Outside"})
    machine(
        "knowledge add",
        text=f"{'Long ' * 17}see {repo}/src and [[K1]]",
        source=str(machine.home / "notes.txt"),
    )
    machine("knowledge add", text="Soon replaced")
    cut = f"[[K1]] {'x' * (90 - len(str(machine.team.folder)))} {repo}/a"
    machine("knowledge add", "codex", text=cut, propose=True)
    machine("knowledge add", text="Its private successor", supersedes="K5", **GLOBAL)
    machine("knowledge add", "codex", text="A private wish", category="preference", **GLOBAL)
    machine.repo = machine.team.folder / "a-worktree"
    git(repo, "worktree", "add", "-q", machine.repo)
    criteria = [{"claim": "It holds", "verify": "test", "check": f"sh {repo}/check.sh", "guard": ["tests/*"]}]
    principles = [{"id": "K2", "mode": "exception", "reason": "Not here"}]
    machine("goal create", "codex", **contract(criteria=criteria, principles=principles, start=True))
    machine("work claim", "codex", id="W1", offline=True)
    machine("verify run", "codex")
    machine("failure add", message=f"No file {machine.repo}/x", check=f"ls {repo}/x; pwd; false")
    machine("goal requirement edit", "codex", id="C1", text="It lasts", reason="Clearer")
    machine.repo = repo
    machine("goal create", **contract(title="A private migration"))
    machine("goal link-project", goal="G2", project="private-client")
    machine("work create", title="A private chore", standalone=True, project="private-client")
    machine("work create", title="Ours", standalone=True, depends_on=["W3"])
    machine("project mute")
    machine("project unmute")


def test_nothing_global_and_no_local_path_reaches_the_remote(team, tmp_path):
    (first,) = team.joined("first")
    work_in_every_way(first)
    assert first.sync()["local_goals"] == ["G2"]
    stored = team.server.dump()
    assert "private" not in stored
    assert str(tmp_path) not in stored
    assert str(tmp_path.parent) not in stored
    for sent in (
        "sh ./check.sh",
        "see ./src and [[K1 elsewhere]]",
        "~/.cache",
        "DATA = './data'",
        "It lasts",
    ):
        assert sent in stored
    (second,) = team.joined("second")
    assert second("team status")["held"] == {"rule": 0, "waiting": 0, "newer": 0, "bad": 0}
    assert second("team status")["unsent"] == 0


def test_an_export_of_one_project_is_the_same_set(git_team, tmp_path):
    first, second = git_team.machine("first"), git_team.machine("second")
    work_in_every_way(first)
    first.share()
    path = tmp_path / "shop.jsonl"
    result = first("export", path=str(path), project="shop")
    assert "G2" in result["notices"][0]
    assert "private" not in path.read_text()
    assert str(tmp_path) not in path.read_text()
    exported = [json.loads(line) for line in path.read_text().splitlines()[2:]]

    def names(lines):
        return {
            (each["table"], each.get("uuid", each.get("digest")))
            for each in lines
            if {"uuid", "digest"} & each.keys()
        }

    assert names(exported) == names(git_team.lines())
    imported = second("import", path=str(path))
    assert (imported["problems"], imported["skipped"], second("work show", id="W1")["serves"]) == (
        [],
        0,
        ["C1"],
    )
    second("goal set", goal="G1", title="Renamed", reason="Shorter")
    second("export", path=str(path), project="shop")
    assert first("import", path=str(path))["conflicts"] == []
    shown = first("goal show", goal="G1")
    assert (shown["title"], shown["criteria"][0]["check"]) == ("Renamed", f"sh {first.repo}/check.sh")


def test_a_teammates_edits_leave_this_machines_paths_as_they_were(pair):
    first, second = pair
    work_in_every_way(first)
    kept = "SELECT e.text, source, claimed_in, command FROM entries e, work, requirements ORDER BY 1, 2, 3, 4"
    sync(first, second)
    second("knowledge forget", id="K1")
    second("knowledge add", text="Soon replaced")
    second("verify accept", goal="G1", criterion="C1", reason="I read it")
    write(second.repo, {"check.sh": SCRIPT})
    second("verify run", goal="G1")
    before = set(first.sql(kept))
    sync(second, first, second)
    assert before <= set(first.sql(kept))
    assert first("knowledge show", id="K4")["status"] == "forgotten"
    assert first.sql("SELECT DISTINCT command FROM evidence") == [(f"sh {first.repo}/check.sh",)]
    assert first("team status")["conflicts"] == second("team status")["conflicts"] == []


def test_a_password_in_a_check_is_masked(pair):
    first, second = pair
    first("goal create", title="Migrate", check="psql postgresql://app:hunter2swordfish@db/app", start=True)
    sync(first, second)
    assert "hunter2" not in first.team.server.dump()
    second("goal requirement edit", goal="G1", id="C1", text="It migrates", reason="Clearer")
    sync(second, first)
    (criterion,) = first("goal show", goal="G1")["criteria"]
    assert (criterion["claim"], "hunter2" in criterion["check"]) == ("It migrates", True)


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ('File "/home/me/shop/a.py", line 3', 'File "./a.py", line 3'),
        ("rootdir: /home/me/shop.", "rootdir: .."),
        ("/home/me/shop-old/a /home/me/shop.bak", "~/shop-old/a ~/shop.bak"),
        ("cc -I/home/me/shop/include PATH=/bin:/home/me/bin", "cc -I./include PATH=/bin:~/bin"),
        ("file:///home/me/shop/a", "file://./a"),
        ("/home/meg https://host/home/me /api/v1", "/home/meg https://host/home/me /api/v1"),
        ("See /api/v1 and /home/m…", "See /api/v1 and …"),
        ("See /home/me/sh… or /api/v…", "See ~/sh… or /api/v…"),
        ('["/srv/caf\\u00e9/a"]', '["./a"]'),
    ],
)
def test_only_whole_folders_are_renamed(text, sent):
    paths = LocalPaths({"/home/me": "~", "/home/me/shop": ".", "/srv/café": ".", "/": "~", "": "$TMPDIR"})
    assert paths.in_text(text) == sent


def test_nothing_follows_origin_to_another_address_until_the_owner_shares_again(pair, tmp_path):
    first, _ = pair
    first("knowledge add", text="For the team")
    git(tmp_path, "init", "-q", "--bare", "public.git")
    git(first.repo, "remote", "set-url", "origin", tmp_path / "public.git")
    for operation in ("team sync", "team share"):
        assert first.error(operation, "codex")["code"] == "refused"
    assert git(tmp_path / "public.git", "for-each-ref") == ""
    assert "public.git" in first("team status")["problem"]
    assert (first.share()["sent"], first.sync()["problem"]) == (2, None)


def test_a_goal_that_the_team_has_cannot_take_in_another_project(pair):
    first, _ = pair
    first("project add", name="other")
    first("goal create", **contract())
    first.sync()
    assert first.error("goal link-project", goal="G1", project="other")["code"] == "refused"
    assert first.error("goal requirement edit", goal="G1", id="C1", project="other")["code"] == "refused"
    assert first.sync()["local_goals"] == []
