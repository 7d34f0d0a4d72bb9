"""The receipt as JUnit XML: a case for each criterion, and one for the goal's completion."""

from typing import Final
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from central_brain.core.findings import blocking
from central_brain.goals.reports.receipt import MASKED_NOTE, Line, Receipt, visible

_FACTS: Final = ("source", "exit_code", "tests", "fingerprint", "actual")


def render(receipt: Receipt) -> str:
    goal = receipt.goal
    root = Element("testsuites")
    suite = _add(root, "testsuite", name=f"{goal['id']}: {goal['title']}")
    _properties(_add(suite, "properties"), receipt)
    for line in receipt.lines:
        _criterion(suite, goal["id"], line)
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
        ("status", goal["status"]),
        ("completion", goal["completion"] or "none"),
        *([("masked", MASKED_NOTE)] if goal["masked"] else []),
        *(("waiver", f"{each['kind']} {each['subject']}: {each['reason']}") for each in goal["waivers"]),
        *(("out_of_scope", path) for path in receipt.out_of_scope),
        *(("uncommitted_test", sentence) for sentence in receipt.uncommitted_tests),
    ):
        _add(parent, "property", name=name, value=value)


def _criterion(suite: Element, goal_id: str, line: Line) -> None:
    criterion, evidence = line.criterion, line.criterion["evidence"]
    name = f"{criterion['id']}: {criterion['claim']}"
    duration = evidence.get("duration") if evidence else None
    case = _add(suite, "testcase", classname=goal_id, name=name, time=f"{duration or 0:.3f}")
    if not line.met:
        tag = "skipped" if criterion["optional"] else "failure"
        _add(case, tag, "\n".join(line.problems), message=line.result)
    facts = {"check": criterion["check"], **{key: evidence.get(key) for key in _FACTS if evidence}}
    _add(case, "system-out", "\n".join(f"{key}: {fact}" for key, fact in facts.items() if fact is not None))


def _completion(suite: Element, receipt: Receipt) -> None:
    """Without this case an unfinished or forced goal could show as all green."""
    case = _add(suite, "testcase", classname=receipt.goal["id"], name="The goal is completed", time="0.000")
    summary = f"{receipt.verdict.capitalize()}. {receipt.meaning}"
    if receipt.verdict in ("not completed", "forced", "regressed"):
        _add(case, "failure", "\n".join(each.message for each in blocking(receipt.findings)), message=summary)
    _add(case, "system-out", summary)


def _add(parent: Element, tag: str, text: str = "", **attributes: str) -> Element:
    element = SubElement(parent, tag, {key: visible(value) for key, value in attributes.items()})
    element.text = visible(text)
    return element
