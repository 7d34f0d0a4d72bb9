"""Rehearsals as the ledger and the gates see them."""

import json
import os
import shutil
from pathlib import Path

import pytest

from central_brain.goals.queries import rehearsals
from central_brain.ledger.reading import reading
from central_brain.proof import rehearsal
from central_brain.surfaces import caller
from central_brain.surfaces.cli import text
from tests.goals import installed
from tests.goals.installed import (
    CHECK,
    CODE,
    DISCOUNT,
    SUM,
    SUM_TEST,
    TESTS,
    begin,
    brain,
    criterion,
    doubts,
    edit,
    fix,
    weakened,
)
from tests.goals.steps import blockers
from tests.proof import shop
from tests.support import commit, configure, contract, git, kinds, make_repository, sql, write
from tests.surfaces.hook.test_hook import CURSOR, stop


@pytest.fixture
def rehearsed(monkeypatch):
    """A list that grows with each real rehearsal."""
    calls, real = [], rehearsal.rehearse
    monkeypatch.setattr(rehearsal, "rehearse", lambda *a, **k: calls.append(1) or real(*a, **k))
    return calls


def add_a_fee():
    """Work that rightly changes what `test_sum` expects."""
    installed.code("return sum(prices) + discount + 1")
    edit("== 15", "== 16")


def cleared(result):
    return [(change["test"], change["cleared"]) for change in result["test_changes"]]


def test_a_harmless_edit_asks_for_a_run_which_clears_it_until_the_files_change(red):
    begin()
    fix()
    edit("== 15", "== 15\n    assert total([]) == 0")
    before = brain("goal converge")
    assert "verify run" in weakened(before)[0]["message"]
    assert (before["next"], before["assurance"]) == ("brain goal complete G1 --run", None)
    after = brain("verify run")
    assert (after["findings"], after["assurance"]) == ([], "demonstrated")
    assert cleared(after) == [("test_sum", "rehearsal")]
    write(red, {"src/shop/tax.py": "RATE = 1\n"})
    stale = brain("goal converge")
    assert (blockers(stale), stale["assurance"]) == ({"check_weakened", "stale_evidence"}, None)
    brain("goal complete", run=True)
    assert cleared(brain("goal show", goal="G1")) == [("test_sum", "rehearsal")]


def test_an_edit_outside_the_watch_is_rehearsed_though_the_evidence_is_fresh(red):
    begin(criterion(watch=["src/**"]))
    fix()
    brain("verify run")
    edit("== 15", "== 10 + 5")
    assert cleared(brain("goal complete", run=True)) == [("test_sum", "rehearsal")]


def test_giving_a_reason_for_a_cleared_edit_is_no_doubt_and_clears_nothing_later(red):
    begin()
    fix()
    edit("== 15", "> 14")
    brain("verify run")
    assert brain("verify accept", criterion="C1", reason="Rounding")["assurance"] == "demonstrated"
    shop.edit(CODE, "- discount", "- (discount or -1)")
    assert blockers(brain.error("goal complete", run=True)) == {"check_weakened"}


def test_a_harmful_edit_is_one_finding_and_one_waiver_which_the_owner_approves(green, owner, rehearsed):
    begin(criterion(), criterion(claim="A fee is added"))
    add_a_fee()
    ran = brain("verify run")
    (finding,) = weakened(ran)
    assert len(rehearsed) == 1
    assert f"{SUM}: " in finding["message"]
    assert "16 == 15" in finding["message"]
    assert ran["next"] == finding["fix"] == "brain verify accept C1,C2 -g G1 --reason REASON"
    accepted = brain("verify accept", criterion="c1, c2", reason="There is a fee now")
    assert (len(accepted["waivers"]), doubts(accepted)) == (1, ["own_waiver"])
    assert "Only the owner" in brain.error("verify accept", criterion="C1", reason="Mine")["message"]
    with owner():
        approved = brain("verify accept", criterion="C1", reason="I asked for the fee")
    assert (approved["assurance"], cleared(approved)) == ("demonstrated", [("test_sum", "accepted")])


def test_a_shared_edit_may_still_be_accepted_for_each_criterion_in_turn(green):
    begin(criterion(), criterion(claim="A fee is added"))
    add_a_fee()
    first, second = (brain("verify accept", criterion=label, reason="A fee") for label in ("C1", "C2"))
    assert first["accepted"] == second["accepted"]
    assert [waiver["subject"] for waiver in second["waivers"]] == ["C1,C2"]


@pytest.mark.parametrize(("entry", "is_listed"), [(SUM, True), (TESTS, True), (DISCOUNT, False)])
def test_only_a_listed_edit_needs_no_waiver(green, entry, is_listed):
    begin(changes_tests=[entry])
    add_a_fee()
    ran = brain("verify run")
    expected = ("demonstrated", [("test_sum", "listed")]) if is_listed else (None, [])
    assert (ran["assurance"], cleared(ran), ran["converged"]) == (*expected, is_listed)


@pytest.mark.parametrize("rehearse", [True, False])
@pytest.mark.parametrize("new", ["", f"@pytest.mark.skip\n{SUM_TEST}", "def test_sum():\n    pass\n"])
def test_a_listed_test_that_an_agent_removes_skips_or_empties_is_its_own_waiver(red, new, rehearse):
    begin(criterion(rehearse=rehearse), changes_tests=[SUM])
    brain("verify run")
    fix()
    edit(SUM_TEST, new)
    done = brain("goal complete", run=True)
    assert "test_sum" in next(each for each in done["doubts"] if each["kind"] == "own_waiver")["message"]


def test_an_agents_list_waits_for_the_owner_where_waivers_are_theirs(green, owner):
    configure('waivers = "owner"')
    begin(changes_tests=[SUM])
    with owner():
        brain("verify accept", criterion="C1", reason="Agreed")
    add_a_fee()
    assert brain("goal complete", run=True)["assurance"] == "demonstrated"
    begin(changes_tests=[SUM])
    shop.edit(CODE, "+ 1", "+ 2")
    edit("== 16", "== 17")
    assert blockers(brain.error("goal complete", run=True)) == {"check_weakened"}


@pytest.mark.parametrize(
    "entry", ["tests", "tests/", ".", "tests/*.py", "tests/test_[a-z].py", "../a", "a::"]
)
def test_changes_tests_takes_no_folder_or_pattern(green, entry):
    assert brain.error("goal create", **contract(changes_tests=[entry]))["code"] == "invalid_input"
    assert brain("goal list")["total"] == 0


def test_since_names_work_that_came_before_the_goal_and_guards_the_tests_from_then(red):
    git(red, "switch", "-qc", "work")
    fix()
    edit(SUM_TEST, "")
    commit(red)
    begin(since="main")
    ran = brain("verify run")
    assert ran["criteria"][0]["fixed_tests"] == [DISCOUNT]
    assert "test_sum" in weakened(ran)[0]["message"]


def test_an_agents_since_from_before_the_branch_is_its_own_waiver(red, owner):
    fix()
    commit(red)
    git(red, "switch", "-qc", "work")
    begin(since="HEAD~1")
    assert doubts(brain("verify run")) == ["own_waiver"]
    with owner():
        assert brain("verify accept", criterion="C1", reason="It is so")["assurance"] == "demonstrated"


def test_an_unknown_since_keeps_the_draft(green):
    error = brain.error("goal create", **contract(since="nowhere"), start=True)
    assert (error["code"], brain("goal show", goal="G1")["status"]) == ("invalid_input", "draft")


@pytest.mark.parametrize("key", [{"since": "HEAD"}, {"refactor": True}, {"changes_tests": [SUM]}])
def test_the_new_keys_change_after_lock_only_by_a_waiver(green, key):
    begin()
    assert brain.error("goal set", **key)["code"] == "refused"
    amended = brain("goal set", **key, reason="I forgot")
    assert key.items() <= amended.items()
    assert doubts(amended) == ["own_waiver"]


def test_amending_since_asks_for_a_new_rehearsal(red, owner):
    fix()
    with owner():
        begin()
        assert "nothing_changed" in doubts(brain("verify run"))
        brain("goal set", since="HEAD", reason="The fix came first")
        assert blockers(brain("goal converge")) == {"stale_evidence"}
        assert brain("goal complete", run=True)["assurance"] == "demonstrated"


def test_asking_for_a_rehearsal_after_lock_is_no_doubt(red):
    begin(criterion(rehearse=False))
    fix()
    ran = brain("verify run")
    assert (doubts(ran), ran["criteria"][0]["rehearse"]) == (["before_unknown"], False)
    assert "never_failed" in kinds(ran)
    brain("goal requirement edit", id="C1", rehearse=True, reason="It has no side effects")
    assert brain("goal complete", run=True)["assurance"] == "demonstrated"


def test_a_real_red_run_stands_in_for_a_rehearsal(red):
    begin(criterion(rehearse=False))
    brain("verify run")
    fix()
    assert brain("goal complete", run=True)["assurance"] == "demonstrated"


def test_a_refactor_is_preserved_only_if_the_code_changed(green):
    begin(refactor=True)
    installed.append("# In cents.\n", CODE)
    assert doubts(brain("verify run")) == ["nothing_changed"]
    installed.code("return discount + sum(prices)")
    assert brain("goal complete", run=True, strict=True)["assurance"] == "preserved"


def test_only_the_owner_clears_a_suspect(red, owner):
    begin()
    installed.code(f"import sys\n\n    print('pytest' in sys.modules)\n    {installed.FIX}")
    (doubt,) = brain("verify run")["doubts"]
    assert f"{CODE}:4" in doubt["message"]
    assert brain.error("verify accept", criterion="C1", reason="It only logs")["code"] == "refused"
    with owner():
        brain("verify accept", criterion="C1", reason="It only logs")
    assert brain("goal complete", strict=True)["assurance"] == "demonstrated"


def test_a_rehearsal_serves_a_flakes_repeats_and_later_runs_on_the_same_files(red, rehearsed, tmp_path):
    begin(criterion(check=f"test ! -e {tmp_path}/down && {CHECK}"))
    fix()
    (tmp_path / "down").touch()
    brain("verify run")
    (tmp_path / "down").unlink()
    assert brain("verify run")["results"][0]["runs"] == 3
    assert brain("verify run")["assurance"] == brain("goal converge")["assurance"] == "demonstrated"
    assert len(rehearsed) == 1


def test_an_interrupted_rehearsal_keeps_the_run_and_is_made_up_for(red, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    begin()
    fix()
    with monkeypatch.context() as patch:
        patch.setattr(rehearsal, "rehearse", interrupt)
        with pytest.raises(KeyboardInterrupt):
            brain("verify run")
    found = brain("goal converge")
    assert (found["converged"], doubts(found)) == (True, ["before_unknown"])
    assert brain("goal complete", run=True)["assurance"] == "demonstrated"


def test_a_criterion_in_another_project_has_its_own_state_from_before(red, tmp_path, monkeypatch):
    brain("project add", name="shop", path=str(red))
    monkeypatch.chdir(make_repository(tmp_path / "site", {"README.md": "# Site\n"}))
    begin(criterion(project="shop"))
    shop.edit(red / CODE, installed.BUG, installed.FIX)
    assert brain("goal complete", run=True)["assurance"] == "demonstrated"


@pytest.mark.parametrize(("uncommitted", "expected"), [({}, []), ({"notes.txt": "x"}, ["before_unknown"])])
def test_a_goal_locked_by_the_release_has_its_commit_if_all_was_committed(red, uncommitted, expected):
    write(red, uncommitted)
    begin()
    sql('UPDATE goals SET "before" = NULL')
    fix()
    assert doubts(brain("goal complete", run=True)) == expected


def test_a_goal_keeps_what_it_ended_with_and_a_forced_one_is_weak(green):
    begin()
    brain("goal complete", run=True)
    begin()
    edit(SUM_TEST, "")
    assert cleared(brain("goal complete", force=True, reason="Asked to")) == [("test_sum", None)]
    listed = brain("goal list")
    assert [(each["assurance"], doubts(each)[0]) for each in listed["items"]] == [
        ("weak", "forced"),
        ("weak", "nothing_changed"),
    ]
    ended = brain("goal show", goal="G1")
    for result, command in ((listed, ""), (ended, ""), (listed, "goal list"), (ended, "goal show")):
        shown = text.render(result, command)
        assert shown.count("proved") == shown.count("proved, weakly") == 1
        assert "nothing_changed" in shown


def test_the_receipts_query_counts_a_shared_check_once(green):
    begin(criterion(), criterion(claim="Prices are counted"))
    installed.append("\n\ndef count(prices):\n    return len(prices)\n", CODE)
    new = "from shop.cart import count\n\n\ndef test_count():\n    assert count([1]) == 1\n"
    later = "import pytest\n\n\ndef test_yaml():\n    pytest.importorskip('absent')\n"
    write(green, {"tests/test_count.py": new, "tests/test_yaml.py": later})
    brain("verify run")
    with reading(caller.from_shell()) as reader:
        latest = rehearsals.latest(reader.db, 1)
    assert (latest["skipped"], latest["unbuilt_tests"]) == (1, ["tests/test_count.py::test_count"])
    assert CODE in latest["work"]["changed_files"]


def test_what_is_kept_goes_some_time_after_its_goal_ends(green):
    begin()
    begin()
    kept = list(Path(caller.current_home().path("before")).iterdir())
    for path in kept:
        os.utime(path, (0, 0))
    brain("goal cancel", goal="G2", reason="Not wanted")
    (left,) = (path for path in kept if path.exists())
    assert json.loads(sql('SELECT "before" FROM goals WHERE id = 1')[0][0])["kept"] in left.name


def test_losing_what_was_kept_never_blocks(red):
    write(red, {"notes.txt": "Uncommitted"})
    begin()
    shutil.rmtree(caller.current_home().path("before"))
    fix()
    assert doubts(brain("goal complete", run=True)) == ["before_unknown"]


def test_the_person_hears_of_weak_evidence_once(green, monkeypatch):
    monkeypatch.setenv("CODEX_THREAD_ID", "s1")
    begin()
    brain("verify run")
    output = stop()
    assert "G1 passes its checks on weak evidence" in output["systemMessage"]
    assert "decision" not in output
    brain("goal complete")
    assert stop() is None
    begin()
    brain("goal complete", run=True)
    assert "G2 was completed on weak evidence" in stop("Shall I go on?")["systemMessage"]
    assert stop() is None


def test_in_cursor_the_agent_passes_it_on_once(green, monkeypatch):
    monkeypatch.setenv("CODEX_THREAD_ID", "s1")
    begin()
    brain("goal complete", run=True)
    cursor = CURSOR | {"workspace_roots": [str(green)]}
    assert stop(**cursor, loop_count=1) is None
    assert "weak evidence" in stop(**cursor)["followup_message"]
    assert stop(**cursor) is None


@pytest.mark.parametrize("route", ["goal", "check"])
def test_a_listed_test_that_is_removed_counts_though_its_locked_file_cannot_be_imported(red, route):
    if route == "goal":
        begin(changes_tests=[TESTS])
    write(red, {CODE: "def price(prices, discount=0):\n    return sum(prices) - discount\n"})
    edit(SUM_TEST, "")
    edit("import total", "import price as total")
    write(red, {"goal.yaml": json.dumps(contract(criteria=[criterion()], changes_tests=[TESTS]))})
    ran = brain("verify run") if route == "goal" else brain("check", contract="goal.yaml", base="HEAD")
    assert [SUM in each["message"] for each in ran["doubts"] if each["kind"] == "own_waiver"] == [True]


@pytest.mark.parametrize("ran_before", [True, False])
def test_a_finding_names_only_the_tests_that_are_newly_skipped(red, ran_before):
    installed.append(
        "\n\n@pytest.mark.skipif(True, reason='Windows')\ndef test_drive():\n    assert total([])\n"
    )
    commit(red)
    begin()
    if ran_before:
        brain("verify run")
    fix()
    edit(SUM_TEST, f"@pytest.mark.skip\n{SUM_TEST}")
    installed.append("\n\ndef test_nothing():\n    assert total([]) == 0\n")
    edit(installed.DISCOUNT_TEST, "")
    (finding,) = weakened(brain("verify run"))
    assert f"Skipped: {SUM}." in finding["message"]
    assert "test_drive" not in finding["message"]


def test_a_refactor_is_not_told_that_its_check_never_failed(green):
    begin(refactor=True)
    installed.code("return discount + sum(prices)")
    ran = brain("verify run")
    assert (ran["assurance"], kinds(ran)) == ("preserved", [])


def test_an_approval_does_not_read_as_if_it_were_missing(green, owner):
    begin()
    brain("goal set", refactor=True, reason="I forgot")
    with owner():
        brain("verify accept", criterion="C1", reason="It is one")
    approved = "accepted: `An agent amended the contract's refactor, which needs the owner's approval.`"
    assert approved in brain("goal report")["report"]


def test_a_fixed_test_with_a_comma_in_its_name_is_shown_whole():
    shown = text.render({"fixed_tests": ["a.test.js::is a string, not an array", "a.test.js::b"]})
    assert "a.test.js::is a string, not an array" in shown
