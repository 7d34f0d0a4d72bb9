"""Java, with JUnit or TestNG, under Maven or Gradle."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from central_brain.core import limits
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
from central_brain.proof.rules.languages.reading import LITERAL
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
    from xml.etree.ElementTree import Element

    from tree_sitter import Node

_ANNOTATION = r"@ (?:\w+ \. )*"
_SOURCES = ("ValueSource", "CsvSource")
_TEST_PROPERTY = (
    r"skip(?:Tests|ITs|Exec)?|(?:it\.)?test|(?:excluded)?[gG]roups|(?:in|ex)cludes|failIfNoTests|testFailureIgnore"
    r"|(?:maven\.test|surefire|failsafe)\.(?!.*(?i:version)).*"
)
_TEST_PLUGINS = ("maven-surefire-plugin", "maven-failsafe-plugin")
_ENGINE = r"junit-(?:jupiter|vintage)(?:-engine)?|junit|testng"
_GRADLE_PARTS = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|//.*|/\*(?s:.*?)\*/|[\w.]+|\S|\n"""
_GRADLE_FREE = (
    r"(?:dependencies|testLogging|reports|plugins|repositories|jacoco\w*)\b|(?:test|jvm)\w*[vV]ersion"
)
_GRADLE_TESTS = (
    r'(?:^|[ ."])(?:tests?|Test|testing|\w+Test|compileTest\w+|check|excludedTaskNames|taskGraph)(?:$|[ ."])'
)


def _load() -> object:
    import tree_sitter_java

    return tree_sitter_java.language()


def _annotation(node: "Node") -> Parts | None:
    """A name or a note to the compiler has no bearing on a run."""
    return () if text(field(node, "name")) in ("DisplayName", "SuppressWarnings", "Override") else None


def _created(node: "Node") -> Parts | None:
    return () if any(each.type == "object_creation_expression" for each in list(above(node))[1:2]) else None


_GRAMMAR = Grammar(
    _load,
    spellings={"string_literal": dedented, "character_literal": whole},
    freedoms={
        **dict.fromkeys(
            ("local_variable_declaration", "enhanced_for_statement", "resource"), without("type")
        ),
        **dict.fromkeys(("annotation", "marker_annotation"), _annotation),
        "modifiers": lambda node: [part for part in node.children if part.type != "final"],
        "inferred_parameters": lambda node: named(node) if len(named(node)) == 1 else None,
        "block": unbraced,
        "throws": nothing,
        "type_arguments": _created,
    },
    declarations=dict.fromkeys(("variable_declarator", "formal_parameter", "enhanced_for_statement"), "name"),
    functions=("method_declaration", "constructor_declaration"),
    imports=("package_declaration", "import_declaration"),
)


class _Java(ClassReader):
    CLASSES = ("class_declaration", "interface_declaration", "record_declaration")
    METHODS = _GRAMMAR.functions
    TEST = (
        rf"{_ANNOTATION}(?:\w*Test|TestFactory|TestTemplate|Theory|Property|Example)\b(?<!BeforeTest)(?<!AfterTest)"
        r"|\bpublic void test\w* \( \)"
    )
    RUNS_AROUND = (
        rf"{_ANNOTATION}(?:(?:Before|After)\w*|(?:Class)?Rule|RegisterExtension|Parameters|Mock\w*|Spy\w*)\b"
        r"|\b(?:setUp|tearDown|runTest|runBare|suite) \( \)"
    )
    RUNS_FOR_ALL = rf"{_ANNOTATION}(?:Before|After)Suite\b"
    INHERITS = r"\bextends (?!TestCase\b)|\bimplements \w*(?:Test|Contract)"
    ASSERTS = r"(?i:\b(?:assert|verify|expect|check|should))|\b(?:fail|then|andExpect|throw)\b"
    CANNOT_FAIL = (
        r"(?:Assert\w* \. )?(?:assertTrue \( true \)|assertFalse \( false \)"
        rf"|assert(?:Equals|Same) \( ({LITERAL}|\w+) , \1 \))|assert true\b"
    )
    EXITS = r"System \. exit\b|getRuntime \( \) \. (?:halt|exit)\b"

    @staticmethod
    def grammar(path: str) -> Grammar:
        return _GRAMMAR

    def other(self, node: "Node", scope: str) -> Iterator[Unit]:
        if node.type == "import_declaration":
            path = self.syntax.code(node).replace(" ", "").removeprefix("import").removeprefix("static")
            yield Unit(path if path.endswith("*") else path.rpartition(".")[2], "import", path, text(node))
            # Which library's `@Test` it is decides whether the runner sees the tests.
            if re.fullmatch(r"org\.(?:junit(?:\.jupiter\.api)?|testng\.annotations)\.\*", path):
                yield Unit("Test", "import", f"{path[:-1]}Test", text(node))
        elif declarators := node.children_by_field_name("declarator"):
            yield from (self.member(node, scope, text(field(each, "name"))) for each in declarators)
        elif name := field(node, "name"):
            yield self.member(node, scope, text(name))
        elif node.type != "package_declaration":
            yield self.statement(node, scope)

    def tables(self) -> Iterator[tables.Table]:
        syntax = self.syntax
        providers = set()
        for annotation in syntax.find("annotation", "marker_annotation"):
            kind, given = text(field(annotation, "name")).rpartition(".")[2], field(annotation, "arguments")
            owner = text(field(annotation.parent and annotation.parent.parent, "name"))
            if kind in ("MethodSource", "Parameters", "DataProvider"):
                providers.update([owner, *re.findall(r'(\w+)"', text(given))])
            for value in (field(each, "value") or each for each in named(given) if kind in _SOURCES):
                if value.type == "element_value_array_initializer":
                    yield from tables.listed(syntax, value)
                elif text(value).startswith('"""'):
                    yield tables.lines(syntax, value)
        for statement in syntax.find("return_statement"):
            method = statement.parent and statement.parent.parent
            if text(field(method, "name")) in providers and (rows := _rows(named(statement))):
                yield from tables.listed(syntax, rows)


def _rows(values: list["Node"]) -> "Node | None":
    """The brackets of `Stream.of(...)`, `new Object[][] {...}` and the like."""
    if len(values) != 1:
        return None
    if values[0].type == "array_creation_expression":
        return field(values[0], "value")
    if text(field(values[0], "name")) == "stream":
        return _rows(values[0].children_by_field_name("object"))
    arguments = field(values[0], "arguments") if text(field(values[0], "name")) in ("of", "asList") else None
    return (
        _rows([each for each in named(arguments) if each.type == "array_creation_expression"][:2])
        or arguments
    )


def _pom(file: File, _: Use) -> Essence:
    project = documents.xml(file.text)
    fixed: list[str] = []
    kept: list[str] = []
    for part in (project, *project.findall("profiles/profile")):
        prefix = "" if part is project else f"profile {part.findtext('id')}"
        found = list(_test_parts(part, prefix))
        found += (
            line for each in part.findall("activation") if found for line in documents.facts(each, prefix)
        )
        fixed += found
        kept += (f"{prefix} module {each.text}".strip() for each in part.findall("modules/module"))
        engines = (each.text or "" for each in part.findall("dependencies/dependency/artifactId"))
        kept += (
            f"dependency {name.removesuffix('-engine')}" for name in engines if re.fullmatch(_ENGINE, name)
        )
    wanted = set(re.findall(r"\$\{([^}]*)", " ".join(fixed)))
    fixed += (
        line
        for each in project.findall(".//properties/*")
        if each.tag in wanted
        for line in documents.facts(each)
    )
    return documents.in_any_order(fixed, kept)


def _test_parts(part: "Element", prefix: str) -> Iterator[str]:
    chosen = [each for each in part.findall("properties/*") if re.fullmatch(_TEST_PROPERTY, each.tag)]
    chosen += part.findall("build/testSourceDirectory") + part.findall("build/testOutputDirectory")
    yield from (line for each in chosen for line in documents.facts(each, prefix))
    for plugin in part.findall("build//plugin"):
        name = (plugin.findtext("artifactId") or "").strip()
        lines = documents.facts(
            plugin, f"{prefix} {name}".strip(), skipped="version|groupId|artifactId|dependencies"
        )
        if name in _TEST_PLUGINS:
            yield from (line for line in lines if not line.endswith("/plugin"))
        elif name == "maven-compiler-plugin":
            yield from (
                line for line in lines if re.search(r"/(?:skip|test(?:In|Ex)cludes)\b|testCompile", line)
            )
    if part.findtext("packaging") == "pom" and part.find("modules") is None:
        yield "packaging = pom"


def _gradle(file: File, _: Use) -> Essence:
    """No grammar here reads Gradle's languages, so a statement is a line with the blocks around it."""
    fixed: list[str] = []
    kept: list[str] = []
    words: list[str] = []
    blocks: list[str] = []
    depth = 0
    for word in (*re.findall(_GRADLE_PARTS, file.text), "\n"):
        depth += (word in ("(", "[")) - (word in (")", "]"))
        if len(blocks) > limits.NESTING:
            raise ValueError(file.path)
        if word not in ("{", "}", ";", "\n"):
            if not word.startswith(("//", "/*")) and word not in ("(", ")"):
                words.append(word.replace("'", '"'))
        elif word != "\n" or (depth <= 0 and words[-1:] != [","]):
            path = [*blocks, " ".join(words)] if words else []
            if re.match(r"include\b", path[0] if len(path) == 1 else ""):
                kept += (f"include {each}" for each in words[1:] if each != ",")
            elif any(re.match(_GRADLE_FREE, each) for each in path):
                kept += (f"dependency {name}" for name in re.findall(rf":({_ENGINE})[:\"]", path[-1]))
            elif word != "{" and any(re.search(_GRADLE_TESTS, each) for each in path):
                fixed.append(" > ".join(path))
            blocks = [*blocks, " ".join(words)] if word == "{" else blocks[:-1] if word == "}" else blocks
            words = []
    return documents.in_any_order(fixed, kept)


def _testng(file: File, _: Use) -> Essence:
    lines = set(documents.facts(documents.xml(file.text)))
    chosen = {line for line in lines if re.search(r"/(?:class|package)\[[^]]*\]$", line)}
    return documents.in_any_order(lines - chosen, chosen)


def _properties(file: File, _: Use) -> Essence:
    lines = ("".join(line.split()) for line in file.text.splitlines())
    return documents.in_any_order(
        line for line in lines if re.match(r"[^#!]*(?:[tT]est|junit)(?!\w*[vV]ersion)", line)
    )


def _replaced(path: str) -> list[str]:
    """The tests' classes come first on the class path."""
    return [main] if (main := re.sub(r"\bsrc/\w+/java/", "src/main/java/", path)) != path else []


LANGUAGE = Language(
    name="java",
    suffixes=("java",),
    tests=r"(?:^|/)src/(?:test\w*|\w+Test|it)/.*\.java$|^(?!.*\bsrc/main/)(?:.*/)?(?:tests?/.*|\w*Tests?)\.java$",
    runners=(Runner("maven", "mvn[wd]?", takes_paths=False), Runner("gradle", "gradlew?", takes_paths=False)),
    settings=(
        Settings(r"pom\.xml", ("maven",), _pom, is_anywhere=True),
        Settings(r"jvm\.config", ("maven",), _properties, ".mvn"),
        Settings(r"testng[\w-]*\.xml", ("maven", "gradle"), _testng),
        Settings(r"maven\.config", ("maven",), folder=".mvn"),
        Settings(r".+\.gradle(?:\.kts)?", ("gradle",), _gradle, is_anywhere=True),
        Settings(r"gradle\.properties", ("gradle",), _properties),
        Settings(r"junit-platform\.properties", ("maven", "gradle"), _properties, "src/test/resources"),
    ),
    outline=_Java.outline,
    disables=r"@(?:Disabled|Ignore|Enabled)|\bassum(?:e|ing)[A-Z]|enabled\s*=\s*false|System\.exit",
    asserting=_Java.asserting,
    grammar=_Java.grammar,
    signs=Signs(
        runner=r'"[^"]*(?:\borg[./](?:junit|testng)|surefire|org\.gradle\.test)[^"]*"'
        r'|(?:getStackTrace|StackWalker)\b[^}]{0,300}?"[^"]*(?i:junit|test)[^"]*"',
        unfinished=r"throw new (?:(?:UnsupportedOperation|NotImplemented)\w+ \([^()]*\)"
        r'|\w+ \( "[^"]*(?i:implemented|todo)[^"]*" \))',
    ),
    plain_group=r"(?:@ Nested |public )*class Test \{ \}",
    inherits_helpers=True,
    unnamed=("kt", "groovy", "scala"),
    replaced=_replaced,
)
