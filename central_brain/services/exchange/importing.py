"""`brain import`: recognise the format, then merge it in one transaction."""

import codecs
import json
import os
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple, TextIO

from central_brain.adapters import foreign
from central_brain.adapters.foreign.records import Problem, Skipped
from central_brain.context.caller import Call
from central_brain.context.rows import Row
from central_brain.rules.errors import BrainError
from central_brain.services.exchange import merging, settling
from central_brain.services.knowledge import purging
from central_brain.services.transactions import Transaction, transaction
from central_brain.store import portable
from central_brain.store.schema import Entry

_LONGEST_LINE = 32 * 1024 * 1024
_SHOWN = 200


class _Source(NamedTuple):
    path: str
    format: str
    last_ids: dict[str, int]


def import_path(
    call: Call, *, path: str, dry_run: bool, project: str | None, global_: bool, accept_checks: bool
) -> Row:
    if project and global_:
        raise BrainError("invalid_input", "Give --project or --global, not both.")
    if accept_checks and call.agent:
        raise BrainError("refused", "Only the owner accepts imported checks, from their own shell.")
    path = os.path.normpath(call.path(path))
    if not (os.path.isfile(path) or os.path.isdir(path)):
        raise BrainError("not_found", f"There is no file or folder {path}.")
    if os.path.isdir(path):
        from central_brain.services.exchange import vault

        if vault.is_vault(path):
            return {"format": "vault", "dry_run": dry_run} | vault.import_edits(call, path, dry_run)
    source = _recognise(path)
    with transaction(call, rehearsal=dry_run) as tx:
        here = None if global_ or source.format == portable.FORMAT else tx.project_for(project)
        merge = merging.Merge(
            tx, foreign=source.format != portable.FORMAT, here=here, last_ids=source.last_ids
        )
        result = _merge(merge, source)
        if merge.added or merge.updated:
            tx.log(
                portable.IMPORT_EVENT, source.format, added=merge.added.total(), updated=merge.updated.total()
            )
        result["unaccepted_checks"] = _checks(tx, accept_checks)
    if merge.purged and merge.updated["entries"] and not dry_run:
        purging.remove_traces(call)
    return {"format": source.format, "dry_run": dry_run} | result


def _merge(merge: merging.Merge, source: _Source) -> Row:
    problems = []
    items = _own_records(source.path) if source.format == portable.FORMAT else _foreign_records(source)
    for count, (line, item) in enumerate(items):
        if count % 1000 == 0:
            merge.tx.call.progress(f"Importing: {count} records")
        if isinstance(item, Problem):
            problems.append(item)
        elif isinstance(item, Skipped):
            merge.skipped[item.why] += 1
        else:
            try:
                merge.take(item)
            except merging.Invalid as error:
                named = f" ({item['title'][:80]})" if isinstance(item.get("title"), str) else ""
                problems.append(Problem(source.path, line, f"A record{named} was left out: {error}."))
    merge.finish()
    for number in merge.purged if merge.updated["entries"] else ():
        purging.erase(merge.tx, merge.tx.get(Entry, number))
    conflicts = [*merge.conflicts, *settling.settle(merge)]
    if max(len(problems), len(conflicts), len(merge.renumbered)) > _SHOWN:
        counts = f"{len(problems)} problems, {len(conflicts)} conflicts and {len(merge.renumbered)} new ids"
        merge.tx.call.notices.append(f"Of {counts}, only the first {_SHOWN} of each are listed.")
    return {
        "added": dict(merge.added),
        "updated": dict(merge.updated),
        "unchanged": merge.unchanged,
        "skipped": dict(merge.skipped),
        "renumbered": dict(list(merge.renumbered.items())[:_SHOWN]),
        "conflicts": conflicts[:_SHOWN],
        "problems": [problem._asdict() for problem in problems[:_SHOWN]],
        "masked": merge.masked,
    }


def _checks(tx: Transaction, accept: bool) -> int:
    """How many imported commands wait for the owner."""
    tables = ("requirements", "failures")
    if accept:
        accepted = sum(
            tx.db.execute(f"UPDATE {table} SET imported = NULL WHERE imported").rowcount for table in tables
        )
        if accepted:
            tx.log("checks.accepted", "imports", count=accepted)
    return sum(
        tx.db.execute(f"SELECT count(*) FROM {table} WHERE imported").fetchone()[0] for table in tables
    )


def _recognise(path: str) -> _Source:
    header = None
    if os.path.isfile(path):
        with _as_text(path) as file, suppress(ValueError, RecursionError):
            header = json.loads(file.readline(10_000))
    if isinstance(header, dict) and header.get("format") == portable.FORMAT:
        if header.get("version") != portable.VERSION:
            raise BrainError(
                "schema_newer", f"{path} was exported by a newer Central Brain. Upgrade this one."
            )
        last = header.get("last_ids")
        pairs = last.items() if isinstance(last, dict) else ()
        return _Source(
            path, portable.FORMAT, {table: n for table, n in pairs if type(n) is int and n < 2**40}
        )
    if found := foreign.recognise(path):
        return _Source(path, found, {})
    raise BrainError("invalid_input", f"{path} is in no format that Brain imports.")


def _as_text(path: str) -> TextIO:
    with open(path, "rb") as file:
        is_utf16 = file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    return open(path, encoding="utf-16" if is_utf16 else "utf-8-sig", errors="replace")


def _own_records(path: str) -> Iterator[tuple[int, Row | Problem]]:
    ended = False
    with _as_text(path) as file:
        for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), ""), 1):
            if len(line) == _LONGEST_LINE and not line.endswith("\n"):
                while (rest := file.readline(2**20)) and not rest.endswith("\n"):
                    pass
                yield number, Problem(path, number, f"The line is longer than {_LONGEST_LINE // 2**20} MiB.")
                continue
            try:
                record = json.loads(line) if line.strip() and number > 1 else {}
            except (ValueError, RecursionError):
                record = None
            if not isinstance(record, dict):
                yield number, Problem(path, number, "The line is not a JSON object.")
            elif record.get("end"):
                ended = True
            elif record:
                yield number, record
    if not ended:
        yield number, Problem(path, number, "The file is cut short: its closing line is missing.")


def _foreign_records(source: _Source) -> Iterator[tuple[int, Row | Problem | Skipped]]:
    return ((0, item) for item in foreign.read(source.format, source.path))
