"""The `brain` command. Whatever this file imports is paid for by every call."""

import gc
import io
import os
import sys

# `importlib.machinery` offers these same two, but loading it would cost a fifth of what they save.
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import SourceFileLoader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class _OwnModules:
    """Finds Brain's modules by name. Python would list each of its many folders, which is 5% of a hook."""

    @staticmethod
    def find_spec(name: str, path: "Sequence[str] | None", target: object = None) -> ModuleSpec | None:
        if not (path and name.startswith("central_brain.")):
            return None
        stem = f"{path[0]}/{name.rpartition('.')[2]}"
        for file, folders in ((f"{stem}.py", None), (f"{stem}/__init__.py", [stem])):
            if os.access(file, os.R_OK):
                spec = ModuleSpec(name, SourceFileLoader(name, file), origin=file)
                spec.has_location, spec.submodule_search_locations = True, folders
                return spec
        return None


def main() -> int:
    sys.meta_path.insert(0, _OwnModules())
    # A command is over before a collection would pay; a program that stays turns it on again.
    gc.disable()
    if sys.argv[1:2] == ["hook"] and not {"--help", "-h"} & set(sys.argv):
        # The parser would be slow, and its exit status for a wrong flag would block the user's prompt.
        from central_brain.surfaces.hook import main as hook

        os._exit(hook.run(record="--record" in sys.argv, harvest="--harvest" in sys.argv))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        from central_brain.surfaces.cli.run import run

        status = run(sys.argv[1:])
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The interpreter flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        return 141
    # Every file is closed by now, and taking the libraries apart would add 3% to each command.
    os._exit(status)


if __name__ == "__main__":
    sys.exit(main())
