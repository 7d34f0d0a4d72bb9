"""Which folder a request acts in."""

import os
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

import anyio
from mcp import types
from mcp.server import ServerRequestContext
from mcp.shared.exceptions import MCPError

from central_brain.conversation import agent_folders
from central_brain.core.errors import BrainError
from central_brain.core.home import Home
from central_brain.surfaces import caller
from central_brain.workspace import places

Context = ServerRequestContext[Any, Any]

_ROOTS = "roots"
_ROOTS_SECONDS = 3


class Location(NamedTuple):
    folder: str
    conversation: str | None
    certain: bool
    """A hook or the caller gave the folder for this very request."""


def starting_folder(given: str | None) -> str | None:
    """The folder that the host named at launch. It may have left a variable empty or unexpanded."""
    # Cursor lists its window's folders in this variable.
    named = [given or "", *os.environ.get("WORKSPACE_FOLDER_PATHS", "").split(",")]
    return next(filter(os.path.isdir, map(os.path.expanduser, named)), None)


async def locate(
    home: Home,
    context: Context,
    params: types.InputResponseRequestParams,
    start: str | None,
    named: object = None,
) -> Location | types.InputRequiredResult:
    """The caller's folder, or the question that the client must answer first."""
    meta = dict(context.meta or {})
    call_id = _text(meta.get("claudecode/toolUseId"))
    note = agent_folders.take_call(home, call_id) if call_id else None
    thread = _text(meta.get("threadId"))
    conversation = thread or (note and note.conversation) or None
    if named is not None:
        return Location(_checked(named), conversation, True)
    if note:
        return Location(caller.existing_folder(note.folder), conversation, True)
    roots = _codex_workspaces(meta) or await _roots(context, params)
    if isinstance(roots, types.InputRequiredResult):
        return roots
    folder = _among(roots, start)
    return Location(
        agent_folders.shell_folder(home, thread, folder) if thread else folder, conversation, False
    )


def _text(value: object) -> str | None:
    return value if isinstance(value, str) and value else None


def _checked(named: object) -> str:
    path = os.path.expanduser(named) if isinstance(named, str) and "\0" not in named else ""
    if not (os.path.isabs(path) and os.path.isdir(path)):
        raise BrainError(
            "invalid_input", "`folder` must be the absolute path of a folder that exists.", "pwd"
        )
    return os.path.realpath(path)


def _codex_workspaces(meta: dict[str, Any]) -> list[str]:
    turn = meta.get("x-codex-turn-metadata")
    workspaces = turn.get("workspaces") if isinstance(turn, dict) else None
    return list(workspaces) if isinstance(workspaces, dict) else []


async def _roots(
    context: Context, params: types.InputResponseRequestParams
) -> list[str] | types.InputRequiredResult:
    """Claude Code's roots follow it into a worktree, though not its subagents into theirs."""
    session = context.session
    if not (session.client_capabilities and session.client_capabilities.roots):
        return []
    answer: object = (params.input_responses or {}).get(_ROOTS)
    if session.can_send_request:
        with anyio.move_on_after(_ROOTS_SECONDS), suppress(MCPError, ValueError):
            answer = await session.send_request(types.ListRootsRequest(), types.ListRootsResult)
    elif answer is None and params.request_state != _ROOTS:
        # From protocol 2026-07-28 a server asks in its result, and the client repeats the request.
        question: types.InputRequests = {_ROOTS: types.ListRootsRequest()}
        return types.InputRequiredResult(input_requests=question, request_state=_ROOTS)
    roots = answer.roots if isinstance(answer, types.ListRootsResult) else []
    return [unquote(urlsplit(str(root.uri)).path) for root in roots]


def _among(roots: list[str], start: str | None) -> str:
    """The server's folder if it is in the checkout of one of the client's roots, else the first root."""
    roots = [os.path.realpath(root) for root in roots if os.path.isdir(root)]
    if not roots:
        return caller.existing_folder(start)
    with suppress(BrainError):
        own = caller.existing_folder(start)
        if places.locate(own).worktree in {places.locate(root).worktree for root in roots}:
            return own
    return roots[0]
