"""Telling a Python import that follows the project's moved code from one that reaches a stand-in."""

import re
from functools import cache, cached_property

from central_brain.proof.guards import upstream
from central_brain.proof.guards.trees import Commit, Folder
from central_brain.proof.rules.guards.differences import Difference
from central_brain.proof.rules.languages.python import names, outline

_IMPORT = re.compile(r"from (?P<module>\w[\w.]*) import (?P<rest>(?P<name>\w+)(?: as \w+)?)")


class Imports:
    def __init__(self, tree: Folder, start: str | None) -> None:
        """`start` is the commit that the work began from."""
        self._tree, self.start = tree, start
        self._read = cache(outline.read)

    def follow_the_code(self, difference: Difference) -> bool:
        """Whether the old module is gone, or the definition went unchanged from it to the new one."""
        old, new = _IMPORT.fullmatch(difference.before), _IMPORT.fullmatch(difference.after)
        if not (old and new and old["rest"] == new["rest"] and self._at_start):
            return False
        first, reached = _file_of(old["module"], self._at_start), _file_of(new["module"], self._tree)
        if not (first and reached):
            return False
        if not (left := _file_of(old["module"], self._tree)):
            return True
        was, now, stays = (
            self._definition(tree.text(path), old["name"])
            for tree, path in ((self._at_start, first), (self._tree, reached), (self._tree, left))
        )
        return was is not None and was == now and stays is None

    def _definition(self, text: str | None, name: str) -> list[str] | None:
        found = self._read(text or "") or {}
        if name not in found or found[name].kind == "import":
            return None
        return [unit.code for label, unit in found.items() if label.partition("::")[0] == name]

    @cached_property
    def _at_start(self) -> Commit | None:
        """None if this clone lacks the commit, and then no import is excused."""
        start = self.start and self._tree.in_git and upstream.commit_of(self._tree, self.start)
        return Commit(self._tree, start) if start else None


def _file_of(module: str, tree: Folder) -> str:
    """Empty unless the module is the project's own, and does not serve its tests."""
    places = names.module_files(module.replace(".", "/"))
    listed = (path for path in places if path in tree.files and not names.serves_tests(path))
    return next((path for path in listed if tree.data(path) is not None), "")
