"""A recheck sets and clears a mark only on the goal's work."""

import pytest

from tests.proof import shop
from tests.support import commit, git, write


@pytest.fixture
def done(brain, repo):
    """G1, which added a test and its fix on `discount`. Calling this completes it."""
    shop.stock(repo, {shop.TESTS: shop.FILES[shop.TESTS].replace(shop.DISCOUNT_TEST, "")})
    git(repo, "branch", "other")
    git(repo, "switch", "-c", "discount")
    shop.begin(brain)
    write(repo, shop.FILES)
    shop.fix()
    return lambda: brain("goal complete", run=True)


def recheck(brain):
    result = brain("goal recheck", goal="G1")
    return result["passed"], result["items"][0]["regressed"], " ".join(result.get("notices", ()))


@pytest.mark.parametrize("committed_first", [True, False])
def test_a_branch_that_lacks_the_work_neither_sets_nor_clears(brain, repo, done, committed_first):
    steps = [lambda: commit(repo, "Subtract"), done]
    for step in steps if committed_first else reversed(steps):
        step()
    git(repo, "switch", "other")
    write(repo, {"conftest.py": "raise ImportError\n"})
    passed, marks, notice = recheck(brain)
    assert (passed, marks, "done on discount" in notice) == (False, [], True)
    (repo / "conftest.py").unlink()
    git(repo, "switch", "discount")
    shop.edit(shop.CODE, shop.FIX, shop.BUG)
    commit(repo, "Break it")
    assert recheck(brain) == (False, ["C1"], "")
    git(repo, "switch", "other")
    assert recheck(brain)[:2] == (False, ["C1"])
    git(repo, "merge", "discount")
    shop.fix()
    assert recheck(brain) == (True, [], "")


def test_deleting_the_fixed_test_clears_nothing(brain, done):
    done()
    shop.edit(shop.CODE, shop.FIX, shop.BUG)
    recheck(brain)
    shop.edit(shop.TESTS, shop.DISCOUNT_TEST, "")
    passed, marks, notice = recheck(brain)
    assert (passed, marks, "test_discount" in notice) == (False, ["C1"], True)


def test_the_mark_names_the_test_and_the_owner_clears_it_after_a_renaming(brain, done, owner):
    done()
    shop.edit(shop.CODE, shop.FIX, shop.BUG)
    with owner():
        assert not brain("goal recheck", goal="G1", accept="Too soon")["passed"]
    assert brain("goal show", goal="G1")["regressed_tests"] == [f"{shop.TESTS}::test_discount"]
    shop.fix()
    shop.edit(shop.TESTS, "test_discount", "test_coupon")
    assert recheck(brain)[2].endswith("the owner runs: brain goal recheck G1 --accept REASON")
    assert brain.error("goal recheck", goal="G1", accept="Renamed")["code"] == "refused"
    with owner():
        assert brain("goal recheck", goal="G1", accept="Renamed")["passed"]
    shown = brain("goal show", goal="G1")
    assert (shown["regressed"], "regressed_tests" in shown) == ([], False)
    assert "notices" not in brain("goal recheck", goal="G1")


@pytest.mark.parametrize("fault", [shop.BUG, "1 +"], ids=["a failing test", "a file that cannot load"])
def test_after_an_accepted_renaming_the_tests_that_set_a_mark_must_run_to_clear_it(brain, done, owner, fault):
    done()
    shop.edit(shop.TESTS, "test_discount", "test_coupon")
    with owner():
        assert brain("goal recheck", goal="G1", accept="Renamed")["passed"]
    shop.edit(shop.CODE, shop.FIX, fault)
    assert recheck(brain)[:2] == (False, ["C1"])
    shop.edit(shop.CODE, fault, shop.FIX)
    assert recheck(brain) == (True, [], "")

    shop.edit(shop.CODE, shop.FIX, shop.BUG)
    recheck(brain)
    shop.edit(shop.TESTS, "test_coupon", "coupon")
    passed, marks, notice = recheck(brain)
    assert (passed, marks, "test_coupon" in notice) == (False, ["C1"], True)
    with owner():
        assert brain("goal recheck", goal="G1", accept="Coupons are gone")["passed"]


def test_after_a_squash_it_counts_with_a_notice(brain, repo, done):
    commit(repo, "Subtract")
    done()
    git(repo, "switch", "other")
    git(repo, "merge", "--squash", "discount")
    commit(repo, "Squashed")
    shop.edit(shop.CODE, shop.FIX, shop.BUG)
    assert recheck(brain)[:2] == (False, ["C1"])
    shop.fix()
    passed, marks, notice = recheck(brain)
    assert (passed, marks, "squash" in notice) == (True, [], True)
