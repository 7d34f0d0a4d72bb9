"""Stems for languages other than English, which the full-text index stems by itself.

A stored text's language is told by its alphabet or its small words. A query is too short for that, so it is
stemmed in each language that the ledger holds.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache

_ALPHABETS = {
    "greek": ("\u0370", "\u03ff"),
    "russian": ("\u0400", "\u04ff"),
    "armenian": ("\u0530", "\u058f"),
    "arabic": ("\u0600", "\u06ff"),
    "hindi": ("\u0900", "\u097f"),
    "tamil": ("\u0b80", "\u0bff"),
}
_SMALL_WORDS = {
    "danish": "af alle den det efter er fra hvad hvor ikke jeg med og på skal som til ved vi",
    "dutch": "aan als bij dat de een en geen het hoe met moet naar niet nooit op van voor waar wat wij "
    "worden wordt zijn",
    "finnish": "aina ei että ja jos kanssa koska kun mikä missä miten mutta ovat tai tämä täytyy vain",
    "french": "au aux avec ce dans de des doit du en est et il jamais la le les ne nous où par pas pour que "
    "quel qui sont sur un une",
    "german": "auf aus bei das dem den der des die ein eine einen für im immer ist mit muss nach nicht nie "
    "nur sind und von welche werden wie wir wird wo zu zum",
    "hungarian": "az csak egy és hogy hol kell lehet mindig nem vagy van",
    "indonesian": "adalah dan dari dengan di harus ini itu ke pada tidak untuk yang",
    "italian": "alla che come con dei del della di dove gli il la le nel nella non per sono un una viene è",
    "norwegian": "alle av den det er etter fra hva hvor ikke jeg med og på skal som til ved vi",
    "portuguese": "ao com como da das de dos em está na não nunca onde os para por que são se um uma é",
    "romanian": "care cu de din este în la nu pe pentru se sunt și trebuie",
    "russian": "в где для до за и из или к как какая какой когда мы на не о от по почему при с у что это",
    "spanish": "al con cómo de del dónde el en es está la las los nunca para por que qué se son un una y",
    "swedish": "alla att av den det efter från för hur inte med måste och på ska som till var vi är",
    "turkish": "asla bir bu değil gibi her için ile nasıl nerede olarak sonra ve veya",
}
_OWN_LETTERS = {"ß": "german", "ñ": "spanish", "ã": "portuguese", "ğ": "turkish", "ı": "turkish"}
_MARK = "\ue001"
"""No word holds this private-use character, so a stem is never taken for one."""
_SAMPLE = 400


def languages(words: Sequence[str], english: frozenset[str]) -> list[str]:
    """Those of a text: one for each other alphabet, and at most one written in Latin letters."""
    letters = {letter for word in words if not word.isascii() for letter in word}
    found = [name for name, (low, high) in _ALPHABETS.items() if any(low <= each <= high for each in letters)]
    seen = set(words[:_SAMPLE])
    votes = Counter(name for word in seen & _spoken_in().keys() for name in _spoken_in()[word])
    votes.update(name for letter, name in _OWN_LETTERS.items() if letter in letters)
    latin = [(count, name) for name, count in votes.items() if name not in _ALPHABETS]
    count, name = max(latin, default=(0, ""))
    # One small word alone may be a name or an abbreviation, unless there are accents beside it.
    is_enough = count >= (1 if any("\u00c0" <= each <= "\u024f" for each in letters) else 2)
    return [*found, name] if is_enough and count > len(seen & english) else found


def small_words_among(words: Sequence[str], english: frozenset[str]) -> list[str]:
    """The words that say nothing of a text's subject, if its language can be told."""
    return [word for name in languages(words, english) for word in _SMALL_WORDS.get(name, "").split()]


def of(words: Sequence[str], language: str) -> list[str]:
    """The marked stems of those words that are in the language's alphabet."""
    low, high = _ALPHABETS.get(language, ("a", "\u024f"))
    if not (own := [word for word in words if low <= word[0] <= high]):
        return []
    import snowballstemmer

    return [_MARK + stem for stem in snowballstemmer.stemmer(language).stemWords(own)]


@cache
def _spoken_in() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for language, words in _SMALL_WORDS.items():
        for word in words.split():
            found.setdefault(word, []).append(language)
    return found
