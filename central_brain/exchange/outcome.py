"""What an import did. Every format reports it under the same keys."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypedDict

from central_brain.core.call import Call
from central_brain.core.masking import mask
from central_brain.ledger import portable
from central_brain.ledger.rows import Row

_SHOWN = 200

Kept = Literal["local", "imported", "gates"]
"""Whose version the record now has. The gates overrule a status that the evidence does not bear out."""


class Lost(TypedDict):
    field: str
    value: str
    """As JSON, unless it is a text."""


class Conflict(NamedTuple):
    table: str | None
    id: str | None
    message: str
    kept: Kept = "local"
    fields: Sequence[str] = ()
    file: str | None = None
    lost: Sequence[Lost] = ()


class ListedConflict(TypedDict):
    table: str | None
    id: str | None
    message: str
    kept: Kept
    fields: list[str]
    file: str | None
    lost: list[Lost]


class ListedProblem(TypedDict):
    file: str
    line: int | None
    message: str


class SkippedFile(TypedDict):
    file: str
    reason: str


class Imported(TypedDict):
    path: str
    format: str
    dry_run: bool
    added: int
    updated: int
    unchanged: int
    skipped: int
    added_by_table: dict[str, int]
    updated_by_table: dict[str, int]
    skipped_by_reason: dict[str, int]
    skipped_files: list[SkippedFile]
    """The files and folders that were left out, whole or in part."""
    renumbered: dict[str, str]
    """The id here of each record whose id in the export was taken."""
    proposal_ids: list[str]
    conflicts: list[ListedConflict]
    problems: list[ListedProblem]
    unaccepted_checks: int
    masked: int


class Outcome:
    def __init__(self) -> None:
        self.added: Counter[str] = Counter()
        self.updated: Counter[str] = Counter()
        self.skipped: Counter[str] = Counter()
        self.unchanged = self.masked = self.unaccepted_checks = self.accepted_checks = 0
        self.renumbered: dict[str, str] = {}
        self.proposal_ids: list[str] = []
        self.conflicts: list[Conflict] = []
        self._problems: list[ListedProblem] = []
        self._skipped_files: dict[tuple[str, str], None] = {}

    def skip(self, why: str, file: str | None) -> None:
        self.skipped[why] += 1
        if file:
            self._skipped_files[portable.encoded(file), why] = None

    def problem(self, file: str, line: int | None, message: str) -> None:
        self._problems.append({"file": file, "line": line, "message": message})

    def left_out(self, file: str, line: int | None, record: Row, why: Exception) -> None:
        named = f" ({mask(record['title'])[0][:80]})" if isinstance(record.get("title"), str) else ""
        self.problem(file, line, portable.encoded(f"A record{named} was left out: {why}."))

    def result(self, call: Call, path: str, format: str, *, dry_run: bool, all_conflicts: bool) -> Imported:
        conflicts = self.conflicts if all_conflicts else self.conflicts[:_SHOWN]
        if max(len(self._problems), len(self.renumbered)) > _SHOWN:
            counts = f"{len(self._problems)} problems and {len(self.renumbered)} new ids"
            call.notices.append(f"Of {counts}, only the first {_SHOWN} of each are listed.")
        files = [SkippedFile(file=file, reason=why) for file, why in self._skipped_files]
        if len(files) > _SHOWN:
            call.notices.append(f"Of {len(files)} skipped files, only the first {_SHOWN} are listed.")
        if len(conflicts) < len(self.conflicts):
            call.notices.append(
                f"{_SHOWN} of {len(self.conflicts)} conflicts are listed. Add --all-conflicts."
            )
        return {
            "path": path,
            "format": format,
            "dry_run": dry_run,
            "added": self.added.total(),
            "updated": self.updated.total(),
            "unchanged": self.unchanged,
            "skipped": self.skipped.total(),
            "added_by_table": dict(+self.added),
            "updated_by_table": dict(+self.updated),
            "skipped_by_reason": dict(self.skipped),
            "skipped_files": files[:_SHOWN],
            "renumbered": dict(list(self.renumbered.items())[:_SHOWN]),
            "proposal_ids": self.proposal_ids,
            "conflicts": list(map(listed, conflicts)),
            "problems": self._problems[:_SHOWN],
            "unaccepted_checks": self.unaccepted_checks,
            "masked": self.masked,
        }


def listed(conflict: Conflict) -> ListedConflict:
    table, id, message, kept, fields, file, lost = conflict
    return ListedConflict(
        table=table, id=id, message=message, kept=kept, fields=sorted(fields), file=file, lost=list(lost)
    )
