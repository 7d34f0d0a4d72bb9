"""Finding the record that a ref or a whole UUID names, through the index of UUIDs."""

from typing import NamedTuple

from central_brain.core import refs
from central_brain.core.errors import BrainError
from central_brain.core.text import some
from central_brain.ledger.driver import Connection

_OF_THE_LEDGER = "0, '' FROM {} WHERE"
_SOURCES = {
    "G": _OF_THE_LEDGER.format("goals"),
    "W": _OF_THE_LEDGER.format("work"),
    "K": _OF_THE_LEDGER.format("entries"),
    "F": _OF_THE_LEDGER.format("failures"),
    "P": _OF_THE_LEDGER.format("proposals"),
    "C": "goal_id, label FROM requirements WHERE type = 'criterion' AND",
    "R": "goal_id, label FROM requirements WHERE type != 'criterion' AND",
    "Q": "goal_id, label FROM questions WHERE",
}


class Named(NamedTuple):
    letter: str
    id: int
    uuid: str
    goal_id: int
    """This and `label` are empty, but for a line or a question of a contract."""
    label: str

    @property
    def local_id(self) -> str:
        return f"{self.label} of G{self.goal_id}" if self.label else f"{self.letter}{self.id}"


def every(db: Connection, name: str, letters: str) -> list[Named]:
    """The records of these kinds that it may mean. There are none if it is no ref or UUID."""
    if parts := refs.parts(name):
        letters = parts[0] if parts[0] in letters else ""
        condition, values = _beginning_with(parts[1])
    elif refs.is_uuid(name):
        condition, values = "uuid IN (?, ?, ?)", [name, name.lower(), name.upper()]
    else:
        return []
    return [
        Named(letter, *row)
        for letter in letters
        for row in db.execute(f"SELECT id, uuid, {_SOURCES[letter]} {condition}", values).fetchall()
    ]


def one(db: Connection, name: str, letters: str) -> Named:
    found = every(db, name, letters)
    if len(found) > 1:
        digits = [refs.digits_of(each.uuid) for each in found]
        apart = (n for n in range(refs.DIGITS, 32, 2) if len({each[:n] for each in digits}) == len(digits))
        length = next(apart, 32)
        longer = [f"{refs.of(each.letter, each.uuid, length)} ({each.local_id})" for each in found]
        raise BrainError("invalid_input", f"{name} names {len(found)} records. Give one of: {some(longer)}.")
    if not found:
        noun = " or ".join(refs.NOUNS[each] for each in (name[0] if refs.parts(name) else letters).upper())
        raise BrainError("not_found", f"There is no {noun} {name} in this ledger.")
    return found[0]


def _beginning_with(digits: str) -> tuple[str, list[str]]:
    is_meant = f"substr(ref_digits(uuid), 1, {len(digits)}) = ?"
    if digits.startswith(refs.HASHED):
        # No range of the index holds these, so all of it is read.
        return is_meant, [digits]
    return f"uuid >= ? AND uuid < ? AND {is_meant}", [digits[:8], f"{digits[:8]}.", digits]
