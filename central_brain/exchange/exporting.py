"""`brain export`."""

import json
import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from central_brain.core import atomic, shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.exchange import exported, jsonl, own_exports, secrets
from central_brain.exchange.vault import writing
from central_brain.ledger import portable
from central_brain.ledger.queries import records
from central_brain.ledger.reading import Reader, reading
from central_brain.ledger.rows import Row


def export(
    call: Call, *, path: str, as_: Literal["jsonl", "vault"], commit: bool, project: str | None
) -> exported.Exported:
    target = os.path.realpath(call.path(path))
    if as_ == "vault" and project:
        message = "A vault holds every project. --project writes a JSON Lines file."
        raise BrainError("invalid_input", message, shell.brain("export", "project.jsonl", project=project))
    if as_ == "vault":
        return writing.export(call, target, commit)
    if commit or os.path.isdir(target):
        raise BrainError(
            "invalid_input",
            "A folder and --commit belong to a vault.",
            shell.brain("export", path, as_="vault"),
        )
    replaces_records = _holds_an_export(Path(target))
    counts: Counter[str] = Counter()
    masked = 0
    os.makedirs(os.path.dirname(target), exist_ok=True)
    with atomic.replacing(target) as file, reading(call) as reader:
        file.write(_line(portable.HEADER | ({"project": project} if project else {})))
        for shown, found in _of_project(reader, project) if project else _everything(reader):
            counts[shown["table"]] += 1
            masked += found
            file.write(_line(shown))
        file.write(_line({"end": True}))
        if replaces_records and not counts:
            raise BrainError(
                "refused", f"The ledger is empty, so {target} was kept.", shell.brain("import", path)
            )
    own_exports.note(call.home, target)
    if masked:
        call.notices.append(
            f"Secrets were masked in the export: {masked}. This ledger keeps its checks as written. "
            "In another, a check that holds [masked] is never run, and must be edited there."
        )
    return exported.result(target, portable.FORMAT, counts, written=1, masked=masked)


def _everything(reader: Reader) -> Iterator[tuple[Row, int]]:
    return (secrets.masked(record["table"], record) for record in records.every(reader.db))


def _of_project(reader: Reader, name: str) -> Iterator[tuple[Row, int]]:
    from central_brain.exchange import project_records

    project_id = reader.project_named(name)
    reader.call.notices.extend(project_records.what_stays(reader, project_id))
    return project_records.ProjectRecords(reader, project_id).as_an_export()


def _line(record: object) -> bytes:
    return (json.dumps(record, ensure_ascii=False) + "\n").encode(errors="backslashreplace")


def _holds_an_export(target: Path) -> bool:
    """Whether it is an export with records in it. Any other file is not ours to replace."""
    if not target.exists() or (target.is_file() and not target.stat().st_size):
        return False
    if jsonl.header(str(target)):
        return any(isinstance(record, dict) for _, record in jsonl.read(str(target)))
    raise BrainError("conflict", f"{target} exists and is not an export. Choose another name.")
