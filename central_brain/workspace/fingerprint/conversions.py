"""The blob id that git would give a file, worked out in pieces where that is certain.

Git holds a whole file in memory to hash it, or else compresses it for nothing.
"""

import hashlib
import os
import re
import shutil
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from central_brain.core.home import Env
from central_brain.workspace import git
from central_brain.workspace.fingerprint import disk, lfs

_LINE_ENDINGS = frozenset({"text", "eol", "crlf"})
_REWRITING = frozenset({"ident", "working-tree-encoding"})
_CONVERTING = _LINE_ENDINGS | _REWRITING | {"filter"}
_SETTINGS = r"^(core\.(autocrlf|eol)|filter\..*|lfs\.extension\..*)$"
_LFS_COMMAND = r"git[- ]lfs (?:filter-process(?: --skip)?|clean (?:-- )?%f)"


class Conversions:
    """What git does to these files as it commits them."""

    def __init__(self, env: Env, root: str, algorithm: str, paths: Iterable[str]) -> None:
        self._env, self._root, self._algorithm = env, root, algorithm
        # Attributes are read from the disk alone, so the index is one that cannot exist.
        variables = {"GIT_INDEX_FILE": f"{root}/.brain-{os.urandom(8).hex()}", "GIT_FLUSH": "0"}
        asking = git.Command(env, root, "check-attr", "--all", "-z", "--stdin", variables=variables)
        fields = os.fsdecode(asking.output(os.fsencode("\0".join(paths) + "\0"))).split("\0")
        self._attributes: dict[str, dict[str, str]] = defaultdict(dict)
        for path, name, value in zip(fields[::3], fields[1::3], fields[2::3], strict=False):
            if name in _CONVERTING:
                self._attributes[path][name] = value

    @cached_property
    def _settings(self) -> dict[str, str]:
        listed = git.answer(self._env, self._root, "config", "-z", "--get-regexp", _SETTINGS) or ""
        entries = (entry.partition("\n") for entry in listed.split("\0") if entry)
        return {key: value if has_value else "true" for key, has_value, value in entries}

    @cached_property
    def _common_rule(self) -> str:
        return hashlib.sha256(ascii((self._algorithm, self._settings)).encode()).hexdigest()[:12]

    def rule(self, path: str) -> str:
        """Equal while git would convert the file in the same way."""
        attributes = self._attributes.get(path)
        return f"{self._common_rule}{attributes}" if attributes else self._common_rule

    def blob(self, path: str, indexed: str | None) -> str | None:
        """None if only git can tell. Bytes that are already the `indexed` blob are not converted."""
        attributes = self._attributes.get(path, {})
        rewritten = any(attributes.get(name, "unset") != "unset" for name in _REWRITING)
        driver = attributes.get("filter")
        filtered = bool(driver and self._filter_command(driver))
        pointed = filtered and not rewritten and driver == "lfs" and self._has_plain_lfs
        if (filtered or rewritten) and not (pointed or indexed):
            return None
        content, start = hashlib.sha256(), b""
        has_return = has_nul = False
        with disk.opened(os.path.join(self._root, path)) as (size, pieces):
            raw = hashlib.new(self._algorithm, disk.blob_header(size), usedforsecurity=False)
            for piece in pieces:
                if indexed or not pointed:
                    raw.update(piece)
                if pointed:
                    content.update(piece)
                    start += piece[: lfs.LONGEST_POINTER - len(start)]
                has_return, has_nul = has_return or b"\r" in piece, has_nul or b"\0" in piece
        if raw.hexdigest() == indexed:
            return indexed
        if pointed and (committed := lfs.cleaned(content.hexdigest(), size, start)) is not None:
            return disk.blob_id(self._algorithm, committed)
        if filtered or rewritten or (has_return and self._may_change_line_endings(attributes, has_nul)):
            return None
        return raw.hexdigest()

    def _filter_command(self, driver: str) -> str | None:
        return self._settings.get(f"filter.{driver}.process") or self._settings.get(f"filter.{driver}.clean")

    @cached_property
    def _has_plain_lfs(self) -> bool:
        return bool(
            re.fullmatch(_LFS_COMMAND, self._filter_command("lfs") or "")
            and not any(key.startswith("lfs.extension.") for key in self._settings)
            and shutil.which("git-lfs", path=self._env.get("PATH"))
        )

    def _may_change_line_endings(self, attributes: dict[str, str], is_binary: bool) -> bool:
        if attributes.get("text") == "unset":
            return False
        if attributes.get("text") == "auto":
            return not is_binary
        if _LINE_ENDINGS.isdisjoint(attributes):
            return not is_binary and self._settings.get("core.autocrlf", "false") != "false"
        return True
