import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from central_brain.ledger import driver
from central_brain.surfaces.caller import current_home
from tests.memory.notes import add, agent, listed, searched, show
from tests.support import make_repository

WORD = "zqxwombatvk"


def files_holding(word):
    """Read by another process: opening the ledger in this one would drop its locks."""
    done = subprocess.run(["grep", "-rlia", word, current_home().folder()], capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    return [Path(line).name for line in done.stdout.splitlines()]


def test_an_entry_keeps_its_details_and_its_author(brain, repo):
    details = {"title": "部署", "category": "decision", "tags": ["db"], "source": "ADR 4"}
    with agent():
        entry = show(brain, add(brain, "Đường → 完了", **details))
    expected = details | {"text": "Đường → 完了", "human": "owner", "agent": "codex", "project": "shop"}
    assert {key: entry[key] for key in expected} == expected


def test_a_project_sees_its_own_entries_and_global_ones(brain, repo, tmp_path, monkeypatch):
    add(brain, "For the shop"), add(brain, "For all", **{"global": True})
    monkeypatch.chdir(make_repository(tmp_path / "blog", {"a": "a"}))
    add(brain, "For the blog")
    assert (listed(brain), listed(brain, project="shop")) == (["K2", "K3"], ["K1", "K2"])
    assert listed(brain, all_projects=True) == ["K1", "K2", "K3"]
    monkeypatch.chdir(tmp_path / "elsewhere")
    assert show(brain, add(brain, "From no project"))["project"] is None


def test_lists_filter_by_category_and_tag(brain):
    add(brain, "One", tags=["db"]), add(brain, "Two", category="decision", tags=["dbx"])
    assert (listed(brain, category="fact"), listed(brain, tags=["db"])) == (["K1"], ["K1"])
    assert listed(brain, tags=["db", "dbx"]) == []


def test_the_same_text_twice_is_one_entry(brain):
    add(brain, "Billing uses Postgres", tags=["db"])
    again = brain("knowledge add", text="Billing  uses Postgres\n", tags=["billing"])
    assert (again["id"], again["duplicate"], again["tags"]) == ("K1", True, ["db", "billing"])


@pytest.mark.parametrize(
    ("a", "b"), [("limit is 500", "limit is 100"), ("重启redis后缓存失效了", "重启redis之后缓存失效")]
)
def test_a_near_duplicate_is_stored_and_pointed_out(brain, a, b):
    add(brain, a), add(brain, "There is no limit to how long a note may be")
    assert [each["id"] for each in brain("knowledge add", text=b)["similar"]] == ["K1"]
    assert listed(brain) == ["K1", "K2", "K3"]


def test_corrections_form_a_chain_and_only_the_last_is_found(brain):
    add(brain, "limit is 500", category="decision", tags=["api"])
    add(brain, "limit is 100", supersedes="K1"), add(brain, "limit is 500", supersedes="K2")
    for entry in ("K1", "K2", "K3"):
        assert [each["id"] for each in show(brain, entry)["chain"]] == ["K1", "K2", "K3"]
    assert (show(brain, "K2")["text"], show(brain, "K2")["superseded_by"]) == ("limit is 100", "K3")
    assert listed(brain, category="decision", tags=["api"]) == searched(brain, "limit") == ["K3"]


def test_a_chain_cannot_fork(brain):
    add(brain, "limit is 500"), add(brain, "limit is 100", supersedes="K1")
    error = brain.error("knowledge add", text="limit is 7", supersedes="K1")
    assert (error["code"], error["fix"], listed(brain)) == ("conflict", "brain knowledge show K2", ["K2"])


def test_a_link_may_precede_its_target_and_follows_corrections(brain):
    add(brain, "Backups\nThey cover [[the  STORE|our data]] nightly.\nNot `[[Code]]`.")
    assert [link["id"] for link in show(brain, "K1")["links"]] == [None]
    add(brain, "We run MySQL", title="The store")
    add(brain, "We run Postgres", title="Database", supersedes="K2")
    assert [link["id"] for link in show(brain, "K1")["links"]] == ["K3"]
    line = "They cover [[the STORE|our data]] nightly."
    assert show(brain, "K3")["backlinks"] == [{"id": "K1", "title": "Backups", "line": line}]


def test_a_link_prefers_its_own_project(brain, repo):
    add(brain, "Ours", title="Deploy"), add(brain, "Everyone's", title="Deploy", **{"global": True})
    add(brain, "See [[Deploy]]")
    assert [len(show(brain, entry)["backlinks"]) for entry in ("K1", "K2")] == [1, 0]


@pytest.mark.parametrize("title", ["C#", "Fix: cache", "src/a.py", "缓存"])
def test_a_title_with_punctuation_can_be_linked(brain, title):
    add(brain, "The target", title=title)
    assert [link["id"] for link in show(brain, add(brain, f"See [[{title}]]"))["links"]] == ["K1"]


def test_only_live_entries_give_backlinks(brain):
    add(brain, "Target")
    brain("knowledge forget", id=add(brain, "Forgotten [[Target]]"))
    add(brain, "No link now", supersedes=add(brain, "Superseded [[Target]]"))
    add(brain, "Expired [[Target]]", expires="2020-01-01")
    assert show(brain, "K1")["backlinks"] == []


def test_an_expired_entry_is_hidden_and_can_be_said_again(brain):
    add(brain, "The freeze is on", expires="2020-01-01"), add(brain, "A freeze is planned", expires="1d")
    assert listed(brain) == searched(brain, "freeze") == ["K2"]
    assert add(brain, "The freeze is on") == "K3"


def test_expiry_is_an_instant_and_nonsense_is_refused(brain):
    entry = show(brain, add(brain, "Freeze", expires="2099-03-02T08:00+09:00"))
    assert entry["expires_at"] == "2099-03-01T23:00:00Z"
    for nonsense in ("soon", "2099-02-30", "-3d"):
        assert brain.error("knowledge add", text="Thaw", expires=nonsense)["code"] == "invalid_input"


def test_a_forgotten_entry_is_hidden_everywhere_until_it_is_added_by_hand(brain, repo):
    add(brain, f"Always feed {WORD}", category="principle")
    brain("knowledge forget", id="K1", reason="Wrong")
    brain("goal create", title="Feed", objective="Always feed it.")
    readers = ("knowledge list", "goal intake", "context get")
    for result in (*map(brain, readers), brain("search", query="always feed")):
        assert WORD not in str(result)
    assert show(brain, "K1")["reason"] == "Wrong"
    assert [add(brain, f"Always feed {WORD}")] == searched(brain, WORD) == ["K2"]


@pytest.mark.parametrize("route", ["plain", "long", "forgotten", "superseded", "proposed", "retitled"])
def test_purged_bytes_are_in_no_file_while_another_connection_is_open(brain, repo, route):
    add(brain, "Bystander", title="Shared")
    text = f"The word is {WORD}, see [[{WORD}]]. " * (900 if route == "long" else 1)
    details = {"tags": [WORD], "source": WORD, "title": "Note" if route == "retitled" else f"About {WORD}"}
    with closing(driver.connect(current_home().ledger)) as other:
        other.execute("SELECT count(*) FROM entries").fetchall()
        add(brain, text, propose=route == "proposed", **details)
        if route == "forgotten":
            brain("knowledge forget", id="K2", reason=f"It says {WORD}")
        if route == "superseded":
            add(brain, "Nothing to see", title="Clean", tags=["clean"], supersedes="K2")
        if route == "retitled":
            add(brain, "Another", title="Note"), brain("lint")
        if route in ("proposed", "retitled"):
            brain("proposal apply", ids=["P1"])
        searched(brain, WORD)
        assert files_holding(WORD[2:])
        brain("knowledge purge", id="K2")
        assert files_holding(WORD[2:]) == []
        assert other.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert brain.error("knowledge show", id="K2")["code"] == "not_found"
    assert (searched(brain, WORD), searched(brain, "bystander")) == ([], ["K1"])
    assert WORD not in str([brain("proposal list", status="all"), brain("lint")])


def test_a_purged_id_is_not_reused(brain):
    brain("knowledge purge", id=add(brain, "First"))
    assert add(brain, "Second") == "K2"


def test_an_agent_cannot_purge_even_its_own_entry(brain):
    with agent():
        assert brain.error("knowledge purge", id=add(brain, "Mine"))["code"] == "refused"
    assert listed(brain) == ["K1"]


def test_the_same_text_with_no_category_is_the_entry_that_has_one(brain):
    brain("knowledge add", text="Use pnpm", category="convention")
    assert brain("knowledge add", text="Use pnpm")["id"] == "K1"


def test_a_correction_keeps_the_expiry(brain):
    first = brain("knowledge add", text="Staging is down", expires="2d")
    assert (
        brain("knowledge add", text="Staging is slow", supersedes="K1")["expires_at"] == first["expires_at"]
    )


def test_an_agent_can_neither_confirm_a_persons_entry_nor_undo_their_decision(brain, repo, monkeypatch):
    brain("knowledge add", text="It is a shop", source="README.md")
    brain("knowledge add", text="No force pushes", category="principle", propose=True)
    brain("proposal apply", ids=["P1"])
    (repo / "README.md").write_text("# Bank")
    monkeypatch.setenv("BRAIN_AGENT", "codex")
    assert brain("knowledge add", text="It is a shop", source="README.md")["flags"] == ["source_changed"]
    assert brain.error("proposal undo", id="P1")["code"] == "refused"
