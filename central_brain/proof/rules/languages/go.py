"""Go."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from central_brain.proof.rules.languages import tables
from central_brain.proof.rules.languages.interface import Language, Runner, Signs
from central_brain.proof.rules.languages.outlines import Unit
from central_brain.proof.rules.languages.reading import LITERAL, Reader
from central_brain.proof.rules.languages.syntax import (
    Grammar,
    Parts,
    above,
    field,
    named,
    text,
    whole,
    within,
    without,
)

if TYPE_CHECKING:
    from tree_sitter import Node

_TABLE = r"(?i)struct|test|case|table|scenario|spec|\bt[tc]s?\b"
_NO_TABLE = r"(?i)want|expect|golden|allow|skip|known|ignore"
_IMPLEMENTS = r"(?:var )?_ [^=]+ = "  # Only the compiler reads `var _ Iface = ...`.


def _load() -> object:
    import tree_sitter_go

    return tree_sitter_go.language()


def _variable(node: "Node") -> Parts | None:
    is_plain = field(node, "value") and text(field(node, "name")) != "_"
    return without("type")(node) if is_plain else None


_GRAMMAR = Grammar(
    _load,
    spellings=dict.fromkeys(("interpreted_string_literal", "raw_string_literal", "rune_literal"), whole),
    freedoms={"var_spec": _variable, "interface_type": lambda node: None if named(node) else ["any"]},
    declarations={"short_var_declaration": "left", "range_clause": "left", "var_spec": "name"},
    functions=("function_declaration", "method_declaration"),
    imports=("package_clause", "import_declaration"),
)


class _Go(Reader):
    ASSERTS = (
        r"\. (?:Error|Fatal|Fail)\w* \(|\b(?:assert|require|panic|Expect)\b|\( [tbf] [,)]|Output:"
        r"|\. (?:Equal|NoError|True|False|Nil|Assert|Check)\w* \("
    )
    CANNOT_FAIL = rf"assert \. \w*Equal \( t , ({LITERAL}|\w+) , \1 \)"

    @staticmethod
    def grammar(path: str) -> Grammar:
        return _GRAMMAR

    def units(self) -> Iterator[Unit]:
        for tag in re.findall(r"^//\s*(?:go:build|\+build)\b.*", self.file.text, re.M):
            yield Unit(tag, "effect", tag, tag, alarm="a build constraint")
        for node in self.syntax.statements(self.syntax.root):
            for unit in self._declaration(node):
                if self.file.verbatim or not re.match(_IMPLEMENTS, unit.code):
                    yield unit

    def _declaration(self, node: "Node") -> Iterator[Unit]:
        specs = [spec for part in named(node) for spec in (named(part) if "_list" in part.type else [part])]
        if node.type == "import_declaration":
            for spec in specs:
                alias, path = text(field(spec, "name")), text(field(spec, "path"))[1:-1]
                name = alias if alias.strip("._") else path.rpartition("/")[2]
                yield Unit(name, "import", path, f'import {alias} "{path}"')
        elif node.type in _GRAMMAR.functions:
            yield self._function(node)
        elif node.type in ("var_declaration", "const_declaration", "type_declaration"):
            is_one = self.file.verbatim and not re.match(r"\w+\s*\(", text(node))
            for spec in specs:
                unit = self.unit(node if is_one else spec, "")
                for name in (text(each) for each in spec.children_by_field_name("name") if each.is_named):
                    # Ginkgo's tests are `var _ = Describe(...)`.
                    is_test = name == "_" and not self.file.verbatim
                    yield unit._replace(name=name, kind="test" if is_test else "helper")
        else:
            yield self.unit(node, "")._replace(alarm="a statement outside any test")

    def _function(self, node: "Node") -> Unit:
        unit, name = self.unit(node, ""), text(field(node, "name"))
        if name in ("TestMain", "init"):
            return unit._replace(name=name, kind="helper", alarm=f"`{name}`, which runs first", far=True)
        if receiver := re.findall(r"\w+", self.syntax.code(field(node, "receiver"))):
            return unit._replace(scope=receiver[-1], name=name, kind="test" if "Test" in name else "effect")
        # An example's expected output is a comment.
        expected = re.findall(r"//\s*(.*\S)", unit.text) if name.startswith("Example") else []
        is_test = name.startswith(("Test", "Example", "Fuzz"))
        return unit._replace(
            name=name, kind="test" if is_test else "helper", code=" ".join([unit.code, *expected])
        )

    def tables(self) -> Iterator[tables.Table]:
        """Subtests, and the slices, arrays and maps that are ranged over and are named or typed as cases."""
        for function in () if self.file.verbatim else self.syntax.find("function_declaration"):
            for statement in (each for part in named(field(function, "body")) for each in named(part)):
                if text(statement).startswith("t.Run(") and not re.search(
                    r"\b(?:Exit|range)\b", text(statement)
                ):
                    yield tables.row(self.syntax, statement)
        ranged = [node for clause in self.syntax.find("range_clause") if (node := field(clause, "right"))]
        for literal in self.syntax.find("composite_literal"):
            kind, rows = field(literal, "type"), field(literal, "body")
            element = field(kind, "element") or field(kind, "value")
            if not (element and rows):
                continue
            name = _given_to(literal)
            home = next(
                (node for node in above(literal) if node.type in _GRAMMAR.functions), self.syntax.root
            )
            is_looped = any(text(node) == name and within(node, home) for node in ranged)
            row_type = "struct" if element.type == "struct_type" else re.findall(r"\w+|$", text(element))[-2]
            if literal in ranged or (is_looped and not re.search(_NO_TABLE, name)):
                yield from tables.listed(self.syntax, rows) if re.search(_TABLE, f"{name} {row_type}") else ()


def _given_to(value: "Node") -> str:
    statement = value.parent.parent if value.parent and value.parent.type == "expression_list" else None
    return text(field(statement, "left") or field(statement, "name"))


LANGUAGE = Language(
    name="go",
    suffixes=("go",),
    tests=r"_test\.go$",
    runners=(Runner("go", "go", subcommands=("test",)),),
    settings=(),
    outline=_Go.outline,
    disables=r"\.Skip|os\.Exit|go:build",
    asserting=_Go.asserting,
    grammar=_Go.grammar,
    signs=Signs(
        runner=r'testing \. Testing \( \)|flag \. Lookup \( "test\.\w+"'
        r'|os \. Args\b[^{]{0,60}?"(?:\.test|-test\.)[^"]*"',
        unfinished=r'panic \( "[^"]*(?i:implemented|todo)[^"]*" \)',
    ),
    folder_shares_names=True,
)
