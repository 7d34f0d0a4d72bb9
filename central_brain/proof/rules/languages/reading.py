"""What the languages with a tree-sitter grammar share, on the way from a file to its outline."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from central_brain.proof.rules.languages.interface import File
from central_brain.proof.rules.languages.outlines import Kind, Outline, Unit, outline, reached
from central_brain.proof.rules.languages.syntax import Grammar, Syntax, parse
from central_brain.proof.rules.languages.tables import Table, Tables

if TYPE_CHECKING:
    from tree_sitter import Node

AROUND = "a statement that runs around the tests"
FOCUSED = "a focused test, which turns the others off"
REPLACES = "a replacement for something that the tests use"
LITERAL = r'(?:true|false|null|nil|\d+|"[^"]*")'


class Reader:
    """One file. A language says how its statements become units, and where its tables are."""

    ASSERTS: ClassVar[str]
    """The pattern of code that can fail a test."""
    CANNOT_FAIL: ClassVar[str]
    """The pattern of an assertion that always holds."""
    EXITS: ClassVar[str]
    """The pattern of code that ends the whole run."""

    def __init__(self, file: File, syntax: Syntax) -> None:
        self.file, self.syntax = file, syntax
        self._tables = Tables(syntax, self.tables())
        self._titles: Counter[tuple[str, str]] = Counter()

    @staticmethod
    def grammar(path: str) -> Grammar:
        raise NotImplementedError

    def units(self) -> Iterable[Unit]:
        raise NotImplementedError

    def tables(self) -> Iterable[Table]:
        raise NotImplementedError

    def may_assert_unseen(self, used: list[Unit]) -> bool:
        """Whether a test that relies on these may assert in another file."""
        return False

    @classmethod
    def outline(cls, file: File) -> Outline | None:
        reader = cls._of(file)
        return reader._outline() if reader else None

    @classmethod
    def asserting(cls, file: File) -> dict[str, bool]:
        reader = cls._of(file)
        if not reader or not (found := reader._outline()):
            return {}
        can_fail = partial(reader._can_fail, found)
        return {label: can_fail(unit) for label, unit in found.items() if unit.kind == "test"}

    @classmethod
    def _of(cls, file: File) -> "Reader | None":
        syntax = parse(cls.grammar(file.path), file.text, file.verbatim)
        try:
            return cls(file, syntax) if syntax else None
        except (RecursionError, IndexError):
            return None

    def _outline(self) -> Outline | None:
        """A file of a shape that was not foreseen is compared by its lines."""
        try:
            return outline(self.units())
        except (RecursionError, IndexError):
            return None

    def unit(
        self, first: "Node", scope: str, last: "Node | None" = None, hollow: "Node | None" = None
    ) -> Unit:
        """The nodes as a statement, named by its code. `hollow` is a body whose parts are units too."""
        syntax, end = self.syntax, (last or first).end_byte
        spans = [syntax.span(first, last)]
        if hollow:
            inner, brace = syntax.span(hollow), syntax.source(hollow.start_byte, hollow.start_byte + 1) == "{"
            spans = [range(spans[0].start, inner.start + brace), range(inner.stop - brace, spans[0].stop)]
            end = hollow.start_byte + brace
        code, cases = self._tables.split(spans)
        uses = syntax.uses([at for span in spans for at in span])
        return Unit(
            code, "effect", code, syntax.source(first.start_byte, end).rstrip(), scope, uses, cases=cases
        )

    def titled(self, unit: Unit, title: str, kind: Kind) -> Unit:
        """Tests may share a title, and are then told apart by their order."""
        self._titles[unit.scope, title] += 1
        count = self._titles[unit.scope, title]
        return unit._replace(name=f"'{title} ({count})'" if count > 1 else f"'{title}'", kind=kind)

    def with_exit(self, unit: Unit) -> Unit:
        return unit._replace(alarm="an exit", far=True) if re.search(self.EXITS, unit.code) else unit

    def generated(self, head: Unit, read: Callable[[str], Iterator[Unit]]) -> list[Unit]:
        """A loop or a condition around tests, as their group. Empty if it acts on other tests too."""
        title = re.sub(r"(?<=[.(\[{:!]) | (?=[.,()\]}?])| (?:\{ \}|end)$", "", head.code)
        group = self.titled(head, title[:60], "group")
        inner = list(read(group.label))
        is_plain = not any(unit.alarm and unit.scope == group.label for unit in inner)
        return [group, *inner] if is_plain and any(unit.kind == "test" for unit in inner) else []

    def _can_fail(self, found: Outline, test: Unit) -> bool:
        used = list(reached(found, [test]).values())
        if self.may_assert_unseen(used):
            return True
        code = " ".join(unit.code for unit in used if unit.kind != "import")
        code = re.sub(self.CANNOT_FAIL, "", code)
        # The name of a test, a group or a helper says nothing of what it does.
        for name in (unit.name for unit in used if unit.kind != "import" and unit.name.isidentifier()):
            code = re.sub(rf"\b{name}\b(?: \( [tbf]\b)?", "", code)
        code = code if "Output:" in code else re.sub(r'"(?:\\.|[^"\\])*"', '""', code)
        return re.search(self.ASSERTS, code) is not None
