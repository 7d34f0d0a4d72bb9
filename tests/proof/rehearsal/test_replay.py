"""The replay benchmark, on a history of two commits."""

import json
import subprocess
import sys
from pathlib import Path

from tests.proof import shop
from tests.support import commit, git

CHECKOUT = Path(__file__).parents[3]


def replay(*words):
    words = [sys.executable, "-m", "benchmarks.replay", *map(str, words), "--check", shop.PYTEST]
    return subprocess.run(words, cwd=CHECKOUT, capture_output=True, text=True)


def test_a_fix_is_demonstrated_and_a_changed_expectation_flagged(repo, tmp_path):
    shop.stock(repo)
    shop.fix()
    commit(repo)
    shop.edit(shop.CODE, "- discount", "- 2 * discount")
    shop.edit(shop.TESTS, "== 12", "== 9")
    commit(repo)
    (listed := tmp_path / "commits").write_text(git(repo, "rev-list", "--reverse", "-2", "HEAD"))
    done = replay(repo, listed, "--out", tmp_path / "out")
    rows = [json.loads(line) for line in (tmp_path / "out").read_text().splitlines()]
    assert [(row["flagged"], row["before"], row["assurance"]) for row in rows] == [
        (False, "failed", "demonstrated"),
        (True, "failed", None),
    ], done.stderr


def test_it_does_not_reset_a_folder_that_it_did_not_make(repo, tmp_path):
    (listed := tmp_path / "commits").write_text("HEAD")
    (repo / "draft").touch()
    assert "no replay made it" in replay(repo, listed, "--clone", repo).stderr
    assert (repo / "draft").exists()
