"""Which of the locked tests an edit can bear on, so that only those run again."""

import posixpath
import re
from collections.abc import Sequence

from central_brain.proof import guards
from central_brain.proof.rehearsal.locked_files import LockedFiles
from central_brain.proof.rules import cases
from central_brain.proof.rules.clearing import Edit
from central_brain.proof.rules.guards import paths
from central_brain.proof.rules.results import CaseResult


def select(
    files: LockedFiles, edits: Sequence[Edit], versions: dict[str, str | None], today: Sequence[CaseResult]
) -> list[str]:
    """Files and `file::test` names. Empty, which is the whole check, if an edit may reach any test."""
    if not today or any(edit.shared or edit.leaks for edit in edits) or any(not case.file for case in today):
        return []
    users = users_of(files, set(versions))
    if not all(files.role(path) == "test" for path in (*users, *versions)):
        return []
    alone = sorted(versions.keys() - users)
    return [
        *(name for path in alone for name in _in_file(files, path, versions[path], edits, today)),
        *sorted(users),
    ]


def chooses(only: Sequence[str], case: CaseResult) -> bool:
    return case.file in only or cases.function(case.name) in only


def users_of(files: LockedFiles, edited: set[str]) -> set[str]:
    """Every guarded file that may import an edited one, directly or not."""
    reached: set[str] = set()
    waiting = sorted(edited)
    while waiting:
        folder, name = posixpath.split(path := waiting.pop())
        if (language := paths.language(path)) and language.folder_shares_names:
            users = {each for each in files.code if posixpath.dirname(each) == folder}
        else:
            module = re.compile(rf"\b{re.escape(posixpath.splitext(name)[0])}\b(?!\.py\b|\()".encode())
            users = {each for each in files.code if each != path and module.search(files.today(each) or b"")}
        waiting += users - reached
        reached |= users
    return reached


def _in_file(
    files: LockedFiles, path: str, version: str | None, edits: Sequence[Edit], today: Sequence[CaseResult]
) -> list[str]:
    """The locked tests that differ from today's, if the runner knows them by the names in the file."""
    if version is None:
        return [path]
    names = guards.changed_tests(path, files.today(path), files.locked(path, version))
    edited = {f"{path}::{edit.test}" for edit in edits if edit.path == path and edit.test}
    known = {cases.function(case.name) for case in today}
    return names if names and edited <= set(names) <= known else [path]
