"""Keeping this machine's folders out of what a project's teammates get."""

import json
import os
import re
from collections.abc import Mapping
from glob import escape, glob
from typing import Any

from central_brain.exchange.queries import membership
from central_brain.goals.queries import folders
from central_brain.ledger import portable
from central_brain.ledger.reading import Reader
from central_brain.workspace import places

ANOTHER_MACHINE = "another machine's checkout"
"""In place of a worktree. It is no path, so it never equals one."""
_START = re.compile(r"(?<![\w.~-])/[^/]")
_CUT = re.compile(r"(?<![\w.~-])/[^…\n]{1,300}(?=…)")


class LocalPaths:
    def __init__(self, names: Mapping[str, str]) -> None:
        """`names` has what each folder is called elsewhere."""
        self._names = {
            folder.rstrip("/"): name for folder, name in names.items() if re.match("/+[^/]", folder)
        }
        self._names |= {json.dumps(folder)[1:-1]: name for folder, name in self._names.items()}
        longest_first = "|".join(map(re.escape, sorted(self._names, key=len, reverse=True))) or "(?!)"
        self._folder = re.compile(rf"(?:(?<![\w.~-])|(?<=\s-\w))(?:{longest_first})(?![\w-]|\.\w)")

    def in_text(self, text: str) -> str:
        if "/" not in text:
            return text
        text = self._folder.sub(lambda found: self._names[found[0]], text)
        return _CUT.sub(self._if_cut_short, text) if "…" in text else text

    def _if_cut_short(self, found: re.Match[str]) -> str:
        """A title may end in the middle of a folder's path."""
        for start in _START.finditer(found[0]):
            if any(folder.startswith(found[0][start.start() :]) for folder in self._names):
                return found[0][: start.start()]
        return found[0]

    def in_value(self, value: Any, key: str = "") -> Any:
        if isinstance(value, str):
            if key == "worktree":
                return ANOTHER_MACHINE
            return value if key in portable.UNMASKED else self.in_text(value)
        if isinstance(value, list):
            return [self.in_value(item) for item in value]
        if isinstance(value, dict):
            return {self.in_text(name): item and self.in_value(item, name) for name, item in value.items()}
        return value


def of(reader: Reader, project_id: int) -> LocalPaths:
    """The project's checkouts become `.`, and the home folder `~`."""
    env, root = reader.call.env, membership.root(reader.db, project_id)
    home = env.get("HOME", "")
    own = [*membership.checkouts(reader.db, project_id), reader.worktree_of(project_id) or ""]
    if root:
        own.append(folders.checkout_at(root).removesuffix(f"/{places.BARE}"))
    own += [worktree for checkout in own[-2:] if checkout for worktree in _worktrees(checkout)]
    names = {
        **{other: f"…/{os.path.basename(other)}" for other in membership.other_roots(reader.db, project_id)},
        env.get("TMPDIR", ""): "$TMPDIR",
        reader.call.home.root: "$BRAIN_HOME",
        home: "~",
    }
    names |= {os.path.realpath(folder): name for folder, name in names.items() if folder}
    # A folder of the project's own repository is no other place.
    names = {
        folder: name
        for folder, name in names.items()
        if not any(each and folder.startswith(f"{each}/") for each in own)
    }
    return LocalPaths(names | dict.fromkeys(own, "."))


def _worktrees(checkout: str) -> list[str]:
    shared = places.shared_git_folder(places.on_disk(checkout))
    pointers = glob(f"{escape(shared)}/worktrees/*/gitdir") if shared else []
    return [
        os.path.dirname(os.path.normpath(os.path.join(os.path.dirname(each), line)))
        for each in pointers
        if (line := places.first_line(each))
    ]
