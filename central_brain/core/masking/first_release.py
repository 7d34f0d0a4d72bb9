"""Masking as the first release did it. Guards compare files with the texts that it stored: never edit it."""

import re
from collections.abc import Iterator

from central_brain.core.masking import tokens
from central_brain.core.masking.spans import Span, lower, matches, replace
from central_brain.core.text import MASK

_URL = ("://", r"""[^\s/:@"']{0,256}+:(?![{<*%]|\$[A-Z{(]|\[masked\]@)(?P<secret>[^\s/?"']{1,256})@""")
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


def mask(text: str) -> str:
    return replace(text, _secrets)[0]


def _secrets(text: str) -> Iterator[Span]:
    lowered = lower(text)
    yield from tokens.of_vendors(text, tokens.FIRST_VENDORS)
    yield from tokens.in_headers(text, lowered)
    yield from (found.span("secret") for found in matches((_URL,), text))
    for name, rest in _ASSIGNMENTS:
        for found in matches(((name, rest),), lowered):
            yield from _assigned(name, found, text)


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
