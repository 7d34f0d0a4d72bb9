"""What an import did. Every format reports it under the same keys."""

from collections import Counter
from collections.abc import Iterable

from central_brain.context.caller import Call
from central_brain.context.rows import Row
from central_brain.rules.masking import mask
from central_brain.store import portable

_SHOWN = 200


class Outcome:
    def __init__(self) -> None:
        self.added: Counter[str] = Counter()
        self.updated: Counter[str] = Counter()
        self.skipped: Counter[str] = Counter()
        self.unchanged = self.masked = self.unaccepted_checks = 0
        self.renumbered: dict[str, str] = {}
        self.proposal_ids: list[str] = []
        self._conflicts: list[Row] = []
        self._problems: list[Row] = []

    def problem(self, file: str, line: int | None, message: str) -> None:
        self._problems.append({"file": file, "line": line, "message": message})

    def left_out(self, file: str, line: int | None, record: Row, why: Exception) -> None:
        named = f" ({mask(record['title'])[0][:80]})" if isinstance(record.get("title"), str) else ""
        self.problem(file, line, portable.encoded(f"A record{named} was left out: {why}."))

    def conflict(
        self,
        table: str | None,
        id: str | None,
        message: str,
        *,
        kept: str = "local",
        fields: Iterable[str] = (),
        file: str | None = None,
    ) -> None:
        self._conflicts.append(
            {
                "table": table,
                "id": id,
                "file": file,
                "kept": kept,
                "fields": sorted(fields),
                "message": message,
            }
        )

    def result(self, call: Call) -> Row:
        lengths = len(self._problems), len(self._conflicts), len(self.renumbered)
        if max(lengths) > _SHOWN:
            counts = "{} problems, {} conflicts and {} new ids".format(*lengths)
            call.notices.append(f"Of {counts}, only the first {_SHOWN} of each are listed.")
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
            "conflicts": self._conflicts[:_SHOWN],
            "problems": self._problems[:_SHOWN],
            "unaccepted_checks": self.unaccepted_checks,
            "masked": self.masked,
        }
