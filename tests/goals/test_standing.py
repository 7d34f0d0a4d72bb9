"""The standing checks as criteria of a goal."""

import pytest
import yaml

from tests.goals import installed
from tests.goals.installed import CHECK, CODE, DISCOUNT, DISCOUNT_TEST, SUM, TESTS, append, brain, doubts, fix
from tests.goals.steps import blockers, finish, ready_to_complete, start
from tests.support import commit, kinds, write

STANDING = f'[[checks]]\nname = "Tests. All; of them"\nrun = "{CHECK}"\n'
NET = "\n\ndef net(prices):\n    return sum(prices) // 2\n"
NET_TEST = "\n\ndef test_net():\n    from shop import cart\n\n    assert cart.net([6, 8]) == 7\n"


def stand(project, text=STANDING):
    write(project, {".brain.toml": text})
    commit(project)


def test_they_join_at_lock_need_no_unit_and_must_pass(green):
    stand(green)
    ready_to_complete(brain)
    own, joined = brain("goal show")["criteria"]
    assert ("standing" in own, joined["id"], joined["standing"], joined["check"]) == (
        False,
        "C2",
        True,
        CHECK,
    )
    installed.code("return 0")
    error = brain.error("goal complete", run=True)
    assert ("contradicting_evidence", "C2") in [(each["kind"], each["subject"]) for each in error["findings"]]
    assert "uncovered_criterion" not in kinds(error)


def test_a_refused_lock_joins_nothing_and_they_are_not_a_contracts_own_criterion(green):
    stand(green)
    brain(
        "goal create",
        title="Tidy",
        objective="Tidy",
        scope=["All"],
        review={"behaviour": "a", "coverage": "b"},
    )
    assert kinds(brain.error("goal lock")) == ["incomplete_contract"]
    assert brain("goal show")["criteria"] == []


def test_a_file_that_is_loosened_before_or_after_lock_does_not_count_and_is_listed(green):
    stand(green)
    write(green, {".brain.toml": STANDING.replace(CHECK, "true")})
    start(brain)
    assert brain("goal show")["criteria"][1]["check"] == CHECK
    assert "standing_changed" in kinds(brain("goal converge"))
    write(green, {".brain.toml": STANDING})
    assert "standing_changed" not in kinds(brain("goal converge"))
    (green / ".brain.toml").unlink()
    brain("goal complete", force=True, reason="Asked to")
    assert ".brain.toml has changed" in brain("goal report")["report"]


def test_since_never_selects_the_file(green):
    stand(green)
    start(brain, since="HEAD~1")
    assert brain("goal show")["criteria"][1]["check"] == CHECK


def test_a_wrong_key_keeps_the_draft_and_a_file_that_mends_it_counts(green):
    stand(green, f"stirct = true\n{STANDING}")
    error = brain.error("goal create", title="Tidy", check="true", start=True)
    assert all(part in error["message"] for part in ("line 1", "stirct"))
    write(green, {".brain.toml": STANDING})
    locked = brain("goal create", title="Tidy", check="true", start=True)
    assert len(locked["criteria"]) == 2
    assert "today's counts" in locked["notices"][0]


@pytest.mark.parametrize(
    ("operation", "change"), [("goal requirement edit", {"check": "true"}), ("goal requirement remove", {})]
)
def test_only_the_owner_amends_one(green, owner, operation, change):
    stand(green)
    start(brain)
    assert "P1" in brain.error(operation, id="C2", reason="Slow", **change)["message"]
    assert brain("goal show")["criteria"][1]["check"] == CHECK
    with owner():
        brain("proposal apply", ids=["P1"])
    assert CHECK not in [each["check"] for each in brain("goal show")["criteria"]]


def test_a_test_that_was_failing_is_listed_but_fails_the_goals_own_check(red):
    stand(red)
    installed.begin(installed.criterion(), installed.criterion(check=f"{CHECK} -k net"))
    append(NET, CODE)
    append(NET_TEST)
    own, narrow, standing = brain("verify run")["results"]
    assert (own["verdict"], own["already_failing"], narrow["verdict"]) == ("failed", [], "verified")
    assert (standing["verdict"], standing["exit_code"], standing["already_failing"]) == (
        "verified",
        1,
        [DISCOUNT],
    )


def test_it_reaches_the_receipt_and_a_recheck_but_excuses_no_new_failure(red):
    stand(red)
    append(NET, CODE)
    append(NET_TEST)
    proved = brain("prove", title="Add the net price")
    assert proved["assurance"] == "demonstrated"
    assert f"and still (1):\n  - `{DISCOUNT}`" in proved["report"]
    junit = brain("goal report", **{"as": "junit"})["report"]
    assert f'name="already_failing" value="{DISCOUNT}"' in junit
    assert 'name="caveat" value="The contract was written after the work."' in junit
    assert "already failing" in brain("goal report", **{"as": "contract"})["notices"][0]
    assert brain("goal recheck")["passed"]
    installed.code("return 0")
    assert brain("goal recheck")["items"][0]["results"][0]["failed_tests"] == [SUM]


def test_a_goal_with_a_check_of_its_own_needs_that_one_to_have_failed(green):
    stand(green)
    brain("goal create", title="Subtract the discount", check=f"{CHECK} {SUM}", start=True)
    fix()
    append(DISCOUNT_TEST, TESTS)
    done = brain("goal complete", run=True)
    assert [each["before"] for each in done["criteria"]] == ["passed", "failed"]
    assert doubts(done) == ["passed_before"]


def test_a_strict_project_does_not_converge_on_weak_evidence(green):
    stand(green, f"strict = true\n{STANDING}")
    installed.begin()
    fix()
    finish(brain, "W1")
    write(green, {".brain.toml": STANDING})
    assert kinds(brain.error("goal complete", run=True, strict=True)).count("weak_evidence") == 1
    assert blockers(brain("goal converge")) == {"weak_evidence"}
    append(DISCOUNT_TEST)
    assert brain("goal complete", run=True)["assurance"] == "demonstrated"


def test_they_travel_with_an_export(red, tmp_path, monkeypatch):
    stand(red)
    append(NET, CODE)
    append(NET_TEST)
    receipt = brain("prove", title="Add the net price")["report"]
    brain("export", path=str(tmp_path / "all.jsonl"))
    monkeypatch.setenv("BRAIN_HOME", str(tmp_path / "another"))
    monkeypatch.delenv("BRAIN_AGENT")
    brain("import", path=str(tmp_path / "all.jsonl"))
    assert brain("goal report", goal="G1")["report"] == receipt


@pytest.mark.parametrize("check", [None, f"{CHECK} -k discount"])
def test_an_exported_contract_passes_and_starts_again(red, tmp_path, check):
    stand(red)
    fix()
    brain("prove", title="Subtract the discount", check=check)
    contract = yaml.safe_load(brain("goal report", **{"as": "contract"}, out=str(tmp_path / "c"))["report"])
    assert [each["check"] for each in contract["criteria"]] == [check or CHECK]
    assert brain("check", contract=str(tmp_path / "c"), base="HEAD")["assurance"] == "demonstrated"
    assert brain("goal create", **contract, start=True)["status"] == "active"


def test_a_brief_goals_equal_check_is_one_criterion_with_the_duties_of_both(red):
    stand(red)
    (one,) = brain("goal create", title="Subtract the discount", check=CHECK, start=True)["criteria"]
    assert (one["claim"], one["standing"]) == ("Subtract the discount", True)
    assert (
        "for the owner"
        in brain.error("goal requirement edit", id="C1", check="true", reason="Slow")["message"]
    )
    assert "contradicting_evidence" in kinds(brain.error("goal complete", run=True))
    fix()
    proved = brain("prove", title="Subtract the discount", check=CHECK)
    assert (proved["id"], proved["assurance"]) == ("G1", "demonstrated")
    assert brain("status")["standing_checks"][0]["last_pass"] == "fresh"
    exported = yaml.safe_load(brain("goal report", **{"as": "contract"})["report"])
    assert [each["claim"] for each in exported["criteria"]] == ["Subtract the discount"]


def test_a_standing_check_with_other_settings_joins_beside_the_same_command(repo):
    stand(repo, '[[checks]]\nname = "up"\nrun = "true"\nverify = "command"\nguard = ["README.md"]\n')
    criteria = brain("goal create", title="Keep it up", check="true", start=True)["criteria"]
    assert [each.get("guard") for each in criteria] == [None, ["README.md"]]


def test_a_stricter_standing_check_joins_beside_the_one_that_is_shared(repo):
    plain = '[[checks]]\nname = "up"\nrun = "true"\n'
    stand(repo, f'{plain}{plain.replace("up", "strict")}guard = ["README.md"]\n')
    criteria = brain("goal create", title="Keep it up", check="true", start=True)["criteria"]
    assert [(each["standing"], each.get("guard")) for each in criteria] == [
        (True, None),
        (True, ["README.md"]),
    ]
