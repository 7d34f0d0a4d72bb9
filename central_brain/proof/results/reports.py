"""Reading the reports that the hooks left. They come from the check's processes, so nothing is assumed."""

import json
import os
from pathlib import Path
from typing import NamedTuple, get_args

from central_brain.proof.rules.results import MOST_LOADED, Cases, Status

_LONGEST_LINE = 1 << 20
_STATUSES = get_args(Status)


class Reported(NamedTuple):
    cases: Cases
    runners: set[str]
    """Those that finished a report."""
    is_whole: bool
    """Every report that was begun was finished."""
    selected: bool
    loaded: tuple[str, ...]


class _Ending(NamedTuple):
    runner: str
    selected: bool
    loaded: list[str]


def read(folder: str | None, root: str) -> Reported:
    cases = Cases(root)
    endings = [_read_one(path, cases) for path in Path(folder).glob("reports/*")] if folder else []
    finished = [ending for ending in endings if ending]
    loaded = {path for ending in finished for path in ending.loaded if os.path.isfile(path)}
    return Reported(
        cases,
        runners={ending.runner for ending in finished},
        is_whole=all(endings) and not cases.overflowed,
        selected=bool(finished) and all(ending.selected for ending in finished),
        loaded=tuple(sorted(loaded)[:MOST_LOADED]),
    )


def _read_one(path: Path, cases: Cases) -> _Ending | None:
    try:
        with path.open("rb") as lines:
            while True:
                match json.loads(lines.readline(_LONGEST_LINE)):
                    case [str() | None as file, str(name), status, str(message)] if status in _STATUSES:
                        cases.add(file, name, status, message)
                    case {"runner": str(runner), "selected": bool(selected), "loaded": list(loaded)}:
                        return _Ending(runner, selected, [str(each) for each in loaded])
                    case _:
                        return None
    except (OSError, ValueError, RecursionError):
        return None
