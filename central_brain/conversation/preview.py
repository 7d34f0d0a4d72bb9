"""`context get`: what a hook would inject, for a person to look at or a client without hooks to read."""

from typing import TypedDict

from central_brain.conversation import injections
from central_brain.core import config
from central_brain.core.call import Call
from central_brain.core.errors import BrainError


class Preview(TypedDict):
    context: str
    bytes: int
    shown: list[str]
    omitted: int


def get(call: Call, *, prompt: str | None, budget: int) -> Preview:
    try:
        found = injections.Injection() if config.switched_off(call.env) else _read(call, prompt, budget)
    except BrainError as error:
        if error.code != "schema_pending":
            raise
        found = injections.SCHEMA_PENDING
        call.notices.append("There is a schema update pending. Run `brain migrate`.")
    size = len(found.text.encode())
    return {"context": found.text, "bytes": size, "shown": list(found.shown), "omitted": found.omitted}


def _read(call: Call, prompt: str | None, budget: int) -> injections.Injection:
    with injections.looking_from(call) as reader:
        if reader is None:
            return injections.Injection()
        if prompt:
            return injections.for_prompt(reader, prompt, budget=budget)
        return injections.at_start(reader, budget)
