"""C#, with xUnit, NUnit or MSTest, under `dotnet test`."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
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
from central_brain.proof.rules.languages.reading import AROUND, LITERAL
from central_brain.proof.rules.languages.syntax import (
    Grammar,
    Parts,
    above,
    dedented,
    field,
    named,
    nothing,
    text,
    unbraced,
    whole,
    without,
)

if TYPE_CHECKING:
    from tree_sitter import Node

_ATTRIBUTE = r"[\[,] (?:\w+ \. )*"
_ROW = r"\[ (?:InlineData|TestCase|DataRow|Arguments) \("
_SOURCE = (
    r"\[ (?:MemberData|TestCaseSource|DynamicData|ValueSource|MethodDataSource) \( (?:nameof \( |\")(\w+)"
)
_TEST_PROPERTY = (
    r"IsTestProject|VSTest\w+|RunSettingsFilePath|TestingPlatform\w+|EnableDefault(?:Compile)?Items"
    r"|DefaultItemExcludes|DefineConstants|Compile|Target|AssemblyAttribute"
)
_ADAPTER = r"(?i).*(?:Test\.Sdk|xunit\.runner\..*|TestAdapter)"


def _load() -> object:
    import tree_sitter_c_sharp

    return tree_sitter_c_sharp.language()


def _variable(node: "Node") -> Parts | None:
    is_local = node.parent and node.parent.type in ("local_declaration_statement", "using_statement")
    return without("type")(node) if is_local else None


_GRAMMAR = Grammar(
    _load,
    spellings={
        **dict.fromkeys(("string_literal", "verbatim_string_literal", "character_literal"), whole),
        **dict.fromkeys(("raw_string_literal", "interpolated_string_expression"), dedented),
        **dict.fromkeys(
            ("preproc_region", "preproc_endregion", "preproc_pragma", "preproc_nullable"), nothing
        ),
    },
    freedoms={
        "variable_declaration": _variable,
        "foreach_statement": without("type"),
        "block": unbraced,
        "nullable_type": named,
        "postfix_unary_expression": lambda node: named(node) if text(node).endswith("!") else None,
    },
    declarations={"variable_declarator": "name", "parameter": "name", "foreach_statement": "left"},
    functions=("method_declaration", "constructor_declaration", "operator_declaration"),
    imports=("using_directive",),
)


class _CSharp(ClassReader):
    CLASSES = ("class_declaration", "record_declaration", "struct_declaration")
    METHODS = ("method_declaration", "constructor_declaration")
    TEST = (
        rf"{_ATTRIBUTE}(?:\w*(?:Fact|Theory|TestMethod)|Test|TestCase|TestCaseSource|Property)\b(?= [\](,])"
    )
    RUNS_AROUND = (
        rf"{_ATTRIBUTE}(?:\w*(?:SetUp|TearDown)|(?:Test|Class)(?:Initialize|Cleanup)|Before|After)\b"
        r"|\b(?:Dispose|(?:Dispose|Initialize)Async) \( \)"
    )
    RUNS_FOR_ALL = rf"{_ATTRIBUTE}(?:ModuleInitializer|SetUpFixture|Assembly(?:Initialize|Cleanup))\b"
    INHERITS = r"\bclass \w+[^:]* : (?!I[A-Z])"
    ASSERTS = r"Assert|\b(?:Should|Verify|Expect|Check|Received|Must|throw\b)"
    CANNOT_FAIL = (
        r"Assert \. (?:(?:Is)?True \( true \)|(?:Is)?False \( false \)|That \( true \)|Pass \( \)"
        rf"|(?:Are)?Equal \( ({LITERAL}|\w+) , \1 \))"
    )
    EXITS = r"Environment \. (?:Exit|FailFast)\b"

    @staticmethod
    def grammar(path: str) -> Grammar:
        return _GRAMMAR

    def marks(self, node: "Node") -> str:
        """The `#if` lines that it is compiled under."""
        lines, conditions = self._conditions
        return conditions[bisect_right(lines, node.start_point[0]) - 1]

    @cached_property
    def _conditions(self) -> tuple[list[int], list[str]]:
        lines, conditions = [0], [""]
        opened: list[str] = []
        for number, line in enumerate(self.file.text.split("\n")):
            if found := re.match(r"\s*#\s*(if|elif|else|endif)\b([^/]*)", line):
                said = " ".join([f"#{found[1]}", *found[2].split()])
                around = opened if found[1] == "if" else opened[:-1]
                earlier = [] if found[1] == "if" else opened[-1:]
                opened = around if found[1] == "endif" else [*around, " ".join([*earlier, said])]
                lines.append(number)
                conditions.append(" ".join(opened))
        return lines, conditions

    def other(self, node: "Node", scope: str) -> Iterator[Unit]:
        name, variables = (
            field(node, "name"),
            [each for each in named(node) if each.type == "variable_declaration"],
        )
        if node.type == "using_directive":
            unit = self.unit(node, scope)._replace(uses=frozenset())
            # An alias comes before any type of its name.
            yield unit._replace(name=text(name), kind="helper") if name else unit._replace(kind="import")
        elif node.type.endswith("namespace_declaration"):
            members = self.block(field(node, "body") or node, scope)
            yield from (unit for unit in members if unit.code != self.syntax.code(name))
        elif node.type == "global_attribute":
            yield self.unit(node, scope)._replace(alarm=AROUND, far="InternalsVisibleTo" not in text(node))
        elif variables:
            yield from (
                self.member(node, scope, text(field(each, "name"))) for each in named(variables[0])[1:]
            )
        elif name:
            yield self.member(node, scope, text(name))
        elif not re.match(r"preproc_(?:if|el|endif)", node.type):
            yield self.statement(node, scope)

    def tables(self) -> Iterator[tables.Table]:
        syntax = self.syntax
        providers = set()
        for attributes in syntax.find("attribute_list"):
            providers.update(re.findall(_SOURCE, code := syntax.code(attributes)))
            if re.match(_ROW, code) and len(named(attributes)) == 1:
                yield tables.row(syntax, attributes)
        for node in syntax.find("initializer_expression", "collection_expression", "yield_statement"):
            owners = (field(each, "name") for each in above(node) if "declarat" in each.type)
            if text(next(filter(None, owners), None)) not in providers:
                continue
            if node.type != "yield_statement":
                yield from tables.listed(syntax, node)
            elif "return" in syntax.values(syntax.span(node)[:2]):
                yield tables.row(syntax, node)


def _project(file: File, _: Use) -> Essence:
    """A condition is part of the line of everything below it."""
    project = documents.xml(file.text)
    fixed = [line for line in documents.facts(project, skipped="Sdk|Version") if _bears_on_tests(line)]
    packages = (each.get("Include", "") for each in project.iter("PackageReference"))
    added = [
        line
        for line in fixed
        if re.search(r"/Compile\[Include=[^]]*\]($|/|\[Link)|IsTestProject = true|DefineConstants", line)
    ]
    kept = [*added, *(f"package {name}" for name in packages if re.fullmatch(_ADAPTER, name))]
    return documents.in_any_order((line for line in fixed if line not in added), kept)


def _bears_on_tests(line: str) -> bool:
    is_target = "/Target[" in line
    return bool(re.search(r"(?i)test" if is_target else rf"/(?:{_TEST_PROPERTY})\b(?!\[Update)", line))


def _run_settings(file: File, _: Use) -> Essence:
    free = "DataCollectionRunSettings|LoggerRunSettings|ResultsDirectory|MaxCpuCount|TestSessionTimeout"
    return documents.in_any_order(
        line for line in documents.facts(documents.xml(file.text), skipped=free) if "/" in line
    )


def _solution(file: File, _: Use) -> Essence:
    projects = re.findall(r'"([^"]*(?:Test|Spec)[^"]*proj)"', file.text)
    return documents.in_any_order((), (f"project {path}" for path in projects))


LANGUAGE = Language(
    name="csharp",
    suffixes=("cs",),
    tests=r"(?:^|/)(?:(?:[\w.]*(?:Test|Spec)|test)s?/.*|\w*Tests?)\.cs$",
    runners=(Runner("dotnet", "dotnet", subcommands=("test", "vstest"), takes_paths=False),),
    settings=(
        Settings(r".*\.(?:cs|fs|vb)proj|Directory\.Build\.(?:props|targets)", ("dotnet",), _project),
        Settings(r"Directory\.Build\.rsp", ("dotnet",)),
        Settings(r".*\.runsettings", ("dotnet",), _run_settings),
        Settings(r".*\.sln[xf]?", ("dotnet",), _solution),
    ),
    outline=_CSharp.outline,
    disables=r"\bSkip\b|\b(?:Ignore|Explicit|Inconclusive)\b|#\s*if\b|Environment\.Exit",
    asserting=_CSharp.asserting,
    grammar=_CSharp.grammar,
    signs=Signs(
        runner=r'"[^"]*(?i:xunit|nunit|testhost|vstest|mstest|TestPlatform|TestTools\.UnitTesting)[^"]*"'
        r'|\b(?:StackTrace|GetEntryAssembly)\b[^}]{0,300}?"[^"]*(?i:test)[^"]*"',
        unfinished=r"throw new (?:System \. )?NotImplementedException \([^()]*\)",
    ),
    plain_group=r"(?:\[ Test(?:Fixture|Class) \] |public |sealed )*class Test \{ \}",
    inherits_helpers=True,
    unnamed=("fs", "vb"),
)
