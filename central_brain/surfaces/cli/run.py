"""One command line: parse it, run it, print the result and choose the exit status."""

import gc
import json
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from central_brain.core import shell
from central_brain.core.errors import EXIT_STATUS, BrainError
from central_brain.surfaces.cli.parser import Request, parse
from central_brain.surfaces.commands import FORMAT, Parameter
from central_brain.surfaces.terminal import printable

if TYPE_CHECKING:
    from central_brain.core.declare import Operation

# Their progress is the point, so it is shown in a pipe too.
_NARRATED = ("demo",)
_FOR_PEOPLE = ("status",)
_NO_PLUGINS = "PYDANTIC_DISABLE_PLUGINS"


def run(words: Sequence[str]) -> int:
    passes, name = None, " ".join(words[:1])
    format = _likely_format(words)
    brief_of = None
    try:
        request = parse(words)
        if isinstance(request, int):
            return request
        name, operation = request.command.name, request.command.operation
        if operation is None:
            return _run_program(request)
        format, passes = _format(request), operation.passes
        brief_of = operation if request.brief else None
        result = _run_operation(operation, request)
    except BrainError as error:
        error.fix = error.fix or shell.brain(name, help=True)
        result = error.as_result()
    except BrokenPipeError:
        raise
    except Exception as error:
        from central_brain.surfaces import caller, dispatch

        result = dispatch.error_result(caller.current_home(), error, name)
    if brief_of:
        from central_brain.surfaces.brief import answers

        result = answers.of(result, brief_of)
    try:
        print(_rendered(result, format, name, is_brief=bool(brief_of)), flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        _tell(f"The command ran, but its result could not be written: {error.strerror}.")
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        return EXIT_STATUS["storage"]
    return exit_status(result, passes)


def exit_status(result: dict[str, Any], passes: str | None) -> int:
    if "error" in result:
        return EXIT_STATUS[result["error"]["code"]]
    return 1 if passes and not result.get(passes) else 0


def _run_operation(operation: "Operation", request: Request) -> dict[str, Any]:
    from central_brain.surfaces import caller, dispatch

    arguments = request.arguments
    if request.source is not None:
        from central_brain.core import documents

        arguments = documents.load(os.environ, request.source) | arguments
    _build_validator(operation)
    call = caller.from_shell()
    if operation.name in _NARRATED:
        return dispatch.run(operation, arguments, call._replace(progress=_tell))
    if not (sys.stderr and sys.stderr.isatty()):
        return dispatch.run(operation, arguments, call)
    try:
        return dispatch.run(operation, arguments, call._replace(progress=_show_status, may_ask=call.is_owner))
    finally:
        _show_status("")


def _build_validator(operation: "Operation") -> None:
    """Pydantic would first read every installed package, looking for plugins. A check may still want them."""
    if _NO_PLUGINS not in os.environ:
        os.environ[_NO_PLUGINS] = "1"
        try:
            operation.input.model_rebuild()
        finally:
            del os.environ[_NO_PLUGINS]


def _run_program(request: Request) -> int:
    command = request.command
    options = {each.key: request.arguments.get(each.key, each.default) for each in command.parameters}
    for each in command.parameters:
        if each.choices:
            options[each.key] = _chosen(each, options[each.key], each.label.split()[0], command.name)
    module, function = command.entry.split(":")
    program = getattr(import_module(f"central_brain.surfaces.{module}"), function)
    gc.freeze()
    gc.enable()
    return int(program(**options))


def _format(request: Request) -> str:
    name = request.command.name
    if request.format is not None:
        return _chosen(FORMAT, request.format, "--format", name)
    return _chosen(FORMAT, os.environ.get("BRAIN_FORMAT") or _set_format(name), "BRAIN_FORMAT", name)


def _likely_format(words: Sequence[str]) -> str:
    """The format for an error in a line that cannot be parsed. Empty if the settings decide."""
    asked = [os.environ.get("BRAIN_FORMAT", "")]
    for before, word in pairwise(["", *words]):
        if before == "--format" or word.startswith("--format="):
            asked.append(word.removeprefix("--format="))
    return asked[-1].strip().lower()


def _set_format(name: str) -> str:
    from central_brain.core import config
    from central_brain.surfaces import caller

    default = "auto" if name in _FOR_PEOPLE else "json"
    try:
        return config.load(caller.current_home()).format or default
    except (BrainError, OSError):
        return default  # The commands that need the settings say what is wrong with them.


def _is_for_a_person() -> bool:
    from central_brain.surfaces import caller

    return bool(sys.stdout and sys.stdout.isatty()) and not caller.agent_in_shell()


def _chosen(parameter: Parameter, value: str, source: str, command: str) -> str:
    if (choice := value.strip().lower()) in parameter.choices:
        return choice
    message = f"{source} must be {' or '.join(parameter.choices)}, not `{value}`."
    raise BrainError("invalid_input", message, shell.brain(command, help=True))


def _rendered(result: dict[str, Any], format: str, name: str, *, is_brief: bool = False) -> str:
    format = format or _set_format(name)
    if format == "text" or (format == "auto" and _is_for_a_person()):
        from central_brain.surfaces.cli import text

        return text.render(result, "" if is_brief else name)  # A command's own screen needs every key.
    document = json.dumps(
        result, ensure_ascii=False, indent=2 if sys.stdout and sys.stdout.isatty() else None
    )
    # JSON leaves these control characters as they are, and some terminals obey them.
    return re.sub("[\x7f-\x9f]", lambda match: f"\\u{ord(match[0]):04x}", document)


def _tell(message: str) -> None:
    if sys.stderr:
        print(printable(message), file=sys.stderr, flush=True)


def _show_status(message: str) -> None:
    """Progress as one line that rewrites itself."""
    from shutil import get_terminal_size

    line = " ".join(printable(message).split())[: get_terminal_size().columns - 1]
    print(f"\r\x1b[K{line}", end="", file=sys.stderr, flush=True)
