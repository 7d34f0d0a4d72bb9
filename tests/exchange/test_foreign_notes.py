"""Decision records, agents' rules and memory files, and what tools write for themselves."""

import json

import pytest

from tests.conversation.test_reminders import read
from tests.exchange.markdown_files import load, load_as_plain_notes, skipped
from tests.support import sql, write

MEMORY = "---\nname: terse\nmetadata:\n  node_type: memory\n  type: feedback\n---\nNo summaries."
MEMORY_AS_IT_WAS_READ = "No summaries.\n\nmetadata: {'node_type': 'memory', 'type': 'feedback'}"


def entries(columns):
    return sql(f"SELECT {columns} FROM entries WHERE status = 'active' ORDER BY id")


def adr(title, status):
    return f"# {title}\n\nDate: 2019-04-02\n\n## Status\n\n{status}\n\n## Context\n\nWe need a queue."


def test_a_memory_files_type_is_read_from_its_metadata(brain, tmp_path):
    files = {"terse.md": MEMORY, "MEMORY.md": "# Memory\n- [Terse](terse.md): short answers"}
    assert skipped(load(brain, tmp_path / "memory", files)) == ["MEMORY.md"]
    assert entries("category, text") == [("learning", "No summaries.")]


def test_a_memory_index_that_says_something_itself_is_a_note(brain, tmp_path):
    assert load(brain, tmp_path / "memory", {"MEMORY.md": "- [A](a.md)\n- The port is 81"})["added"] == 1


def test_nested_fields_are_kept_as_text(brain, tmp_path):
    load(brain, tmp_path / "notes", {"2026-03-02.md": "---\nbook:\n  pages: 12\n---\nRead it."})
    assert entries("text, created_at") == [("Read it.\n\nbook.pages: 12", "2026-03-02T00:00:00Z")]


@pytest.mark.parametrize("moved", [False, True])
def test_a_misread_note_is_superseded(brain, tmp_path, monkeypatch, moved):
    files = {"terse.md": MEMORY}
    load_as_plain_notes(
        brain, monkeypatch, tmp_path / "a", files, {"terse.md": ("terse", MEMORY_AS_IT_WAS_READ)}
    )
    brain("knowledge credit", ids=["K1"])
    load(brain, tmp_path / ("b" if moved else "a"), files)
    assert sql("SELECT entry_id FROM credits ORDER BY id") == [(1,), (2,)]
    assert sql("SELECT category, superseded_by_id FROM entries ORDER BY id") == [
        ("fact", 2),
        ("learning", None),
    ]


@pytest.mark.parametrize(
    ("operation", "arguments", "left"),
    [
        ("knowledge forget", {"id": "K1", "reason": "Wrong"}, []),
        ("knowledge purge", {"id": "K1"}, []),
        ("knowledge add", {"text": "Summarise.", "supersedes": "K1"}, [("Summarise.",)]),
    ],
)
def test_mending_undoes_nothing_that_was_done_here(brain, tmp_path, monkeypatch, operation, arguments, left):
    texts = {"terse.md": ("terse", MEMORY_AS_IT_WAS_READ)}
    load_as_plain_notes(brain, monkeypatch, tmp_path / "a", {"terse.md": MEMORY}, texts)
    brain(operation, **arguments)
    assert load(brain, tmp_path / "a")["skipped"] == 1
    assert entries("text") == left


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("adr/0001-queue.md", adr("1. Queue", "Accepted")),
        ("queue.md", adr("Queue", "Accepted") + "\n## Decision\nRedis."),
        ("0001-queue.md", "# Queue\nDate: 2019-04-02\nStatus: Accepted\n\nRedis."),
        ("decisions/0001-queue.md", "---\nstatus: accepted\ndate: 2019-04-02\n---\n# Queue"),
        ("adr/queue.md", "# Queue\n\n* Status: accepted\n* Date: 2 April 2019 <!-- optional -->"),
        ("ADR-7.md", "# Queue\n\n**Status:** Accepted  \n**Date:** 2019-04-02 (revised in May)"),
        ("ADR-7.md", "# Queue\n\n| Status | Date |\n|-|-|\n| Accepted | 2019-04-02 |"),
        ("ADR-7.md", "# Queue\n\n| | |\n|-|-|\n| **Date** | 2019-04-02 |"),
        ("ADR-7.md", "# Queue\n## Date\n2019-04-02\n## Status\nPartly superseded by ADR-9"),
        ("adr/20190402-queue.md", "# Queue\nRedis."),
    ],
)
def test_an_adr_is_a_decision_of_its_day(brain, tmp_path, name, text):
    assert load(brain, tmp_path / "docs", {name: text})["problems"] == []
    assert entries("category, created_at") == [("decision", "2019-04-02T00:00:00Z")]


def test_a_note_with_a_status_is_no_adr(brain, tmp_path):
    load(brain, tmp_path / "docs", {"launch.md": "# Launch\nStatus: Draft\n\nThe decision is near."})
    assert entries("category") == [("fact",)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Superseded by [2. Kafka](0002-kafka.md)", "Accepted"),
        ("Superceded by ADR-0002", "Accepted"),
        ("Superseded by [[0002-kafka]]", "Accepted"),
        ("Accepted", "Accepted\n\nSupersedes [1. Redis](./0001-redis.md)"),
    ],
)
@pytest.mark.parametrize("was_imported", [False, True])
def test_a_superseded_adr_is_superseded(brain, tmp_path, old, new, was_imported):
    if was_imported:
        load(brain, tmp_path / "adr", {"0001-redis.md": adr("Redis", "Accepted")})
    load(brain, tmp_path / "adr", {"0001-redis.md": adr("Redis", old), "0002-kafka.md": adr("Kafka", new)})
    ((number, title),) = entries("id, title")
    assert title == "Kafka"
    assert ("Redis",) in sql("SELECT title FROM entries WHERE superseded_by_id = ?", number)


def test_an_adr_that_is_not_in_force_does_not_pass_for_one(brain, tmp_path):
    statuses = ("Deprecated", "Superseded by ADR-9", "Rejected", "Proposed")
    result = load(brain, tmp_path / "adr", {f"{n}.md": adr("Redis", each) for n, each in enumerate(statuses)})
    assert entries("title") == [("Rejected: Redis",), ("Proposed: Redis",)]
    assert result["skipped_by_reason"] == {"link to an absent record": 1}


@pytest.mark.parametrize("status", ["Rejected", "Proposed", "Not accepted"])
def test_an_adr_that_was_not_accepted_supersedes_nothing(brain, tmp_path, status):
    files = {"1.md": adr("Redis", "Accepted"), "2.md": adr("Kafka", f"{status}\n\nSupersedes [1](1.md)")}
    assert sum(load(brain, tmp_path / "adr", files)["skipped_by_reason"].values()) == 1
    assert entries("title") == [("Redis",), (f"{status}: Kafka",)]


def test_an_adrs_unclear_date_is_named(brain, tmp_path):
    (problem,) = load(brain, tmp_path / "adr", {"1.md": "# Queue\n\nDate: 03/04/2019"})["problems"]
    assert (problem["line"], entries("category")) == (3, [("decision",)])


@pytest.mark.parametrize(
    ("name", "header", "category", "paths"),
    [
        (".cursor/rules/a.mdc", "globs: *.ts,src/**/*.{js,jsx}", "convention", ["*.ts", "src/**/*.{js,jsx}"]),
        (".cursor/rules/a.mdc", "globs: [*.ts, **/*.{js,jsx}]", "convention", ["*.ts", "**/*.{js,jsx}"]),
        (".cursor/rules/a.mdc", 'globs: "*.ts", "*.js"', "convention", ["*.ts", "*.js"]),
        (".cursor/rules/a.mdc", "globs: *.ts\nalwaysApply: true", "convention", None),
        (".cursor/rules/a.mdc", "description: For releases\nglobs:\nalwaysApply: false", "fact", None),
        (".claude/rules/api/a.md", "paths:\n  - api/**\n  - **/*.sql", "convention", ["api/**", "**/*.sql"]),
        (".claude/rules/a.md", "", "convention", None),
        (".claude/rules/a.md", "paths: ['!docs/**']", "fact", None),
        ("web/.cursor/rules/a.mdc", "globs: *.ts,src/**", "convention", ["web/**/*.ts", "web/src/**"]),
        ("web/.cursor/rules/a.mdc", "alwaysApply: true", "convention", ["web/**"]),
    ],
)
def test_a_rule_applies_where_its_host_applies_it(brain, repo, name, header, category, paths):
    write(repo, {name: f"---\n{header}\n---\nKeep it short."})
    assert load(brain, (repo / name).parent)["problems"] == []
    assert entries("category, when_paths") == [(category, paths and json.dumps(paths))]


def test_a_rule_with_globs_arrives_at_its_files_and_not_in_the_briefing(brain, repo):
    files = {
        ".claude/rules/money.md": "---\npaths: billing/**\n---\nCount in cents.",
        ".claude/rules/tone.md": "Write plainly.",
        ".claude/commands/ship.md": "Ship it.",
    }
    assert skipped(load(brain, repo, files)) == ["commands"]
    briefing = json.dumps(brain("context get"))
    assert "Write plainly" in briefing
    assert "Count in cents" not in briefing
    assert (read("web/app.py"), read("billing/tax.py")) == ([], ["K2"])


def test_a_rule_whose_globs_change_is_superseded(brain, repo):
    for glob in ("*.js", "*.ts", "*.js"):
        load(brain, repo / ".cursor", {"rules/a.mdc": f"---\nglobs: {glob}\n---\nNo any."})
        assert entries("when_paths") == [(json.dumps([glob]),)]


@pytest.mark.parametrize(
    "files",
    [
        {"adr/template.md": "# Title\nStatus: proposed", "adr/README.md": "# Our decisions\nListed here."},
        {".cursor/rules/README.mdc": "---\nalwaysApply: true\n---\nThe rules are here."},
        {".cursor/rules/taskmaster.mdc": "---\ndescription: Taskmaster\nalwaysApply: true\n---\nCall it."},
        {".cursor/rules/new.mdc": "---\nalwaysApply: true\n---\n# New rule\n"},
        {
            ".obsidian/templates.json": '{"folder": "Forms"}',
            "Forms/day.md": "---\ndate: {{date}}\n---\nToday",
        },
        {
            "Agent-Profile/Mutable-Hints/README.md": "# Hints\nThe owner's go here.",
            "Agent-Profile/Immutable/profile.md": "# Profile\nFill this in.\n\n- OS: \n\n## Rules\n\n- \n",
            "Case-Learnings/Learnings/demo.md": "---\ncase_id: case-demo\ntags: [delete-me]\n---\nA sample.",
            "AGENTS.md": "How to use the vault.",
        },
        {".coding-brain/RULES.md": "# Rules\n", ".coding-brain/NOTES.md": "# Notes\nAdd some."},
    ],
)
def test_scaffolding_is_named_and_not_imported(brain, tmp_path, files):
    result = load(brain, tmp_path / "source", files)
    assert (result["added"], result["problems"]) == (0, [])
    assert skipped(result) == sorted(name.rpartition("/")[2] for name in files if not name.endswith(".json"))


def test_a_profile_that_was_filled_in_is_a_principle(brain, tmp_path):
    load(brain, tmp_path / "vault", {"Agent-Profile/Immutable/profile.md": "- OS: Debian\n- \n"})
    assert entries("category") == [("principle",)]


def test_scaffolding_that_was_imported_is_forgotten(brain, tmp_path, monkeypatch):
    files = {"template.md": "# Title\nStatus: proposed"}
    load_as_plain_notes(
        brain, monkeypatch, tmp_path / "adr", files, {"template.md": ("Title", files["template.md"])}
    )
    load(brain, tmp_path / "adr")
    assert sql("SELECT status FROM entries") == [("forgotten",)]


def test_a_decision_record_gets_its_number_as_an_alias_also_when_imported_again(brain, repo, monkeypatch):
    write(
        repo,
        {"adr/0007-queue.md": "# Use a queue\n\nIt waits.", "adr/2026-01-05-cache.md": "# Cache\n\nYes."},
    )
    with monkeypatch.context() as earlier:
        earlier.setattr("central_brain.exchange.importers.adr._ids", lambda note: [])
        brain("import", path="adr")
    assert not brain("import", path="adr")["conflicts"]
    aliases = [brain("knowledge show", id=id)["aliases"] for id in ("K1", "K2")]
    assert aliases == [["0007-queue", "ADR-7", "ADR-0007"], ["2026-01-05-cache"]]
