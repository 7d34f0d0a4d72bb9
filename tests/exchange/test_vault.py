import re

import pytest

from tests.support import contract, git, sql


@pytest.fixture
def vault(tmp_path):
    return tmp_path / "vault"


def export(brain, vault, **more):
    return brain("export", path=str(vault), **{"as": "vault"}, **more)


def edit(vault, old, new):
    (path,) = [each for each in vault.glob("entries/*.md") if old in each.read_text()]
    path.write_text(path.read_text().replace(old, new))
    return path


def active():
    return sorted(sql("SELECT title, text, category, tags FROM entries WHERE status = 'active'"))


def test_awkward_notes_get_portable_names_and_fill_an_empty_ledger(brain, vault, repo, monkeypatch, tmp_path):
    for title in ["On/Off", "on off", "CON", "缓存", "部署", "Fix: cache", "no", "2026-01-02"]:
        brain("knowledge add", title=title, text=f"---\n{title}\n---\n## Evidence\n[[On/Off]]", tags=["a"])
    brain("goal create", **contract())
    brain("failure add", message="It broke")
    export(brain, vault)
    files = list(vault.rglob("*.md"))
    assert len(files) == 12
    assert all(re.fullmatch(r"[\w-]+", each.stem) for each in files)
    linked = {link for each in files for link in re.findall(r"\[\[([^|\]]+)", each.read_text())}
    assert len(linked) == 11
    assert {link.split("/")[-1] for link in linked} <= {each.stem for each in files}
    assert export(brain, vault)["written"] == 0
    before = active()
    monkeypatch.setenv("BRAIN_HOME", str(tmp_path / "other"))
    assert export(brain, vault)["written"] == 0
    assert sorted(vault.rglob("*.md")) == sorted(files)
    assert brain("import", path=str(vault))["added"] == {"entries": 8}
    assert active() == before
    assert brain("import", path=str(vault))["added"] == {}


def test_an_edit_is_kept_and_supersedes_once(brain, vault):
    brain("knowledge add", title="Port", text="port 80")
    export(brain, vault)
    path = edit(vault, "port 80", "port 81")
    edit(vault, "type: fact", "type: fact\nmood: calm")
    assert export(brain, vault)["kept"] == [f"entries/{path.name}"]
    assert brain("import", path=str(vault), dry_run=True)["added"]
    assert active()[0][1] == "port 80"
    brain("import", path=str(vault))
    assert brain("knowledge show", id="K2")["supersedes"] == ["K1"]
    assert brain("import", path=str(vault))["added"] == {}
    assert export(brain, vault)["kept"] == []
    assert list(vault.glob("entries/*")) == [path]
    assert all(part in path.read_text() for part in ("id: K2", "mood: calm", "port 81"))


def test_an_edit_to_a_superseded_entry_is_a_conflict(brain, vault):
    brain("knowledge add", title="Port", text="port 80")
    export(brain, vault)
    path = edit(vault, "port 80", "port 81")
    brain("knowledge add", text="port 82", supersedes="K1")
    export(brain, vault)
    assert len(brain("import", path=str(vault))["conflicts"]) == 1
    assert [row[1] for row in active()] == ["port 82"]
    assert "port 81" in path.read_text()


def test_forgotten_and_purged_entries_leave_the_vault(brain, vault):
    for text in ("zebra one", "zebra two"):
        brain("knowledge add", text=text)
    export(brain, vault)
    brain("knowledge forget", id="K1")
    brain("knowledge purge", id="K2")
    assert export(brain, vault)["removed"] == 2
    assert not [each for each in vault.rglob("*") if each.is_file() and "zebra" in each.read_text()]


def test_a_new_note_is_imported_once_and_a_bad_one_is_named(brain, vault):
    export(brain, vault)
    (vault / "Mine.md").write_text("Deploy on Mondays.\n")
    (vault / "Bad.md").write_text("---\nowner: [@sam]\n---\nText\n")
    result = brain("import", path=str(vault))
    assert result["added"] == {"entries": 1}
    assert [(each["file"], each["line"]) for each in result["problems"]] == [("Bad.md", 2)]
    export(brain, vault)
    assert (vault / "Mine.md").read_text() == "Deploy on Mondays.\n"
    assert not list(vault.glob("entries/*"))
    brain("knowledge forget", id="K1")
    export(brain, vault)
    assert brain("import", path=str(vault))["added"] == {}


def test_an_agents_import_of_a_persons_entry_is_a_proposal(brain, vault, monkeypatch):
    brain("knowledge add", title="Port", text="port 80")
    export(brain, vault)
    edit(vault, "port 80", "port 81")
    monkeypatch.setenv("BRAIN_AGENT", "codex")
    assert [brain("import", path=str(vault))["proposed"] for _ in range(2)] == [["P1"], ["P1"]]
    assert active()[0][1] == "port 80"


def test_symlinks_are_not_followed(brain, vault, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    (outside / "private.md").write_text("Private")
    vault.mkdir()
    (vault / "entries").symlink_to(outside)
    (vault / "INDEX.md").symlink_to(outside / "private.md")
    brain("knowledge add", text="port 80")
    assert len(export(brain, vault)["kept"]) == 2
    assert [each.read_text() for each in outside.iterdir()] == ["Private"]
    assert brain("import", path=str(vault))["added"] == {}


def test_a_commit_leaves_other_staged_changes_alone(brain, repo):
    brain("knowledge add", text="port 80")
    (repo / "README.md").write_text("Changed")
    git(repo, "add", "README.md")
    assert export(brain, repo / "notes", commit=True)["commit"] == git(repo, "rev-parse", "HEAD")
    assert git(repo, "status", "--short") == "M  README.md"
    assert export(brain, repo / "notes", commit=True)["commit"] is None
