"""Tokens and statements of JavaScript, TypeScript, Go and Rust, free of layout and comments."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_COMMON = r"""(?P<gap>\s+|//[^\n]*|/\*.*?\*/)|%s|\w+|=>|\S"""
_DOUBLE = r'"(?:\\.|[^"\\])*"'
_STRINGS = {
    "js": r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`""",
    "go": _DOUBLE + r"|`[^`]*`|'(?:\\.|[^'\\\n])+'",
    "rust": r'b?r(?P<fence>#*)".*?"(?P=fence)|' + _DOUBLE + r"|'(?:\\.[^'\n]*|[^'\\\n])'",
}
_REGEX = re.compile(r"/(?![>*/])(?:\\.|\[(?:\\.|[^]\\\n])*\]|[^/\\\n[])+/")
_JSX_TEXT = re.compile(r"[^<{]+")
_BEFORE_REGEX = frozenset("(,=:[!&|?{;") | {"=>", "return"}
_OPEN, _CLOSE = ("(", "[", "{"), (")", "]", "}")
_CONTINUES = frozenset("=,.+-*&|?:<") | {"=>"}
_CONTINUATION = frozenset(".,?:&|=+`") | {"=>", "else", "catch", "finally", "from", "{"}


class Token(NamedTuple):
    value: str
    start: int
    end: int
    opens_line: bool


class _Markup:
    """Follows JSX, in whose text a quote, a slash or a bracket is no code."""

    def __init__(self) -> None:
        self.open: list[str] = []

    def text(self, source: str, position: int) -> re.Match[str] | None:
        return _JSX_TEXT.match(source, position) if self.open[-1:] == ["text"] else None

    def see(self, value: str, previous: str, following: str) -> None:
        inside = self.open[-1] if self.open else "code"
        if value == "<" and inside == "text" and following == "/":
            self.open[-1] = "closing"
        elif value == "<" and (inside == "text" or (inside == "code" and previous in _BEFORE_REGEX)):
            self.open += ["tag"] if following.isalpha() or following == ">" else []
        elif value == ">" and inside in ("tag", "closing"):
            self.open[-1:] = ["text"] if inside == "tag" and previous != "/" else []
        elif value == "{" and self.open:
            self.open.append("code")
        elif value == "}" and self.open:
            self.open.pop()


def tokenize(text: str, language: str, jsx: bool = False) -> list[Token] | None:
    """None when the brackets do not balance."""
    return (_tokenize(text, language, _Markup()) if jsx else None) or _tokenize(text, language, None)


def _tokenize(text: str, language: str, markup: _Markup | None) -> list[Token] | None:
    pattern = re.compile(_COMMON % _STRINGS[language], re.S)
    tokens: list[Token] = []
    position, fresh, depth = 0, True, 0
    while found := pattern.match(text, position):
        if markup and (words := markup.text(text, position)):
            if shown := " ".join(words[0].split()):
                tokens.append(Token(f'"{shown}"', position, words.end(), False))
            found = words
        elif found["gap"]:
            fresh = fresh or "\n" in found[0]
        else:
            if language == "js" and found[0] == "/" and tokens and tokens[-1].value in _BEFORE_REGEX:
                found = _REGEX.match(text, position) or found
            value = found[0]
            if language == "js" and len(value) > 1 and value[0] in "'\"":
                value = '"' + value[1:-1].replace("\\'", "'").replace('\\"', '"') + '"'
            depth += (value in _OPEN) - (value in _CLOSE)
            if depth < 0:
                return None
            if markup:
                markup.see(value, tokens[-1].value if tokens else ";", text[found.end() : found.end() + 1])
            tokens.append(Token(value, position, found.end(), fresh))
            fresh = False
        position = found.end()
    return None if depth or (markup and markup.open) else tokens


def statements(tokens: list[Token], language: str) -> Iterator[list[Token]]:
    start = depth = 0
    for index, token in enumerate(tokens):
        depth += (token.value in _OPEN) - (token.value in _CLOSE)
        next_token = tokens[index + 1] if index + 1 < len(tokens) else None
        if depth == 0 and (
            next_token is None or _ends(tokens[start : start + 2], token, next_token, language)
        ):
            if index > start or token.value != ";":
                yield tokens[start : index + 1]
            start = index + 1


def _ends(head: list[Token], token: Token, next_token: Token, language: str) -> bool:
    if token.value == ";":
        return True
    if language == "rust":
        inner_attribute = [part.value for part in head] == ["#", "!"] and token.value == "]"
        return inner_attribute or (token.value == "}" and next_token.value not in (";", "."))
    return next_token.opens_line and token.value not in _CONTINUES and next_token.value not in _CONTINUATION


def closers(tokens: list[Token]) -> dict[int, int]:
    """For the position of each opening bracket, that of its closing one."""
    found, waiting = {}, []
    for at, token in enumerate(tokens):
        if token.value in _OPEN:
            waiting.append(at)
        elif token.value in _CLOSE and waiting:
            found[waiting.pop()] = at
    return found


def body(tokens: list[Token]) -> tuple[int, int] | None:
    """Where the last pair of braces opens and closes."""
    close = next((at for at in reversed(range(len(tokens))) if tokens[at].value == "}"), 0)
    depth = 0
    for at in range(close, -1, -1):
        depth += (tokens[at].value == "}") - (tokens[at].value == "{")
        if depth == 0:
            return (at, close) if at < close else None
    return None


def spelled(tokens: list[Token]) -> str:
    """One spelling for all that a formatter may choose between."""
    values = [token.value for token in tokens if token.value != ";"]
    kept: list[str] = []
    for value in values:
        if value in _CLOSE and kept[-1:] == [","]:
            kept.pop()
        if value == "=>" and kept[-3:-2] == ["("] and kept[-1] == ")":
            kept[-3:] = [kept[-2]]
        kept.append(value)
    return " ".join(kept)
