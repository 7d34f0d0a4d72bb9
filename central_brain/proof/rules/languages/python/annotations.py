"""Taking out the type annotations that cannot change what a test does."""

import ast
import re

from central_brain.proof.rules.languages.python.effects import Function

_FOR_TESTS = re.compile(r"(?:pytest\w*\.)?(?:fixture|mark)\b|(?:\w+\.)*(?:patch|skip)|(?:class|static)method")


class _Locals(ast.NodeTransformer):
    """A class's fields and an inner function's signature stay: code under test may read them."""

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        return ast.copy_location(ast.Assign([node.target], node.value), node) if node.value else node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        node.body = [self.visit(line) if isinstance(line, Function) else line for line in node.body]
        return node


def strip(tree: ast.Module) -> None:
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
