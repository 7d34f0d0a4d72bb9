"""Submodules, bare hubs, monorepos, second clones and folders of repositories."""

import shutil

import pytest

from central_brain.workspace import remotes
from tests.conversation.test_reminders import read
from tests.goals.steps import ids
from tests.ledger.test_projects import names
from tests.support import commit, contract, git, make_repository, sql, write

RULE = "Prices are whole cents"
CHECKED = contract(criteria=[{"claim": "It is the top", "verify": "command", "check": "test -f top.txt"}])


@pytest.fixture
def go(monkeypatch):
    return monkeypatch.chdir


@pytest.fixture
def shop(brain, tmp_path, go):
    """A monorepo with the convention K1."""
    files = {"top.txt": "", "apps/web/src/a.ts": "", "apps/api/b.py": ""}
    go(folder := make_repository(tmp_path / "code" / "shop", files))
    brain("knowledge add", text=RULE, category="convention")
    return folder


@pytest.fixture
def submodule(shop, tmp_path):
    library = make_repository(tmp_path / "library", {"lib.py": ""})
    git(shop, "-c", "protocol.file.allow=always", "submodule", "add", "-q", str(library), "vendor/my lib")
    commit(shop)
    return shop / "vendor/my lib"


@pytest.fixture
def hub(shop, tmp_path):
    folder = tmp_path / "hub"
    git(tmp_path, "clone", "-q", "--bare", str(shop), "hub/.bare")
    git(folder / ".bare", "worktree", "add", "-q", "../main", "main")
    git(folder / ".bare", "worktree", "add", "-q", "../next")
    return folder


def briefed(brain):
    return brain("context get")["shown"]


def found(brain, query):
    return sorted(ids(brain("search", query=query, kind="entry")))


def test_a_submodule_has_its_parents_rules_and_goal(brain, shop, submodule, go):
    brain("goal create", **CHECKED, start=True)
    brain("knowledge add", text="Mind the patch", when_paths=["vendor/*/lib.py"])
    go(submodule)
    assert "Current goal: G1" in brain("context get")["context"]
    assert "another worktree" not in brain("context get")["context"]
    assert (briefed(brain), found(brain, "cents"), read("lib.py")) == (["K1", "K2"], ["K1"], ["K2"])
    assert brain("knowledge add", text="Cents are integers here")["project"] == "my lib"
    brain("work done", ids=["W1"])
    assert brain("goal complete", run=True)["status"] == "completed"
    go(shop)
    assert (briefed(brain), found(brain, "cents")) == (["K1", "K2"], ["K1", "K3"])


def test_a_submodules_own_goal_comes_first_and_is_held_to_the_parents_principles(brain, submodule, go):
    brain("goal create", **contract(), start=True)
    brain("knowledge add", text="Never log cards", category="principle")
    go(submodule)
    error = brain.error("goal create", **contract(title="Inner"), start=True)
    assert [finding["subject"] for finding in error["findings"]] == ["K2"]
    assert "G2 Inner" in brain("context get")["context"]


def test_a_repository_that_only_lies_inside_another_gets_nothing(brain, shop, go):
    go(make_repository(shop / "scratch", {"a": ""}))
    assert briefed(brain) == []


@pytest.mark.parametrize("has_pointer", [False, True])
def test_worktrees_beside_a_bare_folder_are_named_after_their_hub(brain, hub, go, has_pointer):
    if has_pointer:
        write(hub, {".git": "gitdir: ./.bare\n"})
    go(hub / "main")
    assert brain("knowledge add", text="The hub deploys on Fridays")["project"] == "hub"
    for folder in (hub, hub / "next"):
        go(folder)
        assert found(brain, "deploys") == ["K2"]
    assert names(brain) == ["hub", "shop"]


def test_a_project_that_a_release_named_bare_is_found_and_renamed(brain, hub, go):
    go(hub / "main")
    brain("knowledge add", text="The hub deploys on Fridays")
    brain("goal create", **contract(), start=True)
    sql("UPDATE projects SET name = '.bare', root = root || '/.bare' WHERE name = 'hub'")
    go(hub)
    assert found(brain, "deploys") == ["K2"]
    go(hub / "main")
    assert brain("work done", ids=["W1"])
    assert (names(brain), brain("goal show")["id"], found(brain, "deploys")) == (
        ["hub", "shop"],
        "G1",
        ["K2"],
    )


def test_one_folder_of_a_repository_is_a_project_that_sees_the_rest(brain, shop, go):
    assert brain("project add", name="web", path="apps/web")["path"] == str(shop / "apps/web")
    go(shop / "apps/web/src")
    added = brain("knowledge add", text="Cents are formatted late", source="a.ts")
    assert (added["project"], briefed(brain)) == ("web", ["K1", "K2"])
    go(shop / "apps/api")
    assert (briefed(brain), brain("knowledge show", id="K2")["flags"]) == (["K1"], [])
    go(shop)
    assert (found(brain, "cents"), read("apps/web/src/a.ts")) == (["K1", "K2"], ["K2"])
    git(shop, "worktree", "add", "-q", "../second")
    go(shop.parent / "second/apps/web")
    assert briefed(brain) == ["K1", "K2"]
    shop.rename(moved := shop.parent / "moved")
    go(moved / "apps/web")
    assert brain("knowledge add", text="After the move")["project"] == "web"
    assert [each["path"] for each in brain("project list")["items"]] == [str(moved), str(moved / "apps/web")]


def test_a_folders_goal_is_worked_on_from_anywhere_and_checked_from_the_top(brain, shop, go, tmp_path):
    brain("project add", name="web", path="apps/web")
    go(shop / "apps/web")
    brain("goal create", **CHECKED, start=True)
    go(shop)
    brain("work done", ids=["W1"])
    assert ids(brain("goal list")) == ["G1"]
    go(tmp_path / "elsewhere")
    assert brain("goal complete", goal="G1", run=True)["status"] == "completed"


def test_a_folder_may_take_its_new_repositorys_name(brain, tmp_path, go):
    go(make_repository(tmp_path / "web", {"apps/web/a": ""}))
    assert brain("project add", name="web", path="apps/web")["path"].endswith("apps/web")
    assert len(names(brain)) == 2


def test_a_second_clone_is_joined_with_the_records_of_both(brain, shop, tmp_path, go):
    git(tmp_path, "clone", "-q", str(shop), "copy")
    go(tmp_path / "copy")
    assert "brain project join shop" in brain("context get")["context"]
    assert "brain project join shop" in brain("knowledge add", text="Cents in the copy")["notices"][0]
    brain("goal create", **CHECKED, start=True)
    brain("failure add", message="Cents overflow", standalone=True)
    events = brain("log")["total"]
    for _ in range(2):
        assert brain("project join", name="shop")["path"] == str(shop)
    assert (names(brain), brain("log")["total"] > events) == (["shop"], True)
    assert "knowledge.added" in [each["kind"] for each in brain("log")["items"] if each["subject"] == "K2"]
    for folder in (shop, tmp_path / "copy"):
        go(folder)
        assert sorted(ids(brain("search", query="cents"))) == ["F1", "K1", "K2"]
    (shop / "top.txt").unlink()
    (tmp_path / "copy").rename(tmp_path / "moved")
    go(tmp_path / "moved")
    brain("work done", ids=["W1"])
    assert (brain("goal complete", run=True)["status"], names(brain)) == ("completed", ["shop"])
    brain("project mute")
    assert briefed(brain) == []


def test_only_a_repository_joins_a_repository(brain, shop, tmp_path):
    brain("project add", name="web", path="apps/web")
    git(tmp_path, "clone", "-q", str(shop), "copy")
    assert "no git" in brain.error("project join", name="shop", path=str(tmp_path / "elsewhere"))["message"]
    assert "no whole" in brain.error("project join", name="web", path=str(tmp_path / "copy"))["message"]


def test_a_join_is_suggested_for_the_same_remote_however_it_is_spelled(brain, shop, tmp_path, go):
    git(shop, "remote", "add", "origin", "git@forge.example:Team/shop.git")
    go(other := make_repository(tmp_path / "other", {"unrelated": ""}))
    git(other, "remote", "add", "origin", "https://me:pw@forge.example:8443/team/shop/")
    assert remotes.origin(str(other)) == "forge.example/team/shop"
    assert "project join shop" in brain("knowledge add", text="A note")["notices"][0]
    go(make_repository(tmp_path / "third", {"else": ""}))
    assert "notices" not in brain("knowledge add", text="A note")


def test_a_shallow_clone_that_is_deepened_and_moved_keeps_its_goal(brain, shop, tmp_path, go):
    write(shop, {"top.txt": "2"})
    commit(shop)
    git(tmp_path, "clone", "-q", "--depth=1", f"file://{shop}", "shallow")
    go(tmp_path / "shallow")
    brain("goal create", **contract(), start=True)
    git(".", "fetch", "-q", "--unshallow")
    go(shutil.move(tmp_path / "shallow", tmp_path / "deep"))
    assert brain("goal show")["id"] == "G1"


def test_a_rule_from_a_folder_of_repositories_applies_below_it_and_nowhere_else(brain, shop, tmp_path, go):
    blog = make_repository(tmp_path / "code/sites/blog", {"a": ""})
    go(shop.parent)
    assert found(brain, "cents") == ["K1"]
    assert brain("knowledge add", text="Commits are signed", category="convention")["project"] == "code"
    assert (found(brain, "cents"), briefed(brain)) == (["K1"], ["K2"])
    for folder, expected in ((shop, ["K1", "K2"]), (blog, ["K2"]), (tmp_path / "elsewhere", [])):
        go(folder)
        assert briefed(brain) == expected
    go(blog)
    assert found(brain, "cents") == []


def test_a_folder_of_unknown_repositories_is_a_project_but_the_home_folder_is_not(brain, home, go):
    make_repository(home / "work [old]/team/api", {"a": ""})
    go(home / "work [old]")
    assert brain("knowledge add", text="A note")["project"] == "work [old]"
    go(home)
    assert (brain("knowledge add", text="A note")["project"], found(brain, "note")) == (None, ["K2"])


def test_an_export_from_before_a_join_does_not_undo_it(brain, shop, tmp_path, go):
    git(tmp_path, "clone", "-q", str(shop), "copy")
    go(tmp_path / "copy")
    brain("knowledge add", text="Commits are signed", category="convention")
    brain("export", path=str(tmp_path / "before.jsonl"))
    brain("project join", name="shop")
    brain("import", path=str(tmp_path / "before.jsonl"))
    assert (names(brain), briefed(brain)) == (["shop"], ["K2", "K1"])


def test_an_unrelated_repository_joins_only_by_force(brain, shop, tmp_path, go):
    go(make_repository(tmp_path / "blog", {"other": ""}))
    assert brain.error("project join", name="shop")["fix"].endswith("--force")
    brain("project join", name="shop", force=True)
    assert briefed(brain) == ["K1"]


def test_each_folder_of_a_repository_has_its_own_goal_first(brain, shop, go):
    for name in ("web", "api"):
        go(brain("project add", name=name, path=str(shop / "apps" / name))["path"])
        brain("goal create", **contract(title=name), start=True)
    go(shop / "apps/web")
    assert brain("failure add", message="It broke")["goal"] == "G1"


def test_a_repository_gives_up_the_name_that_was_meant_for_its_folder(brain, shop):
    sql("UPDATE projects SET name = 'web'")
    assert brain("project add", name="web", path="apps/web")["path"] == str(shop / "apps/web")
    assert brain("knowledge show", id="K1")["project"] == "shop"
    assert "whole repository" in brain.error("project add", name="shop", path="apps/api")["message"]


@pytest.mark.parametrize("has_pointer", [False, True])
def test_from_a_hub_checks_run_in_the_goals_worktree(brain, hub, go, has_pointer):
    if has_pointer:
        write(hub, {".git": "gitdir: ./.bare\n"})
    go(hub / "next")
    brain("goal create", **CHECKED, start=True)
    go(hub)
    brain("work done", ids=["W1"])
    assert brain("goal complete", goal="G1", run=True)["status"] == "completed"


@pytest.mark.parametrize("first", ["shop", "."])
def test_a_folder_of_repositories_that_moves_is_followed_or_named(brain, shop, tmp_path, go, first):
    go(shop.parent)
    brain("knowledge add", text="Commits are signed", category="convention")
    go(shop.parent.rename(tmp_path / "renamed") / first)
    added = brain("knowledge add", text="A note")
    if first == ".":
        assert "brain project relink code" in added["notices"][0]
    else:
        assert briefed(brain) == ["K1", "K2", "K3"]


def test_a_submodule_is_one_project_in_every_worktree_and_is_muted_with_its_parent(
    brain, shop, submodule, go
):
    go(submodule)
    brain("knowledge add", text="The library is frozen")
    git(shop, "worktree", "add", "-q", "../second")
    git(shop.parent / "second", "-c", "protocol.file.allow=always", "submodule", "update", "-q", "--init")
    go(shop.parent / "second/vendor/my lib")
    assert briefed(brain) == ["K1", "K2"]
    assert [brain("knowledge add", text=text)["project"] for text in ("One", "Two")] == ["my lib"] * 2
    brain("project mute", project="shop")
    assert briefed(brain) == []
