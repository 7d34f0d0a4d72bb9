"""Why the Stop gate holds an agent back: what it tells the agent, and what it tells the person instead."""

from typing import NamedTuple
from zlib import crc32

from central_brain.core import shell
from central_brain.core.fencing import Section, defused, fit
from central_brain.core.findings import Finding
from central_brain.core.text import one_line, some
from central_brain.goals.rules import next_step
from central_brain.goals.rules.state import GoalState


class Unproved(NamedTuple):
    goal: GoalState
    findings: list[Finding]
    is_own: bool = True
    """The conversation worked on the goal, and did not merely edit beside it."""

    @property
    def key(self) -> str:
        """Equal for the same findings, whatever their wording."""
        named = sorted((finding.kind, finding.subject) for finding in self.findings)
        return f"{self.goal.id}:{crc32(repr(named).encode()):x}"

    @property
    def reason(self) -> str:
        lines = [f"{finding.kind}: {one_line(finding.message, 400)}" for finding in self.findings]
        return (
            f"Central Brain: {self.goal.id} is not done, so do not say that it is.\n"
            f"{fit([Section('Findings:', lines)], 4000)[0]}\n"
            f"Next: {next_step.next_command(self.goal)}\n"
            + f"If your changes are no part of {self.goal.id}, tell the user that it is still open.\n"
            * (not self.is_own)
            + "If you cannot finish, tell the user so and run: "
            + shell.brain("goal block", self.goal.id, "what is in the way")
        )

    @property
    def fact(self) -> str:
        kinds = ", ".join(dict.fromkeys(finding.kind for finding in self.findings))
        return f"{self.goal.id} is not ({kinds})"


class Unchecked(NamedTuple):
    """Files that standing checks watch have changed since those were seen to pass."""

    checks: list[str]
    paths: list[str]
    key: str

    @property
    def reason(self) -> str:
        facts = [f"Checks: {one_line(some(self.checks), 300)}", f"Files: {one_line(some(self.paths), 600)}"]
        return (
            "Central Brain: you changed files, and the project's checks have not been seen to pass on them.\n"
            f"{fit([Section('', facts)], 2000)[0]}\n"
            "Next: brain check\n"
            "Run that in your shell, and mend what it reports. If you cannot, tell the user what fails."
        )

    @property
    def fact(self) -> str:
        return f"`brain check` has not passed on its changes to {defused(one_line(some(self.paths), 200))}"


class FailedRun(NamedTuple):
    runner: str
    key: str

    @property
    def reason(self) -> str:
        return (
            f"Central Brain: your last test run ({self.runner}) failed, so do not say that it is done.\n"
            "Mend it and run the tests again. If you cannot, tell the user what fails."
        )

    @property
    def fact(self) -> str:
        return f"its last test run ({self.runner}) failed"


Objection = Unproved | Unchecked | FailedRun


def remarks_on(doubts: list[str], failing: list[str]) -> list[str]:
    """What the person should know of a standing check that passed."""
    lines = [f"Brain: `brain check` passed, with a doubt. {one_line(each, 300)}" for each in doubts[:3]]
    if failing:
        lines.append(f"Brain: these tests still fail, as they did before: {one_line(some(failing), 300)}.")
    return list(map(defused, lines))
