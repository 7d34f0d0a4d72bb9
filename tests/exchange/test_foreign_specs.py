import pytest

from tests.exchange.markdown_files import load, load_as_plain_notes, skipped
from tests.support import sql, write

TASKS = """# Tasks
## Phase 1: Setup
- [X] T001 Make the table
- [ ] T002 [P] [US1] Sort the photos (FR-001)
  - by date
- [ ] **T003** Show them (depends on T001-T002)

```
- [ ] T009 An example
```
## Checklist
- [ ] Every story has tests
"""


def spec(title="Albums", lines="- **FR-001**: Sorts"):
    header = "**Feature Branch**: `main`\n**Created**: 2026-03-01"
    return f"# Feature Specification: {title}\n\n{header}\n\n{lines}\n"


@pytest.fixture
def specs(repo):
    return repo / "specs"


def work():
    return sql("SELECT title, status FROM work ORDER BY id")


@pytest.mark.parametrize(
    "lines",
    [
        "| ID | Requirement | Priority |\n|--|--|--|\n| FR-001 | Sorts | Low |\n| **SC-001** | Opens | P2 |",
        "-\xa0**FR-001**:\xa0Sorts\n###\xa0SC-001:\xa0Opens",
        "1. **FR-001:** Sorts\n2. __SC-001__ Opens",
        "- FR-001: Sorts\n- SC-001 - Opens\n- FR-002 is for later",
        "**FR-001**: Sorts\n**SC-001**: Opens",
        "### FR-001: Sorts\n### SC-001: Opens",
        "- **FR-001**: Sorts <!-- why? -->\n  - **SC-001**: Opens\n\n```\n- **FR-002**: An example\n```",
        "- **FR-001**: Sorts\n- **SC-001**: Opens\n\n| Id | Test |\n|--|--|\n| FR-001 | test_sort |",
        "- **FR-001**: Sorts\n- **SC-001**: Opens\n\nMark with [NEEDS CLARIFICATION: specific question].",
    ],
)
def test_requirements_may_be_laid_out_any_way(brain, specs, lines):
    assert load(brain, specs, {"a/spec.md": spec(lines=lines)})["format"] == "spec-kit"
    assert sql("SELECT text FROM requirements") == [("Sorts",), ("Opens",)]
    assert sql("SELECT text FROM questions") == []


def test_a_table_keeps_a_criterions_target(brain, specs):
    load(
        brain,
        specs,
        {"a/spec.md": spec(lines="| ID | Metric | Target |\n|-|-|-|\n| SC-1 | Load time | 2 s |")},
    )
    assert sql("SELECT text FROM requirements") == [("Load time (Target: 2 s)",)]


@pytest.mark.parametrize("title", ["Albums", "Billing"])
def test_two_specs_with_one_branch_and_date_are_two_goals(brain, specs, tmp_path, title):
    files = {"a/spec.md": spec(), "b/spec.md": spec(title, "- **FR-001**: Charges")}
    load(brain, specs, files)
    assert load(brain, specs / "b")["added"] == 0
    assert load(brain, tmp_path / "clone/specs", files)["added"] == 0
    assert sql("SELECT goal_id, text FROM requirements WHERE NOT removed") == [(1, "Sorts"), (2, "Charges")]


def test_specs_from_separate_folders_with_one_branch_and_date_are_two_goals(brain, repo):
    load(brain, repo / "a", {"spec.md": spec()})
    load(brain, repo / "b", {"spec.md": spec("Billing", "- **FR-001**: Charges")})
    assert sql("SELECT title FROM goals") == [("Albums",), ("Billing",)]


def test_tasks_are_the_goals_work(brain, specs):
    result = load(brain, specs, {"a/spec.md": spec(), "a/tasks.md": TASKS, "a/plan.md": "# Plan"})
    assert sql("SELECT goal_id, aliases, title, status, tags FROM work") == [
        (1, '["T001"]', "Make the table", "done", None),
        (1, '["T002"]', "Sort the photos (FR-001)", "open", '["parallel", "US1"]'),
        (1, '["T003"]', "Show them (depends on T001-T002)", "open", None),
    ]
    assert sql("SELECT details FROM work WHERE id = 2") == [("- by date\n\nUnder: Phase 1: Setup",)]
    assert sql("SELECT * FROM work_serves") == [(2, 1)]
    assert sql("SELECT * FROM work_dependencies") == [(3, 1), (3, 2)]
    assert skipped(result) == ["plan.md", "tasks.md"]
    assert result["skipped_by_reason"]["checkbox that belongs to no task"] == 1


def test_tasks_may_be_sections(brain, specs):
    tasks = "### T001: Make it\n- [x] Builds\n### T002: Ship it [P]\n- [x] Signed\n- [ ] Sent\n"
    write(specs, {"a/spec.md": spec(), "a/tasks.md": tasks})
    load(brain, specs / "a/tasks.md")
    assert work() == [("Make it", "done"), ("Ship it", "open")]


def test_work_follows_the_list_but_keeps_what_was_done_here(brain, specs):
    listed = "- [ ] T001 A\n- [ ] T002 B\n- [ ] T003 C\n"
    load(brain, specs, {"a/spec.md": spec(), "a/tasks.md": listed})
    brain("work cancel", id="W3", reason="Not needed")
    sql("UPDATE goals SET status = 'locked', rules_version = 0")
    load(brain, specs, {"a/tasks.md": "- [x] T001 A\n- [ ] T003 C\n"})
    assert work() == [("A", "done"), ("B", "cancelled"), ("C", "cancelled")]
    load(brain, specs, {"a/tasks.md": listed})
    assert work() == [("A", "done"), ("B", "open"), ("C", "cancelled")]


def test_a_list_that_cannot_be_read_cancels_nothing(brain, specs):
    load(brain, specs, {"a/spec.md": spec(), "a/tasks.md": "- [ ] T001 A"})
    (problem,) = load(brain, specs, {"a/tasks.md": "\0"})["problems"]
    assert problem["file"] == str(specs / "a/tasks.md")
    assert work() == [("A", "open")]


def test_a_goal_that_has_ended_gets_no_work(brain, specs):
    load(brain, specs, {"a/spec.md": spec()})
    brain("goal cancel", goal="G1", reason="Dropped")
    result = load(brain, specs, {"a/tasks.md": "- [ ] T001 A"})
    assert (work(), result["skipped_by_reason"]) == ([], {"task of a goal that has ended": 1})


def test_a_spec_that_was_imported_as_a_fact_is_mended(brain, repo, monkeypatch):
    text, name = spec(lines="| ID | What |\n|-|-|\n| FR-001 | Sorts |").strip(), "specs/a/spec.md"
    load_as_plain_notes(
        brain, monkeypatch, repo, {name: text}, {name: ("Feature Specification: Albums", text)}
    )
    load(brain, repo)
    assert sql("SELECT status FROM entries WHERE id = 1") == [("forgotten",)]
    assert sql("SELECT title FROM goals") == [("Albums",)]
