"""Operations as MCP tools. A listing is read by a model in every conversation, so it is kept small."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from central_brain.core.declare import Operation, placement_of
from central_brain.core.errors import BrainError
from central_brain.surfaces import commands, registry

# Without these hints Codex asks for approval of every call.
_ANNOTATIONS = {
    "read": {"readOnlyHint": True},
    "write": {"destructiveHint": False, "openWorldHint": False},
    "destructive": {"destructiveHint": True, "openWorldHint": False},
}
_RUNS_ANYTHING = {"destructiveHint": True, "openWorldHint": True}
_REFUSES = "Refuses to run checks. In a shell"
_ASKING_FOR_A_RUN = ("run", "check")
_SELF_EVIDENT = ("claim", "verify", "cwd", "project", "optional", "depends_on")
"""The keys of a list's items whose help tells a model no more than their names and types."""
_MINIMAL = ("goal resume", "goal block")
"""What `--tools minimal` lists besides the tools that always load."""
_EXPLAINED = (
    *("check", "run", "start", "criteria", "work", "review", "since", "refactor", "changes_tests"),
    *("force", "strict", "used", "source", "supersedes"),
)
"""The arguments that keep their help there."""


class _Plain(GenerateJsonSchema):
    """Skips work that every start of the server would pay for."""

    def encode_default(self, dft: Any) -> Any:
        return dft  # Every default is plain JSON already.

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def sort(self, value: JsonSchemaValue, parent_key: str | None = None) -> JsonSchemaValue:
        return value


def offered(tools: str) -> list[Operation]:
    shared = [operation for operation in registry.everything() if not operation.owner]
    if tools == "minimal":
        return [each for each in shared if each.listing == "always" or each.name in _MINIMAL]
    return [operation for operation in shared if tools == "all" or operation.listing != "all"]


def definition(operation: Operation, allow_run: bool = False) -> dict[str, Any]:
    """The tool as it is sent."""
    refuses = operation.runs and not allow_run
    example = f"{_REFUSES if refuses else 'Example'}: {operation.example}"
    schema = _input_schema(operation)
    for key in schema["properties"].keys() & (_ASKING_FOR_A_RUN if refuses else ()):
        schema["properties"][key]["description"] = "Only in a shell."
    tool: dict[str, Any] = {
        "name": operation.tool,
        "description": " ".join([*commands.paragraphs(operation.help), example]),
        "inputSchema": schema,
        "annotations": _RUNS_ANYTHING if operation.runs and allow_run else _ANNOTATIONS[operation.effect],
    }
    if operation.listing == "always":
        tool["_meta"] = {"anthropic/alwaysLoad": True}
    return tool


def shortened(tool: dict[str, Any]) -> dict[str, Any]:
    """The same tool and arguments, with a sentence of help only where a name does not say enough."""

    def bare(schema: Any) -> Any:
        if not isinstance(schema, dict):
            return schema
        return {key: bare(value) for key, value in schema.items() if key != "description"}

    arguments = {
        key: bare(each) | ({"description": _first_sentence(each["description"])} if key in _EXPLAINED else {})
        for key, each in tool["inputSchema"]["properties"].items()
    }
    schema = tool["inputSchema"] | {"properties": arguments}
    _, refuses, way = tool["description"].partition(f" {_REFUSES}")
    return tool | {"description": _first_sentence(tool["description"]) + refuses + way, "inputSchema": schema}


def switch(arguments: dict[str, Any], key: str, default: bool) -> bool:
    """Take out an argument that is for the server, and not for the operation."""
    given = arguments.pop(key, None)
    word = str(default if given is None else given).lower()
    if word not in ("true", "false"):
        raise BrainError("invalid_input", f"`{key}` must be true or false.", "brain serve --help")
    return word == "true"


def _first_sentence(text: str) -> str:
    return text.partition(". ")[0].removesuffix(".") + "."


def _input_schema(operation: Operation) -> dict[str, Any]:
    full = operation.input.model_json_schema(schema_generator=_Plain)
    schema = _compact(full, full.get("$defs", {}))
    schema.pop("description", None)
    for key, field in operation.input.fields_by_key().items():
        if not placement_of(field).over_mcp:
            del schema["properties"][key]
    return schema


def _compact(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """The schema with references written out, and without titles, nulls and empty defaults."""
    schema = dict(schema)
    if reference := schema.pop("$ref", None):
        target = definitions[reference.rpartition("/")[2]]
        shape = {key: value for key, value in target.items() if key != "description"}
        return _compact(shape | schema, definitions)
    if "anyOf" in schema:
        options = [_compact(each, definitions) for each in schema.pop("anyOf") if each.get("type") != "null"]
        rest = _compact(schema, definitions)
        return (options[0] if len(options) == 1 else {"anyOf": options}) | rest
    for key in ("title", "$defs"):
        schema.pop(key, None)
    if schema.get("maximum", 0) >= 2**31:  # No caller comes near it.
        del schema["maximum"]
    if not schema.get("default"):
        schema.pop("default", None)
    if isinstance(schema.get("additionalProperties"), bool):
        del schema["additionalProperties"]
    for key in ("items", "additionalProperties"):
        if key in schema:
            schema[key] = _compact(schema[key], definitions)
    for key in schema.get("items", {}).get("properties", {}).keys() & _SELF_EVIDENT:
        schema["items"]["properties"][key].pop("description", None)
    if "properties" in schema:
        schema["properties"] = {
            key: _compact(each, definitions) for key, each in schema["properties"].items()
        }
    return schema
