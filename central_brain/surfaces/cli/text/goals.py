"""Goals as text: where one stands, how it ended, and the status screen."""

from collections.abc import Iterable, Iterator, Sequence
from typing import cast

from rich.text import Text

from central_brain.core import shell
from central_brain.core.findings import Finding
from central_brain.core.text import one_line
from central_brain.goals.queries.goals import LINE_KEYS, Criterion
from central_brain.goals.reports import receipt
from central_brain.surfaces.cli.text import checks, lines
from central_brain.surfaces.cli.text.lines import BLANK, Block, Part, Record
from central_brain.team import status as team_status

_SHOWN = 5
_LAST_PASS: dict[str | None, Part] = {
    "fresh": ("passed on these files", "green"),
    "stale": ("files changed since it passed", "yellow"),
    None: ("no pass seen", "dim"),
}


def one(goal: Record) -> Iterator[Block]:
    """Whatever a command returned of it: its summary, and perhaps its contract, runs and findings."""
    found = goal.get("findings", [])
    yield from _opening(goal)
    if goal["reason"]:
        yield lines.prose(goal["reason"])
    if goal.get("regressed"):
        yield lines.prose(f"{', '.join(goal['regressed'])} failed a later recheck.")
        yield from lines.verbatim("\n".join(goal.get("regressed_tests", ())), 2, "red")
    yield from _contract(goal)
    yield from lines.section("Criteria", lines.columns(_criterion(each, found) for each in goal["criteria"]))
    if goal["status"] != "completed":
        yield from lines.section("Work", lines.columns(map(_unit, goal["work"])))
    yield from checks.failed_runs(goal.get("results", ()))
    yield from lines.section(
        "Accepted", (b for each in goal.get("accepted", ()) for b in lines.diff(each, 2))
    )
    yield from checks.changes_and_doubts(goal)
    yield from lines.findings("Findings", found)
    for title, rows in (
        ("Failures", ([each["id"], each["status"], each["message"]] for each in goal.get("failures", ()))),
        ("Waivers", ([each["kind"], each["subject"], each["reason"]] for each in goal["waivers"])),
        (
            "Failures like this",
            (
                [each["id"], "\nWhat worked: ".join([each["message"], *each["worked"]])]
                for each in goal.get("related_failures", ())
            ),
        ),
    ):
        yield from lines.section(title, lines.columns(rows))
    if goal["status"] == "completed":
        report = shell.brain("goal report", goal["id"], format="text")
        yield from (BLANK, lines.text(("Receipt: ", "bold"), report))


def status(result: Record) -> Iterator[Block]:
    """Each list is cut short, so that it fits a screen."""
    goal, last, waiting = result["goal"], result["last_completed"], result["waiting"]
    if goal:
        yield from _current(goal, result["findings"])
    else:
        yield lines.prose((f"No current goal in {result['project'] or 'this folder'}.", "bold"))
    if last:
        yield from lines.section("Last completed", lines.columns([_listed(last)]))
    rows: Iterable[lines.Row] = (
        [(each["subject"], "bold"), (each["kind"].replace("_", " "), "yellow"), _with_fix(each)]
        for each in waiting[:_SHOWN]
    )
    rest = lines.more(result["waiting_total"] - _SHOWN, "brain proposal list")
    yield from lines.section("Waiting for the owner", [*lines.columns(rows), *rest])
    if not waiting:
        yield from (BLANK, lines.text(("Nothing waits for the owner.", "dim")))
    if result["team"]:
        yield from (BLANK, lines.prose((team_status.in_words(result["team"]), "dim")))
    others = result["other_goals"]
    rest = lines.more(len(others) - _SHOWN, "brain goal list --status open")
    yield from lines.section("Other open goals", [*lines.columns(map(_listed, others[:_SHOWN])), *rest])
    if not goal or "elsewhere" in goal:
        yield from lines.section(
            "Standing checks", lines.columns(map(_standing_check, result["standing_checks"]))
        )


def _standing_check(check: Record) -> lines.Row:
    name, run = one_line(check["name"]), one_line(check["run"])
    if not check["problem"]:
        return [name, _LAST_PASS[check["last_pass"]], run]
    return [name, ("failed on these files", "red"), f"{run}\n{one_line(check['problem'], 200)}"]


def listing(result: Record) -> Iterator[Block]:
    several = len({each["project"] for each in result["items"]}) > 1
    yield from lines.columns(
        (
            _listed(each, [each["active_at"][:10], *[each["project"] or ""] * several])
            for each in result["items"]
        ),
        indent=0,
    )
    yield from lines.total(result)


def _contract(goal: Record) -> Iterator[Block]:
    rows: list[lines.Row] = [
        [(key.replace("_", " ").capitalize(), "dim"), ", ".join(value) if isinstance(value, list) else value]
        for key in ("ref", "objective", "paths", "since", "changes_tests", "projects")
        if (value := goal.get(key))
    ]
    rows += [[("Refactor", "dim"), "yes"]] if goal.get("refactor") else []
    for kind, key in LINE_KEYS.items():
        rows += [[(f"{kind.capitalize()} {each['id']}", "dim"), each["text"]] for each in goal.get(key, ())]
    for each in goal.get("principles", ()):
        rows.append(
            [(f"Principle {each['id']}", "dim"), f"{each['text']} ({each['mode'] or 'unacknowledged'})"]
        )
    for each in goal.get("questions", ()):
        answer = each["answer"] or "Not answered."
        rows.append([(each["id"], "dim"), lines.text((f"{each['text']}\n", "dim"), answer)])
    return lines.section("", lines.columns(rows))


def _unit(unit: Record) -> lines.Row:
    holder = unit["claimed_by"] or unit["assignee"]
    notes = [
        *unit["serves"],
        *([holder] if holder else ()),
        *(f"after {each}" for each in unit["depends_on"]),
        *lines.author(unit),
    ]
    return [(unit["id"], "bold"), lines.state(unit["status"]), lines.noted(one_line(unit["title"]), notes)]


def _current(goal: Record, found: list[Record]) -> Iterator[Block]:
    yield from _opening(goal)
    criteria, whole = goal["criteria"], shell.brain("goal converge", goal["id"])
    rows = (
        [(each["id"], "bold"), lines.state(each["result"]), one_line(each["claim"])]
        for each in criteria[:_SHOWN]
    )
    yield from lines.section("", [*lines.columns(rows), *lines.more(len(criteria) - _SHOWN, whole)])
    if goal["work_total"]:
        yield lines.text((f"  Work: {goal['work_done']} of {goal['work_total']} done", "dim"))
    # A question is shown with what waits for the owner.
    for title, shown in (
        ("Blocked by", [each for each in found if each["kind"] != "open_question"]),
        ("Doubts", goal["doubts"]),
    ):
        rows = (
            [(each["kind"], lines.STYLES.get(each.get("severity", ""), "yellow")), _gist(each)]
            for each in shown[:_SHOWN]
        )
        yield from lines.section(title, [*lines.columns(rows), *lines.more(len(shown) - _SHOWN, whole)])


def _gist(finding: Record) -> str:
    """A finding about edits names the first of them on its second line."""
    first, *rest = finding["message"].split("\n")
    return one_line(rest[0] if rest and finding["kind"] == "check_weakened" else first, 200)


def _with_fix(waiting: Record) -> Text:
    """A proposal needs no command of its own: they are all shown the same way."""
    fix = "" if waiting["kind"] in ("waiver", "memory") else f"\n{waiting['fix']}"
    return lines.text(one_line(waiting["message"], 200), (fix, "cyan"))


def _opening(goal: Record) -> Iterator[Block]:
    yield lines.prose((f"{goal['id']}  {one_line(goal['title'])}  ", "bold"), _standing(goal))
    if "elsewhere" in goal:
        yield lines.prose((goal["elsewhere"], "yellow"))
    yield from checks.assurance(goal)


def _standing(goal: Record) -> Part:
    """Weak evidence is never called proved alone."""
    if goal.get("regressed"):
        return lines.state("regressed")
    is_weak = goal.get("assurance") == "weak" and goal["completion"] == "proved"
    return lines.state("proved, weakly" if is_weak else goal["completion"] or goal["status"])


def _listed(goal: Record, between: Sequence[str] = ()) -> lines.Row:
    notes = [goal["assurance"]] if goal.get("assurance") else []
    notes += [
        *dict.fromkeys(doubt["kind"] for doubt in goal.get("doubts", ())),
        *["idle"] * bool(goal.get("stale")),
        *lines.author(goal),
    ]
    title = lines.noted(one_line(goal["title"]), notes)
    return [(goal["id"], "bold"), _standing(goal), *((each, "dim") for each in between), title]


def _criterion(criterion: Record, found: list[Record]) -> lines.Row:
    run, check = criterion["evidence"] or {}, criterion["check"]
    note = (
        f"$ {check}"
        if check
        else f"By {criterion['verify'] or 'no method'}: {one_line(run.get('actual') or '')}"
    )
    return checks.row(criterion["id"], _result(criterion, found), criterion, run, note.removesuffix(": "))


def _result(criterion: Record, found: list[Record]) -> str:
    return receipt.line(cast(Criterion, criterion), [Finding(**each) for each in found]).result
