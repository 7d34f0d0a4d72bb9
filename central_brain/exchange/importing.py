"""`brain import`: validate every record, and then merge them in short transactions."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain
from tempfile import TemporaryFile
from typing import NamedTuple

from central_brain.core import shell, side_files
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.exchange import conflicts, importers, jsonl, markdown_merging, own_exports, short_writes
from central_brain.exchange.foreign_merging import ForeignMerge
from central_brain.exchange.importers.records import Item, Problem, Skipped
from central_brain.exchange.merging import Merge
from central_brain.exchange.numbering import Numbering
from central_brain.exchange.outcome import Imported, Outcome
from central_brain.exchange.project_merging import ProjectMerge
from central_brain.exchange.queries import contracts
from central_brain.exchange.spool import Spool
from central_brain.exchange.typescript_merging import TypeScriptMerge
from central_brain.exchange.validating import Invalid, Validator
from central_brain.exchange.vault import folder
from central_brain.exchange.vault.edits import Edits
from central_brain.ledger import portable, registering
from central_brain.ledger.transactions import Transaction
from central_brain.memory.entries import purging

_MERGES: dict[str, type[Merge]] = {
    portable.FORMAT: Merge,
    "typescript-ledger": TypeScriptMerge,
    **dict.fromkeys(markdown_merging.FORMATS, markdown_merging.MarkdownMerge),
}


class _Source(NamedTuple):
    path: str
    format: str
    project: str | None
    is_global: bool


def import_path(
    call: Call,
    *,
    path: str,
    dry_run: bool,
    project: str | None,
    global_: bool,
    accept_checks: bool,
    all_conflicts: bool,
) -> Imported:
    if project and global_:
        raise BrainError("invalid_input", "Give --project or --global, not both.")
    if accept_checks and not call.is_owner:
        raise BrainError("refused", "Only the owner accepts imported checks, from their own shell.")
    again = shell.brain("import", path, project=project, global_=global_, accept_checks=True)
    path = os.path.normpath(call.path(path))
    source, outcome = _Source(path, _recognise(path), project, global_), Outcome()
    if source.format == portable.FORMAT and (project or global_):
        message = "An export's records keep their own projects, so --project and --global do not apply."
        raise BrainError("invalid_input", message, shell.brain("import", path))
    with ExitStack() as stack:
        importer: Edits | _Records
        if source.format == folder.FORMAT:
            importer = Edits(path, project, outcome)
        else:
            importer = _Records(call, source, Spool(stack.enter_context(TemporaryFile())), outcome)
        if not dry_run:
            # Two at once would reserve the same free ids.
            stack.enter_context(side_files.locked(call.home, "import"))
        last = partial(_conclude, source.format, outcome, accept_checks)
        listing = [partial(_list_kept_conflicts, outcome)] if all_conflicts else []
        short_writes.run(call, chain(importer.steps(), [last], listing), rehearsal=dry_run)
        if not dry_run:
            importer.clean_up()
    _tell_of_checks(call, outcome, again, accepting=accept_checks, dry_run=dry_run)
    return outcome.result(call, path, source.format, dry_run=dry_run, all_conflicts=all_conflicts)


def _recognise(path: str) -> str:
    if not (os.path.isfile(path) or os.path.isdir(path)):
        raise BrainError("not_found", f"There is no file or folder {path}.")
    if folder.is_vault(path):
        return folder.FORMAT
    if found := portable.FORMAT if jsonl.recognise(path) else importers.recognise(path):
        return found
    hint = " A backup is put back by `brain restore`." if path.endswith(".db") else ""
    raise BrainError("invalid_input", f"{path} is in no format that Brain imports.{hint}")


class _Records:
    """An export or another tool's files. Making it reads them whole, before any lock is taken."""

    merge: Merge

    def __init__(self, call: Call, source: _Source, spool: Spool, outcome: Outcome) -> None:
        self.call, self.source, self.spool, self.outcome = call, source, spool, outcome
        self.is_foreign = source.format != portable.FORMAT
        self.is_own = not self.is_foreign and own_exports.includes(call.home, source.path)
        validator = Validator(call.human, foreign=self.is_foreign)
        for count, (line, item) in enumerate(self._items()):
            if count % 5000 == 0:
                call.progress(f"Reading: {count} records")
            if isinstance(item, Problem):
                outcome.problem(*item)
            elif isinstance(item, Skipped):
                outcome.skip(*item)
            else:
                try:
                    spool.add(validator.validate(line, item))
                except Invalid as error:
                    outcome.left_out(source.path, line, item, error)
        outcome.masked = validator.masked

    def steps(self) -> Iterator[short_writes.Step]:
        yield self._begin
        done = 0
        for chunk in self.spool.chunks():
            self.call.progress(f"Importing: {done} of {self.spool.total} records")
            yield partial(self.merge.take_all, items=chunk)
            done += len(chunk)
        yield self.merge.purge

    def clean_up(self) -> None:
        if self.merge.purges:
            purging.remove_traces(self.call)

    def _items(self) -> Iterator[tuple[int | None, Item]]:
        if self.is_foreign:
            return ((None, item) for item in importers.read(self.source.format, self.source.path))
        return jsonl.read(self.source.path)

    def _begin(self, tx: Transaction) -> None:
        kind = _MERGES.get(self.source.format, ForeignMerge)
        if not self.is_foreign and (jsonl.header(self.source.path) or {}).get("project"):
            kind = ProjectMerge
        self.merge = kind(self.source.path, self.outcome, Numbering(tx.db, self.spool))
        self.merge.lists_overtaken = self.is_own
        if isinstance(self.merge, ForeignMerge):
            self.merge.begin(
                tx, None if self.source.is_global else registering.for_write(tx, self.source.project)
            )


def _list_kept_conflicts(outcome: Outcome, tx: Transaction) -> None:
    listed = {(each.table, each.id, str(each.lost)) for each in outcome.conflicts}
    kept = conflicts.in_ledger(tx.db)
    outcome.conflicts += [each for each in kept if (each.table, each.id, str(each.lost)) not in listed]


def _conclude(format: str, outcome: Outcome, accept_checks: bool, tx: Transaction) -> None:
    added, updated = outcome.added.total(), outcome.updated.total()
    if added or updated:
        tx.log(portable.IMPORT_EVENT, format, added=added, updated=updated)
    waiting = contracts.unaccepted_checks(tx.db)
    if accept_checks and waiting:
        for table in contracts.TABLES_WITH_CHECKS:
            tx.db.execute(f"UPDATE {table} SET imported = NULL WHERE imported")
        tx.log("checks.accepted", "imports", count=waiting)
    outcome.accepted_checks, outcome.unaccepted_checks = (waiting, 0) if accept_checks else (0, waiting)


def _tell_of_checks(call: Call, outcome: Outcome, again: str, *, accepting: bool, dry_run: bool) -> None:
    count = outcome.accepted_checks or outcome.unaccepted_checks
    checks = "1 imported check" if count == 1 else f"{count} imported checks"
    if accepting and count:
        call.notices.append(f"{'Would accept' if dry_run else 'Accepted'} {checks}.")
    elif accepting:
        call.notices.append("No imported check was waiting to be accepted.")
    elif count:
        call.notices.append(f"{checks} may not run until the owner accepts: {again}")
