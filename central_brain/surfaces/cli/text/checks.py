"""`brain check` as text, and the parts of it that a goal shows too."""

from collections.abc import Iterable, Iterator

from central_brain.core.text import one_line, some
from central_brain.goals.reports.receipt import ASSURANCES
from central_brain.proof.rules.expected_changes import RESTORE_FIRST
from central_brain.surfaces.cli.text import lines
from central_brain.surfaces.cli.text.lines import Block, Record

_NAMES_SHOWN = 3
_LINES_SHOWN = 25
_CLEARANCES = {
    "rehearsal": "hides nothing",
    "listed": "expected",
    "accepted": "accepted",
    None: "not cleared",
}


def check(result: Record) -> Iterator[Block]:
    verdict = ("Passed. ", "bold green") if result["passed"] else ("Failed. ", "bold red")
    yield lines.prose(verdict, result["summary"])
    yield from assurance(result)
    if result["base"]:
        start = (
            "the files from before this conversation's work"
            if result.get("in_conversation")
            else result["base"]
        )
        yield lines.prose((f"Compared with {start}.", "dim"))
    weakened = {label for each in result["weakened"] for label in each["criteria"]}
    rows = [
        row(
            each["criterion"],
            "failed"
            if each["verdict"] == "failed"
            else "weakened"
            if each["criterion"] in weakened
            else "passed",
            each,
            each,
        )
        for each in result["results"]
    ]
    rows += [row(each["criterion"], "not run", each, {}, each["reason"]) for each in result["not_run"]]
    yield from lines.section("", lines.columns(rows))
    yield from failed_runs(result["results"])
    yield from lines.section("Weakened tests", (b for each in result["weakened"] for b in _weakening(each)))
    if weakened and not result.get("next"):  # Otherwise a notice says so, with the command.
        yield lines.prose(f"{RESTORE_FIRST}.", indent=2)
    yield from changes_and_doubts(result)


def assurance(result: Record) -> Iterator[Block]:
    if word := result["assurance"]:
        name, meaning = ASSURANCES[word]
        yield lines.prose((f"{name}. ", f"bold {lines.STYLES[word]}"), meaning)


def row(label: str, word: str, criterion: Record, run: Record, note: str = "") -> lines.Row:
    """A criterion, with what its run showed below it."""
    counts = [lines.counted(run["tests"], "test")] if run.get("tests") else []
    counts += [f"{run['skipped']} skipped"] if run.get("skipped") else []
    counts += ["optional"] if criterion["optional"] else []
    notes = [note, *_on_old_code(criterion)] if word in ("passed", "weakened") else [note]
    if names := criterion.get("already_failing") or run.get("already_failing"):
        notes.append(_named("Already failing", names))
    claim = lines.noted(one_line(criterion["claim"], 200), counts)
    claim += lines.text(*((f"\n{each}", "dim") for each in notes if each))
    return [(label, "bold"), lines.state(word), claim]


def _named(heading: str, names: list[str]) -> str:
    separator = "\n  " if len(names) > 1 else " "
    return f"{heading}:{separator}{some(names, _NAMES_SHOWN, separator)}"


def _on_old_code(criterion: Record) -> list[str]:
    if criterion["before"] == "failed" and criterion["fixed_tests"]:
        return [_named("Failed before", criterion["fixed_tests"])]
    return {"failed": ["It failed before."], "passed": ["It passed before too."]}.get(criterion["before"], [])


def failed_runs(results: Iterable[Record]) -> Iterator[Block]:
    """Once for the criteria that share a command."""
    for run in {each["command"]: each for each in results if each["verdict"] == "failed"}.values():
        tail = run.get("tail", "").rstrip().split("\n")
        body = [
            *lines.verbatim(f"$ {run['command']}", 2, "cyan"),
            *lines.verbatim("\n".join(["..."] * (len(tail) > _LINES_SHOWN) + tail[-_LINES_SHOWN:]), 2),
            lines.prose((run["problem"], "red"), indent=2),
            *lines.verbatim(some(run.get("failed_tests", ()), separator="\n"), 4, "red"),
        ]
        yield from lines.section(f"{run['criterion']} failed", body)


def failing_tests(tests: Iterable[Record], indent: int) -> Iterator[Block]:
    for test in tests:
        yield from lines.verbatim(test["name"], indent, "red")
        yield lines.prose(one_line(test["message"].strip().partition("\n")[0], 200), indent=indent + 2)


def changes_and_doubts(result: Record) -> Iterator[Block]:
    changes: Iterable[lines.Row] = (
        [(_CLEARANCES[each["cleared"]], "dim"), ": ".join(filter(None, (each["change"], each.get("reason"))))]
        for each in result["test_changes"]
    )
    yield from lines.section("Changes to tests", lines.columns(changes))
    yield from lines.findings("Doubts", result["doubts"])


def _weakening(change: Record) -> Iterator[Block]:
    name = f"{change['path']}: {change['test']}" if change["test"] else change["path"]
    yield lines.prose(f"{name} {change['what']}.", indent=2)
    yield from lines.diff(change["detail"], 4)
    if change["failing"]:
        yield lines.prose("As they were, these tests fail on today's code:", indent=4)
        yield from failing_tests(change["failing"], 4)
    if change["reason"]:
        yield lines.prose(change["reason"], indent=4)
