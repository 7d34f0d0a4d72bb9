"""What a check's own scripts do with a variable, which decides whether Brain may set it."""

import os
import re
from contextlib import suppress
from pathlib import Path

from central_brain.core.decoding import decode

_READ_BY = {
    "make": ("Makefile", "makefile", "GNUmakefile"),
    "just": ("justfile", "Justfile", ".justfile"),
    "task": ("Taskfile.yml", "Taskfile.yaml"),
    **dict.fromkeys(("npm", "pnpm", "yarn"), ("package.json",)),
    "composer": ("composer.json",),
}
_SCRIPT_ENDINGS = ("", ".sh", ".bash", ".mk", ".env")
_MOST_FILES = 40
_LARGEST = 1 << 18


def text(command: str, folder: str) -> str:
    """The make files, package scripts and shell scripts that the command names, and those that they name."""
    texts: dict[str, str] = {}
    folders, pending = {folder: None}, [f"{command} .env"]
    while pending and len(texts) < _MOST_FILES:
        for word in list(dict.fromkeys(re.findall(r"[\w./-]+", pending.pop(0))))[:2_000]:
            is_script = os.path.splitext(word)[1] in _SCRIPT_ENDINGS
            for base in list(folders):
                if not texts and len(folders) < 8 and os.path.isdir(below := os.path.join(base, word)):
                    folders[below] = None
                for name in _READ_BY.get(word, (word,) if is_script else ()):
                    path = os.path.normpath(os.path.join(base, name))
                    if path not in texts and (found := read(path)):
                        texts[path] = found
                        pending.append(found)
    return "\n".join(texts.values())


def read(path: str) -> str:
    with suppress(OSError):
        if os.path.isfile(path) and os.path.getsize(path) < _LARGEST:
            data = Path(path).read_bytes()
            return "" if b"\0" in data else decode(data, "replace")
    return ""


def depends_on(script: str, variable: str) -> bool:
    """Whether it could act differently once the variable is set.

    It may read it, give it a default, or assign it, which exports it only if it came from the environment.
    """
    return bool(re.search(rf"(?m)(?:\$[{{(]?|def ){variable}\b|^ *{variable} *:*=|{variable} *[?+]=", script))
