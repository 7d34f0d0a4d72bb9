import pytest
from pydantic import BaseModel, Field, create_model

from central_brain.surfaces import registry
from tests.compatibility import interface
from tests.surfaces import brief_answers

PROMISED = interface.load()


def assert_kept(facts, database):
    assert interface.breaks(interface.part(PROMISED, database=database), facts) == []
    results = {f"result {each.name} $: types": each.name for each in registry.everything()}
    uncalled = [name for key, name in interface.part(results, database=database).items() if key not in facts]
    assert uncalled == [], "Call each operation in scenario.py or team_scenario.py."


def test_the_released_interface_is_kept(tmp_path, monkeypatch):
    facts = interface.observe(tmp_path, monkeypatch, brief_answers.examine)
    assert_kept(facts, database=False)
    assert interface.never_filled(facts) == [], "Give each of these keys a value in scenario.py."


def test_what_needs_postgresql_is_kept(postgresql_server, repo, monkeypatch):
    facts = interface.observe_database(postgresql_server, monkeypatch, brief_answers.examine)
    assert_kept(facts, database=True)
    unfilled = interface.never_filled(interface.part(PROMISED, database=False) | facts)
    assert unfilled == [], "Give each of these keys a value in team_scenario.py."


@pytest.mark.parametrize(
    "part",
    [
        "command",
        "input",
        "tool",
        "core",
        "result",
        "resource",
        "viewer",
        "answer",
        "limit",
        "config",
        "environment:",
        "events:",
        "hook",
        "finding",
        "error",
        "python",
    ],
)
def test_a_removal_from_any_part_is_a_break(part):
    key = next(k for k in PROMISED if k.startswith(f"{part} ") and not k.endswith(interface.DEMANDS))
    assert interface.breaks(PROMISED, {k: v for k, v in PROMISED.items() if k != key}) == [
        f"{key} was removed"
    ]


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("command goal block.reason: position", 1),
        ("command work create.goal: flags", ["--goal"]),
        ("command goal list.status: choices", ["open"]),
        ("command goal list.owner: required", True),
        ("input goal list $.limit: default", 20),
        ("input goal create $.criteria[].verify: required", True),
        ("result goal list $.items[].id: types", ["number"]),
        ("result goal list $.items[].id: types", ["null", "string"]),
        ("result search $.mode: members", ["words"]),
        ("answer to starting a draft: outcome", "invalid_input"),
        ("limit NESTING: at least", 12),
        ("error busy: exit status", 1),
        ("config stop_gate: default", 1),
        ("finding open_failure: severity", "LOW"),
        ("python api.call.home: required", True),
    ],
)
def test_a_change_of_meaning_is_a_break(key, value):
    (line,) = interface.breaks(PROMISED, PROMISED | {key: value})
    assert line.startswith(key)


class Extra(BaseModel):
    name: str


@pytest.mark.parametrize(
    ("fields", "broken"),
    [
        ({"note": (str, Field(max_length=9))}, False),
        ({"note": (str, "")}, False),
        ({"note": (str | int, ...)}, False),
        ({"extra": (Extra | None, None)}, False),
        ({"note": (str, Field(max_length=4))}, True),
        ({"note": (str, Field(max_length=5, pattern="^a"))}, True),
        ({"note": (int, ...)}, True),
        ({"extra": (Extra, ...)}, True),
    ],
)
def test_an_input_may_only_accept_more(fields, broken):
    def facts(**changes):
        model = create_model("Input", **{"note": (str, Field(max_length=5))} | changes)
        return dict(interface.accepted("input x $", model.model_json_schema()))

    assert bool(interface.breaks(facts(), facts(**fields))) == broken


def test_the_update_takes_a_new_result_key_and_refuses_to_drop_one(tmp_path):
    path = tmp_path / "interface.json"
    small, large = (interface.shapes("$", [{"items": [item]}]) for item in ({"a": 1}, {"a": 1, "b": 2}))
    interface.update(small, path)
    interface.update(large, path)
    with pytest.raises(ValueError, match=r"items\[\]\.b: types was removed"):
        interface.update(small, path)
    assert interface.load(path) == large


def test_the_update_keeps_every_line_when_a_fact_grows_or_a_demand_is_lifted(tmp_path):
    path = tmp_path / "interface.json"
    interface.update({"command a.b: choices": ["x"], "command a.b: required": True}, path)
    first = set(path.read_text().replace(",\n", "\n").splitlines())
    for choices in (["x", "y"], ["x", "y", "z"]):
        interface.update({"command a.b: choices": choices}, path)
    assert first < set(path.read_text().replace(",\n", "\n").splitlines())
    assert interface.load(path) == {"command a.b: choices": ["x", "y", "z"]}
