"""Which folders are one project, and which are two."""

import shutil

import pytest

from tests.goals.steps import ids, refused
from tests.support import git, make_repository


@pytest.fixture
def notes_in(brain, monkeypatch):
    def listed(folder):
        monkeypatch.chdir(folder)
        return ids(brain("knowledge list"))

    return listed


@pytest.fixture
def api(brain, tmp_path, monkeypatch):
    """The repository a/api, with the note K1."""
    folder = make_repository(tmp_path / "a" / "api", {"pkg/web/app.py": "PORT = 80\n"})
    monkeypatch.chdir(folder)
    brain("knowledge add", text="The port is 80.")
    return folder


def names(brain):
    return sorted(project["name"] for project in brain("project list")["items"])


def test_a_project_is_registered_by_its_first_write_not_by_a_read(brain, repo):
    brain("goal list")
    assert names(brain) == []
    brain("knowledge add", text="The port is 80.")
    assert names(brain) == ["shop"]


def test_worktrees_subfolders_and_links_are_one_project(brain, api, notes_in, tmp_path):
    git(api, "worktree", "add", "-q", tmp_path / "side")
    (tmp_path / "link").symlink_to(api)
    for folder in (api / "pkg/web", tmp_path / "side", tmp_path / "side/pkg", tmp_path / "link"):
        assert "K1" in notes_in(folder)
        brain("knowledge add", text=f"Written in {folder.name}.")
    assert names(brain) == ["api"]


def test_two_folders_with_one_name_are_two_projects(brain, api, notes_in, tmp_path):
    assert notes_in(make_repository(tmp_path / "b" / "api", {"other.py": ""})) == []
    brain("knowledge add", text="The port is 81.")
    assert len(set(names(brain))) == 2
    assert notes_in(api) == ["K1"]


def test_a_changed_remote_keeps_its_project(brain, api, notes_in):
    git(api, "remote", "add", "origin", "https://example.invalid/old.git")
    brain("knowledge add", text="The remote is old.")
    git(api, "remote", "set-url", "origin", "https://example.invalid/new.git")
    assert sorted(notes_in(api)) == ["K1", "K2"]


def test_a_moved_folder_keeps_its_project(brain, api, notes_in, tmp_path):
    assert notes_in(api.rename(tmp_path / "renamed")) == ["K1"]
    brain("knowledge add", text="It moved.")
    assert names(brain) == ["api"]


def test_a_copy_is_never_merged_on_a_guess(brain, api, notes_in, tmp_path):
    assert notes_in(shutil.copytree(api, tmp_path / "fork")) == []
    brain("knowledge add", text="This is the fork.")
    assert notes_in(api) == ["K1"]


def test_a_project_without_a_folder_is_reached_by_name(brain, repo):
    brain("project add", name="ideas")
    brain("knowledge add", text="Try a leaky bucket.", project="ideas")
    assert (ids(brain("knowledge list")), ids(brain("knowledge list", all_projects=True))) == ([], ["K1"])
    assert refused(brain, "knowledge add", text="Lost.", project="idaes")["code"] == "not_found"


def test_a_name_belongs_to_one_project(brain, api, tmp_path):
    assert refused(brain, "project add", name="api", path=str(tmp_path / "elsewhere"))["code"] == "conflict"


def test_a_plain_folder_can_be_made_a_project(brain, notes_in, tmp_path):
    (tmp_path / "thesis" / "figures").mkdir(parents=True)
    (tmp_path / "thesis2").mkdir()
    brain("project add", name="thesis", path=str(tmp_path / "thesis"))
    brain("knowledge add", text="Cite by year.", project="thesis")
    assert (notes_in(tmp_path / "thesis/figures"), notes_in(tmp_path / "thesis2")) == (["K1"], [])


def test_scan_registers_each_repository_once(brain, tmp_path):
    code = tmp_path / "code"
    shop = make_repository(code / "shop", {"a": "1"})
    make_repository(code / "clients" / "blog", {"b": "2"})
    git(shop, "worktree", "add", "-q", code / "shop-side")
    (code / "plain").mkdir()
    (code / "loop").symlink_to(code)
    for _ in range(2):
        brain("project scan", dir=str(code))
        assert names(brain) == ["blog", "shop"]
    assert "missing" in refused(brain, "project scan", dir=str(code / "missing"))["message"]
