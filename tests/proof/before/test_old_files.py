"""The state from before: what is kept at lock, and the files that are rebuilt from it."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from central_brain.core.errors import BrainError
from central_brain.proof import before
from central_brain.proof.before import listings, store
from central_brain.proof.guards.trees import digest
from central_brain.surfaces.caller import from_shell
from central_brain.workspace import fingerprint
from tests.proof.before.support import capture, everything, old_files
from tests.support import commit, git, make_repository, write

LINES = "".join(f"line {number}\n" for number in range(20))


def kept():
    return Path(from_shell().home.path("before"))


def earlier(root, state):
    old = old_files(root, state)
    return {path: old.read(path) for path in old.changed}


def prune(repo):
    git(repo, "reflog", "expire", "--expire=now", "--all")
    git(repo, "gc", "-q", "--prune=now")


def test_uncommitted_files_count_as_before_and_the_repository_is_untouched(repo):
    write(repo, {"gone.py": "gone", "edited.py": "committed", "same.py": "same"})
    commit(repo)
    write(repo, {"edited.py": "at lock", "untracked é.py": "untracked", "staged.py": "staged"})
    git(repo, "add", "staged.py")
    untouched = everything(repo)
    state = capture(repo)
    assert earlier(repo, state) == {}
    assert everything(repo) == untouched
    write(repo, {"edited.py": "today", "untracked é.py": "today", "new.py": "new", "README.md": "today"})
    (repo / "gone.py").unlink()
    commit(repo)
    assert earlier(repo, state) == {
        "README.md": b"# Shop\n",
        "edited.py": b"at lock",
        "gone.py": b"gone",
        "new.py": None,
        "untracked é.py": b"untracked",
    }
    old = old_files(repo, state)
    assert (old.read("same.py"), old.head, old.branch) == (b"same", git(repo, "rev-parse", "HEAD"), "main")


def test_only_what_git_lacks_is_kept_for_the_owner_alone_and_the_document_holds_none_of_it(repo):
    write(repo, {"secret.py": "uncommitted words", ".gitignore": ".env\n", ".env": "ignored words"})
    state = capture(repo)
    (file,) = kept().iterdir()
    assert (kept().stat().st_mode & 0o777, file.stat().st_mode & 0o777) == (0o700, 0o600)
    assert b"uncommitted words" in file.read_bytes()
    assert b"# Shop" not in file.read_bytes()
    assert b"ignored words" not in file.read_bytes()
    assert not any(word in json.dumps(state) for word in ("secret", "words", str(repo)))


def test_on_another_machine_the_commit_serves_only_if_nothing_was_uncommitted(repo):
    clean = capture(repo)
    write(repo, {"README.md": "at lock"})
    dirty = capture(repo)
    shutil.rmtree(kept())
    assert earlier(repo, clean) == {"README.md": b"# Shop\n"}
    with pytest.raises(before.Unavailable, match="uncommitted"):
        old_files(repo, dirty)
    with pytest.raises(before.Unavailable, match="does not have the commit"):
        old_files(repo, clean | {"commit": "1" * 40})


def test_a_pruned_commit_is_missed_only_if_a_changed_file_went_with_it(repo):
    write(repo, {"a.py": "first"})
    commit(repo)
    state = capture(repo)
    write(repo, {"README.md": "today"})
    git(repo, "commit", "-qa", "--amend", "-m", "Other")
    prune(repo)
    assert earlier(repo, state) == {"README.md": b"# Shop\n"}
    write(repo, {"a.py": "second"})
    git(repo, "commit", "-qa", "--amend", "-m", "Other")
    prune(repo)
    with pytest.raises(before.Unavailable, match=r"a\.py is gone"):
        old_files(repo, state)


@pytest.mark.parametrize("in_git", [False, True])
def test_a_folder_with_no_commit_is_kept_whole_without_its_dependencies(tmp_path, in_git):
    root = tmp_path / "plain"
    write(root, {"a.py": "old", "node_modules/x/index.js": "old", "env/pyvenv.cfg": "", "env/x.py": "old"})
    if in_git:
        git(root, "init", "-q")
    state = capture(root)
    write(root, {"a.py": "new", "b.py": "new", "node_modules/x/index.js": "new", "env/x.py": "new"})
    assert (state["commit"], state["problem"]) == (None, None)
    assert earlier(root, state) == {"a.py": b"old", "b.py": None}


def test_a_huge_untracked_file_is_not_kept_and_is_missed_only_if_it_changes(repo):
    with open(repo / "data.bin", "wb") as file:
        file.truncate(store.LARGEST_FILE + 1)
    state = capture(repo)
    assert sum(file.stat().st_size for file in kept().iterdir()) < 5000
    assert earlier(repo, state) == {}
    write(repo, {"data.bin": "other"})
    with pytest.raises(before.Unavailable, match=r"data\.bin .* too large"):
        old_files(repo, state)


def test_a_lock_that_can_keep_nothing_says_why_and_falls_back_on_a_clean_commit(repo):
    write(from_shell().home.folder(), {"before": "not a folder"})
    clean = capture(repo)
    write(repo, {"README.md": "today"})
    assert earlier(repo, clean) == {"README.md": b"# Shop\n"}
    with pytest.raises(before.Unavailable, match="could not be kept"):
        old_files(repo, capture(repo))
    (repo / ".git/HEAD").write_text("damaged")
    assert "git said" in capture(repo)["problem"]


def test_a_damaged_store_is_never_read_as_no_change(repo):
    write(repo, {"a.py": "at lock"})
    state = capture(repo)
    write(repo, {"a.py": "today"})
    (file,) = kept().iterdir()
    file.write_bytes(file.read_bytes().replace(b"at lock", b"at luck"))
    with pytest.raises(before.Unavailable, match="damaged"):
        old_files(repo, state)


def test_an_edit_to_gitignore_changes_no_other_file(repo):
    write(repo, {".gitignore": "_version.py\n", "_version.py": "1", "notes.py": "mine"})
    time.sleep(0.02)
    state = capture(repo)
    write(repo, {".gitignore": "notes.py\n"})
    assert list(earlier(repo, state)) == [".gitignore"]


def test_old_files_have_the_line_endings_of_a_checkout(repo):
    write(repo, {".gitattributes": "*.bat text eol=crlf\n", "sub/run.bat": "old\r\n"})
    commit(repo)
    state, inner = capture(repo), capture(repo / "sub")
    write(repo, {"sub/run.bat": "new\r\n"})
    assert earlier(repo, state) == {"sub/run.bat": b"old\r\n"}
    assert earlier(repo / "sub", inner) == {"run.bat": b"old\r\n"}


def test_files_outside_a_sparse_checkout_are_not_deleted(repo):
    write(repo, {"in/a.py": "a", "out/b.py": "b"})
    commit(repo)
    git(repo, "sparse-checkout", "set", "in")
    assert earlier(repo, before.at_commit(from_shell(), str(repo), "HEAD")) == {}


class TestUpstream:
    @pytest.fixture
    def origin(self, tmp_path):
        folder = make_repository(
            tmp_path / "origin", {"both.py": LINES, "theirs.py": "old", "ours.py": "old"}
        )
        git(folder, "config", "user.email", "other@example.invalid")
        git(folder, "config", "receive.denyCurrentBranch", "updateInstead")
        return folder

    @pytest.fixture
    def clone(self, origin, tmp_path):
        git(tmp_path, "clone", "-q", origin, "clone")
        return tmp_path / "clone"

    @pytest.mark.parametrize("way", ["--rebase", "--no-rebase"])
    def test_what_arrives_counts_as_before(self, origin, clone, way):
        write(clone, {"both.py": LINES.replace("line 1\n", "at lock\n")})
        state = capture(clone)
        write(clone, {"ours.py": "new"})
        commit(clone)
        write(origin, {"theirs.py": "new", "added.py": "new", "both.py": LINES.replace("line 18", "theirs")})
        commit(origin)
        git(clone, "fetch", "-q")
        assert earlier(clone, state) == {"ours.py": b"old"}
        git(clone, "pull", "-q", way, "--no-edit")
        assert earlier(clone, state) == {"ours.py": b"old"}
        merged = (clone / "both.py").read_bytes()
        write(clone, {"both.py": "today", "theirs.py": "today"})
        assert earlier(clone, state) == {"ours.py": b"old", "both.py": merged, "theirs.py": b"new"}

    def test_work_that_was_pushed_is_still_the_work(self, origin, clone):
        state = capture(clone)
        write(clone, {"ours.py": "new"})
        commit(clone)
        git(clone, "push", "-q")
        write(origin, {"theirs.py": "new"})
        commit(origin)
        git(clone, "pull", "-q")
        assert earlier(clone, state) == {"ours.py": b"old"}

    def test_a_conflict_with_the_state_at_lock_is_not_guessed_at(self, origin, clone):
        write(clone, {"theirs.py": "at lock"})
        state = capture(clone)
        write(origin, {"theirs.py": "new"})
        commit(origin)
        git(clone, "fetch", "-q")
        git(clone, "reset", "-q", "--hard", "origin/main")
        with pytest.raises(before.Unavailable, match="conflicts"):
            old_files(clone, state)

    def test_a_base_that_has_moved_on_means_where_the_work_branched(self, origin, clone):
        write(clone, {"ours.py": "new"})
        commit(clone)
        write(origin, {"theirs.py": "new"})
        commit(origin)
        git(clone, "fetch", "-q")
        state = before.at_commit(from_shell(), str(clone), "origin/main")
        assert earlier(clone, state) == {"ours.py": b"old"}

    def test_a_since_predates_the_branch_only_below_its_merge_base(self, origin, clone):
        write(origin, {"theirs.py": "new"})
        commit(origin)
        git(clone, "pull", "-q")
        git(clone, "switch", "-qc", "work")
        write(clone, {"ours.py": "new"})
        commit(clone)
        call, root = from_shell(), str(clone)
        states = [before.at_commit(call, root, ref) for ref in ("HEAD", "HEAD~1", "HEAD~2")]
        assert [before.predates_branch(call, root, state) for state in states] == [False, False, True]
        assert list(earlier(clone, states[2])) == ["ours.py", "theirs.py"]


@pytest.mark.parametrize("ref", ["nothing", "--all", "HEAD:README.md", ""])
def test_an_unknown_ref_is_invalid_input(repo, ref):
    with pytest.raises(BrainError, match="knows no commit"):
        before.at_commit(from_shell(), str(repo), ref)


def test_a_guarded_file_is_kept_only_under_its_own_digest(repo):
    write(repo, {"test_a.py": "a", "test_b.py": "b"})
    versions = {"test_a.py": digest(b"a"), "test_b.py": digest(b"other"), "gone.py": digest(b"gone")}
    before.keep_guarded(from_shell(), str(repo), versions)
    found = [before.guarded_bytes(from_shell(), each) for each in (*versions.values(), "../config.toml")]
    assert found == [b"a", None, None, None]


def test_a_sweep_removes_only_what_has_long_been_unused(repo):
    write(repo, {"a": "a", "b": "b"})
    used, _ = capture(repo), capture(repo)
    before.keep_guarded(from_shell(), str(repo), {"a": digest(b"a"), "b": digest(b"b")})
    for file in kept().iterdir():
        os.utime(file, (0, time.time() - 8 * 86400))
    recent = capture(repo)
    before.sweep(from_shell(), [used], [digest(b"a")])
    before.sweep(from_shell(), [], [])
    assert {file.name.partition("-")[2] for file in kept().iterdir()} == {
        used["kept"],
        recent["kept"],
        digest(b"a"),
    }


STATES = {
    "edited": "echo 2 > a.py; chmod +x sub/b.py; echo 1 > new.py",
    "staged": "echo 2 > a.py; git mv sub/b.py sub/c.py; git add -A; echo 3 > a.py",
    "untracked again": "git rm -q --cached a.py sub/b.py; rm a.py",
    "committed": "git rm -q a.py; echo 2 > sub/b.py; git commit -qam More; git checkout -q HEAD^ -- sub/b.py",
    "intended": "echo 1 > sub/new.py; git add -N sub/new.py",
    "conflicted": "git checkout -qb side; echo 2 > sub/b.py; git commit -qam Side; git checkout -q main; "
    "echo 3 > sub/b.py; git commit -qam Main; ! git merge -q side",
    "a folder for a file": "rm sub/b.py; mkdir sub/b.py; echo 1 > sub/b.py/c.py",
    "a repository inside": "git init -q sub/inner; echo 1 > sub/inner/c.py; git -C sub/inner add c.py",
    "dependencies": "mkdir sub/node_modules; echo 1 > sub/node_modules/c.js",
}


@pytest.mark.parametrize("folder", ["", "sub"])
@pytest.mark.parametrize("script", STATES.values(), ids=STATES)
def test_a_scan_gives_the_files_that_git_lists_for_a_commit(repo, script, folder, monkeypatch):
    write(repo, {"a.py": "1", "sub/b.py": "1", "sub/same.py": "1", "sub/__pycache__/b.pyc": "1"})
    commit(repo)
    call, root, start = from_shell(), str(repo / folder).rstrip("/"), git(repo, "rev-parse", "HEAD")
    subprocess.run(["sh", "-ec", script], cwd=repo, check=True, capture_output=True)
    scanned = fingerprint.scan(call.home, call.env, root).worktree
    today, listed = listings.today(call, root), listings.committed(call.env, root, start)
    monkeypatch.delattr(listings, "committed")
    monkeypatch.delattr(fingerprint.repository, "read")
    shared = listings.today(call, root, scanned)
    assert shared[:4] == today[:4]
    assert listings.committed_beside(call.env, root, start, shared) == listed


def test_committed_bytecode_is_no_change(repo):
    write(repo, {"old.pyc": "1"})
    commit(repo)
    git(repo, "init", "-q", "inner")
    git(repo / "inner", "commit", "-q", "--allow-empty", "-m", "Start")
    assert earlier(repo, before.at_commit(from_shell(), str(repo), "HEAD")) == {}
