"""The current goal follows the branch."""

import pytest

from tests.support import commit, contract, git, write


@pytest.fixture(autouse=True)
def goal(brain, repo):
    git(repo, "branch", "older")
    git(repo, "switch", "-qc", "limits")
    brain("goal create", **contract(), start=True)


def attached(brain):
    return brain("failure add", message="It broke")["goal"]


def run(*lines):
    for line in lines:
        git(".", *line.split())


@pytest.mark.parametrize(
    ("lines", "follows"),
    [
        (["switch -q main"], False),
        (["switch -q older"], False),
        (["switch -qc fix main"], False),
        (["switch -q main", "switch -qc fix"], False),
        (["switch -q main", "switch -q limits"], True),
        (["switch -qc more"], True),
        (["branch more", "switch -q main", "switch -q more"], True),
        (["checkout -qb a/b", "commit -q --allow-empty -m x", "switch -qc c"], True),
        (["switch -q --detach older"], False),
        (["bisect start", "switch -q --detach older"], True),
        (["branch -m renamed"], True),
        (["switch -q main", "branch -qd limits"], True),
        (["pack-refs --all", "switch -q main"], False),
    ],
)
def test_a_failure_attaches_only_on_the_goals_branch_or_one_made_from_it(brain, lines, follows):
    run(*lines)
    assert attached(brain) == ("G1" if follows else None)


def test_a_branch_that_was_made_before_the_goal_came_is_another(brain, repo):
    run("switch -q main", "switch -qc earlier", "switch -q main")
    brain("goal create", **contract(title="On main"), start=True)
    run("switch -q earlier")
    assert attached(brain) is None


def test_each_branch_has_its_own_goal_and_the_others_are_named(brain, repo):
    run("switch -q main")
    assert "G1 is on the branch limits" in brain.error("goal converge")["message"]
    assert "Goals on other branches:\n- G1 on limits" in brain("context get")["context"]
    brain("goal create", **contract(title="On main"), start=True)
    assert attached(brain) == "G2"
    run("switch -q limits")
    assert attached(brain) == "G1"


def test_only_resuming_brings_a_goal_to_another_branch(brain):
    for line in ("switch -q main", "switch -q --detach"):
        run(line)
        brain("failure add", message="Named", goal="G1")
        assert attached(brain) is None
        brain("goal resume", goal="G1")
        assert attached(brain) == "G1"


def test_a_branchs_own_goal_comes_before_one_whose_branch_is_gone(brain):
    run("switch -q main")
    brain("goal create", **contract(title="On main"), start=True)
    brain("failure add", message="Named", goal="G1")
    run("branch -qD limits")
    assert attached(brain) == "G2"


def test_a_goal_keeps_its_earlier_branch_unless_that_is_the_trunk(brain, repo):
    run("switch -qc trial")
    assert attached(brain) == "G1"
    run("switch -q limits")
    assert attached(brain) == "G1"
    run("switch -q main")
    brain("goal resume", goal="G1")
    run("switch -qc feature")
    write(repo, {"a": ""})
    commit(repo)
    assert attached(brain) == "G1"
    run("switch -q main")
    assert attached(brain) is None
