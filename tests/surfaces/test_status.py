"""`brain status`, and who gets text."""

import json
import os
import pty
import re
import subprocess
from contextlib import suppress

import pytest

from central_brain.surfaces.cli.text import render
from tests.goals.steps import ready_to_complete, start
from tests.support import BRAIN, cli, configure, contract, kinds, write

COLOUR = re.compile(r"\x1b\[[\d;]*m")


def at_a_terminal(*words, **variables):
    """What a person sees on stdout."""
    screen, terminal = pty.openpty()
    env = {key: value for key, value in os.environ.items() if key != "NO_COLOR"} | {"TERM": "xterm"}
    shown = b""
    with subprocess.Popen([BRAIN, *words], stdout=terminal, stderr=subprocess.DEVNULL, env=env | variables):
        os.close(terminal)
        with suppress(OSError):
            while chunk := os.read(screen, 65536):
                shown += chunk
    os.close(screen)
    return shown.decode().replace("\r\n", "\n")


def waiting(status):
    return [(each["kind"], each["subject"]) for each in status["waiting"]]


def test_with_no_ledger_it_names_the_first_step_and_makes_nothing(repo, brain, home):
    assert (brain("status")["goal"], brain("status")["next"]) == (None, "brain setup")
    write(repo, {".brain.toml": '[[checks]]\nname = "tests"\nrun = "make test"\n'})
    assert re.search(
        r"(?s)No current goal.*tests +no pass seen +make test.*brain check$",
        render(brain("status"), "status"),
    )
    assert not (home / ".central-brain").exists()


def test_it_says_whether_each_standing_check_has_passed_on_these_files(repo, brain):
    def seen():
        status = brain("status")
        return [each["last_pass"] for each in status["standing_checks"]], status["next"]

    brain("init")
    write(
        repo, {".brain.toml": '[[checks]]\nname = "title"\nrun = "grep Shop README.md"\nverify = "command"\n'}
    )
    brain("check")
    assert seen() == (["fresh"], None)
    write(repo, {"README.md": "# Till\n"})
    assert seen() == (["stale"], "brain check")


def test_a_fault_in_either_settings_file_is_said(repo, brain):
    write(repo, {".brain.toml": "chekcs = 1\n"})
    status = brain("status")
    assert ("chekcs" in status["notices"][0], status["next"]) == (True, None)
    configure('format = "pretty"')
    assert "auto, json, text" in cli("status")[1]["error"]["message"]
    assert "checks" in cli("doctor")[1]


def test_it_gives_what_blocks_the_goals_next_step(repo, brain):
    brain("goal create", **contract(review=None))
    assert waiting(brain("status")) == [("question", "review:behaviour"), ("question", "review:coverage")]
    ready_to_complete(brain)
    status = brain("status")
    assert (status["findings"], status["next"]) == ([], "brain goal complete G2")
    assert [each["id"] for each in status["other_goals"]] == ["G1"]
    write(repo, {"README.md": "Changed\n"})
    status = brain("status")
    assert (kinds(status), status["goal"]["criteria"][0]["result"]) == (["stale_evidence"], "stale")


def test_it_lists_what_waits_and_sends_only_the_owner_to_a_waiver(repo, brain, monkeypatch):
    configure('waivers = "owner"')
    monkeypatch.setenv("BRAIN_AGENT", "codex")
    brain("knowledge add", text="Deploy on weekdays", propose=True)
    start(brain, changes_tests=["tests/test_limit.py"])
    brain.error("goal set", objective="Less.", reason="Easier.")
    brain("goal block", goal="G1", reason="It needs a key")
    status = brain("status")
    assert waiting(status) == [("blocked", "G1"), ("doubt", "G1"), ("waiver", "P2"), ("memory", "P1")]
    assert status["next"] == "brain goal resume G1"
    monkeypatch.delenv("BRAIN_AGENT")
    assert brain("status")["next"] == "brain proposal show P2"


def test_with_no_current_goal_it_says_how_the_last_one_ended(repo, brain):
    start(brain)
    brain("goal complete", force=True, reason="Out of time")
    assert re.search(r"Last completed\n +G1 +forced .*\(weak, forced\)", render(brain("status"), "status"))


def test_it_fits_a_screen_however_much_there_is(repo, brain):
    for number in range(12):
        brain("knowledge add", text=f"Fact {number}", propose=True)
        brain("goal create", title=f"Goal {number}")
    criteria = [{"claim": f"Case {number} works", "verify": "test"} for number in range(30)]
    start(brain, criteria=criteria, work=[{"title": "All", "serves": [f"C{n + 1}" for n in range(30)]}])
    shown = render(brain("status"), "status")
    assert len(shown.split("\n")) <= 36
    assert re.findall(r"and (\d+) more", shown) == ["25", "26", "7", "7"]


def test_a_person_at_a_terminal_gets_colour_and_stored_text_brings_no_escape_code(repo, brain):
    start(brain, title="Clear\x1b[2J\x1b[31m it")
    coloured, plain = at_a_terminal("status"), at_a_terminal("status", NO_COLOR="1")
    assert "\x1b[36mactive" in coloured
    assert COLOUR.sub("", coloured).split() == plain.split()
    assert ("\x1b" in plain, plain.startswith("G1  Clear\\x1b[2J\\x1b[31m it  active\n")) == (False, True)


@pytest.mark.parametrize("agent", ["CLAUDECODE", "CODEX_THREAD_ID", "BRAIN_AGENT"])
def test_an_agent_gets_json_even_at_a_terminal(repo, agent):
    configure('format = "auto"')
    assert json.loads(at_a_terminal("status", **{agent: "1"}))["goal"] is None
    assert json.loads(at_a_terminal("goal", "list", **{agent: "1"}))["items"] == []


def test_auto_gives_every_command_text_at_a_terminal_and_json_in_a_pipe(repo):
    assert json.loads(at_a_terminal("goal", "list"))["items"] == []
    assert "Nothing to list" in at_a_terminal("goal", "list", "--format", "auto")
    configure('format = "auto"')
    assert "Nothing to list" in at_a_terminal("goal", "list")
    assert "Error (invalid_input)" in at_a_terminal("gaol")
    assert (cli("status")[1]["goal"], cli("goal", "list")[1]["items"]) == (None, [])
    assert json.loads(at_a_terminal("status", BRAIN_FORMAT="json"))["goal"] is None
