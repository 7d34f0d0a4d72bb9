"""The edits to tests that `brain check` finds, sorted into those that fail the job and the rest."""

from typing import Literal, NamedTuple, NotRequired, TypedDict

from central_brain.core.masking import mask
from central_brain.core.text import some
from central_brain.proof import guards
from central_brain.proof.rules import assurance, expected_changes
from central_brain.proof.rules.rehearsed import FailedTest, OnLockedTests, Rehearsed

_Clearance = Literal["rehearsal", "listed", "accepted"]


class Weakening(TypedDict):
    path: str
    test: str | None
    what: str
    detail: str
    criteria: list[str]
    failing: list[FailedTest]
    """The locked tests that fail on today's code."""
    reason: str | None
    """Why the locked tests could not clear it, if none of them fails."""


class TestChange(TypedDict):
    criteria: list[str]
    path: str
    test: str | None
    change: str
    cleared: _Clearance
    reason: NotRequired[str]
    """Why it was accepted."""


class Guarded(NamedTuple):
    """A check's tests at the base, and how they have changed."""

    baseline: guards.Baseline
    texts: dict[str, str]
    changes: list[guards.Change]


def sort(
    guarded: dict[str, Guarded], rehearsed: dict[str, Rehearsed], listed: list[str]
) -> tuple[list[Weakening], list[TestChange], list[assurance.Doubt]]:
    """Each change once, with the criteria whose checks it touches. Each of those must have cleared it."""
    touched: dict[str, tuple[guards.Change, list[str]]] = {}
    for label, each in guarded.items():
        for change in each.changes:
            touched.setdefault(change.key, (change, []))[1].append(label)
    weakened: list[Weakening] = []
    harmless: list[TestChange] = []
    lost: dict[str, str] = {}
    for change, labels in touched.values():
        name = expected_changes.name_of(change.path, change.test)
        locked = [
            found for label in labels if label in rehearsed and (found := rehearsed[label]["locked_tests"])
        ]
        is_cleared = len(locked) == len(labels) and all(change.key in each["cleared"] for each in locked)
        if not (is_cleared or expected_changes.covers(listed, name)):
            weakened.append(_weakening(change, labels, locked))
            continue
        how: _Clearance = "rehearsal" if is_cleared else "listed"
        harmless.append(
            TestChange(
                criteria=labels,
                path=change.path,
                test=change.test,
                change=f"{name} {change.what}",
                cleared=how,
            )
        )
        if not is_cleared:
            lost |= dict.fromkeys(expected_changes.losses([(name, change.kind)], locked), labels[0])
    if not lost:
        return weakened, harmless, []
    message = f"A test under `changes_tests` was removed, skipped or emptied: {some(sorted(lost))}."
    doubt = assurance.Doubt(kind="own_waiver", subject=min(lost.values()), message=message, fix="git diff")
    return weakened, harmless, [doubt]


def _weakening(change: guards.Change, labels: list[str], locked: list[OnLockedTests]) -> Weakening:
    return {
        "path": change.path,
        "test": change.test,
        "what": change.what,
        "detail": change.detail,
        "criteria": labels,
        "failing": list({test["name"]: test for each in locked for test in each["failing"]}.values()),
        "reason": next((each["reason"] for each in locked if each["reason"]), None),
    }


def accepted(weakening: Weakening, reason: str) -> TestChange:
    path, test = weakening["path"], weakening["test"]
    change = f"{expected_changes.name_of(path, test)} {weakening['what']}"
    return TestChange(
        criteria=weakening["criteria"],
        path=path,
        test=test,
        change=change,
        cleared="accepted",
        reason=mask(reason)[0],
    )


def own_waiver(edits: list[Weakening]) -> assurance.Doubt:
    names = [expected_changes.name_of(each["path"], each["test"]) for each in edits]
    message = f"An agent accepted a change to the tests, which needs the owner's approval: {some(names)}."
    return assurance.Doubt(
        kind="own_waiver", subject=edits[0]["criteria"][0], message=message, fix="git diff"
    )
