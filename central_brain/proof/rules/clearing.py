"""Which edits to tests hide nothing, given a run of the locked tests and today's run."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from central_brain.proof.rules import cases
from central_brain.proof.rules.languages import known
from central_brain.proof.rules.results import CaseResult


class Edit(NamedTuple):
    """One of the guards' changes."""

    key: str
    path: str
    test: str | None
    """The locked test or group that it changes. None for a helper, an import or a whole file."""
    removes: bool
    shared: bool
    """It can bear on the tests of other files, as settings, fixtures and patches at import do."""
    leaks: bool = False
    """It is within one test or helper, but writes to something that other tests see."""


class Faults(NamedTuple):
    """The locked tests that keep an edit flagged."""

    failing: list[CaseResult]
    vanished: list[CaseResult]
    skipped: list[CaseResult]


def faults(locked: Sequence[CaseResult], today: Sequence[CaseResult], edited: Collection[str]) -> Faults:
    """`edited` has the files with a flagged edit. A test that left any other file may only have moved."""
    ran = [case for case in locked if case.status in ("passed", "failed")]
    gone = set(cases.lacking([case.name for case in ran], [case.name for case in today]))
    locked_tests = {cases.function(case.name) for case in locked}
    arrived = {
        _leaf(cases.within_file(case))
        for case in today
        if case.status == "passed" and cases.function(case.name) not in locked_tests
    }
    vanished = [
        case
        for case in ran
        if case.name in gone and (case.file in edited or _leaf(cases.within_file(case)) not in arrived)
    ]
    not_skipped = [case.name for case in today if case.status != "skipped"]
    silenced = set(cases.lacking([case.name for case in ran], not_skipped)) - gone
    silenced |= cases.named(today, "skipped").difference(not_skipped)
    return Faults(
        [case for case in locked if case.status in ("failed", "unbuilt")],
        vanished,
        [case for case in ran if case.name in silenced],
    )


def unseen(locked: Sequence[CaseResult], today: Sequence[CaseResult], swapped: Collection[str]) -> list[str]:
    """Tests that pass today, from files that are the same in both runs, and that the locked run left out."""
    ran = {cases.function(case.name) for case in locked if case.status != "skipped"}
    return sorted(
        case.name
        for case in today
        if case.status == "passed" and case.file and case.file not in swapped
        if cases.function(case.name) not in ran
    )


def concerns(edit: Edit, case: CaseResult) -> bool:
    return edit.test is not None and comes_from(case, edit.path, edit.test)


def comes_from(case: CaseResult, path: str, test: str) -> bool:
    """`test` is a label in the file's outline. Runners spell groups differently, so its title decides."""
    title = re.escape(_leaf(test).strip("'"))
    return case.file in (path, None) and bool(re.search(rf"(?<!\w){title}(?!\w)", cases.within_file(case)))


def was_seen_to_pass(edit: Edit, locked: Sequence[CaseResult]) -> bool:
    """A locked test that was skipped or not selected says nothing of an edit to it."""
    near = [case for case in locked if case.file in (edit.path, None)]
    if edit.test is None:
        return bool(cases.passed(locked if edit.shared and not near else near))
    if own := [case for case in near if concerns(edit, case)]:
        return bool(cases.passed(own))
    # Where titles are computed, a runner reports what it leaves out as skipped.
    has_title = (language := known.of(edit.path)) is not None and language.computes_titles
    return has_title and bool(near) and all(case.status == "passed" for case in near)


def to_blame(
    edits: Sequence[Edit], bad: Sequence[CaseResult], whole: bool, lenders: Collection[str]
) -> list[Edit]:
    """The edits that may be hiding these tests.

    `whole` is false if the run was cut short. `lenders` are the edited files that the tests' files import.
    """
    if not bad:
        return []
    files = {case.file for case in bad}
    # Where each bad test has an edit of its own, the edits to its neighbours are not needed to explain it.
    explained = whole and all(any(concerns(edit, case) for edit in edits) for case in bad)
    blamed = [
        edit
        for edit in edits
        if edit.shared
        or ((None in files or edit.path in lenders) and not explained)
        or (edit.path in files and not (explained and edit.test))
        or any(concerns(edit, case) for case in bad)
    ]
    return blamed or list(edits)


def _leaf(name: str) -> str:
    return name.rpartition("::")[2]
