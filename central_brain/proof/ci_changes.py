"""The edits to tests that `brain check` finds, sorted into those that fail the job and the rest."""

from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple, NotRequired, TypedDict

from central_brain.core.call import Call
from central_brain.core.masking import mask
from central_brain.core.text import some
from central_brain.proof import guards
from central_brain.proof.guards.trees import Folder
from central_brain.proof.rules import assurance, expected_changes, line_numbers
from central_brain.proof.rules.rehearsed import FailedTest, OnLockedTests, Rehearsed

_Acceptor = Literal["author", "reviewer", "agent"]
_OWN_WAIVERS = {
    "author": "The contract's author accepted a change to the tests, and no reviewer has",
    "agent": "An agent accepted a change to the tests, which needs the owner's approval",
}


class AcceptedChange(TypedDict):
    """An entry of a contract's `accepted`."""

    change: str
    reason: str
    digest: str


class Allowed(NamedTuple):
    """What lets a change pass that no rehearsal clears."""

    listed: list[str]
    by_contract: list[AcceptedChange]
    reason: str | None
    """The caller's, for every change."""


class Weakening(TypedDict):
    path: str
    test: str | None
    line: int | None
    """In today's file. None if that is gone."""
    what: str
    detail: str
    criteria: list[str]
    failing: list[FailedTest]
    """The locked tests that fail on today's code: the edited test's own, or else all."""
    reason: str | None
    """Why the locked tests could not clear it, if none of them fails."""


class TestChange(TypedDict):
    criteria: list[str]
    path: str
    test: str | None
    line: int | None
    change: str
    cleared: Literal["rehearsal", "listed", "accepted"]
    by: NotRequired[_Acceptor]
    """Who listed or accepted it. `author` is the contract's word, and the others gave `--accept`."""
    reason: NotRequired[str]
    """Why it was accepted."""
    detail: NotRequired[str]


class Guarded(NamedTuple):
    """A check's tests at the base, and how they have changed."""

    baseline: guards.Baseline
    texts: dict[str, str]
    changes: list[guards.Change]


class _Edit(NamedTuple):
    change: guards.Change
    line: int | None
    labels: list[str]
    """The criteria whose checks it touches."""

    @property
    def name(self) -> str:
        return expected_changes.name_of(self.change.path, self.change.test)


def sort(
    call: Call, today: Folder, guarded: dict[str, Guarded], rehearsed: dict[str, Rehearsed], allowed: Allowed
) -> tuple[list[Weakening], list[TestChange], list[assurance.Doubt]]:
    """Each change once. A rehearsal clears it only if that of every criterion which it touches does."""
    weakened: list[Weakening] = []
    passing: list[TestChange] = []
    lost: dict[str, str] = {}
    by_contract = {each["digest"]: each["reason"] for each in allowed.by_contract}
    for edit in _edits(today, guarded):
        change, labels = edit.change, edit.labels
        locked = [
            found for each in labels if each in rehearsed and (found := rehearsed[each]["locked_tests"])
        ]
        if len(locked) == len(labels) and all(change.key in each["cleared"] for each in locked):
            passing.append(_test_change(edit))
        elif allowed.reason and call.is_owner:
            passing.append(_accepted(edit, "reviewer", allowed.reason))
        elif change.digest in by_contract:
            passing.append(_accepted(edit, "author", by_contract[change.digest]))
        elif expected_changes.covers(allowed.listed, edit.name):
            passing.append(
                {**_test_change(edit), "cleared": "listed", "by": "author", "detail": change.detail}
            )
            lost |= dict.fromkeys(expected_changes.losses([(edit.name, change.kind)], locked), labels[0])
        elif allowed.reason:
            passing.append(_accepted(edit, "agent", allowed.reason))
        else:
            weakened.append(_weakening(edit, locked))
    named = {each["change"] for each in allowed.by_contract}
    if others := [
        text for each in weakened if (text := sentence(each["path"], each["test"], each["what"])) in named
    ]:
        call.notices.append(f"The contract accepts a different edit, so it does not cover: {some(others)}.")
    return weakened, passing, list(_doubts(passing, lost))


def sentence(path: str, test: str | None, what: str) -> str:
    return f"{expected_changes.name_of(path, test)} {what}"


def _edits(today: Folder, guarded: dict[str, Guarded]) -> list[_Edit]:
    found: dict[str, _Edit] = {}
    read = cache(today.text)
    for label, each in guarded.items():
        for change in each.changes:
            if change.key not in found:
                entry, text = each.baseline["files"].get(change.path), read(change.path)
                old = each.texts.get(entry["versions"][0] or "", "") if entry else ""
                line = None if text is None else line_numbers.of_edit(old, text, change.test)
                found[change.key] = _Edit(change, line, [])
            found[change.key].labels.append(label)
    return list(found.values())


def _weakening(edit: _Edit, locked: list[OnLockedTests]) -> Weakening:
    failing = list({test["name"]: test for each in locked for test in each["failing"]}.values())
    return {
        "path": edit.change.path,
        "test": edit.change.test,
        "line": edit.line,
        "what": edit.change.what,
        "detail": edit.change.detail,
        "criteria": edit.labels,
        "failing": [test for test in failing if expected_changes.covers([edit.name], test["name"])]
        or failing,
        "reason": next((each["reason"] for each in locked if each["reason"]), None),
    }


def _test_change(edit: _Edit) -> TestChange:
    path, test = edit.change.path, edit.change.test
    return TestChange(
        criteria=edit.labels,
        path=path,
        test=test,
        line=edit.line,
        change=sentence(path, test, edit.change.what),
        cleared="rehearsal",
    )


def _accepted(edit: _Edit, by: _Acceptor, reason: str) -> TestChange:
    return {
        **_test_change(edit),
        "cleared": "accepted",
        "by": by,
        "reason": mask(reason)[0],
        "detail": edit.change.detail,
    }


def _doubts(passing: list[TestChange], lost: dict[str, str]) -> Iterator[assurance.Doubt]:
    """`lost` has the listed tests that were taken away, each with a criterion."""
    found = {"A test under `changes_tests` was removed, skipped or emptied": dict(sorted(lost.items()))}
    for by, opening in _OWN_WAIVERS.items():
        found[opening] = {
            expected_changes.name_of(each["path"], each["test"]): each["criteria"][0]
            for each in passing
            if each["cleared"] == "accepted" and each["by"] == by
        }
    for opening, tests in found.items():
        if tests:
            message = f"{opening}: {some(list(tests))}."
            yield assurance.Doubt(
                kind="own_waiver", subject=min(tests.values()), message=message, fix="git diff"
            )
