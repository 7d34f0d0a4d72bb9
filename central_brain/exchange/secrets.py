"""Keeping the passwords in checks out of an export. The ledger holds a check as it was written."""

from central_brain.core.text import MASK
from central_brain.ledger import edits
from central_brain.ledger.rows import Row
from central_brain.memory.rules.digests import digest_of


def masked(table: str, record: Row) -> tuple[Row, int]:
    """The record without its secrets or any hash by which a guess could be tested, and their number."""
    shown, count = edits.masked(record)
    if table == "entries" and shown["text"] != record["text"]:
        shown["digest"] = digest_of(shown["text"])
    if table == "evidence" and any(MASK in (shown[key] or "") for key in ("command", "actual")):
        shown["output_sha256"] = None
    return shown, count


def is_masked_copy(theirs: object, ours: object) -> bool:
    return theirs != ours and theirs == edits.masked(ours)[0]
