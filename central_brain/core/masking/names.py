"""Which names hold a secret: `SMTP_PASS` and `SECRET_KEY_BASE` do, and `BYPASS` and `TOKEN_URL` do not."""

import re
from collections.abc import Iterator
from functools import lru_cache

from central_brain.core.masking import values
from central_brain.core.masking.spans import Span, matches
from central_brain.core.masking.values import Kind

# The rest of a name, and then the sign that gives it a value. A space does that for an option.
_ASSIGNED = (
    r"(?P<rest>[\w-]{0,48}+)"
    r"""(?:[\\"'\]]{0,3}(?P<sign>[ \t]{0,16}(?::=|=>|=(?!=)|:(?!:))[ \t]{0,16})| (?=[^\s-]))"""
)
_STEMS = ("pass", "pw", "secret", "token", "key", "_auth", "credential")
_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

# These are matched against a name's words, in lower case and joined by `_`.
_KEY_OF = "api|access|secret|private|account|auth|signing|encryption|master"
_ENDINGS: tuple[tuple[str, Kind], ...] = (
    (r"(?:pass_?word|passwd|pass_?phrase|passcode)$", "password"),
    (r"secret$|" + rf"(?:{_KEY_OF})_?key$", "secret"),
    (r"token$", "token"),
    (r"^(?:pass|pwd?)$", "abbreviation"),
    (r"(?:_|db|pg|ssh|smtp|ftp|mail|sql|redis|root|admin|user|store|key|bind)(?:pass|pwd?)$", "password"),
    (r"(?:^|_)(?:password|passwd|secret)_|._(?:pass|pwd?)_", "maybe password"),
    (r"._key$|api_keys$|(?:^|_)token_|._key_|apikey_|_auth$|credentials?$|secrets$", "maybe key"),
)
# An ending that only says which of several is meant.
_VARIANT = (
    r"(?:_(?:v?\d+|base|b|value|hex|raw|plain|prod|production|stag(?:e|ing)|dev|test|live|local|ci|old|new"
    r"|previous|primary|secondary|backup|admin|root|ro|rw|confirm|confirmation))+$"
)
_ABOUT_A_SECRET = (
    r"_(?:file|path|dir|name|id|ids|arn|ref|url|uri|endpoint|host|type|kind|format|alg|algo|algorithm|hasher"
    r"|encoding|header|field|prefix|pattern|regex|label|env|var|version|policy|fingerprint|sha|digest|checksum"
    r"|length|size|ttl|timeout|expiry|at|date|mode|method|model|provider|user|username|address|alias)(?:_\d+)?$"
    r"|(?:^|_)(?:public|pub|publishable|primary|foreign|sort|partition|cache|idempotency|object|s_3|gpg|row)_key"
    r"|(?:^|_)(?:first|second|third|last|next|final|single|multi|one|two|per|each|render|forward|backward|by"
    r"|low|high|band|must|should|will|can|did|to|is|not|all|tests|checks?|expect|expected|on|n|num|max|min"
    r"|total|count|status|result|ask|proxy|fastcgi|uwsgi|grpc|old|orig|init|current)_(?:pass|pwd)$"
)


def secrets(text: str, lowered: str) -> Iterator[Span]:
    for stem in _STEMS:
        read_to = 0
        for found in matches(((stem, _ASSIGNED),), lowered):
            if found.start() < read_to:
                continue
            start = _name_start(text, found.start())
            name, sign = text[start : found.end("rest")], found["sign"]
            if (sign or name.startswith("--")) and (kind := _kind(name)):
                given = values.Assignment(kind, name, sign or " ", text[max(start - 80, 0) : start])
                secret, read_to = values.read(given, text, found.end())
                if secret:
                    yield secret


def _name_start(text: str, stem: int) -> int:
    before = text[max(stem - 48, 0) : stem]
    start = stem - len(before) + len(before.rstrip(_LETTERS))
    return start + (start < stem and text[start - 1 : start + 1] in ("\\n", "\\r", "\\t"))


@lru_cache(maxsize=1024)
def _kind(name: str) -> Kind | None:
    words = "_".join(re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", name)).lower()
    words = re.sub(_VARIANT, "", words.replace("_v_", "_"))
    kind = next((kind for ending, kind in _ENDINGS if re.search(ending, words)), None)
    if kind and re.search(_ABOUT_A_SECRET, words):
        return "maybe password" if words.endswith(("_pass", "_pwd")) and name.isupper() else None
    # In camel case a pass is nearly always a compiler's or a renderer's.
    return "abbreviation" if kind == "password" and name.endswith("Pass") else kind
