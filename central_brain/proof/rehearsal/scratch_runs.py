"""Running a check in one scratch copy, with some of its files from another time."""

import os
import re
from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack
from functools import cached_property

from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.masking import mask
from central_brain.core.text import some
from central_brain.proof import before, verdicts
from central_brain.proof.rehearsal.subject import Subject
from central_brain.proof.rules import causes
from central_brain.workspace.command import runner

# A copy may have to compile what the real run found built.
_TIMES_THE_REAL_RUN, _EXTRA_SECONDS = 4, 60

Files = Mapping[str, bytes | before.OldFiles | None]
"""What stands in for today's files: these bytes, the file from before, or no file."""
_Run = Callable[[str, Files, Collection[str]], verdicts.CheckRun]


class CannotTell(Exception):
    """A rehearsal has no answer. The message is one sentence on why."""


TROUBLE = (CannotTell, before.Unavailable, BrainError, OSError)


def reason(error: Exception) -> str:
    if isinstance(error, OSError):
        return f"A file could not be read or written: {error.strerror or type(error).__name__}."
    return mask(str(error))[0]


def gist(message: str) -> str:
    """Without numbers and paths, which differ between two runs."""
    return re.sub(r"\S*[/\d]\S*", "", message.partition("\n")[0])


class ScratchRuns:
    """The copy is made for the first run, and removed with `stack`."""

    def __init__(
        self,
        call: Call,
        subject: Subject,
        real: verdicts.CheckRun,
        stack: ExitStack,
        changing: Collection[str],
    ) -> None:
        """`changing` has every file that a run may replace."""
        self._call, self._subject, self._stack, self._changing = call, subject, stack, changing
        self._real = real
        limit = real.duration * _TIMES_THE_REAL_RUN + _EXTRA_SECONDS
        self._timeout = min(limit, subject.timeout or runner.DEFAULT_TIMEOUT)
        self._placed: Files = {}
        self._touched: set[str] = set()
        self._controls: dict[frozenset[str], verdicts.CheckRun] = {}

    @cached_property
    def _copy(self) -> before.Copy:
        self._call.progress("Copying the project")
        return self._stack.enter_context(before.scratch(self._call, self._subject.root, self._changing))

    def run(self, what: str, files: Files, only: Collection[str] = ()) -> verdicts.CheckRun:
        """`what` names the run in progress and in reasons."""
        ran = self._run(what, files, only)
        if not self._copy.lacks_large_files or self._is_like_real(ran):
            return ran
        if files and self._is_like_real(self._control(only, self._run)):
            return ran
        self._place({})
        self._copy.add_large_files()
        self._controls.clear()
        return self._run(what, files, only)

    def _is_like_real(self, ran: verdicts.CheckRun) -> bool:
        """If today's files give another result in the copy, the check may need a file that was put off."""
        real, is_test = self._real, self._subject.is_test
        if real.passed(is_test) and (not ran.passed(is_test) or (ran.skipped or 0) > (real.skipped or 0)):
            return False
        seen = {(case.name, case.status, gist(case.message)) for case in real.cases or ()}
        return all((case.name, case.status, gist(case.message)) in seen for case in ran.cases or ())

    def _run(self, what: str, files: Files, only: Collection[str]) -> verdicts.CheckRun:
        self._call.checkpoint()
        subject, copy = self._subject, self._copy
        self._place(files)
        self._call.progress(f"Rehearsing {what}")
        ran = verdicts.run(
            copy.env,
            copy.command(subject.command),
            self._folder(),
            timeout=self._timeout,
            expect=None if only else subject.expect,
            progress=lambda line: self._call.progress(f"Rehearsing {what}: {line}"),
            root=copy.root,
            results=subject.results,
            only=only,
        )
        if ran.timed_out:
            raise CannotTell(f"The rehearsal of {what} did not end within {self._timeout:.0f} s.")
        return ran.excusing(subject.excused)

    def control(self, only: Collection[str] = ()) -> verdicts.CheckRun:
        """Today's files in the copy, to show that it is sound. An earlier run of these tests serves."""
        return self._control(only, self.run)

    def _control(self, only: Collection[str], run: _Run) -> verdicts.CheckRun:
        wanted = frozenset(only)
        for chosen, ran in self._controls.items():
            if chosen == wanted or (wanted and chosen > wanted):
                return ran
        self._controls[wanted] = run("today's files, as a control", {}, only)
        return self._controls[wanted]

    def with_gaps(self, reason: str) -> str:
        """`reason` is that a test did not run in the copy as it does in the project."""
        if not self._copy.left_out:
            return reason
        lacked = some(self._copy.left_out)
        return (
            f"{reason} The copy lacks the ignored {lacked}. If the tests need that, have the check build it."
        )

    def with_output(self, reason: str, control: verdicts.CheckRun) -> str:
        """`reason` is that today's files fail in the copy. Nobody can look there, so its output is quoted."""
        problem = control.problem(self._subject.is_test)
        said = problem and causes.telling_end(control.output.replace(self._copy.root, "."))
        words = (reason, problem, said and f"Its output: `{said}`.")
        return self.with_gaps(" ".join(filter(None, words)))

    def was_whole(self, ran: verdicts.CheckRun) -> bool:
        """Whether a run that asked for some tests was the whole check after all."""
        return not ran.selected and self._subject.expect is None

    def require_own_files(self, ran: verdicts.CheckRun, files: Collection[str]) -> None:
        """A pass says nothing of `files` if the run took them from outside the copy."""
        root = os.path.realpath(self._subject.root)
        loaded = {os.path.relpath(os.path.realpath(path), root) for path in ran.loaded}
        if taken := sorted(loaded.intersection(files)):
            raise CannotTell(f"In a copy, the check still loads the original {taken[0]}.")

    def require_own_project(self, ran: verdicts.CheckRun) -> None:
        copy = self._copy
        call = self._call._replace(env=copy.env)
        if before.other_checkout(call, copy.root, copy.command(self._subject.command), ran.loaded):
            raise CannotTell("In a copy, the check still loads the project from another folder.")

    def _folder(self) -> str:
        inside = os.path.relpath(
            os.path.join(self._subject.root, self._subject.cwd or ""), self._subject.root
        )
        if inside.split(os.sep)[0] == os.pardir:
            raise CannotTell("The check runs outside the project, where no copy can stand in.")
        folder = os.path.normpath(os.path.join(self._copy.root, inside))
        if not os.path.isdir(folder):
            raise CannotTell(f"The check's folder {inside} was not there before.")
        return folder

    def _place(self, files: Files) -> None:
        """`_touched` is kept apart from `_placed`, so that a swap which failed halfway is undone too."""
        if files == self._placed and self._touched == files.keys():
            return
        stale, self._placed = sorted(self._touched), {}
        self._touched.update(files)
        self._copy.restore(stale)
        if old := next((each for each in files.values() if isinstance(each, before.OldFiles)), None):
            self._copy.put_old(old, [path for path, source in files.items() if source is old])
        for path, source in files.items():
            if not isinstance(source, before.OldFiles):
                self._copy.put(path, source)
        self._placed, self._touched = dict(files), set(files)
