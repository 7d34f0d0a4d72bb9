"""How JavaScript and TypeScript are spelled, once types and a formatter's choices are taken out."""

import re
from typing import TYPE_CHECKING

from central_brain.proof.rules.languages.syntax import (
    Grammar,
    Parts,
    Spelling,
    double_quoted,
    field,
    named,
    nothing,
    text,
    whole,
)

if TYPE_CHECKING:
    from tree_sitter import Node


def for_path(path: str) -> Grammar:
    load = (
        _load_tsx if path.endswith("tsx") else _load_typescript if path.endswith("ts") else _load_javascript
    )
    return _GRAMMAR._replace(load=load)


def _load_javascript() -> object:
    import tree_sitter_javascript

    return tree_sitter_javascript.language()


def _load_typescript() -> object:
    import tree_sitter_typescript

    return tree_sitter_typescript.language_typescript()


def _load_tsx() -> object:
    import tree_sitter_typescript

    return tree_sitter_typescript.language_tsx()


def _regex(node: "Node") -> Parts:
    flags = field(node, "flags")
    return [f"/{text(field(node, 'pattern'))}/", *([flags] if flags else [])]


def _template(node: "Node") -> Parts:
    def part(child: "Node") -> str:
        is_code = child.type == "template_substitution"
        return "".join(text(child).split()).replace("'", '"') if is_code else text(child)

    return ["".join(map(part, node.children))]


def _number(node: "Node") -> Parts:
    value = text(node).lower().replace("_", "")
    units, point, fraction = value.partition(".")
    return [f"{units or 0}.{fraction}".rstrip("0").rstrip(".") if point and "e" not in value else value]


def _pair(node: "Node") -> Parts | None:
    key = re.fullmatch(r"""['"]([\w$]+)['"]""", text(field(node, "key")))
    return [*re.findall(r"\w+|\$", key[1]), *node.children[1:]] if key else None


def _markup(node: "Node") -> Parts:
    return [f'"{shown}"'] if (shown := " ".join(text(node).split())) else []


def _markup_expression(node: "Node") -> Parts | None:
    return () if not named(node) or re.fullmatch(r"""\{['"] ['"]\}""", text(node)) else None


def _type_arguments(node: "Node") -> Parts | None:
    """In a test of types, they are what is expected."""
    return None if re.match(r"(?:expectType|assertType|expectAssignable)", text(node.parent)) else ()


def _but_for(*marks: str) -> Spelling:
    return lambda node: [child for child in node.children if child.type not in marks]


_TYPES = (
    *("type_annotation", "type_predicate_annotation", "asserts_annotation", "type_parameters"),
    *("type_alias_declaration", "interface_declaration", "ambient_declaration", "function_signature"),
    *("implements_clause", "override_modifier"),
)
_GRAMMAR = Grammar(
    _load_javascript,
    spellings={
        "string": double_quoted,
        "template_string": whole,
        "template_literal_type": whole,
        "regex": _regex,
        "hash_bang_line": nothing,
    },
    freedoms={
        **dict.fromkeys(_TYPES, nothing),
        **dict.fromkeys(
            ("as_expression", "satisfies_expression", "non_null_expression"), lambda n: named(n)[:1]
        ),
        "type_arguments": _type_arguments,
        "optional_parameter": _but_for("?"),
        "variable_declarator": _but_for("!"),
        "template_string": _template,
        "number": _number,
        "new_expression": lambda node: [part for part in node.children if text(part) != "()"],
        "pair": _pair,
        "jsx_text": _markup,
        "jsx_expression": _markup_expression,
        # A line break after `return` ends the statement.
        "return_statement": lambda node: None if named(node) else ["return", "undefined"],
    },
    declarations={"variable_declarator": "name", "for_in_statement": "left"},
    functions=("function_declaration", "function_expression", "arrow_function", "method_definition"),
    imports=("import_statement",),
    misread=rb"(?<=<)\s*typeof import\([^()<>]*\)\s*(?=>)",
)
