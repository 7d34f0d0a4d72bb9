import os
import shutil
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from central_brain.ledger import driver
from central_brain.surfaces.caller import current_home
from tests.support import BRAIN, sql

LEDGER = """
CREATE TABLE __drizzle_migrations(id);
CREATE TABLE projects(id, name, root_path);
INSERT INTO projects VALUES ('p1', 'shop', NULL);
CREATE TABLE goals(id, title, objective, status, rules_version, completion_mode, created_at, locked_at);
INSERT INTO goals VALUES
  ('GOAL-1', 'Old rules', 'A', 'EXECUTING', 0, NULL, '2026-01-01 10:00:00', '2026-01-02'),
  ('GOAL-2', 'New rules', 'B', 'LOCKED', 1, NULL, 1767261600000, '2026-01-02'),
  ('GOAL-3', 'Draft', 'C', 'DRAFT', 0, NULL, '2026-01-01', NULL);
CREATE TABLE goal_projects(goal_id, project_id);
INSERT INTO goal_projects VALUES ('GOAL-1', 'p1');
CREATE TABLE goal_requirements(id, goal_id, requirement_type, description, priority, verify_method);
INSERT INTO goal_requirements VALUES
  (1, 'GOAL-1', 'success_criterion', 'It starts', 'required', NULL),
  (2, 'GOAL-9', 'scope', 'Orphan', 'required', NULL),
  (3, 'GOAL-1', 'scope', 'The server', 'required', NULL),
  (4, 'GOAL-2', 'scope', 'The client', 'required', NULL),
  (5, 'GOAL-2', 'success_criterion', 'It connects', 'required', 'test');
CREATE TABLE goal_questions(goal_id, question, answer);
INSERT INTO goal_questions VALUES ('GOAL-1', 'Which port?', '81');
CREATE TABLE work_units(id, goal_id, title, status, completed_at);
INSERT INTO work_units VALUES
  (1, 'GOAL-1', 'Build', 'COMPLETED', '2026-01-03'), (2, 'GOAL-1', 'Ship', 'COMPLETED', '2026-01-03');
CREATE TABLE work_unit_requirements(work_unit_id, requirement_id);
INSERT INTO work_unit_requirements VALUES (1, 1);
CREATE TABLE work_unit_dependencies(work_unit_id, depends_on);
INSERT INTO work_unit_dependencies VALUES (2, 1);
CREATE TABLE verification_runs(goal_id, requirement_id, actual_result, passed, created_at);
INSERT INTO verification_runs VALUES
  ('GOAL-1', 1, 'crash', 0, '2026-01-04'), ('GOAL-1', 1, 'ok', 1, '2026-01-05');
CREATE TABLE knowledge(id, scope_type, scope_id, category, statement, status, superseded_by);
INSERT INTO knowledge VALUES (1, 'GLOBAL', NULL, 'fact', 'Port 80', 'superseded', 2),
  (2, 'PROJECT', 'p1', 'principle', 'Port 81', 'active', NULL);
CREATE TABLE goal_principle_acks(goal_id, knowledge_id, mode, note);
INSERT INTO goal_principle_acks VALUES ('GOAL-1', 2, 'honoured', NULL);
CREATE TABLE decisions(goal_id, decision, reason);
INSERT INTO decisions VALUES ('GOAL-1', 'Use Redis', 'It is there');
CREATE TABLE failures(id, goal_id, error_message, context, resolved);
INSERT INTO failures VALUES (1, 'GOAL-1', 'EADDRINUSE', 'at start', 1);
CREATE TABLE failure_solutions(failure_id, solution, verdict, reproduction);
INSERT INTO failure_solutions VALUES (1, 'Free the port', 'verified', 'Started twice');
"""


def make(path, script=LEDGER):
    with closing(driver.connect(str(path), create=True)) as connection:
        connection.executescript(script)
    return str(path)


def test_the_ledger_arrives_whole_and_is_left_as_it_was(brain, tmp_path):
    path = make(tmp_path / "old.db")
    before = Path(path).read_bytes()
    result = brain("import", path=path)
    assert (result["problems"], result["skipped_by_reason"]) == ([], {"link to an absent record": 1})
    assert result["added_by_table"] == {
        **{"goals": 3, "entries": 3, "work": 2, "evidence": 2, "requirements": 4},
        **dict.fromkeys(["projects", "goal_projects", "questions", "acknowledgements"], 1),
        **dict.fromkeys(["work_serves", "work_dependencies", "failures", "solutions"], 1),
    }
    assert sql("SELECT status, rules_version FROM goals") == [("active", 0), ("locked", 1), ("draft", None)]
    assert sql("SELECT source, verdict FROM evidence") == [("reported", "failed"), ("reported", "verified")]
    assert brain("goal complete", goal="G1")["completion"] == "attested"
    again = brain("import", path=shutil.copy(path, str(tmp_path / "moved.db")))
    assert (again["added"], again["updated"]) == (0, 0)
    assert Path(path).read_bytes() == before


def test_a_forced_completion_stays_forced(brain, tmp_path):
    script = LEDGER.replace("'LOCKED', 1, NULL", "'COMPLETED', 1, 'forced'")
    brain("import", path=make(tmp_path / "old.db", script))
    assert sql("SELECT status, completion FROM goals WHERE id = 2") == [("completed", "forced")]


def test_two_ledgers_with_equal_ids_stay_apart(brain, tmp_path):
    brain("import", path=make(tmp_path / "a.db"))
    other = make(tmp_path / "b.db", LEDGER.replace("Old rules", "Another goal"))
    added = brain("import", path=other)["added_by_table"]
    assert (added["goals"], added["requirements"], added["work"]) == (1, 2, 2)


def test_the_steps_in_the_message_bring_over_what_is_still_in_the_log(brain, tmp_path, monkeypatch):
    monkeypatch.setenv("BRAIN_HOME", str(tmp_path / "it's a home"))
    ours = Path(current_home().ledger)
    ours.parent.mkdir()
    ours.with_name("typescript.db").write_text("In the way")
    with closing(driver.connect(str(tmp_path / "live.db"), create=True)) as connection:
        connection.executescript("PRAGMA journal_mode = WAL;" + LEDGER)
        for suffix in ("", "-wal", "-shm"):
            subprocess.run(["cp", f"{tmp_path}/live.db{suffix}", f"{ours}{suffix}"], check=True)
    before = ours.read_bytes()
    steps = brain.error("goal list")["fix"]
    path = f"{Path(BRAIN).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["sh", "-c", steps], env=os.environ | {"PATH": path}, check=True, capture_output=True)
    assert sql("SELECT count(*) FROM goals") == [(3,)]
    assert ours.with_name("typescript-2.db").read_bytes() == before
    assert ours.with_name("typescript.db").read_text() == "In the way"


@pytest.mark.parametrize(("passed", "status"), [(1, "completed"), (0, "draft")])
def test_a_completed_goal_stands_on_its_evidence_whatever_its_wording(
    brain, tmp_path, machine, passed, status
):
    script = LEDGER.replace("'EXECUTING', 0", "'COMPLETED', 1") + (
        "DELETE FROM goal_requirements WHERE requirement_type = 'scope'; UPDATE goals SET objective = NULL;"
        f"UPDATE verification_runs SET passed = {passed};"
    )
    brain("import", path=make(tmp_path / "old.db", script))
    assert brain("goal show", goal="G1")["status"] == status
    brain("export", path="all.jsonl")
    with machine("desktop"):
        brain("import", path="all.jsonl")
        assert brain("goal show", goal="G1")["status"] == status


def test_a_completed_goal_with_no_criterion_is_a_draft(brain, tmp_path):
    script = LEDGER.replace("'LOCKED', 1", "'COMPLETED', 1") + "DELETE FROM goal_requirements WHERE id = 5;"
    brain("import", path=make(tmp_path / "old.db", script))
    assert brain("goal show", goal="G2")["status"] == "draft"
