"""What an import did. Every format reports it under the same keys."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from central_brain.core.call import Call
from central_brain.core.masking import mask
from central_brain.ledger import portable
from central_brain.ledger.rows import Row

_SHOWN = 200


class Lost(TypedDict):
    field: str
    value: str
    """As JSON, unless it is a text."""


class Conflict(NamedTuple):
    table: str | None
    id: str | None
    message: str
    kept: str = "local"
    fields: Sequence[str] = ()
    file: str | None = None
    lost: Sequence[Lost] = ()


class Outcome:
    def __init__(self) -> None:
        self.added: Counter[str] = Counter()
        self.updated: Counter[str] = Counter()
        self.skipped: Counter[str] = Counter()
        self.unchanged = self.masked = self.unaccepted_checks = 0
        self.renumbered: dict[str, str] = {}
        self.proposal_ids: list[str] = []
        self.conflicts: list[Conflict] = []
        self._problems: list[Row] = []

    def problem(self, file: str, line: int | None, message: str) -> None:
        self._problems.append({"file": file, "line": line, "message": message})

    def left_out(self, file: str, line: int | None, record: Row, why: Exception) -> None:
        named = f" ({mask(record['title'])[0][:80]})" if isinstance(record.get("title"), str) else ""
        self.problem(file, line, portable.encoded(f"A record{named} was left out: {why}."))

    def result(self, call: Call, *, all_conflicts: bool) -> Row:
        conflicts = self.conflicts if all_conflicts else self.conflicts[:_SHOWN]
        if max(len(self._problems), len(self.renumbered)) > _SHOWN:
            counts = f"{len(self._problems)} problems and {len(self.renumbered)} new ids"
            call.notices.append(f"Of {counts}, only the first {_SHOWN} of each are listed.")
        if len(conflicts) < len(self.conflicts):
            call.notices.append(
                f"{_SHOWN} of {len(self.conflicts)} conflicts are listed. Add --all-conflicts."
            )
        return {
            "added": self.added.total(),
            "updated": self.updated.total(),
            "unchanged": self.unchanged,
            "skipped": self.skipped.total(),
            "added_by_table": dict(+self.added),
            "updated_by_table": dict(+self.updated),
            "skipped_by_reason": dict(self.skipped),
            "renumbered": dict(list(self.renumbered.items())[:_SHOWN]),
            "proposal_ids": self.proposal_ids,
            "conflicts": [
                each._asdict() | {"fields": sorted(each.fields), "lost": list(each.lost)}
                for each in conflicts
            ],
            "problems": self._problems[:_SHOWN],
            "unaccepted_checks": self.unaccepted_checks,
            "masked": self.masked,
        }
