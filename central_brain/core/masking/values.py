"""Whether the value given to a secret's name is a secret, or is code, prose or part of a longer name."""

import re
from typing import Literal, NamedTuple

from central_brain.core.masking.spans import Span, is_reference

Kind = Literal["password", "abbreviation", "secret", "token", "maybe password", "maybe key"]
"""What the name says. An abbreviation, such as `pass` or `pwd`, has other meanings too."""

_QUOTED = r"""\\?(?P<quote>["'`])(?P<value>(?:(?!\\?(?P=quote)).){1,1024}+)\\?(?P=quote)"""
_BARE = r"""(?P<value>(?:[^\s"'`,;&\\]|&(?![\w&]{1,32}=|&|\s))++)"""
_IN_SHELL = r"""(?P<value>(?:[^\s"'`,;&\\]|[&,](?![\w&]{1,32}=|[&\s"'\\]|\Z))++)"""
_IN_CONNECTION_STRING = r"""(?P<value>\{[^}\n]{0,128};[^}\n]{0,128}\}|[^\s;"'`\\][^\n;"'`\\]{0,128}+)(?=;)"""
_SETTING = "(?:server|host|source|database|catalog|uid|user|username|id|dsn|port)="
_ORDINARY = (
    "(?i)none|null|true|false|undefined|string|text|required|optional|missing|invalid|incorrect|expired|empty"
    "|unset|unchanged|changed|hidden|masked|redacted|bytes|boolean|password|passed|failed|disabled|enabled"
)
_VARIABLE = r"(?i:passwd|secret|token|apikey)$|Secret[A-Z]|.*[a-z](?:Password|Secret|Token|Key|Pass|Pwd)$"
_CALL = r"[A-Za-z_][\w.:?]*+[(\[<]"
# Letters of both cases, a serial number, or a word with digits for letters.
_GENERATED = r"(?=(?:[a-z]*+[A-Z]){7})(?=.*[a-z])[A-Za-z]{20,}$|(?:[A-Z0-9]{4,}+-){3}|[a-z]++\d[a-z]++\d[a-z]"
_PATH = r"/[\w./@ -]*$|[A-Za-z]:(?:[/\\]|$)"

_UNIT = r"(?:char(?:acter)?|byte|bit|digit|letter|word|sec(?:ond)?|min(?:ute)?|hour|day|week|month|year)s?"
_TERM = (
    r"(?i:(?:sha|base|utf|argon|pbkdf|oauth|[her]s|aes|rsa|md|x\.?|uuid-?v?|ed|u?int|v|rfc)-?\d+(?:id?)?|2fa)"
)
_DESCRIPTION = (
    rf"\d{{1,4}}(?:[-–/]\d{{1,4}})?\+?(?:[smhd]?-[a-z]{{3,}}|[- ]?{_UNIT}(?:-[a-z]+)*)(?![\w@#$%^&*!-])"
    rf"|\d{{1,3}}(?:[-–]\d{{1,3}}\+?|\+|-\w+-[a-z-]+) [a-z]"
    rf"|{_TERM}(?:[-/+](?:{_TERM}|[A-Za-z]+))*+(?:[\s,.;)]|$)"
    r"|[A-Za-z]+-(?:[a-z]+ed|(?:in)?sensitive|only|free|time|use|specific)(?:[\s,.;)]|$)"
    r"|(?:[A-Za-z][a-z]*+|[A-Z]++)(?:/(?:[a-z]++|[A-Z]++))++,? [a-z]|[A-Za-z][a-z]++[!’]s? [A-Za-z]"
    r"|(?:min|max|minimum|maximum|at-least|at-most|up-to)(?:-[a-z]+)*-\d{1,4}\b"
    r"|(?:[\w-]++/)++[\w-]++\.(?:md|rst|txt|json|ya?ml|toml|py|[jt]sx?|go|rs|rb|java)\b"
    r"|e\.g\.|i\.e\.|https?://|\d{4}-\d\d-\d\d"
)
_WORDS = r"(?:[A-Z]?[a-z]++(?:[A-Z][a-z]++)*+(?:\d{1,4}[a-z]?)?+|\d{1,4})"
_SCRIPT_NAME = rf"{_WORDS}(?:[-_:.]{_WORDS})*+"
_BEFORE_A_SCRIPT = (
    r"(?:[\w :]:|\b(?:run|run-script|yarn|pnpm|bun|rake|rails|task|artisan|make|composer|nx) )$"
)


class Assignment(NamedTuple):
    kind: Kind
    name: str
    sign: str
    before: str

    @property
    def in_shell(self) -> bool:
        return self.sign == "=" and self.name.isupper()


def read(given: Assignment, text: str, start: int) -> tuple[Span | None, int]:
    """The secret that begins at `start`, if there is one, and how far the text need not be read again."""
    if found := re.compile(_QUOTED).match(text, start):
        return found.span("value") if _is_quoted_secret(given, found["value"]) else None, start
    if given.sign == "=" and given.kind in ("password", "abbreviation"):
        if _is_in_connection_string(given, text[start : start + 160]):
            found = re.compile(_IN_CONNECTION_STRING).match(text, start) or re.compile(_BARE).match(
                text, start
            )
        if found and (value := found["value"]):
            is_secret = ";" in value or not (is_reference(value) or re.fullmatch(_ORDINARY, value))
            return found.span() if is_secret else None, found.end()
    if not (found := re.compile(_IN_SHELL if given.in_shell else _BARE).match(text, start)):
        return None, start
    value = _trimmed(found["value"])
    end = start + len(value)
    after = text[end : end + 120].partition("\n")[0]
    return (start, end) if _is_bare_secret(given, value, after) else None, found.end()


def _is_in_connection_string(given: Assignment, rest: str) -> bool:
    if re.search(rf"(?i)\b{_SETTING}[^;\n]*; ?$", given.before):
        return True
    return given.name in ("Pwd", "Password") and bool(
        re.match(rf"(?i)[^\s;]+;(?: ?{_SETTING}|[\s\"']|$)", rest)
    )


def _trimmed(value: str) -> str:
    """Without the punctuation of the sentence or the brackets around it."""
    inner = value.rstrip(")]}>.:?")
    return value[: len(inner) + ("[" in inner and "]" not in inner and value[len(inner) :][:1] == "]")]


def _cannot_be_secret(given: Assignment, value: str) -> bool:
    if len(value) < 4 or is_reference(value) or re.fullmatch(_ORDINARY, value):
        return True
    return (
        given.name.lower().endswith("pwd") and given.kind == "abbreviation" and bool(re.match(_PATH, value))
    )


def _looks_generated(given: Assignment, value: str) -> bool:
    """For a name that only may hold a secret, the value must look like one."""
    if len(value) < (8 if given.kind == "maybe password" else 12) or re.search(r"\s|://|^/\w+/", value):
        return False
    if given.kind == "maybe password" and given.name.isupper():
        return re.search(r"[a-z]\d|\d[a-zA-Z]|[a-z]{12}", value) is not None
    if value == given.name:  # As in `exports.X509KeyUsage = X509KeyUsage`.
        return False
    runs = re.findall(r"[A-Za-z0-9]{8,}", value)
    if given.name.isupper() and re.match(_GENERATED, value):
        return True
    least = 2 if given.name.isupper() else 3
    return any(len(re.findall(r"\d+|[A-Za-z]+", run)) >= least for run in runs)


def _is_quoted_secret(given: Assignment, value: str) -> bool:
    if _cannot_be_secret(given, value) or re.fullmatch(
        r"[A-Za-z_][\w.:]*+\(.*\)|\w++[\[<][A-Za-z]+[\]>]", value
    ):
        return False
    if " " in value and re.match(_DESCRIPTION, value):
        return False
    if given.kind == "password":
        return value == value.strip() and not re.search(r"(?i)\bpassword\b.* |\s.*\bpassword\b", value)
    if given.kind.startswith("maybe"):
        return _looks_generated(given, value)
    if given.kind == "abbreviation":
        return len(value) >= 6 and not re.search(r" |://|^[^A-Za-z]*$", value)
    if " " in value or len(value) < 8:
        return False
    return given.kind != "token" or len(value) >= 20 or re.search(r"\d", value) is not None


def _is_bare_secret(given: Assignment, value: str, after: str) -> bool:
    if _cannot_be_secret(given, value) or _is_code(given, value, after) or _is_prose(given, value, after):
        return False
    if given.kind.startswith("maybe"):
        return _looks_generated(given, value)
    if given.kind == "abbreviation" and not given.in_shell:
        is_verdict = given.sign != "=" and not given.name.islower() and given.name.lower() == "pass"
        is_mixed = re.search(r"[A-Za-z]", value) and re.search(r"[\d!@#]", value)
        if is_verdict or not is_mixed or re.match(r"(?i)test|[\d.]+[a-z%]{1,2}$|.*\.[a-z]{1,4}\b", value):
            return False
    if re.fullmatch(r"[A-Za-z_-]+", value):
        return _is_secret_word(given, value, after[:1])
    if not re.search(r"[A-Za-z0-9]", value):
        return False
    if re.fullmatch(r"[\d.,_]+", value):
        return given.kind == "password"
    return given.kind in ("password", "abbreviation") or len(value) >= 8


def _is_code(given: Assignment, value: str, after: str) -> bool:
    """A call, an index or a type, as opposed to a password that holds a bracket."""
    opening = re.match(rf"{_CALL}|\[", value)
    if not opening:
        return False
    if (after[:1] in ("'", '"', "\\") and value[-1] in "([<") or re.search(r"[.:?_]", opening[0]):
        return True
    if opening[0][-1] != "[":
        return not (given.in_shell and re.search(r"\d", value) and not re.search(r"[)>]", value + after))
    if "]" not in value:
        return value[-1] == "[" or after[:1] == "," or "]" in after
    return not (
        given.in_shell or re.search(r"\][\w!@#]|^[A-Za-z]+\d+[A-Za-z]+\[|\[[A-Za-z]*\d+[A-Za-z]", value)
    )


def _is_prose(given: Assignment, value: str, after: str) -> bool:
    """A description of the secret, or the rest of a script's name, as in `test:token:unit`."""
    if given.sign.strip() != ":":
        return False
    among_scripts = (
        ":" in value or after.startswith(('":', '\\":')) or re.search(_BEFORE_A_SCRIPT, given.before)
    )
    if given.sign == ":" and among_scripts and re.fullmatch(_SCRIPT_NAME, value):
        return True
    return re.match(_DESCRIPTION, value[:80] + after) is not None


def _is_secret_word(given: Assignment, word: str, after: str) -> bool:
    """Letters alone are a variable or prose, except where a settings line or a shell would have them."""
    if not given.in_shell and ("_" in word or after in (",", ")") or re.match(_VARIABLE, word)):
        return False
    is_password = given.kind in ("password", "abbreviation")
    if given.sign == "=":
        return len(word) >= (6 if is_password or (given.in_shell and given.kind == "secret") else 12)
    is_setting = given.sign.startswith(":") and after in ("", "\r", "\\")
    return is_setting and len(word) >= (8 if is_password else 20)
