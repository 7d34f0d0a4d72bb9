"""Secrets with a shape of their own: vendors' tokens, private keys and credentials in headers."""

import re
from collections.abc import Iterable, Iterator

from central_brain.core.masking.spans import Span, is_reference, matches


def _word(prefix: str, rest: str) -> tuple[str, str]:
    """A prefix that must start a word. In raw JSON a word also starts after an escaped line break."""
    return prefix, rf"(?:(?<![A-Za-z0-9_-]{prefix})|(?<=\\[nrt]{prefix})){rest}"


_KEY_LINE = r"[A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
_KEY_BODY = rf"(?:[^-]|-(?!----)){{0,16384}}+-----END {_KEY_LINE}"
_CUT_KEY_BODY = r"(?:(?:\s|\\[nr])*+[A-Za-z0-9+/=]{16,}+)++"
_RANDOM = r"(?=[\w-]{0,64}[A-Z]|[\w-]{0,64}[a-z\d]{20})"

# Guards compare files with the texts that the first release masked by these, so this list never changes.
FIRST_VENDORS = (
    ("-----BEGIN ", rf"{_KEY_LINE}(?:{_KEY_BODY}|{_CUT_KEY_BODY})"),
    _word("eyJ", r"[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*"),
    _word("sk-", rf"{_RANDOM}[\w-]{{20,}}"),
    _word("gh", r"[pousr]_[A-Za-z0-9]{20,}"),
    ("ghp_", r"[A-Za-z0-9]{36,}"),
    ("github_pat_", r"\w{22,}"),
    ("glpat-", r"[\w-]{20,}"),
    ("AKIA", r"[A-Z0-9]{16}"),
    _word("ASIA", r"[A-Z0-9]{16}\b"),
    _word("AIza", r"[\w-]{35,}"),
    ("GOCSPX-", r"[\w-]{20,}"),
    ("ya29.", r"[\w-]{20,}"),
    ("xox", r"[abeprs]-\d[A-Za-z0-9-]{9,}"),
    ("xapp-", r"\d-[A-Za-z0-9-]{10,}"),
    ("hooks.slack.com/services/", r"(?P<secret>T[A-Za-z0-9/]{20,})"),
    *((f"{kind}_{mode}_", r"[A-Za-z0-9]{16,}") for kind in ("sk", "rk") for mode in ("live", "test")),
    ("whsec_", r"[A-Za-z0-9+/]{24,}"),
    _word("npm_", r"[A-Za-z0-9]{36,}"),
    ("pypi-AgE", r"[\w-]{30,}"),
    _word("hf_", r"[A-Za-z0-9]{30,}"),
    _word("gsk_", r"[A-Za-z0-9]{40,}"),
    _word("xai-", r"[A-Za-z0-9]{40,}"),
    _word("SG.", r"[\w-]{20,}+\.[\w-]{30,}"),
    ("dop_v1_", r"[a-f0-9]{40,}"),
    ("shpat_", r"[a-f0-9]{32,}"),
    ("lin_api_", r"[A-Za-z0-9]{30,}"),
    ("dckr_pat_", r"[\w-]{20,}"),
    ("AGE-SECRET-KEY-1", r"[A-Z0-9]{40,}"),
)
_VENDORS = (*FIRST_VENDORS,)
"""A new vendor's token is added here."""

# These are matched against the text in lower case.
_CREDENTIAL = r"(?P<secret>[\w.~+/-]{8,}+=*)"
_HEADERS = (
    (
        "authorization",
        rf"""[\\"'\]]{{0,3}} ?[:=,][ \\"']{{0,4}}(?P<scheme>(?:bearer|basic|token) )?{_CREDENTIAL}""",
    ),
    ("bearer ", r"(?P<secret>[\w.~+/-]{20,}+=*)"),
)


def of_vendors(text: str, vendors: Iterable[tuple[str, str]] = _VENDORS) -> Iterator[Span]:
    for found in matches(vendors, text):
        yield found.span(found.lastgroup or 0)


def in_headers(text: str, lowered: str) -> Iterator[Span]:
    for found in matches(_HEADERS, lowered):
        start, end = found.span("secret")
        if _is_credential(text[start:end], bool(found.groupdict().get("scheme"))):
            yield start, end


def _is_credential(value: str, has_scheme: bool) -> bool:
    if is_reference(value):
        return False
    has_digit = re.search(r"\d", value) is not None
    if has_scheme:
        return has_digit or len(value) >= 20 or not value[1:].islower()
    return has_digit and len(value) >= 16
