"""A goal's page."""

from central_brain.surfaces import caller
from central_brain.surfaces.viewer import pages
from tests.support import contract, write


def test_evidence_is_stale_once_the_goals_own_files_change(brain, repo, home, monkeypatch):
    brain("goal create", **contract(), start=True)
    brain("verify add", criterion="C1", verdict="verified", type="test", actual="1 passed")
    monkeypatch.chdir(home)
    assert pages.read(caller.from_shell(), "G1", {})[1]["stale"] == []
    write(repo, {"README.md": "Changed\n"})
    assert pages.read(caller.from_shell(), "G1", {})[1]["stale"] == ["C1"]
