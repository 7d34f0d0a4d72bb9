"""A record's `ref`: a short name made from its UUID alone, and so equal in every ledger."""

import re

DIGITS = 10
"""Among 100,000 records of one kind, two share eight digits more often than not, and ten once in 200."""
NOUNS = {
    "G": "goal",
    "W": "work unit",
    "K": "entry",
    "F": "failure",
    "P": "proposal",
    "C": "criterion",
    "R": "contract line",
    "Q": "question",
}
HASHED = "x"
"""It begins the digits of a record whose UUID is not random lower-case hex, as an imported one may not be."""
_RANDOM_UUID = r"[0-9a-f]{8}-[0-9a-f]{4}-[345][0-9a-f]{3}-[0-9a-f]{4}-[0-9a-f]{12}"
_UUID = r"(?ai)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_REF = rf"(?ai)([{''.join(NOUNS)}])-({HASHED}?[0-9a-f]{{8,32}})"


class Ref(str):
    """An argument that holds a ref or a UUID, until it is looked up among the records of these `letters`."""

    letters: str

    def __new__(cls, text: str, letters: str) -> "Ref":
        ref = super().__new__(cls, text)
        ref.letters = letters
        return ref


def of(letter: str, uuid: str, length: int = DIGITS) -> str:
    return f"{letter}-{digits_of(uuid)[:length]}"


def digits_of(uuid: str) -> str:
    """Those of its longest ref."""
    if re.fullmatch(_RANDOM_UUID, uuid):
        return uuid.replace("-", "")
    from hashlib import sha256

    return HASHED + sha256(uuid.encode()).hexdigest()[:32]


def parts(text: str) -> tuple[str, str] | None:
    """The letter and digits, if the text is a ref."""
    found = re.fullmatch(_REF, text) if text[1:2] == "-" else None
    return (found[1].upper(), found[2].lower()) if found else None


def is_uuid(text: str) -> bool:
    return len(text) == 36 and bool(re.fullmatch(_UUID, text))


def is_ref_or_uuid(text: str) -> bool:
    return bool(parts(text)) or is_uuid(text)
