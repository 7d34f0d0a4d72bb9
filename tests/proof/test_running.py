"""Running real commands: the shell, the output, the pattern and what is left afterwards."""

import hashlib
import io
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from central_brain.core.errors import BrainError
from central_brain.core.text import MASK
from central_brain.proof.verdicts import run
from central_brain.workspace.command.matcher import search
from central_brain.workspace.command.output import Output

STUBBORN = "trap '' TERM; sleep 300 & echo $! > pid; echo started"
SECRET = "ghp_" + "a1B2" * 10


def eventually(condition):
    for _ in range(1500):
        if condition():
            return True
        time.sleep(0.02)
    return False


def is_gone():
    words = ["ps", "-o", "stat=", "-p", str(int(Path("pid").read_text()))]
    return subprocess.run(words, capture_output=True, text=True).stdout.strip()[:1] in ("", "Z")


@pytest.mark.parametrize(
    ("command", "status"),
    [("false | cat", 1), ("read line", 1), ("no-such-program", 127), ("kill -9 $$", 137)],
)
def test_a_failure_anywhere_fails_the_check(command, status):
    result = run(os.environ, command, ".")
    assert (result.exit_code, result.passed(False)) == (status, False)


@pytest.mark.parametrize(
    ("command", "folder", "expect"),
    [("true", "gone", None), ("a\0", ".", None), (" ", ".", None), ("true", ".", "("), ("\ud800", ".", None)],
)
def test_what_cannot_run_is_a_clear_error(command, folder, expect):
    with pytest.raises(BrainError) as error:
        run(os.environ, command, folder, expect=expect)
    assert error.value.fix.startswith("brain ")


def test_the_callers_selecting_variables_do_not_reach_the_check(monkeypatch):
    for name in ("PYTEST_ADDOPTS", "PYTHONOPTIMIZE", "MAKEFLAGS", "NODE_TEST_CONTEXT", "GIT_DIR", "BASH_ENV"):
        monkeypatch.setenv(name, "selecting")
    for name in ("SPEC_OPTS", "TESTOPTS", "TEST", "MOCHA_OPTIONS", "VSTestTestCaseFilter"):
        monkeypatch.setenv(name, "selecting.rb")
    monkeypatch.setenv("MAVEN_ARGS", "-B -Dtest=selecting")
    monkeypatch.setenv("BASH_FUNC_false%%", "() { true; }")
    monkeypatch.setenv("GOFLAGS", "-run=selecting -mod=mod -short")
    monkeypatch.setenv("NODE_OPTIONS", '--test-name-pattern "a selecting" --no-warnings --test-only')
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    result = run(
        os.environ,
        'env | grep -c "=selecting$"; echo "$GOFLAGS|$NODE_OPTIONS|$PYTHONDONTWRITEBYTECODE"; false',
        ".",
    )
    assert (result.output, result.exit_code) == ("0\n-mod=mod|--no-warnings|1\n", 1)


def test_binary_output_is_kept_as_text_with_the_digest_of_its_bytes():
    result = run(os.environ, r"printf 'a\0\377b'", ".")
    assert result.output == "a\ufffd\ufffdb"
    assert (result.output_bytes, result.output_sha256) == (4, hashlib.sha256(b"a\0\xffb").hexdigest())


def test_long_output_keeps_its_masked_ends():
    result = run(os.environ, f"echo {SECRET}; seq 200000; echo {SECRET}", ".")
    assert result.output.startswith("[masked]\n1\n")
    assert result.tail.endswith("200000\n[masked]")
    assert (len(result.output) < 32_768, result.output.count(MASK)) == (True, 2)


def test_a_secret_across_a_cut_leaves_no_part():
    output = Output()
    output.add(f"{' ' * 7_980}{SECRET}{' ' * 99_000}{SECRET}{' ' * 23_980}".encode())
    assert "a1B2" not in output.kept() + output.tail() + output.last_line()


def test_colour_codes_and_line_ends_may_be_split_between_reads():
    output = Output()
    assert "".join(output.add(bytes([byte])) for byte in "\x1b[1;32mé\x1b[0m\r\n".encode()) == "é\n"


def test_the_tail_shows_a_failure_that_later_output_buried():
    tail = run(os.environ, "seq 9000; echo 'not ok 7 - totals'; seq 90000; exit 1", ".").tail
    assert "not ok 7 - totals" in tail
    assert (tail.endswith("90000"), len(tail) <= 2_000) == (True, True)


@pytest.mark.parametrize(("expect", "matched"), [(r"^all good\nnext$", True), ("^good", False)])
def test_expect_is_searched_in_the_whole_colourless_stream(expect, matched):
    result = run(
        os.environ, r"seq 300000; printf 'all \033[32mgood\033[0m\nnext\n'; seq 300000", ".", expect=expect
    )
    assert (result.expect_matched, result.passed(False)) == (matched, matched)


@pytest.mark.parametrize(("pattern", "found"), [("^x", False), ("x$", False), ("ax+", True), ("xbx", True)])
def test_the_edge_of_a_window_is_no_edge_of_the_text(pattern, found):
    assert search(pattern, io.BytesIO(b"a" + b"x" * (2**20 - 1) + b"b" + b"x" * 2**21 + b"c")) is found


@pytest.mark.parametrize("more", ["", "; yes"])
def test_a_pattern_that_never_finishes_times_out(more):
    assert run(os.environ, f"echo {'a' * 60}b{more}", ".", expect="(a+)+$", timeout=0.5).timed_out


def test_a_child_that_holds_the_pipe_is_ended_after_a_normal_exit():
    assert run(os.environ, "sleep 300 & echo $! > pid", ".").passed(False)
    assert is_gone()


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_a_child_that_left_the_group_is_ended():
    run(
        os.environ,
        "setsid sh -c 'echo $$ > pid; exec sleep 300' & until [ -s pid ]; do sleep 0.01; done",
        ".",
    )
    assert is_gone()


def test_a_timeout_ends_even_what_ignores_sigterm():
    result = run(os.environ, f"{STUBBORN}; wait", ".", timeout=1)
    assert (result.timed_out, result.exit_code, result.tail) == (True, None, "started")
    assert is_gone()


def test_progress_shows_the_last_line_and_can_cancel():
    def cancel(line):
        if line.endswith("s started"):
            raise InterruptedError

    with pytest.raises(InterruptedError):
        run(os.environ, f"{STUBBORN}; wait", ".", progress=cancel, timeout=30)
    assert is_gone()


@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL", "exit"])
def test_no_process_outlives_brain(ending):
    script = (
        "import os, sys, threading; from central_brain.proof.verdicts import run\n"
        "job = lambda: run(os.environ, 'sleep 0.1; sleep 300 & echo $! > pid; wait', '.')\n"
    )
    script += "threading.Thread(target=job, daemon=True).start(); input()" if ending == "exit" else "job()"
    reset = "import signal; signal.signal(2, signal.default_int_handler); signal.signal(1, signal.SIG_DFL)\n"
    words = [sys.executable, "-c", reset + script]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as brain:
        assert eventually(lambda: Path("pid").exists() and Path("pid").read_text())
        assert not is_gone()
        if ending != "exit":
            brain.send_signal(getattr(signal, ending))
    assert eventually(is_gone)
