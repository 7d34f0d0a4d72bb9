"""The report that each harvest or dream leaves in BRAIN_HOME/reports."""

import os
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from central_brain.core import clock
from central_brain.core.home import Home
from central_brain.core.side_files import read_json, write_json

_KINDS = ("harvest", "dream")


def save(home: Home, kind: str, report: Mapping[str, object]) -> str:
    path = os.path.join(home.folder("reports"), f"{clock.for_file_name()}-{kind}-{os.urandom(3).hex()}.json")
    write_json(path, report)
    return path


def latest(home: Home, limit: int) -> list[dict[str, Any]]:
    """Newest first, as the files have them."""
    return [report for path in _paths(home)[::-1][:limit] if (report := read_json(path))]


def erase(home: Home, proposals: Collection[str], titles: Collection[str]) -> None:
    """Blank what the reports say of a purged entry."""
    for path in _paths(home):
        report = read_json(path)
        named = [
            row for row in report.get("proposals", []) if row["id"] in proposals or row["title"] in titles
        ]
        for row in named:
            row.update(title="", reason="")
        if named:
            write_json(path, report)


def _paths(home: Home) -> list[str]:
    folder = Path(home.path("reports"))
    return sorted(str(path) for kind in _KINDS for path in folder.glob(f"*-{kind}-*.json"))
