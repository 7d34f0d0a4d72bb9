"""How alike two texts are in their words. Alike is not the same: "limit is 500" is near "limit is 100"."""

import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from unicodedata import normalize

NEAR = 0.75

# Thai, Lao, Myanmar, Khmer, kana, Han and Hangul, where spaces do not mark off words.
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003ffff"
)
_WORD = re.compile(rf"([{_UNSPACED}]+)|([^\W{_UNSPACED}]+)")
_RAREST = 5
_REMEMBERED = 3


def similarity(a: str, b: str) -> float:
    """From 0, with no word in common, to 1, with the same words."""
    return _overlap(_words(a), _words(b))


def near_pairs(texts: Sequence[str]) -> Iterator[tuple[int, int, float]]:
    """(earlier index, later index, similarity) for each text that is near an earlier one.

    A text meets only the last few that share its rarest words, so time is linear even if all look alike.
    The price is that a pair can be missed when neither has an uncommon word.
    """
    words = [_words(text) for text in texts]
    frequency = Counter(word for each in words for word in each)
    buckets: dict[int, tuple[int, ...]] = {}
    for later, own in enumerate(words):
        met: set[int] = set()
        for key in _keys(own, frequency):
            bucket = buckets.get(key, ())
            met.update(bucket)
            buckets[key] = (later, *bucket[: _REMEMBERED - 1])
        score, earlier = max(((_overlap(own, words[other]), other) for other in met), default=(0.0, 0))
        if score >= NEAR:
            yield earlier, later, score


def _keys(words: frozenset[str], frequency: Counter[str]) -> set[int]:
    shared = sorted((frequency[word], word) for word in words if frequency[word] > 1)
    rarest = [word for _, word in shared[:_RAREST]]
    return {hash(key) for key in (words, *rarest, *combinations(rarest, 2))}


def _words(text: str) -> frozenset[str]:
    found: set[str] = set()
    for run, word in _WORD.findall(normalize("NFKC", text).casefold()):
        if run:
            found.update(run, (run[at : at + 2] for at in range(len(run) - 1)))
        else:
            # Any two numbers are half alike, so that a changed value is noticed in a short text too.
            found.update((word, "#") if word[0].isdigit() else (word,))
    return frozenset(map(sys.intern, found or text.split()))


def _overlap(a: frozenset[str], b: frozenset[str]) -> float:
    return 2 * len(a & b) / (len(a) + len(b)) if a or b else 1.0
