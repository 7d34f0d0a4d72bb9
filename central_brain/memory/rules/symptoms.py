"""Whether two failures have more in common than the words that every error uses."""

from collections.abc import Sequence

_EVERY_ERROR = (
    "error errors fail fails failed failure exception traceback recent call last file line exit code status "
    "cannot could unable found no not use used already test tests passed warning fatal py js module assert"
)
GENERIC_WORDS = frozenset(_EVERY_ERROR.split())


def telling(terms: Sequence[str]) -> list[str]:
    return [term for term in terms if term not in GENERIC_WORDS and not (term.isdigit() and len(term) < 3)]


def alike(matched: Sequence[str], coverage: float, closeness: float | None) -> bool:
    shared = len(telling(matched))
    return shared >= 2 or (shared == 1 and coverage >= 0.25) or (closeness or 0) >= 0.5
