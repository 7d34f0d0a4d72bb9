"""How keyword scores, closeness of meaning and trust become one order, and what counts as related."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from central_brain.core.words import rarity
from central_brain.search.rules import everyday

_PHRASE_WEIGHT = 0.3
_TRUST_WEIGHT = 0.02  # Small, so that trust decides only near ties.
_NEUTRAL_CONFIDENCE = 0.6
_RELATED, _CONVINCING = 0.3, 0.5
_CROWD_PLACE, _CLEAR_OF_CROWD = 10, 0.12
_BY_WORDS, _FEW_WORDS = 0.31, 3


class Signs(NamedTuple):
    """What ties a document to a query. It has no closeness without a model, or until it is embedded."""

    matched: Sequence[str]
    coverage: float
    closeness: float | None
    length: int


def keyword_score(bm25: float, phrases: float, length: int, terms: int) -> float:
    """SQLite's BM25 is hard on long texts and cannot be tuned, so a short query gives a little back."""
    return float(
        (bm25 + _PHRASE_WEIGHT * phrases) * max(1, min(length, 2000)) ** (0.1 * (1 - _wordiness(terms)))
    )


def fuse(
    keywords: Mapping[int, float], closeness: Mapping[int, float] | None, depth: int, terms: int
) -> dict[int, float]:
    """One score from 0 to 1 for every candidate."""
    by_words = _scaled(keywords, depth)
    if closeness is None:
        return by_words
    by_meaning = _scaled(closeness, depth)
    weight = 0.4 + 0.15 * _wordiness(terms)
    return {
        number: (1 - weight) * by_words.get(number, 0) + weight * by_meaning.get(number, 0)
        for number in {**keywords, **closeness}
    }


def trust_bonus(confidence: float) -> float:
    return _TRUST_WEIGHT * (confidence - _NEUTRAL_CONFIDENCE)


def is_related(signs: Signs) -> bool:
    return signs.closeness is None or _strength(signs) >= _RELATED


def is_convincing(signs: Signs, crowd: float, weights: Mapping[str, float]) -> bool:
    """Among many documents something is always a little close, so a weak match has to stand out."""
    if signs.closeness is None:
        return _words_convince(signs, weights)
    return _strength(signs) >= _CONVINCING or (
        is_related(signs) and signs.closeness >= crowd + _CLEAR_OF_CROWD
    )


def weights(frequencies: Mapping[str, int], total: int) -> dict[str, float]:
    return {term: everyday.weight(term) * rarity(held_by, total) for term, held_by in frequencies.items()}


def crowd(closeness: Mapping[int, float]) -> float:
    """How close a document comes by chance."""
    ordered = sorted(closeness.values(), reverse=True)
    return ordered[_CROWD_PLACE - 1] if len(ordered) >= _CROWD_PLACE else 0.0


def _words_convince(signs: Signs, weights: Mapping[str, float]) -> bool:
    """A long query and a long text have more words in common by chance. One everyday word has to be all."""
    shared, asked = sum(weights[term] for term in signs.matched), sum(weights.values())
    if sum(map(everyday.weight, signs.matched)) < 1:
        return shared >= 0.7 * asked
    if shared >= asked * (0.3 if len(weights) <= _FEW_WORDS else 0.5):
        return True
    return bool(shared / asked**0.5 / (min(max(signs.length, 100), 2000) / 100) ** 0.4 >= _BY_WORDS)


def _wordiness(terms: int) -> float:
    """0 to 1. A long query matches words by chance, most of all in long texts, so meaning counts more."""
    return min(1, max(0, terms - 10) / 20)


def _strength(signs: Signs) -> float:
    return max(0.0, signs.closeness or 0.0) + signs.coverage / 2


def _scaled(scores: Mapping[int, float], depth: int) -> dict[int, float]:
    """The best gets 1. A full list counts from its last place, and a shorter one from zero."""
    ordered = sorted(scores.values(), reverse=True)
    floor = ordered[depth - 1] if len(ordered) >= depth and ordered[depth - 1] < ordered[0] else 0.0
    span = max(ordered, default=floor) - floor
    return {number: max(0.0, score - floor) / span if span > 0 else 0.0 for number, score in scores.items()}
