"""Reading languages whose tests are the methods of classes."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar

from central_brain.proof.rules.languages.outlines import Unit
from central_brain.proof.rules.languages.reading import AROUND, Reader
from central_brain.proof.rules.languages.syntax import field, spelled, text

if TYPE_CHECKING:
    from tree_sitter import Node


class ClassReader(Reader):
    """A member's head is its code up to its body: annotations, modifiers, name and parameters."""

    CLASSES: ClassVar[tuple[str, ...]]
    METHODS: ClassVar[tuple[str, ...]]
    TEST: ClassVar[str]
    """The pattern of a test's head."""
    RUNS_AROUND: ClassVar[str]
    """The pattern of the head of a member that the runner calls for the tests of its class."""
    RUNS_FOR_ALL: ClassVar[str] = "(?!)"
    """The same for the tests of every class."""
    INHERITS: ClassVar[str]
    """The pattern of the head of a class with a base that may hold tests and assertions."""

    def other(self, node: "Node", scope: str) -> Iterator[Unit]:
        """A statement that is neither a class nor a method."""
        raise NotImplementedError

    def marks(self, node: "Node") -> str:
        """What bears on a declaration from outside its own code."""
        return ""

    def units(self) -> Iterator[Unit]:
        return self.block(self.syntax.root, "")

    def block(self, parent: "Node | None", scope: str) -> Iterator[Unit]:
        for node in self.syntax.statements(parent):
            if node.type in self.CLASSES and field(node, "body"):
                yield from self._class(node, scope)
            elif node.type in self.METHODS:
                yield self.member(node, scope, text(field(node, "name")))
            else:
                yield from self.other(node, scope)

    def head(self, node: "Node") -> str:
        span, body = self.syntax.span(node), field(node, "body")
        own = range(span.start, self.syntax.span(body).start) if body else span
        return f"{self.marks(node)} {spelled(self.syntax.values(own))}".strip()

    def member(self, node: "Node", scope: str, name: str) -> Unit:
        unit, head = self._marked(self.unit(node, scope), node), self.head(node)
        is_test = bool(scope) and node.type in self.METHODS and re.search(self.TEST, head) is not None
        # An annotation names the source of a test's cases in a string.
        uses = unit.uses.union(re.findall(r"\w+", head) if is_test else ()) - {name}
        unit = unit._replace(name=name, kind="test" if is_test else "helper", uses=uses | {f".{name}"})
        if re.search(self.RUNS_FOR_ALL, head):
            return unit._replace(alarm=f"`{name}`, which runs for all the tests", far=True)
        if scope and (re.search(self.RUNS_AROUND, head) or node.type == "constructor_declaration"):
            return unit._replace(kind="effect", alarm=f"`{name}`, which runs around its tests")
        return self.with_exit(unit)

    def statement(self, node: "Node", scope: str) -> Unit:
        return self.with_exit(self.unit(node, scope)._replace(alarm=AROUND))

    def may_assert_unseen(self, used: list[Unit]) -> bool:
        own = {unit.name for unit in used}
        calls = r"(?:\bthis (?:\.|- >) |(?<![.>:] )(?<!new ))\b(\w+) \("
        inherited = (name for unit in used if unit.scope for name in re.findall(calls, unit.code))
        has_base = any(not unit.scope and re.search(self.INHERITS, unit.code) for unit in used)
        return has_base and any(name not in own for name in inherited)

    def _marked(self, unit: Unit, node: "Node") -> Unit:
        marks = self.marks(node)
        return unit._replace(code=f"{marks} {unit.code}", text=f"{marks}\n{unit.text}") if marks else unit

    def _class(self, node: "Node", scope: str) -> Iterator[Unit]:
        body, head = field(node, "body"), self.head(node)
        group = self._marked(self.unit(node, scope, hollow=body), node)
        group = group._replace(name=text(field(node, "name")), kind="group")
        members = list(self.block(body, group.label))
        if re.search(self.RUNS_FOR_ALL, head):
            group = group._replace(alarm=f"`{group.name}`, which runs for all the tests", far=True)
        inherits_tests = re.search(self.INHERITS, head) and re.search(r"Tests?$|^Test|IT$", group.name)
        if inherits_tests or any(unit.kind == "test" for unit in members):
            yield group._replace(kind="test" if inherits_tests else "group")
            yield from members
        else:
            # Code under test may call any member of a stand-in, so all of them count once it is used.
            is_base = re.search(r"\babstract\b|Test", head) is not None
            yield group._replace(uses=group.uses | {f".{unit.name}" for unit in members})
            yield from (unit if unit.far or is_base else unit._replace(alarm="") for unit in members)
