"""Runs at the start of each Python in a copy, so that an editable install of the project loads the copy.

It is copied there, with a last line that calls `start`. Any Python from 3.7 may run it, so it uses only the
standard library, and none of the newer syntax.
"""

import os
import site
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from typing import Any

_INSTALLERS = ("pip._internal.commands.install", "pip._internal.commands.uninstall")


class Redirect:
    """Stands before every other finder, whichever build tool installed it, and corrects what that finds."""

    def __init__(self, moved: "list[tuple[str, str]]", scratch: str) -> None:
        self.moved, self.scratch = moved, scratch
        self.seeking: set[str] = set()

    def in_copy(self, path: str) -> str:
        if not os.path.isabs(path) or "/site-packages/" in path + "/":
            return path
        real = os.path.realpath(path) + "/"
        for original, copy in self.moved:
            # An interpreter that lives in the project keeps its own library.
            own = sys.base_prefix.startswith(original + "/") and real.startswith(sys.base_prefix + "/")
            if real.startswith(original + "/") and not own:
                return copy + real[len(original) : -1]
        return path

    def find_spec(self, name: str, path: "Any" = None, target: "Any" = None) -> "ModuleSpec | None":
        if name in _INSTALLERS and not self.may_install():
            raise SystemExit("A rehearsal does not change the packages of " + sys.prefix)
        if name in self.seeking:
            return None  # Another finder asks all the rest, as this one does.
        self.seeking.add(name)
        try:
            for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
                spec = finder.find_spec(name, path, target) if hasattr(finder, "find_spec") else None
                if spec is not None:
                    return self.corrected(spec)
        finally:
            self.seeking.discard(name)
        return None

    def corrected(self, spec: "ModuleSpec") -> "ModuleSpec":
        origin = spec.origin if spec.has_location else None
        if origin and self.in_copy(origin) != origin:
            from importlib.util import spec_from_file_location

            copied = spec_from_file_location(spec.name, self.in_copy(origin))
            if copied is None or not os.path.exists(self.in_copy(origin)):
                raise ModuleNotFoundError("No module named " + repr(spec.name), name=spec.name)
            return copied
        folders = [] if origin else list(spec.submodule_search_locations or ())
        if any(self.in_copy(folder) != folder for folder in folders):
            spec.submodule_search_locations = [self.in_copy(folder) for folder in folders]
        return spec

    def may_install(self) -> bool:
        """Only into an environment that was made for this copy, or by a test in it."""
        settings = os.path.join(sys.prefix, "pyvenv.cfg")
        began = os.path.getctime(os.path.join(self.scratch, "python", "sitecustomize.py"))
        return sys.prefix.startswith(self.scratch + "/") or (
            os.path.exists(settings) and os.path.getctime(settings) > began
        )


def start(moved: "list[tuple[str, str]]", scratch: str, packages: "list[str]", first: "list[str]") -> None:
    """`packages` are those of the user's environment, and `first` has source that was installed there."""
    sys.path.extend(folder for folder in first if folder not in sys.path)
    for folder in packages:
        site.addsitedir(folder)
    redirect = Redirect(moved, scratch)
    sys.path[:] = [redirect.in_copy(folder) for folder in sys.path]
    sys.meta_path[:] = [redirect] + [finder for finder in sys.meta_path if not hasattr(finder, "in_copy")]
    if __name__ == "sitecustomize":
        _run_hidden_sitecustomize()


def _run_hidden_sitecustomize() -> None:
    from importlib.machinery import PathFinder

    here = os.path.dirname(__file__)
    later = sys.path[sys.path.index(here) + 1 :] if here in sys.path else []
    spec = PathFinder.find_spec("sitecustomize", later)
    if spec and spec.loader:
        from importlib.util import module_from_spec

        spec.loader.exec_module(module_from_spec(spec))
