"""Ruby, with RSpec or Minitest."""

import re
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from central_brain.proof.rules.languages import documents, tables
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
from central_brain.proof.rules.languages.reading import AROUND, FOCUSED, LITERAL, REPLACES, Reader
from central_brain.proof.rules.languages.syntax import (
    Grammar,
    Parts,
    above,
    dedented,
    double_quoted,
    field,
    named,
    nothing,
    parse,
    text,
    whole,
)

if TYPE_CHECKING:
    from tree_sitter import Node

_GROUP = r"[xf]?(?:describe|context|feature|example_group)|shared_(?:examples(?:_for)?|context)"
_TEST = (
    r"[xf]?(?:it|specify|example|scenario)|its|test|should|pending"
    r"|it_(?:behaves|should_behave)_like|include_examples"
)
_FOCUS = (
    r"^(?:RSpec \. )?f(?:it|specify|example|scenario|describe|context)\b|^[^{]*(?:: focus\b|\bfocus : true)"
)
_LOOP = r"each(?:_pair|_key|_value|_with_index)?"
_HOOK = r"setup|teardown|(?:before|after)_(?:setup|teardown)|run|initialize|method_missing|self\..*"
_FREE_OPTIONS = (
    r"(?m)^[^\S\n]*#.*|--(?:no-|force-)?colou?r\b|--(?:tty|profile|backtrace|warnings)\b"
    r"|(?:--format|--out|--order)[ =]\S+|(?<!\S)-f ?\w+"
)


def _load() -> object:
    import tree_sitter_ruby

    return tree_sitter_ruby.language()


def _between(opening: str, node: "Node", closing: str, *dropped: str) -> Parts:
    return [opening, *(part for part in node.children if part.type not in dropped), closing]


def _arguments(node: "Node") -> Parts:
    is_given = node.parent and node.parent.type == "call"
    return (_between("(", node, ")", "(", ")") if named(node) else ()) if is_given else node.children


def _pair(node: "Node") -> Parts | None:
    key = field(node, "key")
    return [text(key)[1:], ":", *named(node)[1:]] if key and key.type == "simple_symbol" else None


def _words(node: "Node") -> Parts:
    shape = '"{}"' if node.type == "string_array" else ": {}"
    return ["[", *(token for word in named(node) for token in (shape.format(text(word)), ",")), "]"]


def _string(node: "Node") -> Parts:
    """Only double quotes give a backslash or `#{` a meaning."""
    if re.match(r"'[^']*(?:\\[^']|#\{)", text(node)):
        return whole(node)
    return [re.sub(r"#\{[^{}]*\}", _interpolated, str(part)) for part in double_quoted(node)]


def _interpolated(found: re.Match[str]) -> str:
    return "".join(found[0].split()).replace("'", '"')


_GRAMMAR = Grammar(
    _load,
    spellings={
        **dict.fromkeys(("regex", "subshell", "character", "delimited_symbol", "uninterpreted"), whole),
        **dict.fromkeys(("string_array", "symbol_array"), _words),
        "string": _string,
        "heredoc_body": dedented,
        "argument_list": _arguments,
        "method_parameters": lambda node: _between("(", node, ")", "(", ")") if named(node) else (),
        "do_block": lambda node: _between("{", node, "}", "do", "end"),
        "then": lambda node: _between("{", node, "}", "then"),
        "pair": _pair,
        "integer": lambda node: [text(node).replace("_", "")],
        "empty_statement": nothing,
    },
    # Sorbet's signatures are types.
    freedoms={
        "call": lambda node: () if text(field(node, "method")) == "sig" and field(node, "block") else None
    },
    declarations={"block": "parameters", "do_block": "parameters", "method": "parameters"},
    functions=("method", "singleton_method"),
    imports=(),
    member_marks=(".", "&.", "@"),
)


class _Ruby(Reader):
    ASSERTS = (
        r"\b(?:assert|refute|expect|is_expected|should|must_|wont_|flunk|raise|verify"
        r"|it_\w+_like|include_examples)"
    )
    CANNOT_FAIL = (
        rf"assert \( true \)|assert_equal \( ({LITERAL}|\w+) , \1 \)"
        rf"|expect \( ({LITERAL}|\w+) \) \. to \( (?:(?:eq|be) \( \2 \)|be_truthy) \)"
    )
    EXITS = (
        r"(?<![.:\w\"] )(?<![\w\"])(?:exit|abort)\b(?= [(!}]| end\b|$)|(?:Process|Kernel) \. (?:exit|abort)"
    )

    @staticmethod
    def grammar(path: str) -> Grammar:
        return _GRAMMAR

    def with_exit(self, unit: Unit) -> Unit:
        return unit if unit.kind == "test" and "SystemExit" in unit.code else super().with_exit(unit)

    def may_assert_unseen(self, used: list[Unit]) -> bool:
        return any(unit.code.startswith("include (") for unit in used)

    def units(self) -> Iterator[Unit]:
        return self._block(self.syntax.root, "")

    def _block(self, parent: "Node | None", scope: str) -> Iterator[Unit]:
        """The text of a here document follows the statement that begins it."""
        statements: list[list[Node]] = []
        for node in self.syntax.statements(parent):
            if node.type == "heredoc_body" and statements:
                statements[-1].append(node)
            else:
                statements.append([node])
        is_hidden = False
        for nodes in statements:
            if text(nodes[0]) in ("private", "protected", "public"):
                is_hidden = text(nodes[0]) != "public"
                continue
            unit = self.unit(nodes[0], scope, nodes[-1])
            if is_hidden and unit.code.startswith("def test_"):  # Minitest runs only public methods.
                unit = unit._replace(code=f"private {unit.code}", text=f"private\n{unit.text}")
            yield from self._statement(nodes[0], unit)

    def _statement(self, node: "Node", unit: Unit) -> Iterator[Unit]:
        left = field(node, "left")
        if node.type in ("class", "module"):
            yield from self._class(node, unit.scope)
        elif node.type == "begin":
            yield from self._block(node, unit.scope)
        elif made := self._named_group(node, unit.scope):
            yield from made
        elif node.type in _GRAMMAR.functions:
            yield self._method(node, unit)
        elif node.type == "call":
            yield from self._call(node, unit)
        elif node.type == "assignment" and left and left.type in ("constant", "identifier"):
            yield self.with_exit(unit._replace(name=text(left), kind="helper"))
        elif (
            node.type == "if"
            and not field(node, "alternative")
            and (made := self._around(node, unit, "consequence"))
        ):
            yield from made
        else:
            yield self.with_exit(unit._replace(alarm=AROUND))

    def _around(self, node: "Node", unit: Unit, name: str) -> list[Unit]:
        body = field(field(node, "block") or node, name)
        return (
            self.generated(self.unit(node, unit.scope, hollow=body), partial(self._block, body))
            if body
            else []
        )

    def _named_group(self, node: "Node", scope: str) -> list[Unit]:
        """Tests in a block that a constant holds, as in `Shared = proc do`."""
        body = field(field(field(node, "right"), "block"), "body") if node.type == "assignment" else None
        if not body:
            return []
        group = self.unit(node, scope, hollow=body)._replace(name=text(field(node, "left")), kind="group")
        members = list(self._block(body, group.label))
        return [group, *members] if any(unit.kind == "test" for unit in members) else []

    def _class(self, node: "Node", scope: str) -> Iterator[Unit]:
        body = field(node, "body")
        group = self.unit(node, scope, hollow=body)
        group = group._replace(name=text(field(node, "name")).rpartition("::")[2], kind="group")
        members = list(self._block(body, group.label))
        if any(unit.kind == "test" for unit in members) or "Test" in text(field(node, "superclass")):
            yield from (group, *members)
        else:
            # Code under test may call any method of a stand-in, so all of them count once it is used.
            yield group._replace(uses=group.uses | {f".{unit.name}" for unit in members})
            yield from (unit if unit.far else unit._replace(alarm="") for unit in members)

    def _method(self, node: "Node", unit: Unit) -> Unit:
        name, owner = text(field(node, "name")), text(field(node, "object"))
        if owner not in ("", "self"):
            return unit._replace(alarm=REPLACES, far=True)
        unit = unit._replace(name=name, kind="test" if name.startswith("test_") else "helper")
        if (unit.scope and re.fullmatch(_HOOK, name)) or name in ("runnable_methods", "methods_matching"):
            unit = unit._replace(kind="effect", alarm=f"`{name}`, which runs around its tests")
        return self.with_exit(unit)

    def _call(self, node: "Node", unit: Unit) -> Iterator[Unit]:
        method, receiver = text(field(node, "method")), text(field(node, "receiver"))
        first = next(iter(named(field(node, "arguments"))), None)
        title = re.sub(r"""^['":]|['"]$""", "", text(first)) or unit.code[:60]
        is_own = receiver in ("", "RSpec")
        if is_own and re.fullmatch(f"{_GROUP}|{_TEST}", method):
            body = field(field(node, "block"), "body") if re.fullmatch(_GROUP, method) else None
            unit = self.unit(node, unit.scope, hollow=body) if body else unit
            unit = self.titled(unit, title, "group" if re.fullmatch(_GROUP, method) else "test")
            yield self.with_exit(
                unit._replace(alarm=FOCUSED, far=True)
                if re.search(_FOCUS, re.sub(r'"[^"]*"', "", unit.code))
                else unit
            )
            yield from self._block(body, unit.label)
        elif is_own and method == "let":
            yield self.with_exit(unit._replace(name=title, kind="helper"))
        elif is_own and method in ("require", "require_relative"):
            yield unit._replace(kind="import")
        elif re.fullmatch(_LOOP, method) and (made := self._around(node, unit, "body")):
            yield from made
        else:
            is_far = method in ("configure", "at_exit", "class_eval", "prepend", "define_singleton_method")
            yield self.with_exit(unit._replace(alarm=AROUND, far=is_far))

    def tables(self) -> Iterator[tables.Table]:
        for literal in self.syntax.find("array", "hash", "string_array", "symbol_array"):
            holder = next(node for node in above(literal) if text(field(node, "method")) != "freeze")
            name = field(holder, "left") if holder.type == "assignment" else None
            if self._is_looped(literal) or (
                name
                and holder.parent
                and tables.only_looped_over(self.syntax, name, holder.parent, self._is_looped)
            ):
                yield from tables.listed(self.syntax, literal)

    def _is_looped(self, node: "Node") -> bool:
        call = node.parent
        if node != field(call, "receiver") or not re.fullmatch(_LOOP, text(field(call, "method"))):
            return False
        code = self.syntax.code(field(call, "block"))
        return (
            bool(re.search(rf"\b(?:{_TEST}|define_method) [({{]|{self.ASSERTS}", code))
            and " break" not in code
        )


def _rspec(file: File, _: Use) -> Essence:
    options = re.split(r" (?=-)", " ".join(re.sub(_FREE_OPTIONS, "", file.text).split()))
    return documents.in_any_order(filter(None, options))


def _rakefile(file: File, _: Use) -> Essence:
    if not (syntax := parse(_GRAMMAR, file.text)):
        raise ValueError(file.path)
    statements = map(syntax.code, syntax.statements(syntax.root))
    return Essence(
        "\n".join(code for code in statements if re.search(r"(?i)test|\b\w?spec\b|default|exit", code))
    )


LANGUAGE = Language(
    name="ruby",
    suffixes=("rb",),
    tests=r"_(?:spec|test)\.rb$|(?:^|/)(?:tests?|spec)/(?:.*/)?(?:test|spec)_(?!helper)[^/]*\.rb$",
    runners=(
        Runner(
            "rspec", "rspec", valued=r"-[IefO]|--(?:tag|example|format|out|order|seed|(?:exclude-)?pattern)"
        ),
        Runner("rake", "rake|rails", runs_anything=True, takes_paths=False),
    ),
    settings=(
        Settings(r"\.rspec(?:-local)?", ("rspec",), _rspec),
        Settings("Rakefile", (), _rakefile),
        Settings(r".*\.rake", (), _rakefile, "rakelib"),
    ),
    outline=_Ruby.outline,
    disables=r"\b(?:skip|pending|exit|[xf](?:it|describe|context|specify)|focus)\b",
    asserting=_Ruby.asserting,
    grammar=_Ruby.grammar,
    signs=Signs(
        runner=r"defined \? (?:\( )?(?:: : )?(?:RSpec|Mini[tT]est)\b"
        r'|const_defined \? \( (?:: |")(?:RSpec|Mini[tT]est)'
        r'|\benv \. test \?|"\w+_ENV" [\])] = = "test"|\benv = = "test"'
        r"|(?:\$ 0|PROGRAM_NAME|\bcaller\w*)\b.{0,80}?(?:rspec|minitest|_spec|_test)",
        unfinished=r'(?:raise|fail) \( (?:NotImplementedError[^()]*|"[^"]*(?i:implemented|todo)[^"]*" )\)',
    ),
    comment="#",
    plain_group=r'(?:RSpec \. )?(?:describe|context) \( "" \) \{ \}|class Test < Minitest : : Test end',
    inherits_helpers=True,
    computes_titles=True,
)
