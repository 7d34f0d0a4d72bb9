"""The words of a text, split the same way for what is stored and for what is asked."""

import re
from math import log

_STOP_TEXT = """a about am an and any are as at be been being but by can could d did do does for from had has
have he her him his how i if in into is it its ll m me my of on or our please re s she should so t than that
the their them then there these they this those to us ve was we were what when where which who whom why will
with would you your"""
STOP_WORDS = frozenset(_STOP_TEXT.split())

# Scripts that put no space between words: Thai to Khmer, kana, Han and Hangul.
_UNSPACED = (
    ("\u0e00", "\u0eff"),
    ("\u1000", "\u109f"),
    ("\u1780", "\u17ff"),
    ("\u3005", "\u30ff"),
    ("\u3400", "\u9fff"),
    ("\uac00", "\ud7af"),
    ("\U00020000", "\U000323af"),
)
_SEPARATORS = {code: " " for code in range(128) if not chr(code).isalnum()}
_LONGEST = 80
_UNWRITTEN = 30  # Imagined documents, without which every word of a small ledger would seem common.


def listed(text: str) -> frozenset[str]:
    """A list of words that is written with spaces between them."""
    return frozenset(text.split())


def split(text: str, *, stored: bool = False) -> list[str]:
    """Lower-case words in order. An identifier is followed by its parts, and unspaced text becomes pairs.

    Stored text also gets each unspaced character alone, so that a word of one character can be found.
    """
    if not text.isascii():
        from unicodedata import normalize

        text = normalize("NFKC", text)
    if "++" in text or "#" in text:
        text = re.sub(r"\b([cCfFgG])(\+\+|#(?!\w))", _spell_language, text)
    found: list[str] = []
    for chunk in text.translate(_SEPARATORS).split():
        if not chunk.isascii():
            found += _beyond_ascii(chunk, stored)
        elif chunk.islower() and chunk.isalpha():
            found.append(chunk[:_LONGEST])
        else:
            found += _with_parts(chunk)
    return found


def terms(text: str) -> list[str]:
    """The distinct words of a query that say what it is about."""
    return [word for word in dict.fromkeys(split(text)) if word not in STOP_WORDS]


def rarity(held_by: int, total: int) -> float:
    """About 1 for a word that one document holds, and less for a common one."""
    return log(1 + (total + _UNWRITTEN) / max(held_by, 1)) / log(1 + total + _UNWRITTEN)


def _spell_language(match: re.Match[str]) -> str:
    return match[1].lower() + ("sharp " if match[2] == "#" else "plusplus ")


def _with_parts(word: str) -> list[str]:
    whole = word[:_LONGEST].casefold()
    if len(word) > _LONGEST or word.isdigit():
        return [whole]
    if not word.isalpha():
        letters = word.rstrip("0123456789")
        if letters.isalpha() and len(word) - len(letters) >= 3:
            return [whole, word[len(letters) :]]
    if not word.isascii() or word.isupper() or word[1:].islower():
        return [whole]
    parts = re.findall(r"[A-Z]?[a-z]+\d*|[A-Z][A-Z\d]*(?![a-z])", word)
    return [whole, *(part.lower() for part in parts if len(part) > 1)] if len(parts) > 1 else [whole]


def _beyond_ascii(chunk: str, stored: bool) -> list[str]:
    from itertools import groupby

    found: list[str] = []
    for script, characters in groupby(chunk, _script):
        run = "".join(characters)
        if script == "spaced":
            found += _with_parts(run)
        elif script == "unspaced":
            found += [run[at : at + 2] for at in range(len(run) - 1)]
            if stored or len(run) == 1:
                found += run
    return found


def _script(character: str) -> str | None:
    from unicodedata import category

    if category(character)[0] not in "LNM" or "\ufe00" <= character <= "\ufe0f":
        return None
    if character >= "\u0e00" and any(first <= character <= last for first, last in _UNSPACED):
        return "unspaced"
    return "spaced"


def scope_token(project_id: int | None, kind: str) -> str:
    """Marks a document's project and kind in the index. No query can hold its private-use first character."""
    return f"\ue000{kind[0]}{project_id or 0}"
