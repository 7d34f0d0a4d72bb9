"""The same signs in JavaScript, TypeScript, Go and Rust, read from their tokens."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from central_brain.proof.rules.guards import tokens
from central_brain.proof.rules.suspects.findings import Finding, Kind
from central_brain.proof.rules.suspects.literals import Branch, Example, Examples, Value

_STRING = r'"(?:\\.|[^"\\])*+"|`[^`$]*+`'
_LITERAL = rf"(?:{_STRING}|(?:- )?(?<!\w)\d\w*+(?: \. \d+)?|\b(?:true|false|null|nil|undefined|None)\b)"
_ANSWER = (
    rf"(?:(?:Some|Ok|String : : from) \( )?({_LITERAL})(?: \))?(?: \. (?:to_string|into|to_owned) \( \))?"
)
_EQUALS = r"(?:= = =|= =|! = =|! =)"
_RUNNERS = {
    "js": re.compile(
        r'(?:env (?:\? )?\. |env \[ ")(?:JEST_WORKER_ID|VITEST\w*|NODE_TEST_CONTEXT)\b'
        r'|"(?:JEST_WORKER_ID|VITEST\w*|NODE_TEST_CONTEXT)" in\b'
        r"|\{[\w ,]*\b(?:JEST_WORKER_ID|VITEST)\b[\w ,]*\} = process"
        rf'|"?\b(?:NODE_ENV|MODE|npm_lifecycle_event)(?:" \])? {_EQUALS} "test"'
        rf'|"test" {_EQUALS} [\w .]*NODE_ENV'
        r"|typeof (?:global(?:This)? \. )?(?:jest|vi|describe)\b|\b__vitest_\w+"
        r"|global(?:This)? \. (?:jest|vi)\b"
        r'|\. (?:argv|execArgv|stack)\b[^;{]{0,80}?(?:jest|vitest|mocha|--test|\.test\.|\.spec\.)[^" ]*'
    ),
    "go": re.compile(
        r'testing \. Testing \( \)|flag \. Lookup \( "test\.\w+"'
        r'|os \. Args\b[^{]{0,60}?"(?:\.test|-test\.)[^"]*"'
    ),
    "rust": re.compile(r"cfg ! \( (?:not \( )?test \)|# \[ cfg \( not \( test \) \) \]"),
}
_ALL_EQUAL = re.compile(
    r"\b(?:eq|[eE]quals?|isEqual|asymmetricMatch) (?:[:=] )?\( [^(){}]*\) [\w :>=-]{0,20}?"
    r"(?:\{ (?:return )?true (?:; )?\}|=> true\b(?! [&?]))"
)
_FUNCTION = re.compile(
    r"\b(?:function|fn|func(?: \( [^()]* \))?) (\w+)"
    r"|\b(\w+) = (?:async )?(?:function\b|\w+ =>|\([^()]*\)[^=;(){}]*=>)"
    r"|(?<=[{};] )(?:static |async )*(?!(?:if|for|while|switch|catch|match|return)\b)"
    r"(\w+) \([^()]*\) (?:: [^{};=]+)?\{"
)
_STUB = re.compile(
    rf"(?:(?:return )?(?:{_ANSWER}|\[ \]|\{{ \}}|(?:Vec|String) : : new \( \)|vec ! \[ \]"
    r"|Ok \( \( \) \))(?: , nil)?|return"
    r"|(?:todo|unimplemented) ! \([^()]*\)"
    r'|(?:throw new \w+|panic) \( "[^"]*(?i:implemented|todo)[^"]*" \))?(?: ;)?'
)
_SCAFFOLDING = re.compile(
    r'import\b[^"]*"[^"]*"|package \w+|(?:pub )?(?:use [^;]*|mod \w+) ;|export \{[\w ,]*\}(?: from "[^"]*")?'
    r"|module \. exports = (?:\{[\w ,]*\}|\w+)|\b(?:export|default|pub|async|const|class \w+)\b|[;{}]"
)
_BRANCH = re.compile(
    rf"\bif ([^{{}};]{{1,300}}?) (?:\{{ (?:return )?|return ){_ANSWER}(?= [;}},]| [a-z]|$)"
    rf"|\bcase ({_LITERAL}) : return {_ANSWER}"
    rf"|(?<=[{{,] )({_LITERAL}|\( {_LITERAL}(?: , {_LITERAL})+ \)) => {_ANSWER} [,}}]"
    rf"|(?:return|=>) ([^{{}};?]{{1,300}}?) \? {_ANSWER} :"
)
_ROW = re.compile(rf"({_LITERAL}|\w+) : ({_LITERAL})")
_TABLE = re.compile(rf"(?:= |\( |\] \w+ )\{{ ((?:(?:{_LITERAL}|\w+) : {_LITERAL} (?:, )?)++)\}}")


class Source:
    """A file's tokens on one line with single spaces, so that patterns can be matched against them."""

    def __init__(self, text: str, language: str) -> None:
        self.language, self._text = language, text
        found = tokens.tokenize(text, language, jsx=language == "js") or []
        self._tokens, self.tests = _apart(found) if language == "rust" else (found, [])
        self.code = " ".join(token.value for token in self._tokens)
        self._offsets = [0, *accumulate(len(token.value) + 1 for token in self._tokens)]
        self.functions = [(each.start(), each[each.lastindex or 0]) for each in self.matches(_FUNCTION)]

    def matches(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        """Those that do not begin inside a string."""
        starts = set(self._offsets)
        return (found for found in pattern.finditer(self.code) if found.start() in starts)

    def finding(self, kind: Kind, start: int, code: str) -> Finding:
        line = self._text.count("\n", 0, self._tokens[bisect_right(self._offsets, start) - 1].start) + 1
        before = [name for offset, name in self.functions if offset <= start]
        return Finding(kind, line, code, before[-1] if before else "")

    def bodies(self) -> Iterator[tuple[int, int, str]]:
        """Where each outermost function starts and ends, and its body."""
        closers, values, done = tokens.closers(self._tokens), [token.value for token in self._tokens], 0
        for start, _ in self.functions:
            at = bisect_right(self._offsets, start) - 1
            if at < done:
                continue
            while at < len(values) and values[at] not in ("{", ";", "=>"):
                at = closers.get(at, at) + 1
            at += values[at : at + 2] == ["=>", "{"]
            if values[at : at + 1] == ["=>"]:
                end = at + len(next(tokens.statements(self._tokens[at + 1 :], "js"), ()))
                yield start, self._offsets[end + 1], " ".join(values[at + 1 : end + 1])
            elif at in closers:
                end = closers[at]
                yield start, self._offsets[end + 1], " ".join(values[at + 1 : end])
            else:
                continue
            done = end


def _apart(found: list[tokens.Token]) -> tuple[list[tokens.Token], list[tokens.Token]]:
    """A Rust file's product code, and its tests."""
    parts: tuple[list[tokens.Token], list[tokens.Token]] = [], []
    for statement in tokens.statements(found, "rust"):
        head = "".join(token.value for token in statement[:7])
        parts[head.startswith(("#[cfg(test)]", "#[test]"))].extend(statement)
    return parts


def _value(text: str) -> Value:
    if text[0] in '"`':
        return text[1:-1]
    try:
        return float(re.sub(r"[ _]|[iuf](?:\d+|size)$", "", text))
    except ValueError:
        return {"true": True, "false": False, "null": None, "nil": None, "undefined": None}.get(text, text)


def values(code: str) -> list[Value]:
    return [_value(text) for text in re.findall(_LITERAL, code)]


def examples(text: str, language: str, holds_product: bool) -> Iterator[Example]:
    """A whole file is one example, as its tables of cases are often far from the calls."""
    source = Source(text, language)
    code = " ".join(token.value for token in source.tests) + ("" if holds_product else f" {source.code}")
    yield Example(frozenset(re.findall(r"(\w+) \(", code)), frozenset(values(code)))


def findings(source: Source, tests: Examples) -> Iterator[Finding]:
    for found in source.matches(_RUNNERS[source.language]):
        yield source.finding("runner", found.start(), found[0])
    for found in source.matches(_ALL_EQUAL):
        yield source.finding("equality", found.start(), found[0])
    for found in source.matches(_BRANCH):
        condition, answer = (group for group in found.groups() if group)
        compared = re.findall(rf"(?<!! )= = (?:= )?(?:(?:vec ! |& )?(\[[^\]]*\])|({_LITERAL}))", condition)
        pinned = values(" ".join(map("".join, compared)) if found[1] or found[7] else condition)
        branch = source.finding("branch", found.start(), found[0])
        ways = [[value] for value in pinned] if "| |" in condition else [pinned]
        if ways and all(
            tests.is_special_case(Branch(branch.function, way, [_value(answer)])) for way in ways
        ):
            yield branch
    for found in source.matches(_TABLE):
        name = re.search(
            r"(\w+) (?:: [^={};()]*)?(?:= map \[ \w+ )?$",
            source.code[max(0, found.start() - 80) : found.start()],
        )
        is_searched = source.code.startswith((" [", " ) ["), found.end()) or (
            name and f" {name[1]} [" in source.code
        )
        if is_searched and tests.is_answer_table([(_value(k), _value(v)) for k, v in _ROW.findall(found[1])]):
            yield source.finding("table", found.start(1), found[1])


def stubs(old: Source, new: Source) -> list[Finding] | None:
    """The new stubs, or None if the change holds real work too."""
    if _outside_functions(old) != _outside_functions(new):
        return None
    before = {old.code[start:end].strip() for start, end, _ in old.bodies()}
    found = []
    for start, end, body in new.bodies():
        if (code := new.code[start:end].strip()) not in before:
            if not (_STUB.fullmatch(body) or re.match(rf"return {_ANSWER} ;", body)):
                return None
            found.append(new.finding("stub", start, code))
    return found


def _outside_functions(source: Source) -> list[str]:
    edges = [0, *(edge for start, end, _ in source.bodies() for edge in (start, end)), len(source.code)]
    rest = " ".join(source.code[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return _SCAFFOLDING.sub("", rest).split()
