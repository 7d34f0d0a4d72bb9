"""Whether a criterion makes one claim, so that one piece of evidence can settle it."""

import re

_QUOTED = re.compile(r"`[^`]{0,500}`|\"[^\"]{0,500}\"|“[^”]{0,500}”|(?<!\w)'[^']{0,500}'(?!\w)")
_ABBREVIATION = re.compile(
    r"\b(?:e\.g|i\.e|vs|etc|approx|incl|excl|cf|no|max|min|resp|dr|mrs?|ms|st|[a-z]\.[a-z])\.", re.I
)
_BULLET = re.compile(r"^[ \t]*(?:[-*+•]|\d{1,3}[.)])[ \t]+\S", re.M)
_NUMBERED = re.compile(r"(?<!\S)\(?([12ab])\) \S")
_SECOND_SENTENCE = re.compile(r"(?<!\.)[\w)\]%](?:\.\s+\w|[!?]\s+[A-Z])|[。！？]\s*\w")
_SECOND_CLAUSE = re.compile(r"[;；]\s*(?![\w-]{1,40}=)\w")
_NEW_LINE_OF_LIST = re.compile(r"[^\s,]\n[A-Z][a-z]+ ")


def compound_because(claim: str) -> str | None:
    """Why the claim is several claims, or None. Quoted text and code do not count."""
    text = _ABBREVIATION.sub("x", _QUOTED.sub("x", claim))
    markers = set(_NUMBERED.findall(text))
    if len(_BULLET.findall(text)) > 1 or {"1", "2"} <= markers or {"a", "b"} <= markers:
        return "it is a list"
    if len(_NEW_LINE_OF_LIST.findall(text)) > 1:
        return "it is a list"
    if _SECOND_CLAUSE.search(text):
        return "it joins clauses with a semicolon"
    if _SECOND_SENTENCE.search(_BULLET.sub("x", text)):
        return "it has several sentences"
    return None
