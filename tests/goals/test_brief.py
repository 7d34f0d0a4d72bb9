"""`goal create --check` and `prove`."""

import os
import time

import pytest

from central_brain.goals.starts import arrivals, notes, states
from central_brain.surfaces.caller import from_shell
from central_brain.workspace.heads import Move
from tests.goals import installed
from tests.goals.installed import CHECK, CODE, DISCOUNT, DISCOUNT_TEST, append, brain, doubts, edit, fix
from tests.goals.test_standing import NET, NET_TEST, stand
from tests.support import cli, commit, configure, git, kinds, write
from tests.surfaces.hook.support import hook, stop

TITLE = "Subtract the discount"


def prove(**options):
    return brain("prove", **{"title": TITLE, "check": CHECK} | options)


def refused(**options):
    return brain.error("prove", **{"title": TITLE, "check": CHECK} | options)


def test_a_brief_contract_takes_two_calls_and_its_receipt_says_what_was_left_out(red):
    made = brain("goal create", title=TITLE, check=CHECK, start=True)
    assert (made["status"], made["next"]) == ("active", "brain goal complete G1 --run")
    assert [(each["claim"], each["verify"]) for each in made["criteria"]] == [(TITLE, "test")]
    assert "contradicting_evidence" in kinds(brain.error("goal complete", run=True))
    fix()
    done = brain("goal complete", run=True)
    assert (done["assurance"], done["work"][0]["status"]) == ("demonstrated", "done")
    assert (
        "written before the work. Its behaviour and coverage were not reviewed."
        in brain("goal report")["report"]
    )


def test_a_check_does_not_go_with_criteria(repo):
    assert (
        brain.error("goal create", title="A", check="true", criteria=[{"claim": "B"}])["code"]
        == "invalid_input"
    )


@pytest.mark.parametrize(
    ("check", "verify"), [("npm test", "test"), ("grep pytest setup.cfg", "command"), ("./suite", "test")]
)
def test_a_check_is_a_test_if_it_names_a_runner_or_a_standing_test(repo, check, verify):
    stand(repo, '[[checks]]\nname = "tests"\nrun = "./suite"\n')
    assert brain("goal create", title=TITLE, check=check)["criteria"][0]["verify"] == verify


def test_one_command_takes_an_uncommitted_fix_to_a_receipt_with_no_ledger_before_it(green, monkeypatch):
    monkeypatch.delenv("BRAIN_AGENT")
    fix()
    append(DISCOUNT_TEST)
    assert not os.path.exists(os.environ["BRAIN_HOME"])
    status, done = cli("prove", TITLE, "--check", CHECK)
    assert (status, done["status"], done["assurance"]) == (0, "completed", "demonstrated")
    assert all(part in done["report"] for part in ("**Demonstrated.**", DISCOUNT, "written after the work"))


def test_committed_work_is_compared_with_the_merge_base(red):
    git(red, "checkout", "-qb", "work")
    fix()
    commit(red)
    assert prove()["assurance"] == "demonstrated"


def test_with_nothing_to_compare_the_doubt_names_a_command_that_works(red):
    fix()
    commit(red)
    doubt = prove()["doubts"][0]
    assert (doubt["kind"], doubt["fix"].endswith("--since REF")) == ("nothing_changed", True)
    assert doubt["fix"].startswith(f"brain prove '{TITLE}' --check")


def test_a_refusal_leaves_the_goal_active_and_the_title_takes_it_up(red):
    append("# A thought\n", CODE)
    error = refused()
    assert (error["fix"].startswith("brain prove"), DISCOUNT in error["message"]) == (True, True)
    assert brain("goal current")["status"] == "active"
    fix()
    done = brain("prove", title=TITLE)
    assert (done["id"], done["assurance"]) == ("G1", "demonstrated")


def test_another_check_replaces_the_refused_goal_but_never_one_locked_before_the_work(red):
    refused(check="pytset -q")
    assert refused()["message"].startswith("G2")
    assert brain("goal show", goal="G1")["status"] == "cancelled"
    brain("goal create", title="Planned", check=CHECK, start=True)
    assert refused(title="Planned", check="true")["code"] == "conflict"


@pytest.mark.parametrize("options", [{"check": None}, {"since": "no-such-commit"}])
def test_what_cannot_be_proved_leaves_no_draft(red, options):
    assert refused(**options)["code"] == "invalid_input"
    assert brain("goal list")["total"] == 0


def test_principles_apply(red, owner):
    with owner():
        brain("knowledge add", text="Keep money in cents", category="principle")
    fix()
    assert kinds(refused()) == ["unacknowledged_principle"]
    brain("principle ack", id="K1", mode="honoured")
    assert prove()["id"] == "G1"


def test_a_weakened_test_is_refused_until_it_is_accepted(red):
    edit("== 1168", "== 1922")
    error = refused()
    assert (kinds(error)[0], error["fix"].endswith("--accept REASON")) == ("check_weakened", True)
    configure('waivers = "owner"')
    assert "P1" in refused(accept="The discount is a surcharge")["message"]
    configure("")
    assert "own_waiver" in doubts(prove(accept="The discount is a surcharge"))


def test_strict_refuses_weak_evidence_and_a_refactor_is_preserved(green):
    installed.code("return discount + sum(prices)")
    assert "weak_evidence" in kinds(refused(strict=True))
    assert prove(refactor=True, strict=True)["assurance"] == "preserved"


def test_a_command_that_an_agent_chose_after_the_work_is_no_test(green, owner):
    fix()
    command = {"check": f"grep -q -- '- discount' {CODE}", "rehearse": True}
    assert doubts(prove(**command)) == ["no_test"]
    with owner():
        assert prove(**command)["assurance"] == "demonstrated"


@pytest.fixture
def begin(monkeypatch):
    def begin():
        brain("knowledge add", text="Prices are in cents")
        hook("SessionStart", source="startup")
        monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "s1")
        assert states.at_start(from_shell(), os.getcwd())["problem"] is None  # It waits for the capture.

    return begin


@pytest.mark.parametrize("packed", [False, True])
def test_a_file_written_or_committed_before_the_capture_is_no_part_of_it(red, monkeypatch, packed):
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "s1")
    if packed:
        git(red, "pack-refs", "--all")
    write(red, {"notes.txt": "Mine"})
    os.close(notes.write(from_shell(), str(red), time.time_ns()))
    time.sleep(0.02)
    fix()
    (red / "README.md").unlink()
    commit(red)
    states.capture(from_shell(), str(red))
    assert "Changed files (2)" in prove()["report"]


def test_in_a_conversation_before_is_its_start_even_after_a_commit(red, begin):
    begin()
    fix()
    commit(red)
    hook("SessionStart", source="compact")
    assert prove()["assurance"] == "demonstrated"


def test_what_was_uncommitted_at_the_start_is_not_the_conversations_work(red, begin):
    stand(red)
    fix()
    edit("== 15", "> 0")
    begin()
    append("# A thought\n", CODE)
    checked = brain("check")
    assert (checked["passed"], checked["in_conversation"], doubts(checked)) == (True, True, ["passed_before"])
    assert (checked["test_changes"], doubts(prove())) == ([], ["passed_before"])


def test_a_test_that_was_uncommitted_at_the_start_is_guarded(green, begin):
    append(DISCOUNT_TEST)
    begin()
    edit("== 1168", "== 1922")
    assert "check_weakened" in kinds(refused())


def test_an_incomplete_capture_demonstrates_nothing(red, begin, home):
    begin()
    fix()
    (captured,) = home.glob(".central-brain/conversations/*.before")
    captured.unlink()
    assert doubts(prove()) == ["before_unknown"]


def test_work_that_was_demonstrated_does_not_vouch_for_the_next(red, begin):
    begin()
    fix()
    assert prove()["assurance"] == "demonstrated"
    append(NET, CODE)
    assert doubts(prove(title="Add the net price")) == ["passed_before"]
    append(NET_TEST)
    assert prove(title="Add the net price")["criteria"][0]["fixed_tests"] == ["tests/test_cart.py::test_net"]


def test_nothing_since_a_demonstrated_goal_demonstrates_nothing_and_reopens_no_accepted_edit(red, begin):
    stand(red)
    begin()
    fix()
    edit("== 15", "> 0")
    edit("def test_sum", "def test_total")
    prove(accept="The sum is no longer exact")
    assert brain("check")["passed"]
    assert "nothing_changed" in doubts(prove(title="Add division"))


@pytest.mark.parametrize("way", ["branch", "worktree"])
def test_commits_that_it_only_checked_out_are_before_and_its_own_are_not(green, begin, tmp_path, way):
    stand(green, '[[checks]]\nname = "a"\nrun = "test ! -e broken"\nverify = "command"\n')
    git(green, "checkout", "-qb", "theirs")
    write(green, {"theirs.txt": "Theirs"})
    commit(green)
    git(green, "checkout", "-q", "main")
    begin()
    if way == "worktree":
        git(green, "worktree", "add", "-q", tmp_path / "other", "theirs")
        os.chdir(tmp_path / "other")
    else:
        git(green, "checkout", "-q", "theirs")
    write(".", {"broken": "", ".brain.toml": ""})
    commit(".")
    git(".", "checkout", "-qb", "mine")
    write(".", {"notes.txt": "Uncommitted"})
    assert not brain("check")["passed"]
    os.unlink("broken")
    assert "(2):\n  - `.brain.toml`\n  - `notes.txt`" in brain("prove", title="Take notes")["report"]


def test_a_pull_on_the_branch_that_it_went_to_is_before_too():
    moves = [
        Move("feature", "main", "checkout: moving from feature to main"),
        Move("main", "pulled", "pull -q: Fast-forward"),
        Move("pulled", "own", "commit: Fix"),
        Move("own", "own", "checkout: moving from main to fix"),
    ]
    assert arrivals.last_found("feature", moves) == "pulled"
    assert arrivals.last_found("feature", [*moves, Move("own", "feature", "checkout: back")]) == "feature"


def is_stopped():
    hook("PostToolUse", tool_name="Edit", tool_input={"file_path": CODE})
    return "decision" in (stop("Done, all tests pass.") or {})


def test_a_goal_does_not_vouch_for_what_the_conversation_broke_before_it(green, begin):
    stand(green)
    begin()
    installed.code("return 0")
    brain("goal create", title="Add the net price", check=f"{CHECK} -k net", start=True)
    append(NET, CODE)
    append(NET_TEST)
    assert brain("goal complete", run=True)["status"] == "completed"
    assert is_stopped()
    assert not brain("check")["passed"]


def test_a_later_base_does_not_vouch_for_it_either(green, begin):
    stand(green)
    begin()
    installed.code("return 0")
    commit(green)
    assert brain("check", base="HEAD")["passed"]
    assert is_stopped()


def test_the_person_hears_once_of_tests_that_still_fail_and_of_an_accepted_edit(red, begin):
    stand(red)
    begin()
    append("# A thought\n", CODE)
    edit("assert total([10, 5]) == 15", "pass")
    hook("PostToolUse", tool_name="Edit", tool_input={"file_path": CODE})
    assert brain("check", accept="It is obsolete")["passed"]
    line = stop("Fixed. All tests pass.")["systemMessage"]
    assert all(part in line for part in (DISCOUNT, "An agent accepted a change"))
    assert stop("Fixed. All tests pass.") is None
    assert [each["subject"] for each in brain("status")["waiting"]] == ["check"]
