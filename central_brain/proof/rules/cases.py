"""Comparing runs, test by test."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from central_brain.proof.rules.results import CaseResult, Status

_SET_UP = re.compile(r"::setUp(?:Class|Module)$")


def named(cases: Iterable[CaseResult] | None, *statuses: Status) -> set[str]:
    return {case.name for case in cases or () if case.status in statuses}


def passed(cases: Sequence[CaseResult] | None) -> set[str]:
    """Two tests may share a name, and then it has passed only if neither failed."""
    return named(cases, "passed") - broken(cases)


def broken(cases: Iterable[CaseResult] | None) -> set[str]:
    return named(cases, "failed", "unbuilt")


def function(name: str) -> str:
    """The name without its set of parameters."""
    file, separator, test = name.partition("::")
    if not (separator and file.endswith(".py") and test.endswith("]")):
        return name
    return f"{file}::{test.partition('[')[0]}"


def within_file(case: CaseResult) -> str:
    return function(case.name).removeprefix(f"{case.file}::")


def lacking(earlier: Collection[str], now: Collection[str]) -> list[str]:
    """The earlier names that are gone. A test that gains parameters, or renames them, loses nothing."""
    had, has = Counter(map(function, set(earlier))), Counter(map(function, set(now)))
    return sorted(name for name in set(earlier).difference(now) if has[function(name)] < had[function(name)])


def selection(cases: Iterable[CaseResult]) -> list[str]:
    """What to ask a runner for, to run at least these. Empty, which is everything, if one has no file."""
    chosen = set()
    for case in cases:
        if case.file is None:
            return []
        by_name = case.file.endswith(".py") and case.name.startswith(f"{case.file}::")
        chosen.add(function(case.name) if by_name else case.file)
    return sorted(chosen)


def failed_before(old: Sequence[CaseResult] | None, today: Sequence[CaseResult]) -> set[str]:
    """Today's passing tests that failed in the old run, themselves or in their group's set-up."""
    failed = named(old, "failed")
    groups = tuple(f"{_SET_UP.sub('', name)}::" for name in failed - passed(today))
    stopped = {name for name in passed(today) - passed(old) if name.startswith(groups)}
    return stopped | (failed & passed(today))


def never_built(old: Sequence[CaseResult], today: Sequence[CaseResult]) -> set[str]:
    """Today's passing tests that the old run could not import or compile, alone or with their file."""
    unbuilt = [case for case in old if case.status == "unbuilt"]
    files = {case.file for case in unbuilt}
    # A package or a crate is no test's file, and takes with it whatever did not run.
    wider = not files <= {case.file for case in today if case.file}
    reported = {function(case.name) for case in old}
    lost = {
        case.name for case in today if function(case.name) not in reported and (wider or case.file in files)
    }
    return (lost | named(unbuilt, "unbuilt")) & passed(today)
