"""Choose an engine, send it one request, and hold its answer to a schema."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from central_brain.core import config, masking
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.home import Env
from central_brain.learning.models import process
from central_brain.learning.models.engines import DIALECTS, JOINER, Cost, Engine, Job, Outgoing

# Coming first, it also keeps a text that starts with `/` from running as a slash command.
MARK = "Central Brain model request. This is not a conversation to remember."

T = TypeVar("T", bound=BaseModel)


class Unreadable(BrainError):
    """The model answered, but not to the schema."""

    def __init__(self, message: str, cost: Cost | None = None) -> None:
        super().__init__("unavailable", message, "brain harvest --help")
        self.cost = cost or Cost()


def choose(call: Call, engine: str | None, model: str | None) -> Engine:
    """The engine asked for, else the configured one, else the first that is installed."""
    settings = config.load(call.home)
    wanted = (engine or settings.engine).lower()
    if wanted and wanted not in DIALECTS:
        problem = f"The engine must be one of {', '.join(DIALECTS)}, not {engine!r}."
        raise BrainError("invalid_input", problem, "brain harvest --engine claude")
    names = [wanted] if wanted else list(DIALECTS)
    for name in names:
        if program := _find(call.env, name):
            # A model that is configured for one engine means nothing to another.
            default = settings.model if settings.engine in ("", name) else ""
            return Engine(name, program, model or default or None, call.home, call.env)
    programs = " or ".join(f"`{DIALECTS[name].programs[-1]}`" for name in names)
    problem = f"This needs a model, and there is no {programs} on the PATH. Install one and log in."
    raise BrainError("unavailable", problem, "brain harvest --no-model")


def outgoing(system: str, text: str, shape: type[BaseModel]) -> Outgoing:
    """All that `ask` gives to the CLI."""
    return {"system": system, "text": f"{MARK}\n{text}", "schema": _strict(shape.model_json_schema())}


def ask(
    engine: Engine, system: str, text: str, shape: type[T], *, folder: str | None = None
) -> tuple[T, Cost]:
    """One call with no memory of any other. With `folder`, the model may read that repository."""
    status, output, errors = _run_cli(engine, outgoing(system, text, shape), folder)
    reply = DIALECTS[engine.name].reply(output)
    if status or reply.failure:
        reason = masking.mask(reply.failure or errors.strip() or output.strip())[0][-400:]
        raise _failed(engine, f"failed: {reason or f'exit status {status}'}")
    answer = re.sub(rf"(?<=[$@])(?:{JOINER}|\\u2060)", "", reply.answer.strip())
    fenced = re.fullmatch(r"(?s)```(?:json)?\n(.*)```", answer)
    try:
        return shape.model_validate_json(fenced[1] if fenced else answer), reply.cost
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the answer"
        problem = f"`{engine.name}` did not answer to the schema ({where}: {first['msg']})."
        raise Unreadable(problem, reply.cost) from error


def _run_cli(engine: Engine, request: Outgoing, folder: str | None) -> tuple[int, str, str]:
    seconds = config.load(engine.home).model_seconds
    try:
        with tempfile.TemporaryDirectory(prefix="brain-model-", ignore_cleanup_errors=True) as scratch:
            files = Path(scratch)
            (files / "empty").mkdir()
            words, prompt = DIALECTS[engine.name].command(Job(request, files, folder, engine.home))
            words = [engine.program, *words, *([f"--model={engine.model}"] if engine.model else [])]
            return process.run(engine.env, words, prompt, folder or str(files / "empty"), files, seconds)
    except subprocess.TimeoutExpired as error:
        problem = f"timed out after {seconds} s. To allow more, set `model_seconds` in config.toml"
        raise _failed(engine, problem) from error
    except (OSError, ValueError) as error:
        raise _failed(engine, f"could not be started: {error}") from error


def _failed(engine: Engine, problem: str) -> BrainError:
    login = {"claude": "auth status", "codex": "login status", "cursor": "status"}[engine.name]
    message = f"`{engine.name}` {problem.rstrip('.')}."
    return BrainError("unavailable", message, f"{os.path.basename(engine.program)} {login}")


def _find(env: Env, name: str) -> str | None:
    for program in DIALECTS[name].programs:
        path = shutil.which(program, path=env.get("PATH"))
        # Other products install an `agent` too, and must not be handed anyone's conversations.
        if path and (program != "agent" or "cursor-agent" in Path(path).resolve().parts):
            return os.path.abspath(path)
    return None


def _strict(node: Any) -> Any:
    """The schema as Codex demands it: objects closed, every property required, no defaults or tuples."""
    if isinstance(node, list):
        return [_strict(item) for item in node]
    if not isinstance(node, dict):
        return node
    strict = {
        key: {name: _strict(item) for name, item in value.items()}
        if key in ("properties", "$defs")
        else _strict(value)
        for key, value in node.items()
        if key not in ("default", "title", "discriminator", "uniqueItems")
    }
    if "$ref" in strict:
        return {"$ref": strict["$ref"]}
    if "oneOf" in strict:
        strict["anyOf"] = strict.pop("oneOf")
    if items := strict.pop("prefixItems", None):
        strict["items"] = items[0] if all(item == items[0] for item in items) else {"anyOf": items}
    if "properties" in strict:
        strict |= {"required": list(strict["properties"]), "additionalProperties": False}
    return strict
