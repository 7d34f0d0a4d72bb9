import os

from tests.support import cli


def test_the_demo_is_refused_then_completes_and_leaves_the_users_home_alone():
    status, result = cli("demo")

    assert status == 0
    assert result["refused_for"] == ["check_weakened"]
    assert (result["status"], result["completion"]) == ("completed", "proved")
    assert not os.path.exists(os.environ["BRAIN_HOME"])
