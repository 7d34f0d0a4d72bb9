"""What the guards keep between calls spares work, and never hides an edit."""

import os
import shutil
import time
from pathlib import Path

import pytest

from central_brain.core.home import Home
from central_brain.proof.guards import cache, last_answer, trees, watched
from central_brain.proof.rules.guards import files
from central_brain.proof.rules.languages.python import outline
from central_brain.workspace import fingerprint
from central_brain.workspace.fingerprint import checked_index
from tests.proof.project import Project

TEST = "".join(f"def test_{n}():\n    assert price({n}) == {n}\n" for n in range(40))


class CutOff(BaseException):
    pass


class Cached(Project):
    def __init__(self, root, home):
        super().__init__(root)
        self.home = Home(str(home), "")

    def answer(self):
        checkout = trees.Folder(os.environ, str(self.root))
        return last_answer.inspect(self.home, checkout, "name", lambda: self.baseline, self.texts.get)[0]

    def answer_after_a_scan(self):
        settled = fingerprint.scan(self.home, os.environ, str(self.root)).worktree.settled
        assert settled
        checkout, load = trees.Folder(os.environ, str(self.root)), lambda: self.baseline
        return last_answer.inspect(self.home, checkout, "name", load, self.texts.get, settled)[0]

    def entries(self):
        return list(Path(self.home.path(cache.FOLDER)).iterdir())


@pytest.fixture
def shop(tmp_path, monkeypatch):
    # Files would otherwise be too new for their times to be trusted.
    monkeypatch.setattr(watched, "_TICK_NS", 0)
    (tmp_path / "kept").mkdir()
    shop = Cached(tmp_path / "shop", tmp_path / "kept")
    for name in "abc":
        shop.edit(f"tests/test_{name}.py", "", TEST.replace("price", name))
    shop.edit("shop.py", "", "rate = 1\n")
    shop.edit(".gitignore", "", "conftest.py\n")
    shop.git("init", "-b", "main")
    shop.commit()
    shop.git("checkout", "-b", "work")
    shop.record("pytest")
    return shop


def calls_of(monkeypatch, owner, name, cut_off_at=None):
    real, calls = getattr(owner, name), []

    def counted(*arguments, **options):
        calls.append(arguments)
        if len(calls) == cut_off_at:
            raise CutOff
        return real(*arguments, **options)

    files._outline.cache_clear()
    monkeypatch.setattr(owner, name, counted)
    return calls


def test_a_second_call_reads_only_the_files_that_were_touched(shop, monkeypatch):
    shop.edit("tests/test_a.py", "== 7", "== 8")
    first = shop.answer()
    shop.edit("shop.py", "1", "2")
    reads = calls_of(monkeypatch, trees.Folder, "data")
    assert shop.answer() == first != []
    assert [path for _, path in reads] == ["shop.py"]


def test_a_comment_needs_no_outline(shop, monkeypatch):
    shop.edit("tests/test_a.py", "", "# Why\n")
    outlines = calls_of(monkeypatch, outline, "read")
    assert (shop.answer(), outlines) == ([], [])


@pytest.mark.parametrize(("old", "new"), [("", "def test_new():\n    assert 1\n"), ("== 7", "== 8")])
def test_calls_that_are_cut_off_add_up_to_an_answer(shop, monkeypatch, old, new):
    for name in "abc":
        shop.edit(f"tests/test_{name}.py", old, new)
    for _ in range(2):
        with monkeypatch.context() as patch, pytest.raises(CutOff):  # noqa: PT012
            calls_of(patch, outline, "read", cut_off_at=3)
            shop.answer()
    calls_of(monkeypatch, outline, "read", cut_off_at=3)
    answer = shop.answer()
    monkeypatch.undo()
    assert answer == shop.changes()


WEAKENINGS = [
    ("tests/test_a.py", "", None),
    ("tests/conftest.py", "", "collect_ignore = ['test_a.py']\n"),
    ("pytest.ini", "", "[pytest]\naddopts = -k nothing\n"),
    ("shop.py", "", "import pytest\npytest.skip()\n"),
    ("other.py", "", "import pytest\npytest.skip()\n"),
]


@pytest.mark.parametrize("edit", WEAKENINGS, ids=lambda edit: edit[0])
def test_an_edit_after_a_clean_answer_is_found(shop, edit):
    assert shop.answer() == []
    shop.edit(*edit)
    assert shop.answer() == shop.changes() != []


def test_an_edit_that_keeps_size_and_time_is_found(shop):
    path = shop.root / "tests/test_a.py"
    assert shop.answer() == []
    was = path.stat()
    while path.stat().st_ctime_ns == was.st_ctime_ns:
        path.write_text(TEST.replace("price", "a").replace("== 7", "== 8"))
        os.utime(path, ns=(was.st_atime_ns, was.st_mtime_ns))
    assert [change.test for change in shop.answer()] == ["test_7"]


def test_the_times_of_a_file_that_has_just_changed_are_not_trusted(shop, monkeypatch):
    monkeypatch.setattr(watched, "_TICK_NS", 10**15)
    shop.answer()
    reads = calls_of(monkeypatch, trees.Folder, "data")
    shop.answer()
    assert {"tests/test_a.py", "shop.py"} <= {path for _, path in reads}


def test_an_edit_is_excused_once_upstream_has_it_though_no_file_changed(shop):
    shop.edit("tests/test_a.py", "== 7", "== 8")
    assert shop.answer()
    shop.git("checkout", "main")
    shop.commit()
    shop.git("checkout", "-B", "work")
    shop.git("-c", "user.email=other@example.invalid", "fetch", ".", "main:refs/remotes/origin/main")
    shop.git("reflog", "expire", "--expire=all", "--all")
    shop.git("config", "user.email", "someone-else@example.invalid")
    assert shop.answer() == shop.changes() == []


def test_a_damaged_or_unusable_cache_changes_no_answer(shop):
    shop.edit("tests/test_a.py", "== 7", "== 8")
    expected = shop.answer()
    for path in shop.entries():
        path.write_bytes(path.read_bytes().replace(b"false", b"true").replace(b"test_7", b"test_9"))
    assert shop.answer() == expected
    for path in shop.entries():
        path.unlink()
    os.rmdir(shop.home.path(cache.FOLDER))
    Path(shop.home.path(cache.FOLDER)).touch()
    assert shop.answer() == expected
    shop.home = Home(shop.home.path("absent"), "")
    assert shop.answer() == expected
    assert not os.path.exists(shop.home.root)


def test_no_secret_is_kept(shop):
    token = "ghp_" + "aB3dE6gH9jK2" * 3
    shop.edit("tests/test_a.py", "a(7)", f"a('{token}')")
    shop.edit("tests/test_b.py", "", f"def test_new():\n    assert b('{token[:2]}' '{token[2:]}')\n")
    assert shop.answer()
    assert not any(token.encode() in path.read_bytes() for path in shop.entries())


def test_the_cache_is_bounded_and_other_rules_do_not_share_it(shop, monkeypatch):
    monkeypatch.setattr(cache, "_MOST_FILES", 8)
    kept = cache.Cache(shop.home)
    for number in range(30):
        kept.put(number, True)
        assert len(shop.entries()) <= 8
    assert kept.get(29)
    monkeypatch.setattr(cache, "_rules_version", lambda: "other")
    assert kept.get(29) is None


def test_an_edit_to_one_test_file_has_no_other_read_again(shop, monkeypatch):
    shop.answer()
    shop.edit("tests/test_a.py", "", "# Why\n")
    reads = calls_of(monkeypatch, trees.Folder, "data")
    assert shop.answer() == []
    assert {path for _, path in reads}.isdisjoint({"tests/test_b.py", "tests/test_c.py", "shop.py"})


@pytest.fixture
def scanned(shop, monkeypatch):
    """As a large repository, whose index is remembered. One test is a link to a file outside it."""
    monkeypatch.setattr(checked_index, "_MANY_ENTRIES", 1)
    monkeypatch.setattr(checked_index, "_SETTLED_NS", 0)
    (shop.root.parent / "linked.py").write_text(TEST)
    (shop.root / "tests/test_link.py").symlink_to("../../linked.py")
    time.sleep(0.02)
    shop.commit()
    shop.record("pytest")
    assert shop.answer_after_a_scan() == []
    return shop


def test_files_that_a_scan_vouches_for_are_neither_listed_nor_looked_at_again(scanned, monkeypatch):
    listings = calls_of(monkeypatch, trees.Folder, "listing")
    looks = calls_of(monkeypatch, watched.Watched, "_stamps")
    assert scanned.answer_after_a_scan() == []
    looked_at = {path for _, paths in looks for path in paths}
    assert "tests/test_link.py" in looked_at
    assert (listings, looked_at & {"tests/test_a.py", "shop.py"}) == ([], set())


@pytest.mark.parametrize("is_staged", [False, True])
@pytest.mark.parametrize("edit", [*WEAKENINGS, ("../linked.py", "== 7", "== 70")], ids=lambda edit: edit[0])
def test_a_scan_hides_no_edit(scanned, edit, is_staged):
    scanned.edit(*edit)
    if is_staged:
        time.sleep(0.02)
        scanned.git("add", "-A")
    assert scanned.answer_after_a_scan() == scanned.changes() != []


def test_a_folder_that_was_swapped_and_put_back_is_read_again(scanned):
    tests, aside = scanned.root / "tests", scanned.root.parent / "aside"
    tests.rename(aside)
    shutil.copytree(aside, tests, symlinks=True)
    scanned.edit("tests/test_a.py", "== 7", "== 70")
    assert scanned.answer_after_a_scan()
    shutil.rmtree(tests)
    aside.rename(tests)
    assert scanned.answer_after_a_scan() == []
