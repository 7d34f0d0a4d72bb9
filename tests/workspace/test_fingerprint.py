import json
import os
import shutil
import subprocess

import pytest

from central_brain.core.errors import BrainError
from central_brain.core.globs import matches
from central_brain.surfaces.caller import current_home
from central_brain.workspace.fingerprint import Outputs, scan
from tests.support import commit, git, make_repository, write

FILES = {"src/a.py": "a = 1\n", ".gitignore": "*.env\ndist/\n"} | {f"lib/{n}.py": f"{n}\n" for n in range(25)}


@pytest.fixture
def root(tmp_path):
    return make_repository(tmp_path / "app", FILES)


def sh(root, script):
    subprocess.run(["bash", "-ec", script], cwd=root, check=True, capture_output=True)


def take(root, *watch, **options):
    return scan(current_home(), os.environ, str(root)).fingerprint(watch, **options)


def changed(root, before, *watch):
    now = scan(current_home(), os.environ, str(root))
    paths = now.changed_since(before.manifest, watch)
    assert (now.fingerprint(watch).digest == before.digest) == (paths == [])
    return paths


@pytest.mark.parametrize(
    "script",
    [
        "git add -A",
        "git add -N .",
        "git add -A; git commit -m one; git commit --amend -m two",
        "git add -A; git commit -m one; git reset --soft HEAD~",
        "touch src/a.py lib/*",
        "git stash -u; git stash pop",
        "git rm --cached lib/2.py",
        "git update-index --index-version 4",
        "git update-index --split-index",
        "git worktree add inside",
        "mkdir src/__pycache__; touch src/__pycache__/a.pyc .DS_Store; git add -A",
        "echo secret > local.env; mkfifo pipe",
    ],
)
def test_the_same_content_has_the_same_digest(root, script):
    sh(root, "echo b > src/a.py; echo new > new.py; : > empty; ln -s nowhere link; rm lib/1.py")
    before = take(root)
    sh(root, script)
    assert changed(root, before) == []
    after = take(root)
    write(root, {"lib/3.py": "x"})
    assert changed(root, after) == ["lib/3.py"]


@pytest.mark.parametrize(
    "script",
    [
        "true",
        "git config core.trustctime false; git config core.checkStat minimal",
        "git config core.ignoreStat true",
        "git config core.fsmonitor 'printf \"token\\0\"; true'; git status; git status",
        "git update-index --assume-unchanged src/a.py",
        "git update-index --skip-worktree src/a.py",
        "git sparse-checkout set --sparse-index src",
    ],
)
def test_an_edit_that_keeps_size_and_time_is_seen(root, script):
    sh(root, f"touch -t 202001010000 src/a.py; git add -A; {script}")
    before = take(root)
    sh(root, "echo 'a = 2' > src/a.py; touch -t 202001010000 src/a.py; git add lib/1.py || true")
    assert changed(root, before) == ["src/a.py"]


@pytest.mark.parametrize(
    ("script", "paths"),
    [
        ("rm src/a.py", ["src/a.py"]),
        ("git update-index --skip-worktree src/a.py; rm src/a.py", ["src/a.py"]),
        ("git sparse-checkout set lib", ["src/a.py"]),
        ("git mv src/a.py b.py; git commit -m move", ["b.py", "src/a.py"]),
        ("git config core.fileMode false; chmod +x src/a.py", ["src/a.py"]),
        ("rm src/a.py; mkfifo src/a.py", ["src/a.py"]),
        ("rm src/a.py; mkdir src/a.py; touch src/a.py/b", ["src/a.py", "src/a.py/b"]),
        ("mv src ../moved; ln -s ../moved src", ["src", "src/a.py"]),
    ],
)
def test_changes_are_named(root, script, paths):
    before = take(root)
    sh(root, script)
    assert changed(root, before) == paths


def test_a_stashed_fix_is_a_change(root):
    write(root, {"src/a.py": "fixed\n"})
    before = take(root)
    git(root, "stash")
    assert changed(root, before) == ["src/a.py"]


def test_a_conflicted_file_counts_as_it_is_on_disk(root):
    sh(root, "git switch -c b; echo b > src/a.py; git commit -am b; git switch main; echo c > src/a.py")
    sh(root, "git commit -am c; git merge b || true")
    before = take(root)
    write(root, {"src/a.py": "resolved\n"})
    assert changed(root, before) == ["src/a.py"]
    resolved = take(root)
    commit(root)
    assert changed(root, resolved) == []


def test_another_worktree_with_the_same_content_is_equal(root):
    git(root, "worktree", "add", "../other")
    assert take(root.parent / "other").digest == take(root).digest


@pytest.mark.parametrize(
    "add", ["git -c protocol.file.allow=always submodule add ../inner", "git clone ../inner"]
)
def test_files_in_inner_repositories_count(root, add):
    make_repository(root.parent / "inner", {"x.py": "1\n"})
    sh(root, f"{add}; git config diff.ignoreSubmodules all; echo 2 > inner/x.py")
    before = take(root)
    sh(root, "git -C inner commit -am two; git add -A; git commit --allow-empty -m inner")
    assert changed(root, before) == []
    write(root, {"inner/x.py": "3\n"})
    assert changed(root, before) == ["inner/x.py"]


def test_links_are_not_followed(root):
    sh(root, "mkdir ../out; echo 1 > ../out/x; ln -s ../out link")
    before = take(root, "link", "link/x", "../out")
    sh(root, "echo 2 > ../out/x")
    assert changed(root, before, "link", "link/x", "../out") == []
    sh(root, "rm link; ln -s other link")
    assert changed(root, before, "link") == ["link"]


def test_odd_names_survive_a_commit_and_json(root):
    names = ["a b", "new\nline", '"quoted"', "-dash", ":(top)*", "tab\t", "缓存"]
    names += [os.fsdecode(b"\xff")] if os.uname().sysname == "Linux" else []
    write(root, dict.fromkeys(names, "1"))
    before = take(root)
    sh(root, "git add -A; git commit -m odd")
    assert changed(root, before) == []
    write(root, dict.fromkeys(names, "2"))
    assert json.loads(json.dumps(changed(root, before))) == sorted(names)


@pytest.mark.parametrize("setting", ["git config core.autocrlf true", "echo '* text=auto' > .gitattributes"])
def test_a_commit_that_converts_line_endings_is_no_change(root, setting):
    sh(root, rf"printf 'a\r\n' > old; git add old; git commit -m old; {setting}")
    sh(root, r"printf 'b\r\n' | tee old new src/a.py")
    before = take(root)
    commit(root)
    assert changed(root, before) == []
    sh(root, "touch old new src/a.py")
    assert changed(root, before) == []


@pytest.mark.parametrize("algorithm", ["sha1", "sha256"])
def test_a_repository_needs_no_commit(tmp_path, algorithm):
    sh(tmp_path, f"git init --object-format={algorithm} new")
    root = tmp_path / "new"
    assert take(root) is None
    write(root, FILES)
    before = take(root)
    commit(root)
    assert changed(root, before) == []


def test_a_subfolder_is_scanned_alone(root):
    write(root, {"lib/2.py": "two"})
    before = take(root / "lib")
    write(root, {"lib/1.py": "x", "src/a.py": "x"})
    commit(root)
    assert changed(root / "lib", before) == ["1.py"]


def test_outside_a_repository_only_watched_files_count_and_git_is_not_needed(root, monkeypatch):
    shutil.rmtree(root / ".git")
    monkeypatch.setenv("PATH", "")
    assert take(root) is None
    before = take(root, "src")
    write(root, {"src/b.py": "", "lib/1.py": "x", "src/node_modules/x.js": ""})
    assert changed(root, before, "src") == ["src/b.py"]


def test_watch_covers_the_ignored_files_that_it_names(root):
    watch = ("lib", "*.env", "dist/**")
    write(root, {"dist/a.js": "1"})
    before = take(root, *watch)
    write(root, {"local.env": "", "src/a.py": "x"})
    shutil.rmtree(root / "dist")
    assert changed(root, before, *watch) == ["dist/a.js", "local.env"]


def test_the_ledger_does_not_count(root, monkeypatch):
    monkeypatch.setenv("BRAIN_HOME", str(root / "brain"))
    before = take(root)
    write(root, {"brain/brain.db": "x"})
    assert changed(root, before) == []


def test_what_a_check_writes_is_exempt_only_while_untracked(root):
    write(root, {"old.log": "1", "gone.txt": "1", "draft.py": "1"})
    before = scan(current_home(), os.environ, str(root))
    sh(root, "echo 2 | tee old.log draft.py report.xml src/a.py; rm gone.txt")
    after = scan(current_home(), os.environ, str(root))
    entries, source = after.written_since(before)
    written = Outputs(entries)
    assert (sorted(written.versions), source) == (["gone.txt", "old.log", "report.xml"], ["draft.py"])
    assert after.changed_since(before.fingerprint().manifest, ignore=written) == ["draft.py", "src/a.py"]
    git(root, "add", "report.xml")
    assert take(root, ignore=written).files == after.fingerprint(ignore=written).files + 1


@pytest.mark.parametrize("script", ["true", "git sparse-checkout set --sparse-index src"])
def test_a_scan_writes_nothing_in_the_repository(root, script):
    sh(root, f"{script}; echo 1 > src/new; git add src/new; echo 2 | tee src/a.py other")

    def contents():
        return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}

    before = contents()
    take(root)
    assert contents() == before


def test_a_lost_tree_or_bad_manifest_cannot_tell(root, tmp_path):
    other = scan(current_home(), os.environ, str(make_repository(tmp_path / "other", {"a": "1"})))
    assert other.changed_since(take(root).manifest) is None
    assert other.changed_since("nonsense") is None


def test_a_broken_index_is_a_clear_error(root):
    (root / ".git/index").write_text("broken")
    with pytest.raises(BrainError, match="index file smaller than expected"):
        take(root)


@pytest.mark.parametrize(
    ("pattern", "inside", "outside"),
    [
        ("./src/", "src/x/a.py", "src2/a.py"),
        ("*.py", "a.py", "src/a.py"),
        ("**/*.py", "a.py", "a.pyi"),
        ("api/**", "api/v1/a", "apis/a"),
        ("a/**/b?", "a/x/y/b1", "a/b"),
        ("app/[id].ts", "app/[id].ts", "app/i.ts"),
    ],
)
def test_patterns_start_at_the_root(pattern, inside, outside):
    assert matches(inside, [pattern])
    assert not matches(outside, [pattern])
