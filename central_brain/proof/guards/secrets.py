"""Masking a file as its stored text was masked, so that a change of rules is not taken for an edit.

Texts are stored by the digest of the file and shared between goals, so nothing says which rules made one.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from itertools import pairwise

from central_brain.core.masking import first_release, mask
from central_brain.core.text import MASK
from central_brain.proof.guards.trees import digest

_WORD = re.compile(r"\w+")


def hidden_words(text: str, shown: str) -> list[str]:
    """Marks of the words that masking hid: enough to notice an edit, too short to give one away.

    They cover what the first release hid too, since a text that it stored is not stored again.
    """
    return sorted(_marks(text, shown) | _marks(text, first_release.mask(text)))


def _marks(text: str, shown: str) -> set[str]:
    if text == shown:
        return set()
    lost = Counter(_WORD.findall(text)) - Counter(_WORD.findall(shown))
    return {digest(word.encode())[:3] for word in lost}


class Masking:
    def __init__(self, edited: Callable[[], Iterable[tuple[str, str]]]) -> None:
        """`edited` gives each edited file's stored text and its text now."""
        self._edited = edited
        self.forms = lru_cache(maxsize=16)(self._forms)
        self.looks_elsewhere = 0
        """How often an answer depended on other files."""

    def like(self, stored: str | None, text: str) -> str:
        """Where the stored text does not tell, the other files do: a test may have come from one of them."""
        forms = self.forms(text)
        if len(set(forms)) == 1:
            return forms[0]
        missing = _missing([stored or ""], [forms])
        if (
            len(best := {form for form, lost in zip(forms, missing, strict=True) if lost == min(missing)})
            == 1
        ):
            return best.pop()
        self.looks_elsewhere += 1
        return forms[min(range(len(forms)), key=lambda rules: (missing[rules], self._missing_overall[rules]))]

    def still_hides(self, text: str, marks: Iterable[str]) -> bool:
        """Whether each marked word is still there, or went to another file with its test."""
        gone = set(marks) - self._any_marks(text)
        self.looks_elsewhere += bool(gone)
        return not gone or gone <= self._marks_overall

    def _any_marks(self, text: str) -> set[str]:
        return {mark for shown in set(self.forms(text)) for mark in _marks(text, shown)}

    @cached_property
    def _marks_overall(self) -> set[str]:
        """Of the files that gained something to hide."""
        return {
            mark
            for stored, now in self._edited()
            if any(
                new.count(MASK) > old.count(MASK)
                for old, new in zip(self.forms(stored), self.forms(now), strict=True)
            )
            for mark in self._any_marks(now)
        }

    @staticmethod
    def _forms(text: str) -> tuple[str, ...]:
        """By today's rules, which win a tie, by the first release's, and by both, as after an import."""
        today, first = mask(text)[0], first_release.mask(text)
        return today, first, today if first in (text, today) else mask(first)[0]

    @cached_property
    def _missing_overall(self) -> list[int]:
        pairs = list(self._edited())
        return _missing([stored for stored, _ in pairs], [self.forms(now) for _, now in pairs])


def _missing(stored: list[str], forms: list[tuple[str, ...]]) -> list[int]:
    """For each set of rules, how much of the stored texts is not in the files. Layout does not count."""
    wanted = _phrases(stored)
    return [(wanted - _phrases(texts)).total() for texts in zip(*forms, ("", "", ""), strict=True)]


def _phrases(texts: Iterable[str]) -> Counter[tuple[str, str]]:
    return Counter(pair for text in texts for pair in pairwise(_WORD.findall(text)))
