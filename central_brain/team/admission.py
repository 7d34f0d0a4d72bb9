"""Deciding which of a batch's valid records may be merged now, and why the others are held."""

from collections.abc import Callable, Iterator, Sequence

from central_brain.exchange import fields, labels, project_records
from central_brain.exchange.project_records import TABLE_OF
from central_brain.exchange.queries import membership
from central_brain.exchange.validating import Incoming
from central_brain.ledger import edits
from central_brain.ledger.portable import FIELDS, REFERENCES
from central_brain.ledger.queries import records
from central_brain.ledger.reading import Reader
from central_brain.ledger.rows import Row
from central_brain.memory.rules import trust
from central_brain.team import people, queries
from central_brain.team.arrivals import Arrival

Name = tuple[str, str]
"""A record's table and UUID."""


class Admission:
    def __init__(self, reader: Reader, project_id: int) -> None:
        self._reader, self._project_id = reader, project_id
        self._located: dict[Name, tuple[int, int | None] | None] = {}

    def id_of(self, name: Name) -> int | None:
        """Of a record that the project had before this batch."""
        found = self._locate(name)
        return found[0] if found and found[1] == self._project_id else None

    def judged(self, arrivals: Sequence[Arrival]) -> list[Arrival]:
        """The same, with a `reason` on each that must be held."""
        newer = queries.needing_a_newer_release(self._reader.db, self._project_id)
        newer.update(name for e in arrivals if e.reason == "newer" for name in (e.uuid, e.goal) if name)
        found = [each if each.reason else self._by_itself(each, newer) for each in arrivals]
        # Holding one record may leave another without what it needs.
        while True:
            coming = {(e.items[0].table, e.uuid) for e in found if e.items}
            lacking = {
                number: needed
                for number, each in enumerate(found)
                for needed in _needs(each)
                if needed not in coming and not self.id_of(needed)
            }
            if not lacking:
                return found
            for number, needed in lacking.items():
                found[number] = found[number].held("waiting", f"it needs {'/'.join(needed)[:80]}")

    def _by_itself(self, arrival: Arrival, newer: set[str]) -> Arrival:
        item = arrival.items[0]
        if item.table == "blobs":
            return arrival
        name = item.table, item.row["uuid"]
        if self._locate(name) and not self.id_of(name):
            return arrival.held("bad", "here it is global, or another project's")
        if not newer.isdisjoint((arrival.uuid, arrival.goal)) and item.row.get("status") != "purged":
            return arrival.held("newer", "a newer release of Brain has written to it, or to its goal")
        if item.table == "entries" and self._would_set_a_rule(item):
            return arrival.held("rule", "it is a rule from another person's agent")
        return arrival

    def _would_set_a_rule(self, item: Incoming) -> bool:
        db, uuid = self._reader.db, item.row["uuid"]
        if not self.id_of(("entries", uuid)):
            return self._is_anothers_rule(item.row)
        ours = records.by_uuid(db, "entries", uuid)
        if self._is_anothers_rule(ours) and ours["category"] == item.row["category"]:
            return False
        theirs = {field.key: item.row[field.column] for field in FIELDS["entries"]}
        merged = fields.merge(db, "entries", ours, theirs).record
        is_new = (merged["status"], merged["category"]) != (ours["status"], ours["category"])
        return is_new and self._is_anothers_rule(merged | {key: ours[key] for key in edits.AUTHORSHIP})

    def _is_anothers_rule(self, entry: Row) -> bool:
        is_rule = entry["status"] == "active" and entry["category"] in trust.CATEGORIES_IN_EVERY_BRIEFING
        is_mine = entry["human"] == self._reader.call.human and not people.is_anyone(entry["human"])
        return is_rule and bool(entry["agent"]) and not is_mine

    def _locate(self, name: Name) -> tuple[int, int | None] | None:
        if name not in self._located:
            self._located[name] = membership.located(self._reader.db, *name)
        return self._located[name]


def mentioned(record: Row, label: str) -> Name | None:
    """The record that an id inside a line stands for."""
    mentions, digits = record.get("mentions", ()), label[1:]
    is_one = label[:1] in TABLE_OF and digits.isascii() and digits.isdecimal() and len(digits) < 9
    return (
        (TABLE_OF[label[0]], mentions[int(digits) - 1])
        if is_one and 0 < int(digits) <= len(mentions)
        else None
    )


def label_here(record: Row, id_of: Callable[[Name], int | None], theirs: str) -> str:
    name = mentioned(record, theirs)
    if number := name and id_of(name):
        return f"{theirs[0]}{number}"
    return labels.elsewhere(f"{theirs[0]}0" if name else theirs)


def _needs(arrival: Arrival) -> Iterator[Name]:
    for item in arrival.items:
        for field in REFERENCES[item.table]:
            if field.target not in ("projects", "events") and item.row[field.column]:
                yield field.target or "", item.row[field.column]
        if item.table == "proposals":
            yield from project_records.named_by(item.row["change"])
        if item.table == "events" and (subject := mentioned(arrival.record, item.row["subject"])):
            yield subject
