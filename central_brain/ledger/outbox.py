"""Triggers that note each change to a shared project in `team_unsent`, whichever code made it.

The SQL expressions here are about a row named `r`.
"""

from collections.abc import Iterator

_FAILURES = "(SELECT {} FROM failures f WHERE f.id = r.failure_id)"
_OF_ITS_GOAL = "(SELECT project_id FROM goals WHERE id = {})"
_OF_ITS_GOAL_OR_OWN = f"iif({{0}}.goal_id IS NULL, {{0}}.project_id, {_OF_ITS_GOAL.format('{0}.goal_id')})"
_IN_A_GOAL = ("requirements", "questions", "acknowledgements", "waivers")
_IN_A_GOAL_OR_NOT = ("work", "failures", "events")

GOAL_OF = {
    **dict.fromkeys(("entries", "credits", "proposals"), "NULL"),
    "goals": "r.id",
    **dict.fromkeys((*_IN_A_GOAL, *_IN_A_GOAL_OR_NOT), "r.goal_id"),
    "evidence": "(SELECT goal_id FROM requirements WHERE id = r.requirement_id)",
    "solutions": _FAILURES.format("goal_id"),
}
PROJECT_OF = {
    **dict.fromkeys(("entries", "proposals", "goals"), "r.project_id"),
    "credits": "(SELECT project_id FROM entries WHERE id = r.entry_id)",
    **{table: _OF_ITS_GOAL.format(GOAL_OF[table]) for table in (*_IN_A_GOAL, "evidence")},
    **dict.fromkeys(_IN_A_GOAL_OR_NOT, _OF_ITS_GOAL_OR_OWN.format("r")),
    "solutions": _FAILURES.format(_OF_ITS_GOAL_OR_OWN.format("f")),
}
"""What belongs to a goal is of the goal's project."""

_EDITED = "NEW.revision != OLD.revision OR NEW.edits IS NOT OLD.edits"
_CHANGES = {
    **dict.fromkeys(("entries", "proposals", "requirements", "questions", "acknowledgements"), _EDITED),
    **dict.fromkeys(("work", "failures"), _EDITED),
    "goals": f"{_EDITED} OR NEW.active_at != OLD.active_at",
}


def noting(table: str) -> str:
    """The statement that notes every row of a shared project. More conditions may follow it."""
    return (
        "INSERT INTO team_unsent (project_id, kind, row_id, goal_id) "
        f"SELECT s.project_id, '{table}', r.rowid, {GOAL_OF[table]} FROM team_shares s CROSS JOIN {table} r "
        f"WHERE NOT s.receiving AND s.project_id = {PROJECT_OF[table]}"
    )


def triggers() -> Iterator[tuple[str, str]]:
    """The name and definition of each. A unit's links travel inside it."""
    causes = [
        *((f"INSERT ON {table}", table, "rowid") for table in PROJECT_OF),
        *((f"UPDATE ON {table} WHEN {when}", table, "rowid") for table, when in _CHANGES.items()),
        *((f"INSERT ON {table}", "work", "work_id") for table in ("work_serves", "work_dependencies")),
    ]
    for cause, table, column in causes:
        verb, _, subject = cause.lower().split()[:3]
        name = f"team_{verb}_{subject}"
        yield (
            name,
            f"CREATE TRIGGER {name} AFTER {cause} BEGIN {noting(table)} AND r.rowid = NEW.{column}; END",
        )
