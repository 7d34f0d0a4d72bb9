"""Running a check, and the one way from that run to its verdict."""

import re
from dataclasses import dataclass
from typing import Literal, NotRequired, TypedDict

from central_brain.core.call import Progress, silent
from central_brain.core.home import Env
from central_brain.proof.rules.runners import Tally
from central_brain.workspace.command import runner

# A bare call of one of these, with its output neither redirected nor silenced, always ends with a count.
_ALWAYS_COUNTS = re.compile(
    r"(?!.*(?:[|>]|-qq|-q (?:.* )?-q\b|--quiet|no:terminal))"
    r"(?:\w+=\S* )*(?:\w+ run |\S*python[\d.]* (?:-\w )*-m )?"
    r"(?:\S*/)?(?:pytest|unittest)(?: .*)?"
)


class Outcome(TypedDict):
    """Only a failure carries output."""

    verdict: Literal["verified", "failed"]
    exit_code: int | None
    tests: int | None
    duration: float
    problem: NotRequired[str]
    tail: NotRequired[str]


@dataclass(frozen=True)
class CheckRun(runner.Run):
    """A run, with what its test runner reported."""

    tests: int | None
    reported_failure: bool
    skipped: int

    def outcome(self, is_test: bool) -> Outcome:
        problem = self.problem(is_test)
        facts = Outcome(
            verdict="failed" if problem else "verified",
            exit_code=self.exit_code,
            tests=self.tests,
            duration=round(self.duration, 2),
        )
        return {**facts, "problem": problem, "tail": self.tail} if problem else facts

    def passed(self, is_test: bool) -> bool:
        return self.problem(is_test) is None

    def problem(self, is_test: bool) -> str | None:
        """One sentence on why the check did not pass."""
        if self.timed_out and self.exit_code is not None:
            return "The search for the `expect` pattern timed out."
        if self.timed_out:
            return f"The check timed out after {self.duration:.0f} s."
        if self.exit_code == 127:
            return "The check exited with 127: a program was not found."
        if self.exit_code != 0:
            return f"The check exited with {self.exit_code}."
        if is_test and self.reported_failure:
            return "The check exited with 0, but its test runner reported failures."
        if is_test and self.tests == 0:
            return "The check exited with 0, but no tests ran."
        if is_test and self.tests is None and _ALWAYS_COUNTS.fullmatch(self.command.strip()):
            return "The check exited with 0, but its test runner ended before it reported any test."
        if self.expect_matched is False:
            return "The output did not match the `expect` pattern."
        return None


def run(
    env: Env,
    command: str,
    folder: str,
    *,
    timeout: float | None = None,
    expect: str | None = None,
    progress: Progress = silent,
) -> CheckRun:
    tally = Tally(command)
    ran = runner.run(
        env, command, folder, timeout=timeout, expect=expect, progress=progress, on_output=tally.feed
    )
    count = tally.finish()
    return CheckRun(
        **vars(ran),
        tests=count.ran if count else None,
        reported_failure=bool(count and count.failed),
        skipped=count.skipped if count else 0,
    )
