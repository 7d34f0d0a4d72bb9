"""How much a set of passing checks shows, and each reason to doubt it."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple, TypedDict
from zlib import crc32

from central_brain.core import shell
from central_brain.core.text import some
from central_brain.proof.rules.rehearsed import Rehearsed

Assurance = Literal["demonstrated", "preserved", "weak"]
CHECK_AGAIN, CHECK_FROM_A_BASE = "brain check", "brain check --base REF"
"""The fixes of a doubt that has no goal. The caller adds the arguments that it was given."""


class Doubt(TypedDict):
    kind: str
    subject: str
    message: str
    fix: str


class Judged(NamedTuple):
    """One required check."""

    label: str
    passed: bool
    rehearsed: Rehearsed | None
    runs_tests: bool = True
    """False for a command that counted no tests, which says nothing of a refactor."""
    standing: bool = False
    chosen_late: bool = False
    """An agent chose it after the work."""


def judge(
    checks: Sequence[Judged],
    *,
    refactor: bool = False,
    goal: str | None = None,
    other_doubts: Sequence[Doubt] = (),
    accepted: Collection[str] = (),
) -> tuple[Assurance | None, list[Doubt]]:
    """There is no assurance without a check, or until every check passes.

    `goal` is None in `brain check`. `accepted` has the keys of the suspects that the owner cleared.
    """
    if not checks or not all(check.passed for check in checks):
        return None, list(other_doubts)
    doubts = [
        *(_of_a_refactor(checks, goal) if refactor else _of_a_change(checks, goal)),
        *other_doubts,
        *_other_checkouts(checks, goal),
        *(doubt for key, doubt in suspects(checks, goal).items() if key not in accepted),
    ]
    return "weak" if doubts else "preserved" if refactor else "demonstrated", doubts


def suspects(checks: Sequence[Judged], goal: str | None) -> dict[str, Doubt]:
    """Each `suspect_change` and `hidden_failure`, under the key by which the owner clears it."""
    found: dict[str, Doubt] = {}

    def add(key: str, label: str, message: str, kind: str = "suspect_change") -> None:
        fix = shell.brain("verify accept", label, goal=goal, reason="REASON") if goal else "git diff"
        advice = " If it is right, the owner can accept it." if goal else ""
        found.setdefault(key, _doubt(kind, label, f"{message.rstrip('.')}.{advice}", fix))

    known = _rehearsed(checks)
    for label, rehearsed in known.items():
        for each in rehearsed["work"]["suspects"]:
            add(each["key"], label, f"{each['path']}:{each['line']}: {each['message']}")
        if (failed := rehearsed.get("hidden_failures")) is not None:
            message = f"{label} exits with 0, but its test runner reports failures"
            message += f": {some(failed)}" if failed else ""
            add(
                f"hidden_failure:{crc32(ascii([label, *failed]).encode()):x}",
                label,
                message,
                "hidden_failure",
            )
    red = {label: each["old_code"] for label, each in known.items() if each["old_code"]["before"] == "failed"}
    if red and all(each["assert_nothing"] for each in red.values()):
        names = sorted({name for each in red.values() for name in each["fixed_tests"]})
        message = f"The only tests that failed before assert nothing: {some(names)}"
        add(f"asserts_nothing:{crc32(ascii(names).encode()):x}", next(iter(red)), message)
    return found


def _of_a_change(checks: Sequence[Judged], goal: str | None) -> Iterator[Doubt]:
    known = _rehearsed(checks)
    if len(known) == len(checks) and all(each["work"]["changed_files"] == [] for each in known.values()):
        yield _nothing_changed("No file differs from before.", checks, goal)
    verdicts = {label: each["old_code"]["before"] for label, each in known.items()}
    # The standing checks say nothing of what a goal's own checks claim.
    own = [check for check in checks if not check.standing] or checks
    if red := [check for check in own if verdicts.get(check.label) == "failed"]:
        if all(check.chosen_late and not check.runs_tests for check in red):
            message = (
                f"Only the command of {some([check.label for check in red])} failed before, and an agent "
                "chose it after the work. Add a test that fails without the work."
            )
            yield _doubt("no_test", red[0].label, message, _run_again(goal))
        return
    unknown = [check for check in own if verdicts.get(check.label) != "passed"]
    if not unknown:
        which = "of the goal's own " * ("failed" in verdicts.values())
        message = (
            f"Every required check {which}passed before as well, so none shows the work. "
            "Add a test that fails without it."
        )
        # With no change to the product, the work may lie before the base.
        has_work = goal or any(each["work"]["product_changed"] for each in known.values())
        fix = _run_again(goal) if has_work else CHECK_FROM_A_BASE
        yield _doubt("passed_before", goal or checks[0].label, message, fix)
        return
    reasons: dict[str, list[str]] = {}
    for label, _, rehearsed, *_ in unknown:
        reason = rehearsed["old_code"]["reason"] if rehearsed else None
        reasons.setdefault(reason or "It was not rehearsed.", []).append(label)
    for reason, labels in reasons.items():
        message = f"It is not known whether {some(labels)} failed before. {reason}"
        yield _doubt("before_unknown", labels[0], message, _run_again(goal, *labels))


def _of_a_refactor(checks: Sequence[Judged], goal: str | None) -> Iterator[Doubt]:
    known = _rehearsed(checks)
    work = [each["work"] for each in known.values() if each["work"]["changed_files"] is not None]
    if not any(each["product_changed"] for each in work):
        if len(work) < len(checks):
            reasons = (each["old_code"]["reason"] for each in known.values())
            why = next(filter(None, reasons), "It was not rehearsed.")
            message = f"It is not known whether the product's code changed. {why}"
            yield _doubt("before_unknown", goal or checks[0].label, message, _run_again(goal))
        elif any(each["changed_files"] for each in work):
            yield _nothing_changed("No product code changed beyond comments and formatting.", checks, goal)
        else:
            yield _nothing_changed("No file differs from before.", checks, goal)
    if not any(check.runs_tests for check in checks):
        message = "No required check runs tests, so it is not known whether behaviour is as before."
        yield _doubt("before_unknown", checks[0].label, message, _run_again(goal))
    for label, rehearsed in known.items():
        if (locked := rehearsed["locked_tests"]) is None or locked["all_pass"]:
            continue
        if locked["all_pass"] is None:
            message = f"It is not known whether the locked tests of {label} pass. {locked['reason'] or ''}"
            yield _doubt("before_unknown", label, message.rstrip(), _run_again(goal, label))
        else:
            names = some([test["name"] for test in locked["failing"]]) or f"those of {label}"
            message = f"A refactor must not change behaviour, but locked tests fail on it: {names}."
            yield _doubt("behaviour_changed", label, message, _run_again(goal, label))


def _other_checkouts(checks: Sequence[Judged], goal: str | None) -> Iterator[Doubt]:
    folders: dict[str, list[str]] = {}
    for label, rehearsed in _rehearsed(checks).items():
        if folder := rehearsed["other_checkout"]:
            folders.setdefault(folder, []).append(label)
    for folder, labels in folders.items():
        message = (
            f"The check of {some(labels)} loads the project from {folder}, so it may not test this work. "
            "Install the project from this folder, and run it again."
        )
        yield _doubt("other_checkout", labels[0], message, _run_again(goal, *labels))


def _rehearsed(checks: Sequence[Judged]) -> dict[str, Rehearsed]:
    return {check.label: check.rehearsed for check in checks if check.rehearsed}


def _nothing_changed(message: str, checks: Sequence[Judged], goal: str | None) -> Doubt:
    if goal:
        message += " If the work came first, name the commit that it began from."
    fix = shell.brain("goal set", goal, since="REF", reason="REASON") if goal else CHECK_FROM_A_BASE
    return _doubt("nothing_changed", goal or checks[0].label, message, fix)


def _run_again(goal: str | None, *labels: str) -> str:
    return shell.brain("verify run", *labels, goal=goal) if goal else CHECK_AGAIN


def _doubt(kind: str, subject: str, message: str, fix: str) -> Doubt:
    return Doubt(kind=kind, subject=subject, message=message, fix=fix)
