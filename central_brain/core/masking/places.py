"""Passwords that are known by where they stand: in a URL, on a command line, in SQL or in a settings file."""

import re
from collections.abc import Iterator

from central_brain.core.masking.spans import Span, is_reference, matches
from central_brain.core.text import MASK

_NEARBY = 300

# The user, then all that could be a password and a host. That is not consumed: it may hold another URL.
_URL = ("://", r"""(?P<user>[^\s/:"'\[]{0,256}+):(?=(?P<rest>(?:(?!://|\\[nrt"])[^\s"]){1,512}+))""")
_TEMPLATE = r"\{.*\}|<.*>|\*+$|%(?![0-9A-Fa-f]{2})|\$[A-Z{(]|\$[a-z_]+$|\[[A-Za-z _-]+\]$|\.\.\."
_HOST = r"(?:localhost|[\w-]+(?:\.[\w-]+)+|[\w-]+:\d+)(?![^/?#]*@)|[\w-]*+(?:/[\w-]*+)?\?\w+="

_QUOTED = r"""\\?(?P<quote>["'])(?P<quoted>(?:(?!\\?(?P=quote)).|''){1,256}+)\\?(?P=quote)"""
_ARGUMENT = rf"""(?:{_QUOTED}|(?P<bare>(?!-)(?:(?!</)[^\s"'`;|\\]){{1,256}}+))"""
# A line that ends in a backslash goes on.
_OTHER_ARGUMENTS = rf"(?=[ \t])(?:[^\n|;&\\]|\\\r?\n|\\(?!n)){{0,{_NEARBY}}}?[ \t]"
_PASSWORD_OPTIONS = (
    *(
        (client, r"(?:dump|admin|import|check|show|sh|-dump|-admin)?", "-p")
        for client in ("mysql", "mariadb")
    ),
    ("mongo", "(?:sh|dump|restore|import|export)?", "-p ?"),
    ("redis-cli", "", "-a "),
    (" login", "", "-p "),
    ("sqlcmd", "", "-P ?"),
    ("ldap", "(?:search|add|modify|delete|whoami)", "-w "),
    ("zip", "", "-P "),
)
_COMMANDS = (
    *((name, f"{ending}{_OTHER_ARGUMENTS}{flag}{_ARGUMENT}") for name, ending, flag in _PASSWORD_OPTIONS),
    ("sshpass ", f"-p ?{_ARGUMENT}"),
    ("-pass", f"(?:in|out|word)? pass:{_ARGUMENT}"),
    *((f"-{word}pass ", _ARGUMENT) for word in ("store", "key", "-require")),
    ("requirepass ", rf"(?<![^\n]requirepass ){_ARGUMENT}(?= *+(?:[\r\n]|\Z))"),
    ("login ", rf"\S{{1,64}}+\s{{1,16}}+password (?<=\bpassword )(?=\S{{0,64}}\d){_ARGUMENT}"),
    ("assword>", r"(?P<quoted>[^<\s]{1,256}+)</"),
)
# Ports that a container publishes, options of `find`, and the protocols of `gh auth login`.
_NOT_A_PASSWORD = r"[\d.]+(?::\d+)+(?:/\w+)?|3306|27017|rint0?|rune|erm|ath|https|ssh"

_LOGINS = (
    ("-u", rf"(?<![\w-]-u) ?{_ARGUMENT}"),
    (" -", rf"(?:[A-Za-z]{{1,6}}u|U|a) {_ARGUMENT}"),
    ("--", rf"(?:user|proxy-user|auth|basic-auth|creds)[ =]{_ARGUMENT}"),
)
_PROGRAM = r"\b(?:(?P<web>curl|https?(?= |$)|xh)|docker|podman|nerdctl|compose|chown|rsync|scp|sudo|git)\b"

# These are matched against the text in lower case.
_STATEMENTS = (
    ("password", rf"(?<![\w-]password)(?: {{1,8}}[en]?| ?\(| for \S{{1,128}}+ ?= ?){_QUOTED}"),
    ("identified ", rf"(?:with \S{{1,64}}+ )?by {{1,8}}(?:{_QUOTED}|(?P<bare>\w{{1,64}}+)(?=;| [a-z]))"),
)
_ABOUT_AN_ACCOUNT = r"(?i)\b(?:(?:create|alter) (?:user|role|login)|grant .{1,200} to|set password)\b"


def passwords(text: str, lowered: str) -> Iterator[Span]:
    if "@" in text:
        for found in matches((_URL,), text):
            yield from _in_url(found)
    for found in matches(_COMMANDS, text):
        start, end = _value(found)
        if not is_reference(text[start:end]) and not re.fullmatch(_NOT_A_PASSWORD, text[start:end]):
            yield start, end
    for found in matches(_LOGINS, text):
        yield from _after_user(found)
    for found in matches(_STATEMENTS, lowered):
        start, end = _value(found)
        if _is_in_statement(text[start:end], found, text):
            yield start, end


def _value(found: re.Match[str]) -> Span:
    return found.span("quoted" if found["quoted"] else "bare")


def _before(text: str, position: int) -> str:
    return text[max(position - _NEARBY, 0) : position]


def _in_url(found: re.Match[str]) -> Iterator[Span]:
    """A password may hold an `@`, so it ends at the first one that a host follows, or else at the last."""
    user, rest = found["user"], found["rest"]
    ends = [at.start() for at in re.finditer("@(?!sha256:)", rest)]
    if not ends:
        return
    password = rest[: next((end for end in ends if re.match(_HOST, rest[end + 1 :])), ends[-1])]
    if not password or MASK in password or re.match(_TEMPLATE, password):
        return
    if re.search(r"[/?#',)]", password.partition("@")[0]):
        # Then it may be a host, a port and a path that holds an `@`.
        scheme = _before(found.string, found.start())
        is_host = re.search(r"[.@]|^localhost$", user) or scheme.endswith(("http", "https", "ws", "wss"))
        if is_host and re.match(r"(?:\d{1,5}|(?i:port))[/?#',)]", password):
            return
        if "/" in password and ("@" in user or (len(user) == 1 and password[0] == "/")):
            return
    yield found.start("rest"), found.start("rest") + len(password)


def _after_user(found: re.Match[str]) -> Iterator[Span]:
    """The second half of `user:password`, which for other programs is a group or a path."""
    start, end = _value(found)
    user, _, password = found.string[start:end].partition(":")
    password = password if found["quoted"] or "(" in password else password.rstrip("),")
    if not password or password.startswith("//") or is_reference(password) or re.search(r"[\s%(]", user):
        return
    programs = list(re.finditer(_PROGRAM, _before(found.string, found.start())))
    if programs:
        is_login = bool(programs[-1]["web"])
    else:
        is_group = password == user or re.fullmatch(r"[\d:.]+|group|gid|root|staff|nogroup|users", password)
        is_login = not is_group and (found[0].startswith("--") or bool(re.match(r"-u.*:.*\d", found[0])))
    if is_login:
        yield start + len(user) + 1, start + len(user) + 1 + len(password)


def _is_in_statement(value: str, found: re.Match[str], text: str) -> bool:
    """The same words are common in prose, and at the end of a string in code."""
    if is_reference(value) or re.match(r"[\s+,.)?:]", value) or value.lower() == "password":
        return False
    before = _before(text, found.start()).rpartition(";")[2]
    if re.search(_ABOUT_AN_ACCOUNT, before + found[0]):
        return True
    if not found["quoted"]:
        return False
    if text[found.start() : found.start() + 8].isupper() or re.search(r"(?i)\bwith $", before):
        return " " not in value or before.endswith("WITH ")
    return not found[0].startswith("password(") and re.fullmatch(r"(?=.*\d)\S{6,}", value) is not None
