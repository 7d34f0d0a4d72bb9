"""Each value that the TypeScript program writes, and the mending of an import that misread it."""

import pytest

from central_brain.exchange import importers, importing
from tests.exchange.test_foreign_typescript import make
from tests.support import make_repository, sql

LEDGER = """
CREATE TABLE __drizzle_migrations(id);
CREATE TABLE projects(id, name, root_path, description);
INSERT INTO projects VALUES ('shop', 'Store', '~/code/shop/', NULL), ('blog', 'blog', '.', 'Our essays');
CREATE TABLE repositories(id, project_id, path);
INSERT INTO repositories VALUES ('shop-api', 'shop', NULL), ('tools', NULL, '/code/tools');
CREATE TABLE goals(id, title, objective, status, rules_version, completion_mode, locked_at, completed_at,
  created_at DEFAULT '2026-01-01T09:00:00.120Z', updated_at DEFAULT '2026-01-05T09:00:00.120Z');
INSERT INTO goals(id, title, objective, status, rules_version, completion_mode, locked_at, completed_at)
VALUES
  ('GOAL-1', 'Waived', 'A', 'COMPLETED', 1, 'normal', '2026-01-02', '2026-01-05'),
  ('GOAL-2', 'Dismissed', 'B', 'EXECUTING', 1, NULL, '2026-01-02', NULL),
  ('GOAL-3', 'Marked', 'C', 'COMPLETED', 0, NULL, '2026-01-02', '2026-01-05'),
  ('GOAL-4', 'Pushed through', 'D', 'COMPLETED', 0, NULL, '2026-01-02', '2026-01-05'),
  ('GOAL-5', 'Moot', 'E', 'COMPLETED', 1, 'normal', '2026-01-02', '2026-01-05'),
  ('GOAL-6', 'Stuck', 'F', 'BLOCKED', 0, NULL, '2026-01-02', NULL);
CREATE TABLE goal_projects(goal_id, project_id);
INSERT INTO goal_projects SELECT id, 'shop' FROM goals;
CREATE TABLE goal_requirements(
  id INTEGER PRIMARY KEY, goal_id, requirement_type, description, priority, status, status_reason,
  verify_method);
INSERT INTO goal_requirements VALUES
  (1, 'GOAL-1', 'success_criterion', 'It pays', 'required', 'PASSED', NULL, 'test'),
  (2, 'GOAL-1', 'success_criterion', 'It faxes', 'required', 'NOT_APPLICABLE', 'Fax is gone', 'test'),
  (3, 'GOAL-2', 'success_criterion', 'It ships', 'required', 'PENDING', NULL, 'test'),
  (4, 'GOAL-2', 'success_criterion', 'It is pretty', 'optional', 'PENDING', NULL, NULL),
  (5, 'GOAL-2', 'permission', 'May restart it', 'required', 'PENDING', NULL, NULL),
  (6, 'GOAL-2', 'constraint', 'No new tables', 'required', 'NOT_APPLICABLE', 'Lifted', NULL),
  (7, 'GOAL-3', 'success_criterion', 'It loads', 'required', 'PASSED', 'Seen', NULL),
  (8, 'GOAL-4', 'success_criterion', 'It scales', 'required', 'PENDING', NULL, NULL),
  (9, 'GOAL-5', 'success_criterion', 'It prints', 'required', 'NOT_APPLICABLE', 'No printer', 'test');
INSERT INTO goal_requirements(goal_id, requirement_type, description) SELECT id, 'scope', 'All' FROM goals;
CREATE TABLE goal_questions(id, goal_id, question, status, status_reason, materiality, check_key);
INSERT INTO goal_questions VALUES
  (1, 'GOAL-2', 'By air?', 'dismissed', 'Out of scope', 'material', NULL),
  (2, 'GOAL-2', 'Which box?', 'pending', NULL, 'detail', NULL),
  (3, 'GOAL-2', 'How risky?', 'pending', NULL, 'material', 'missing:risk_level');
CREATE TABLE work_units(id, goal_id, title, status);
INSERT INTO work_units VALUES ('WU-3.1', 'GOAL-3', 'Polish', 'RUNNING'),
  ('WU-2.1', 'GOAL-2', 'Pack', 'FAILED');
CREATE TABLE verification_runs(id, requirement_id, passed, created_at);
INSERT INTO verification_runs VALUES (1, 1, 1, '2026-01-04'), (2, 7, 0, '2026-01-04');
CREATE TABLE knowledge(id, scope_type, scope_id, category, statement, confidence);
INSERT INTO knowledge VALUES (1, 'PROJECT', 'project:shop', 'principle', 'Prices are in cents', 0.5);
CREATE TABLE learnings(id, learning, scope_type, scope_id, times_used);
INSERT INTO learnings VALUES (1, 'Warm the cache', 'PROJECT', 'project:shop', 2);
CREATE TABLE decisions(id, goal_id, decision, alternatives);
INSERT INTO decisions VALUES (1, 'GOAL-1', 'Use cards', 'Cash');
CREATE TABLE observations(id, goal_id, scope_type, scope_id, observation);
INSERT INTO observations VALUES (1, 'GOAL-6', 'GOAL', 'goal:GOAL-6', 'Goal blocked: No key: ask again');
CREATE TABLE failures(id, goal_id, error_message, resolved, created_at);
INSERT INTO failures VALUES (1, 'GOAL-1', 'Timeout', 0, '2026-02-01');
CREATE TABLE failure_solutions(id, failure_id, solution, successful, verdict);
INSERT INTO failure_solutions VALUES (1, 1, 'Wait longer', NULL, NULL);
CREATE TABLE approvals(id);
INSERT INTO approvals VALUES (1), (2);
CREATE VIRTUAL TABLE knowledge_fts USING fts5(statement);
"""
STATUSES = "SELECT status, completion FROM goals ORDER BY id"
RIGHT = [
    ("completed", "attested"),
    ("active", None),
    ("completed", "attested"),
    ("completed", "forced"),
    ("completed", "forced"),
    ("blocked", None),
]
ENTRY = "SELECT name, category, status FROM entries LEFT JOIN projects p ON p.id = project_id WHERE text = ?"


@pytest.fixture
def ledger(tmp_path):
    return make(tmp_path / "old.db", LEDGER)


def entry_id(text):
    return f"K{sql('SELECT id FROM entries WHERE text = ?', text)[0][0]}"


def changes(result):
    return result["added"], result["updated"]


def test_every_goal_keeps_its_status(brain, ledger):
    result = brain("import", path=ledger)
    assert (result["problems"], result["conflicts"], sql(STATUSES)) == ([], [], RIGHT)
    assert "Not applicable: Fax is gone" in str(brain("goal report", goal="G1"))
    assert sql("SELECT answer FROM questions WHERE label = 'Q1'") == [("Dismissed: Out of scope",)]
    assert sql(
        "SELECT type, removed FROM requirements WHERE text IN ('May restart it', 'No new tables')"
    ) == [("assumption", 0), ("constraint", 1)]
    assert sql("SELECT reason FROM goals WHERE id = 6") == [("No key: ask again",)]
    assert sql("SELECT title, status FROM work ORDER BY title") == [("Pack", "open"), ("Polish", "cancelled")]
    assert sql("SELECT goal_id, verdict FROM failures, solutions") == [(None, "partial")]
    assert sql("SELECT count(*) FROM credits") == [(2,)]
    again = brain("import", path=ledger)
    assert (changes(again), again["conflicts"]) == ((0, 0), [])


def test_what_has_no_place_is_counted_by_name(brain, ledger):
    assert brain("import", path=ledger)["skipped_by_reason"] == {
        "row of `approvals`": 2,
        "row of `repositories`": 2,
        "value of `knowledge.confidence`": 1,
    }


def test_a_projects_folder_is_made_absolute_or_dropped(brain, ledger, home):
    brain("import", path=ledger)
    found = sql("SELECT name, root FROM projects WHERE name IN ('Store', 'blog') ORDER BY id")
    assert found == [("Store", str(home.resolve() / "code/shop")), ("blog", None)]
    assert sql(ENTRY, "blog: Our essays") == [("blog", "fact", "active")]


@pytest.mark.parametrize(
    ("scope", "project", "category"),
    [
        ("'PROJECT', 'project:shop'", "Store", "principle"),
        ("'GLOBAL', 'project:Store'", "Store", "principle"),
        ("'PROJECT', 'project:wiki'", "wiki", "principle"),
        ("'REPOSITORY', 'repo:shop-api'", "Store", "principle"),
        ("'REPOSITORY', 'repo:tools'", "tools", "principle"),
        ("'GOAL', 'goal:GOAL-2'", "Store", "fact"),
        ("'MODULE', 'wu:WU-2.1'", "Store", "fact"),
        ("'SERVICE', 'entity:redis'", None, "fact"),
        ("'PROJECT', NULL", None, "fact"),
        ("'GLOBAL', NULL", None, "principle"),
    ],
)
def test_a_principle_holds_up_only_the_goals_of_its_scope(brain, repo, tmp_path, scope, project, category):
    script = LEDGER.replace("(1, 'PROJECT', 'project:shop', 'principle'", f"(1, {scope}, 'principle'")
    brain("import", path=make(tmp_path / "old.db", script))
    assert sql(ENTRY, "Prices are in cents") == [(project, category, "active")]
    elsewhere = brain("goal create", title="Another project's")["id"]
    is_global = (project, category) == (None, "principle")
    assert ("unacknowledged_principle" in str(brain.error("goal lock", goal=elsewhere))) == is_global


def test_a_reason_for_a_block_goes_when_the_source_moves_on(brain, ledger, tmp_path):
    brain("import", path=ledger)
    later = "UPDATE goals SET status = 'EXECUTING', updated_at = '2026-03-01' WHERE id = 'GOAL-6';"
    brain("import", path=make(tmp_path / "later.db", LEDGER + later))
    assert sql("SELECT status, reason FROM goals WHERE id = 6") == [("active", None)]


def misread(item):
    """A record as the first releases read it, or None for one that they did not make."""
    if not isinstance(item, dict) or item["table"] in ("waivers", "credits") or "Marked as" in str(item):
        return None
    wrong = {
        "entries": {"project": None, "tags": None, "text": item.get("text", "").partition("\n\nAlt")[0]},
        "requirements": {"optional": item.get("text") == "It is pretty", "removed": None},
        "questions": {"answer": None},
        "work": {"status": "open", "aliases": None},
        "goals": {"reason": None, "completion": item.get("completion") and "attested"},
        "solutions": {"verdict": "failed"},
    }
    return item | wrong.get(item["table"], {})


@pytest.fixture(params=["with edits", "from before edits were kept"])
def misimported(brain, ledger, monkeypatch, request):
    records = list(filter(None, map(misread, importers.read("typescript-ledger", ledger))))
    (failure,) = (each for each in records if each["table"] == "failures")
    failure["goal"] = next(each["uuid"] for each in records if each["table"] == "goals")
    with monkeypatch.context() as patch:
        patch.setattr(importers, "read", lambda *_: records)
        patch.setattr(importing, "_MERGES", {})
        brain("import", path=ledger)
    assert [status for status, _ in sql(STATUSES)] == [
        "active",
        "draft",
        "active",
        "active",
        "active",
        "blocked",
    ]
    if request.param != "with edits":
        sql("UPDATE goals SET edits = NULL")
    return ledger


def test_importing_again_mends_an_earlier_import(brain, misimported, home):
    before = sql("SELECT * FROM goals")
    preview = brain("import", path=misimported, dry_run=True)
    assert sql("SELECT * FROM goals") == before
    result = brain("import", path=misimported)
    assert (changes(result), result["conflicts"], sql(STATUSES)) == (changes(preview), [], RIGHT)
    assert result["added_by_table"].keys() == {"waivers", "credits", "evidence", "entries"}
    assert sql(ENTRY, "Prices are in cents") == [("Store", "principle", "active")]
    assert sql(ENTRY, "Use cards") == [("Store", "decision", "superseded")]
    assert sql(ENTRY, "Use cards\n\nAlternatives: Cash") == [("Store", "decision", "active")]
    assert sql("SELECT goal_id, verdict FROM failures, solutions") == [(None, "partial")]
    assert sql("SELECT root FROM projects WHERE name = 'Store'") == [(str(home.resolve() / "code/shop"),)]
    again = brain("import", path=misimported)
    assert (changes(again), again["conflicts"]) == ((0, 0), [])


def test_mending_leaves_what_was_done_since(brain, misimported):
    brain("knowledge forget", id=entry_id("Warm the cache"), reason="Wrong")
    brain("knowledge forget", id=entry_id("Use cards"), reason="Wrong")
    brain("goal cancel", goal="G1", reason="Dropped")
    brain("goal question answer", goal="G2", id="Q1", answer="By sea")
    brain("goal set", goal="G2", objective="Reworded")
    brain("goal block", goal="G4", reason="Waiting")
    (unit,) = sql("SELECT 'W' || id FROM work WHERE title = 'Polish'")[0]
    brain("goal resume", goal="G3")
    brain("work claim", id=unit)
    brain("import", path=misimported)
    assert sql(ENTRY, "Warm the cache") == [("Store", "learning", "forgotten")]
    assert sql("SELECT status FROM entries WHERE category = 'decision'") == [("forgotten",)]
    assert sql("SELECT status FROM goals WHERE id IN (1, 2, 4)") == [("cancelled",), ("draft",), ("blocked",)]
    assert sql("SELECT answer FROM questions WHERE label = 'Q1'") == [("By sea",)]
    assert sql("SELECT status FROM work WHERE title = 'Polish'") == [("claimed",)]
    assert changes(brain("import", path=misimported)) == (0, 0)


def test_a_mend_reaches_a_machine_that_has_the_wrong_records(brain, misimported, machine):
    brain("export", path="wrong.jsonl")
    brain("import", path=misimported)
    brain("export", path="mended.jsonl")
    brain("import", path="wrong.jsonl")
    assert sql(STATUSES) == RIGHT
    with machine("desktop"):
        brain("import", path="wrong.jsonl")
        brain("import", path="mended.jsonl")
        assert (sql(STATUSES), sql(ENTRY, "Prices are in cents")) == (
            RIGHT,
            [("Store", "principle", "active")],
        )


def test_a_project_begun_in_the_real_folder_is_named_for_joining(brain, misimported, home, monkeypatch):
    monkeypatch.chdir(make_repository(home / "code/shop", {"a.txt": "a"}))
    brain("knowledge add", text="Written here")
    (conflict,) = brain("import", path=misimported)["conflicts"]
    assert "`brain project join Store`" in conflict["message"]
    brain("project join", name="Store")
    again = brain("import", path=misimported)
    assert (changes(again), again["conflicts"]) == ((0, 0), [])
    assert sql(ENTRY, "Written here") == [("Store", "fact", "active")]


def test_a_status_that_the_source_reaches_later_is_still_taken(brain, ledger, tmp_path):
    brain("import", path=ledger)
    brain("goal block", goal="G2", reason="Waiting")
    later = "UPDATE goals SET status = 'CANCELLED', updated_at = '2999-01-01' WHERE id = 'GOAL-2';"
    brain("import", path=make(tmp_path / "later.db", LEDGER + later))
    assert sql(STATUSES)[1] == ("cancelled", None)


def test_a_goal_that_the_gates_refuse_again_is_left_as_it_is(brain, tmp_path):
    path = make(tmp_path / "old.db", LEDGER + "UPDATE verification_runs SET passed = 0;")
    brain("import", path=path)
    before = sql("SELECT * FROM goals")
    assert (changes(brain("import", path=path)), sql("SELECT * FROM goals")) == ((0, 0), before)
    assert sql(STATUSES)[0] == ("active", None)
