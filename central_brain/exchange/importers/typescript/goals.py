"""Goals, with their contracts, work, evidence and failures."""

from collections import Counter
from collections.abc import Iterator

from central_brain.exchange.importers import values
from central_brain.exchange.importers.records import Item, identity, record
from central_brain.exchange.importers.typescript.scopes import Scopes
from central_brain.exchange.importers.typescript.source import (
    FORMAT,
    Source,
    SourceRow,
    required,
    verdict,
    word,
)
from central_brain.goals.rules.gates import RULES_VERSION
from central_brain.ledger.rows import Row

_GOAL_STATUSES = {
    "draft": "draft",
    "locked": "locked",
    "planning": "locked",
    "executing": "active",
    "verifying": "active",
    "blocked": "blocked",
    "completed": "completed",
    "failed": "cancelled",
    "cancelled": "cancelled",
}
_WORK_STATUSES = {"completed": "done", "done": "done", "cancelled": "cancelled", "skipped": "cancelled"}
_LINE_TYPES = {
    "success_criterion": "criterion",
    "scope": "scope",
    "objective": "scope",
    "exclusion": "exclusion",
    "out_of_scope": "exclusion",
    "assumption": "assumption",
    "permission": "assumption",
}
_MARKS = {"passed": "verified", "failed": "failed"}
_METHODS = ("test", "command", "api", "inspection", "manual")
_FORCED = "Forced before it was imported."


def _is_waived(line: SourceRow) -> bool:
    return word(line["status"]) == "not_applicable"


def _answer(question: SourceRow, goal: Row) -> str | None:
    """A question here is open until it has an answer, and an open one holds up the lock."""
    if answer := values.text(question["answer"]):
        return answer
    if word(question["status"]) == "dismissed":
        return f"Dismissed: {values.text(question['status_reason']) or 'no reason was given.'}"
    if word(question["check_key"]).startswith("missing:"):
        return "Left to the contract, which the lock checks."
    if word(question["materiality"]) == "detail" and "rules_version" in goal:
        return "Left open as a detail when the goal was locked."
    return None


class Goals:
    def __init__(self, source: Source, scopes: Scopes) -> None:
        self.source, self.scopes = source, scopes
        self._lines = source.grouped("goal_requirements", "goal_id")
        self._last_runs = {str(row["requirement_id"]): row for row in source.rows("verification_runs")}
        self._stops = {
            (str(row["goal_id"]), heading): reason
            for row in source.rows("observations")
            for heading, _, reason in [str(row["observation"]).partition(": ")]
            if heading in ("Goal blocked", "Goal cancelled")
        }
        self._goals: dict[str, Row] = {}
        self._labels: Counter[tuple[str, str]] = Counter()

    def contracts(self) -> Iterator[Item]:
        yield from self.source.each("goals", self._goal)
        yield from self.source.each("goal_projects", self._goal_project)
        yield from self.source.each("goal_requirements", self._requirement)
        yield from self.source.each("goal_questions", self._question)

    def progress(self) -> Iterator[Item]:
        yield from self.source.each("goal_principle_acks", self._acknowledgement)
        yield from self.source.each("work_units", self._work)
        yield from self.source.each("work_unit_requirements", self._serves)
        yield from self.source.each("work_unit_dependencies", self._dependency)
        yield from self.source.each("verification_runs", self._evidence)
        yield from self.source.each("goal_requirements", self._mark)
        yield from self.source.each("failures", self._failure)
        yield from self.source.each("failure_solutions", self._solution)

    def _label(self, goal: str, letter: str) -> str:
        self._labels[goal, letter] += 1
        return f"{letter}{self._labels[goal, letter]}"

    def _goal(self, row: SourceRow) -> Iterator[Row]:
        id, status = str(row["id"]), _GOAL_STATUSES.get(word(row["status"]))
        if status is None:
            raise ValueError("has an unknown status")
        locked, ended = values.time(row["locked_at"]), values.time(row["completed_at"])
        never_locked = status == "draft" or (status in ("blocked", "cancelled") and not locked)
        forced = self._forced_because(row) if status == "completed" else None
        stopped = "Failed before it was imported." if word(row["status"]) == "failed" else None
        goal = record(
            "goals",
            uuid=self.source.name("goals", row, row["title"]),
            project=self.scopes.of_goal(id),
            title=required(row, "title"),
            objective=values.text(row["objective"]),
            aliases=[id],
            status=status,
            reason=forced or stopped or self._stops.get((id, f"Goal {status}")),
            rules_version=None if never_locked else min(int(row["rules_version"] or 0), RULES_VERSION),
            completion=("forced" if forced else "attested") if status == "completed" else None,
            locked_at=locked,
            started_at=values.time(row["started_at"])
            or (locked if status in ("active", "completed") else None),
            ended_at=ended,
            updated_at=values.time(row["updated_at"]) or ended or locked,
        )
        self._goals[goal["uuid"]] = goal
        yield goal
        if forced:
            yield record(
                "waivers",
                uuid=identity(FORMAT, goal["uuid"], "forced"),
                goal=goal["uuid"],
                kind="forced_completion",
                subject=id,
                reason=forced,
                created_at=ended,
            )

    def _forced_because(self, goal: SourceRow) -> str | None:
        criteria = [
            line
            for line in self._lines[str(goal["id"])]
            if word(line["requirement_type"]) == "success_criterion" and word(line["priority"]) != "optional"
        ]
        # The first releases did not note a forced completion, but only that left a criterion unmet.
        is_unmet = any(word(line["status"]) in ("pending", "failed") for line in criteria)
        if "force" in word(goal["completion_mode"]) or (
            is_unmet and not (goal["completion_mode"] or goal["rules_version"])
        ):
            return _FORCED
        if goal["rules_version"] and criteria and all(map(_is_waived, criteria)):
            return "Every required criterion was marked as not applicable before it was imported."
        return None

    def _goal_of(self, row: SourceRow) -> Row:
        return self._goals[self.source.need("goals", row["goal_id"])]

    def _goal_project(self, row: SourceRow) -> Iterator[Row]:
        project = self.source.need("projects", row["project_id"])
        yield record("goal_projects", goal=self._goal_of(row)["uuid"], project=project)

    def _requirement(self, row: SourceRow) -> Iterator[Row]:
        goal, kind = self._goal_of(row), _LINE_TYPES.get(word(row["requirement_type"]), "constraint")
        optional = word(row["priority"]) == "optional" or (kind == "criterion" and _is_waived(row))
        # The other program locks a goal whose optional criteria have no method.
        fallback = "manual" if optional and kind == "criterion" and goal.get("rules_version") else None
        line = record(
            "requirements",
            uuid=self.source.name("goal_requirements", row, goal["uuid"]),
            goal=goal["uuid"],
            label=self._label(goal["uuid"], "C" if kind == "criterion" else "R"),
            type=kind,
            text=required(row, "description"),
            optional=optional,
            verify=word(row["verify_method"]) if word(row["verify_method"]) in _METHODS else fallback,
            removed=_is_waived(row) if kind not in ("criterion", "scope") else None,
        )
        yield line
        if _is_waived(row):
            wording = {"type": kind, "text": line["text"]}
            yield record(
                "waivers",
                uuid=identity(FORMAT, line["uuid"], "not applicable", row["status_reason"]),
                goal=goal["uuid"],
                kind="amendment",
                subject=line["label"],
                reason=f"Not applicable: {values.text(row['status_reason']) or 'no reason was given.'}",
                before=wording | {"optional": word(row["priority"]) == "optional"},
                after={} if line.get("removed") else wording | {"optional": optional},
                created_at=goal.get("updated_at"),
            )

    def _question(self, row: SourceRow) -> Iterator[Row]:
        goal = self._goal_of(row)
        yield record(
            "questions",
            uuid=self.source.name("goal_questions", row, goal["uuid"]),
            goal=goal["uuid"],
            label=self._label(goal["uuid"], "Q"),
            text=required(row, "question"),
            answer=_answer(row, goal),
            recommended=values.text(row["recommended"]),
        )

    def _acknowledgement(self, row: SourceRow) -> Iterator[Row]:
        goal, entry = self._goal_of(row)["uuid"], self.source.need("knowledge", row["knowledge_id"])
        yield record(
            "acknowledgements",
            uuid=identity(FORMAT, goal, entry),
            goal=goal,
            entry=entry,
            mode="exception" if "exception" in word(row["mode"]) else "honoured",
            reason=values.text(row["note"]),
        )

    def _work(self, row: SourceRow) -> Iterator[Row]:
        """A goal that ends here cancels its open work, which there it does not."""
        goal, status = self._goal_of(row), _WORK_STATUSES.get(word(row["status"]))
        has_lapsed = not status and goal["status"] in ("completed", "cancelled")
        yield record(
            "work",
            uuid=self.source.name("work_units", row, goal["uuid"]),
            goal=goal["uuid"],
            project=self.scopes.project(row),
            title=required(row, "title"),
            details=values.text(row["description"]),
            aliases=[row["id"]] if isinstance(row["id"], str) else None,
            status=status or ("cancelled" if has_lapsed else "open"),
            has_lapsed=has_lapsed,
            updated_at=values.time(row["completed_at"]),
        )

    def _serves(self, row: SourceRow) -> Iterator[Row]:
        line = self.source.need("goal_requirements", row["requirement_id"])
        yield record(
            "work_serves", work=self.source.need("work_units", row["work_unit_id"]), requirement=line
        )

    def _dependency(self, row: SourceRow) -> Iterator[Row]:
        work, first = (
            self.source.need("work_units", values.text(row[key])) for key in ("work_unit_id", "depends_on")
        )
        yield record("work_dependencies", work=work, depends_on=first)

    def _evidence(self, row: SourceRow) -> Iterator[Row]:
        if row["requirement_id"] is not None:
            line, method = (
                self.source.need("goal_requirements", row["requirement_id"]),
                word(row["verification_type"]),
            )
            yield record(
                "evidence",
                uuid=self.source.name("verification_runs", row, line),
                requirement=line,
                source="reported",
                verdict=verdict(row),
                type=method if method in _METHODS else None,
                command=values.text(row["command"]),
                actual=values.text(row["actual_result"]),
            )

    def _mark(self, row: SourceRow) -> Iterator[Row]:
        """Rules of version 0 go by a criterion's status, which may have been set with no run."""
        line, marked = self.source.find("goal_requirements", row["id"]), _MARKS.get(word(row["status"]))
        if not (line and marked and word(row["requirement_type"]) == "success_criterion"):
            return
        goal, run = self._goal_of(row), self._last_runs.get(str(row["id"]))
        if goal.get("rules_version") or (run and verdict(run) == marked):
            return
        times = (goal.get("updated_at"), values.time(run["created_at"]) if run else None)
        yield record(
            "evidence",
            uuid=identity(FORMAT, line, marked, run and run["position"]),
            requirement=line,
            source="reported",
            verdict=marked,
            actual=values.sections(
                f"Marked as {word(row['status'])}, with no run.", {"Reason": row["status_reason"]}
            ),
            created_at=max(filter(None, times), default=None),
        )

    def _failure(self, row: SourceRow) -> Iterator[Row]:
        goal = self._goals.get(self.source.find("goals", row["goal_id"]) or "", {})
        resolved, ended = word(row["resolved"]) in ("1", "true"), goal.get("ended_at")
        # As the goal's own, it would take back a completion that was in order at the time.
        came_later = bool(not resolved and ended and (values.time(row["created_at"]) or "") > ended)
        yield record(
            "failures",
            uuid=self.source.name("failures", row, row["error_message"]),
            goal=None if came_later else goal.get("uuid"),
            came_later=came_later,
            project=self.scopes.project(row),
            message=required(row, "error_message", "failure_type", "context"),
            output=values.text(row["context"]),
            resolved=resolved,
        )

    def _solution(self, row: SourceRow) -> Iterator[Row]:
        failure = self.source.need("failures", row["failure_id"])
        is_untried = row["verdict"] is None and row["successful"] is None
        yield record(
            "solutions",
            uuid=self.source.name("failure_solutions", row, failure),
            failure=failure,
            text=required(row, "solution"),
            verdict="partial" if is_untried else verdict(row),
            reproduction=values.text(row["reproduction"]),
        )
