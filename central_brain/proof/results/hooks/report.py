"""One runner's report: a file that is empty when the run starts, and whole once its last line is written."""

from __future__ import annotations

import json
import os
import sys
from contextlib import suppress
from typing import ClassVar

_FOLDER = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
with open(os.path.join(_FOLDER, "request.json"), encoding="utf-8") as _file:
    _REQUEST = json.load(_file)
_LONGEST_NAME = 50_000
ROOT: str = _REQUEST["root"]
ONLY: frozenset[str] = frozenset(_REQUEST["only"])
_ONLY_FILES = {name.partition("::")[0] for name in ONLY}


def relative(path: object) -> str:
    folder, name = os.path.split(os.path.abspath(str(path)))
    return os.path.relpath(os.path.join(os.path.realpath(folder), name), ROOT)


def is_inside(path: object) -> bool:
    return os.path.join(os.path.realpath(str(path)), "").startswith(os.path.join(ROOT, ""))


def wants_file(file: str) -> bool:
    return not ONLY or file in _ONLY_FILES


def wants_test(file: str, name: str) -> bool:
    parts = [file, *name.partition("[")[0].split("::")]
    prefixes = ("::".join(parts[: end + 1]) for end in range(len(parts)))
    return not ONLY or f"{file}::{name}" in ONLY or not ONLY.isdisjoint(prefixes)


class Report:
    """While one is open, the environment is the user's own again, so a runner inside a test is left alone."""

    current: ClassVar[Report | None] = None

    def __init__(self, runner: str) -> None:
        Report.current = self
        self._runner = runner
        self._process = os.getpid()
        self._path: str | None = None
        self._cases: dict[tuple[str | None, str], tuple[str, str]] = {}
        self._hidden: dict[str, str] = {}
        for name, (added, separator, original) in _REQUEST["variables"].items():
            value = os.environ.get(name, "")
            if added in value:
                self._hidden[name] = value
                rest = value.replace(added + separator, "").replace(separator + added, "").replace(added, "")
                if original is None and rest in ("", _REQUEST["defaults"].get(name)):
                    del os.environ[name]
                else:
                    os.environ[name] = rest

    def pass_on(self) -> None:
        """Let the processes that start from now on report too."""
        os.environ.update(self._hidden)

    def start(self) -> None:
        with suppress(OSError):
            path = self._path or os.path.join(_FOLDER, "reports", os.urandom(8).hex())
            open(path, "w").close()
            self._path = path

    def add(self, file: str | None, name: str, status: str, message: str = "") -> None:
        """A test's first failure stands, whatever its later parts do."""
        if self._cases.get((file, name), ("",))[0] not in ("failed", "unbuilt"):
            self._cases[file, name] = (status, message[: _REQUEST["longest_message"]])

    def has(self, file: str | None, name: str) -> bool:
        return (file, name) in self._cases

    def finish(self, selected: bool = True) -> None:
        # A test that forks leaves a second process, which may come this way too.
        if self._path is None or os.getpid() != self._process:
            return
        with suppress(Exception), open(self._path, "w", encoding="utf-8") as file:
            for (path, name), (status, message) in self._cases.items():
                file.write(json.dumps([path, name[:_LONGEST_NAME], status, message]) + "\n")
            file.write(json.dumps({"runner": self._runner, "selected": selected, "loaded": _loaded()}) + "\n")

    def close(self) -> None:
        Report.current = None
        self.pass_on()


def _loaded() -> list[str]:
    known = (os.path.join(os.path.dirname(os.__file__), ""), os.path.join(_FOLDER, ""))
    found = set()
    for name, module in list(sys.modules.items()):
        with suppress(Exception):
            # Asking a lazy module for an attribute would load it.
            path = object.__getattribute__(module, "__dict__")["__file__"]
            is_installed = path.startswith(known) or "/site-packages/" in path or "/dist-packages/" in path
            is_source = path.endswith((".py", ".so")) and name != "sitecustomize"
            if is_source and not is_installed and not is_inside(path):
                found.add(os.path.realpath(path))
    return sorted(found)[: _REQUEST["most_loaded"]]
