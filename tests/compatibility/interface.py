"""The public interface as flat facts, `{"subject: aspect": value}`, and what counts as breaking one."""

import ast
import inspect
import json
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import parse_qsl

from mcp.types import Implementation

import central_brain
from central_brain import api
from central_brain.core import config, errors, limits, shipped
from central_brain.core.findings import SEVERITIES
from central_brain.memory.rules import lint
from central_brain.surfaces import caller, commands, registry
from central_brain.surfaces.mcp import server
from central_brain.surfaces.viewer import pages
from tests.compatibility import answers, scenario, team_scenario
from tests.support import cli, make_repository, sql
from tests.surfaces.test_mcp import converse

SNAPSHOT = Path(__file__).with_name("interface.json")
ROUTES = ("", "search", "work", "proposals", "progress", "G1", "K2", "F1", "P1", "W1")
ROUTES += (f"conversation?agent=claude-code&id={scenario.SESSION}",)
TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", int: "number", float: "number"}
# Their contents follow the tables, the ranking and the prompts, which may change.
_OPAQUE = (".records", "_by_table", "_by_reason", ".explain", ".requests[]")
# Keys whose values are fixed words. Doctor's depend on the machine.
_WORDS = re.compile(
    r"result (?!doctor).*\.(status|mode|tier|verdict|completion|assurance|severity|kind|category|action"
    r"|format|role|type|cleared|refuter|hookEventName|flags\[\]|evidence\.source)|result hook .*\.decision"
)
CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
DEMANDS = ("required", "pattern", "choices", *CEILINGS, *FLOORS)
"""Aspects that restrict the caller, so that dropping one is harmless and adding one is not."""
_LIFTED = "no longer demanded"
_OF_A_DATABASE = re.compile(r"result team (init|grant|revoke) |(result|answer to) [^:]*\bin a database\b")


def observe(tmp_path, monkeypatch, examine=lambda name, results: None):
    """The facts that need no PostgreSQL. The story is slow, so another test may `examine` its results."""
    facts = {}
    facts |= _refusals_and_leniency(tmp_path, monkeypatch)
    for name, results in scenario.play(tmp_path, monkeypatch).items():
        facts |= shapes(f"result {name} $", results)
        examine(name, results)
    facts |= shapes("result in brief $", [{"more": cli("goal", "show", "G2", "--brief")[1]["more"]}])
    facts |= shapes("result of an error $", [api.call("goal complete", {"goal": "G3"})])
    for read in (_commands, _inputs, _server, _routes, _settings, _findings, _events, _python):
        facts.update(read())
    return json.loads(json.dumps(facts))


def observe_database(server, monkeypatch, examine=lambda name, results: None):
    """The other facts. The working directory is a repository."""
    facts = {
        f"answer to {case} in a database: outcome": outcome
        for case, outcome in answers.in_a_database(server, monkeypatch)
    }
    team_scenario.administer(call := scenario.Recorder(), server)
    for name, results in call.results.items():
        facts |= shapes(f"result {name} $", results)
        examine(name, results)
    return facts


def needs_database(key):
    return bool(_OF_A_DATABASE.match(key))


def part(facts, *, database):
    """Those that `observe_database` gives, or those that `observe` does."""
    return {key: value for key, value in facts.items() if needs_database(key) == database}


def _refusals_and_leniency(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("BRAIN_HOME", str(tmp_path / "refusals"))
        patch.chdir(make_repository(tmp_path / "till", {"README.md": "# Till\n"}))
        return {f"answer to {case}: outcome": outcome for case, outcome in answers.play(patch)}


def _events():
    """The kinds that the story logs, and those that the source names."""
    named = re.findall(
        r"""["']((?:goal|work|knowledge|project|ledger|checks)\.\w+(?:ed|done))["']""", _source()
    )
    yield "events: members", sorted({*named, *(kind for (kind,) in sql("SELECT kind FROM events"))})


def _source():
    return "".join(path.read_text("utf-8") for path in Path(central_brain.__file__).parent.rglob("*.py"))


def shapes(subject, values):
    """The JSON types seen at each path."""
    facts = {f"{subject}: types": sorted({TYPES.get(type(value), "null") for value in values})}
    if _WORDS.fullmatch(subject):
        facts[f"{subject}: members"] = sorted({value for value in values if isinstance(value, str)})
    objects = [value for value in values if isinstance(value, dict) and not subject.endswith(_OPAQUE)]
    for key in {key for each in objects for key in each}:
        facts |= shapes(f"{subject}.{key}", [each[key] for each in objects if key in each])
    if items := [item for value in values if isinstance(value, list) for item in value]:
        facts |= shapes(f"{subject}[]", items)
    return facts


def accepted(subject, schema, definitions=None):
    """What a JSON Schema accepts, without its prose."""
    definitions = schema.get("$defs", definitions)
    forms = list(_alternatives(schema, definitions))
    kinds = [form.get("type", "any") for form in forms]
    yield (
        f"{subject}: accepts",
        sorted({k for kind in kinds for k in (kind if type(kind) is list else [kind])}),
    )
    if schema.get("default") is not None or ("default" in schema and subject.startswith("input")):
        yield f"{subject}: default", schema["default"]
    for form in forms:
        yield from ((f"{subject}: {word}", form[word]) for word in DEMANDS[1:] if word in form)
        if "enum" in form or "const" in form:
            yield f"{subject}: choices", sorted(form.get("enum") or [form["const"]])
        if "items" in form:
            yield from accepted(f"{subject}[]", form["items"], definitions)
        for key, inner in form.get("properties", {}).items():
            yield from accepted(f"{subject}.{key}", inner, definitions)
        yield from ((f"{subject}.{key}: required", True) for key in form.get("required", ()))


def _alternatives(schema, definitions):
    if "$ref" in schema:
        yield from _alternatives(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    elif "anyOf" in schema:
        for each in schema["anyOf"]:
            yield from _alternatives(each, definitions)
    else:
        yield schema


def _commands():
    shared = commands.Command("*", "", "", (commands.FROM, commands.FORMAT, commands.BRIEF))
    for command in [*map(commands.describe, registry.everything()), *commands.PROGRAMS.values(), shared]:
        name = f"command {command.name}"
        yield f"{name}: exits 1 unless", command.operation and command.operation.passes
        for place, each in enumerate(command.of_kind("positional"), 1):
            yield f"{name}.{each.key}: position", place
        for each in [*command.of_kind("positional"), *command.of_kind("option")]:
            subject = f"{name}.{each.key}"
            yield f"{subject}: takes", each.shape
            optional = {
                "flags": sorted(each.flags),
                "choices": sorted(each.choices),
                "required": each.required,
            }
            yield from ((f"{subject}: {aspect}", value) for aspect, value in optional.items() if value)
            if not command.operation:
                yield f"{subject}: default", each.default


def _inputs():
    for operation in registry.everything():
        yield from accepted(f"input {operation.name} $", operation.input.model_json_schema())


def _server():
    for tool in converse(lambda client: client.list_tools(), server.build("all")).tools:
        yield f"tool {tool.name}: arguments", sorted(tool.input_schema.get("properties", ()))
        yield from accepted(f"tool {tool.name} $", tool.input_schema)
    asking = Implementation(name="claude-code", version="2.1.199")
    *_, approve = converse(lambda client: client.list_tools(), server.build("all"), client_info=asking).tools
    yield from accepted(f"tool {approve.name} $", approve.input_schema)
    core = converse(lambda client: client.list_tools(), server.build("core")).tools
    yield "core tools: members", sorted(tool.name for tool in core)
    minimal = converse(lambda client: client.list_tools(), server.build("minimal")).tools
    yield "minimal tools: members", sorted(tool.name for tool in minimal)
    yield from accepted(f"tool {minimal[-1].name} $", minimal[-1].input_schema)
    for resource in converse(lambda client: client.list_resources(), server.build("all")).resources:
        yield f"resource {resource.uri}: type", resource.mime_type


def _routes():
    for route in ROUTES:
        name, _, query = route.partition("?")
        with suppress(errors.BrainError):
            pages.read(caller.from_shell(), name, dict(parse_qsl(query)))
            yield f"viewer /{route}: answers", True


def _settings():
    for key, default in config.Config._field_defaults.items():
        yield f"config {key}: default", default
    for key, choices in config._CHOICES.items():
        yield f"config {key}: choices", sorted(choices)
    yield "environment: members", sorted(set(re.findall(r'"(BRAIN_[A-Z_]+)"', _source())))
    for name in ("TEXT_BYTES", "INPUT_BYTES", "NESTING", "CRITERIA", "AGENT_QUESTIONS"):
        yield f"limit {name}: at least", getattr(limits, name)
    yield "hook shims: members", sorted(path.name for path in Path(shipped.path("hooks")).glob("*.sh"))
    for code, status in errors.EXIT_STATUS.items():
        yield f"error {code}: exit status", status


def _findings():
    """Gates name their kinds in place, so those are read from the source."""
    for kind, severity in lint.KINDS.items():
        yield f"lint finding {kind}: severity", severity
    for path in Path(central_brain.__file__).parent.glob("*/rules/**/*.py"):
        source = path.read_text(encoding="utf-8")
        for node in ast.walk(ast.parse(source if "Finding" in source else "")):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "").lower().endswith("finding"):
                for kind, severity in zip(node.args, node.args[1:], strict=False):
                    severity = getattr(severity, "orelse", severity)
                    if isinstance(kind, ast.Constant) and getattr(severity, "value", "") in SEVERITIES:
                        yield f"finding {kind.value}: severity", severity.value


def _python():
    yield "python api: members", sorted(api.__all__)
    yield "python api.call: returns", TYPES[type(api.call("project list"))]
    for place, each in enumerate(inspect.signature(api.call).parameters.values(), 1):
        subject = f"python api.call.{each.name}"
        yield f"{subject}: position", place
        yield f"{subject}: passed", each.kind.name
        yield (
            (f"{subject}: required", True)
            if each.default is each.empty
            else (f"{subject}: default", each.default)
        )


def breaks(old, new):
    """A line for each promise in `old` that `new` does not keep."""
    found = []
    for key, value in old.items():
        aspect = key.rpartition(": ")[2]
        if key not in new:
            if aspect not in DEMANDS:
                found.append(f"{key} was removed")
        elif not _keeps(aspect, value, new[key]):
            found.append(f"{key} changed from {value!r} to {new[key]!r}")
    subjects = {key.rpartition(": ")[0] for key in old}
    for key in new.keys() - old.keys():
        subject, _, aspect = key.rpartition(": ")
        restricted = subject.rpartition(".")[0] if aspect == "required" else subject
        if aspect in DEMANDS and restricted in subjects:
            found.append(f"{key} is newly demanded")
    return sorted(found)


def _keeps(aspect, old, new):
    if aspect in (*CEILINGS, "at least"):
        return new >= old
    if aspect in FLOORS:
        return new <= old
    if aspect in ("accepts", "arguments", "choices", "flags", "members"):
        return set(new) >= set(old)
    if aspect == "types" and old == ["null"]:
        return True
    return (type(old), old) == (type(new), new)


def never_filled(facts):
    """Result keys that are null or an empty list wherever they appear, and so have no promised type."""
    seen, filled = set(), set()
    for fact, types in facts.items():
        if key := re.fullmatch(r"result .*\.(\w+): types", fact):
            seen.add(key[1])
            if set(types) - {"null", "array"} or fact.replace(": types", "[]: types") in facts:
                filled.add(key[1])
    return sorted(seen - filled)


def load(path=SNAPSHOT):
    """The latest value of each fact. One that has grown has a further line, whose key ends in ` +`."""
    lines = json.loads(path.read_text(encoding="utf-8"))
    latest = {key.rstrip(" +"): lines[key] for key in sorted(lines, key=len)}
    return {key: value for key, value in latest.items() if value != _LIFTED}


def update(facts, path=SNAPSHOT):
    """Add a line for each fact that is new or has grown. No line is ever dropped or changed."""
    lines, promised = (
        (json.loads(path.read_text(encoding="utf-8")), load(path)) if path.exists() else ({}, {})
    )
    if broken := breaks(promised, facts):
        raise ValueError("\n".join(["The snapshot was not updated:", *broken]))
    for key, value in (dict.fromkeys(promised, _LIFTED) | facts).items():
        if key not in promised or promised[key] != value:
            while key in lines:
                key += " +"
            lines[key] = value
    text = ",\n".join(f"{json.dumps(key)}: {json.dumps(lines[key])}" for key in sorted(lines))
    path.write_text(f"{{\n{text}\n}}\n", encoding="utf-8")
