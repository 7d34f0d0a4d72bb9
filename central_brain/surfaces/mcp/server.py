"""`brain serve`: the tools over stdio."""

import json
import os
import signal
import uuid
from collections.abc import Callable
from contextlib import suppress
from difflib import get_close_matches
from importlib import import_module
from itertools import count
from typing import Any

import anyio
import anyio.from_thread
import anyio.to_thread
from mcp import types
from mcp.server import Server

from central_brain.conversation.socket_server import IMPORTING, Listener
from central_brain.core import config, shell
from central_brain.core.call import Call
from central_brain.core.declare import Operation
from central_brain.core.errors import BrainError
from central_brain.core.text import encodable
from central_brain.surfaces import background_sync, caller, commands, dispatch, registry
from central_brain.surfaces.brief import answers
from central_brain.surfaces.mcp import approval, gateway, lines, locating, resources
from central_brain.surfaces.mcp.instructions import instructions
from central_brain.surfaces.mcp.locating import Context, Location
from central_brain.surfaces.mcp.tools import definition, offered, shortened, switch


def serve(tools: str, allow_run: bool, folder: str | None, brief: bool = False) -> int:
    async def until_stdin_closes() -> None:
        server = build(tools, allow_run, folder, brief)
        async with lines.stdio() as (reader, writer):
            await server.run(reader, writer, server.create_initialization_options())

    def end(number: int, frame: object) -> None:
        listener.remove()
        signal.signal(number, signal.SIG_DFL)
        os.kill(os.getpid(), number)

    listener = Listener(caller.current_home(), os.environ)
    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, end)
    try:
        with listener.listening():
            anyio.run(until_stdin_closes)
    except* BrokenPipeError as errors:
        raise BrokenPipeError from errors
    return 0


def build(tools: str, allow_run: bool = False, folder: str | None = None, brief: bool = False) -> Server[Any]:
    shared = {operation.tool: operation for operation in offered(tools)}
    show = registry.find("proposal show")
    with_approval = shared | {each.tool: each for each in (show, approval.APPROVE)}
    is_minimal = tools == "minimal"
    behind_gateway = {operation.tool: operation for operation in offered("all")} if is_minimal else {}
    last = [types.Tool.model_validate(gateway.definition(allow_run))] if is_minimal else []
    definitions = {name: _defined(each, allow_run, is_minimal) for name, each in with_approval.items()}
    identity, start = str(uuid.uuid4()), locating.starting_folder(folder)
    home = caller.current_home()
    syncs = background_sync.AfterWrites(home)

    def offered_to(context: Context) -> dict[str, Operation]:
        return with_approval if approval.is_enforced_by(_client(context)) else shared

    async def list_tools(context: Context, params: Any) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[*(definitions[name] for name in offered_to(context)), *last])

    async def call_tool(
        context: Context, params: types.CallToolRequestParams
    ) -> types.CallToolResult | types.InputRequiredResult:
        arguments, operations = dict(params.arguments or {}), offered_to(context)
        name, may_approve = params.name, operations is with_approval
        try:
            if is_minimal and name == gateway.NAME:
                (name, arguments, wants_help), operations = gateway.read(arguments), behind_gateway
                if not name:
                    return _answer(gateway.listing(list(operations.values())))
                if wants_help and name in operations:
                    return _answer(gateway.help_on(operations[name], allow_run))
            if name not in operations:
                raise _unknown(name, list(operations), is_minimal)
            # Every tool takes `folder` and `brief`. The instructions say so, to keep them out of each schema.
            is_brief = switch(arguments, "brief", brief)
            location = await locating.locate(home, context, params, start, arguments.pop("folder", None))
            if not isinstance(location, Location):
                return location
            call = _caller(identity, context, location)._replace(may_run=allow_run)
        except BrainError as error:
            return _answer(error.as_result())
        operation = operations[name]
        result = await anyio.to_thread.run_sync(_run, operation, arguments, call)
        if operation.effect != "read" and not config.team(call.env):
            syncs.note()
        if may_approve and operation is show:
            result = approval.with_account(result)
        if not location.certain:
            result = result | {"folder": call.cwd}
        return _answer(answers.of(result, operation, is_tool=True) if is_brief else result)

    async def list_resources(context: Context, params: Any) -> types.ListResourcesResult:
        return types.ListResourcesResult(resources=resources.LISTING)

    async def read_resource(
        context: Context, params: types.ReadResourceRequestParams
    ) -> types.ReadResourceResult | types.InputRequiredResult:
        try:
            location = await locating.locate(home, context, params, start)
        except BrainError as error:
            raise resources.failure(home, error) from error
        if not isinstance(location, Location):
            return location
        call = _caller(identity, context, location)
        return await anyio.to_thread.run_sync(resources.read, str(params.uri), call)

    return Server(
        "central-brain",
        version=commands.version(),
        instructions=instructions(
            start or os.curdir,
            allow_run=allow_run,
            all_tools=tools == "all",
            is_minimal=is_minimal,
            is_brief=brief,
        ),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_list_resources=list_resources,
        on_read_resource=read_resource,
    )


def _defined(operation: Operation, allow_run: bool, is_minimal: bool) -> types.Tool:
    if operation is approval.APPROVE:
        return types.Tool.model_validate(approval.definition())
    tool = definition(operation, allow_run)
    return types.Tool.model_validate(shortened(tool) if is_minimal else tool)


def _run(operation: Operation, arguments: dict[str, Any], call: Call) -> dict[str, Any]:
    if operation.effect != "read":
        with IMPORTING, suppress(Exception):  # Dispatch reports an import that fails.
            import_module("central_brain.ledger.transactions")
    return dispatch.run(operation, arguments, call)


def _client(context: Context) -> types.Implementation | None:
    given = context.session.client_params
    return given.client_info if given else None


def _caller(identity: str, context: Context, location: Location) -> Call:
    name = client.name if (client := _client(context)) else None
    call = caller.from_mcp(identity, name, location.conversation, location.folder)
    return call._replace(progress=_progress(context), checkpoint=anyio.from_thread.check_cancelled)


def _progress(context: Context) -> Callable[[str], None]:
    steps, cancelled = count(1), anyio.get_cancelled_exc_class()

    def report(message: str) -> None:
        # A client that stopped listening must not stop a write half way.
        with suppress(Exception, cancelled):
            anyio.from_thread.run(context.session.report_progress, next(steps), None, message)

    return report


def _unknown(name: str, listed: list[str], is_minimal: bool) -> BrainError:
    for operation in registry.everything():
        if operation.tool == name and is_minimal and not operation.owner:
            way = f"Call {gateway.NAME} with the operation `{operation.name}`."
            message = f"This server has no tool `{name}`. {way}"
            return BrainError("invalid_input", message, shell.brain(operation.name, help=True))
        if operation.tool == name:
            reason = "is for the owner" if operation.owner else "is not among the core tools"
            message = f"`brain {operation.name}` {reason}: it runs on the command line."
            return BrainError("invalid_input", message, shell.brain(operation.name, help=True))
    nearest = get_close_matches(name, listed, 1)
    hint = f" Did you mean `{nearest[0]}`?" if nearest else ""
    return BrainError("invalid_input", f"There is no tool `{name}`.{hint}", "brain --help")


def _answer(result: dict[str, Any]) -> types.CallToolResult:
    # A file name that is not UTF-8 would otherwise break the stream.
    text = encodable(json.dumps(result, ensure_ascii=False, separators=(",", ":")), "replace")
    return types.CallToolResult(
        content=[types.TextContent(text=text)],
        structured_content=json.loads(text),
        is_error="error" in result,
    )
