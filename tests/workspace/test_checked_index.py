"""A second scan of a large index leaves the look at each file to git, and misses no more than the first."""

import time

import pytest

from central_brain.surfaces.caller import current_home
from central_brain.workspace.fingerprint import checked_index, index
from tests.support import make_repository
from tests.workspace.test_fingerprint import FILES, changed, sh, take

SETUPS = {
    "plain": "true",
    "lax": "git config core.trustctime false; git config core.checkStat minimal",
    "assumed": "git update-index --assume-unchanged src/a.py",
    "skipped": "git update-index --skip-worktree src/a.py",
}
EDITS = {
    "mode": ("git config core.fileMode false; chmod +x src/a.py", ["src/a.py"]),
    "gone": ("rm src/a.py", ["src/a.py"]),
    "link": ("mv src ../moved; ln -s ../moved src", ["src", "src/a.py"]),
    "staged": ("echo b > src/a.py; git add -A", ["src/a.py"]),
    "touched": ("touch src/a.py", []),
}


@pytest.fixture(autouse=True)
def every_index_is_large(monkeypatch):
    monkeypatch.setattr(checked_index, "_MANY_ENTRIES", 1)
    current_home().folder()


def prepared(root, script="true"):
    make_repository(root, FILES)
    sh(root, f"touch -t 202001010000 src/a.py lib/* .gitignore; sleep 0.02; git add -A; {script}")
    return root


def test_an_edit_that_keeps_size_and_time_is_seen(tmp_path, monkeypatch):
    roots = [prepared(tmp_path / name, script) for name, script in SETUPS.items()]
    monkeypatch.setattr(checked_index, "_SETTLED_NS", 10**9)
    time.sleep(1.05)
    before = [take(root) for root in roots]
    monkeypatch.delattr(index, "read")
    for root, then in zip(roots, before, strict=True):
        assert take(root) == then
        sh(root, "echo 'a = 2' > src/a.py; touch -t 202001010000 src/a.py")
        assert changed(root, then) == ["src/a.py"]


def test_a_new_index_is_not_remembered(tmp_path, monkeypatch):
    monkeypatch.setattr(checked_index, "_SETTLED_NS", 3600 * 10**9)
    monkeypatch.delattr(checked_index.Checked, "compare")
    root = prepared(tmp_path / "app")
    assert take(root) == take(root)


@pytest.mark.parametrize("edit", EDITS)
def test_changes_are_named(tmp_path, monkeypatch, edit):
    monkeypatch.setattr(checked_index, "_SETTLED_NS", 0)
    root, (script, paths) = prepared(tmp_path / "app"), EDITS[edit]
    before = take(root)
    sh(root, script)
    assert changed(root, before) == paths
