"""Large files are read in pieces and once, and get the version that git would give them."""

import os
import shutil
import time

import pytest

from central_brain.surfaces.caller import current_home
from central_brain.workspace.fingerprint import disk, hashes, repository
from tests.proof.before.support import everything
from tests.support import commit, git, make_repository, needs_lfs, use_lfs, write
from tests.workspace.test_fingerprint import FILES, changed, sh, take

CONTENTS = {
    "lf": b"a\nb\n",
    "crlf": b"a\r\nb\r\n",
    "binary": b"a\r\n" * 10 + b"\0",
    "id": b"$Id: 1 $\n",
    "long": b"a\r\n" * 1000,
    "empty": b"",
    "pointer": b"version https://git-lfs.github.com/spec/v1\noid sha256:%s\nsize 1\n" % (b"a" * 64),
}


@pytest.fixture
def root(tmp_path, monkeypatch):
    for name, value in (("_WORTH_KEEPING", 1), ("_TICK_NS", -(10**9)), ("_COARSE_TICK_NS", -(10**9))):
        monkeypatch.setattr(hashes, name, value)
    monkeypatch.setattr(disk, "_PIECE", 7)
    current_home().folder()
    root = make_repository(tmp_path / "app", FILES)
    write(root, {"big.bin": "1" * 2000})
    return root


@pytest.fixture
def read(monkeypatch):
    """The names of the files that are opened."""
    names, opened = [], disk.opened
    monkeypatch.setattr(disk, "opened", lambda path: names.append(os.path.basename(path)) or opened(path))
    return names


def assert_a_commit_changes_nothing(root):
    for name, data in CONTENTS.items():
        (root / f"{name}.bin").write_bytes(data)
    untouched = everything(root)
    before = take(root)
    assert everything(root) == untouched
    commit(root)
    assert changed(root, before) == []
    sh(root, "touch *.bin")
    assert changed(root, before) == []


@pytest.mark.parametrize(
    ("attributes", "autocrlf"),
    [
        ("", "false"),
        ("", "input"),
        ("text", "false"),
        ("text=auto eol=lf", "false"),
        ("eol=crlf", "false"),
        ("crlf", "false"),
        ("binary", "true"),
        ("ident", "false"),
        ("filter=upper", "false"),
        ("filter=undefined", "false"),
    ],
)
def test_a_version_is_the_one_that_git_commits(root, attributes, autocrlf):
    take(root)
    sh(root, f"git config core.autocrlf {autocrlf}; git config filter.upper.clean 'tr a-z1 A-Z2'")
    write(root, {".gitattributes": f"*.bin {attributes}\n"})
    assert_a_commit_changes_nothing(root)


@needs_lfs
def test_with_lfs_nothing_is_written_and_a_commit_is_no_change(root):
    use_lfs(root, "*.bin")
    assert_a_commit_changes_nothing(root)
    assert git(root, "show", "HEAD:big.bin").startswith("version https://git-lfs")
    before = take(root)
    write(root, {"big.bin": "2" * 2000, "lf.bin": "small"})
    untouched = everything(root)
    assert changed(root, before) == ["big.bin", "lf.bin"]
    assert everything(root) == untouched


@pytest.mark.parametrize("attributes", ["", "text=auto", pytest.param("filter=lfs", marks=needs_lfs)])
def test_git_is_not_given_a_binary_file_to_hold(root, monkeypatch, attributes):
    use_lfs(root, "none")
    write(root, {".gitattributes": f"*.bin {attributes}\n"})
    (root / "big.bin").write_bytes(b"\r\n" * 1000 + b"\0")
    monkeypatch.delattr(repository, "_converted")
    assert take(root)


@pytest.mark.parametrize("in_git", [True, False])
def test_an_unchanged_file_is_read_once(root, read, in_git):
    if not in_git:
        shutil.rmtree(root / ".git")
    assert take(root, "*.bin") == take(root, "*.bin")
    assert read.count("big.bin") == 1


@pytest.mark.parametrize("edit", ["tr 1 2 < ../old 1<> big.bin", "tr 1 2 < ../old > new; mv new big.bin"])
def test_an_edit_that_keeps_size_and_time_is_seen(root, edit):
    time.sleep(0.02)
    before = take(root)
    sh(root, f"cp -p big.bin ../old; {edit}; touch -r ../old big.bin")
    assert changed(root, before) == ["big.bin"]


def test_a_file_that_was_only_just_written_is_read_again(root, read, monkeypatch):
    for name in ("_TICK_NS", "_COARSE_TICK_NS"):
        monkeypatch.setattr(hashes, name, 3600 * 10**9)
    assert take(root) == take(root)
    assert read.count("big.bin") == 2


def test_a_scan_that_is_cut_short_keeps_what_it_read(root, read, monkeypatch):
    write(root, {"later.bin": "1"})
    monkeypatch.setattr(hashes, "_SECONDS_UNSAVED", -1)
    opened = disk.opened
    with monkeypatch.context() as patch:
        patch.setattr(disk, "opened", lambda path: 1 / 0 if "later" in path[-9:] else opened(path))
        with pytest.raises(ZeroDivisionError):
            take(root)
    take(root)
    assert read.count("big.bin") == 1


@pytest.mark.parametrize("damage", ["version", "cut", "empty"])
def test_a_damaged_cache_is_not_believed(root, tmp_path, damage):
    before, blob = take(root), git(root, "hash-object", "big.bin").strip().encode()
    (name,) = os.listdir(current_home().path("hashes"))
    cache = tmp_path / current_home().path("hashes", name)
    data = cache.read_bytes()
    assert blob in data
    cache.write_bytes({"version": data.replace(blob, b"0" * 40), "cut": data[:-9], "empty": b""}[damage])
    assert take(root) == before


def test_a_home_that_is_absent_or_cannot_be_written_is_left_so(root, tmp_path, monkeypatch):
    before = take(root)
    monkeypatch.setenv("BRAIN_HOME", str(tmp_path / "absent"))
    assert take(root) == before
    assert not (tmp_path / "absent").exists()
    write(tmp_path, {"absent/hashes": "a file is in the way"})
    assert take(root) == before
