"""The receipt as GitHub-flavoured Markdown."""

import re

from central_brain.goals.queries.goals import Criterion, LatestEvidence, Waiver
from central_brain.goals.reports.receipt import MASKED_NOTE, Line, Receipt, changes, visible

_DIGEST_SHOWN = 12
# A forge makes links, mentions and "fixes #1" of these even when they are escaped, but not in code.
_LIVE = r"(?i)@\w|#\d|://|www\.|\bgh-\d|:\w+:"


def render(receipt: Receipt) -> str:
    goal = receipt.goal
    # Changes out of scope have a section of their own.
    findings = [each for each in receipt.findings if each.kind != "out_of_scope_change"]
    blocks = [
        f"## {goal['id']}: {_text(goal['title'])}",
        f"**{receipt.verdict.capitalize()}.** {_text(receipt.meaning)}",
        f"Objective: {_text(goal['objective'])}" if goal["objective"] else "",
        _table(receipt.lines),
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


def _table(lines: list[Line]) -> str:
    if not lines:
        return "It has no criteria."
    rows = [("Criterion", "Check", "Result", "Fingerprint"), ("---",) * 4, *map(_row, lines)]
    # A table takes the backslash off an escaped pipe before it reads the cell, in code too.
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in rows)


def _row(line: Line) -> tuple[str, ...]:
    criterion, evidence = line.criterion, line.criterion["evidence"]
    optional = " (optional)" if criterion["optional"] else ""
    digest = evidence["fingerprint"] if evidence else None
    return (
        f"{criterion['id']}{optional}: {_text(criterion['claim'])}",
        _check(criterion),
        (line.result if line.met else f"**{line.result}**") + _details(evidence),
        _code(digest[:_DIGEST_SHOWN]) if digest else "none",
    )


def _check(criterion: Criterion) -> str:
    if not criterion["check"]:
        return f"none ({criterion['verify'] or 'no method'})"
    parts = [_code(criterion["check"])]
    for key in ("expect", "cwd", "project", "watch", "guard"):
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
    return f"### {heading}\n\n" + "\n".join(f"- {item}" for item in items) if items else ""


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
