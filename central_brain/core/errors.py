"""The one error type, and the exit status of each code."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from central_brain.core.findings import Finding

Code = Literal[
    "refused",
    "not_found",
    "conflict",
    "run_not_allowed",
    "invalid_input",
    "too_large",
    "schema_pending",
    "schema_newer",
    "busy",
    "storage",
    "unavailable",
]
EXIT_STATUS: dict[Code, int] = {
    "refused": 1,
    "not_found": 1,
    "conflict": 1,
    "run_not_allowed": 1,
    "invalid_input": 2,
    "too_large": 2,
    "schema_pending": 3,
    "schema_newer": 3,
    "busy": 3,
    "storage": 3,
    "unavailable": 3,
}


class BrainError(Exception):
    """A failure that the caller is told about. `fix` is a command to run next."""

    def __init__(self, code: Code, message: str, fix: str = "", findings: "Sequence[Finding]" = ()) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.fix = fix
        self.findings = findings

    def as_result(self) -> dict[str, Any]:
        findings = [finding._asdict() for finding in self.findings]
        return {"error": {"code": self.code, "message": self.message, "fix": self.fix, "findings": findings}}
