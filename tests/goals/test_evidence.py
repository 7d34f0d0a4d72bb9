"""Observed evidence through the operations, with small shell checks."""

import json
import signal
import subprocess
import time
from pathlib import Path

import pytest

from central_brain.goals.rules import gates
from central_brain.goals.rules.state import Criterion, Evidence, GoalState, Unit
from central_brain.proof.rules.languages.python import outline
from central_brain.surfaces import caller, dispatch, registry
from central_brain.surfaces.caller import current_home
from tests.goals.checks import start
from tests.support import BRAIN, cli, commit, contract, git, kinds, make_repository, sql, write


@pytest.fixture
def tally(tmp_path):
    """A file outside the repository that a check adds a line to."""
    path = tmp_path / "tally"
    path.touch()
    return path


def test_criteria_that_share_a_check_share_a_run_and_fresh_ones_are_skipped(brain, repo, tally):
    start(brain, f"echo >> {tally}", f"echo >> {tally}")
    assert brain("verify run")["passed"]
    assert brain("goal complete", run=True)["completion"] == "proved"
    assert tally.read_text() == "\n"


def test_a_failed_check_exits_1_with_its_tail(brain, repo):
    start(brain, "echo the cause; false | tail -1")
    status, result = cli("verify", "run")
    assert (status, result["results"][0]["tail"].strip()) == (1, "the cause")
    assert "the cause" in brain.error("goal complete", run=True)["message"]


def test_staleness_names_the_files_and_ends_when_they_are_put_back(brain, repo):
    start(brain, "true")
    brain("verify run")
    write(repo, {"README.md": "changed"})
    (stale,) = [f for f in brain("goal converge")["findings"] if f["kind"] == "stale_evidence"]
    assert "README.md" in stale["message"]
    git(repo, "checkout", "README.md")
    assert kinds(brain("goal converge")) == ["never_failed"]


def test_one_checks_output_files_do_not_make_anothers_evidence_stale(brain, repo):
    write(repo, {"old.log": "from a run by hand"})
    start(brain, "date +%N > new.log", "date +%N > old.log")
    assert brain("goal complete", run=True)["completion"] == "proved"


def test_an_edit_during_the_run_leaves_its_evidence_stale(brain, repo):
    start(brain, "echo edit >> README.md")
    assert "stale_evidence" in kinds(brain.error("goal complete", run=True))


@pytest.mark.parametrize(
    "name",
    [
        "tax.py",
        "rates.json",
        "page.html",
        "bin/tool",
        "t/expected.out",
        "test-results/c.py",
        "build/release.py",
    ],
)
@pytest.mark.parametrize("settings", [{}, {"watch": ["**"]}])
def test_a_file_that_was_made_during_a_run_still_goes_stale_when_it_is_edited(brain, repo, name, settings):
    start(brain, f"test -f {name} || install -D README.md {name}", **settings)
    brain("verify run")
    write(repo, {name: "edited"})
    (stale,) = [each for each in brain("goal converge")["findings"] if each["kind"] == "stale_evidence"]
    assert name in stale["message"]
    brain("verify run")
    write(repo, {name: "# Shop\n"})
    assert "stale_evidence" in kinds(brain("goal converge"))


@pytest.mark.parametrize("folder", [".", "src/build"])
def test_source_that_appears_during_a_run_is_not_proved_by_it(brain, repo, folder):
    write(repo, {"src/build/old.py": ""})
    commit(repo)
    start(brain, "test ! -f broken.py && touch broken.py", cwd=folder)
    result = brain("verify run")
    assert ("stale_evidence" in kinds(result), "broken.py" in result["notices"][0]) == (True, True)
    assert "contradicting_evidence" in kinds(brain.error("goal complete", run=True))


def test_a_check_that_generates_source_completes_in_one_call(brain, repo):
    start(brain, "true", "echo 'VERSION = 1' > version.py; mkdir -p dist; date +%N > dist/app.js")
    goal = brain("goal complete", run=True)
    assert (goal["completion"], [each["runs"] for each in goal["results"]]) == ("proved", [2, 2])


def test_a_check_that_never_leaves_its_source_alone_is_told_the_cure(brain, repo):
    start(brain, "date +%N > version.py")
    assert "git ignore" in cli("goal", "complete", "--run")[1]["notices"][0]
    write(repo, {".gitignore": "version.py\n"})
    assert brain("goal complete", run=True)["completion"] == "proved"


def test_outputs_stay_outputs_through_other_runs_a_run_by_hand_and_a_clean_up(brain, repo):
    start(brain, "date +%N | tee report.txt server.log", "date +%N > report.txt")
    for _ in range(2):
        assert brain("verify run")["converged"]
    write(repo, {"server.log": "One more request."})
    (repo / "report.txt").unlink()
    assert brain("goal converge")["converged"]


def test_evidence_that_named_source_as_its_output_goes_stale(brain, repo):
    start(brain, "true")
    brain("verify run")
    sql("UPDATE evidence SET written = ?", json.dumps(["tax.py", "run.log"]))
    write(repo, {"run.log": "Output."})
    assert brain("goal converge")["converged"]
    write(repo, {"tax.py": "edited"})
    assert "stale_evidence" in kinds(brain("goal converge"))


def test_a_report_does_not_stand_in_for_a_check(brain, repo):
    start(brain, "false")
    brain("verify add", criterion="C1", verdict="verified", type="command", actual="3 passed")
    assert kinds(brain.error("goal complete")) == ["unobserved_evidence"]


def test_a_pass_after_a_failure_on_the_same_files_is_repeated(brain, repo, tally):
    start(brain, f"echo >> {tally}; test $(wc -l < {tally}) -gt 1")
    assert not brain("verify run")["passed"]
    assert brain("verify run")["results"][0]["runs"] == 3
    assert brain("goal converge")["converged"]


@pytest.mark.parametrize(
    ("failure", "passes", "flaky"),
    [({}, 2, True), ({}, 3, False), ({"timed_out": True}, 1, False), ({"fingerprint": "b"}, 1, False)],
)
def test_flakiness_needs_a_real_failure_on_the_same_files(failure, passes, flaky):
    run = Evidence(5, "observed", "verified", "a", "check")
    history = (run._replace(verdict="failed", **failure), *[run] * passes)
    criterion = Criterion("C1", "It holds", "command", check="check", evidence=history)
    goal = GoalState("G1", "active", 1, criteria=(criterion,), work=(Unit("W1", "Do", "done", ("C1",), 1),))
    assert [finding.kind for finding in gates.converge(goal)] == (["flaky_evidence"] if flaky else [])


def test_changes_outside_the_paths_are_reported_without_blocking(brain, repo):
    start(brain, "true", paths=["api/**"])
    write(repo, {"api/a.py": "", "billing.py": ""})
    commit(repo)
    (finding,) = [
        f for f in brain("goal complete", run=True)["findings"] if f["kind"] == "out_of_scope_change"
    ]
    assert "billing.py" in finding["message"]
    assert "api/a.py" not in finding["message"]


def test_accepting_a_change_covers_that_change_only(brain, repo):
    write(repo, {"check.sh": "false\n"})
    commit(repo)
    start(brain, "bash check.sh")
    write(repo, {"check.sh": "true\n"})
    assert (
        brain("verify accept", criterion="C1", reason="It was wrong")["waivers"][0]["kind"]
        == "accepted_change"
    )
    assert "check_weakened" not in kinds(brain("goal converge"))
    write(repo, {"check.sh": "exit 0\n"})
    assert "check_weakened" in kinds(brain("goal converge"))


@pytest.mark.parametrize(
    ("summary", "message"), [("1 passed", "Fewer tests ran: 1"), ("2 passed, 1 skipped", "skipped 1")]
)
@pytest.mark.parametrize("cure", ["run again", "accept"])
def test_a_test_that_stops_running_is_found_and_cleared(brain, repo, tally, summary, message, cure):
    write(repo, {"test_a.py": "def test_a(): pass\ndef test_b(): pass\n"})
    start(brain, f"cat {tally}", verify="test", guard=["test_*.py"])
    tally.write_text("2 passed in 0.1s\n")
    brain("verify run")
    write(repo, {"test_c.py": "def test_c(): pass\n"})
    tally.write_text(f"{summary} in 0.1s\n")
    (finding,) = [each for each in brain("verify run")["findings"] if each["kind"] == "check_weakened"]
    assert message in finding["message"]
    if cure == "accept":
        brain("verify accept", criterion="C1", reason="It needs a database")
    else:
        tally.write_text("3 passed in 0.1s\n")
    assert brain("goal complete", run=True)["completion"] == "proved"


def test_with_no_file_to_cover_a_pass_is_only_attested(brain):
    start(brain, "true")
    goal = brain("goal complete", run=True)
    assert (goal["completion"], goal["criteria"][0]["evidence"]["fingerprint"]) == ("attested", None)


@pytest.mark.parametrize("watch", [["scr/**"], ["README.md", "scr/**"]])
def test_a_mistyped_watch_is_named_at_every_step_still_goes_stale_and_is_never_proved(brain, repo, watch):
    write(repo, {"src/a.py": ""})
    criteria = [{"claim": "It holds", "verify": "command", "check": "true", "watch": watch}]
    report = {"criterion": "C1", "verdict": "verified", "type": "command", "actual": "Fine"}
    for result in (
        brain("goal create", **contract(criteria=criteria), start=True),
        brain("goal requirement edit", id="C1", timeout=9, reason="Slow machine"),
        brain("verify add", **report),
        brain("work done", ids=["W1"]) and brain("verify run"),
    ):
        assert len([notice for notice in result["notices"] if "`scr/**`" in notice]) == 1
    assert brain("goal converge")["converged"]
    write(repo, {"src/a.py": "changed"})
    assert "stale_evidence" in kinds(brain.error("goal complete"))
    assert brain("goal complete", run=True)["completion"] == "attested"


def test_a_watch_on_a_file_that_the_work_creates_is_proved(brain, repo):
    start(brain, "test -f new.py", watch=["README.md", "new.py"])
    write(repo, {"new.py": ""})
    assert brain("goal complete", run=True)["completion"] == "proved"


def test_a_criterion_runs_in_its_own_project_and_folder(brain, repo, tmp_path):
    brain("project add", name="web", path=str(make_repository(tmp_path / "web", {"app/page": "x"})))
    start(brain, "test -f page", project="web", cwd="app")
    assert brain("verify run")["passed"]
    write(tmp_path / "web", {"app/page": "y"})
    assert "stale_evidence" in kinds(brain("goal converge"))


def test_a_recheck_marks_a_regression_without_reopening(brain, repo):
    start(brain, "grep -q Shop README.md")
    brain("goal complete", run=True)
    write(repo, {"README.md": "gone"})
    assert not brain("goal recheck", all=True)["passed"]
    goal = brain("goal show", goal="G1")
    assert (goal["status"], goal["regressed"]) == ("completed", ["C1"])
    git(repo, "checkout", "README.md")
    assert brain("goal recheck")["passed"]
    assert brain("goal show", goal="G1")["regressed"] == []


def test_a_failures_check_must_fail_first_and_then_decides_its_solution(brain, repo):
    assert brain.error("failure add", message="No config", check="true")["code"] == "refused"
    brain("failure add", message="No config", check="test -f config")
    assert (
        brain("failure solution add", failure="F1", text="Hope", reproduction="Tried it")["verdict"]
        == "failed"
    )
    write(repo, {"config": ""})
    solved = brain("failure solution add", failure="F1", text="Added it")
    assert solved["resolved"]
    assert "test -f config" in solved["reproduction"]


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("verify run", {}),
        ("goal complete", {"run": True}),
        ("goal recheck", {"all": True}),
        ("failure add", {"message": "m", "check": "false"}),
        ("failure solution add", {"failure": "F1", "text": "t"}),
    ],
)
def test_a_server_runs_nothing_unless_allowed(brain, repo, tally, name, arguments):
    start(brain, f"echo >> {tally}")
    brain("failure add", message="m", check="false")
    error = dispatch.run(registry.find(name), arguments, caller.from_mcp("server", "codex", None))["error"]
    assert error["code"] == "run_not_allowed"
    assert error["fix"].startswith(f"brain {name}")
    assert not tally.read_text()


def test_a_running_check_holds_no_lock_and_an_interrupted_one_is_no_evidence(brain, repo, tally):
    start(brain, f"echo >> {tally}; sleep 60")
    with subprocess.Popen(
        [BRAIN, "verify", "run"],
        stdout=subprocess.DEVNULL,
        # A shell's background job, as these tests may be, ignores it.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as running:
        while not tally.read_text() and running.poll() is None:
            time.sleep(0.02)
        brain("knowledge add", text="Written while a check runs")
        running.send_signal(signal.SIGINT)
    assert running.returncode == 130
    assert sql("SELECT * FROM evidence") == []


@pytest.mark.parametrize(("flags", "refused"), [([], True), (["--allow-run"], False)])
def test_allow_run_lets_the_real_server_run_a_check(brain, repo, flags, refused):
    start(brain, "true")
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "brain_verify_run", "arguments": {}}},
    ]
    with subprocess.Popen([BRAIN, "serve", *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        for message in messages:
            server.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
            server.stdin.flush()
            answer = json.loads(server.stdout.readline()) if "id" in message else None
    assert answer["result"].get("isError", False) == refused


def test_a_changed_row_of_a_long_table_shows_in_the_finding_and_on_the_receipt(brain, repo):
    rows = "".join(f"    ('word{n}', 'words{n}'),\n" for n in range(2100))
    test = "@pytest.mark.parametrize('a, b', ROWS)\ndef test_plural(a, b):\n    assert plural(a) == b\n"
    source = f"import pytest\nROWS = (\n{rows})\n{test}"
    write(repo, {"test_words.py": source})
    criterion = {"claim": "Plurals are right", "verify": "test", "check": "pytest test_words.py"}
    brain("goal create", **contract(criteria=[criterion]), start=True)
    write(repo, {"test_words.py": source.replace("'words2050'),", "'words2050'), ('goose', 'geese'),")})
    assert "check_weakened" not in kinds(brain("goal converge"))

    write(repo, {"test_words.py": source.replace("words2050", "cows")})
    (found,) = (each for each in brain("goal converge")["findings"] if each["kind"] == "check_weakened")
    assert "-('word2050', 'words2050'),\n+('word2050', 'cows')," in found["message"]
    brain("verify accept", criterion="C1", reason="Renamed")
    assert "↵+('word2050', 'cows')," in brain("goal report")["report"]


def test_a_harmless_edit_is_parsed_once_and_the_next_edit_is_still_judged(brain, repo, monkeypatch):
    test = "def test_a():\n    assert 1\n"
    write(repo, {"test_a.py": test})
    start(brain, "true", guard=["test_a.py"])
    write(repo, {"test_a.py": test + test.replace("_a", "_b")})
    assert "check_weakened" not in kinds(brain("goal converge"))
    with monkeypatch.context() as patch:
        patch.delattr(outline, "parse")
        assert "check_weakened" not in kinds(brain("goal converge"))
    write(repo, {"test_a.py": test.replace("1", "2")})
    for damage in ("[", '{"1": 2}', None):
        assert "check_weakened" in kinds(brain("goal converge"))
        if damage:
            for path in Path(current_home().path("guards")).iterdir():
                path.write_text(damage)


def test_a_run_is_said_to_clear_only_an_edit_that_leaves_the_test_running(brain, repo):
    test = "def test_a():\n    assert len('a') == 1\n"
    write(repo, {"test_a.py": test})
    brain(
        "goal create",
        **contract(criteria=[{"claim": "It works", "verify": "test", "check": "pytest"}]),
        start=True,
    )
    for text, could_clear in (
        (test.replace("len('a')", "len(skipped)"), True),
        ("", False),
        (f"@pytest.mark.skip\n{test}", False),
        ("def test_a():\n    pass\n", False),
    ):
        write(repo, {"test_a.py": text})
        (found,) = (each for each in brain("goal converge")["findings"] if each["kind"] == "check_weakened")
        assert ("clears this" in found["message"]) == could_clear, text
