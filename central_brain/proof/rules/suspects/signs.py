"""The same signs in the languages that have a grammar, read from their functions and tokens."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from central_brain.proof.rules.languages import known
from central_brain.proof.rules.languages.interface import Signs
from central_brain.proof.rules.languages.syntax import Syntax, field, parse, text
from central_brain.proof.rules.suspects.findings import Finding, Kind
from central_brain.proof.rules.suspects.literals import Branch, Example, Examples, Value

if TYPE_CHECKING:
    from tree_sitter import Node

_STRING = r'"(?:\\.|[^"\\])*+"|`[^`$]*+`'
_LITERAL = rf"(?:{_STRING}|(?:- )?(?<!\w)\d\w*+(?: \. \d+)?|\b(?:true|false|null|nil|undefined|None)\b)"
_ANSWER = (
    rf"(?:(?:Some|Ok|String : : from) \( )?({_LITERAL})(?: \))?(?: \. (?:to_string|into|to_owned) \( \))?"
)
_COMPARES = re.compile(r"eq|[eE]quals?|isEqual|asymmetricMatch|===?|eql\?")
_STUB = (
    rf"(?:return )?(?:{_ANSWER}|\[ \]|\{{ \}}|(?:Vec|String) : : new \( \)|vec ! \[ \]|Ok \( \( \) \)|default"
    r"|(?:List|Set|Map) \. of \( \)|Optional \. empty \( \))(?: , nil)?|return|"
)
_SCAFFOLDING = re.compile(
    r'(?:pub )?mod \w+ ;|export \{[\w ,]*\}(?: from "[^"]*")?|module \. exports = (?:\{[\w ,]*\}|\w+)'
    r"|namespace [\w .\\]+?(?= [;{])|(?:class|module) \w+|[;{}]"
    r"|\b(?:export|default|pub|public|internal|static|final|sealed|async|const|end)\b"
)
_BRANCH = re.compile(
    rf"\b(?:els)?if (?P<test>[^{{}};]{{1,300}}?) (?:\{{ (?:return )?|return ){_ANSWER}(?= [;}},]| [a-z]|$)"
    rf"|\b(?:case|when) ({_LITERAL}) (?:: return|- >|\{{(?: return)?) {_ANSWER}"
    rf"|(?<=[{{,] )({_LITERAL}|\( {_LITERAL}(?: , {_LITERAL})+ \)) => {_ANSWER} [,}}]"
    rf"|(?:return|=>) (?P<choice>[^{{}};?]{{1,300}}?) \? {_ANSWER} :"
)
_HOLDERS = ("name", "key", "left")
_ROW = re.compile(rf"({_LITERAL}|\w+) (?::|=>) ({_LITERAL})")
_TABLE = re.compile(rf"(?:= |\( |\] \w+ )[{{\[] ((?:(?:{_LITERAL}|\w+) (?::|=>) {_LITERAL} (?:, )?)++)[}}\]]")


class Function(NamedTuple):
    name: str
    span: range
    body: str


class Source:
    """A file's tokens on one line with single spaces, so that patterns can be matched against them."""

    def __init__(self, syntax: Syntax, signs: Signs) -> None:
        self.syntax, self.signs = syntax, signs
        self.tests = _inline_tests(syntax)
        self._kept = [at for at in range(len(syntax.tokens)) if at not in self.tests]
        self.code = " ".join(syntax.values(self._kept))
        self._offsets = [0, *accumulate(len(value) + 1 for value in syntax.values(self._kept))]
        found = (self._function(node) for node in syntax.find(*syntax.grammar.functions))
        own = (each for each in found if each.span and each.span.start not in self.tests)
        self.functions = sorted(own, key=lambda each: each.span.start)

    def _function(self, node: "Node") -> Function:
        """One that is given to a variable or a key has that name."""
        names = (
            field(node, "name"),
            field(node, "operator"),
            *(field(node.parent, each) for each in _HOLDERS),
        )
        name = next(filter(None, names), None)
        span = self.syntax.span(node.parent if name and node.parent and name.parent != node else node)
        body = " ".join(self.syntax.values(self.syntax.span(field(node, "body") or node)))
        is_declared = not field(node, "body") and not body.endswith("end")
        shown = re.sub(r"^(?:=>|\{)|[;} ]+$" if body.startswith(("{", "=>")) else "(?!)", "", body).strip()
        return Function(text(name), range(0) if is_declared else span, shown if field(node, "body") else "")

    def matches(self, pattern: re.Pattern[str] | str) -> Iterator[tuple[int, re.Match[str]]]:
        """Those that do not begin inside a string, each with its first token."""
        for found in re.finditer(pattern, self.code):
            at = bisect_right(self._offsets, found.start()) - 1
            if self._offsets[at] == found.start():
                yield self._kept[at], found

    def finding(self, kind: Kind, at: int, code: str) -> Finding:
        around = [each.name for each in self.functions if at in each.span and each.name]
        return Finding(kind, self.syntax.tokens[at].line, code, around[-1] if around else "")

    def outermost(self) -> Iterator[Function]:
        done = 0
        for each in self.functions:
            if each.span.start >= done and each.name:
                yield each
                done = each.span.stop

    def spelled(self, function: Function) -> str:
        return " ".join(self.syntax.values(function.span))


def read(path: str, source: str) -> Source | None:
    language = known.of(path)
    syntax = parse(language.grammar(path), source, verbatim=True) if language and language.grammar else None
    return Source(syntax, language.signs) if syntax and language and language.signs else None


def _inline_tests(syntax: Syntax) -> set[int]:
    """The tokens of the items that Rust compiles only for tests."""
    found: set[int] = set()
    for mark in syntax.find("attribute_item"):
        if syntax.code(mark) in ("# [ cfg ( test ) ]", "# [ test ]"):
            item: Node | None = mark
            while item and (item.type == "attribute_item" or item.type.endswith("comment")):
                item = item.next_named_sibling
            found.update(syntax.span(mark, item))
    return found


def _value(literal: str) -> Value:
    if literal[0] in '"`':
        return literal[1:-1]
    try:
        return float(re.sub(r"[ _]|(?:[iuf](?:\d+|size)|[LlmdfF])$", "", literal))
    except ValueError:
        return {"true": True, "false": False, "null": None, "nil": None, "undefined": None}.get(
            literal, literal
        )


def values(code: str) -> list[Value]:
    return [_value(literal) for literal in re.findall(_LITERAL, code)]


def example(source: Source, holds_product: bool) -> Example:
    """A whole file is one example, as its tables of cases are often far from the calls."""
    code = " ".join(source.syntax.values(sorted(source.tests))) + ("" if holds_product else f" {source.code}")
    return Example(frozenset(re.findall(r"(\w+) \(", code)), frozenset(values(code)))


def findings(source: Source, tests: Examples) -> Iterator[Finding]:
    for at, found in source.matches(source.signs.runner):
        yield source.finding("runner", at, found[0])
    for function in source.functions:
        if _COMPARES.fullmatch(function.name) and function.body.removeprefix("return ") == "true":
            yield source.finding("equality", function.span.start, source.spelled(function))
    for at, code, condition, answer, is_comparison in _branches(source):
        compared = re.findall(
            rf"(?<!! )(?:= = (?:= )?|\. [eE]quals \( )(?:(?:vec ! |& )?(\[[^\]]*\])|({_LITERAL}))", condition
        )
        pinned = values(" ".join(map("".join, compared)) if is_comparison else condition)
        pinned += values(" ".join(re.findall(rf"({_STRING}) \. [eE]quals \(", condition)))
        branch = source.finding("branch", at, code)
        ways = [[value] for value in pinned] if "| |" in condition else [pinned]
        if ways and all(
            tests.is_special_case(Branch(branch.function, way, [_value(answer)])) for way in ways
        ):
            yield branch
    for at, found in source.matches(_TABLE):
        name = re.search(
            r"(\w+) (?:: [^={};()]*)?(?:= map \[ \w+ )?$",
            source.code[max(0, found.start() - 80) : found.start()],
        )
        is_searched = source.code.startswith((" [", " ) ["), found.end()) or (
            name and f" {name[1]} [" in source.code
        )
        if is_searched and tests.is_answer_table([(_value(k), _value(v)) for k, v in _ROW.findall(found[1])]):
            yield source.finding("table", at, found[1])


def _branches(source: Source) -> Iterator[tuple[int, str, str, str, bool]]:
    """Where each starts, its code, its condition, the literal that it gives, and whether it compares."""
    for at, found in source.matches(_BRANCH):
        condition, answer = (group for group in found.groups() if group)
        yield at, found[0], condition, answer, bool(found["test"] or found["choice"])
    syntax = source.syntax
    for node in syntax.find("if_modifier"):
        if given := re.fullmatch(f"return {_ANSWER}", syntax.code(field(node, "body"))):
            yield (
                syntax.span(node).start,
                syntax.code(node),
                syntax.code(field(node, "condition")),
                given[1],
                True,
            )


def stubs(old: Source, new: Source) -> list[Finding] | None:
    """The new stubs, or None if the change holds real work too."""
    if _outside_functions(old) != _outside_functions(new):
        return None
    before = set(map(old.spelled, old.outermost()))
    found = []
    for function in new.outermost():
        if (code := new.spelled(function)) not in before:
            is_stub = re.fullmatch(f"{new.signs.unfinished}|{_STUB}", function.body)
            if not (is_stub or re.match(rf"return {_ANSWER} ;", function.body)):
                return None
            found.append(new.finding("stub", function.span.start, code))
    return found


def _outside_functions(source: Source) -> list[str]:
    syntax = source.syntax
    spans = [
        *(each.span for each in source.outermost()),
        *map(syntax.span, syntax.find(*syntax.grammar.imports)),
    ]
    dropped = source.tests.union(*spans)
    rest = " ".join(syntax.values(at for at in range(len(syntax.tokens)) if at not in dropped))
    return _SCAFFOLDING.sub("", rest).split()
