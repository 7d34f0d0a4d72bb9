"""The report that each harvest or dream leaves in BRAIN_HOME/reports."""

import json
import os
from collections.abc import Collection
from pathlib import Path
from typing import Any

from central_brain.store import clock, home

_KINDS = ("harvest", "dream")


def save(kind: str, report: dict[str, Any]) -> str:
    path = Path(home.folder("reports"), f"{clock.now().replace(':', '')}-{kind}-{os.urandom(3).hex()}.json")
    write_json(path, report)
    return str(path)


def latest(limit: int) -> list[dict[str, Any]]:
    return [report for path in _paths()[::-1][:limit] if (report := read_json(path))]


def erase(proposals: Collection[str], titles: Collection[str]) -> None:
    """Blank what the reports say of a purged entry."""
    for path in _paths():
        report = read_json(path)
        named = [
            row for row in report.get("proposals", []) if row["id"] in proposals or row["title"] in titles
        ]
        for row in named:
            row.update(title="", reason="")
        if named:
            write_json(path, report)


def read_json(path: Path) -> dict[str, Any]:
    """A missing or damaged file reads as empty."""
    try:
        found = json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return {}
    return found if isinstance(found, dict) else {}


def write_json(path: Path, value: dict[str, Any]) -> None:
    spare = path.with_suffix(".new")
    spare.touch(0o600)
    spare.write_text(json.dumps(value, indent=1), encoding="ascii")
    spare.replace(path)


def _paths() -> list[Path]:
    return sorted(path for kind in _KINDS for path in Path(home.path("reports")).glob(f"*-{kind}-*.json"))
