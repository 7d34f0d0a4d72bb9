"""The model adapter, against small programs that stand where the CLIs do."""

import fcntl
import json
import os
import sys
from pathlib import Path

import pytest
from pydantic import BaseModel

from central_brain.core.errors import BrainError
from central_brain.learning import models
from central_brain.surfaces.caller import from_shell
from tests.support import configure


class Span(BaseModel):
    lines: tuple[int, int] = (1, 1)


class Answer(BaseModel):
    title: str
    spans: list[Span] = []


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Put a Python program on an otherwise empty PATH."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))

    def program(name, body=""):
        (folder / name).write_text(f"#!{sys.executable} -S\nimport json, os, sys, time\n{body}\n")
        (folder / name).chmod(0o755)

    return program


def printing(*events):
    return "\n".join(f"print({json.dumps(event)!r})" for event in events)


def ask(text="Hello."):
    return models.ask(models.choose(from_shell(), None, None), "Be brief.", text, Answer)


def test_the_first_installed_engine_is_chosen_and_a_strangers_agent_is_not(install):
    install("agent")
    with pytest.raises(BrainError) as caught:
        models.choose(from_shell(), None, None)
    assert (caught.value.code, caught.value.fix) == ("unavailable", "brain harvest --no-model")
    for program, name in [("cursor-agent", "cursor"), ("codex", "codex"), ("claude", "claude")]:
        install(program)
        assert models.choose(from_shell(), None, None).name == name


def test_flags_beat_the_config_and_a_named_engine_is_never_swapped(install):
    install("claude")
    install("codex")
    configure('engine = "codex"\nmodel = "small"')
    configured = models.choose(from_shell(), None, None)
    assert (configured.name, configured.model) == ("codex", "small")
    assert models.choose(from_shell(), None, "large").model == "large"
    named = models.choose(from_shell(), "claude", None)
    assert (named.name, named.model) == ("claude", None)
    for engine, code in [("cursor", "unavailable"), ("other", "invalid_input")]:
        with pytest.raises(BrainError) as caught:
            models.choose(from_shell(), engine, None)
        assert caught.value.code == code


def test_a_call_runs_in_an_empty_folder_with_the_login_and_without_the_conversation(install, monkeypatch):
    parent = {"CLAUDECODE", "CLAUDE_CODE_SESSION_ID", "CODEX_THREAD_ID", "BRAIN_DB"}
    parent |= {"BRAIN_TEAM", "BRAIN_TEAM_TRUST", "BRAIN_TEAM_NAME"}
    for name in [*parent, "CLAUDE_CONFIG_DIR"]:
        monkeypatch.setenv(name, "made-up")
    install(
        "claude",
        "seen = json.dumps([os.getcwd(), os.listdir(), dict(os.environ), sys.stdin.read()])\n"
        "print(json.dumps({'type': 'result', 'structured_output': {'title': seen}}))",
    )

    folder, files, environment, text = json.loads(ask("/clear")[0].title)

    assert (files, os.path.exists(folder)) == ([], False)
    assert not parent & set(environment)
    assert (environment["BRAIN_OFF"], environment["CLAUDE_CONFIG_DIR"]) == ("1", "made-up")
    assert text == f"{models.MARK}\n/clear" == models.outgoing("", "/clear", Answer)["text"]


def test_a_timeout_ends_the_cli_and_its_children(install, tmp_path):
    lock = tmp_path / "lock"
    hold = f"import fcntl\nheld = open({str(lock)!r}, 'w')\nfcntl.flock(held, fcntl.LOCK_EX)\n"
    install("claude", f"{hold}os.fork()\ntime.sleep(20)\nheld.write('survived')\nheld.flush()")
    configure("model_seconds = 1")

    with pytest.raises(BrainError, match="timed out after 1 s"):
        ask()

    with lock.open() as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        assert file.read() == ""


@pytest.mark.parametrize("reply", [{"result": "Sorry."}, {"structured_output": {"title": 7}}, {}])
def test_an_answer_outside_the_schema_is_unreadable_and_still_costs(install, reply):
    usage = {"input_tokens": 5, "cache_read_input_tokens": 7, "output_tokens": 3}
    install("claude", printing({"type": "result", "total_cost_usd": 0.25, "usage": usage, **reply}))
    with pytest.raises(models.Unreadable) as caught:
        ask()
    assert caught.value.cost == models.Cost(1, 0.25, 12, 3)


@pytest.mark.parametrize(
    ("program", "body"),
    [
        ("claude", printing({"type": "result", "is_error": True, "result": "Not logged in"})),
        ("codex", printing({"type": "turn.failed", "error": {"message": "Not logged in"}})),
        ("cursor-agent", "sys.exit('Not logged in')"),
    ],
)
def test_a_failed_call_gives_the_reason_and_is_not_an_answer(install, program, body):
    install(program, body)
    with pytest.raises(BrainError, match="Not logged in") as caught:
        ask()
    assert (type(caught.value), caught.value.code) == (BrainError, "unavailable")


def test_cursor_is_denied_its_tools_and_given_no_path_to_attach(install, tmp_path):
    seen = tmp_path / "seen"
    install(
        "cursor-agent",
        f"open({str(seen)!r}, 'w').write(json.dumps([sys.stdin.read(), open('.cursor/cli.json').read()]))\n"
        + printing({"type": "result", "result": '```json\n{"title": "@\u2060notes.txt"}\n```'}),
    )

    assert ask("See @notes.txt")[0].title == "@notes.txt"

    prompt, settings = json.loads(Path(seen).read_text())
    assert prompt.startswith(models.MARK)
    assert "Be brief." in prompt
    assert "@notes.txt" not in prompt
    assert {"Shell(*)", "Read(**)", "Write(**)"} <= set(json.loads(settings)["permissions"]["deny"])


def test_the_schema_is_strict_at_every_depth():
    schema = models.outgoing("", "", Answer)["schema"]
    assert (schema["required"], schema["additionalProperties"]) == (["title", "spans"], False)
    assert schema["properties"]["title"] == {"type": "string"}
    assert schema["$defs"]["Span"] == {
        "type": "object",
        "properties": {
            "lines": {"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2}
        },
        "required": ["lines"],
        "additionalProperties": False,
    }


def test_costs_add_up_and_an_unknown_price_is_not_zero():
    unpriced = models.Cost(1, None, 10, 2)
    assert unpriced.plus(unpriced) == models.Cost(2, None, 20, 4)
    assert unpriced.plus(models.Cost(1, 0.5, 1, 1)) == models.Cost(2, 0.5, 11, 3)
