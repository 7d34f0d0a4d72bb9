"""Files and folders that sit at the root of the repository and are shipped inside the wheel."""

import os


def path(name: str) -> str:
    """Where `migrations`, `hooks` or `CLAUDE.md` is: in the installed package, else in the checkout."""
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    installed = os.path.join(package, "_data", name)
    return installed if os.path.exists(installed) else os.path.join(os.path.dirname(package), name)
