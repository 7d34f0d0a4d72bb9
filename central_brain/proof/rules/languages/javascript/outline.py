"""The tests and helpers of a JavaScript or TypeScript file."""

import re
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from central_brain.proof.rules.languages import tables
from central_brain.proof.rules.languages.javascript.grammar import for_path
from central_brain.proof.rules.languages.outlines import Unit
from central_brain.proof.rules.languages.reading import AROUND, FOCUSED, LITERAL, REPLACES, Reader
from central_brain.proof.rules.languages.syntax import Grammar, above, field, named, text

if TYPE_CHECKING:
    from tree_sitter import Node

_DEFINES = (
    r"(?:await )?(?:Deno \. |test \. )?[xf]?(describe|suite|context|it|test|specify)\b(?: \. \w+)* [(`]"
)
_HOOK = r"\b(?:before|after)(?:Each|All)? \("
_AVA_HOOK = r"test (?:\. serial )?\. (?:before|after)"
_ONLY = r"\b(?:it|test|describe|suite|context) \. only\b|^f(?:it|describe) \(|\bonly : true"
_REPLACES = r"\w+(?: \. \w+| \[ [^]]* \])* = (?![=>])|expect \. extend\b"
_ASSERTS_AT_ONCE = r"for \(|assert\b|expect \(|.*\. forEach \("
_VARIABLES = ("lexical_declaration", "variable_declaration")
_EACH = ("each", "for")
_LOOPS = ("for_in_statement", "for_statement")
_SEES_THROUGH = ("as_expression", "satisfies_expression", "parenthesized_expression", "non_null_expression")
_BOUND = ("identifier", "shorthand_property_identifier_pattern")


class JavaScript(Reader):
    ASSERTS = (
        r"(?i:\b(?:assert|expect|should|verify|check))|\bthrow\b|\bt \. \w+|\b(?:get|find)(?:All)?By"
        r"|\b(?:\w*[eE]qual|ok|throws|rejects|match|fail|reject) \(|\bdone \( \w|\( t [,)](?! \{| =>)"
    )
    CANNOT_FAIL = (
        rf"expect \( ({LITERAL}|\w+) \) \. to(?:Be|Equal|StrictEqual) \( \1 \)"
        r"|expect \( (?:true|1) \) \. toBe(?:Truthy|Defined) \( \)"
        r"|(?:assert(?: \. ok)?|t \. (?:true|ok|truthy|assert)) \( (?:true|1) \)|t \. pass \( \)"
        rf"|(?:assert \. \w*[eE]qual|t \. is) \( ({LITERAL}|\w+) , \2 \)"
    )
    EXITS = r"process \. (?:exit|exitCode|reallyExit|abort)\b"

    @staticmethod
    def grammar(path: str) -> Grammar:
        return for_path(path)

    def may_assert_unseen(self, used: list[Unit]) -> bool:
        helpers = r'"\.[^"]*(?:test|helper|support|util)'
        return any(unit.kind == "import" and re.match(helpers, unit.code) for unit in used)

    def units(self) -> Iterator[Unit]:
        return self._block(self.syntax.root, "")

    def _block(self, parent: "Node", scope: str) -> Iterator[Unit]:
        is_list = parent.type in ("program", "statement_block")
        for node in self.syntax.statements(parent) if is_list else [parent]:
            unit = self.unit(node, scope)
            is_hook = not self.file.verbatim and re.match(_AVA_HOOK, unit.code)
            if (call := re.match(_DEFINES, unit.code)) and not is_hook:
                yield from self._test(node, unit, call[1] in ("describe", "suite", "context"))
            elif not self.file.verbatim and (made := self._generated(node, scope)):
                yield from made
            elif node.type in _VARIABLES and not self.file.verbatim:
                for each in named(node):
                    yield from self._imports(each, unit) or self._other(each, self.unit(each, scope))
            else:
                one = named(node)[0] if node.type in _VARIABLES and len(named(node)) == 1 else node
                yield from self._imports(one, unit) or self._other(node, unit)

    def _imports(self, node: "Node", unit: Unit) -> list[Unit]:
        unit = unit._replace(kind="import", uses=frozenset())
        return [unit._replace(name=name, code=origin) for name, origin in self._imported(node)]

    def _test(self, node: "Node", unit: Unit, is_group: bool) -> Iterator[Unit]:
        body = _callback_body(node) if is_group else None
        if body := body if body and body.type == "statement_block" else None:
            unit = self.unit(node, unit.scope, hollow=body)
        unit = self.titled(unit, self._title(node, unit), "group" if body else "test")
        yield self.with_exit(unit._replace(alarm=FOCUSED, far=True) if re.search(_ONLY, unit.code) else unit)
        yield from self._block(body, unit.label) if body else ()

    def _title(self, node: "Node", unit: Unit) -> str:
        """A title that is computed is known by its code. The first release took any string for the title."""
        first = next(iter(_arguments(node)), None)
        if first and not (self.file.verbatim or first.type == "object" or field(first, "body")):
            return self.syntax.code(first)[1:-1] if "string" in first.type else self.syntax.code(first)
        strings = (value for value in self.syntax.values(self.syntax.span(node)) if value[0] in '"`')
        return next((value[1:-1] for value in strings if value in unit.code), unit.code[:60])

    def _generated(self, node: "Node", scope: str) -> list[Unit]:
        if node.type in _LOOPS:
            body = field(node, "body")
        elif node.type == "if_statement":
            body = None if field(node, "alternative") else field(node, "consequence")
        else:
            body = (
                _callback_body(node) if _method(next(iter(named(node)), None)) in ("forEach", "map") else None
            )
        return self.generated(self.unit(node, scope, hollow=body), partial(self._block, body)) if body else []

    def _imported(self, node: "Node") -> Iterator[tuple[str, str]]:
        """Each name with where it comes from."""
        code, parts = self.syntax.code, named(node)
        if node.type == "import_statement" and parts[0].type == "import_clause":
            source, bound = code(field(node, "source")), named(parts[0])
        elif given := re.fullmatch(r'require \( ("[^"]*") \)', code(field(node, "value"))):
            source, bound = given[1], node.children_by_field_name("name")
        else:
            return
        for part in bound:
            if part.type == "identifier":
                yield text(part), f"{source} default"
            elif part.type == "namespace_import":
                yield text(named(part)[0]), f"{source} *"
            else:
                for each in named(part):
                    original = field(each, "name") or field(each, "key") or each
                    yield (
                        text(field(each, "alias") or field(each, "value") or original),
                        f"{source} {text(original)}",
                    )

    def _other(self, node: "Node", unit: Unit) -> Iterator[Unit]:
        code, verbatim = unit.code, self.file.verbatim
        if re.search(self.EXITS, code):
            yield self.with_exit(unit)
        elif names := list(_declared(field(node, "declaration") or node)):
            yield from (unit._replace(name=name, kind="helper") for name in names)
        elif exported := re.fullmatch(r"(?:module \. exports =|export) \{ ([\w ,]*) \}", code):
            for name in re.findall(r"\w+", exported[1]):
                yield unit._replace(name=f"export {name}", kind="helper", code=name, uses=frozenset({name}))
        elif exported := re.match(r"(?:module \. )?exports \. (\w+) =", code):
            yield unit._replace(name=f"export {exported[1]}", kind="helper")
        elif re.match(_REPLACES, code):
            yield unit._replace(alarm=REPLACES, far=True)
        elif re.match(_ASSERTS_AT_ONCE, code) and not re.search(
            _ONLY if verbatim else f"{_ONLY}|{_HOOK}", code
        ):
            yield unit._replace(kind="test")
        elif code not in ('"use strict"', "export", "export { }"):
            yield unit._replace(alarm=AROUND)

    def tables(self) -> Iterator[tables.Table]:
        syntax, verbatim = self.syntax, self.file.verbatim
        for literal in syntax.find("array") if verbatim else syntax.find("array", "object"):
            if (
                _is_given_to_each(literal)
                if verbatim
                else self._is_looped(literal) or self._is_named_table(literal)
            ):
                yield from tables.listed(syntax, literal)
        for literal in () if verbatim else syntax.find("template_string"):
            if _method(literal.parent) == "each":
                yield tables.lines(syntax, literal, heading=1)

    def _is_named_table(self, literal: "Node") -> bool:
        holder = next(node for node in above(literal) if node.type not in _SEES_THROUGH)
        name = field(holder, "name") if holder.type == "variable_declarator" else None
        scope = holder.parent and holder.parent.parent
        if not (name and name.type == "identifier" and scope and scope.type != "export_statement"):
            return False
        return tables.only_looped_over(self.syntax, name, scope, self._is_looped)

    def _is_looped(self, node: "Node") -> bool:
        """Whether each of its items is given to a test or an assertion."""
        if not (parent := node.parent) or not (call := parent.parent or parent):
            return False
        if parent.type in _SEES_THROUGH:
            return self._is_looped(parent)
        if parent.type == "spread_element" and call.type == "array":
            return self._is_looped(call) or self._is_named_table(call)
        if parent.type == "arguments":
            if re.fullmatch(r"Object\.(?:entries|keys|values)", text(field(call, "function"))):
                return self._is_looped(call)
            return _is_given_to_each(node)
        if node == field(parent, "object"):
            if parent.type == "subscript_expression":
                loops = (each for each in above(node) if each.type == "for_in_statement")
                return any(text(node) in re.findall(r"[\w$]+", text(field(each, "right"))) for each in loops)
            if _method(call) in ("entries", "values"):
                return self._is_looped(call)
            return _method(call) in ("forEach", "map") and self._tests_each(field(call, "arguments"))
        return (
            node == field(parent, "right")
            and parent.type in _LOOPS
            and self._tests_each(field(parent, "body"))
        )

    def _tests_each(self, body: "Node | None") -> bool:
        code = self.syntax.code(body)
        return bool(re.search(rf"\b{_DEFINES}|\b(?:assert|expect)\b|\bt \. ", code)) and " break" not in code


def _method(call: "Node | None") -> str:
    return text(field(field(call, "function"), "property"))


def _is_given_to_each(node: "Node") -> bool:
    arguments = node.parent
    return arguments is not None and arguments.type == "arguments" and _method(arguments.parent) in _EACH


def _arguments(statement: "Node") -> list["Node"]:
    call = next(iter(named(statement)), None)
    return named(field(named(call)[0] if call and call.type == "await_expression" else call, "arguments"))


def _callback_body(statement: "Node") -> "Node | None":
    return next(filter(None, (field(argument, "body") for argument in reversed(_arguments(statement)))), None)


def _declared(node: "Node") -> Iterator[str]:
    if node.type in _VARIABLES:
        yield from (name for declarator in named(node) for name in _declared(declarator))
    elif node.type == "variable_declarator":
        yield from _bound(field(node, "name"))
    elif node.type.endswith(("_declaration", "_signature")) and (name := field(node, "name")):
        yield text(name)


def _bound(pattern: "Node | None") -> Iterator[str]:
    if pattern and pattern.type in _BOUND:
        yield text(pattern)
    elif pattern:
        one = field(pattern, "value") or field(pattern, "left")
        yield from (name for part in ([one] if one else named(pattern)) for name in _bound(part))
