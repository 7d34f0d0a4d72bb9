"""Which tools a check may start, going by its words, its scripts and the manifests near it."""

import glob
import os
import re
from collections.abc import Iterator
from functools import cached_property

from central_brain.proof.results import scripts


class Tools:
    def __init__(self, command: str, folder: str, root: str) -> None:
        self.command, self.root, self._folder = command, root, folder
        self.scripts = scripts.text(command, folder)
        self.text = f"{command}\n{self.scripts}"

    def may_use(self, programs: str, manifests: str, *, in_scripts: bool = True) -> bool:
        """Both are patterns: of the programs' names, and of the files that their projects have."""
        text = self.text if in_scripts else self.command
        return bool(re.search(rf"(?<![\w.-])(?:{programs})(?![\w.-])", text)) or any(self._find(manifests))

    def texts(self, names: str) -> Iterator[str]:
        return map(scripts.read, self._find(names))

    def _find(self, names: str) -> Iterator[str]:
        pattern = re.compile(names)
        return (path for name, path in self._near if pattern.fullmatch(name))

    @cached_property
    def _near(self) -> list[tuple[str, str]]:
        """What is in the root, and down to two folders below the check's."""
        tops = [each for each in glob.glob("*/", root_dir=self._folder) if each != "node_modules/"]
        folders = [self.root, self._folder]
        for top in (os.path.join(self._folder, each) for each in tops):
            folders += [top, *(top + below for below in glob.glob("*/", root_dir=top))]
        return [
            (name, os.path.join(folder, name))
            for folder in folders
            for name in glob.iglob("*", root_dir=folder, include_hidden=True)
        ]
