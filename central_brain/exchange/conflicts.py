"""Listing the values that lost a merge. A record keeps them until their field is next edited."""

import json
from collections.abc import Iterator

from central_brain.core.text import one_line
from central_brain.exchange import winners
from central_brain.exchange.outcome import Conflict, Kept, Lost
from central_brain.exchange.queries import stored
from central_brain.ledger import edits
from central_brain.ledger.driver import Connection
from central_brain.ledger.queries import records
from central_brain.ledger.rows import Row

HELD_BACK = "Before an import it was"


def is_held_back(table: str, row: Row) -> bool:
    """Whether it is a goal whose status the gates chose, in place of the one that it was imported with."""
    if table != "goals":
        return False
    if stored := row["edits"] and row["edits"]["fields"].get("status"):
        return any(each["source"] == "gates" for each in stored["latest"])
    # A release that kept no edits left only its reason, which any later change of status replaces.
    return bool((row["reason"] or "").startswith(HELD_BACK))


def in_ledger(db: Connection) -> Iterator[Conflict]:
    for table in edits.FIELDS:
        for uuid in stored.with_competing_values(db, table):
            yield from in_record(db, table, uuid, None, kept="local")


def in_record(
    db: Connection, table: str, uuid: str, before: Row | None, kept: Kept | None = None
) -> Iterator[Conflict]:
    """The record's conflicts, without those that it had `before`."""
    record = records.by_uuid(db, table, uuid)
    earlier = edits.history(table, before).fields if before else {}
    for name, versions in edits.history(table, record).fields.items() if record else ():
        known = [values for _, values in winners.losers(table, name, earlier[name])] if earlier else []
        winner = winners.ranked(table, name, versions)[0]
        is_ours = before and winner.digest == winners.ranked(table, name, earlier[name])[0].digest
        for version, values in winners.losers(table, name, versions):
            if values in known:
                continue
            lost: list[Lost] = [{"field": key, "value": _text(db, key, each)} for key, each in values.items()]
            id, title = stored.name_of(db, table, uuid)
            side: Kept = kept or ("local" if is_ours else "imported")
            how = "may have been" if "inherited" in (version.source, winner.source) else "was"
            said = ", ".join(f"{each['field']}: {one_line(each['value'], 80)}" for each in lost)
            which = "The version that lost" if kept else f"The {side} version stands. The other"
            message = f"{title} {how} changed in two ledgers. {which} had {said}"
            yield Conflict(table, id, message, side, sorted(values), lost=lost)


def without_purged(db: Connection, found: list[Conflict]) -> list[Conflict]:
    purged = stored.purged(db)
    return [each for each in found if each.id not in purged]


def _text(db: Connection, key: str, value: object) -> str:
    if isinstance(value, str) and key in ("superseded_by", "project"):
        return stored.name_of(db, "projects" if key == "project" else "entries", value)[0]
    shown = edits.masked(value)[0]
    return shown if isinstance(shown, str) else json.dumps(shown, ensure_ascii=False)
