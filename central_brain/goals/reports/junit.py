"""The receipt as JUnit XML: a case for each criterion, and one for the goal's completion."""

from collections.abc import Iterator
from typing import Final
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from central_brain.core.findings import blocking
from central_brain.goals.reports import shown_work
from central_brain.goals.reports.receipt import MASKED_NOTE, Line, MaskedGoal, Receipt, visible
from central_brain.goals.reports.shown_work import Cut, ShownWork

_FACTS: Final = ("source", "exit_code", "tests", "fingerprint", "actual")
_COMMITS: Final = ("commit", "branch", "before_commit")


def render(receipt: Receipt) -> str:
    goal = receipt.goal
    root = Element("testsuites")
    suite = _add(root, "testsuite", name=f"{goal['id']}: {goal['title']}")
    _properties(_add(suite, "properties"), receipt)
    for line in receipt.lines:
        _criterion(suite, goal["id"], line, with_before=receipt.work is not None)
    _completion(suite, receipt)
    counts = {"tests": "testcase", "failures": "testcase/failure", "skipped": "testcase/skipped"}
    for element in (root, suite):
        element.attrib |= {key: str(len(suite.findall(path))) for key, path in counts.items()}
        element.set("errors", "0")
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'


def _properties(parent: Element, receipt: Receipt) -> None:
    goal = receipt.goal
    for name, value in (
        *([("assurance", goal["assurance"])] if goal["assurance"] else []),
        *_listed("doubt", _doubts(goal)),
        ("ref", goal["ref"]),
        ("status", goal["status"]),
        ("completion", goal["completion"] or "none"),
        *(("caveat", sentence) for sentence in receipt.caveats),
        *(_work(goal, receipt.work) if receipt.work else ()),
        *([("masked", MASKED_NOTE)] if goal["masked"] else []),
        *(("waiver", f"{each['kind']} {each['subject']}: {each['reason']}") for each in goal["waivers"]),
        *(("guards_no_test", label) for label in receipt.unguarded),
        *(("out_of_scope", path) for path in receipt.out_of_scope),
        *(("uncommitted_test", sentence) for sentence in receipt.uncommitted_tests),
    ):
        _add(parent, "property", name=name, value=value)


def _doubts(goal: MaskedGoal) -> Cut:
    return shown_work.cut([f"{each['kind']}: {each['message']}" for each in goal["doubts"]])


def _work(goal: MaskedGoal, shown: ShownWork) -> Iterator[tuple[str, str]]:
    if work := shown.work:
        yield from ((key, value) for key in _COMMITS if (value := work[key]))
        yield "changed_files", str(shown.files.total) if shown.files else "unknown"
    if shown.files:
        yield from _listed("changed_file", shown.files)
    yield from _listed("fixed_test", shown.fixed)
    yield from _listed("fixed_unbuilt_test", shown.unbuilt)
    yield from _listed("already_failing", shown.already_failing)
    if shown.skipped is not None:
        yield "skipped_tests", str(shown.skipped)
    edits = shown_work.gravest_first(goal["test_changes"])
    sentences = [f"{shown_work.how_cleared(edit)} {edit['change']}" for edit in edits]
    yield from _listed("test_change", shown_work.cut(sentences))


def _listed(name: str, items: Cut) -> Iterator[tuple[str, str]]:
    yield from ((name, item) for item in items.shown)
    if items.more:
        yield f"{name}_more", str(items.more)


def _criterion(suite: Element, goal_id: str, line: Line, *, with_before: bool) -> None:
    criterion, evidence = line.criterion, line.criterion["evidence"]
    name = f"{criterion['id']}: {criterion['claim']}"
    duration = evidence.get("duration") if evidence else None
    case = _add(suite, "testcase", classname=goal_id, name=name, time=f"{duration or 0:.3f}")
    if not line.met:
        tag = "skipped" if criterion["optional"] else "failure"
        _add(case, tag, "\n".join(line.problems), message=line.result)
    facts = {
        "check": criterion["check"],
        "before": criterion["before"] if with_before and line.met else None,
        **{key: evidence.get(key) for key in _FACTS if evidence},
    }
    _add(case, "system-out", "\n".join(f"{key}: {fact}" for key, fact in facts.items() if fact is not None))


def _completion(suite: Element, receipt: Receipt) -> None:
    """Without this case an unfinished or forced goal could show as all green."""
    case = _add(suite, "testcase", classname=receipt.goal["id"], name="The goal is completed", time="0.000")
    summary = f"{receipt.verdict.capitalize()}. {receipt.meaning}"
    if headline := receipt.headline:
        kinds = f" Doubts: {', '.join(headline.doubts)}." if headline.doubts else ""
        summary = f"{headline.assurance}. {headline.meaning}{kinds} {summary}"
    if receipt.verdict in ("not completed", "forced", "regressed"):
        _add(case, "failure", "\n".join(each.message for each in blocking(receipt.findings)), message=summary)
    _add(case, "system-out", summary)


def _add(parent: Element, tag: str, text: str = "", **attributes: str) -> Element:
    element = SubElement(parent, tag, {key: visible(value) for key, value in attributes.items()})
    element.text = visible(text)
    return element
