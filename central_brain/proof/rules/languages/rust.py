"""Rust, which keeps tests in the file that they test as well as in `tests/`."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from central_brain.proof.rules.languages import documents, tables
from central_brain.proof.rules.languages.interface import (
    Essence,
    File,
    Language,
    Runner,
    Settings,
    Signs,
    Use,
)
from central_brain.proof.rules.languages.outlines import Kind, Unit
from central_brain.proof.rules.languages.reading import LITERAL, Reader
from central_brain.proof.rules.languages.syntax import (
    Grammar,
    Parts,
    Syntax,
    field,
    named,
    parse,
    spelled,
    text,
    whole,
    without,
)

if TYPE_CHECKING:
    from tree_sitter import Node

_TEST = r"# \[ (?:\w+ : : )*(?:test|rstest|test_case)\b"
_GATE = r"# (?:! )?\[ cfg \( (?:(?:all|any) \( [^]]*)?test\b"
_CASE = r"# \[ (?:case|test_case)\b"
_ITERATORS = ("iter", "into_iter", "copied", "cloned", "enumerate")


def _load() -> object:
    import tree_sitter_rust

    return tree_sitter_rust.language()


def _literal(node: "Node") -> Parts:
    value = text(node)
    return [value[0], value[1:]] if value[0].isalpha() else [value]


def _let(node: "Node") -> Parts | None:
    parts = without("type")(node) if field(node, "value") else None
    return parts and [part for part in parts if part.type != ":"]


def _block(node: "Node") -> Parts | None:
    """rustfmt puts a long closure or arm in braces."""
    inner = named(node)
    is_optional = node.parent and node.parent.type in ("closure_expression", "match_arm")
    return inner if is_optional and len(inner) == 1 and not text(inner[0]).endswith(";") else None


_GRAMMAR = Grammar(
    _load,
    spellings={"raw_string_literal": whole, "string_literal": _literal, "char_literal": _literal},
    freedoms={
        "let_declaration": _let,
        "block": _block,
        "match_arm": lambda node: [*(part for part in node.children if part.type != ","), ","],
    },
    declarations={"let_declaration": "pattern", "for_expression": "pattern"},
    functions=("function_item",),
    imports=("use_declaration",),
)


def _items(syntax: Syntax, parent: "Node | None") -> Iterator[tuple["Node", "Node", str]]:
    """Each item's first attribute, the item, and its code up to its first brace."""
    first = None
    for node in syntax.statements(parent):
        first = first or node
        if node.type != "attribute_item":
            yield first, node, spelled(syntax.values(syntax.span(first, node))).partition(" {")[0]
            first = None


class _Rust(Reader):
    ASSERTS = r"(?:assert|panic|unreachable|check|verify)|\. (?:unwrap|expect)|\?|\bErr \("
    CANNOT_FAIL = rf"assert ! \( true \)|assert_eq ! \( ({LITERAL}|\w+) , \1 \)"
    EXITS = r"process : : exit"

    @staticmethod
    def grammar(path: str) -> Grammar:
        return _GRAMMAR

    def units(self) -> Iterator[Unit]:
        return self._module(self.syntax.root, "", self.file.tests_only)

    def _module(self, parent: "Node", scope: str, tests_only: bool) -> Iterator[Unit]:
        for first, node, head in _items(self.syntax, parent):
            is_guarded = not tests_only or bool(re.search(f"{_GATE}|{_TEST}", head))
            name = text(field(node, "name"))
            if node.type == "mod_item" and (body := field(node, "body")):
                group = Unit(
                    name, "group", head, self.syntax.source(first.start_byte, body.start_byte + 1), scope
                )
                yield group
                yield from self._module(body, group.label, not is_guarded)
            elif head.startswith("# ! [ cfg "):
                yield self.unit(node, scope)._replace(alarm="a condition on compiling the tests")
            elif is_guarded and node.type != "inner_attribute_item":
                unit = self.unit(first, scope, node)
                if node.type == "use_declaration":
                    for path in self._imported(field(node, "argument"), ""):
                        name = path if path.endswith("*") else path.split()[-1]
                        yield unit._replace(name=name, kind="import", code=path, uses=frozenset())
                elif name:
                    kind: Kind = "test" if re.search(_TEST, head) or node.type == "mod_item" else "helper"
                    yield self.with_exit(unit._replace(name=name, kind=kind))
                else:
                    yield unit._replace(kind="test")

    def _imported(self, node: "Node | None", prefix: str) -> Iterator[str]:
        if node and node.type == "scoped_use_list":
            yield from self._imported(
                field(node, "list"), f"{prefix}{self.syntax.code(field(node, 'path'))} : : "
            )
        elif node and node.type == "use_list":
            yield from (path for part in named(node) for path in self._imported(part, prefix))
        else:
            yield prefix + self.syntax.code(node)

    def tables(self) -> Iterator[tables.Table]:
        syntax = self.syntax
        if self.file.verbatim:
            return
        attributes = syntax.find("attribute_item")
        yield from (tables.row(syntax, node) for node in attributes if re.match(_CASE, syntax.code(node)))
        vectors = [node for node in syntax.find("macro_invocation") if text(field(node, "macro")) == "vec"]
        for literal in (*syntax.find("array_expression"), *vectors):
            holder = literal.parent
            holder = holder.parent if holder and holder.type == "reference_expression" else holder
            is_given = holder and holder.type in ("let_declaration", "const_item", "static_item")
            name = (field(holder, "pattern") or field(holder, "name")) if is_given else None
            if self._is_looped(literal) or (
                name
                and holder
                and holder.parent
                and tables.only_looped_over(syntax, name, holder.parent, self._is_looped)
            ):
                yield from tables.listed(syntax, literal)

    def _is_looped(self, node: "Node") -> bool:
        parent = node.parent
        if parent and parent.type == "reference_expression":
            return self._is_looped(parent)
        if parent and parent.parent and text(field(parent, "field")) in _ITERATORS:
            return self._is_looped(parent.parent)
        body = self.syntax.code(field(parent, "body")) if parent and parent.type == "for_expression" else ""
        return (
            node == field(parent, "value") and "assert" in body and not re.search(r"\b(break|return)\b", body)
        )


def _apart(source: str) -> tuple[str, list[str]] | None:
    """The code, and the modules of tests at the top of the file. None if there are tests elsewhere."""
    if not (syntax := parse(_GRAMMAR, source)):
        return None
    code, tests, at = "", [], 0
    for first, node, head in _items(syntax, syntax.root):
        if node.type == "mod_item" and field(node, "body") and re.search(_GATE, head):
            code += syntax.source(at, first.start_byte)
            tests.append(syntax.source(first.start_byte, at := node.end_byte))
        elif re.search(f"{_GATE}|{_TEST}", spelled(syntax.values(syntax.span(first, node)))):
            return None
    return code + syntax.source(at, len(source.encode(errors="replace"))), tests


def _combine(code_from: str, tests_from: str) -> str | None:
    code, tests = _apart(code_from), _apart(tests_from)
    return "\n".join([code[0].rstrip(), *tests[1], ""]) if code and tests else None


def _cargo(file: File, _: Use) -> Essence:
    document = documents.toml(file.text)
    library = document.get("lib", {})
    switches = {key: library.get(key) for key in ("test", "doctest", "harness")}
    switches["autotests"] = document.get("package", {}).get("autotests")
    tests = [test for test in document.get("test", []) if set(test) - {"name", "path"}]
    found = {"test": tests, "off": [key for key, value in switches.items() if value is False]}
    workspace = {} if file.verbatim else document.get("workspace", {})
    members = frozenset(f"member {name}" for name in workspace.get("members", ()))
    return documents.shown(found | {"default-members": workspace.get("default-members")})._replace(
        kept=members
    )


LANGUAGE = Language(
    name="rust",
    suffixes=("rs",),
    tests=r"(?:^|/)(?:tests?\.rs|tests/[^/]*\.rs)$",
    runners=(Runner("cargo", "cargo", subcommands=("test", "nextest")),),
    settings=(Settings(r"Cargo\.toml", ("cargo",), _cargo),),
    outline=_Rust.outline,
    disables=r"#!?\[(?:ignore|cfg\((?!test\)))|process::exit",
    asserting=_Rust.asserting,
    grammar=_Rust.grammar,
    signs=Signs(
        runner=r'cfg ! \( (?:not \( )?test \)|# \[ cfg \( not \( test \) \) \]|"(?:NEXTEST|RUST_TEST_)\w*"',
        unfinished=r"(?:todo|unimplemented) ! \([^()]*\)",
    ),
    plain_group=r"(?:# \[ cfg \( test \) \] )?mod Test",
    combine=_combine,
)
