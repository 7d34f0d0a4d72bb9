"""One line of `brain doctor`."""

from typing import Literal, NamedTuple


class Check(NamedTuple):
    name: str
    status: Literal["ok", "warn", "fail"]
    message: str
    fix: str = ""
