"""Knowledge, learnings, decisions and observations, as entries."""

from collections.abc import Iterator

from central_brain.core.text import title_of
from central_brain.exchange.importers import values
from central_brain.exchange.importers.records import Item, identity, record
from central_brain.exchange.importers.typescript.scopes import Scopes, scope_of
from central_brain.exchange.importers.typescript.source import (
    FORMAT,
    Source,
    SourceRow,
    required,
    verdict,
    word,
)
from central_brain.ledger.portable import CATEGORIES
from central_brain.ledger.rows import Row

ALTERNATIVES = "Alternatives"
_MOST_CREDITS = 1000


def _narrow_scope(row: SourceRow) -> str | None:
    """A scope that Brain does not have, as a tag."""
    kind, id = scope_of(row)
    if kind == "global" or (id and kind in ("project", "repo")):
        return None
    return f"{kind}:{id}" if id else f"scope:{kind}"


class Memory:
    def __init__(self, source: Source, scopes: Scopes) -> None:
        self.source, self.scopes = source, scopes

    def entries(self) -> Iterator[Item]:
        for row in self.source.rows("knowledge"):
            self.source.name("knowledge", row, row["statement"])  # A successor comes after what it replaces.
        yield from self.source.each("knowledge", self._knowledge)
        yield from self.source.each("learnings", self._learning)
        yield from self.source.each("decisions", self._decision)
        yield from self.source.each("observations", self._observation)

    def loose_runs(self) -> Iterator[Item]:
        return self.source.each("verification_runs", self._run_without_criterion)

    def _entry(self, table: str, row: SourceRow, column: str, category: str, **parts: object) -> Row:
        text, scope = required(row, column), _narrow_scope(row)
        return record(
            "entries",
            uuid=self.source.name(table, row, row[column]),
            project=self.scopes.project(row),
            category=category,
            title=title_of(text),
            text=values.sections(text, parts),
            tags=[scope] if scope else None,
            source=values.text(row["source_reference"] or row["source_ref"]),
        )

    def _knowledge(self, row: SourceRow) -> Iterator[Row]:
        category, status = word(row["category"]), word(row["status"]) or "active"
        successor = self.source.find("knowledge", row["superseded_by"])
        retired = status not in ("active", "superseded") and not successor
        # As a principle it would hold up goals that it was never meant for.
        is_kept = category in CATEGORIES and not (category == "principle" and _narrow_scope(row))
        entry = self._entry("knowledge", row, "statement", category if is_kept else "fact")
        yield entry | record(
            "entries",
            tags=[category, *entry.get("tags", ())] if category and not is_kept else None,
            status="forgotten" if retired else "superseded" if successor else status,
            reason=f"It was {status} when it was imported." if retired else None,
            superseded_by=successor,
        )

    def _learning(self, row: SourceRow) -> Iterator[Row]:
        """`times_used` rises only when someone marks the learning as useful."""
        yield (entry := self._entry("learnings", row, "learning", "learning", When=row["trigger"]))
        uses = row["times_used"] if isinstance(row["times_used"], int) else 0
        for number in range(1, min(uses, _MOST_CREDITS) + 1):
            yield record(
                "credits",
                uuid=identity(FORMAT, entry["uuid"], number),
                entry=entry["uuid"],
                occasion=f"{FORMAT}:{number}",
                created_at=values.time(row["last_used_at"]),
            )

    def _decision(self, row: SourceRow) -> Iterator[Row]:
        parts = {"Reason": row["reason"], ALTERNATIVES: row["alternatives"]}
        yield self._entry("decisions", row, "decision", "decision", **parts)

    def _observation(self, row: SourceRow) -> Iterator[Row]:
        yield self._entry("observations", row, "observation", "fact")

    def _run_without_criterion(self, row: SourceRow) -> Iterator[Row]:
        if row["requirement_id"] is None:
            row["run"] = (
                f"A check was reported as {verdict(row)}: {row['command'] or row['verification_type']}"
            )
            yield self._entry("verification_runs", row, "run", "fact", Result=row["actual_result"])
