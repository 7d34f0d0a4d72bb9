"""`brain setup`: writing a project's first `.brain.toml`."""

import os
from typing import TypedDict

import tomlkit

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.masking import mask
from central_brain.goals.standing import file
from central_brain.proof.guards.trees import Folder
from central_brain.setup.rules import usual_checks
from central_brain.workspace import places


class Check(TypedDict):
    name: str
    run: str


class SetUp(TypedDict):
    path: str
    written: bool
    checks: list[Check]
    next: str


def set_up(call: Call, *, check: str | None, dry_run: bool) -> SetUp:
    root = places.locate(call.cwd).worktree
    if places.is_too_wide(call.env, root):
        raise BrainError("invalid_input", f"{root} is no project's folder. Run this in a project.")
    folder, path = Folder(call.env, root), os.path.join(root, file.NAME)
    if os.path.lexists(path):
        checks = [
            Check(name=each.name, run=each.run) for each in file.parse(folder.data(file.NAME) or b"").checks
        ]
        if check and check not in [each["run"] for each in checks]:
            raise BrainError("conflict", f"{path} exists, and is never overwritten.", shell.edit(path))
        call.notices.append(f"{file.NAME} exists already, and was left as it is.")
        return _result(path, False, checks, shell.brain("check"))
    found = {"tests": check} if check else usual_checks.find(usual_checks.Project(folder.files, folder.text))
    if not found:
        message = "Brain cannot tell how this project runs its tests. Give the command."
        raise BrainError("invalid_input", message, shell.brain("setup", check="COMMAND"))
    checks = [Check(name=name if len(found) > 1 else "tests", run=run) for name, run in found.items()]
    if any(each["run"].startswith((".venv/", "venv/")) for each in checks):
        call.notices.append(
            "The check uses this folder's virtual environment, so a worktree or CI job needs one too."
        )
    if dry_run:
        return _result(path, False, checks, shell.brain("setup", check=check and "COMMAND"))
    with open(path, "x", encoding="utf-8") as written:
        written.write(f"# What `brain check` runs. Commit this file.\n\n{tomlkit.dumps({'checks': checks})}")
    return _result(path, True, checks, shell.brain("check"))


def _result(path: str, written: bool, checks: list[Check], command: str) -> SetUp:
    shown = [Check(name=each["name"], run=mask(each["run"])[0]) for each in checks]
    return {"path": path, "written": written, "checks": shown, "next": command}
