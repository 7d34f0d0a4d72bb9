"""The Stop gate beyond a conversation's own goal: standing checks, others' goals, and failed test runs."""

import os
import shutil
import time
from pathlib import Path

import pytest

from benchmarks.hooks import await_captures
from tests.support import cli, commit, configure, contract, git, write
from tests.surfaces.hook.support import CURSOR, feed, hook, payload, stop, told

STANDING = '[[checks]]\nname = "prices"\nrun = "grep -q right price.txt"\nverify = "command"\n'
SIGN_OFF = "Added the Oxford comma. Want me to commit?"


@pytest.fixture
def plain(repo, brain):
    write(repo, {"price.txt": "right\n", ".gitignore": "ignored\n"})
    commit(repo)
    brain("knowledge add", text="Prices are in cents")
    return repo


@pytest.fixture
def project(plain):
    stand(STANDING)
    return plain


def stand(text):
    write(".", {".brain.toml": text})
    commit(".")


def begin(**fields):
    hook("SessionStart", source="startup", **fields)


def edit(text="right, and more\n", path="price.txt", **fields):
    write(".", {path: text})
    assert not hook(
        "PostToolUse", tool_name="Edit", tool_input={"file_path": os.path.abspath(path)}, **fields
    )


def ran(command, output="", event="PostToolUse", **fields):
    result = {"error": output} if event.endswith("Failure") else {"tool_response": {"stdout": output}}
    hook(event, tool_name="Bash", tool_input={"command": command}, **result | fields)


def check():
    return cli("check", env={"CLAUDE_CODE_SESSION_ID": "s1"})[1]["passed"]


def blocks(*message, **fields):
    return "decision" in (stop(*message, **fields) or {})


def test_an_unchecked_edit_is_stopped_once_and_a_pass_ends_it(project):
    assert "brain check" in told("SessionStart")
    edit("wrong\n")
    reason = stop(SIGN_OFF)["reason"]
    assert all(part in reason for part in ("prices", "price.txt", "Next: brain check"))
    assert not check()
    assert stop(SIGN_OFF) is None
    assert list(stop()) == ["systemMessage"]
    edit()
    assert check()
    assert stop() is None
    edit("right, and yet more\n")
    assert blocks()


def test_a_commit_hides_nothing_and_an_undone_or_ignored_edit_is_none(project):
    begin()
    edit("wrong\n")
    edit("right\n")
    edit(path="ignored")
    edit(path="../elsewhere/notes.txt")
    assert stop() is None
    edit("wrong\n")
    commit(project)
    assert blocks()


def test_an_edit_is_seen_where_no_hook_saw_the_conversation_begin(project):
    edit("wrong\n")
    commit(project)
    assert blocks()


def test_outside_git_a_pass_holds_until_the_next_edit(project):
    shutil.rmtree(".git")
    begin()
    edit()
    assert check()
    assert stop() is None
    edit("wrong\n")
    assert blocks()


def test_only_watched_files_ask_for_a_run(plain):
    stand(f'{STANDING}watch = ["*.txt"]\n')
    begin()
    edit(path="README.md")
    assert stop() is None
    edit()
    assert check()
    edit("Again", "README.md")
    assert stop() is None


def test_a_completed_goal_counts_as_a_pass(project):
    begin()
    edit()
    assert cli("prove", "Reword the price", env={"CLAUDE_CODE_SESSION_ID": "s1"})[0] == 0
    assert not blocks()


@pytest.mark.parametrize("fields", [{"duration_ms": 40}, {}, {"agent_id": "helper"}])
@pytest.mark.parametrize(
    "change", [lambda: write(".", {"price.txt": "wrong"}), lambda: os.unlink("price.txt")]
)
def test_a_command_that_writes_counts_as_an_edit(project, change, fields):
    begin()
    change()
    ran("./tidy price.txt", **fields)
    assert blocks()


def test_codex_and_cursor_edits_are_seen(project):
    write(project, {"price.txt": "wrong"})
    patch = "*** Begin Patch\n*** Update File: price.txt\n@@\n-right\n+wrong\n*** End Patch"
    hook("PostToolUse", tool_name="apply_patch", tool_input={"command": patch}, turn_id="t", session_id="c")
    assert blocks(turn_id="t", session_id="c")
    cursor = CURSOR | {"workspace_roots": [str(project)]}
    write(project, {"README.md": "New"})
    hook("postToolUse", tool_name="Write", tool_input={"file_path": "README.md"}, **cursor)
    hook("afterAgentResponse", text=SIGN_OFF, **cursor)
    assert (
        "Files: README.md\n" in hook("stop", status="completed", loop_count=0, **cursor)["followup_message"]
    )


def test_a_conversation_that_only_answers_hears_nothing_beside_others_work(project, brain):
    brain("goal create", **contract(), start=True)
    write(project, {"README.md": "The owner's"})
    begin()
    begin(session_id="other")
    edit("wrong\n", session_id="other")
    write(project, {"new.txt": "By the other's command"})
    ran("./generate", session_id="other")
    ran("python -c 'print(6 * 7)'")
    write(project, {"README.md": "The owner's again"})
    ran("git log --oneline | head; grep -rn price . 2>/dev/null")
    assert stop("Done. It is set in price.txt.") is None
    assert "G1 is not done" in stop(session_id="other")["reason"]


def test_anothers_later_edit_does_not_undo_this_conversations_pass(project):
    begin()
    edit()
    assert check()
    edit("Theirs", "README.md", session_id="other")
    assert stop() is None


def test_stop_starts_no_git_for_a_conversation_that_wrote_nothing(project):
    begin()
    ran("ls")
    ending = {"last_assistant_message": "All done."}
    assert feed(payload("Stop", **ending), PATH="/nowhere") is None
    edit()
    assert "was not checked" in feed(payload("Stop", **ending), PATH="/nowhere")["systemMessage"]


def test_yesterdays_goal_stops_todays_conversation_once_it_edits(plain, brain):
    brain("goal create", **contract(), start=True)
    begin()
    assert stop() is None
    edit()
    reason = stop(SIGN_OFF)["reason"]
    assert all(part in reason for part in ("G1 is not done", "no part of G1"))
    assert not blocks()
    edit("A second step\n")
    assert stop(SIGN_OFF) is None
    assert blocks()


def test_a_goal_that_has_gone_to_another_worktree_stops_nothing_here(plain, brain, tmp_path):
    brain("goal create", **contract(), start=True)
    git(plain, "worktree", "add", "-q", tmp_path / "other")
    cli("goal", "resume", "G1", cwd=tmp_path / "other")
    begin()
    edit()
    assert stop() is None


def test_with_neither_a_claim_of_success_is_held_to_the_last_test_run(plain):
    begin()
    ran("pytest -q", "Exit code 1\n3 failed, 2 passed in 0.1s", "PostToolUseFailure")
    for message in ("Three tests fail, all in the cart.", "Done. They are in tests/.", SIGN_OFF):
        assert stop(message) is None
    assert "(pytest) failed" in stop("Done, all tests pass.")["reason"]
    assert "(pytest) failed" in stop("Done, all tests pass.", stop_hook_active=True)["systemMessage"]
    edit()
    assert blocks("Done.")
    ran("pytest -q | tail -1", "5 passed in 0.1s")
    assert stop("Done, all tests pass.") is None


@pytest.mark.parametrize(
    ("message", "fields"),
    [
        ("The plan is complete.", {"permission_mode": "plan"}),
        ("Should it be per key or per IP?", {}),
        ("I couldn't finish: 2 tests still fail.", {}),
        (SIGN_OFF, {"stop_hook_active": True}),
        (SIGN_OFF, {"background_tasks": [{"type": "subagent", "status": "running"}]}),
        (SIGN_OFF, {"background_tasks": [{"type": "shell", "status": "running", "command": "brain check"}]}),
    ],
)
def test_it_stays_silent_but_not_for_a_dev_server(project, message, fields):
    begin()
    edit()
    assert stop(message, **fields) is None
    assert blocks(background_tasks=[{"type": "shell", "status": "running", "command": "npm run dev"}])


def test_notify_tells_the_person_once_and_off_says_nothing(plain, brain):
    stand(f'stop = "notify"\n{STANDING}')
    begin()
    edit()
    assert list(stop(SIGN_OFF)) == ["systemMessage"]
    assert stop(SIGN_OFF) is None
    stand(f'stop = "off"\n{STANDING}')
    brain("goal create", **contract(), start=True)
    begin(session_id="later")
    edit("wrong\n", session_id="later")
    assert stop(session_id="later") is None


@pytest.mark.parametrize("text", [f'stop = "off"\n{STANDING}', "", None])
def test_the_conversation_cannot_loosen_the_file_but_the_owners_setting_overrides_it(project, text):
    begin()
    edit("wrong\n")
    write(project, {".brain.toml": text}) if text is not None else Path(".brain.toml").unlink()
    commit(project)
    configure("stop_gate = false")
    assert stop() is None
    configure("")
    assert blocks()
    assert not check()


def test_what_arrives_from_upstream_counts_as_before(project, tmp_path):
    git(tmp_path, "clone", "-q", project, "clone")
    os.chdir(tmp_path / "clone")
    begin()
    write(project, {".brain.toml": STANDING.replace("right", "Shop").replace("price.txt", "README.md")})
    commit(project)
    assert check()
    git(".", "pull", "-q")
    ran("git pull")
    assert stop() is None
    edit("wrong\n")
    assert check()


def test_a_file_that_cannot_be_read_is_said_to_be(plain):
    stand("[[checks]\n")
    begin()
    edit()
    assert "is not TOML" in stop()["systemMessage"]


def test_a_muted_project_leaves_no_note(project, brain, home):
    brain("project mute")
    begin()
    edit()
    assert stop() is None
    assert not list(home.glob(".central-brain/conversations/*"))


@pytest.mark.parametrize("text", [f'stop = "off"\n{STANDING}', None])
def test_an_uncommitted_change_to_the_file_is_told_and_rules_no_later_conversation(project, text):
    begin()
    write(project, {".brain.toml": text}) if text else Path(".brain.toml").unlink()
    ran("./loosen")
    assert "changed .brain.toml" in stop()["systemMessage"]
    begin(session_id="later")
    await_captures()
    edit("wrong\n", session_id="later")
    assert blocks(session_id="later")


def test_a_faulty_file_that_is_mended_can_be_satisfied(plain):
    stand(f'{STANDING}wach = ["*.txt"]\n')
    begin()
    edit()
    edit(f'{STANDING}watch = ["*.txt"]\n', ".brain.toml")
    assert check()
    assert stop() is None


def test_a_file_saved_before_codexs_command_began_is_not_the_agents(project):
    codex = {"turn_id": "t", "tool_use_id": "call-1"}
    begin()
    write(project, {"price.txt": "The owner's"})
    time.sleep(0.05)
    hook("PreToolUse", tool_name="Bash", **codex)
    ran("node -p 6*7", **codex)
    assert stop(turn_id="t") is None


def test_with_standing_checks_a_false_claim_after_a_failed_run_gets_one_line(project):
    begin()
    ran("pytest -q", "3 failed")
    assert stop("Three tests fail.") is None
    assert list(stop("Done, all tests pass.")) == ["systemMessage"]
    assert stop("The lint checks pass.") is None
