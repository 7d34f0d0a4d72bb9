import re

import pytest

from tests.support import contract, git, sql, write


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
    assert brain("import", path=str(vault))["added_by_table"] == {"entries": 8}
    assert active() == before
    assert brain("import", path=str(vault))["added"] == 0


def test_an_edit_is_kept_and_supersedes_once(brain, vault):
    brain("knowledge add", title="Port", text="port 80")
    export(brain, vault)
    path = edit(vault, "port 80", "port 81")
    edit(vault, "type: fact", "type: fact\nmood: calm")
    assert export(brain, vault)["left_alone"] == [f"entries/{path.name}"]
    assert brain("import", path=str(vault), dry_run=True)["added"]
    assert active()[0][1] == "port 80"
    brain("import", path=str(vault))
    assert brain("knowledge show", id="K2")["supersedes"] == ["K1"]
    assert brain("import", path=str(vault))["added"] == 0
    assert export(brain, vault)["left_alone"] == []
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
    assert result["added_by_table"] == {"entries": 1}
    assert [(each["file"], each["line"]) for each in result["problems"]] == [(str(vault / "Bad.md"), 2)]
    export(brain, vault)
    assert (vault / "Mine.md").read_text() == "Deploy on Mondays.\n"
    assert not list(vault.glob("entries/*"))
    brain("knowledge forget", id="K1")
    export(brain, vault)
    assert brain("import", path=str(vault))["added"] == 0


def test_an_agents_import_of_a_persons_entry_is_a_proposal(brain, vault, monkeypatch):
    brain("knowledge add", title="Port", text="port 80")
    export(brain, vault)
    edit(vault, "port 80", "port 81")
    monkeypatch.setenv("BRAIN_AGENT", "codex")
    assert [brain("import", path=str(vault))["proposal_ids"] for _ in range(2)] == [["P1"], ["P1"]]
    assert active()[0][1] == "port 80"


def test_symlinks_are_not_followed(brain, vault, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    (outside / "private.md").write_text("Private")
    vault.mkdir()
    (vault / "entries").symlink_to(outside)
    (vault / "INDEX.md").symlink_to(outside / "private.md")
    brain("knowledge add", text="port 80")
    assert len(export(brain, vault)["left_alone"]) == 2
    assert [each.read_text() for each in outside.iterdir()] == ["Private"]
    assert brain("import", path=str(vault))["added"] == 0


def test_a_commit_leaves_other_staged_changes_alone(brain, repo):
    brain("knowledge add", text="port 80")
    (repo / "README.md").write_text("Changed")
    git(repo, "add", "README.md")
    assert export(brain, repo / "notes", commit=True)["commit"] == git(repo, "rev-parse", "HEAD")
    assert git(repo, "status", "--short") == "M  README.md"
    assert export(brain, repo / "notes", commit=True)["commit"] is None


@pytest.mark.parametrize("exports_first", [False, True])
def test_an_edit_supersedes_on_each_machine_that_shares_the_vault(brain, vault, machine, exports_first):
    with machine("laptop") as laptop:
        brain("knowledge add", title="Port", text="port 80")
        brain("export", path=laptop)
        export(brain, vault)
    brain("import", path=laptop)
    with machine("laptop"):
        for port in (81, 82):
            path = edit(vault, f"port {port - 1}", f"port {port}")
            brain("import", path=str(vault))
        if exports_first:
            export(brain, vault)
    export(brain, vault)
    assert list(vault.glob("entries/*")) == [path]
    brain("import", path=str(vault))
    assert [row[1] for row in active()] == ["port 82"]
    edit(vault, "port 82", "port 83")
    brain("import", path=str(vault))
    with machine("laptop"):
        brain("import", path=str(vault))
        assert [row[1] for row in active()] == ["port 83"]
        brain("export", path=laptop)
    brain("import", path=laptop)
    assert [row[1] for row in active()] == ["port 83"]


def test_a_correction_from_another_machine_does_not_replace_one_made_here(brain, vault, machine):
    with machine("laptop") as laptop:
        brain("knowledge add", title="Port", text="port 80")
        brain("export", path=laptop)
        brain("knowledge add", text="port 81", supersedes="K1")
        export(brain, vault)
    brain("import", path=laptop)
    brain("knowledge add", text="port 82", supersedes="K1")
    assert [each["id"] for each in brain("import", path=str(vault))["conflicts"]] == ["K1"]
    assert [row[1] for row in active()] == ["port 82"]


def test_links_by_id_name_the_same_entries_in_another_ledger(brain, vault, machine):
    with machine("laptop"):
        brain("knowledge add", title="Zebra", text="Stripes")
        brain("knowledge add", title="Aardvark", text="See [[K1]] and [[K3]]")
        export(brain, vault)
    brain("knowledge add", text="Unrelated")
    brain("import", path=str(vault))
    assert sql("SELECT text FROM entries WHERE id > 1") == [
        ("Stripes",),
        ("See [[K2]] and [[K3 elsewhere]]",),
    ]
    edit(vault, "See ", "Do see ")
    brain("import", path=str(vault))
    assert active()[0][1].startswith("Do see [[K2]]")


def test_a_new_note_goes_to_the_named_project_unless_it_names_its_own(brain, vault, repo):
    brain("knowledge add", text="Registers the project")
    export(brain, vault)
    write(vault, {"A.md": "Mondays.", "B.md": "---\nproject: billing\n---\nFridays."})
    assert brain.error("import", path=str(vault), project="nowhere")["code"] == "not_found"
    brain("import", path=str(vault), project="shop")
    found = sql("SELECT title, name FROM entries e LEFT JOIN projects p ON p.id = project_id WHERE e.id > 1")
    assert found == [("A", "shop"), ("B", "billing")]


@pytest.mark.parametrize(
    "written", ["2031-01-31", "31.01.2031", "January 31, 2031", "2031-02-01T00:59:59+01:00"]
)
def test_an_expiry_is_read_as_other_dates_are(brain, vault, written):
    export(brain, vault)
    write(vault, {"A.md": f"---\nexpires: {written}\n---\nMondays."})
    brain("import", path=str(vault))
    assert sql("SELECT expires_at FROM entries") == [("2031-01-31T23:59:59Z",)]


def test_capitals_and_an_emptied_title_in_a_header_are_no_edit(brain, vault):
    brain("knowledge add", title="Port", text="port 80", category="decision", tags=["ops"])
    export(brain, vault)
    for old, new in (("type: decision", "type: Decision"), ("tags:", "Tags:"), ("title: Port", "title:")):
        edit(vault, old, new)
        result = brain("import", path=str(vault))
        assert (result["unchanged"], result["problems"]) == (1, [])
