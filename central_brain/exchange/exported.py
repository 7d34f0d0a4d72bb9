"""What an export did. Every format reports it under the same keys."""

from collections import Counter
from collections.abc import Iterable
from typing import TypedDict

from central_brain.ledger import portable


class Exported(TypedDict):
    path: str
    format: str
    version: int
    records: dict[str, int]
    """By table."""
    total: int
    written: int
    """This and the next three are about files."""
    unchanged: int
    removed: int
    left_alone: list[str]
    commit: str | None
    masked: int


def result(
    path: str,
    format: str,
    records: Counter[str],
    *,
    written: int,
    unchanged: int = 0,
    removed: int = 0,
    left_alone: Iterable[str] = (),
    commit: str | None = None,
    masked: int = 0,
) -> Exported:
    return {
        "path": path,
        "format": format,
        "version": portable.VERSION,
        "records": dict(records),
        "total": records.total(),
        "written": written,
        "unchanged": unchanged,
        "removed": removed,
        "left_alone": sorted(left_alone),
        "commit": commit,
        "masked": masked,
    }
