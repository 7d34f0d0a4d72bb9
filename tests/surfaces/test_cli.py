import json
import os
import pty
import re
import select
import signal
import subprocess
import sys

import pytest

from central_brain import api
from central_brain.core import declare
from central_brain.core.errors import BrainError
from central_brain.surfaces import commands, dispatch, registry
from central_brain.surfaces.cli.parser import parse
from central_brain.surfaces.cli.run import exit_status, run
from tests.support import BRAIN, cli, contract

ASCII = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}


@pytest.fixture
def line(capsys):
    """Run a command line in this process. Returns its exit status and its stdout."""
    return lambda *words: (run(words), capsys.readouterr().out)


def imported(*words):
    script = (
        "import os, sys; from central_brain.__main__ import main;"
        "os._exit = lambda status: print(*sys.modules, file=sys.stderr); main()"
    )
    done = subprocess.run([sys.executable, "-c", script, *words], capture_output=True, text=True, check=True)
    return set(done.stderr.split())


def test_top_level_help_imports_no_heavy_library():
    modules = imported("--help")
    assert "typer" in modules
    assert not modules & {"pydantic", "sqlalchemy", "rich", "mcp", "yaml"}


def test_help_lists_each_command_once_with_the_everyday_ones_first(line):
    _, text = line("--help")
    listed = re.findall(r"^  ([a-z]+)  +[A-Z]", text, re.M)
    assert sorted(listed) == sorted([*registry.INDEX, *commands.PROGRAMS])
    assert re.search(r"^Every day:\n  status .*\n  check .*\n  prove ", text, re.M)
    assert listed[0] == "status"


def test_goal_current_imports_neither_the_orm_nor_other_declarations(brain):
    brain("goal create", **contract())
    modules = imported("goal", "current")
    assert "central_brain.goals.operations.goals" in modules
    assert not modules & {"sqlalchemy", "alembic", "rich", "mcp", "yaml"}
    assert not modules & {
        f"central_brain.{name}"
        for name in ("setup.operations.upkeep", "goals.operations.requirements", "goals.operations.reports")
    }


def test_a_check_does_not_inherit_the_switch_that_skips_pydantic_s_plugins(repo):
    status, result = cli(
        "failure", "add", "Broken", "--check", 'echo "is ${PYDANTIC_DISABLE_PLUGINS-unset}"; false'
    )
    assert (status, result["output"].strip()) == (0, "is unset")


@pytest.mark.parametrize(
    ("words", "cause", "fix"),
    [
        ("gaol list", "`brain goal`", "brain --help"),
        ("converge", "`brain goal converge`", "brain --help"),
        ("goal craete", "`brain goal create`", "brain goal --help"),
        ("goal", "create", "brain goal --help"),
        ("goal status", "`brain goal show`", "brain goal --help"),
        ("work add x", "`brain work create`", "brain work --help"),
        ("goal show -g G1", "Give GOAL as an argument", "brain goal show G1"),
        ("goal cancel G1 --reason x", "Give REASON as an argument", "brain goal cancel G1 x"),
        ("goal cancel --reason=-x G1 --brief", "Give REASON", "brain goal cancel --brief -- G1 -x"),
        ("goal cancel --reason x", "Give REASON as an argument", "brain goal cancel --help"),
        ("goal cancel G1 not needed", "needed", "brain goal cancel G1 'not needed'"),
        ("search fragment --limit 3 base", "base", "brain search 'fragment base' --limit 3"),
        ("goal cancel not needed now", "now", "brain goal cancel --help"),
        ("goal cancel --reason not needed", "Give REASON", "brain goal cancel --help"),
        ("prove Fix --check make test", "test", "brain prove --help"),
        ("prove --check=make test Fix", "Fix", "brain prove --help"),
        ("prove Fix it --check make", "it", "brain prove 'Fix it' --check make"),
        ("goal show G1 G2", "G2", "brain goal show --help"),
        ("goal create x --objectve y", "`--objective`", "brain goal create --help"),
        ("goal create -x", "Put `--` before", "brain goal create --help"),
        ("goal create x --objective", "--objective", "brain goal create --help"),
        ("goal create two words", "words", "brain goal create 'two words'"),
        ("goal list --format xml", "json or text", "brain goal list --help"),
        ("serve --tools some", "all or core", "brain serve --help"),
    ],
)
def test_a_usage_error_is_the_error_object_with_exit_2(line, words, cause, fix):
    status, output = line(*words.split())
    error = json.loads(output)["error"]
    assert (status, error["code"], error["fix"]) == (2, "invalid_input", fix)
    assert cause in error["message"]


def test_exit_statuses_follow_the_error_code(home):
    assert cli("init")[0] == 0
    assert cli("goal", "show", "G4")[0] == 1
    assert cli("goal", "create")[0] == 2
    (home / "notes.db").write_text("These are notes, not a ledger. " * 40)
    assert cli("goal", "list", env={"BRAIN_DB": str(home / "notes.db")})[0] == 3


def test_a_result_that_does_not_pass_exits_1():
    assert [exit_status({"ok": ok}, "ok") for ok in (True, False)] == [0, 1]
    assert exit_status({"ok": False}, None) == 0
    assert exit_status(BrainError("busy", "Locked.").as_result(), "ok") == 3


def test_options_override_the_file_and_leave_its_other_keys(line, tmp_path):
    (tmp_path / "c.json").write_text(json.dumps(contract(start=True)))
    _, output = line("goal", "create", "--from", str(tmp_path / "c.json"), "-o", "Be fair.")
    goal = api.call("goal show", {"goal": json.loads(output)["id"]})
    assert (goal["title"], goal["objective"], goal["status"]) == (contract()["title"], "Be fair.", "active")


def test_lists_are_variadic_and_an_undecided_switch_can_be_negated(monkeypatch):
    monkeypatch.setitem(declare.DECLARED, "work try", None)

    @declare.operation("work try", "read", "brain work try")
    class Try(declare.Request):
        """Try it."""

        __module__ = "central_brain.goals.operations.work"
        ids: list[str] = declare.positional("Ids.")
        optional: bool | None = declare.option("Whether.")

    assert parse(["work", "try", "a", "--no-optional", "b"]).arguments == {
        "ids": ["a", "b"],
        "optional": False,
    }
    assert parse(["work", "try", "--optional"]).arguments == {"optional": True}


@pytest.mark.parametrize(
    "words", ["--format text goal list", "goal --format=text list", "goal list --format TEXT"]
)
def test_format_is_accepted_anywhere_on_the_line(line, words):
    line("init")
    assert line(*words.split()) == (0, "Nothing to list.\n")


def test_the_format_option_beats_the_environment(line, monkeypatch):
    line("init")
    monkeypatch.setenv("BRAIN_FORMAT", "text")
    assert line("goal", "list")[1] == "Nothing to list.\n"
    assert line("gaol")[1].startswith("Error (invalid_input)")
    assert json.loads(line("goal", "list", "--format", "json")[1])["items"] == []


def test_version_names_the_release(line):
    status, output = line("--version")
    assert status == 0
    assert output.startswith("brain 0.")


def test_text_is_utf8_in_an_ascii_locale():
    title = "Größe 東京 🚀"
    assert cli("goal", "create", title, env=ASCII)[1]["title"] == title
    document = json.dumps({"title": title}, ensure_ascii=False)
    assert cli("goal", "create", "--from", "-", stdin=document, env=ASCII)[1]["title"] == title


def test_an_argument_that_is_not_text_is_refused():
    status, result = cli("goal", "create", os.fsdecode(b"caf\xe9"))
    assert (status, result["error"]["code"]) == (2, "invalid_input")


def test_a_closed_pipe_ends_the_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([BRAIN, "nothing"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_ctrl_c_ends_the_command_quietly():
    words = [BRAIN, "goal", "create", "--from", "-"]
    with subprocess.Popen(
        words,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        # More than a pipe holds, so this returns only once the command is reading.
        process.stdin.write(b" " * 300_000)
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        process.stdin.close()
        assert (process.wait(60), process.stderr.read()) == (130, b"")


def test_progress_goes_to_a_terminal_and_for_the_demo_anywhere(monkeypatch, capsys):
    monkeypatch.setattr(dispatch, "run", lambda operation, arguments, call: call.progress("step") or {})
    run(["log"])
    assert capsys.readouterr().err == ""
    run(["demo"])
    assert capsys.readouterr().err == "step\n"
    screen, terminal = pty.openpty()
    with open(terminal, "w") as stderr, open(screen, "rb", 0) as shown, monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", stderr)
        run(["log"])
        assert select.select([shown], [], [], 30)[0]
        assert shown.read(8) == b"\r\x1b[Kstep"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("go", ["goal"]),
        ("goal requirement e", ["edit"]),
        ("goal create --obj", ["--objective"]),
        ("verify add C1 --verdict p", ["partial"]),
        ("serve --tools c", ["core"]),
    ],
)
def test_bash_completes_commands_options_and_choices(typed, offered):
    script = f"""
        eval "$(_BRAIN_COMPLETE=source_bash brain)"
        COMP_WORDS=(brain {typed}); COMP_CWORD={len(typed.split())}
        _brain_completion brain; echo "${{COMPREPLY[@]}}"
    """
    path = os.pathsep.join([os.path.dirname(BRAIN), os.environ["PATH"]])
    done = subprocess.run(
        ["bash", "-c", script], env={**os.environ, "PATH": path}, capture_output=True, text=True
    )
    assert done.stdout.split() == offered, done.stderr


@pytest.mark.parametrize("arguments", [("goal craete",), ("",), (None,), ("goal create", ["title"])])
def test_the_python_call_returns_its_errors(arguments):
    assert api.call(*arguments)["error"]["code"] == "invalid_input"


def test_a_damaged_installation_gives_an_error_and_no_traceback(line, monkeypatch):
    monkeypatch.setitem(registry.INDEX, "goal", ("missing", ""))
    status, output = line("goal", "list")
    assert (status, json.loads(output)["error"]["code"]) == (3, "unavailable")
