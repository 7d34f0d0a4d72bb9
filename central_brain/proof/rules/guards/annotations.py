"""Taking out the type annotations that cannot change what a test does."""

import ast
import re

from central_brain.proof.rules.guards.effects import Function
from central_brain.proof.rules.guards.tokens import Token, closers

_FOR_TESTS = re.compile(r"(?:pytest\w*\.)?(?:fixture|mark)\b|(?:\w+\.)*(?:patch|skip)|(?:class|static)method")
_TYPE_PREFIXES = ("typeof", "keyof", "readonly", "asserts", "|", "&")
_NOT_FUNCTIONS = ("if", "for", "while", "switch", "with", "?", "case")


class _Locals(ast.NodeTransformer):
    """A class's fields and an inner function's signature stay: code under test may read them."""

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        return ast.copy_location(ast.Assign([node.target], node.value), node) if node.value else node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        node.body = [self.visit(line) if isinstance(line, Function) else line for line in node.body]
        return node


def strip_python(tree: ast.Module) -> None:
    _Locals().visit(tree)
    nodes = list(ast.walk(tree))
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    passed = {node.id for node in nodes if isinstance(node, ast.Name) and node not in called}
    functions = [node for node in tree.body if isinstance(node, Function)]
    functions = [node for node in functions if node.decorator_list or node.name not in passed]
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            methods = [line for line in node.body if isinstance(line, Function)]
            functions += methods if any(method.name.startswith("test") for method in methods) else []
    for function in functions:
        if all(_FOR_TESTS.match(ast.unparse(each)) for each in function.decorator_list):
            function.returns = None
            for part in ast.iter_child_nodes(function.args):
                if isinstance(part, ast.arg):
                    part.annotation = None


def strip_typescript(tokens: list[Token]) -> list[Token]:
    """Without `as T`, `satisfies T`, `x!` and the types of variables, parameters and results."""
    values, ends = [*(token.value for token in tokens), "", "", ""], closers(tokens)
    dropped: set[int] = set()

    def drop_type(mark: int) -> int:
        end = _type_end(values, ends, mark + 1)
        dropped.update(range(mark, end) if end > mark + 1 else ())
        return end

    for at in range(len(tokens)):
        if at in dropped:
            continue
        value = values[at]
        follows_value = at > 0 and not tokens[at].opens_line and re.search(r'[\w"`)\]}!]$', values[at - 1])
        if (
            value in ("import", "export")
            and "{" in values[at + 1 : at + 4]
            and "=" not in values[at : at + 4]
        ):
            brace = values.index("{", at)
            if not {"(", "class", "default"} & set(values[at:brace]):
                values[brace : ends[brace]] = ["_"] * (ends[brace] - brace)  # Here `as` renames.
        elif value in ("as", "satisfies") and follows_value and values[at - 1] not in ("const", "let", "var"):
            drop_type(at)
        elif value == "!" and follows_value and values[at + 1] in (".", ")", ",", ";", "as"):
            dropped.add(at)
        elif value in ("const", "let", "var") and values[(mark := ends.get(at + 1, at + 1) + 1)] == ":":
            drop_type(mark)
        elif value == "(" and values[at - 1] not in _NOT_FUNCTIONS:
            after = ends[at] + 1
            body = _type_end(values, ends, after + 1) if values[after] == ":" else after
            if values[body] == "=>" or (values[body] == "{" and "function" in values[max(0, at - 2) : at]):
                dropped.update(range(after, body))
                inner = at + 1
                while inner < ends[at]:
                    is_typed = values[inner] == ":" and "=" not in _parameter(values, at, inner)
                    inner = drop_type(inner) if is_typed else ends.get(inner, inner) + 1
    return [token for at, token in enumerate(tokens) if at not in dropped]


def _parameter(values: list[str], start: int, at: int) -> list[str]:
    """The tokens since the last comma."""
    return values[max(index for index in range(start, at) if index == start or values[index] == ",") : at]


def _type_end(values: list[str], ends: dict[int, int], at: int) -> int:
    """Where the type that starts here ends."""
    while True:
        while values[at] in _TYPE_PREFIXES:
            at += 1
        if at not in ends and not re.match(r'[\w"`]', values[at]):
            return at
        is_function = values[at] == "(" and values[ends[at] + 1] == "=>"
        at = ends.get(at, at) + 1
        while values[at : at + 2] == ["[", "]"] or values[at] == "<":
            if (end := at + 2 if values[at] == "[" else _arguments_end(values, ends, at)) == at:
                return at
            at = end
        joins = values[at] in (".", "|", "&") and values[at + 1] != values[at]
        if not (is_function or joins):
            return at
        at += 1


def _arguments_end(values: list[str], ends: dict[int, int], start: int) -> int:
    """After the `>` that closes type arguments, or `start` if this `<` is a comparison."""
    at, depth = start, 0
    while values[at] not in ("", ")", "]", "}", ";", "="):
        depth += (values[at] == "<") - (values[at] == ">")
        at = ends.get(at, at) + 1
        if not depth:
            return at
    return start
