"""What must hold for every operation, present and future."""

import inspect
import json
import re
import shlex

import pytest
from pydantic import ValidationError

from central_brain.core.declare import DECLARED
from central_brain.goals.operations.contracts import CriterionSettings
from central_brain.surfaces import commands, reference, registry
from central_brain.surfaces.cli.parser import parse
from central_brain.surfaces.mcp import tools
from central_brain.surfaces.mcp.instructions import instructions

OPERATIONS = registry.everything()
COMMANDS = [*map(commands.describe, OPERATIONS), *commands.PROGRAMS.values()]
each_operation = pytest.mark.parametrize("operation", OPERATIONS, ids=lambda each: each.name)
each_command = pytest.mark.parametrize("command", COMMANDS, ids=lambda each: each.name)


def size(operations):
    return len(json.dumps([tools.definition(each) for each in operations], separators=(",", ":")))


def test_every_declared_operation_is_in_the_registry():
    assert {operation.name for operation in OPERATIONS} == set(DECLARED)


@each_command
def test_help_lists_the_command_and_teaches_its_rule_and_example(command, capsys):
    *group, word = command.name.split()
    assert parse([*group, "--help"]) == 0
    assert re.search(rf"^  {word}  ", capsys.readouterr().out, re.MULTILINE)

    assert parse([*group, word, "--help"]) == 0
    shown = capsys.readouterr().out
    assert command.help.split()[0] in shown
    assert command.example in shown
    assert all(parameter.label in shown for parameter in command.parameters)
    assert ("Only through --from" in shown) == bool(command.of_kind("file"))


@each_command
def test_the_example_parses_as_its_own_command(command):
    program, *words = shlex.split(command.example)
    request = parse(words)
    assert (program, request.command.name) == ("brain", command.name)
    if command.operation and request.source is None:
        try:
            command.operation.input.model_validate(request.arguments)
        except ValidationError as error:
            pytest.fail(f"{command.example}: {error}")


@each_operation
def test_every_option_reaches_its_key_and_nothing_else_is_sent(operation):
    words = operation.name.split()
    assert parse(words).arguments == {}
    for parameter in commands.describe(operation).of_kind("option"):
        value = {"switch": True, "one": "x", "many": ["x"]}[parameter.shape]
        for flag in parameter.flags:
            given = [flag.partition("/")[0]] if value is True else [flag, "x"]
            assert parse([*words, *given]).arguments == {parameter.key: value}


@each_operation
def test_a_handler_takes_exactly_the_fields_of_its_input(operation):
    """mypy holds the handler's signature to the call. This holds the call to the declaration."""
    source = inspect.getsource(operation.input.perform)
    used = re.findall(r"\bself\.(\w+)", source)
    used += CriterionSettings.model_fields if "settings=self," in source else []
    assert set(used) == set(operation.input.model_fields)


def test_the_reference_page_is_current():
    saved = reference.PAGE.read_text(encoding="utf-8")
    assert saved == reference.page(), "Run: python -m central_brain.surfaces.reference"
    words = " ".join(registry.GROUPS.values()).split()
    names = sorted((command.name for command in COMMANDS), key=lambda name: words.index(name.split()[0]))
    assert re.findall("^### brain (.+)$", saved, re.MULTILINE) == names


@each_operation
def test_a_tool_schema_is_compact_and_has_every_key_allowed_over_mcp(operation):
    schema = tools.definition(operation)["inputSchema"]
    allowed = [each for each in commands.describe(operation).parameters if each.over_mcp]
    assert list(schema["properties"]) == [each.key for each in allowed]
    assert schema.get("required", []) == [each.key for each in allowed if each.required]
    assert not re.search(r'"\$ref"|"\$defs"|"type": "null"|"title": "', json.dumps(schema))
    assert all(each.get("description") for each in schema["properties"].values())


def test_the_listings_fit_their_budgets():
    always = [operation for operation in tools.offered("core") if operation.listing == "always"]
    assert always
    assert size(always) <= 8_000
    assert len(tools.offered("core")) <= 20
    assert size(tools.offered("all")) <= 45_000


@pytest.mark.parametrize("offer", ["core", "all"])
@pytest.mark.parametrize("allow_run", [False, True])
def test_the_instructions_give_the_flow_that_fits_in_their_first_250_characters(repo, offer, allow_run):
    plain = instructions(str(repo), allow_run=allow_run, all_tools=offer == "all")
    (repo / ".brain.toml").touch()
    standing = instructions(str(repo), allow_run=allow_run, all_tools=offer == "all")
    flow = r"need no goal.*brain_goal_create.*brain.goal.complete.*brain_work_done.*brain_verify_add"
    assert re.search(flow, plain[:250])
    assert re.search(r"brain.check.*brain.prove.*brain_goal_create", standing[:250])
    assert set(re.findall(r"brain_\w+", plain + standing)) <= {each.tool for each in tools.offered(offer)}


def test_the_tool_lists_stay_small():
    listed = [tools.definition(operation) for operation in tools.offered("all")]
    assert len(json.dumps([tool for tool in listed if "_meta" in tool])) <= 8000
    assert len(json.dumps(listed)) <= 45_000
