"""What a gate says when something stands in the way."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Severity = Literal["CRITICAL", "HIGH", "MEDIUM", "LOW"]
SEVERITIES: tuple[Severity, ...] = ("CRITICAL", "HIGH", "MEDIUM", "LOW")


class Finding(NamedTuple):
    kind: str
    severity: Severity
    subject: str
    message: str
    fix: str

    @property
    def blocks(self) -> bool:
        return self.severity in ("CRITICAL", "HIGH")


def worst_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: SEVERITIES.index(finding.severity))


def blocking(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.blocks]
