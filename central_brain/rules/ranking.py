"""How keyword scores, closeness of meaning and trust become one order, and what counts as related."""

from collections.abc import Mapping

MEANING_WEIGHT = 0.4
TRUST_WEIGHT = 0.02
"""Small, so that trust decides only near ties."""
NEUTRAL_CONFIDENCE = 0.6


def scaled(scores: Mapping[int, float], floor: float) -> dict[int, float]:
    """Scores from 0 at `floor` to 1 for the best."""
    span = max(scores.values(), default=floor) - floor
    return {number: max(0.0, score - floor) / span if span > 0 else 0.0 for number, score in scores.items()}


def fuse(keywords: Mapping[int, float], cosines: Mapping[int, float] | None, depth: int) -> dict[int, float]:
    """One score for every candidate. A full list is scaled from its last place, a shorter one from zero."""
    by_words = scaled(keywords, _floor(keywords, depth))
    if cosines is None:
        return by_words
    by_meaning = scaled(cosines, _floor(cosines, depth))
    return {
        number: (1 - MEANING_WEIGHT) * by_words.get(number, 0) + MEANING_WEIGHT * by_meaning.get(number, 0)
        for number in {**keywords, **cosines}
    }


def trust_bonus(confidence: float | None) -> float:
    return 0.0 if confidence is None else TRUST_WEIGHT * (confidence - NEUTRAL_CONFIDENCE)


def is_related(cosine: float | None, coverage: float) -> bool:
    if cosine is None:
        return coverage > 0
    return cosine + 0.5 * coverage >= 0.3


def _floor(scores: Mapping[int, float], depth: int) -> float:
    ordered = sorted(scores.values(), reverse=True)
    return ordered[depth - 1] if len(ordered) >= depth and ordered[depth - 1] < ordered[0] else 0.0
