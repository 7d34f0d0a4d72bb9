"""The TypeScript Central Brain's ledger. Older files lack some tables and columns."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from central_brain.core.text import title_of
from central_brain.exchange.importers import values
from central_brain.exchange.importers.records import Item, Problem, Skipped, identity, record
from central_brain.goals.rules.gates import RULES_VERSION
from central_brain.ledger import driver
from central_brain.ledger.portable import CATEGORIES
from central_brain.ledger.rows import Row

SourceRow = defaultdict[str, Any]
"""A row of the other ledger. A column that its file lacks reads as None."""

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
    "exclusion": "exclusion",
    "out_of_scope": "exclusion",
    "assumption": "assumption",
}
_METHODS = ("test", "command", "api", "inspection", "manual")
_FORCED = "Forced before it was imported."
_VERDICTS = ("verified", "partial", "failed")


def recognise(path: Path) -> bool:
    if not os.path.isfile(path):
        return False
    try:
        with closing(driver.connect(str(path), read_only=True)) as connection:
            return {"goals", "__drizzle_migrations"} <= _tables(connection)
    except driver.Error:
        return False


def read(path: Path) -> Iterator[Item]:
    try:
        with closing(driver.connect(str(path), read_only=True)) as connection:
            connection.text_factory = lambda data: data.decode(errors="replace")
            connection.execute("BEGIN")
            yield from _Ledger(connection, str(path)).records()
    except driver.Error as error:
        raise driver.explain(error, str(path)) from None


def _tables(connection: driver.Connection) -> set[str]:
    return {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def _word(value: object) -> str:
    return (values.text(value) or "").lower()


def _required(row: SourceRow, column: str) -> str:
    if text := values.text(row[column]):
        return text
    raise ValueError(f"has no {column}")


def _verdict(row: SourceRow) -> str:
    if _word(row["verdict"]) in _VERDICTS:
        return _word(row["verdict"])
    return "verified" if not row["verdict"] and (row["passed"] or row["successful"]) == 1 else "failed"


class _Absent(Exception):
    """A row refers to one that is not there."""


class _Ledger:
    def __init__(self, connection: driver.Connection, file: str) -> None:
        self.connection = connection
        self.file = file
        self.tables = _tables(connection)
        self.uuids: dict[tuple[str, str], str] = {}
        self.labels: Counter[tuple[str, str]] = Counter()
        self.projects: dict[str, str] = {}

    def records(self) -> Iterator[Item]:
        yield from self.each("projects", self.project)
        for row in self.rows("goal_projects"):
            if project := self.find("projects", row["project_id"]):
                self.projects.setdefault(str(row["goal_id"]), project)
        for row in self.rows("knowledge"):
            self.name("knowledge", row, row["statement"])
        for table, convert in (
            ("goals", self.goal),
            ("goal_projects", self.goal_project),
            ("goal_requirements", self.requirement),
            ("goal_questions", self.question),
            ("knowledge", self.knowledge),
            ("learnings", self.learning),
            ("decisions", self.decision),
            ("observations", self.observation),
            ("goal_principle_acks", self.acknowledgement),
            ("work_units", self.work),
            ("work_unit_requirements", self.serves),
            ("work_unit_dependencies", self.dependency),
            ("verification_runs", self.evidence),
            ("failures", self.failure),
            ("failure_solutions", self.solution),
        ):
            yield from self.each(table, convert)
        yield from self.forced_completions()

    def rows(self, table: str) -> Iterator[SourceRow]:
        if table in self.tables:
            cursor = self.connection.execute(f"SELECT rowid AS position, * FROM {table} ORDER BY rowid")
            names = [column[0] for column in cursor.description]
            yield from (defaultdict(lambda: None, zip(names, row, strict=True)) for row in cursor)

    def each(self, table: str, convert: Callable[[SourceRow], Row]) -> Iterator[Item]:
        for row in self.rows(table):
            try:
                made = convert(row)
                if "uuid" in made:
                    times = {key: values.time(row[key]) for key in ("created_at", "updated_at")}
                    made = {key: time for key, time in times.items() if time} | made
                yield made
            except _Absent:
                self.uuids.pop((table, str(row["id"])), None)
                yield Skipped("link to an absent record")
            except ValueError as error:
                self.uuids.pop((table, str(row["id"])), None)
                yield Problem(self.file, row["position"], f"this row of `{table}` {error}.")

    def name(self, table: str, row: SourceRow, *marks: object) -> str:
        """Every ledger counts its ids from 1, so a row's time and words are part of its identity."""
        uuid = identity("typescript-ledger", table, row["id"] or row["position"], row["created_at"], *marks)
        self.uuids[table, str(row["id"])] = uuid
        return uuid

    def find(self, table: str, id: object) -> str | None:
        return None if id is None else self.uuids.get((table, str(id)))

    def need(self, table: str, id: object) -> str:
        if uuid := self.find(table, id):
            return uuid
        raise _Absent

    def label(self, goal: str, letter: str) -> str:
        self.labels[goal, letter] += 1
        return f"{letter}{self.labels[goal, letter]}"

    def scope(self, row: SourceRow) -> str | None:
        if _word(row["scope_type"]) == "project":
            return self.find("projects", row["scope_id"])
        return self.projects.get(
            str(row["scope_id"] if _word(row["scope_type"]) == "goal" else row["goal_id"])
        )

    def project(self, row: SourceRow) -> Row:
        uuid = self.name("projects", row, row["name"], row["root_path"])
        return record("projects", uuid=uuid, name=_required(row, "name"), root=values.text(row["root_path"]))

    def goal(self, row: SourceRow) -> Row:
        status = _GOAL_STATUSES.get(_word(row["status"]))
        if status is None:
            raise ValueError("has an unknown status")
        locked, ended = values.time(row["locked_at"]), values.time(row["completed_at"])
        never_locked = status == "draft" or (status in ("blocked", "cancelled") and not locked)
        forced = "force" in _word(row["completion_mode"])
        reason = _FORCED if forced else None
        return record(
            "goals",
            uuid=self.name("goals", row, row["title"]),
            project=self.projects.get(str(row["id"])),
            title=_required(row, "title"),
            objective=values.text(row["objective"]),
            aliases=[str(row["id"])],
            status=status,
            reason="Failed before it was imported." if _word(row["status"]) == "failed" else reason,
            rules_version=None if never_locked else min(int(row["rules_version"] or 0), RULES_VERSION),
            completion=("forced" if forced else "attested") if status == "completed" else None,
            locked_at=locked,
            started_at=locked if status in ("active", "completed") else None,
            ended_at=ended,
            updated_at=values.time(row["updated_at"]) or ended or locked,
        )

    def forced_completions(self) -> Iterator[Row]:
        for row in self.rows("goals"):
            if (goal := self.find("goals", row["id"])) and "force" in _word(row["completion_mode"]):
                yield record(
                    "waivers",
                    uuid=identity("typescript-ledger", goal, "forced"),
                    goal=goal,
                    kind="forced_completion",
                    subject=str(row["id"]),
                    reason=_FORCED,
                    created_at=values.time(row["completed_at"]),
                )

    def goal_project(self, row: SourceRow) -> Row:
        goal = self.need("goals", row["goal_id"])
        return record("goal_projects", goal=goal, project=self.need("projects", row["project_id"]))

    def requirement(self, row: SourceRow) -> Row:
        goal, method = self.need("goals", row["goal_id"]), _word(row["verify_method"])
        kind = _LINE_TYPES.get(_word(row["requirement_type"]), "constraint")
        return record(
            "requirements",
            uuid=self.name("goal_requirements", row, goal),
            goal=goal,
            label=self.label(goal, "C" if kind == "criterion" else "R"),
            type=kind,
            text=_required(row, "description"),
            optional=_word(row["priority"]) == "optional",
            verify=method if method in _METHODS else None,
        )

    def question(self, row: SourceRow) -> Row:
        goal = self.need("goals", row["goal_id"])
        return record(
            "questions",
            uuid=self.name("goal_questions", row, goal),
            goal=goal,
            label=self.label(goal, "Q"),
            text=_required(row, "question"),
            answer=values.text(row["answer"]),
            recommended=values.text(row["recommended"]),
        )

    def entry(self, table: str, row: SourceRow, column: str, category: str, **parts: object) -> Row:
        text = _required(row, column)
        return record(
            "entries",
            uuid=self.name(table, row, row[column]),
            project=self.scope(row),
            category=category,
            title=title_of(text),
            text=values.sections(text, parts),
        )

    def knowledge(self, row: SourceRow) -> Row:
        category, status = _word(row["category"]), _word(row["status"]) or "active"
        successor = self.find("knowledge", row["superseded_by"])
        retired = status not in ("active", "superseded") and not successor
        return self.entry(
            "knowledge", row, "statement", category if category in CATEGORIES else "fact"
        ) | record(
            "entries",
            tags=[category] if category and category not in CATEGORIES else None,
            source=values.text(row["source_reference"]),
            status="forgotten" if retired else "superseded" if successor else status,
            reason=f"It was {status} when it was imported." if retired else None,
            superseded_by=successor,
        )

    def learning(self, row: SourceRow) -> Row:
        return self.entry("learnings", row, "learning", "learning", When=row["trigger"])

    def decision(self, row: SourceRow) -> Row:
        return self.entry("decisions", row, "decision", "decision", Reason=row["reason"])

    def observation(self, row: SourceRow) -> Row:
        return self.entry("observations", row, "observation", "fact")

    def acknowledgement(self, row: SourceRow) -> Row:
        goal, entry = self.need("goals", row["goal_id"]), self.need("knowledge", row["knowledge_id"])
        return record(
            "acknowledgements",
            uuid=identity("typescript-ledger", goal, entry),
            goal=goal,
            entry=entry,
            mode="exception" if "exception" in _word(row["mode"]) else "honoured",
            reason=values.text(row["note"]),
        )

    def work(self, row: SourceRow) -> Row:
        goal = self.need("goals", row["goal_id"])
        return record(
            "work",
            uuid=self.name("work_units", row, goal),
            goal=goal,
            project=self.scope(row),
            title=_required(row, "title"),
            details=values.text(row["description"]),
            status=_WORK_STATUSES.get(_word(row["status"]), "open"),
            updated_at=values.time(row["completed_at"]),
        )

    def serves(self, row: SourceRow) -> Row:
        work = self.need("work_units", row["work_unit_id"])
        return record(
            "work_serves", work=work, requirement=self.need("goal_requirements", row["requirement_id"])
        )

    def dependency(self, row: SourceRow) -> Row:
        work = self.need("work_units", row["work_unit_id"])
        return record("work_dependencies", work=work, depends_on=self.need("work_units", row["depends_on"]))

    def evidence(self, row: SourceRow) -> Row:
        if row["requirement_id"] is None:
            return self.run_without_criterion(row)
        line, method = self.need("goal_requirements", row["requirement_id"]), _word(row["verification_type"])
        return record(
            "evidence",
            uuid=self.name("verification_runs", row, line),
            requirement=line,
            source="reported",
            verdict=_verdict(row),
            type=method if method in _METHODS else None,
            command=values.text(row["command"]),
            actual=values.text(row["actual_result"]),
        )

    def run_without_criterion(self, row: SourceRow) -> Row:
        row["run"] = f"A check was reported as {_verdict(row)}: {row['command'] or row['verification_type']}"
        return self.entry("verification_runs", row, "run", "fact", Result=row["actual_result"])

    def failure(self, row: SourceRow) -> Row:
        return record(
            "failures",
            uuid=self.name("failures", row, row["error_message"]),
            goal=self.find("goals", row["goal_id"]),
            project=self.scope(row),
            message=_required(row, "error_message"),
            output=values.text(row["context"]),
            resolved=_word(row["resolved"]) in ("1", "true"),
        )

    def solution(self, row: SourceRow) -> Row:
        failure = self.need("failures", row["failure_id"])
        return record(
            "solutions",
            uuid=self.name("failure_solutions", row, failure),
            failure=failure,
            text=_required(row, "solution"),
            verdict=_verdict(row),
            reproduction=values.text(row["reproduction"]),
        )
