"""Reading a batch from the remote. It is input like any other, so it is checked, limited and masked."""

import json
from collections.abc import Iterator
from typing import Literal, NamedTuple

from central_brain.core import limits
from central_brain.core.masking import mask
from central_brain.core.text import encodable, one_line
from central_brain.exchange import project_records, shapes
from central_brain.exchange.local_paths import ANOTHER_MACHINE
from central_brain.exchange.validating import Incoming, Invalid, Validator
from central_brain.ledger import edits, portable
from central_brain.ledger.rows import Row
from central_brain.team import wire
from central_brain.team.remotes.interface import Stored

Reason = Literal["bad", "newer", "rule", "waiting"]
"""Why a record is held: it is invalid, needs a newer release, needs approval, or needs another record."""
_LONGEST_NAME = 200


class Arrival(NamedTuple):
    record: Row
    """As it came, but for its author. Empty if there was none to be read."""
    items: list[Incoming]
    """It and its links, ready to be merged. Empty if it must be held."""
    reason: Reason | None = None
    message: str = ""
    is_retried: bool = False

    @property
    def uuid(self) -> str | None:
        return _name(self.record.get("uuid"))

    @property
    def goal(self) -> str | None:
        return _name(self.record.get("part_of"))

    def held(self, reason: Reason, why: str) -> "Arrival":
        said = [self.record.get(key) for key in ("table", "uuid", "human", "title")]
        table, uuid, human, title = (one_line(mask(e)[0], 80) if isinstance(e, str) else "" for e in said)
        name = f"{table}/{uuid}" if table else "A record"
        notes = ", ".join(filter(None, [title and f"“{title}”", human and f"by {human}"]))
        message = f"{name}{f' ({notes})' if notes else ''} is not merged: {why}."
        return self._replace(items=[], reason=reason, message=encodable(message))

    def afresh(self) -> "Arrival":
        """A merge changes the rows that it is given."""
        return self._replace(items=checked(self.record).items) if self.items else self


class Sender(NamedTuple):
    human: str
    at: str | None


def read(batch: Stored, me: str | None) -> Iterator[Arrival]:
    """`me` is the caller's own role, where the remote has roles."""
    writer = batch.writer if batch.writer != me else None
    if batch.problem:
        yield Arrival({}, [], "bad", f"The batch {batch.position[:20]} cannot be read: {batch.problem}")
    validator = Validator("unknown", foreign=False)
    for number, text in enumerate(batch.lines, 1):
        if (record := _object(text)) is None:
            where = f"Line {number} of the batch {batch.position[:20]}, from {sender(batch, me).human},"
            yield Arrival({}, [], "bad", f"{where} is not a JSON object of at most 32 MiB.")
            continue
        if writer and record.get("table") != "blobs":
            record["human"] = _attributed(record.get("human"), writer)
        yield checked(record, validator)


def sender(batch: Stored, me: str | None) -> Sender:
    said = _object(batch.about) or {}
    human, at = _name(said.get("human")), _name(said.get("at"))
    if batch.writer and batch.writer != me:
        human = _attributed(human, batch.writer)
    return Sender(
        encodable(one_line(mask(human or "unknown")[0], 80)), at if portable.is_time(at or "") else None
    )


def marks(about: str) -> list[str]:
    found = (_object(about) or {}).get("marks")
    return [each for each in found if isinstance(each, str)] if isinstance(found, list) else []


def checked(record: Row, validator: Validator | None = None) -> Arrival:
    try:
        return Arrival(record, _items(record, validator or Validator("unknown", foreign=False)))
    except Invalid as error:
        release = record.get("release")
        if type(release) is int and release > wire.RELEASE:
            return Arrival(record, []).held("newer", "a newer release of Brain wrote it")
        return Arrival(record, []).held("bad", str(error))


def _items(record: Row, validator: Validator) -> list[Incoming]:
    table = record.get("table")
    if not isinstance(table, str) or table not in wire.KEYS:
        raise Invalid("it names no table that a team shares")
    if unknown := record.keys() - wire.KEYS[table]:
        raise Invalid(f"it has the unknown key `{one_line(mask(min(unknown))[0], 40)}`")
    for key in ("mentions", *project_records.LINK_KEYS):
        if not (isinstance(given := record.get(key, []), list) and all(map(_name, given))):
            raise Invalid(f"`{key}` has the wrong type")
    if not _name(record.get("digest" if table == "blobs" else "uuid")):
        raise Invalid("it has no UUID")
    if table != "blobs" and not _name(record.get("at" if table == "events" else "created_at")):
        raise Invalid("it has no time")
    item = validator.validate(None, record)
    wire.in_the_project(table, item.row)
    _unplace(item.row)
    if table == "blobs" and not shapes.is_baseline(item.row["digest"]):
        item.row["content"] = mask(item.row["content"])[0]
    return [item, *(validator.validate(None, each) for each in project_records.links(record, wire.PROJECT))]


def _unplace(row: Row) -> None:
    """A teammate's record must not send Brain to a folder on this machine."""
    for values in (row, *edits.kept_values(row.get("edits"))):
        change = values.get("change") or {}
        for part in (values, values.get("claimed_in"), change.get("waiver"), change.get("entry")):
            if part and part.get("worktree"):
                part["worktree"] = ANOTHER_MACHINE
            if part and project_records.is_outside(part.get("cited_path")):
                part |= {"cited_path": None, "cited_digest": None}


def _attributed(claimed: object, writer: str) -> str:
    """The database vouches only for the role."""
    return writer if claimed == writer or not _name(claimed) else f"{claimed} (via {writer})"


def _name(value: object) -> str | None:
    is_one = isinstance(value, str) and 0 < len(value) <= _LONGEST_NAME and value.isprintable()
    return str(value) if is_one else None


def _object(text: str) -> Row | None:
    try:
        found = json.loads(text) if len(text) <= limits.LINE_BYTES else None
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None
