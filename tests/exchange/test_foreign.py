import json

import pytest

from central_brain.exchange import importers
from central_brain.exchange.importers import values
from tests.support import sql, write


def cookbook(id, type, title, more=""):
    author = "author:\n  human: user\n  agent: Codex\ncreated: 2026-03-01T10:00:00.000Z"
    return (
        f"---\nid: {id}\ntype: {type}\ntitle: {title}\n{author}\n{more}\n---\nAbout {title}, number {id}.\n"
    )


def issue(id, status, *waits, day="01", **more):
    links = [{"issue_id": id, "depends_on_id": other, "type": "blocks"} for other in waits]
    made = {"created_at": f"2026-03-{day}T10:00:00.123456789-08:00", "dependencies": links}
    return json.dumps({"id": id, "title": f"Issue {id}", "status": status} | made | more) + "\n"


SOURCES = {
    "markdown": {
        "a/README.md": "---\ntitle: Fix: cache\ntags: '#redis #ops'\n"
        "date: March 2nd, 2026\nteam: web\n---\nFlush it.",
        "b/README.md": "# Ports\nUse 81.",
        "bad.md": "---\ntitle: Bad\nowner: [sam]]\n---\nText",
        ".trash/old.md": "Deleted",
    },
    "cookbook-brain": {
        "1.md": cookbook("A", "gotcha", "Ports", "credits: 2"),
        "2.md": cookbook("B", "note", "Ports", "supersedes: A"),
        "3.md": cookbook("C", "task", "Move", "status: done\nassigned_to: codex\nresult: Moved"),
        "INDEX.md": "# Index",
        "dreams/1.md": "A dream",
    },
    "agentbrain": {
        "Case-Learnings/Learnings/a.md": "---\ncase_id: c1\nsuperseded_by: b\n"
        'valid_until: ""\nuse_count: 9\n---\nOld',
        "Case-Learnings/Learnings/b.md": '---\ncase_id: c1\nsuperseded_by: ""\n'
        "valid_until: 2030-01-02\n---\nNew",
        "Agent-Profile/Immutable/rules.md": "Never force-push.",
        "Agent-Profile/Mutable-Hints/style.md": "Short answers.",
    },
    "coding-brain": {
        ".coding-brain/RULES.md": "Use tabs.",
        ".coding-brain/topics/auth.md": "Tokens last a day.",
        ".coding-brain/sessions/1.md": "Fixed login.",
        "README.md": "Not memory.",
    },
    "beads": {
        "issues.jsonl": issue("bd-1", "open", "bd-2", "bd-9")
        + "{broken\n"
        + issue("bd-2", "in_progress", assignee="codex")
        + issue("bd-3", "closed", close_reason="Raised the quota")
        + issue("bd-4", "tombstone")
    },
    "spec-kit": {
        "spec.md": "# Feature Specification: Albums\n**Feature Branch**: `001-albums`\n"
        "- **FR-001**: Photos MUST sort\n  by date\n- **SC-001**: Opens in [NEEDS CLARIFICATION: how long?]\n"
        "<!--\n- **FR-002**: An example\n-->\n"
    },
}


@pytest.fixture
def load(brain, tmp_path):
    def load(format, folder="source", files=None):
        write(tmp_path / folder, files or SOURCES[format])
        result = brain("import", path=str(tmp_path / folder))
        assert result["format"] == format
        return result

    return load


@pytest.mark.parametrize("format", SOURCES)
def test_a_source_adds_nothing_when_imported_again_or_moved(load, format):
    assert load(format)["added"]
    again = load(format)
    assert (again["added"], again["updated"], again["conflicts"]) == (0, 0, [])
    assert load(format, "moved")["added"] == 0


@pytest.mark.parametrize(
    ("format", "other"),
    [
        ("markdown", {"b/README.md": "# Ports\nUse 9000."}),
        ("cookbook-brain", {"1.md": cookbook("A", "gotcha", "Fonts")}),
        ("beads", {"issues.jsonl": issue("bd-3", "closed", day="02")}),
    ],
)
def test_unrelated_sources_with_equal_names_stay_apart(load, format, other):
    load(format)
    result = load(format, "other", other)
    assert (result["added"], result["updated"]) == (1, 0)


def test_a_bad_note_is_named_and_the_rest_arrive(load, tmp_path):
    (problem,) = load("markdown")["problems"]
    assert (problem["file"], problem["line"]) == (str(tmp_path / "source/bad.md"), 3)
    assert sql("SELECT title, text FROM entries") == [
        ("Fix: cache", "Flush it.\n\nteam: web"),
        ("Ports", "# Ports\nUse 81."),
    ]
    tags, created = sql("SELECT tags, created_at FROM entries")[0]
    assert (json.loads(tags), created) == (["redis", "ops"], "2026-03-02T00:00:00Z")


def test_cookbook_authors_chains_credits_and_tasks_carry_over(load):
    assert load("cookbook-brain")["added_by_table"] == {"entries": 2, "credits": 2, "work": 1}
    assert sql("SELECT category, status, superseded_by_id, human, agent FROM entries") == [
        ("learning", "superseded", 2, "user", "Codex"),
        ("fact", "active", None, "user", "Codex"),
    ]
    assert sql("SELECT status, assignee, result FROM work") == [("done", "codex", "Moved")]


def test_agentbrain_uses_are_not_credit(load):
    assert load("agentbrain")["added_by_table"] == {"entries": 4}
    assert sql("SELECT category, superseded_by_id, expires_at FROM entries") == [
        ("learning", 2, None),
        ("learning", None, "2030-01-02T00:00:00Z"),
        ("principle", None, None),
        ("preference", None, None),
    ]


def test_coding_brain_folders_decide_the_category(load):
    load("coding-brain")
    assert sql("SELECT category FROM entries ORDER BY id") == [("convention",), ("topic",), ("digest",)]


def test_open_beads_become_work_and_closed_ones_entries(load):
    result = load("beads")
    assert result["added_by_table"] == {"work": 2, "entries": 1, "work_dependencies": 1}
    assert result["skipped_by_reason"] == {"tombstone": 1, "link to an absent record": 1}
    assert [problem["line"] for problem in result["problems"]] == [2]
    assert sql("SELECT text, created_at FROM entries") == [
        ("Issue bd-3\n\nClose reason: Raised the quota", "2026-03-01T18:00:00Z")
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_beads_saved_on_windows_read_the_same(tmp_path, encoding):
    path, text = tmp_path / "issues.jsonl", SOURCES["beads"]["issues.jsonl"].replace("{broken\n", "")
    path.write_text(text)
    plain = list(importers.read("beads", path))
    path.write_text(text, encoding=encoding, newline="\r\n")
    assert list(importers.read(importers.recognise(path), path)) == plain


def test_a_spec_becomes_a_draft_goal(load):
    load("spec-kit")
    assert sql("SELECT title, status FROM goals") == [("Albums", "draft")]
    assert sql("SELECT label, text FROM requirements") == [
        ("C1", "Photos MUST sort by date"),
        ("C2", "Opens in [NEEDS CLARIFICATION: how long?]"),
    ]
    assert sql("SELECT text FROM questions") == [("how long?",)]


@pytest.mark.parametrize(
    "written",
    [
        "2026-03-14 09:30",
        "2026-03-14T11:30:00+02:00",
        "2026/3/14 9:30",
        "14.03.2026 09:30",
        "3/14/2026 9:30 AM",
        "Saturday, March 14th 2026, 9:30 am",
        "Sat, 14 Mar 2026 09:30:00 GMT",
        "1773480600",
        1773480600000,
    ],
)
def test_spellings_of_one_time_agree(written):
    assert values.time(written) == "2026-03-14T09:30:00Z"


@pytest.mark.parametrize("written", ["03/04/2026", "2026-02-30", "soon"])
def test_an_unclear_date_is_not_guessed(written):
    with pytest.raises(ValueError, match="YYYY-MM-DD"):
        values.time(written)


def test_an_edited_note_supersedes_what_it_said(load):
    for port in (80, 81, 81):
        load("markdown", files={"ports.md": f"Use {port}."})
    assert sql("SELECT text, superseded_by_id FROM entries") == [("Use 80.", 2), ("Use 81.", None)]


def test_an_issue_closed_since_the_last_import_ends_its_work(load):
    for status in ("open", "closed", "open"):
        load("beads", files={"issues.jsonl": issue("bd-1", status)})
    assert sql("SELECT status FROM work") == [("done",)]


def active():
    return [text for (text,) in sql("SELECT text FROM entries WHERE status = 'active'")]


def test_a_note_edited_back_to_an_earlier_wording_is_imported_again(load):
    for port in (80, 81, 80, 81, 80):
        load("markdown", files={"ports.md": f"Use {port}."})
        assert active() == [f"Use {port}."]
    assert not any(
        map(load("markdown", files={"ports.md": "Use 80."}).get, ("added", "updated", "conflicts"))
    )
    load("markdown", "old copy", {"ports.md": "Use 81."})
    assert active() == ["Use 80."]


def test_an_issue_edited_back_counts_only_if_it_is_the_later(load):
    for text, day, stands in (("A", 2, "A"), ("B", 3, "B"), ("A", 2, "B"), ("A", 4, "A"), ("B", 3, "A")):
        line = issue("bd-1", "closed", description=text, updated_at=f"2026-04-0{day}")
        load("beads", files={"issues.jsonl": line})
        assert active() == [stands]


def test_an_unchanged_note_does_not_undo_a_correction_made_in_the_vault(load, brain, tmp_path):
    load("markdown", files={"ports.md": "Use 80."})
    brain("export", path="vault", **{"as": "vault"})
    (page,) = tmp_path.glob("elsewhere/vault/entries/*")
    page.write_text(page.read_text().replace("Use 80", "Use 81"))
    brain("import", path="vault")
    load("markdown", files={"ports.md": "Use 80."})
    assert active() == ["Use 81."]


def spec(title, *lines, branch=None):
    header = f"# Feature Specification: {title}\n" + (f"**Feature Branch**: `{branch}`\n" if branch else "")
    return {"spec.md": header + "".join(f"- **FR-00{n}**: {line}\n" for n, line in enumerate(lines, 1))}


def contracts():
    return sql("SELECT title, text FROM goals g JOIN requirements r ON goal_id = g.id WHERE NOT removed")


@pytest.mark.parametrize("branch", [None, "001-albums", "[###-feature-name]"])
def test_a_reworded_spec_changes_its_draft(load, branch):
    for title, *lines in (
        ("Albums", "Sorts", "Opens [NEEDS CLARIFICATION: when?]"),
        ("Albums", "Sorts by date", "Opens"),
        ("Photo albums", "Sorts by date"),
        ("Photo albums", "Sorts by date", "Shares"),
    ):
        load("spec-kit", files=(files := spec(title, *lines, branch=branch)))
        assert contracts() == [(title, line) for line in lines]
    assert sql("SELECT count(*) FROM questions WHERE answer IS NULL") == [(0,)]
    assert not any(map(load("spec-kit", files=files).get, ("added", "updated", "conflicts")))


@pytest.mark.parametrize("branches", [(None, None), ("001-albums", "002-billing")])
def test_another_feature_saved_in_the_same_file_is_another_goal(load, branches):
    load("spec-kit", files=spec("Albums", "Sorts", branch=branches[0]))
    load("spec-kit", files=spec("Billing", "Charges", branch=branches[1]))
    assert contracts() == [("Albums", "Sorts"), ("Billing", "Charges")]


def test_a_spec_changes_neither_a_line_edited_here_nor_a_locked_contract(load, brain):
    load("spec-kit", files=spec("Albums", "Sorts", "Opens"))
    brain("goal requirement edit", goal="G1", id="C1", text="Sorts by date")
    load("spec-kit", files=spec("Albums", "Sorts", "Opens"))
    sql("UPDATE goals SET status = 'locked', rules_version = 1")
    assert len(load("spec-kit", files=spec("Albums", "Sorts by date", "Closes", "Shares"))["conflicts"]) == 2
    assert contracts() == [("Albums", "Sorts by date"), ("Albums", "Opens")]
