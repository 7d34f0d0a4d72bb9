"""The resources: agent rules, the index of memory and the owner's profile."""

from importlib import import_module

from mcp import types
from mcp.shared.exceptions import MCPError

from central_brain.conversation.socket_server import IMPORTING
from central_brain.core.call import Call
from central_brain.core.home import Home
from central_brain.surfaces import dispatch

_MARKDOWN = "text/markdown"
LISTING = [
    types.Resource(uri=f"brain://{name}", name=name, description=description, mime_type=_MARKDOWN)
    for name, description in (
        ("rules", "How an agent works with Central Brain."),
        ("index", "The newest entries of this project's memory and of global memory."),
        ("profile", "The owner's principles and preferences."),
    )
]


def read(uri: str, call: Call) -> types.ReadResourceResult:
    names = {resource.uri: resource.name for resource in LISTING}
    if uri not in names:
        raise MCPError(types.INVALID_PARAMS, f"There is no such resource. There are: {', '.join(names)}.")
    try:
        with IMPORTING:
            documents = import_module("central_brain.surfaces.mcp.documents")
        text = getattr(documents, names[uri])(call)
    except Exception as error:
        raise failure(call.home, error) from error
    return types.ReadResourceResult(
        contents=[types.TextResourceContents(uri=uri, text=text, mime_type=_MARKDOWN)]
    )


def failure(home: Home, error: Exception) -> MCPError:
    details = dispatch.error_result(home, error, "serve")["error"]
    return MCPError(types.INTERNAL_ERROR, details["message"], details)
