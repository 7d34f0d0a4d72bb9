"""The result of `brain check` as a receipt in GitHub-flavoured Markdown."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

from central_brain.core.errors import BrainError
from central_brain.core.masking import mask
from central_brain.goals.reports import markup
from central_brain.goals.reports.receipt import ASSURANCES, visible
from central_brain.proof.ci import Checked, NotStarted, Ran
from central_brain.proof.ci_changes import TestChange, Weakening, sentence

_MOST_BYTES = 1_000_000
"""GitHub shows nothing of a job's summary that is over 1 MiB."""
_LONGEST_TEXT = 4000
_MOST_NAMES = 20
_DIGEST_SHOWN = 12
_CUT = "**The receipt is cut here for its size.** The result of `brain check` has the rest."
_BEFORE = {"failed": "failed before", "passed": "passed before too", "unknown": "not known to fail before"}
# The gravest first.
_CLEARED = {
    ("accepted", "agent"): "Accepted by an agent, with no review.",
    ("accepted", "author"): "The author's own: accepted in the contract, with no review.",
    ("listed", "author"): "The author's own: listed in the contract.",
    ("accepted", "reviewer"): "Accepted.",
    ("rehearsal", None): "Cleared by rehearsal: the tests from before pass on this code.",
}


def render(checked: Checked, notices: list[str]) -> str:
    """What matters most comes first, since a receipt that is too large loses its end."""
    changes = sorted(
        checked["test_changes"], key=lambda each: list(_CLEARED.values()).index(how_cleared(each))
    )
    blocks = [
        _headline(checked),
        *(f"- {markup.in_code(each['kind'])}: {_text(each['message'])}" for each in checked["doubts"]),
        f"## {_text(checked['title'])}",
        *(f"- Note: {_text(each)}" for each in notices),
        *_commits(checked),
        *_under("Weakened tests", [_weakening(each) for each in checked["weakened"]]),
        *_under("Changes to tests", [_test_change(each) for each in changes]),
        *_under("Failed tests", [*_failures(checked)]),
        *_under("Checks", [*_table(checked), *_names(checked)]),
        *_under("Output", [*_outputs(checked)]),
    ]
    sizes = accumulate(len(block.encode()) + 2 for block in blocks)
    kept = [block for block, size in zip(blocks, sizes, strict=True) if size < _MOST_BYTES - len(_CUT) - 1]
    return _joined(kept + [_CUT] * (len(kept) < len(blocks)))


def of_error(error: BrainError) -> str:
    return f"**Not checked.** {_text(error.message)}\n"


def shown(text: str) -> str:
    """Masked, of a bounded length, and with nothing in it that cannot be seen."""
    masked = mask(text)[0]
    return visible(masked[:_LONGEST_TEXT]) + "…" * (len(masked) > _LONGEST_TEXT)


def how_cleared(change: TestChange) -> str:
    return _CLEARED[change["cleared"], change.get("by")]


def _headline(checked: Checked) -> str:
    parts = [f"**{'Passed' if checked['passed'] else 'Failed'}.** {checked['summary']}"]
    if checked["assurance"]:
        parts.append("**{}.** {}".format(*ASSURANCES[checked["assurance"]]))
    if waived := sum(each["cleared"] != "rehearsal" for each in checked["test_changes"]):
        parts.append(f"Changes to tests that pass only because they were accepted or listed: {waived}.")
    return " ".join(parts)


def _commits(checked: Checked) -> Iterator[str]:
    facts = {
        "Run at commit": checked["commit"],
        "Before: commit": checked["base_commit"],
        "Fingerprint of the files:": checked["fingerprint"],
    }
    yield from (f"- {words} {_code(value[:_DIGEST_SHOWN])}" for words, value in facts.items() if value)
    if not (checked["base"] or checked["base_commit"]):
        yield "- **There is no base**, so a weakened test would not show here."


def _weakening(change: Weakening) -> str:
    facts = [
        f"As it was, {_code(each['name'])} fails{_why(each['message'])}" for each in change["failing"][:5]
    ]
    facts += [f"Not cleared: {_text(change['reason'])}"] if change["reason"] else []
    heading = _code(sentence(change["path"], change["test"], change["what"])) + _at(change["line"])
    return f"- {heading}{_diff(change['detail'])}" + "".join(f"\n  - {fact}" for fact in facts)


def _test_change(change: TestChange) -> str:
    reason = f" Reason: {_text(change['reason'])}" if "reason" in change else ""
    heading = f"{_code(change['change'])}{_at(change['line'])}. {how_cleared(change)}{reason}"
    return f"- {heading}{_diff(change.get('detail', ''))}"


def _failures(checked: Checked) -> Iterator[str]:
    for each in checked["failures"]:
        yield f"- {_code(each['test'])}{_at(each['line'])}{_why(each['message'])}"


def _table(checked: Checked) -> list[str]:
    rows = [(each, _code(each["command"]), _result(each)) for each in checked["results"]]
    others = [(each, "none", f"not run<br>{_text(each['reason'])}") for each in checked["not_run"]]
    cells: list[tuple[str, ...]] = [
        (f"{each['criterion']}{' (optional)' * each['optional']}: {_text(each['claim'])}", check, result)
        for each, check, result in (*rows, *others)
    ]
    return markup.table(("Criterion", "Check", "Result"), cells).split("\n") if cells else []


def _result(result: Ran | NotStarted) -> str:
    if result["verdict"] == "failed":
        return f"**failed**<br>{_text(result.get('problem', ''))}"
    counts = {"test(s)": result["tests"], "skipped": result["skipped"]}
    facts = [*(f"{count} {word}" for word, count in counts.items() if count), f"{result['duration']:.1f} s"]
    return f"passed<br>{', '.join(facts)}<br>{_BEFORE[result['before'] or 'unknown']}"


def _names(checked: Checked) -> Iterator[str]:
    results = checked["results"]
    excused = {name for each in results if "already_failing" in each for name in each["already_failing"]}
    fixed = {name for each in results for name in each["fixed_tests"]}
    for heading, names in (("Red to green", fixed), ("Failing, as they did before", excused)):
        if names:
            items = [*map(_code, sorted(names)[:_MOST_NAMES]), *["and more"] * (len(names) > _MOST_NAMES)]
            yield f"- {heading}:" + "".join(f"\n  - {item}" for item in items)


def _outputs(checked: Checked) -> Iterator[str]:
    seen = set()
    for each in checked["results"]:
        if (tail := each.get("tail")) and tail not in seen:
            seen.add(tail)
            yield f"The end of {each['criterion']}:\n\n{_fenced(mask(str(tail))[0][-_LONGEST_TEXT:], 'text')}"


def _under(heading: str, blocks: list[str]) -> list[str]:
    return [f"### {heading}", *blocks] if blocks else []


def _joined(blocks: list[str]) -> str:
    """The items of a list, and the rows of a table, have no blank line between them."""
    ends = ("\n" if block[0] == after[0] in "-|" else "\n\n" for block, after in pairwise(blocks))
    return "".join(block + end for block, end in zip(blocks, [*ends, "\n"], strict=True))


def _at(line: int | None) -> str:
    return f", line {line}" if line else ""


def _why(message: str) -> str:
    return f": {_code(message.splitlines()[0])}" if message else ""


def _diff(detail: str) -> str:
    return "".join(f"\n  {line}" for line in _fenced(detail, "diff").split("\n")) if detail else ""


def _fenced(text: str, language: str) -> str:
    text = shown(text).rstrip("\n")
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", text)))
    return f"{fence}{language}\n{text}\n{fence}"


def _text(text: str) -> str:
    return markup.escaped(shown(text))


def _code(text: str) -> str:
    return markup.in_code(shown(text))
