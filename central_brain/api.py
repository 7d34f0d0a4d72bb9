"""The one public Python function."""

import json
from collections.abc import Mapping
from typing import Any

from central_brain.core.errors import BrainError
from central_brain.surfaces import caller, registry

__all__ = ["call"]


def call(name: str, arguments: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """Run an operation, such as `call("goal create", {"title": "..."})`.

    The result is the object that the command prints. A failure is returned as `{"error": ...}`, not raised.
    """
    from central_brain.surfaces import dispatch

    try:
        if not isinstance(name, str) or not isinstance(arguments, Mapping | None):
            message = "`call` takes the name of an operation and a mapping of its arguments."
            raise BrainError("invalid_input", message, "brain --help")
        result = dispatch.run(registry.find(name), dict(arguments or {}), caller.from_shell())
    except BrainError as error:
        result = error.as_result()
    # Through JSON, so that a caller gets plain lists and mappings as on every other surface.
    plain: dict[str, Any] = json.loads(json.dumps(result))
    return plain
