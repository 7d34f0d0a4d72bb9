"""How keyword scores, closeness of meaning and trust become one order, and what counts as related."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

_PHRASE_WEIGHT = 0.3
_TRUST_WEIGHT = 0.02  # Small, so that trust decides only near ties.
_NEUTRAL_CONFIDENCE = 0.6
_RELATED, _CONVINCING = 0.3, 0.5
_CROWD_PLACE, _CLEAR_OF_CROWD = 10, 0.12
_EVERYDAY = frozenset(
    {"all", "go", "get", "just", "like", "make", "need", "new", "no", "not", "now", "use", "using", "want"}
)


class Signs(NamedTuple):
    """What ties a document to a query. It has no cosine without a model, or until it is embedded."""

    matched: Sequence[str]
    coverage: float
    cosine: float | None


def keyword_score(bm25: float, phrases: float, length: int, terms: int) -> float:
    """SQLite's BM25 is hard on long texts and cannot be tuned, so a short query gives a little back."""
    return float(
        (bm25 + _PHRASE_WEIGHT * phrases) * max(1, min(length, 2000)) ** (0.1 * (1 - _wordiness(terms)))
    )


def fuse(
    keywords: Mapping[int, float], cosines: Mapping[int, float] | None, depth: int, terms: int
) -> dict[int, float]:
    """One score from 0 to 1 for every candidate."""
    by_words = _scaled(keywords, depth)
    if cosines is None:
        return by_words
    by_meaning = _scaled(cosines, depth)
    weight = 0.4 + 0.15 * _wordiness(terms)
    return {
        number: (1 - weight) * by_words.get(number, 0) + weight * by_meaning.get(number, 0)
        for number in {**keywords, **cosines}
    }


def trust_bonus(confidence: float) -> float:
    return _TRUST_WEIGHT * (confidence - _NEUTRAL_CONFIDENCE)


def is_related(signs: Signs) -> bool:
    if signs.cosine is None:
        return signs.coverage >= 0.5 or not _EVERYDAY.issuperset(signs.matched)
    return _strength(signs) >= _RELATED


def is_convincing(signs: Signs, crowd: float) -> bool:
    """Among many documents something is always a little close, so a weak match has to stand out."""
    if signs.cosine is None:
        return is_related(signs)
    return _strength(signs) >= _CONVINCING or (is_related(signs) and signs.cosine >= crowd + _CLEAR_OF_CROWD)


def crowd(cosines: Mapping[int, float]) -> float:
    """How close a document comes by chance."""
    ordered = sorted(cosines.values(), reverse=True)
    return ordered[_CROWD_PLACE - 1] if len(ordered) >= _CROWD_PLACE else 0.0


def _wordiness(terms: int) -> float:
    """0 to 1. A long query matches words by chance, most of all in long texts, so meaning counts more."""
    return min(1, max(0, terms - 10) / 20)


def _strength(signs: Signs) -> float:
    return max(0.0, signs.cosine or 0.0) + signs.coverage / 2


def _scaled(scores: Mapping[int, float], depth: int) -> dict[int, float]:
    """The best gets 1. A full list counts from its last place, and a shorter one from zero."""
    ordered = sorted(scores.values(), reverse=True)
    floor = ordered[depth - 1] if len(ordered) >= depth and ordered[depth - 1] < ordered[0] else 0.0
    span = max(ordered, default=floor) - floor
    return {number: max(0.0, score - floor) / span if span > 0 else 0.0 for number, score in scores.items()}
