"""A change as a diff that is safe to paste anywhere."""

import json
import re
from collections.abc import Iterator
from difflib import unified_diff
from typing import Any

from central_brain.core.masking import mask
from central_brain.core.text import MASK
from central_brain.setup.hosts import files
from central_brain.setup.hosts.wiring import SERVER, VARIABLES
from central_brain.setup.install.plan import Change

_PRIVATE = re.compile(r"(?i)^(env|set|args|url)$|headers|key|token|secret|passw|auth|credential")


def diff(change: Change) -> str:
    """It has no context lines, because the neighbours of a change are other programs' settings."""
    before, after = ((text or "").splitlines() for text in (change.before, change.after))
    text = "\n".join(unified_diff(before, after, change.path, change.path, n=0, lineterm=""))
    is_settings = change.path.endswith((".json", ".toml"))
    for value in _private(files.values(change.path, change.before) if is_settings else {}, False):
        for written in (json.dumps(value), json.dumps(value, ensure_ascii=False), f"'{value}'"):
            text = text.replace(written, f'"{MASK}"')
    return mask(text)[0]


def _private(value: Any, hidden: bool) -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            if key == SERVER and isinstance(inner, dict):
                inner = inner | {"args": None}
            if key not in VARIABLES:
                yield from _private(inner, hidden or bool(_PRIVATE.search(key)))
    elif isinstance(value, list):
        for inner in value:
            yield from _private(inner, hidden)
    elif hidden and isinstance(value, str) and len(value) > 5:
        yield value
