"""What a page is asked, and how it reads through an operation."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.surfaces import dispatch, registry
from central_brain.surfaces.viewer.attention.comparisons import Comparisons

Values = dict[str, object]
"""What a template is given."""
PAGE = 50


class Asked(NamedTuple):
    call: Call
    query: Mapping[str, str]
    comparisons: Comparisons

    @property
    def offset(self) -> int:
        return self.number("offset") or 0

    def number(self, key: str) -> int | None:
        if key not in self.query:
            return None
        if not re.fullmatch(r"[0-9]{1,9}", self.query[key]):
            raise BrainError("invalid_input", f"`{key}` in the address must be a whole number.")
        return int(self.query[key])


def run(call: Call, operation: str, /, **arguments: object) -> dict[str, Any]:
    result = dispatch.run(registry.find(operation), arguments, call)
    if error := result.get("error"):
        raise BrainError(error["code"], error["message"], error["fix"])
    return result
