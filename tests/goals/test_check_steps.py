"""What `brain check` says to do next."""

import json

import pytest

from central_brain.surfaces.cli.text import render
from tests.support import commit, configure, contract, write
from tests.surfaces.brief_answers import checked

CHECK = {"verify": "command", "guard": ["limit.sh"], "rehearse": True}
STANDING = '[[checks]]\nname = "limit"\nrun = "sh limit.sh"\nverify = "command"\nguard = ["limit.sh"]\n'


@pytest.fixture
def limited(repo):
    criteria = [{"claim": "It holds", "check": "sh limit.sh", **CHECK}]
    files = {"limit.py": "LIMIT = 100\n", "limit.sh": "grep 100 limit.py\n", ".brain.toml": STANDING}
    write(repo, files | {"goal.json": json.dumps(contract(criteria=criteria))})
    commit(repo)
    return repo


def test_a_weakened_test_is_restored_and_checked_again_or_else_accepted(brain, limited, owner):
    write(limited, {"limit.py": "LIMIT = 5\n", "limit.sh": "true\n"})
    weakened = brain("check", base="HEAD")
    assert (weakened["passed"], weakened["next"]) == (False, "brain check --base HEAD")
    advice, _, command = weakened["notices"][-1].partition(": ")
    assert (advice.startswith("Restore"), command) == (True, "brain check --base HEAD --accept REASON")
    assert brain("check", base="HEAD", accept="It moved")["next"] is None
    configure('waivers = "owner"')
    assert brain("check")["notices"][-1].endswith(": brain prove TITLE --accept REASON")


def test_another_base_is_suggested_only_where_the_work_may_lie_before_this_one(brain, limited):
    def fixes(**options):
        return {
            each["kind"]: each["fix"] for each in brain("check", contract="goal.json", **options)["doubts"]
        }

    assert fixes() == {"before_unknown": "brain check goal.json --base REF"}
    assert fixes(base="HEAD")["passed_before"] == "brain check goal.json --base REF"
    write(limited, {"limit.py": "LIMIT = 100\nBURST = 10\n"})
    assert fixes(base="HEAD") == {"passed_before": "brain check goal.json --base HEAD"}


def test_status_says_why_a_check_failed_for_as_long_as_the_files_are_the_same(brain, limited):
    def shown():
        return checked(brain("status"), "status")["standing_checks"]

    brain("init")
    write(limited, {"limit.py": "LIMIT = 5\n"})
    problem = brain("check")["results"][0]["problem"]
    assert shown() == [{"name": "limit", "run": "sh limit.sh", "problem": problem}]
    assert "failed on these files" in render(brain("status"), "status")
    write(limited, {"limit.sh": "true\n"})
    assert shown() == [{"name": "limit", "run": "sh limit.sh"}]
    brain("check")
    assert shown()[0]["problem"] == "Weakened: limit.sh"
    brain("check", accept="It moved")
    assert (shown()[0]["last_pass"], "problem" in shown()[0]) == ("fresh", False)
