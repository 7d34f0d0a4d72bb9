"""Replacing secrets in text.

Every pattern starts with a literal, which `re` finds quickly, and is compiled only once that literal is seen.
What follows the literal is bounded or consumed, so the time is linear in the text.
"""

import re
from collections.abc import Iterator

MASK = "[masked]"

Span = tuple[int, int]


def _word(prefix: str, rest: str) -> tuple[str, str]:
    """A prefix that must start a word. In raw JSON a word also starts after an escaped line break."""
    return prefix, rf"(?:(?<![A-Za-z0-9_-]{prefix})|(?<=\\[nrt]{prefix})){rest}"


_KEY_LINE = r"[A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
_KEY_BODY = rf"(?:[^-]|-(?!----)){{0,16384}}+-----END {_KEY_LINE}"
_CUT_KEY_BODY = r"(?:(?:\s|\\[nr])*+[A-Za-z0-9+/=]{16,}+)++"
_RANDOM = r"(?=[\w-]{0,64}[A-Z]|[\w-]{0,64}[a-z\d]{20})"

_VENDOR_SECRETS = (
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
_TOKENS = (
    *_VENDOR_SECRETS,
    ("://", r"""[^\s/:@"']{0,256}+:(?![{<*%]|\$[A-Z{(]|\[masked\]@)(?P<secret>[^\s/?"']{1,256})@"""),
)

# These are matched against the text in lower case.
_CREDENTIAL = r"(?P<secret>[\w.~+/-]{8,}+=*)"
_HEADERS = (
    (
        "authorization",
        rf"""[\\"'\]]{{0,3}} ?[:=,][ \\"']{{0,4}}(?P<scheme>(?:bearer|basic|token) )?{_CREDENTIAL}""",
    ),
    ("bearer ", r"(?P<secret>[\w.~+/-]{20,}+=*)"),
)
_PASSWORDS = ("password", "passwd", "passphrase", "_pwd", "db_pass")
_KEY_NAMES = ("api", "access", "secret", "private", "account", "auth", "signing", "encryption", "master")
_AFTER_KEY_NAME = "|".join(f"(?<={name}key)|(?<={name}[_ -]key)" for name in _KEY_NAMES)
_VALUE = (
    r"""(?:[\\"'\]]{0,3}(?P<sign>[ \t]{0,16}(?::=|=>|=(?!=)|:(?!:))[ \t]{0,16})|FLAG)"""
    r"""(?:\\?(?P<quote>["'`])(?P<quoted>(?:(?!\\?(?P=quote)).){1,1024}+)\\?(?P=quote)"""
    r"""|(?P<bare>(?:[^\s"'`,;&\\]|&(?![\w&]{1,32}=|&|\s))++))"""
)
_ASSIGNMENTS = tuple(
    (name, before + _VALUE.replace("FLAG", flag))
    for name, before, flag in (
        *((name, "", f"(?<=--{name}) ") for name in (*_PASSWORDS, "secret", "token")),
        ("key", f"(?:{_AFTER_KEY_NAME})", "(?<=--api-key) "),
    )
)

# Variables, templates, paths, calls and placeholders stand for a secret without being one.
_REFERENCE = (
    r"\$[A-Za-z_{(]|[{<\[(*]|%[\w(]|[~.]{1,2}/|/(?:run|etc|home|var|tmp|Users)/|\.\.\.|…|[A-Za-z_][\w.:?]*+[(\[<]"
    r"|[A-Z]++(?:_[A-Z0-9]++)++$|[A-Za-z_]\w{0,31}+(?:\.[A-Za-z_]\w{0,31}+)++$|(?i:your|x{4})"
)
_ORDINARY = (
    "(?i)none|null|true|false|undefined|string|text|required|optional|missing|invalid|incorrect|expired|empty"
    "|unset|unchanged|changed|hidden|masked|redacted|bytes|boolean|password|passed|failed|disabled|enabled"
)


def mask(text: str) -> tuple[str, int]:
    """The text with each secret replaced by `[masked]`, and how many there were."""
    count = 0
    # A mask changes what its neighbours touch, so look again until nothing is left.
    while spans := sorted(_secrets(text)):
        pieces, position = [], 0
        for start, end in spans:
            if start >= position:
                pieces += [text[position:start], MASK]
                count += 1
            position = max(position, end)
        text = "".join(pieces) + text[position:]
    return text, count


def holds_vendor_secret(text: str) -> bool:
    """Whether the text holds a private key or a token in a vendor's own format, which no test makes up."""
    return any(_matches(_VENDOR_SECRETS, text))


def _secrets(text: str) -> Iterator[Span]:
    for found in _matches(_TOKENS, text):
        yield found.span(found.lastgroup or 0)
    # The dotted capital I is the one letter that grows in lower case, which would shift every position.
    lowered = text.replace("İ", "I").lower()
    for found in _matches(_HEADERS, lowered):
        start, end = found.span("secret")
        if _is_credential(text[start:end], bool(found.groupdict().get("scheme"))):
            yield start, end
    for name, rest in _ASSIGNMENTS:
        for found in _matches(((name, rest),), lowered):
            yield from _assigned(name, found, text)


def _matches(patterns: tuple[tuple[str, str], ...], text: str) -> Iterator[re.Match[str]]:
    for literal, rest in patterns:
        if literal in text:
            yield from re.finditer(re.escape(literal) + rest, text, re.ASCII)


def _is_credential(value: str, has_scheme: bool) -> bool:
    if re.match(_REFERENCE, value):
        return False
    has_digit = re.search(r"\d", value) is not None
    if has_scheme:
        return has_digit or len(value) >= 20 or not value[1:].islower()
    return has_digit and len(value) >= 16


def _assigned(name: str, found: re.Match[str], text: str) -> Iterator[Span]:
    """The value given to a secret's name, unless it reads as code or prose."""
    start, end = found.span("quoted" if found["quote"] else "bare")
    value = text[start:end] if found["quote"] else text[start:end].rstrip(")]}>.:?")
    if len(value) < 4 or MASK[:-1] in value or re.match(_REFERENCE, value) or re.fullmatch(_ORDINARY, value):
        return
    after = text[start + len(value) : start + len(value) + 1]
    if found["quote"]:
        secret = _is_quoted_secret(name, value)
    elif re.fullmatch(r"[A-Za-z_-]+", value):
        in_shell = found["sign"] == "=" and text[found.start() : found.start("sign")].isupper()
        secret = (in_shell or not _is_variable(value, after)) and _is_secret_word(name, value, found, after)
    else:
        secret = name in _PASSWORDS or (len(value) >= 8 and not re.fullmatch(r"[\d.,_]+", value))
        secret = secret and re.search(r"[A-Za-z0-9]", value) is not None
    if secret:
        yield start, start + len(value)


def _is_quoted_secret(name: str, value: str) -> bool:
    if name in _PASSWORDS:
        return value == value.strip() and not re.search(r"(?i)\bpassword\b.* |\s.*\bpassword\b", value)
    if " " in value or len(value) < 8:
        return False
    return name != "token" or len(value) >= 20 or re.search(r"\d", value) is not None


def _is_variable(word: str, after: str) -> bool:
    names = r"(?i:passwd|secret|token|apikey)$|Secret[A-Z]|.*[a-z](?:Password|Secret|Token|Key)$"
    return "_" in word or after in (",", ")") or re.match(names, word) is not None


def _is_secret_word(name: str, word: str, found: re.Match[str], after: str) -> bool:
    """Letters alone are prose, except where a settings line or a shell would have them."""
    if found["sign"] == "=":
        return len(word) >= (6 if name in _PASSWORDS else 12)
    is_setting = (found["sign"] or "").startswith(":") and after in ("", "\r", "\n", "\\")
    return is_setting and len(word) >= (8 if name in _PASSWORDS else 20)
