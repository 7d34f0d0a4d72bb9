"""What a run's evidence holds besides its verdict: the tests' names, and a rehearsal or a red run."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from threading import Thread
from typing import NamedTuple

from central_brain.core.call import Call
from central_brain.core.masking import mask
from central_brain.goals.evidence import before_states, checks
from central_brain.goals.queries import files, rehearsals, states
from central_brain.goals.rules import evidence
from central_brain.goals.rules.state import LostTests, Rehearsal
from central_brain.ledger import edits
from central_brain.ledger.reading import reading
from central_brain.proof import guards, rehearsal
from central_brain.proof.rehearsal import already_failing
from central_brain.proof.rules.rehearsed import RedRun
from central_brain.proof.verdicts import CheckRun

_MOST_NAMES = 5000
"""Past this, the cases of a test are stored under its one name."""


class Learned(NamedTuple):
    rehearsal: Rehearsal | None = None
    red_run: RedRun | None = None


class Rehearser:
    """For criteria that share a job. It rehearses once for all of them, and for the repeats of a flake."""

    def __init__(self, call: Call, goal_id: int) -> None:
        self._call, self._goal_id = call, goal_id
        self._made: dict[tuple[str, bool, frozenset[str]], Learned] = {}
        self._text = cache(self._stored_text)

    @contextmanager
    def preparing(self, check: checks.Check) -> Iterator[None]:
        """While the check runs, parse the edited files, which takes seconds where they are large."""

        def prepare() -> None:
            # Parses are kept by their text. Whatever goes wrong here is met again, and told, after the run.
            with suppress(Exception):
                rehearsal.prepare(self._call, self._subject(check, {}), check.before)

        thread = Thread(target=prepare, daemon=True)
        thread.start()
        yield
        thread.join()

    def _subject(self, check: checks.Check, texts: dict[str, str]) -> rehearsal.Subject:
        job = check.job
        return rehearsal.Subject(
            root=job.root,
            command=job.command or "",
            cwd=job.cwd,
            expect=job.expect,
            timeout=job.timeout,
            results=job.results,
            is_test=check.is_test,
            baseline=check.baseline,
            load_text=lambda key: texts[key] if key in texts else self._text(key),
        )

    def already_failing(self, check: checks.Check, run: CheckRun) -> frozenset[str]:
        """In a standing check, the failed tests that failed in the same way before."""
        if not (check.is_standing and check.is_test and check.is_rehearsed and check.before):
            return frozenset()
        return already_failing.find(self._call, self._subject(check, {}), check.before, run)

    def learn(
        self,
        check: checks.Check,
        texts: dict[str, str],
        run: CheckRun,
        digest: str | None,
        excused: frozenset[str],
    ) -> Learned:
        """`digest` is of all the files that the run found. `texts` are guarded texts not yet stored."""
        call, passed = self._call, run.passed(check.is_test)
        subject, basis = self._subject(check, texts)._replace(excused=excused), _basis(check, digest)
        if (key := (basis, passed, excused)) not in self._made:
            if passed:
                learned = Learned(rehearsal=self._rehearse(check, subject, run, basis, digest is not None))
            else:
                before = before_states.of_check(call, self._goal_id, check)
                learned = Learned(red_run=edits.masked(rehearsal.red_run(call, subject, before, run))[0])
            self._made[key] = learned
        return self._made[key]

    def _rehearse(
        self, check: checks.Check, subject: rehearsal.Subject, run: CheckRun, basis: str, may_reuse: bool
    ) -> Rehearsal:
        call = self._call
        changes: list[guards.Change] = []
        if check.baseline:
            changes, _ = guards.inspect(call.env, subject.root, check.baseline, subject.load_text, call.home)
        judged = sorted(change.key for change in changes)
        with reading(call) as reader:
            red_runs, last = rehearsals.earlier(reader.db, check.row_id)
        is_same = may_reuse and last and (last["basis"], last["judged"]) == (basis, judged)
        if last and is_same and _is_settled(last, check.refactor):
            return last
        found = rehearsal.rehearse(
            call,
            subject,
            before_states.of_check(call, self._goal_id, check),
            run,
            changes=changes,
            red_runs=red_runs,
            allowed=check.is_rehearsed,
            refactor=check.refactor,
        )
        stored: Rehearsal = edits.masked(found)[0] | {"basis": basis, "judged": judged}
        return stored

    def _stored_text(self, digest: str) -> str | None:
        with reading(self._call) as reader:
            return files.blob(reader.db, digest)


def names(run: CheckRun) -> tuple[str, str] | None:
    """The digest and the text of the blob that lists the tests which ran."""
    if run.cases is None:
        return None
    ran = {case.name for case in run.cases if case.status in ("passed", "failed")}
    if len(ran) > _MOST_NAMES:
        ran = set(map(_without_case, ran))
    text = mask("\n".join(sorted(name for name in ran if "\n" not in name)))[0]
    text = text.encode(errors="backslashreplace").decode()
    return f"names-{sha256(text.encode()).hexdigest()[:32]}", text


def lost_tests(call: Call, goal_id: int, label: str, run: CheckRun) -> LostTests | None:
    """The tests that an earlier run ran and this one did not. None if there are no names to compare."""
    if run.cases is None:
        return None
    with reading(call) as reader:
        criterion = next((each for each in states.load(reader, goal_id).criteria if each.id == label), None)
        fullest = evidence.fullest_run(criterion) if criterion else None
        earlier = set(rehearsals.names_run(reader.db, fullest.uuid) or () if fullest else ())
    skipped = sorted({mask(case.name)[0] for case in run.cases if case.status == "skipped"} & earlier)
    vanished = rehearsal.vanished(earlier, run)
    if vanished:
        present = {form for case in run.cases for form in (mask(case.name)[0], _without_case(case.name))}
        vanished = [name for name in vanished if name not in present]
    return LostTests(vanished=vanished, skipped=skipped[:_MOST_NAMES]) if vanished or skipped else None


def _without_case(name: str) -> str:
    path, mark, test = name.partition("::")
    return path + mark + test.partition("[")[0]


def _basis(check: checks.Check, digest: str | None) -> str:
    """The command is left out, since a secret in it could be guessed from a digest."""
    guarded = check.baseline and (check.baseline["plans"], check.baseline["files"])
    parts = (digest, guarded, check.before, check.is_test, check.is_rehearsed, check.refactor)
    return sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def _is_settled(found: Rehearsal, refactor: bool) -> bool:
    """What could not be told, or came of the environment, may be otherwise on the same files."""
    locked = found["locked_tests"]
    is_known = found["work"]["changed_files"] is not None and (
        refactor or found["old_code"]["before"] != "unknown"
    )
    return is_known and not found["other_checkout"] and not (locked and locked["all_pass"] is None)
