"""Which files a goal is judged against."""

import shutil

import pytest

from central_brain.surfaces import caller
from central_brain.surfaces.viewer.judging import UNREADABLE, judged
from tests.support import contract, write


@pytest.fixture
def seen(brain, repo, home, monkeypatch):
    """A verified goal, as a viewer that was started elsewhere judges it."""
    brain("goal create", **contract(), start=True)
    brain("verify add", criterion="C1", verdict="verified", type="test", actual="1 passed")
    monkeypatch.chdir(home)

    def seen():
        state, findings, folder = judged(caller.from_shell(), 1)
        return folder, state.files_read, {each.kind for each in findings} & {"stale_evidence", UNREADABLE}

    return seen


def test_evidence_is_stale_once_the_goals_own_files_change(seen, repo):
    assert seen() == (str(repo), True, set())
    write(repo, {"README.md": "Changed\n"})
    assert seen() == (str(repo), True, {"stale_evidence"})


def test_no_files_are_compared_once_the_worktree_is_gone(seen, repo):
    shutil.rmtree(repo)
    assert seen() == (None, False, set())


def test_a_repository_that_git_cannot_read_is_a_finding(seen, repo):
    (repo / ".git" / "index").write_text("damaged")
    assert seen() == (str(repo), False, {UNREADABLE})
