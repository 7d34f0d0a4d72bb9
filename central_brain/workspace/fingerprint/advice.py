"""Saying which untracked files make scans slow, and the cure."""

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.text import some
from central_brain.workspace.fingerprint import Scan, kept


def sentence(burdens: dict[str, str]) -> str:
    """The advice comes first, since a brief answer may keep no more."""
    named = some([f"{path} ({amount})" for path, amount in burdens.items()])
    return (
        f"Have git ignore {named}, unless it is part of the work. Brain looks at every file that git neither "
        "tracks nor ignores, and reads it whenever it changes, which is slow."
    )


def cure(root: str, burdens: dict[str, str]) -> str:
    lines = ("/" + "".join(f"\\{c}" if c in "\\*?[ " else c for c in path) for path in burdens)
    return shell.join("printf", r"\n%s", *lines, "") + " >> " + shell.join(f"{root}/.gitignore")


def tell_once(call: Call, scan: Scan) -> None:
    """If it cannot be noted as said, it is left to `brain doctor`."""
    if not (burdens := scan.burdens()):
        return
    name = kept.name_for("told", scan.root)
    told = kept.read(call.home, name)
    new = {path: amount for path, amount in burdens.items() if path not in told}
    if new and kept.write(call.home, name, told | new):
        call.notices.append(f"{sentence(new)} To do so: {cure(scan.root, new)}")
