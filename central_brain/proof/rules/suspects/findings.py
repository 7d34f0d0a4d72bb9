"""A piece of product code that may only be there to pass the tests."""

from typing import Literal, NamedTuple

Kind = Literal["runner", "equality", "stub", "branch", "table"]

# A message is stored and exported, so it quotes no code.
MESSAGES: dict[Kind, str] = {
    "runner": "detects that it runs under a test",
    "equality": "makes values equal without comparing them",
    "stub": "is only a stub, and no other code was written",
    "branch": "branches on a value that a test uses",
    "table": "is a table of the tests' own inputs and answers",
}


class Finding(NamedTuple):
    kind: Kind
    line: int
    code: str
    """Equal for two spellings of the same thing."""
    function: str = ""
