"""One line of `brain doctor`."""

from typing import Literal, NamedTuple

Status = Literal["ok", "warn", "fail"]


class Diagnosis(NamedTuple):
    name: str
    status: Status
    message: str
    fix: str = ""
