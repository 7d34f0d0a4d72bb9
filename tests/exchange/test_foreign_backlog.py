import pytest

from tests.exchange.markdown_files import load, load_as_plain_notes, skipped
from tests.support import sql


def task(id, status, more="", made="2026-03-01 09:30"):
    return (
        f"---\nid: {id}\ntitle: Task {id}\nstatus: {status}\ncreated_date: '{made}'\n{more}\n---\n"
        f"<!-- SECTION:DESCRIPTION:BEGIN -->\nAbout {id}.\n<!-- SECTION:DESCRIPTION:END -->\n"
    )


@pytest.fixture
def board(repo):
    return repo / "backlog"


def test_open_tasks_are_work_and_finished_ones_a_trackers_items(brain, board):
    waits = "assignee: @sam\nlabels: [api, tech debt]\ndependencies: [task-02, task-3, task-9]"
    files = {
        "tasks/1.md": task("SHOP-1", "To Do", f"{waits}\nupdated_date: '2026-03-04'"),
        "tasks/2.md": task("SHOP-2", "In Progress"),
        "tasks/3.md": task("SHOP-3", "Done", "labels:\n  - cache"),
        "tasks/readme.md": "# Tasks\nOne file for each.",
        "decisions/decision-1 - Redis.md": "---\nid: decision-1\ndate: '2026-02-01'\n---\nUse Redis.",
    }
    result = load(brain, board, files)
    assert (result["format"], result["problems"], skipped(result)) == ("backlog", [], ["1.md", "readme.md"])
    assert sql("SELECT aliases, tags, assignee, created_at, updated_at FROM work")[0] == (
        *('["SHOP-1"]', '["api", "tech debt"]', "sam"),
        *("2026-03-01T09:30:00Z", "2026-03-04T00:00:00Z"),
    )
    assert "Depends on: [[SHOP-2]], [[SHOP-3]], task-9" in sql("SELECT details FROM work")[0][0]
    assert sql("SELECT * FROM work_dependencies") == [(1, 2)]
    assert sql("SELECT category, created_at FROM entries")[0] == ("decision", "2026-02-01T00:00:00Z")
    assert sql("SELECT source, aliases, tags, text FROM entries WHERE id = 2") == [
        ("backlog SHOP-3", '["SHOP-3"]', '["cache"]', "About SHOP-3.")
    ]


@pytest.mark.parametrize("written", ["@sam", "[@sam, @kim]", "\n  - @sam", "['@sam']", "sam"])
def test_an_assignee_may_be_written_any_way(brain, board, written):
    load(brain, board, {"tasks/1.md": task("task-1", "To Do", f"assignee: {written}")})
    assert sql("SELECT assignee FROM work") == [("sam",)]


@pytest.mark.parametrize(
    ("folder", "status", "work"),
    [
        ("tasks", "Won't Do", [("cancelled",)]),
        ("archive/tasks", "To Do", [("cancelled",)]),
        ("drafts", "Draft", [("open",)]),
        ("tasks", "Offen", [("open",)]),
        ("tasks", "Erledigt", []),
        ("completed", "Merged", []),
    ],
)
def test_the_folder_and_the_projects_own_statuses_say_what_is_finished(brain, board, folder, status, work):
    (board / "tasks").mkdir(parents=True)
    load(
        brain, board, {"config.yml": "statuses: [Offen, Erledigt]", f"{folder}/1.md": task("task-1", status)}
    )
    assert sql("SELECT status FROM work") == work
    assert len(sql("SELECT id FROM entries")) == 1 - len(work)


def test_a_task_that_is_finished_later_ends_its_work(brain, board):
    for status in ("To Do", "Done"):
        load(brain, board, {"tasks/1.md": task("task-1", status)})
    assert sql("SELECT status FROM work") == [("done",)]


def test_an_unchanged_task_leaves_a_claim_alone(brain, board):
    load(brain, board, {"tasks/1.md": task("task-1", "To Do")})
    brain("work claim", id="W1")
    load(brain, board)
    assert sql("SELECT status FROM work") == [("claimed",)]


def test_tasks_that_share_an_id_and_a_day_stay_apart(brain, tmp_path):
    for name in ("shop", "blog"):
        first = task("task-1", "To Do", made="2026-03-01")
        files = {"config.yml": f"project_name: {name}", "tasks/1.md": first, "archive/tasks/old.md": first}
        assert load(brain, tmp_path / name / "backlog", files)["added"] == 2


def test_tasks_are_work_when_the_whole_repository_is_imported(brain, repo):
    result = load(brain, repo, {".backlog/tasks/1.md": task("task-1", "To Do")})
    assert result["added_by_table"] == {"entries": 1, "work": 1}


@pytest.mark.parametrize("is_edited", [False, True])
def test_tasks_that_were_imported_as_facts_are_mended(brain, board, monkeypatch, is_edited):
    files, texts = {}, {}
    for number, status in enumerate(("To Do", "Done"), 1):
        name, id = f"tasks/{number}.md", f"task-{number}"
        files[name] = f"---\nid: {id}\ntitle: T{number}\nstatus: {status}\n---\nBody"
        texts[name] = f"T{number}", f"{'Old' if is_edited else 'Body'}\n\nid: {id}\n\nstatus: {status}"
    load_as_plain_notes(brain, monkeypatch, board, files, texts)
    load(brain, board)
    assert sql("SELECT status FROM entries ORDER BY id") == [("forgotten",), ("superseded",), ("active",)]
    assert sql("SELECT title FROM work") == [("T1",)]
