"""The manual's job for GitLab, run as a script."""

import json
import os
import sys

import pytest

from tests.proof import shop
from tests.proof.pull_requests.forge import LABEL, PIPELINE, Forge, bend_a_test, run_script
from tests.support import git

JOB = PIPELINE["brain"]


@pytest.mark.parametrize(("ref", "depth"), [("topic", 0), ("topic", 1), ("refs/pull/1/merge", 0)])
def test_the_documented_job_fails_a_bent_test_until_a_label_names_its_commit(repo, home, ref, depth):
    (home / ".brain-venv").symlink_to(sys.prefix)
    forge = Forge(repo)
    bend_a_test()
    forge.push()
    forge.advance({shop.TESTS: shop.FILES[shop.TESTS].replace("def test_sum", "def test_other")})

    def pipeline(*labels):
        folder, is_merged = forge.checkout(ref, depth), ref != "topic"
        variables = {
            "CI_COMMIT_SHA": git(folder, "rev-parse", "HEAD"),
            "CI_MERGE_REQUEST_DIFF_BASE_SHA": forge.base,
            "CI_MERGE_REQUEST_SOURCE_BRANCH_SHA": forge.head * is_merged,
            "CI_MERGE_REQUEST_TARGET_BRANCH_SHA": git(repo, "rev-parse", "main") * is_merged,
            "CI_MERGE_REQUEST_LABELS": ",".join(labels),
        }
        done = run_script(JOB["script"], folder, os.environ | variables)
        receipt, report = JOB["artifacts"]["paths"][0], JOB["artifacts"]["reports"]["codequality"]
        return done, (folder / receipt).read_text(), json.loads((folder / report).read_text())

    label = f"{LABEL}::{forge.head}"
    done, receipt, [issue] = pipeline("bug", LABEL)
    assert (done.returncode, label in done.stdout, label in receipt) == (1, True, True)
    assert (issue["severity"], issue["location"]) == ("major", {"path": shop.TESTS, "lines": {"begin": 10}})
    done, receipt, [issue] = pipeline("bug", label)
    assert (done.returncode, issue["severity"], "Accepted. Reason" in receipt) == (0, "info", True)
    shop.edit(shop.TESTS, "== 18", "> 0")
    forge.push()
    assert pipeline(label)[0].returncode == 1
