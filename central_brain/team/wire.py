"""A record as a line of the remote's log. It is an export's record, and means the same in every ledger.

Empty and default values are left out, so an older release can read all that uses nothing new.
"""

import json
from typing import NamedTuple

from central_brain.core import clock
from central_brain.core.call import Call
from central_brain.exchange.project_records import LINK_KEYS, Outgoing, ProjectRecords
from central_brain.exchange.queries import membership
from central_brain.ledger import database, edits
from central_brain.ledger.driver import Connection
from central_brain.ledger.portable import FIELDS
from central_brain.ledger.rows import Row
from central_brain.team.remotes.interface import Line

RELEASE = int(database.REVISIONS[-1])
"""The schema of the ledger that wrote a line."""
PROJECT = "shared"
"""In place of the project's UUID, which each ledger chose for itself."""
KEYS = {
    table: {"table", "release", "part_of", "mentions", *(field.key for field in FIELDS[table])}
    | (LINK_KEYS.keys() if table == "work" else set())
    for table in ("blobs", *membership.TABLES)
}
"""`part_of` is the UUID of its goal. An id inside it, such as K2, stands for the second of its `mentions`."""
_DEFAULTS = {table: {field.key: field.default for field in FIELDS[table]} for table in KEYS}


class Written(NamedTuple):
    line: Line
    source: Outgoing


def write(db: Connection, records: ProjectRecords, table: str, number: int) -> Written | None:
    """None if the record stays on this machine."""
    mentions: dict[str, int] = {}

    def naming(label: str, uuid: str) -> str:
        return f"{label[0]}{mentions.setdefault(uuid, len(mentions) + 1)}"

    if not (found := records.one(table, number, naming)):
        return None
    in_the_project(table, found.record)
    goal = membership.goal_of(db, table, number)
    return Written(line(found.record | {"part_of": goal, "mentions": list(mentions) or None}), found)


def line(record: Row) -> Line:
    defaults = _DEFAULTS[record["table"]]
    kept = {key: value for key, value in record.items() if value is not None and value != defaults.get(key)}
    return as_it_is(kept | {"release": RELEASE})


def as_it_is(record: Row) -> Line:
    key = f"{record.get('table')}/{record.get('uuid') or record.get('digest')}"
    return Line(key, json.dumps(record, separators=(",", ":")))


def in_the_project(table: str, record: Row) -> None:
    """Whatever a record or a row says, it is of the shared project. Only a line of a contract names none."""
    for values in (record, *edits.kept_values(record.get("edits"))):
        for key in values.keys() & {"project", "project_id"}:
            values[key] = PROJECT if values[key] or table != "requirements" else None


def about(call: Call, marks: list[str] | None = None) -> str:
    """What is said of a batch. The first one has the `marks` by which other clones find the project."""
    said = {"human": call.human, "at": clock.now(), "release": RELEASE}
    return json.dumps(said | ({"marks": marks} if marks else {}))
