"""The receipt as GitHub-flavoured Markdown."""

from central_brain.goals.queries.goals import Criterion, LatestEvidence, Waiver
from central_brain.goals.reports import shown_work
from central_brain.goals.reports.markup import bullets, escaped, in_code, section, table
from central_brain.goals.reports.receipt import MASKED_NOTE, Line, MaskedGoal, Receipt, changes
from central_brain.goals.reports.shown_work import Cut, ShownWork
from central_brain.proof.rules.rehearsed import Work

_DIGEST_SHOWN = 12
_BEFORE = {"failed": "failed before", "passed": "passed before too", "unknown": "not known to fail before"}


def render(receipt: Receipt) -> str:
    goal = receipt.goal
    # Changes out of scope have a section of their own.
    findings = [each for each in receipt.findings if each.kind != "out_of_scope_change"]
    blocks = [
        *_assurance(receipt),
        f"## {goal['id']}: {escaped(goal['title'])}",
        f"**{receipt.verdict.capitalize()}.** {escaped(receipt.meaning)}",
        f"Objective: {escaped(goal['objective'])}" if goal["objective"] else "",
        " ".join(receipt.caveats),
        *(_work(goal, receipt.work) if receipt.work else ()),
        _table(receipt),
        *(
            f"**The check of {label} guards no test.** An edit to its tests would not show here."
            for label in receipt.unguarded
        ),
        MASKED_NOTE if goal["masked"] else "",
        f"In any ledger that holds it, this goal is {in_code(goal['ref'])}.",
        f"This is the state at {goal['ended_at']}, when the goal ended." if goal["ended_at"] else "",
        section("Findings", [f"{each.severity} `{each.kind}`: {escaped(each.message)}" for each in findings]),
        section("Waivers", [_waiver(each) for each in goal["waivers"]]),
        section("Changes out of scope", [in_code(path) for path in receipt.out_of_scope]),
        section(
            "Uncommitted changes to tests at lock",
            [f"Test change: {escaped(each)}" for each in receipt.uncommitted_tests],
        ),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _assurance(receipt: Receipt) -> list[str]:
    if not (headline := receipt.headline):
        return []
    kinds = f" Doubts: {', '.join(map(in_code, headline.doubts))}." if headline.doubts else ""
    # A doubt's fix is left out: the reader has no ledger to run it on.
    doubts = [f"{in_code(each['kind'])}: {escaped(each['message'])}" for each in receipt.goal["doubts"]]
    return [
        f"**{headline.assurance}.** {headline.meaning}{kinds}",
        bullets(_with_the_rest(shown_work.cut(doubts))),
    ]


def _work(goal: MaskedGoal, shown: ShownWork) -> list[str]:
    facts = [*(_commits(goal, shown.work, shown) if shown.work else ())]
    if shown.work:
        facts.append(_names("Changed files", shown.files) if shown.files else "Changed files: not known")
    if goal["refactor"]:
        facts.append("Declared a refactor")
    elif shown.fixed.total or (shown.work and not shown.unbuilt.total):
        facts.append(_names("Red to green", shown.fixed, "no named test"))
    if shown.unbuilt.total:
        facts.append(_names("Red to green, having only failed to import or build", shown.unbuilt))
    if shown.already_failing.total:
        facts.append(_names("Already failing before the work, and still", shown.already_failing))
    if shown.skipped is not None:
        facts.append(f"Skipped tests: {shown.skipped}")
    edits = [
        f"{shown_work.how_cleared(edit)} {in_code(edit['change'])}"
        for edit in shown_work.gravest_first(goal["test_changes"])
    ]
    if edits:
        facts.append(_nested("Edits to tests", shown_work.cut(edits)))
    return [bullets(facts)]


def _commits(goal: MaskedGoal, work: Work, shown: ShownWork) -> list[str]:
    facts = []
    if commit := work["commit"]:
        branch = f"on {in_code(work['branch'])}" if work["branch"] else "on no branch"
        later = ". **The evidence has gone stale since**" if shown.is_stale else ""
        facts.append(
            f"Run at commit {in_code(commit[:_DIGEST_SHOWN])} {branch}, with any uncommitted files{later}"
        )
    if commit := work["before_commit"]:
        how = "with any files uncommitted at lock"
        if goal["since"]:
            how = f"named by since {in_code(goal['since'])}"
        elif goal["brief"] == "after":
            how = "with what the conversation found uncommitted" if shown.had_uncommitted else "as committed"
        facts.append(f"Before: commit {in_code(commit[:_DIGEST_SHOWN])}, {how}")
    return facts


def _names(heading: str, names: Cut, empty: str = "none") -> str:
    if not names.total:
        return f"{heading}: {empty}"
    return _nested(heading, names._replace(shown=[in_code(name) for name in names.shown]))


def _nested(heading: str, items: Cut) -> str:
    return f"{heading} ({items.total}):" + "".join(f"\n  - {item}" for item in _with_the_rest(items))


def _with_the_rest(items: Cut) -> list[str]:
    return [*items.shown, *([f"and {items.more} more"] if items.more else [])]


def _table(receipt: Receipt) -> str:
    if not receipt.lines:
        return "It has no criteria."
    with_before = receipt.work is not None and not receipt.goal["refactor"]
    rows = [_row(line, with_before) for line in receipt.lines]
    return table(("Criterion", "Check", "Result", "Fingerprint"), rows)


def _row(line: Line, with_before: bool) -> tuple[str, ...]:
    criterion, evidence = line.criterion, line.criterion["evidence"]
    kind = " (optional)" if criterion["optional"] else " (standing)" if criterion.get("standing") else ""
    digest = evidence["fingerprint"] if evidence else None
    before = criterion["before"] if with_before and line.met else None
    details = _details(evidence) + (f"<br>{_BEFORE[before]}" if before else "")
    return (
        f"{criterion['id']}{kind}: {escaped(criterion['claim'])}",
        _check(criterion),
        (line.result if line.met else f"**{line.result}**") + details,
        in_code(digest[:_DIGEST_SHOWN]) if digest else "none",
    )


def _check(criterion: Criterion) -> str:
    if not criterion["check"]:
        return f"none ({criterion['verify'] or 'no method'})"
    parts = [in_code(criterion["check"])]
    for key in ("expect", "cwd", "project", "watch", "guard", "results"):
        if value := criterion.get(key):
            parts.append(f"{key} {in_code(', '.join(value) if isinstance(value, list) else str(value))}")
    return "<br>".join(parts)


def _details(evidence: LatestEvidence | None) -> str:
    if not evidence:
        return ""
    if evidence["source"] != "observed":
        who = evidence["agent"] or evidence["human"]
        return f"<br>{escaped(who)} said: {escaped(evidence['actual'] or 'nothing')}"
    code, tests = evidence.get("exit_code"), evidence.get("tests")
    facts = ["no exit code" if code is None else f"exit {code}"]
    if tests is not None:
        facts.append(f"{tests} test{'' if tests == 1 else 's'}")
    return f"<br>{', '.join(facts)}, {evidence.get('duration') or 0:.1f} s"


def _waiver(waiver: Waiver) -> str:
    heading = f"{waiver['kind'].replace('_', ' ').capitalize()}, {escaped(waiver['subject'])}"
    sides = "".join(f"\n  - {side}: {in_code(text)}" for side, text in changes(waiver))
    return f"{heading}, by {escaped(waiver['agent'] or waiver['human'])}: {escaped(waiver['reason'])}{sides}"
