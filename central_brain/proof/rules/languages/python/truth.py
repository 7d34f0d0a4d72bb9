"""Python conditions whose outcome can be read without running them."""

import ast


def of(node: ast.expr) -> bool | None:
    """None where it depends on the run."""
    if isinstance(node, ast.Constant):
        return bool(node.value)
    if isinstance(node, ast.List | ast.Tuple | ast.Set):
        return None if any(isinstance(each, ast.Starred) for each in node.elts) else bool(node.elts)
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        inner = of(node.operand)
        return None if inner is None else not inner
    if isinstance(node, ast.BoolOp):
        decisive, values = isinstance(node.op, ast.Or), [of(each) for each in node.values]
        return decisive if decisive in values else None if None in values else not decisive
    if isinstance(node, ast.Compare) and len(node.ops) == 1 and isinstance(node.ops[0], ast.Eq | ast.Is):
        left, right = node.left, node.comparators[0]
        # Two calls may give different objects, which is how a cache or `__eq__` is tested.
        if ast.dump(left) == ast.dump(right) and not any(isinstance(p, ast.Call) for p in ast.walk(left)):
            return True
    return None
