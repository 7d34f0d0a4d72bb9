"""Statements against git, the disk and the ledger."""

import os
from contextlib import closing

import pytest

from central_brain.learning.harvest.facts import contradiction
from central_brain.ledger import driver
from central_brain.surfaces.caller import current_home
from tests.support import commit, contract, git, sql, write


@pytest.fixture
def check(brain, repo):
    brain("init")
    write(repo, {"src/cart/tax.py": "a", "src/old.py": "b", ".gitignore": "dist/\n"})
    commit(repo)
    (repo / "src/old.py").unlink()
    commit(repo)
    write(repo, {"src/new.py": "c"})
    with closing(driver.connect(current_home().ledger)) as db:
        yield lambda text, root=str(repo): contradiction(os.environ, db, root, text)


def test_an_invented_file_commit_or_deletion_is_contradicted(check):
    for text, reason in {
        "Retries are in `src/retry.py:12`.": "src/retry.py, which is not on disk",
        "It is not in tax.py but in vat.py.": "vat.py",
        "We deleted src/new.py.": "deleted, but it exists",
        "`README.md` was removed.": "deleted, but it exists",
        "Fixed in commit 1a2b3c4d.": "commit 1a2b3c4d",
    }.items():
        assert reason in (check(text) or ""), text


def test_what_is_true_or_no_claim_is_not_contradicted(check, repo):
    head = git(repo, "rev-parse", "--short", "HEAD").strip()
    for text in (
        f"Commit {head} changed tax.py, cart/tax.py and new.py.",
        "src/old.py held it. src/old.py was deleted.",
        "The bundle is dist/app.js.",
        "We removed the cache from src/new.py. We removed src/new.py's cache.",
        "See https://example.invalid/a/b.py and example.invalid/docs/a.md.",
        "It uses Node.js, chart.js, @scope/pkg.js, ruamel.yaml and Python 3.12.1.",
        "Tests match tests/**/*_test.py and src/{a,b}.py.",
        "There is no setup.py. Don't edit src/gone.py. G9 is not finished.",
        "Settings are in ~/.config/a.toml and /etc/a.toml.",
    ):
        assert check(text) is None, text


def test_a_folder_without_git_is_checked_on_disk_alone(check, tmp_path):
    write(tmp_path, {"plain/src/a.py": ""})
    assert check("a.py came in commit 1a2b3c4d.", str(tmp_path / "plain")) is None
    assert "b.py" in check("It is in b.py.", str(tmp_path / "plain"))
    assert check("It is in b.py.", None) is None


def test_a_goal_is_finished_only_if_the_ledger_says_so(check, brain):
    brain("goal create", **contract(), start=True)
    assert "but it is active" in check("G1 is done.")
    assert "no such goal" in check("We finished goal G2.")
    assert check("The first step of G1 is done.") is None
    sql("UPDATE goals SET status = 'completed'")
    assert check("G1 is done.") is None
