"""The tests of a failing run that failed before the work too, and so are not its fault."""

import re
from contextlib import ExitStack, suppress

from central_brain.core.call import Call
from central_brain.proof.before import Before
from central_brain.proof.rehearsal.scratch_runs import TROUBLE, ScratchRuns, gist
from central_brain.proof.rehearsal.subject import Subject
from central_brain.proof.rehearsal.work import Changed
from central_brain.proof.rules import cases
from central_brain.proof.verdicts import CheckRun

_STOPS_EARLY = re.compile(
    r"""(?<![^\s"'])-[qsv]*x[qsv]*\b|exitfirst|maxfail|\bbail\b|(?<!no-)fail-?fast|stop-?[oO]n"""
    r"|cargo test(?!.*--no-fail-fast)|<module>|(?:test|spec|jest|unit)\b[^\n&]*&&"
)


def find(call: Call, subject: Subject, before: Before, run: CheckRun) -> frozenset[str]:
    """Empty where that cannot be told, or where such a failure may have kept other tests from running."""
    failed = [case for case in run.cases or () if case.status == "failed"]
    if not failed or _may_stop_early(subject):
        return frozenset()
    with suppress(*TROUBLE), ExitStack() as stack:
        changed = Changed(call, subject, before)
        if not changed.paths:
            return frozenset(case.name for case in failed)
        runs = ScratchRuns(call, subject, run, stack, changed.paths)
        old = dict.fromkeys(changed.paths, changed.old)
        ran = runs.run("the failing tests as they were before", old, cases.selection(failed))
        runs.require_own_files(ran, old)
        runs.require_own_project(ran)
        # A copy can fail a test for a reason of its own, and then says another thing than the real run.
        same = {(case.name, gist(case.message)) for case in ran.cases or () if case.status == "failed"}
        return frozenset(case.name for case in failed if (case.name, gist(case.message)) in same)
    return frozenset()


def _may_stop_early(subject: Subject) -> bool:
    files = subject.baseline["files"].values() if subject.baseline else ()
    versions = (entry["versions"][-1] for entry in files if entry["role"] in ("config", "script"))
    texts = (subject.load_text(version) or "" for version in versions if version)
    return any(map(_STOPS_EARLY.search, (subject.command, *texts)))
