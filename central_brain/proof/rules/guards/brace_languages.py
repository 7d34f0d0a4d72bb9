"""JavaScript, TypeScript, Go and Rust tests, statement by statement."""

import re
from collections import Counter
from collections.abc import Iterator

from central_brain.proof.rules.guards import annotations, paths, tables
from central_brain.proof.rules.guards.tokens import Token, body, spelled, statements, tokenize
from central_brain.proof.rules.guards.units import Kind, Outline, Unit, outline

_JS_CALL = re.compile(
    r"(?:await )?(?:Deno \. |test \. )?[xf]?(describe|suite|context|it|test|specify)\b(?: \. \w+)* [(`]"
)
_JS_ONLY = re.compile(r"\b(?:it|test|describe|suite|context) \. only\b|^f(?:it|describe) \(|\bonly : true")
_JS_NAME = re.compile(
    r"(?:export |default |async |declare )*(?:const|let|var|function(?: \*)?|class|type|interface|enum) "
    r"(\w+|\{.*?\}|\[.*?\])"
)
_JS_REPLACES = re.compile(r"\w+(?: \. \w+| \[ [^]]* \])* = (?![=>])|expect \. extend\b")
_EXITS = re.compile(r"process (?:\. (?:exit|exitCode|reallyExit|abort)\b|: : exit)|os \. Exit")
_GO_IMPLEMENTS = re.compile(r"(?:var )?_ [^=]+ = ")  # Only the compiler reads `var _ Iface = ...`.
_RUST_ITEM = re.compile(r"\b(fn|mod|struct|enum|const|static|type|trait|macro_rules !) (?!fn )(\w+)")
_RUST_TEST = re.compile(r"# \[ (?:\w+ : : )*(?:test|rstest|test_case)\b")
_RUST_GATE = re.compile(r"# (?:! )?\[ cfg \( (?:(?:all|any) \( [^]]*)?test\b")


def read(path: str, text: str, tests_only: bool, verbatim: bool) -> Outline | None:
    """`tests_only` leaves out the parts of a Rust source file that are not compiled for tests alone."""
    language = paths.language(path) or ""
    tokens = tokenize(text, language, jsx=not verbatim and language == "js" and not path.endswith("ts"))
    if tokens is None:
        return None
    if language == "js":
        is_typed = not verbatim and path.endswith(("ts", "tsx"))
        return outline(_javascript(text, annotations.strip_typescript(tokens) if is_typed else tokens, ""))
    if language == "rust":
        return outline(_rust(text, tokens, "", tests_only))
    return outline(unit for unit in _go(text, tokens) if verbatim or not _GO_IMPLEMENTS.match(unit.code))


def _unit(text: str, tokens: list[Token], scope: str) -> Unit:
    code = spelled(tokens)
    before = ["", *(token.value for token in tokens)]
    names = {f".{t.value}" if last == "." else t.value for last, t in zip(before, tokens, strict=False)}
    local = set(re.findall(r"\b(?:const|let|var) (?:mut )?(\w+)", code))
    local.update(re.findall(r"\b(\w+) : =", code))
    uses = frozenset(name for name in names - local if name.lstrip(".").isidentifier())
    return Unit(code, "effect", code, text[tokens[0].start : tokens[-1].end], scope, uses)


def _javascript(text: str, tokens: list[Token], scope: str) -> Iterator[Unit]:
    seen: Counter[str] = Counter()
    for statement in statements(tokens, "js"):
        unit = _unit(text, statement, scope)
        if call := _JS_CALL.match(unit.code):
            span = body(statement) if call[1] in ("describe", "suite", "context") else None
            own = statement[: span[0] + 1] + statement[span[1] :] if span else statement
            if span:
                unit = _unit(text, own, scope)._replace(text=text[own[0].start : own[span[0]].end])
            own, cases = tables.javascript(own)
            unit = unit._replace(code=spelled(own), cases=cases) if cases else unit
            title = next((t.value[1:-1] for t in own if t.value[0] in '"`'), unit.code[:60])
            seen[title] += 1
            title += f" ({seen[title]})" if seen[title] > 1 else ""
            alarm = "a focused test, which turns the others off" if _JS_ONLY.search(unit.code) else ""
            exits = bool(_EXITS.search(unit.code))
            unit = unit._replace(name=f"'{title}'", kind="group" if span else "test")
            yield unit._replace(alarm="an exit" if exits else alarm, far=exits or bool(alarm))
            if span:
                yield from _javascript(text, statement[span[0] + 1 : span[1]], unit.label)
        else:
            yield from _javascript_other(unit)


def _javascript_other(unit: Unit) -> Iterator[Unit]:
    code = unit.code
    imported = re.fullmatch(r'import (?:type )?(.+) from (".*")', code) or re.fullmatch(
        r'(?:const|let|var) (.+?) = require \( (".*") \)', code
    )
    if imported:
        for part in re.finditer(r"(?:(\w+|\*) (?:as|:) )?(\w+)", imported[1].replace("type ", "")):
            braced = "{" in imported[1].partition(part[0])[0]
            origin = f"{imported[2]} {part[1] or (part[2] if braced else 'default')}"
            yield unit._replace(name=part[2], kind="import", code=origin, uses=frozenset())
    elif _EXITS.search(code):
        yield unit._replace(alarm="an exit", far=True)
    elif declared := _JS_NAME.match(code):
        for name in re.findall(r"\w+", declared[1]):
            yield unit._replace(name=name, kind="helper")
    elif exported := re.fullmatch(r"(?:module \. exports =|export) \{ ([\w ,]*) \}", code):
        for name in re.findall(r"\w+", exported[1]):
            yield unit._replace(name=f"export {name}", kind="helper", code=name, uses=frozenset({name}))
    elif exported := re.match(r"(?:module \. )?exports \. (\w+) =", code):
        yield unit._replace(name=f"export {exported[1]}", kind="helper")
    elif _JS_REPLACES.match(code):
        yield unit._replace(alarm="a replacement for something that the tests use", far=True)
    elif re.match(r"for \(|assert\b|expect \(|.*\. forEach \(", code) and not _JS_ONLY.search(code):
        yield unit._replace(kind="test")
    elif code != '"use strict"':
        yield unit._replace(alarm="a statement that runs around the tests")


def _go_unit(text: str, tokens: list[Token], looped: set[str]) -> Unit:
    unit, (kept, cases) = _unit(text, tokens, ""), tables.go(tokens, looped)
    return unit._replace(code=spelled(kept), cases=cases) if cases else unit


def _go(text: str, tokens: list[Token]) -> Iterator[Unit]:
    for tag in re.findall(r"^//\s*(?:go:build|\+build)\b.*", text, re.M):
        yield Unit(tag, "effect", tag, tag, alarm="a build constraint")
    looped = tables.ranged(tokens)
    for statement in statements(tokens, "go"):
        unit = _go_unit(text, statement, tables.ranged(statement) if statement[0].value == "func" else looped)
        if unit.code.startswith("import "):
            for alias, path in re.findall(r'(?:([\w.]+) )?"([^"]*)"', unit.code[7:]):
                name = alias if alias.strip("._") else path.rpartition("/")[2]
                yield Unit(name, "import", path, f'import {alias} "{path}"')
        elif function := re.match(r"func (\( .*? \) )?(\w+)", unit.code):
            name = function[2]
            if name in ("TestMain", "init"):
                yield unit._replace(name=name, kind="helper", alarm=f"`{name}`, which runs first", far=True)
                continue
            is_test = re.match("Test|Example|Fuzz", name) and not function[1]
            if function[1]:
                receiver = re.findall(r"\w+", function[1])[-1]
                yield unit._replace(scope=receiver, name=name, kind="test" if "Test" in name else "effect")
                continue
            # An example's expected output is a comment.
            expected = re.findall(r"//\s*(.*\S)", unit.text) if name.startswith("Example") else []
            code = " ".join([unit.code, *expected])
            yield unit._replace(name=name, kind="test" if is_test else "helper", code=code)
        elif re.match(r"(?:var|const|type) \(", unit.code):
            for line in statements(statement[2:-1], "go"):
                yield _go_unit(text, line, looped)._replace(name=line[0].value, kind="helper")
        elif group := re.match(r"(?:var|const|type) (\w+)", unit.code):
            yield unit._replace(name=group[1], kind="helper")
        else:
            yield unit._replace(alarm="a statement outside any test")


def _rust(text: str, tokens: list[Token], scope: str, tests_only: bool) -> Iterator[Unit]:
    for statement in statements(tokens, "rust"):
        unit = _unit(text, statement, scope)
        head = unit.code.partition(" {")[0]
        item = _RUST_ITEM.search(re.sub(r'"[^"]*"', "", head))
        guarded = not tests_only or bool(_RUST_GATE.search(head) or _RUST_TEST.search(head))
        if item and item[1] == "mod" and (span := body(statement)):
            shown = text[statement[0].start : statement[span[0]].end]
            group = Unit(item[2], "group", head, shown, scope)
            yield group
            yield from _rust(text, statement[span[0] + 1 : span[1]], group.label, not guarded)
        elif head.startswith("# ! [ cfg "):
            yield unit._replace(alarm="a condition on compiling the tests")
        elif not guarded or head.startswith("# ! ["):
            continue
        elif use := re.match(r"(?:# \[ [^]]* \] )*(?:pub )?use (.*)", unit.code):
            prefix = use[1].partition("{")[0] if "{" in use[1] else ""
            for leaf in re.findall(r"[^{},]+?(?= ?[,}]|$)", use[1].removeprefix(prefix)):
                if path := leaf.split():
                    code = " ".join([*prefix.split(), *path])
                    name = code if path[-1] == "*" else path[-1]
                    yield unit._replace(name=name, kind="import", code=code, uses=frozenset())
        elif item:
            is_test = _RUST_TEST.search(head) or item[1] == "mod"
            kind: Kind = "test" if is_test else "helper"
            exits = bool(_EXITS.search(unit.code))
            yield unit._replace(name=item[2], kind=kind, alarm="an exit" if exits else "", far=exits)
        else:
            yield unit._replace(kind="test")
