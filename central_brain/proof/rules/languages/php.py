"""PHP, with PHPUnit or Pest."""

import json
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from central_brain.proof.rules.languages import documents, tables
from central_brain.proof.rules.languages.classes import ClassReader
from central_brain.proof.rules.languages.interface import (
    Essence,
    File,
    Language,
    Runner,
    Settings,
    Signs,
    Use,
)
from central_brain.proof.rules.languages.outlines import Unit
from central_brain.proof.rules.languages.reading import FOCUSED, LITERAL
from central_brain.proof.rules.languages.syntax import (
    Grammar,
    Parts,
    dedented,
    double_quoted,
    field,
    named,
    nothing,
    text,
    without,
)

if TYPE_CHECKING:
    from tree_sitter import Node

_IN_COMMENT = (
    r"@(?:test|dataProvider|group|requires|depends|before\w*|after\w*|doesNotPerformAssertions"
    r"|expectedException\w*|testWith|small|medium|large)\b[^@\n]*?(?=\s*(?:\*/|$))"
)
_FREE_SETTINGS = (
    r"coverage|source|logging|filter|colors|columns|verbose|testdox|cache\w*|display\w*|.*[sS]chemaLocation"
)


def _load() -> object:
    import tree_sitter_php

    return tree_sitter_php.language_php()


def _array(node: "Node") -> Parts:
    return ["[", *(part for part in node.children if part.is_named or part.type == ","), "]"]


def _untyped(node: "Node") -> Parts:
    return [part for part in without("type", "return_type")(node) if part.type != ":"]


_TYPED = ("simple_parameter", "property_declaration", "method_declaration", "function_definition")
_GRAMMAR = Grammar(
    _load,
    spellings={
        **dict.fromkeys(("string", "encapsed_string"), double_quoted),
        **dict.fromkeys(("heredoc", "nowdoc"), dedented),
        **dict.fromkeys(("php_tag", "text_interpolation", "declare_statement"), nothing),
        **dict.fromkeys(("boolean", "null"), lambda node: [text(node).lower()]),
        "array_creation_expression": _array,
    },
    freedoms={
        **dict.fromkeys((*_TYPED, "anonymous_function", "arrow_function"), _untyped),
        "final_modifier": nothing,
        "static_modifier": lambda node: None if re.search(r"function test", text(node.parent)) else (),
        "object_creation_expression": lambda node: [part for part in node.children if text(part) != "()"],
        "list_literal": _array,
        "else_if_clause": lambda node: ["else", "if", *node.children[1:]],
        "qualified_name": lambda node: named(node)[-1:] if re.fullmatch(r"\\\w+", text(node)) else None,
    },
    declarations={},
    functions=("method_declaration", "function_definition"),
    imports=("namespace_use_declaration",),
    member_marks=("->", "?->", "::", "$"),
)


class _Php(ClassReader):
    CLASSES = ("class_declaration", "trait_declaration")
    METHODS = _GRAMMAR.functions
    TEST = r"\bfunction test|@test\b|[\[,\\] Test [\],]"
    RUNS_AROUND = (
        r"\bfunction (?:setUp|tearDown|__construct|run\w*Test|run\b|assert(?:Pre|Post)Conditions"
        r"|onNotSuccessful)"
        r"|@(?:before|after)|[\[,\\] (?:Before|After)\w* [\],]"
    )
    INHERITS = r"\bextends (?!(?:\\ )?(?:PHPUnit \\ Framework \\ )?TestCase\b)"
    ASSERTS = r"(?i:\b(?:assert|expect|should|verify|check))|\b(?:fail|throw|throws)\b"
    CANNOT_FAIL = (
        r"assertTrue \( true \)|assertFalse \( false \)|expectNotToPerformAssertions"
        rf"|assert(?:Equals|Same) \( ({LITERAL}|\$ \w+) , \1 \)|expect \( true \) - > toBeTrue"
    )
    EXITS = r"(?<![>:$] )(?<!function )\b(?:exit|die)\b(?![^\"]*\"(?:[^\"]*\"[^\"]*\")*[^\"]*$)"

    @staticmethod
    def grammar(path: str) -> Grammar:
        return _GRAMMAR

    def marks(self, node: "Node") -> str:
        """PHPUnit reads the comment above a class or a method."""
        comment = node.prev_sibling
        while comment and comment.type == "comment" and not text(comment).startswith("/**"):
            comment = comment.prev_sibling
        found = re.findall(_IN_COMMENT, text(comment), re.M) if comment and comment.type == "comment" else []
        return " ".join(sorted(" ".join(mark.split()) for mark in found))

    def other(self, node: "Node", scope: str) -> Iterator[Unit]:
        elements = [each for each in named(node) if each.type in ("const_element", "property_element")]
        if node.type == "namespace_use_declaration":
            yield from self._imports(node)
        elif node.type == "namespace_definition":
            yield from self.block(field(node, "body"), scope)
        elif elements:
            yield from (self.member(node, scope, text(named(each)[0]).lstrip("$")) for each in elements)
        elif node.type.endswith("_declaration") and (name := field(node, "name")):
            yield self.member(node, scope, text(name))
        elif call := re.match(
            r'(it|test|describe|arch|todo|dataset) \( "(.*?)" [,)]', self.syntax.code(node)
        ):
            yield from self._of_pest(node, scope, call[2], call[1])
        elif not re.match(r"(?:require|include)(?:_once)?\b", text(node)):
            yield self.statement(node, scope)

    def _imports(self, node: "Node") -> Iterator[Unit]:
        group = field(node, "body")
        prefix = f"{text(named(node)[0])}\\" if group else ""
        for clause in named(group or node):
            path = (prefix + text(named(clause)[0])).lstrip("\\")
            yield Unit(
                text(field(clause, "alias")) or path.rpartition("\\")[2], "import", path, f"use {path};"
            )

    def _of_pest(self, node: "Node", scope: str, title: str, function: str) -> Iterator[Unit]:
        call = named(node)[0]
        while inner := field(call, "object"):  # What follows it, such as `->skip()`, is part of its code.
            call = inner
        given = [value for argument in named(field(call, "arguments")) for value in named(argument)]
        body = field(given[-1], "body") if function == "describe" and given else None
        unit = self.titled(self.unit(node, scope, hollow=body), title, "group" if body else "test")
        yield self.with_exit(unit._replace(alarm=FOCUSED, far=True) if "- > only (" in unit.code else unit)
        yield from self.block(body, unit.label)

    def tables(self) -> Iterator[tables.Table]:
        syntax = self.syntax
        providers = set(re.findall(r"""(?:@dataProvider\s+|DataProvider\(\s*['"])(\w+)""", self.file.text))
        for method in syntax.find("method_declaration"):
            for statement in named(field(method, "body")) if text(field(method, "name")) in providers else ():
                value = next(iter(named(statement)), statement)
                if value.type == "yield_expression":
                    yield tables.row(syntax, statement)
                elif (statement.type, value.type) == ("return_statement", "array_creation_expression"):
                    yield from tables.listed(syntax, value)
        for call in syntax.find("function_call_expression"):
            if re.match(r'dataset \( "[^"]*" , \[', syntax.code(call)):
                yield from tables.listed(syntax, named(field(call, "arguments"))[1])
        for group in syntax.find("attribute_group"):
            if syntax.code(group).startswith("# [ TestWith ("):
                yield tables.row(syntax, group)
        for call in syntax.find("member_call_expression"):
            is_dataset = re.match(r"(?:it|test) \(.* - > with \( \[", syntax.code(call))
            if text(field(call, "name")) == "with" and is_dataset:
                yield from tables.listed(syntax, named(field(call, "arguments"))[0])


def _phpunit(file: File, _: Use) -> Essence:
    root = documents.xml(file.text)
    options = [
        f"{name} = {value}" for name, value in root.attrib.items() if not re.fullmatch(_FREE_SETTINGS, name)
    ]
    parts = (each for each in root if not re.fullmatch(_FREE_SETTINGS, each.tag))
    lines = [line for each in parts for line in documents.facts(each)]
    chosen = {line for line in lines if re.match(r"testsuites?\b.*/(?:directory|file)\b", line)}
    stricter = {line for line in options if re.fullmatch(r"(?:failOn|beStrict)\w+ = true", line)}
    return documents.in_any_order({*options, *lines} - chosen - stricter, chosen | stricter)


def _composer(file: File, _: Use) -> Essence:
    document = json.loads(file.text or "{}")
    scripts = {
        name: line for name, line in document.get("scripts", {}).items() if re.search("test|unit", name)
    }
    return documents.shown({"scripts": scripts, "files": document.get("autoload-dev", {}).get("files")})


LANGUAGE = Language(
    name="php",
    suffixes=("php",),
    tests=r"Test\.php$",
    runners=(
        Runner(
            "phpunit",
            r"(?:simple-)?phpunit(?:\.phar)?|pest|paratest",
            valued=r"-d|--(?:filter|testsuite|(?:exclude-)?group|log-\w+|coverage-\w+|cache-directory)",
        ),
        Runner("composer", "composer|artisan", runs_anything=True, takes_paths=False),
    ),
    settings=(
        Settings(r"phpunit(?:\.dist)?\.xml(?:\.dist)?", ("phpunit",), _phpunit, is_decisive=True),
        Settings(r"composer\.json", (), _composer),
    ),
    outline=_Php.outline,
    disables=r"markTest(?:Skipped|Incomplete)|@requires|Requires[A-Z]|->(?:skip|only|todo)\(|\b(?:exit|die)\b",
    asserting=_Php.asserting,
    grammar=_Php.grammar,
    signs=Signs(
        runner=r'"[^"]*(?i:phpunit)[^"]*"|\bPHPUNIT_\w+|\bPHPUnit \\|\brunningUnitTests\b'
        r'|(?:"APP_ENV"[^;{]{0,20}|environment \( )"test(?:ing)?"'
        r'|debug_backtrace\b[^}]{0,300}?"[^"]*(?i:test)',
        unfinished=r'throw new (?:\\ )?\w+ \( "[^"]*(?i:implemented|todo)[^"]*" \)',
    ),
    plain_group=r'class Test extends TestCase \{ \}|describe \( "" , function \( \) \{ \} \)',
    inherits_helpers=True,
    computes_titles=True,
)
