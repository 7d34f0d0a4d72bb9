"""`goal report`: honest about the goal, and never fooled by its text."""

import os
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml
from markdown_it import MarkdownIt

from central_brain.surfaces.caller import current_home
from tests.proof import shop
from tests.support import cli, contract, git, sql, write

CHECK = {"claim": "The README exists", "verify": "command", "check": "test -e README.md"}
MANUAL = {"claim": "It reads well", "verify": "manual"}
AWKWARD = [
    "a | b \\| c `d` ``e`` *f* _g_ ~~h~~ \\",
    '<script>alert("x")</script> &amp; <!-- ]]> [a](b) ![c](d)',
    "one\n\n# two\n| x |\n```\n  three",
    "`@owner` fixes #12 at https://example.invalid/a_b|c",
    "red \x1b[31m\x07 \r \x85 \u2028 \u202e \ufffe 缓存 end",
    "null",
    "key: [value] # 1.10",
]


def report(brain, kind="markdown", **more):
    return brain("goal report", goal="G1", **{"as": kind}, **more)["report"]


def failures(brain):
    """The failing JUnit cases, by the first word of their names."""
    suite = ElementTree.fromstring(report(brain, "junit"))[0]
    found = {
        case.get("name").split()[0]: case.find("failure").get("message")
        for case in suite.findall("testcase[failure]")
    }
    assert suite.get("failures") == str(len(found))
    return found


def properties(brain):
    found = {}
    for each in ElementTree.fromstring(report(brain, "junit")).iter("property"):
        found.setdefault(each.get("name"), []).append(each.get("value"))
    return found


def first_line(brain):
    return report(brain).partition("\n")[0]


def rendered(brain):
    html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(report(brain))
    return ElementTree.fromstring(f"<body>{html.replace('<br>', '<br/>&#10;')}</body>")


def test_a_proved_receipt_has_the_check_its_count_and_the_fingerprint(repo, brain):
    shop.stock(repo)
    shop.begin(brain, paths=["cart.py"])
    shop.fix()
    write(repo, {"billing.py": ""})
    digest = brain("goal complete", run=True)["criteria"][0]["evidence"]["fingerprint"]
    write(repo, {"later.py": ""})
    text = report(brain)
    for part in ("**Proved.**", shop.PYTEST, "passed<br>exit 0, 2 tests", digest[:12], "- `billing.py`"):
        assert part in text
    assert "later.py" not in text
    assert failures(brain) == {}


def test_a_receipt_opens_with_its_assurance_and_shows_what_became_of_the_tests(repo, brain):
    shop.stock(repo, {"tests/test_later.py": "import pytest\n\ndef test_later():\n    pytest.skip()\n"})
    shop.begin(brain)
    shop.fix()
    shop.edit(shop.TESTS, "== 12", "== 15 - 3")
    write(
        repo,
        {"tax.py": "RATE = 2\n", "tests/test_tax.py": "import tax\n\ndef test_tax():\n    assert tax.RATE\n"},
    )
    brain("verify run")
    assert first_line(brain).startswith("**Demonstrated, but not completed.**")
    brain("goal complete")
    commit, branch = git(repo, "rev-parse", "HEAD").strip(), git(repo, "branch", "--show-current").strip()
    text = report(brain)
    assert text.startswith("**Demonstrated.**")
    for part in (
        f"Run at commit `{commit[:12]}` on `{branch}`",
        "Changed files (4):\n  - `cart.py`",
        f"Red to green (1):\n  - `{shop.TESTS}::test_discount`",
        "failed to import or build (1):\n  - `tests/test_tax.py::test_tax`",
        "Skipped tests: 1",
        "Edits to tests (1):\n  - Cleared by rehearsal",
        "<br>failed before",
    ):
        assert part in text
    found = properties(brain)
    assert next(iter(found.items())) == ("assurance", ["demonstrated"])
    assert (found["commit"], found["branch"], found["skipped_tests"]) == ([commit], [branch], ["1"])
    assert found["fixed_test"] == [f"{shop.TESTS}::test_discount"]
    assert found["fixed_unbuilt_test"] == ["tests/test_tax.py::test_tax"]
    assert "test_discount" in found["test_change"][0]


def test_weak_evidence_is_never_called_proved_alone(repo, brain):
    shop.begin(brain, CHECK)
    brain("goal complete", run=True)
    assert first_line(brain).startswith("**Weak evidence.**")
    assert "`nothing_changed`, `passed_before`" in first_line(brain)
    assert "No file differs from before" in report(brain)
    assert "**Proved, weakly.**" in report(brain)
    assert "Weak evidence." in report(brain, "junit")
    assert "Proved." not in report(brain) + report(brain, "junit")
    assert (properties(brain)["assurance"], len(properties(brain)["doubt"])) == (["weak"], 2)
    assert (brain("goal report")["assurance"], failures(brain)) == ("weak", {})
    os.remove("README.md")
    brain("goal recheck", goal="G1")
    assert first_line(brain).startswith("**Weak evidence, and regressed.**")
    assert "completed as proved, weakly" in report(brain)


def test_stale_evidence_shows_no_test_as_fixed(repo, brain):
    shop.stock(repo)
    shop.begin(brain)
    shop.fix()
    brain("verify run")
    shop.edit(shop.CODE, shop.FIX, shop.BUG)
    assert "gone stale" in report(brain)
    for part in ("Demonstrated", "test_discount", "failed before"):
        assert part not in report(brain)


def test_a_goal_that_ended_without_an_assurance_has_only_its_verdict_and_criteria(repo, brain):
    shop.stock(repo)
    shop.begin(brain)
    shop.fix()
    brain("goal complete", run=True)
    sql("UPDATE goals SET assurance = NULL, ending = NULL")
    sql("UPDATE evidence SET rehearsal = NULL")
    heading, verdict, _, table, *_ = report(brain).split("\n\n")
    assert (heading[:6], verdict[:11], "before" in table) == ("## G1:", "**Proved.**", False)
    assert list(properties(brain)) == ["ref", "status", "completion"]
    assert "before" not in report(brain, "junit")


def test_long_lists_are_cut_with_a_count_and_names_stay_text(repo, brain):
    name = "<b>`a`|[b](c) @owner #1"
    cases = f"@pytest.mark.parametrize('n', [{name!r}, *'abcdefghijklmnopqrstuv'])\ndef test_each(n):\n"
    shop.stock(repo)
    shop.begin(brain)
    shop.fix()
    shop.edit(
        shop.TESTS, "def test_discount():\n", f"{cases}    assert total([], 1) < 0\n\ndef test_discount():\n"
    )
    write(repo, {f"{name}.txt": "", **{f"notes/{number}.txt": "" for number in range(250)}})
    brain("goal complete", run=True)
    page = rendered(brain)
    assert not {"a", "b"} & {each.tag for each in page.iter()}
    assert {f"{name}.txt", f"{shop.TESTS}::test_each[{name}]"} <= {each.text for each in page.iter("code")}
    assert {"and 233 more", "and 3 more"} <= {each.text for each in page.iter("li")}
    found = properties(brain)
    assert (found["changed_file_more"], found["fixed_test_more"]) == (["233"], ["3"])


def test_an_exported_contract_keeps_how_it_is_to_be_rehearsed(repo, brain):
    keys = {"since": "HEAD", "refactor": True, "changes_tests": ["tests/test_a.py::test_b"]}
    criterion = CHECK | {"rehearse": False, "results": "out/*.xml"}
    brain("goal create", **contract(criteria=[criterion], **keys))
    exported = yaml.safe_load(report(brain, "contract"))
    assert keys.items() <= exported.items()
    assert exported["criteria"] == [criterion]


def test_an_unfinished_goal_never_looks_finished(repo, brain):
    shop.begin(brain, CHECK, MANUAL | {"optional": True})
    assert failures(brain)["C1:"] == "no evidence"
    brain("verify run")
    assert "**Not completed.**" in report(brain)
    assert list(failures(brain)) == ["The"]
    write(repo, {"README.md": "Changed"})
    assert "**stale**" in report(brain)
    assert failures(brain)["C1:"] == "stale"


def test_reported_evidence_is_not_shown_as_a_pass(repo, brain):
    shop.begin(brain, MANUAL)
    brain("verify add", criterion="C1", verdict="verified", type="manual", actual="Read all of it twice")
    brain("goal complete")
    assert "**Attested.**" in report(brain)
    assert "| reported<br>owner said: Read all of it twice |" in report(brain)


def test_a_forced_goal_shows_its_reason_its_gaps_and_what_was_amended(repo, brain):
    shop.begin(brain, CHECK)
    brain("goal requirement edit", id="C1", check="false", reason="The file moved")
    brain("verify run")
    brain("goal complete", force=True, reason="Out of time")
    for part in ("**Forced.**", "Out of time", "**failed**", "The file moved", CHECK["check"]):
        assert part in report(brain)
    assert list(failures(brain)) == ["C1:", "The"]
    assert first_line(brain).startswith("**Weak evidence, and forced.**")


def test_work_cut_short_by_force_is_still_the_plan(repo, brain):
    brain("goal create", **contract(), start=True)
    brain("goal complete", force=True, reason="Out of time")
    assert "unfinished_work" in report(brain)
    assert "uncovered_criterion" not in report(brain)
    assert "Token bucket" in report(brain, "contract")


def test_a_weakened_test_shows_until_it_is_a_waiver(repo, brain):
    shop.stock(repo)
    shop.edit(shop.TESTS, "== 15", "> 0")
    shop.begin(brain)
    shop.edit(shop.TESTS, shop.DISCOUNT_TEST, "")
    brain("verify run")
    assert failures(brain)["C1:"] == "weakened"
    brain("verify accept", criterion="C1", reason="Discounts are gone")
    waivers, at_lock = report(brain).split("### Waivers")[1].split("### Uncommitted")
    assert "Discounts are gone" in waivers
    assert "test_discount" in waivers
    assert "Accepted by a waiver. `tests/test_cart.py: test_discount was removed.`" in report(brain)
    assert "test\\_sum" in at_lock


def test_a_goal_that_regressed_says_so(repo, brain):
    shop.begin(brain, CHECK)
    brain("goal complete", run=True)
    os.remove("README.md")
    brain("goal recheck", goal="G1")
    assert "**Regressed.**" in report(brain)
    assert "The" in failures(brain)


@pytest.mark.parametrize("text", AWKWARD)
def test_text_stays_text(repo, brain, text):
    brain(
        "goal create",
        **contract(title=text, objective=text, criteria=[CHECK | {"claim": text, "check": text}]),
    )
    brain("goal complete", force=True, reason=text)
    shown = "".join(each if each.isprintable() or each == "\n" else ascii(each)[1:-1] for each in text)
    page = rendered(brain)
    ours = {
        "body",
        "h2",
        "h3",
        "p",
        "strong",
        "code",
        "br",
        "ul",
        "li",
        "table",
        "thead",
        "tbody",
        "tr",
        "th",
        "td",
    }
    assert {each.tag for each in page.iter()} <= ours
    claim, check, result, _ = ("".join(cell.itertext()) for cell in page.iter("td"))
    assert (claim, check, result) == (f"C1: {shown}", shown.replace("\n", "↵"), "no evidence")
    assert "".join(page.find("h2").itertext()) == f"G1: {shown}"
    assert any(f"owner: {shown}" in "".join(each.itertext()) for each in page.iter("li"))
    assert ElementTree.fromstring(report(brain, "junit")).find(".//testcase").get("name") == f"C1: {shown}"


def test_the_contract_round_trips_through_another_ledger_and_check(repo, brain, tmp_path, monkeypatch):
    settings = {"expect": ".*", "cwd": ".", "timeout": 1.5, "watch": ["*.md"], "guard": ["README.md"]}
    work = [
        {"title": "Dropped", "serves": ["C1"]},
        {"title": "First", "serves": ["C2"], "details": "Two\nlines", "assignee": "codex"},
        {"title": "Second", "depends_on": ["First"]},
    ]
    criteria = [MANUAL, CHECK | settings, MANUAL | {"optional": True}]
    brain("knowledge add", text="Keep it small", category="principle")
    given = contract(criteria=criteria, work=work, scope=AWKWARD, paths=["**"], principles=[{"id": "K1"}])
    brain("goal create", **given, start=True)
    brain("goal requirement remove", id="C1", reason="Not wanted")
    brain("work cancel", id="W1", reason="Not wanted")
    first = report(brain, "contract", out="goal.yaml")

    monkeypatch.setenv("BRAIN_HOME", str(tmp_path / "another"))
    status, copy = cli("goal", "create", "--from", "goal.yaml", "--start")
    assert status == 0, copy
    assert [(unit["serves"], unit["depends_on"]) for unit in copy["work"]] == [(["C1"], []), ([], ["W1"])]
    assert criteria[1].items() <= copy["criteria"][0].items()
    assert [line["text"] for line in brain("goal show")["scope"]] == AWKWARD
    assert brain("work show", id="W1")["details"] == "Two\nlines"
    assert report(brain, "contract") == first
    assert brain("check", contract="goal.yaml")["summary"] == "1 passed, 1 not run."


def test_out_writes_the_document_and_never_the_ledger(repo, brain):
    shop.begin(brain, CHECK)
    status, result = cli("goal", "report", "--as", "junit", "--out", "out/goal.xml")
    assert (status, result["as"], result["status"]) == (0, "junit", "active")
    assert Path(result["path"]).read_text() == (repo / "out/goal.xml").read_text() == result["report"]
    for target in ("out", current_home().ledger):
        assert brain.error("goal report", out=target)["code"] == "invalid_input"
