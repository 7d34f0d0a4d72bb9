"""The commands offered for a goal. Each works as things stand, in the folder that goes with it."""

from collections.abc import Iterator
from typing import NamedTuple

from central_brain.core import shell
from central_brain.core.findings import Finding, blocking
from central_brain.goals.approval import currency
from central_brain.goals.queries import waiver_proposals
from central_brain.goals.queries.goals import FullGoal
from central_brain.goals.rules import edited_tests
from central_brain.goals.rules.state import OPEN_STATUSES, GoalState
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import Reader
from central_brain.proof.rules.assurance import Doubt
from central_brain.surfaces.viewer import whereabouts
from central_brain.surfaces.viewer.judging import UNREADABLE, Judged
from central_brain.surfaces.viewer.whereabouts import Step

_LEADS = {"blocked": "Once it can go on:", "cancelled": ""}
# A run does nothing about a check's never having failed. A doubt has its command in the list of doubts.
_WITH_NO_COMMAND = ("never_failed", "weak_evidence")
_DOUBTS_THAT_NAME_CHECKS_TO_RUN = ("before_unknown", "other_checkout")


class Holder(NamedTuple):
    """The pending proposal that holds a doubt."""

    id: str
    command: str


class Commands:
    def __init__(self, reader: Reader, goal_id: int, goal: FullGoal, seen: Judged) -> None:
        self._goal, self._state, self._findings = goal, seen.state, seen.findings
        self.folder, detour = whereabouts.of_goal(reader, goal_id)
        unreadable = (each.fix for each in seen.findings if each.kind == UNREADABLE)
        mend = (Step("Its files cannot be read. That has to be mended first.", fix) for fix in unreadable)
        self.detour = detour or next(mend, None)
        self.imports = {
            each["id"]: _accept(goal["id"], each["id"])
            for each in goal["criteria"]
            if each.get("imported") and each["check"] and goal["status"] != "cancelled"
        }
        """For each criterion whose check came from another ledger, the command that lets it run."""
        masked = [each.fix for each in seen.findings if each.kind == "masked_check"]
        self._obstacle = next(iter([*self.imports.values(), *masked]), None)
        self.holders = dict(_holders(reader.db, goal["uuid"], seen.state))
        """By the doubt's message."""
        self.why, self.next = self.detour or self._step()

    @property
    def run(self) -> str | None:
        """The command that runs every check."""
        return self._usable(shell.brain("verify run", goal=self._state.id))

    def for_finding(self, finding: Finding) -> str | None:
        waiting = {shell.brain("work done", unit.id) for unit in self._state.work if unit.waits_for}
        # Completing is the goal's next step, or else it would be refused. An import is accepted by its check.
        elsewhere = (*waiting, *self._completions(), *self.imports.values())
        if finding.kind in _WITH_NO_COMMAND or finding.fix in elsewhere:
            return None
        return self._usable(finding.fix)

    def for_doubt(self, doubt: Doubt) -> str | None:
        if holder := self.holders.get(doubt["message"]):
            return None if self.detour else holder.command
        clearable = {each["message"] for each in currency.clearable(self._state).values()}
        is_open = self._state.status in OPEN_STATUSES
        return self.to_approve(doubt["fix"]) if is_open or doubt["message"] in clearable else None

    def to_approve(self, fix: str) -> str | None:
        """`verify accept` takes an imported check or an edit before any doubt."""
        state = self._state
        edited = [each.id for each in state.criteria if edited_tests.weakenings(state, each)]
        taken = [_accept(state.id, label) for label in edited if state.status in OPEN_STATUSES]
        return None if fix in (*taken, *self.imports.values()) else self._usable(fix)

    def a_run_could_clear(self, finding: Finding) -> bool:
        """No run brings back a test that was removed, skipped or emptied."""
        state = self._state
        criteria = (each for each in state.criteria if each.id == finding.subject)
        is_loss = any(edit.is_loss for each in criteria for edit in edited_tests.weakenings(state, each))
        return finding.fix in edited_tests.fixes_a_run_could_spare(state) and not is_loss

    def _step(self) -> Step:
        goal = self._goal
        if goal["status"] == "completed" and not goal["regressed"]:
            return Step("For its receipt:", shell.brain("goal report", goal["id"]))
        step = recheck(goal["id"]) if goal["regressed"] else goal["next"]
        if self._obstacle and step in (*self._runs(), *self.imports.values()):
            return Step("A check cannot run yet. Read it below, and if it is right:", self._obstacle)
        if goal["regressed"]:
            return Step("Once it is mended, a recheck clears the mark:", step)
        weakened = [each for each in blocking(self._findings) if each.kind == "check_weakened"]
        if goal["status"] == "active":
            is_refused = step in self._completions() and not all(map(self.a_run_could_clear, weakened))
            if is_refused or step in {each.fix for each in weakened}:
                return Step("An edit to its tests needs a decision. The findings show it.", None)
            if step in {each["fix"] for each in currency.clearable(self._state).values()}:
                return Step("A doubt needs a decision. It is shown below.", None)
        return Step(_LEADS.get(goal["status"], "The next step:"), step)

    def _usable(self, line: str) -> str | None:
        is_held_up = self.detour or self._state.status == "blocked"
        return None if is_held_up or (self._obstacle and line in self._runs()) else line

    def _completions(self) -> set[str]:
        return {shell.brain("goal complete", self._state.id, run=run) for run in (False, True)}

    def _runs(self) -> set[str]:
        """The commands that need the checks to run."""
        name, chosen = self._state.id, [[], *([each.id] for each in self._state.criteria)]
        runs = {shell.brain("verify run", *labels, goal=name) for labels in chosen}
        runs.update(
            each["fix"] for each in self._goal["doubts"] if each["kind"] in _DOUBTS_THAT_NAME_CHECKS_TO_RUN
        )
        return {*runs, *self._completions(), recheck(name)}


def recheck(goal: str) -> str:
    return shell.brain("goal recheck", goal)


def _accept(goal: str, label: str) -> str:
    return shell.brain("verify accept", label, goal=goal, reason="REASON")


def _holders(db: Connection, goal_uuid: str, state: GoalState) -> Iterator[tuple[str, Holder]]:
    clearable = currency.clearable(state)
    for filed in (each for each in waiver_proposals.of_goal(db, goal_uuid) if each.status == "pending"):
        held = [clearable[key]["message"] for key in currency.approves(filed.waiver) if key in clearable]
        operation = "proposal show" if currency.outdated(db, filed.waiver, state) else "proposal apply"
        holder = Holder(f"P{filed.id}", shell.brain(operation, f"P{filed.id}"))
        yield from ((message, holder) for message in [*held, *(d["text"] for d in filed.waiver["doubts"])])
