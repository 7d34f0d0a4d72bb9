"""A small operation of the test's own shows what a handler receives and what its caller gets back."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Literal

import pytest

from central_brain.core import inputs
from central_brain.core.declare import Operation, Request, option
from central_brain.core.errors import BrainError
from central_brain.ledger import driver
from central_brain.surfaces import caller, dispatch
from central_brain.surfaces.caller import current_home

SECRET = "ghp_" + "aB3dE6gH9jK2" * 3


class Criterion(inputs.Input):
    claim: inputs.Text
    verify: Literal["test", "manual"] | None = None


class Review(inputs.Input):
    behaviour: str | None = None


class Probe(Request):
    title: inputs.Text = option("", "Untitled")
    goal: inputs.GoalId | None = option("")
    depends_on: list[inputs.WorkId] = option("", [])
    serves: list[inputs.Label] | None = option("")
    tags: list[inputs.Tag] = option("", [])
    scope: list[str] = option("", [])
    criteria: list[Criterion] = option("", [])
    review: Review | None = option("")
    mode: Literal["honoured", "exception"] | None = option("")
    limit: inputs.Count = option("", 20)
    timeout: inputs.Seconds | None = option("")
    start: bool = option("", False)
    out: str | None = option("", path=True, over_mcp=False)


@pytest.fixture
def run(monkeypatch):
    def run(arguments, handler=lambda call, **fields: fields, effect="write", call=None):
        monkeypatch.setattr(Probe, "perform", lambda given, call: handler(call, **given.model_dump()))
        operation = Operation("probe", Probe, effect, "")
        return dispatch.run(operation, arguments, call or caller.from_shell())

    return run


def raising(error):
    def handler(call, **fields):
        raise error

    return handler


@pytest.mark.parametrize(
    ("key", "given", "received"),
    [
        ("title", " [1] ", "[1]"),
        ("title", 7, "7"),
        ("title", True, "true"),
        ("title", None, "Untitled"),
        ("goal", "g12", 12),
        ("goal", 12, 12),
        ("depends_on", ["w1, W2,", 3], [1, 2, 3]),
        ("depends_on", '["W1", 2]', [1, 2]),
        ("serves", "c1,Review:Behavior", ["C1", "review:behaviour"]),
        ("tags", "#Redis, cache", ["redis", "cache"]),
        ("tags", ['["a","b"]'], ["a", "b"]),
        ("scope", "One, two", ["One, two"]),
        ("scope", "[WIP] API", ["[WIP] API"]),
        ("scope", [{"Fix": "cache"}, None], ["Fix: cache"]),
        ("criteria", "It works", [{"claim": "It works", "verify": None}]),
        ("criteria", [{"It says": "hello"}], [{"claim": "It says: hello", "verify": None}]),
        ("criteria", {"claim": "A", "verify": "Test"}, [{"claim": "A", "verify": "test"}]),
        ("criteria", '[{"claim": 1.10}]', [{"claim": "1.10", "verify": None}]),
        ("review", '{"behavior": "429"}', {"behaviour": "429"}),
        ("mode", "Honored", "honoured"),
        ("limit", "5", 5),
        ("timeout", "5m", 300.0),
        ("timeout", 1.5, 1.5),
        ("start", "Yes", True),
        ("start", "false", False),
    ],
)
def test_a_value_is_read_as_its_field_asks(run, key, given, received):
    assert run({key: given})[key] == received


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"title": " "}, "`title` cannot be blank"),
        ({"title": ["a"]}, "`title` must be text"),
        ({"goal": "W1"}, "like G1, not 'W1'"),
        ({"goal": ""}, "like G1"),
        ({"goal": True}, "like G1"),
        ({"goal": f"G{2**63}"}, "like G1"),
        ({"serves": "W1"}, "`serves[0]` must be an id like C1"),
        ({"limit": -1}, "`limit` must be greater"),
        ({"limit": True}, "whole number"),
        ({"timeout": "0s"}, "greater than 0"),
        ({"timeout": float("nan")}, "`timeout`"),
        ({"mode": "maybe"}, "'honoured' or 'exception'"),
        ({"titel": None}, "nearest is `title`"),
        ({"\ud800": 1}, "key"),
        ({1: 1}, "`[1]`"),
        ({"review": {"behavior": "a", "behaviour": "b"}}, "repeats `behaviour`"),
        ({"title": "a\0b"}, "NUL"),
        ({"scope": '["a\\u0000"]'}, "`scope[0]` contains a NUL"),
        ({"scope": '["a\\ud800"]'}, "`scope[0]` contains bytes that are not UTF-8"),
        ({"criteria": [{"claim": "\udcff"}]}, "`criteria[0].claim` contains bytes that are not UTF-8"),
        ({"tags": SECRET}, "secret"),
    ],
)
def test_bad_input_is_refused_with_its_place_and_cause(run, arguments, cause):
    error = run(arguments)["error"]
    assert (error["code"], error["fix"]) == ("invalid_input", "brain probe --help")
    assert cause in error["message"]


def test_all_problems_are_reported_at_once(run):
    message = run({"goal": "x", "title": "\0", "criteria": ["A", {"clam": "B"}]})["error"]["message"]
    for problem in (
        "`goal` must",
        "`title` contains",
        "`criteria[1].claim` is required",
        "nearest is `claim`",
    ):
        assert problem in message


def test_a_limit_is_reached_but_not_passed(run):
    assert len(run({"title": "é" * 2**17, "criteria": ["A"] * 200})["criteria"]) == 200
    cycle = []
    cycle.append(cycle)
    many = ["A"] * 201
    for past in (
        {"title": "é" * 2**17 + "x"},
        {"criteria": many},
        {"criteria": json.dumps(many)},
        {"a": cycle},
    ):
        assert run(past)["error"]["code"] == "too_large"


def test_ids_are_strings_in_the_schema():
    assert Probe.model_json_schema()["properties"]["depends_on"]["items"] == {"type": "string"}


def test_a_write_masks_every_text_but_paths_and_counts_the_masks(run):
    arguments = {"title": SECRET, "criteria": [SECRET], "out": SECRET}
    result = run(arguments, lambda call, **fields: {**fields, "masked": 1})
    assert (result["title"], result["criteria"][0]["claim"]) == ("[masked]", "[masked]")
    assert (result["out"], result["masked"]) == (SECRET, 3)


def test_a_read_is_not_masked(run):
    result = run({"title": SECRET}, effect="read")
    assert result["title"] == SECRET
    assert "masked" not in result


def test_a_command_line_field_is_refused_over_mcp(run):
    call = caller.from_mcp("server", None, None)
    assert "`out`" in run({"out": "x"}, call=call)["error"]["message"]
    assert run({"out": None}, call=call)["out"] is None


def test_notices_reach_the_caller(run):
    assert run({}, lambda call, **fields: call.notices.append("Moved") or {})["notices"] == ["Moved"]
    assert "notices" not in run({})


def test_errors_echo_no_secret_and_nothing_huge(run):
    text = f"{'x' * 40} {SECRET} {'y' * 100_000}"
    for result in (run({"goal": text, text: 1}), run({}, raising(BrainError("not_found", text)))):
        assert SECRET[:10] not in json.dumps(result)
        assert len(json.dumps(result)) < 5000


def test_storage_failures_are_explained(run):
    assert run({}, raising(driver.dbapi.OperationalError("database is locked")))["error"]["code"] == "busy"
    error = run({}, lambda call, **fields: Path("gone.txt").read_text())["error"]
    assert error["code"] == "storage"
    assert "gone.txt" in error["message"]


def test_a_bug_is_logged_masked_and_never_raised(run):
    assert run({}, raising(KeyError(SECRET)))["error"]["code"] == "unavailable"
    assert "KeyError: '[masked]'" in Path(current_home().path("logs", "errors.log")).read_text()


def test_a_bug_is_reported_even_when_it_cannot_be_logged(run):
    Path(current_home().folder(), "logs").write_text("")
    assert run({}, raising(KeyError()))["error"]["code"] == "unavailable"


def test_an_interrupt_gets_through(run):
    with pytest.raises(KeyboardInterrupt):
        run({}, raising(KeyboardInterrupt()))


def test_dispatch_loads_neither_the_orm_nor_yaml():
    modules = "central_brain.surfaces.dispatch, central_brain.core.documents"
    code = f"import sys, {modules}; print([name for name in ('sqlalchemy', 'yaml') if name in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
