"""What `brain check` found, as notes on the lines of a pull request."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, cast

from central_brain.core.errors import BrainError
from central_brain.goals.reports import check_receipt
from central_brain.goals.reports.check_receipt import shown
from central_brain.proof.ci import Checked
from central_brain.proof.ci_changes import Weakening, sentence

Level = Literal["error", "warning", "notice"]
_SEVERITIES: dict[Level, str] = {"error": "major", "warning": "minor", "notice": "info"}
_MOST_OF_A_LEVEL = 10
"""GitHub drops the rest of a step's."""
_IN_A_MESSAGE = {ord(mark): f"%{ord(mark):02X}" for mark in "%\r\n"}
_IN_A_PROPERTY = {ord(mark): f"%{ord(mark):02X}" for mark in "%\r\n:,"}


class Annotation(NamedTuple):
    level: Level
    title: str
    """Brain's own words."""
    message: str
    path: str | None = None
    line: int | None = None


def of_check(checked: Checked) -> list[Annotation]:
    found = [*map(_weakening, checked["weakened"]), *_failures(checked)]
    if not (checked["passed"] or any(each.level == "error" for each in found)):
        found.append(Annotation("error", "Not passed", checked["summary"]))
    for change in checked["test_changes"]:
        if "by" in change:
            level: Level = "notice" if change["by"] == "reviewer" else "warning"
            message = f"{change['change']}. {check_receipt.how_cleared(change)} {change.get('reason', '')}"
            found.append(Annotation(level, "Changed test", message.strip(), change["path"], change["line"]))
    if cast(dict[str, Any], checked).get("standing", {}).get("changed"):
        found.append(
            Annotation("warning", "Changed checks", "This changes the project's checks.", ".brain.toml", 1)
        )
    # A change to the docs has nothing to demonstrate.
    return found + [
        Annotation("notice" if each["kind"] == "passed_before" else "warning", "Doubt", each["message"])
        for each in checked["doubts"]
    ]


def of_error(error: BrainError) -> list[Annotation]:
    return [Annotation("error", "Not checked", error.message)]


def for_github(notes: list[Annotation]) -> str:
    """Workflow commands, one a line."""
    kept = []
    for level in _SEVERITIES:
        same = [each for each in notes if each.level == level]
        if len(same) > _MOST_OF_A_LEVEL:
            rest = len(same) - _MOST_OF_A_LEVEL + 1
            same[-rest:] = [Annotation(level, "Not shown", f"{rest} more. See the job's summary.")]
        kept += same
    return "".join(map(_command, kept))


def for_gitlab(notes: list[Annotation]) -> str:
    """A Code Quality report, which has no place for a note without a file."""
    issues = [
        {
            "check_name": each.title,
            "description": f"{each.title}: {shown(each.message)}",
            "fingerprint": hashlib.sha256(ascii(each._replace(line=None)).encode()).hexdigest(),
            "severity": _SEVERITIES[each.level],
            "location": {"path": each.path, "lines": {"begin": each.line or 1}},
        }
        for each in notes
        if each.path
    ]
    return json.dumps(issues, indent=2) + "\n"


def _weakening(change: Weakening) -> Annotation:
    lines = [
        f"{sentence(change['path'], change['test'], change['what'])}.",
        *(f"As it was, {each['name']} fails: {each['message']}" for each in change["failing"][:3]),
        change["reason"],
        change["detail"],
    ]
    return Annotation(
        "error", "Weakened test", "\n".join(filter(None, lines)), change["path"], change["line"]
    )


def _failures(checked: Checked) -> Iterator[Annotation]:
    optional = {each["criterion"] for each in checked["results"] if each["optional"]}

    def level(labels: list[str]) -> Level:
        return "warning" if optional.issuperset(labels) else "error"

    named = {label for each in checked["failures"] for label in each["criteria"]}
    for result in checked["results"]:
        if result["verdict"] == "failed" and result["criterion"] not in named:
            message = f"{result['claim']}\n{result.get('problem')}"
            yield Annotation(level([result["criterion"]]), "Failed check", message)
    for each in checked["failures"]:
        message = f"{each['test']}\n{each['message']}".strip()
        yield Annotation(level(each["criteria"]), "Failed test", message, each["path"], each["line"])


def _command(note: Annotation) -> str:
    properties = {"file": note.path, "line": note.line, "title": note.title}
    listed = ",".join(
        f"{key}={shown(str(value)).translate(_IN_A_PROPERTY)}" for key, value in properties.items() if value
    )
    line = f"::{note.level} {listed}::{note.title}: {shown(note.message).translate(_IN_A_MESSAGE)}\n"
    # The runner's older form of a command counts anywhere in a line.
    return line.replace("##[", "## [")
