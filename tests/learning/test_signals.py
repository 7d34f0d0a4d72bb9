"""What conversations teach without a model."""

import pytest

from central_brain.history.transcripts.reading import Message
from central_brain.learning.rules.signals import Signal, find

ERROR = "Exit code 1\nModuleNotFoundError: No module named 'yaml'"
AGENT = {"role": "assistant", "origin": "agent", "text": "Done."}


def ran(command, code=0, text=ERROR):
    return {"role": "tool", "origin": "machine", "text": text, "command": command, "exit_code": code}


def person(text):
    return {"role": "user", "origin": "person", "text": text}


def signals(*talks, copied=False):
    def message(talk, line, part):
        identity = f"{0 if copied else talk}-{line}"
        return Message(**{"line": line, "subagent": False, "at": None, "identity": identity} | part)

    return find({f"c{n}": [message(n, *each) for each in enumerate(talk, 1)] for n, talk in enumerate(talks)})


def test_a_command_that_passes_later_is_a_failure_with_what_came_between():
    edit = {"role": "tool", "origin": "machine", "text": "Edit\nfile_path: setup.cfg\nold_string: a"}
    cause = AGENT | {"text": "I see. PyYAML is missing."}
    talk = [ran("pytest", 1), ran("ls"), cause, ran("pip install pyyaml"), edit, ran("pytest")]
    text = "`pytest` failed: ModuleNotFoundError: No module named 'yaml'"
    fix = "PyYAML is missing. Ran `pip install pyyaml`. Edited setup.cfg."
    assert signals(talk) == [Signal("failure", text, fix, (("c0", 1, 6),))]


@pytest.mark.parametrize(
    "talk",
    [
        [ran("cd a && grep -E 'x|y' f", 1), ran("make"), ran("cd a && grep -E 'x|y' f")],
        [ran("make | grep warning", 1, "Exit code 1"), ran("touch a"), ran("make | grep warning")],
        [ran("pytest", 130), ran("make"), ran("pytest")],
        [ran("pytest", None), ran("make"), ran("pytest")],
        [ran("pytest", 1), ran("pytest")],
        [ran("pytest", 1), AGENT | {"text": "It needs to run again."}, ran("sleep 5"), ran("pytest")],
        [ran("pytest", 1), ran("make"), ran("pytest", 1), ran("pytest")],
        [ran("pytest", 1), ran("make"), ran("pytest -k other")],
    ],
)
def test_a_probe_an_interruption_or_a_retry_is_no_failure(talk):
    assert signals(talk) == []


@pytest.mark.parametrize("start", ["Remember: ", "remember that ", "Remember, ", "Brain miss: "])
def test_a_line_to_remember_is_an_entry(start):
    found = signals([person(f"Thanks.\n{start}staging uses port 8443")])
    assert found == [Signal("entry", "staging uses port 8443", None, (("c0", 1, 1),))]


@pytest.mark.parametrize(
    "part",
    [
        person("remember when we moved the database?"),
        person("Remember when we moved the database"),
        person("remember that bug in the parser? It is back."),
        person("Remember me checkbox is broken"),
        person("remembered values are lost"),
        person("```\nremember: this is pasted\n```"),
        AGENT | {"text": "Remember: staging uses port 8443"},
    ],
)
def test_a_question_pasted_text_or_an_agents_line_is_no_entry(part):
    assert signals([part]) == []


def test_a_correction_is_a_convention_only_when_made_in_two_conversations():
    first, second = [AGENT, person("No, use pnpm, not npm.")], [AGENT, person("use pnpm not npm here")]
    cited = (("c0", 2, 2), ("c1", 2, 2))
    assert signals(first, second) == [Signal("convention", "use pnpm, not npm.", None, cited)]
    assert signals(first + second) == signals(first, first, copied=True) == []


@pytest.mark.parametrize(
    "pair",
    [
        ("No, use pnpm, not npm", "No, use npm, not pnpm"),
        ("Always squash the commits on merge", "Never squash the commits on merge"),
        ("No, use port 80 for staging", "No, use port 81 for staging"),
        ("Don't worry about it", "Don't worry about it"),
    ],
)
def test_opposite_or_passing_remarks_are_no_convention(pair):
    assert signals(*([AGENT, person(text)] for text in pair)) == []
