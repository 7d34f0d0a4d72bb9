import os

from tests.support import cli


def test_the_demo_is_refused_then_completes_and_leaves_the_users_home_alone():
    status, result = cli("demo")

    assert status == 0
    assert result["refused_for"] == ["open_failure", "check_weakened"]
    assert (result["recalled"], result["search_mode"]) == (["F1"], "keyword")
    assert (result["status"], result["completion"]) == ("completed", "proved")
    assert (result["first_doubted_for"], result["assurance"]) == (["passed_before"], "demonstrated")
    assert not os.path.exists(os.environ["BRAIN_HOME"])


def test_the_demo_searches_by_meaning_when_the_model_is_there(model):
    result = cli("demo")[1]
    assert (result["recalled"], result["search_mode"]) == (["F1"], "hybrid")
