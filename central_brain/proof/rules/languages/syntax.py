"""A file parsed by tree-sitter, as tokens that are free of layout and comments."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

Parts = Sequence["Node | str"]
Spelling = Callable[["Node"], Parts | None]
"""What stands for a node: other nodes, and whole tokens. None leaves it as it is."""

OPENING, CLOSING = ("(", "[", "{"), (")", "]", "}")
_CHUNK = 4096
_MOST_OPEN_ANGLES = 200
"""A parser keeps every reading of `a < b < c` or `a<b><c>` as generics, by the square of its length."""
_WORDS = re.compile(r"\w+|=>|\S")
_OPERATIONS = frozenset(
    {"binary", "binary_expression", "conditional", "conditional_expression", "ternary_expression"}
)
_GROUPINGS = ("parenthesized_expression", "parenthesized_statements")
_NEEDS_NO_BRACKETS = re.compile(
    r"identifier|call|invocation|member|field_|literal|string|number|integer|jsx_|parenthesized"
    r"|(?:as|satisfies|non_null|new)_expression|^(?:array|object|true|false)$"
)


class Grammar(NamedTuple):
    load: Callable[[], object]
    """Imports the grammar's wheel."""
    spellings: Mapping[str, Spelling]
    """By node type. Every literal needs one, or its spaces are lost."""
    freedoms: Mapping[str, Spelling]
    """Types, and what a formatter may choose. The first release had none of these."""
    declarations: Mapping[str, str]
    """The node types that declare a local name, each with the field that holds it."""
    functions: tuple[str, ...]
    imports: tuple[str, ...]
    member_marks: tuple[str, ...] = (".", "?.")
    misread: bytes = b"(?!)"
    """The pattern of a type that the grammar takes for an error. It is read as a plain name."""


class Token(NamedTuple):
    value: str
    line: int
    uses: tuple[str, ...] = ()


class Syntax:
    def __init__(self, grammar: Grammar, data: bytes, root: "Node", verbatim: bool) -> None:
        self.grammar, self.root, self.verbatim, self._data = grammar, root, verbatim, data
        self.tokens: list[Token] = []
        self._spellings = {**grammar.spellings, **({} if verbatim else grammar.freedoms)}
        self._spans: dict[int, range] = {}
        self._by_type: defaultdict[str, list[Node]] = defaultdict(list)
        self._last = ("", "")
        self._walk(root)

    def find(self, *types: str) -> list["Node"]:
        return [node for each in types for node in self._by_type.get(each, ())]

    def mentions(self, name: "Node") -> list["Node"]:
        """Every name in the file that is spelled as this one."""
        return self._by_name.get(name.text, [])

    @cached_property
    def _by_name(self) -> dict[bytes | None, list["Node"]]:
        found: dict[bytes | None, list[Node]] = {}
        for node in self.find("identifier", "constant", "shorthand_property_identifier"):
            found.setdefault(node.text, []).append(node)
        return found

    def span(self, first: "Node", last: "Node | None" = None) -> range:
        """The positions of a node's tokens, or of those from one node to another."""
        start, end = self._spans.get(first.id), self._spans.get((last or first).id)
        return range(0) if start is None or end is None else range(start.start, end.stop)

    def values(self, span: Iterable[int]) -> list[str]:
        return [self.tokens[at].value for at in span]

    def code(self, node: "Node | None") -> str:
        return spelled(self.values(self.span(node))) if node else ""

    def source(self, start: int, end: int) -> str:
        return self._data[start:end].decode(errors="replace")

    def statements(self, parent: "Node | None") -> list["Node"]:
        """Its children, without comments and whatever else has no code."""
        return [node for node in parent.named_children if self.code_in(node)] if parent else []

    def code_in(self, node: "Node") -> bool:
        return any(self.tokens[at].value != ";" for at in self.span(node))

    def uses(self, span: Sequence[int]) -> frozenset[str]:
        """`name` is a name, `.name` a member, and `self.name` a member of the test's own class."""
        local = {self.tokens[at].value for at in span if at in self._declared} - {"_"}
        return frozenset(name for at in span for name in self.tokens[at].uses if name not in local)

    def declares(self, node: "Node") -> bool:
        return self.span(node).start in self._declared

    @cached_property
    def _declared(self) -> set[int]:
        fields = self.grammar.declarations.items()
        names = (node.child_by_field_name(field) for kind, field in fields for node in self.find(kind))
        return {at for name in names if name for at in self.span(name)}

    def _walk(self, node: "Node") -> None:
        kind, start = node.type, len(self.tokens)
        if kind.endswith("comment"):
            return
        parts = self._parts(node, kind)
        if parts is not None:
            for part in parts:
                self._whole(part, node) if isinstance(part, str) else self._walk(part)
        else:
            at = node.start_byte
            for child in node.children:
                if child.start_byte > at:
                    self._words(at, child.start_byte, child)  # A grammar may hide some of its tokens.
                self._walk(child)
                at = child.end_byte
            self._words(at, node.end_byte, node)
        if node.is_named:
            self._spans[node.id] = range(start, len(self.tokens))
            self._by_type[kind].append(node)

    def _parts(self, node: "Node", kind: str) -> Parts | None:
        """Each operation gets brackets, so that those which a formatter adds or drops make no difference."""
        if spelling := self._spellings.get(kind) if node.is_named else None:
            return spelling(node)
        if self.verbatim:
            return None
        if kind in _OPERATIONS:
            return ["(", *node.children, ")"]
        if kind in _GROUPINGS and len(inner := named(node)) == 1:
            return inner if inner[0].type in _OPERATIONS or _NEEDS_NO_BRACKETS.search(inner[0].type) else None
        return None

    def _words(self, start: int, end: int, node: "Node") -> None:
        if start >= end or self._data[start:end].isspace():
            return
        found, line = self.source(start, end).strip(), node.start_point[0] + 1
        owner, mark = self._last
        for word in _WORDS.findall(found):
            uses: tuple[str, ...] = ()
            if word.isidentifier():
                is_member = mark in self.grammar.member_marks or found[0] in self.grammar.member_marks
                uses = (f".{word}",) if is_member else (word,)
                uses += (f"self.{word}",) if is_member and owner in ("this", "self", "static") else ()
            elif word == "$" and node.type.endswith("identifier"):
                uses = (found,)
            self.tokens.append(Token(word, line, uses))
        self._last = mark, found

    def _whole(self, value: str, node: "Node") -> None:
        inside = re.findall(r"[$#]?\{([^{}]*)\}", value) if "{" in value else ()
        uses = tuple(word for code in inside for word in re.findall(r"[^\W\d]\w*", code))
        self.tokens.append(Token(value, node.start_point[0] + 1, uses))
        self._last = self._last[1], value


def parse(grammar: Grammar, source: str, verbatim: bool = False) -> Syntax | None:
    """None if the text has an error, or is nested too deeply."""
    data = source.encode(errors="replace")
    if any(part.count(b"<") > _MOST_OPEN_ANGLES for part in re.split(rb"[>;{}]", data)):
        return None
    joined = re.sub(rb">\s+<", b"><", data)
    if any(part.count(b"><") > _MOST_OPEN_ANGLES for part in re.split(rb"[/;{}]", joined)):
        return None
    plain = re.sub(grammar.misread, lambda found: re.sub(rb"\S", b"T", found[0].replace(b" ", b"T")), data)
    try:
        # Recovering from errors can take time by the square of their number, so the first ends the parse.
        tree = _parser(grammar.load).parse(
            lambda at, _: plain[at : at + _CHUNK], progress_callback=lambda _, has_error: has_error
        )
        return None if tree.root_node.has_error else Syntax(grammar, data, tree.root_node, verbatim)
    except (ValueError, RecursionError):
        return None


def _parser(load: Callable[[], object]) -> "Parser":
    """A new one each time, since threads cannot share a parser."""
    import tree_sitter

    return tree_sitter.Parser(tree_sitter.Language(load()))


def spelled(values: Iterable[str]) -> str:
    """One spelling for semicolons, trailing commas and the brackets around an arrow's only parameter."""
    kept: list[str] = []
    for value in values:
        if value in CLOSING and kept[-1:] == [","]:
            kept.pop()
        if value == "=>" and kept[-3:-2] == ["("] and kept[-1] == ")":
            kept[-3:] = [kept[-2]]
        if value != ";":
            kept.append(value)
    return " ".join(kept)


def text(node: "Node | None") -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def field(node: "Node | None", name: str) -> "Node | None":
    return node.child_by_field_name(name) if node else None


def named(node: "Node | None") -> list["Node"]:
    return [child for child in node.named_children if not child.type.endswith("comment")] if node else []


def above(node: "Node") -> Iterator["Node"]:
    while parent := node.parent:
        yield (node := parent)


def within(node: "Node", outer: "Node") -> bool:
    return outer.start_byte <= node.start_byte and node.end_byte <= outer.end_byte


def whole(node: "Node") -> Parts:
    return [text(node)]


def double_quoted(node: "Node") -> Parts:
    """For languages in which either kind of quote makes a string."""
    value = text(node)
    if value[0] not in "'\"":
        return [value]
    return ['"' + value[1:-1].replace("\\'", "'").replace('\\"', '"') + '"']


def dedented(node: "Node") -> Parts:
    """For a literal of many lines that may be indented with the code around it."""
    first, newline, rest = text(node).partition("\n")
    return [first + newline + textwrap.dedent(rest)]


def nothing(_: "Node") -> Parts:
    return ()


def without(*fields: str) -> Callable[["Node"], list["Node"]]:
    def spelling(node: "Node") -> list["Node"]:
        return [
            child for at, child in enumerate(node.children) if node.field_name_for_child(at) not in fields
        ]

    return spelling


def unbraced(node: "Node") -> Parts | None:
    """For a block, whose braces around one statement of an `if` or a loop are optional."""
    inner, is_optional = (
        named(node),
        node.parent and re.match(r"(?:if|while|\w*for\w*)_statement", node.parent.type),
    )
    # A block of several keeps its braces, so a statement cannot slip in or out unseen.
    return inner if is_optional and len(inner) == 1 and not re.search(r"\bif\b", text(inner[0])) else None
