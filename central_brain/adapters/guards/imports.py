"""Telling a Python import that follows the project's moved code from one that reaches a stand-in."""

import re
from functools import cached_property

from central_brain.adapters.guards.trees import Commit, Folder
from central_brain.rules.guards import paths
from central_brain.rules.guards.units import Difference

_IMPORT = re.compile(r"from (?P<module>\w[\w.]*) import (?P<rest>(?P<name>\w+)(?: as \w+)?)")


class Imports:
    def __init__(self, tree: Folder, start: str | None) -> None:
        """`start` is the commit that the work began from."""
        self._tree, self._start = tree, start

    def follow_the_code(self, difference: Difference) -> bool:
        """Whether a name now comes from another of the project's modules, and the old one has lost it."""
        old, new = _IMPORT.fullmatch(difference.before), _IMPORT.fullmatch(difference.after)
        if not (old and new and old["rest"] == new["rest"] and self._start):
            return False
        if not (_file_of(old["module"], self._at_start) and _file_of(new["module"], self._tree)):
            return False
        left = self._tree.text(_file_of(old["module"], self._tree)) or ""
        return not re.search(rf"\b{old['name']}\b|import \*", left)

    @cached_property
    def _at_start(self) -> Commit:
        return Commit(self._tree.root, self._start or "")


def _file_of(module: str, tree: Folder) -> str:
    """Empty unless the module is the project's own, and does not serve its tests."""
    stem = module.replace(".", "/")
    places = (f"{top}{stem}{tail}" for top in ("", "src/") for tail in (".py", "/__init__.py"))
    return next((path for path in places if path in tree.files and not paths.serves_tests(path)), "")
