"""`brain export`."""

import json
import os
from collections import Counter
from pathlib import Path
from tempfile import mkstemp
from typing import Any

from central_brain.core import disks, shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.exchange import jsonl, own_exports, secrets
from central_brain.ledger import portable
from central_brain.ledger.reading import reading


def export(call: Call, *, path: str, as_: str, commit: bool) -> dict[str, Any]:
    target = os.path.realpath(call.path(path))
    if as_ == "vault":
        from central_brain.exchange import vault

        return _result(target, vault.FORMAT, *vault.export(call, target, commit))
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
    descriptor, spare = mkstemp(dir=os.path.dirname(target), prefix=".brain-export-")
    try:
        with (
            open(descriptor, "w", encoding="utf-8", errors="backslashreplace") as file,
            reading(call) as reader,
        ):
            print(json.dumps(portable.HEADER), file=file)
            for record in portable.records(reader.db):
                counts[record["table"]] += 1
                shown, found = secrets.masked(record["table"], record)
                masked += found
                print(json.dumps(shown, ensure_ascii=False), file=file)
            print(json.dumps({"end": True}), file=file, flush=True)
            disks.sync(descriptor)
        if replaces_records and not counts:
            raise BrainError(
                "refused", f"The ledger is empty, so {target} was kept.", shell.brain("import", path)
            )
        os.replace(spare, target)
    finally:
        Path(spare).unlink(missing_ok=True)
    own_exports.note(call.home, target)
    if masked:
        call.notices.append(
            f"Secrets were masked in the export: {masked}. This ledger keeps its checks as written. "
            "In another, a check that holds [masked] is never run, and must be edited there."
        )
    return _result(target, portable.FORMAT, counts, {"written": 1, "masked": masked})


def _result(path: str, format: str, records: Counter[str], files: dict[str, Any]) -> dict[str, Any]:
    """Every format gives the same keys."""
    return {
        "path": path,
        "format": format,
        "version": portable.VERSION,
        "records": dict(records),
        "total": records.total(),
        "written": 0,
        "unchanged": 0,
        "removed": 0,
        "left_alone": [],
        "commit": None,
        "masked": 0,
    } | files


def _holds_an_export(target: Path) -> bool:
    """Whether it is an export with records in it. Any other file is not ours to replace."""
    if not target.exists() or (target.is_file() and not target.stat().st_size):
        return False
    if jsonl.header(str(target)):
        return any(isinstance(record, dict) for _, record in jsonl.read(str(target)))
    raise BrainError("conflict", f"{target} exists and is not an export. Choose another name.")
