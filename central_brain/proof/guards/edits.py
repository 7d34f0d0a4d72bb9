"""The edits since lock, seen across files: what moved from one to another, and how many tests are new."""

import posixpath
import re
from collections.abc import Callable, Iterator
from functools import cached_property, partial

from central_brain.proof.guards import selection
from central_brain.proof.guards.secrets import Masking
from central_brain.proof.guards.trees import Folder, as_text
from central_brain.proof.rules.guards import doctests, files, paths, skips
from central_brain.proof.rules.guards.differences import Difference
from central_brain.proof.rules.guards.files import Role
from central_brain.proof.rules.guards.moves import Twin
from central_brain.proof.rules.languages.outlines import Outline, Unit

_UNCOLLECTED = re.compile(r"(?:^|/)(?:build|dist|_darcs|CVS|[^/]*\.egg|testdata)/")
_GO_LEAVES_OUT = re.compile(
    r"^[_.].*\.go$|_(?:windows|darwin|linux|android|ios|js|wasip1|wasm|plan9|solaris|illumos|aix|zos|dragonfly"
    r"|\w+bsd|386|amd64|arm\w*|mips\w*|ppc\w*|riscv64|s390x|loong64)_test\.go$"
)


class Edits:
    def __init__(
        self,
        tree: Folder,
        plans: list[selection.Plan],
        first: list[tuple[str, Role, str | None]],
        load_text: Callable[[str], str | None],
        read: files.Reader,
    ) -> None:
        """`first` has each file with its role and its version at lock."""
        self.files, self._tree, self._plans, self._load = first, tree, plans, load_text
        self._read = read
        self._shared: dict[str, Outline] = {}
        self.masking = Masking(lambda: (pair[2:] for pair in self._edited(*files.OUTLINED, "code")))

    def still_runs(self, old: str, new: str) -> bool:
        """Whether every check that found tests at one path finds them at the other."""
        language = paths.language(old)
        if language != paths.language(new) or _naming(old) != _naming(new) or _UNCOLLECTED.search(new):
            return False
        if language and language.combine and not (paths.is_test(old) and paths.is_test(new)):
            return False  # A source file is compiled only if another names it.
        if not all(selection.runs(plan, new) for plan in self._plans if selection.runs(plan, old)):
            return False
        if not self._filtered_alike(old, new):
            return False
        if posixpath.dirname(old) == posixpath.dirname(new):
            return True
        home = paths.test_folder(old) or posixpath.dirname(old)
        is_confined = language and language.folder_shares_names
        return not is_confined and (paths.is_under(new, home) or paths.test_folder(new) == home)

    def twins(self, path: str, test: Unit) -> Iterator[Twin]:
        for home, twin in self._new_tests.get(test.code, ()):
            reached = home == path or self.still_runs(path, home)
            if reached and self._filtered_alike(f"{path}::{test.scope}", f"{home}::{twin.unit.scope}"):
                yield twin

    def lent(self, path: str, module: str) -> Outline:
        """What the test file gets from a guarded module of that name. The nearest comes first."""
        lent: Outline = {}
        for folder in paths.ancestors(path):
            name = posixpath.join(folder, f"{module}.py")
            if name not in self._shared:
                known = any(name == other for other, role, _ in self.files if role in ("support", "conftest"))
                text = self.masking.like(None, self._tree.text(name) or "") if known else ""
                self._shared[name] = self._read(name, "support", text) or {}
            lent |= self._shared[name]
        return lent

    def only_moved(self, difference: Difference) -> bool:
        """Doctests and calls that skip go from file to file with the code that holds them."""
        if difference.kind == "added_skip":
            return self._new_skips <= 0
        return difference.kind == "lost_doctest" and difference.before in self._new_doctests

    def holds_old_tests(self, folder: str) -> bool:
        """Whether tests from the time of lock are in the folder, or were moved into it."""
        if any(role == "test" and first and paths.is_under(path, folder) for path, role, first in self.files):
            return True
        old = (unit for first, _ in self._outlines.values() for unit in first.values())
        return any(
            paths.is_under(home, folder) for unit in old for home, _ in self._new_tests.get(unit.code, ())
        )

    def has_doctests(self, path: str) -> bool:
        return any(selection.runs_doctests(plan, path) for plan in self._plans)

    def added_tests(self) -> int:
        """The rise in the number of Python tests that have no way of their own to be skipped."""
        edited = {path: pair for path, pair in self._outlines.items() if path.endswith(".py")}
        if not edited:
            return 0
        names: set[str] = set()
        folders: set[str] = set()
        for path, role, _ in self.files:
            if role in ("support", "conftest", "code") and path.endswith(".py"):
                able = skips.shared(self._tree.text(path) or "")
                names.update(unit.name for unit in able)
                if role == "conftest" and any(unit.alarm for unit in able):
                    folders.add(posixpath.dirname(path))
        return sum(
            skips.certain_tests(now, names) - skips.certain_tests(first, names)
            for path, (first, now) in edited.items()
            if any(selection.runs(plan, path) for plan in self._plans)
            and not any(paths.is_under(path, folder) for folder in folders)
        )

    def _filtered_alike(self, old: str, new: str) -> bool:
        words = (word for plan in self._plans for word in plan.get("filters", ()))
        return all((word in old.lower()) == (word in new.lower()) for word in words)

    def _texts(self, *roles: str) -> Iterator[tuple[str, Role, str, str]]:
        for path, role, first, now in self._edited(*roles):
            yield path, role, first, self.masking.like(first, now)

    def _edited(self, *roles: str) -> Iterator[tuple[str, Role, str, str]]:
        """The edited files, as they were stored and as they are. One that git now ignores is empty."""
        for path, role, first in self.files:
            if role not in roles:
                continue
            if first != self._tree.version(path):
                data = self._tree.data(path)
                now = as_text(data) if data and path in self._tree.files else ""
                yield path, role, (self._load(first) if first else None) or "", now

    @cached_property
    def _outlines(self) -> dict[str, tuple[Outline, Outline]]:
        return {
            path: (self._read(path, role, first) or {}, self._read(path, role, now) or {})
            for path, role, first, now in self._texts("test", "source")
        }

    @cached_property
    def _new_tests(self) -> dict[str, list[tuple[str, Twin]]]:
        by_code: dict[str, list[tuple[str, Twin]]] = {}
        for path, (first, now) in self._outlines.items():
            for label, unit in now.items():
                if unit.kind == "test" and (label not in first or first[label].code != unit.code):
                    by_code.setdefault(unit.code, []).append(
                        (path, Twin(unit, now, partial(self.lent, path)))
                    )
        return by_code

    @cached_property
    def _new_skips(self) -> int:
        return sum(len(skips.calls(now)) - len(skips.calls(first)) for *_, first, now in self._texts("code"))

    @cached_property
    def _new_doctests(self) -> set[str]:
        return {
            "\n".join(example)
            for path, _, first, now in self._texts("code", *files.OUTLINED)
            if self.has_doctests(path)
            for example in doctests.examples(path, now) - doctests.examples(path, first)
        }


def _naming(path: str) -> tuple[bool, ...]:
    """Which of the runners' naming conventions a test file follows."""
    name = posixpath.basename(path)
    marks = ("_test.", ".test.", ".spec.", "_spec.", "Test.", "Tests.", "IT.")
    ways = (name.startswith("test_"), name.startswith("Test"), *(mark in name for mark in marks))
    return *ways, _GO_LEAVES_OUT.search(name) is not None
