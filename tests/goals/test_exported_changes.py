"""An exported contract carries the changes to tests that were listed or accepted."""

import json
import shutil
from pathlib import Path

import pytest
import yaml

from central_brain.proof.guards.comparison import exact_digest
from central_brain.proof.rules.guards.differences import Difference
from tests.proof import shop
from tests.support import cli, commit, contract, git, write

NAME = f"{shop.TESTS}::test_discount"


def export(brain):
    return brain("goal report", goal="G1", out="../goal.yaml", **{"as": "contract"})


def check(brain, **options):
    return brain("check", contract="../goal.yaml", base="base", **options)


@pytest.fixture
def accepted(repo, brain):
    """A completed goal, whose discount now counts twice."""
    shop.stock(repo)
    git(repo, "tag", "base")
    shop.begin(brain)
    shop.edit(shop.CODE, shop.BUG, "sum(prices) - 2 * discount")
    shop.edit(shop.TESTS, "== 12", "== 9")
    brain("verify accept", criterion="C1", reason="A discount counts twice")
    brain("goal complete", run=True)
    commit(repo)
    export(brain)


@pytest.mark.usefixtures("accepted")
def test_an_accepted_change_passes_as_the_authors_own_until_a_reviewer_accepts_it(brain):
    result = check(brain, receipt="../receipt.md")
    [change] = result["test_changes"]
    assert (change["cleared"], change["by"], change["reason"]) == (
        "accepted",
        "author",
        "A discount counts twice",
    )
    assert (result["passed"], [each["kind"] for each in result["doubts"]]) == (True, ["own_waiver"])
    assert "The author's own: accepted in the contract" in Path("../receipt.md").read_text()
    assert not check(brain, strict=True)["passed"]
    result = check(brain, strict=True, accept="Agreed")
    assert (result["assurance"], result["test_changes"][0]["by"]) == ("demonstrated", "reviewer")


@pytest.mark.usefixtures("accepted")
def test_a_different_edit_is_not_covered_and_is_not_exported(brain):
    shop.edit(shop.TESTS, "== 9", "< 10")
    result = check(brain)
    assert (result["passed"], [each["test"] for each in result["weakened"]]) == (False, ["test_discount"])
    assert "accepts a different edit" in result["notices"][0]
    report = export(brain)
    assert ("accepted" in yaml.safe_load(report["report"]), "left out" in report["notices"][0]) == (
        False,
        True,
    )


@pytest.mark.usefixtures("accepted")
def test_the_same_ending_from_another_start_is_a_different_edit(repo, brain):
    shop.edit(shop.TESTS, "== 9", "== 9\n    assert total([1], 1) == 0")
    commit(repo)
    git(repo, "tag", "-f", "base")
    git(repo, "checkout", "HEAD~1", shop.TESTS)
    assert [each["test"] for each in check(brain)["weakened"]] == ["test_discount"]


@pytest.mark.usefixtures("accepted")
def test_a_new_goal_does_not_inherit_them(brain):
    status, goal = cli("goal", "create", "--from", "../goal.yaml", "--start")
    assert (status, "`accepted` was ignored" in goal["notices"][0]) == (0, True)
    assert brain("goal show", goal=goal["id"])["waivers"] == []


@pytest.mark.usefixtures("accepted")
def test_with_the_project_gone_the_contract_says_what_it_lacks(repo, brain, monkeypatch):
    monkeypatch.chdir(repo.parent / "elsewhere")
    shutil.rmtree(repo)
    report = export(brain)
    assert ("accepted" in yaml.safe_load(report["report"]), "left out" in report["notices"][0]) == (
        False,
        True,
    )


def test_each_change_has_its_own_reason_and_a_listed_one_is_the_authors_too(repo, brain):
    others = "def test_one():\n    assert 1\n\n\ndef test_two():\n    assert 2\n"
    shop.stock(repo, {"tests/test_other.py": others})
    git(repo, "tag", "base")
    shop.begin(brain, changes_tests=[NAME])
    shop.edit(shop.TESTS, "== 12", "== 18")
    for word, number in (("one", 1), ("two", 2)):
        shop.edit("tests/test_other.py", f"def test_{word}():\n    assert {number}\n", "")
        brain("verify accept", criterion="C1", reason=f"Drop {word}")
    export(brain)
    changes = [
        (each["test"], each["cleared"], each["by"], each.get("reason"))
        for each in check(brain)["test_changes"]
    ]
    assert changes == [
        ("test_discount", "listed", "author", None),
        ("test_one", "accepted", "author", "Drop one"),
        ("test_two", "accepted", "author", "Drop two"),
    ]


def test_a_wide_waiver_is_exported_whole(repo, brain):
    shop.stock(repo, {"tests/test_many.py": "".join(f"def test_{n}():\n    assert 1\n" for n in range(203))})
    git(repo, "tag", "base")
    shop.begin(brain, shop.criterion(rehearse=False))
    write(repo, {"tests/test_many.py": ""})
    brain("verify accept", criterion="C1", reason="They said nothing")
    export(brain)
    result = check(brain)
    assert (len(result["test_changes"]), len(result["weakened"])) == (203, 0)


def test_a_digest_that_was_written_by_hand_is_named(repo, brain):
    entry = {"change": f"{NAME} was changed", "reason": "It may", "digest": "*"}
    write(repo, {"goal.yaml": json.dumps(contract(accepted=[entry]))})
    assert "`accepted[0].digest`" in brain.error("check", contract="goal.yaml")["message"]


def test_the_digest_does_not_depend_on_how_python_quotes_an_f_string():
    def digest(after):
        return exact_digest(
            "test_a.py", Difference("changed", "test", "test", "was changed", "", after, after)
        )

    assert digest("""assert f"{row['a']}" == b""") == digest("assert f'{row['a']}' == b")
    assert digest("""assert a == 'say "b"'""") != digest('''assert a == "say 'b'"''')
