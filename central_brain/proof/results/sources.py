"""Finding the file that holds a compiled test class, since a report gives only the class."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from central_brain.core.decoding import decode

ENDINGS = (".java", ".kt", ".groovy", ".scala", ".cs", ".fs", ".vb")
_LARGEST = 1 << 20


class Sources:
    def __init__(self, root: str, paths: Iterable[str]) -> None:
        self._root = root
        self._by_stem: defaultdict[str, list[str]] = defaultdict(list)
        self._found: dict[tuple[str, str], str | None] = {}
        for path in paths:
            self._by_stem[Path(path).stem].append(path)

    def locate(self, owner: str, test: str, near: str) -> tuple[str | None, str]:
        """The file and the name within it, for a test of a class such as `shop.CartTest$Empty`.

        Two modules may have the same class, and then the one closest to the path `near` is meant.
        """
        outer, *inner = re.split(r"[$+]", owner)
        if (outer, near) not in self._found:
            self._found[outer, near] = self._file(outer, near)
        file = self._found[outer, near]
        return file, "::".join(filter(None, (outer.rpartition(".")[2] if file else outer, *inner, test)))

    def _file(self, owner: str, near: str) -> str | None:
        package, _, name = owner.rpartition(".")
        declares = re.compile(rf"(?m)^\W*(?:package|namespace) +{re.escape(package)}(?![\w.])")
        paths = self._by_stem.get(name) or self._by_class.get(name, [])
        if len(paths) > 1:
            paths = [path for path in paths if declares.search(self._text(path))] or paths
        shared = {path: len(os.path.commonpath([path, near])) for path in paths}
        closest = [path for path in paths if shared[path] == max(shared.values())]
        return closest[0] if len(closest) == 1 else None

    @cached_property
    def _by_class(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for paths in self._by_stem.values():
            for path in filter(re.compile("(?i)test|spec").search, paths):
                for name in set(re.findall(r"\b(?:class|object|type) +(\w+)", self._text(path))):
                    found[name].append(path)
        return found

    def _text(self, path: str) -> str:
        with suppress(OSError):
            if (file := Path(self._root, path)).is_file() and file.stat().st_size < _LARGEST:
                return decode(file.read_bytes(), "replace")
        return ""
