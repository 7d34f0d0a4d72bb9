"""A command that Brain suggests runs as it is printed, whatever the names in it hold."""

import ast
import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

import central_brain
from central_brain.core import shell
from central_brain.surfaces import caller, commands, dispatch, registry
from tests.support import BRAIN, make_repository, sql

NAMES = ["my shop", "it's", "$(touch hit)", "a;b&c", "-v", "café *"]
PROGRAMS = "brain|ls|rm|cp|mv|cd|df|tail|chmod|lsof"


def run(command):
    path = f"{Path(BRAIN).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        command, shell=True, capture_output=True, text=True, env=os.environ | {"PATH": path}
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("name", NAMES)
def test_a_moved_project_is_relinked_as_suggested(brain, tmp_path, monkeypatch, name):
    old = make_repository(tmp_path / "old" / name, {"a": ""})
    brain("project add", name=name, path=str(old))
    monkeypatch.chdir(shutil.copytree(old, tmp_path / "new" / name))
    shutil.rmtree(old)
    (notice,) = brain("knowledge add", text="It moved.")["notices"]
    assert run(notice.partition("run: ")[2])["path"] == os.getcwd()


@pytest.mark.parametrize("name", NAMES)
def test_a_folder_is_exported_to_as_suggested(brain, name):
    brain("knowledge add", text="The limit is 100.")
    os.mkdir(name)
    run(brain.error("export", path=name)["fix"])
    assert (os.listdir(), list(Path(name).rglob("*.md")) != []) == ([name], True)


def test_a_refused_tool_call_gives_the_very_command_that_it_was_asked_to_run(repo):
    arguments = {"message": "-1 isn't valid", "check": "DB_PASSWORD=test12345 test -f 'a b'"}
    refusal = dispatch.run(registry.find("failure add"), arguments, caller.from_mcp("server", "codex", None))
    run(refusal["error"]["fix"])
    assert sql("SELECT message, command FROM failures") == [tuple(arguments.values())]


@pytest.mark.parametrize("word", [*NAMES, "", "a\nb", "~", "K1"])
def test_a_word_reaches_the_command_whole(word):
    assert shlex.split(shell.join("ls", word)) == ["ls", word]
    assert shlex.split(shell.brain("search", tag=[word], all_projects=True)) == [
        *("brain", "search", "--tag", word, "--all-projects")
    ]


def test_no_command_is_put_together_by_hand():
    """An f-string whose text reads as a command up to a value would leave that value unquoted."""
    command = re.compile(rf"(?:^|[:`] ?)(?:(?:{PROGRAMS})(?: [\w=-]+)*|git(?: [\w.]+)* -[\w .-]+) [\w=/-]*$")
    package = Path(central_brain.__file__).parent
    found = [
        f"{path.relative_to(package)}:{node.lineno}"
        for path in package.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.JoinedStr)
        for text, value in zip(node.values, node.values[1:], strict=False)
        if isinstance(text, ast.Constant) and command.search(text.value)
        # The name of an operation is Brain's own, and is shown in help and hints.
        if not re.search(r"name\b|version\(\)|shell\.", ast.unparse(value))
        or not text.value.endswith("brain ")
    ]
    assert found == []


def test_every_suggested_command_has_the_options_that_it_is_given():
    calls = [
        node
        for path in Path(central_brain.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "shell.brain"
        if isinstance(node.args[0], ast.Constant) and node.args[0].value not in commands.PROGRAMS
    ]
    assert calls
    for call in calls:
        command = commands.describe(registry.find(call.args[0].value))
        flags = {
            *("--help", *commands.FORMAT.flags),
            *(flag for each in command.parameters for both in each.flags for flag in both.split("/")),
        }
        given = shell.brain("", **{keyword.arg: True for keyword in call.keywords if keyword.arg}).split()[1:]
        assert flags.issuperset(given), ast.unparse(call)
