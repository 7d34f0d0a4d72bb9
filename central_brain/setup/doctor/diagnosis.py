"""One line of `brain doctor`."""

from typing import Literal, NamedTuple


class Diagnosis(NamedTuple):
    name: str
    status: Literal["ok", "warn", "fail"]
    message: str
    fix: str = ""
