"""Large files are neither held in memory nor copied without need."""

import shutil
from pathlib import Path

import pytest

from central_brain.proof import before
from central_brain.proof.before import copying, files, listings, store
from central_brain.proof.guards import trees
from central_brain.surfaces.caller import from_shell
from tests.proof.before.support import capture, everything, old_files, scratch
from tests.support import commit, make_repository, needs_lfs, use_lfs, write

OLD, NEW = "1" * 3000, "2" * 3000


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "LARGEST_FILE", 2000)
    monkeypatch.setattr(trees, "_LARGEST_READ", 2000)
    monkeypatch.setattr(copying, "_LARGEST_UNASKED", 2000)
    monkeypatch.setattr(files, "_share_blocks", lambda *_: False)
    content = listings.content

    def small(path):
        assert not path.endswith("big.bin")
        return content(path)

    monkeypatch.setattr(listings, "content", small)
    return make_repository(tmp_path / "app", {"a.py": "1"})


@pytest.mark.parametrize("in_lfs", [False, pytest.param(True, marks=needs_lfs)])
def test_an_earlier_large_file_goes_straight_into_the_copy(root, in_lfs):
    if in_lfs:
        use_lfs(root, "*.bin")
    write(root, {"big.bin": OLD, "small.bin": "old"})
    commit(root)
    shutil.rmtree(root / ".git/hooks", ignore_errors=True)
    write(root, {"a.py": "2"})
    state, guarded = capture(root), trees.Folder({}, str(root)).data("big.bin")
    write(root, {"big.bin": NEW, "small.bin": "new"})
    untouched, old = everything(root), old_files(root, state)
    assert (old.changed, old.read("small.bin")) == (["big.bin", "small.bin"], b"old")
    assert len(old.read("big.bin")) < 100
    assert old.read("big.bin") != old.stand_in_today("big.bin")
    assert before.Earlier(from_shell(), str(root), state).tree.data("big.bin") == guarded
    with scratch(root, old.changed) as copy:
        copy.add_large_files()
        copy.put_old(old, old.changed)
        assert Path(copy.root, "big.bin").read_text() == OLD
        copy.restore(old.changed)
        assert Path(copy.root, "big.bin").read_text() == NEW
    assert everything(root) == untouched


@pytest.mark.parametrize("files_without_workers", [0, 1000])
def test_a_large_file_is_put_off_unless_it_is_a_dependency(root, monkeypatch, files_without_workers):
    monkeypatch.setattr(copying, "_FILES_WITHOUT_WORKERS", files_without_workers)
    monkeypatch.setattr(files, "LARGEST_TEXT", 100)
    write(root, {"data/big.bin": OLD, "node_modules/tool/big.bin": OLD})
    with scratch(root) as copy:
        copy.restore(["data/big.bin"])
        assert Path(copy.root, "node_modules/tool/big.bin").exists()
        assert not Path(copy.root, "data/big.bin").exists()
        copy.add_large_files()
        assert Path(copy.root, "data/big.bin").read_text() == OLD
