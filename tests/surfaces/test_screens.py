"""The text of the commands that people use most."""

import re

import pytest

from central_brain.surfaces.cli.text import render
from tests.goals.steps import start
from tests.proof import shop
from tests.support import configure, contract
from tests.surfaces.test_text import HOSTILE, SHOWN


def test_check_names_what_fails_what_was_weakened_and_what_the_work_fixed(repo, brain):
    def checked():
        return render(brain("check"), "check")

    shop.stock(repo)
    brain("setup", check=shop.PYTEST)
    shop.edit(shop.CODE, shop.BUG, "0")
    assert re.search(r"(?s)^Failed\..*C1 +failed.*exited with 1\.\n +tests/test_cart.py::test_sum", checked())
    shop.edit(shop.CODE, "return 0", f"return {shop.FIX} + 1")
    shop.edit(shop.TESTS, "== 15", "== 16")
    shop.edit(shop.TESTS, "== 12", "== 13")
    shown = checked()
    assert re.search(r"(?s)C1 +weakened.*\n +\+ +assert total\(\[10, 5\]\) == 16\n.*assert 16 == 15", shown)
    shop.edit(shop.CODE, " + 1", "")
    shop.edit(shop.TESTS, "== 16", "== 15")
    shop.edit(shop.TESTS, "== 13", "== 12")
    assert re.search(r"(?s)^Passed\..*Demonstrated\..*Failed before: \S+test_discount", checked())


def test_a_completed_goal_gives_its_doubts_and_the_way_to_its_receipt(repo, brain):
    shop.stock(repo, {shop.CODE: shop.FILES[shop.CODE].replace(shop.BUG, shop.FIX)})
    shop.begin(brain)
    shown = render(brain("goal complete", run=True), "goal complete")
    assert shown.startswith("G1  Rate-limit the public API  proved, weakly\nWeak evidence.")
    assert re.search(r"(?s)C1 +passed .*\(2 tests\).*Doubts\n +nothing_changed", shown)
    assert shown.endswith("Receipt: brain goal report G1 --format text")


def test_prove_gives_the_outcome_and_not_the_markdown(repo, brain):
    shop.stock(repo)
    shop.fix()
    shown = render(brain("prove", title="Subtract the discount", check=shop.PYTEST), "prove")
    assert re.match(r"(?s)G1  Subtract the discount  proved\nDemonstrated\..*before: \S+test_discount", shown)
    assert "**" not in shown


def test_a_goal_shows_its_whole_contract(repo, brain):
    start(brain, exclusions=["Billing"], paths=["api/**"])
    shown = render(brain("goal show"), "goal show")
    wanted = (
        "One client cannot",
        "The public API",
        "Billing",
        "api/**",
        "Retry-After",
        "101st",
        "Token bucket",
    )
    assert [text for text in wanted if text not in shown] == []


def test_a_long_command_stays_on_one_line(repo, brain):
    command = "brain verify add C1 " + "--word " * 40 + "end"
    finding = {"kind": "k", "severity": "HIGH", "subject": "C1", "message": "m", "fix": command}
    assert command in render(
        {"error": {"code": "refused", "message": "No.", "fix": "", "findings": [finding]}}
    )


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        *((name, {}) for name in ("status", "goal show", "goal converge", "goal list", "proposal list")),
        ("proposal show", {"id": "P1"}),
        ("proposal apply", {"ids": ["P1"]}),
    ],
)
def test_stored_text_is_never_markup_or_an_escape_code(repo, brain, monkeypatch, command, arguments):
    configure('waivers = "owner"')
    brain(
        "goal create", **contract(title=HOSTILE, criteria=[{"claim": HOSTILE, "verify": "test"}]), start=True
    )
    with monkeypatch.context() as patch:
        patch.setenv("BRAIN_AGENT", "codex")
        brain.error("goal set", objective=HOSTILE, reason=HOSTILE)
    shown = render(brain(command, **arguments), command)
    assert (SHOWN in shown, re.findall("[\x1b\x9b\u202e]", shown)) == (True, [])
