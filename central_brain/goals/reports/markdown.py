"""The receipt as GitHub-flavoured Markdown."""

import re

from central_brain.goals.queries.goals import Criterion, LatestEvidence, Waiver
from central_brain.goals.reports import shown_work
from central_brain.goals.reports.receipt import MASKED_NOTE, Line, MaskedGoal, Receipt, changes, visible
from central_brain.goals.reports.shown_work import Cut, ShownWork
from central_brain.proof.rules.rehearsed import Work

_DIGEST_SHOWN = 12
_BEFORE = {"failed": "failed before", "passed": "passed before too", "unknown": "not known to fail before"}
# A forge makes links, mentions and "fixes #1" of these even when they are escaped, but not in code.
_LIVE = r"(?i)@\w|#\d|://|www\.|\bgh-\d|:\w+:"


def render(receipt: Receipt) -> str:
    goal = receipt.goal
    # Changes out of scope have a section of their own.
    findings = [each for each in receipt.findings if each.kind != "out_of_scope_change"]
    blocks = [
        *_assurance(receipt),
        f"## {goal['id']}: {_text(goal['title'])}",
        f"**{receipt.verdict.capitalize()}.** {_text(receipt.meaning)}",
        f"Objective: {_text(goal['objective'])}" if goal["objective"] else "",
        *(_work(goal, receipt.work) if receipt.work else ()),
        _table(receipt),
        *(
            f"**The check of {label} guards no test.** An edit to its tests would not show here."
            for label in receipt.unguarded
        ),
        MASKED_NOTE if goal["masked"] else "",
        f"This is the state at {goal['ended_at']}, when the goal ended." if goal["ended_at"] else "",
        _section("Findings", [f"{each.severity} `{each.kind}`: {_text(each.message)}" for each in findings]),
        _section("Waivers", [_waiver(each) for each in goal["waivers"]]),
        _section("Changes out of scope", [_code(path) for path in receipt.out_of_scope]),
        _section(
            "Uncommitted changes to tests at lock",
            [f"Test change: {_text(each)}" for each in receipt.uncommitted_tests],
        ),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _assurance(receipt: Receipt) -> list[str]:
    if not (headline := receipt.headline):
        return []
    kinds = f" Doubts: {', '.join(map(_code, headline.doubts))}." if headline.doubts else ""
    # A doubt's fix is left out: the reader has no ledger to run it on.
    doubts = [f"{_code(each['kind'])}: {_text(each['message'])}" for each in receipt.goal["doubts"]]
    return [
        f"**{headline.assurance}.** {headline.meaning}{kinds}",
        _list(_with_the_rest(shown_work.cut(doubts))),
    ]


def _work(goal: MaskedGoal, shown: ShownWork) -> list[str]:
    facts = [*(_commits(goal, shown.work, shown.is_stale) if shown.work else ())]
    if shown.work:
        facts.append(_names("Changed files", shown.files) if shown.files else "Changed files: not known")
    if goal["refactor"]:
        facts.append("Declared a refactor")
    elif shown.fixed.total or (shown.work and not shown.unbuilt.total):
        facts.append(_names("Red to green", shown.fixed, "no named test"))
    if shown.unbuilt.total:
        facts.append(_names("Red to green, having only failed to import or build", shown.unbuilt))
    if shown.skipped is not None:
        facts.append(f"Skipped tests: {shown.skipped}")
    edits = [
        f"{shown_work.how_cleared(edit)} {_code(edit['change'])}"
        for edit in shown_work.gravest_first(goal["test_changes"])
    ]
    if edits:
        facts.append(_nested("Edits to tests", shown_work.cut(edits)))
    return [_list(facts)]


def _commits(goal: MaskedGoal, work: Work, is_stale: bool) -> list[str]:
    facts = []
    if commit := work["commit"]:
        branch = f"on {_code(work['branch'])}" if work["branch"] else "on no branch"
        later = ". **The evidence has gone stale since**" if is_stale else ""
        facts.append(
            f"Run at commit {_code(commit[:_DIGEST_SHOWN])} {branch}, with any uncommitted files{later}"
        )
    if commit := work["before_commit"]:
        how = (
            f"named by since {_code(goal['since'])}"
            if goal["since"]
            else "with any files uncommitted at lock"
        )
        facts.append(f"Before: commit {_code(commit[:_DIGEST_SHOWN])}, {how}")
    return facts


def _names(heading: str, names: Cut, empty: str = "none") -> str:
    if not names.total:
        return f"{heading}: {empty}"
    return _nested(heading, names._replace(shown=[_code(name) for name in names.shown]))


def _nested(heading: str, items: Cut) -> str:
    return f"{heading} ({items.total}):" + "".join(f"\n  - {item}" for item in _with_the_rest(items))


def _with_the_rest(items: Cut) -> list[str]:
    return [*items.shown, *([f"and {items.more} more"] if items.more else [])]


def _table(receipt: Receipt) -> str:
    if not receipt.lines:
        return "It has no criteria."
    with_before = receipt.work is not None and not receipt.goal["refactor"]
    rows = [
        ("Criterion", "Check", "Result", "Fingerprint"),
        ("---",) * 4,
        *(_row(line, with_before) for line in receipt.lines),
    ]
    # A table takes the backslash off an escaped pipe before it reads the cell, in code too.
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in rows)


def _row(line: Line, with_before: bool) -> tuple[str, ...]:
    criterion, evidence = line.criterion, line.criterion["evidence"]
    optional = " (optional)" if criterion["optional"] else ""
    digest = evidence["fingerprint"] if evidence else None
    before = criterion["before"] if with_before and line.met else None
    details = _details(evidence) + (f"<br>{_BEFORE[before]}" if before else "")
    return (
        f"{criterion['id']}{optional}: {_text(criterion['claim'])}",
        _check(criterion),
        (line.result if line.met else f"**{line.result}**") + details,
        _code(digest[:_DIGEST_SHOWN]) if digest else "none",
    )


def _check(criterion: Criterion) -> str:
    if not criterion["check"]:
        return f"none ({criterion['verify'] or 'no method'})"
    parts = [_code(criterion["check"])]
    for key in ("expect", "cwd", "project", "watch", "guard", "results"):
        if value := criterion.get(key):
            parts.append(f"{key} {_code(', '.join(value) if isinstance(value, list) else str(value))}")
    return "<br>".join(parts)


def _details(evidence: LatestEvidence | None) -> str:
    if not evidence:
        return ""
    if evidence["source"] != "observed":
        who = evidence["agent"] or evidence["human"]
        return f"<br>{_text(who)} said: {_text(evidence['actual'] or 'nothing')}"
    code, tests = evidence.get("exit_code"), evidence.get("tests")
    facts = ["no exit code" if code is None else f"exit {code}"]
    if tests is not None:
        facts.append(f"{tests} test{'' if tests == 1 else 's'}")
    return f"<br>{', '.join(facts)}, {evidence.get('duration') or 0:.1f} s"


def _waiver(waiver: Waiver) -> str:
    heading = f"{waiver['kind'].replace('_', ' ').capitalize()}, {_text(waiver['subject'])}"
    sides = "".join(f"\n  - {side}: {_code(text)}" for side, text in changes(waiver))
    return f"{heading}, by {_text(waiver['agent'] or waiver['human'])}: {_text(waiver['reason'])}{sides}"


def _section(heading: str, items: list[str]) -> str:
    return f"### {heading}\n\n{_list(items)}" if items else ""


def _list(items: list[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _text(text: str) -> str:
    """Text that renders as itself anywhere but at the start of a line."""
    return "".join(map(_word, re.split(r"(\s)", visible(text))))


def _word(word: str) -> str:
    if word == "\n":
        return "<br>"
    return _code(word) if re.search(_LIVE, word) else re.sub(r"[\\`*_\[\]<>&~$#]", r"\\\g<0>", word)


def _code(text: str) -> str:
    text = visible(text).replace("\n", "↵")
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    space = " " if text.strip("` ") != text else ""
    return f"{fence}{space}{text}{space}{fence}"
