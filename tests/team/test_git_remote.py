"""The log as commits: what it leaves alone, what others may push to it, and a mirror that heals."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from central_brain.core.errors import BrainError
from central_brain.team.remotes import git_commits, git_mirror
from central_brain.team.remotes.git import GitRemote, forget, ref_of
from central_brain.team.remotes.interface import PAGE_BYTES, Batch, Rewritten, Unavailable
from tests.support import commit, git, write
from tests.team.logs import batch, everything, names

REF = "refs/brain/project"


@pytest.fixture
def first(git_server):
    return git_server.open("first")


def mirrors(git_server, person="first"):
    return [path for path in Path(git_server.home(person).root, "mirrors").iterdir() if path.is_dir()]


def contents(folder):
    return {
        path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in folder.rglob("*")
    }


def push_by_hand(origin, *entries, parents=(REF,)):
    """A commit on the ref whose tree has these files, each a name and its bytes."""

    def run(*words, stdin):
        return subprocess.check_output(["git", *words], cwd=origin, input=stdin).decode().strip()

    listing = "".join(
        f"100644 blob {run('hash-object', '-w', '--stdin', stdin=data)}\t{name}\n" for name, data in entries
    )
    tree = run("mktree", stdin=listing.encode())
    made = git(
        origin, "commit-tree", "-m", "By hand", *(word for each in parents for word in ("-p", each)), tree
    )
    git(origin, "update-ref", REF, made)
    return made


@pytest.fixture
def started(monkeypatch):
    """The git commands that are started from now on."""
    commands, start = [], subprocess.Popen

    def noting(words, **options):
        if words[0] == "git":
            commands.append(words[4] if "-C" in words else words[1])
        return start(words, **options)

    monkeypatch.setattr(subprocess, "Popen", noting)
    return commands


def test_the_users_repository_is_unchanged_and_none_of_their_hooks_run(git_server, tmp_path, monkeypatch):
    checkout, second = git_server.checkout("first"), git_server.open("second")
    git(git_server.origin, "tag", "v1")
    before_sharing = git(git_server.origin, "for-each-ref")
    for hooks in (checkout / ".git/hooks", tmp_path / "global", tmp_path / "template/hooks"):
        for name in ("pre-push", "reference-transaction", "pre-auto-gc", "pre-receive"):
            write(hooks, {name: f"#!/bin/sh\ntouch {tmp_path}/ran\n"})
            (hooks / name).chmod(0o755)
    for setting in (
        ("core.hooksPath", tmp_path / "global"),
        ("init.templateDir", tmp_path / "template"),
        ("push.gpgSign", "true"),
        ("commit.gpgSign", "true"),
        ("push.followTags", "true"),
    ):
        git(checkout, "config", "--global", *setting)
    git(checkout, "config", "remote.origin.mirror", "true")
    before = contents(checkout)
    with monkeypatch.context() as as_in_a_hook:
        for name, path in (("DIR", ""), ("INDEX_FILE", "index"), ("OBJECT_DIRECTORY", "objects")):
            as_in_a_hook.setenv(f"GIT_{name}", str(checkout / ".git" / path))
        first = git_server.open("first")
    first.append([batch("a")], None)
    second.append([batch("b")], None)
    assert names(everything(first)) == ["a", "b"]
    assert contents(checkout) == before
    assert not (tmp_path / "ran").exists()
    assert git(git_server.origin, "for-each-ref", "refs/heads", "refs/tags") == before_sharing
    (mirror,) = mirrors(git_server)
    assert git(mirror, "for-each-ref", "--format=%(refname)") == git_mirror.TIP
    assert git(mirror, "rev-list", "--all", "--count") == "2"
    assert mirror.stat().st_mode & 0o077 == 0


def test_a_commit_holds_one_batch_and_nothing_about_its_machine(git_server, first, tmp_path):
    first.append([batch("a"), batch("b")], None)
    assert git(git_server.origin, "ls-tree", "--name-only", REF) == "batch.jsonl"
    assert '"a"' not in git(git_server.origin, "show", f"{REF}:batch.jsonl")
    assert git(git_server.origin, "log", "-1", "--format=%an %ce", REF) == (
        "Central Brain brain@central-brain.invalid"
    )
    assert str(tmp_path) not in git_server.dump()
    assert git(git_server.origin, "fsck", "--strict") == ""


def test_a_record_of_two_lines_is_refused(first):
    with pytest.raises(BrainError, match="one line"):
        first.append([Batch("{\n}", [])], None)


def test_each_folder_of_a_repository_has_its_own_log(git_server):
    folders = ["", "api", "API", "api/v2", "api-v2", "a b..c.lock", "日本"]
    checkout, home = str(git_server.checkout("first")), git_server.home("first")
    remotes = {inner: GitRemote(home, os.environ, checkout, inner) for inner in folders}
    for inner, remote in remotes.items():
        remote.append([batch(inner)], None)
    assert [names(everything(remote)) for remote in remotes.values()] == [[inner] for inner in folders]
    assert set(git_server.backup()) == set(map(ref_of, folders))
    assert ref_of("api/v2") == "refs/brain/folders/api-v2-bc20305a8f"


@pytest.mark.parametrize("option", ["--depth=1", "--filter=blob:none"])
def test_a_shallow_or_partial_clone_and_its_worktree_share_the_whole_log(git_server, tmp_path, option):
    git(git_server.origin, "config", "uploadpack.allowFilter", "true")
    git_server.open("second").append([batch("a"), batch("b")], None)
    git(tmp_path, "clone", "-q", option, git_server.origin.as_uri(), "clone")
    git(tmp_path / "clone", "worktree", "add", "-q", tmp_path / "linked")
    clone, linked = (
        GitRemote(git_server.home("first"), os.environ, str(tmp_path / name)) for name in ("clone", "linked")
    )
    linked.append([batch("c")], None)
    assert names(everything(clone)) == ["a", "b", "c"]
    assert len(mirrors(git_server)) == 1


def test_a_repository_with_sha256_ids_is_shared(git_server, tmp_path):
    git(tmp_path, "init", "-q", "--object-format=sha256", "long")
    write(tmp_path / "long", {"README.md": "# Shop\n"})
    commit(tmp_path / "long")
    shutil.rmtree(git_server.origin)
    git(tmp_path, "clone", "-q", "--bare", "long", git_server.origin)
    (position,) = git_server.open("first").append([batch("a")], None).positions
    assert len(position) == 64
    assert names(everything(git_server.open("second"))) == ["a"]


def test_a_commit_that_is_no_batch_is_named_and_later_ones_arrive(git_server, first, monkeypatch):
    monkeypatch.setattr(git_commits, "BATCH_BYTES", 1000)
    origin = git_server.origin
    first.append([batch("a")], None)
    push_by_hand(origin, ("other.txt", b"text"))
    push_by_hand(origin, ("batch.jsonl", b"{}\n"), parents=(REF, "main"))
    push_by_hand(origin, ("batch.jsonl", b"x" * 1001))
    push_by_hand(origin, ("batch.jsonl", b"\xff{}\r\n\n\xc3\0 no end"))
    last = push_by_hand(origin, ("batch.jsonl", b""))
    assert first.append([batch("b")], None).follows == last
    _, other, merge, large, binary, empty, later = everything(git_server.open("second"))
    for found, words in ((other, "no file"), (merge, "merge commit"), (large, "1,001 bytes")):
        assert words in found.problem
        assert not found.lines
    assert (binary.about, binary.lines) == ("\ufffd{}\r", ["", "\ufffd\0 no end"])
    assert (empty.about, empty.lines, names([later])) == ("", [], ["b"])


def test_a_merge_that_puts_the_log_second_rewrites_it(git_server, first):
    (position,) = first.append([batch("a")], None).positions
    push_by_hand(git_server.origin, parents=("main", REF))
    with pytest.raises(Rewritten):
        first.read(position)
    first.append([batch("a")], None)
    assert names(everything(first)) == [None, None, "a"]


def test_a_ref_that_is_no_commit_says_how_to_start_again(git_server, first):
    git(git_server.origin, "update-ref", REF, "main^{tree}")
    with pytest.raises(Unavailable, match="names a tree") as raised:
        first.read(None)
    subprocess.run(raised.value.fix, shell=True, check=True, capture_output=True)
    first.append([batch("a")], None)
    assert names(everything(first)) == ["a"]


def overwrite(paths, data):
    for path in paths:
        path.chmod(0o600)
        path.write_bytes(data(path.read_bytes()))


DAMAGE = {
    "deleted": shutil.rmtree,
    "half made": lambda mirror: (mirror / "config").unlink(),
    "no objects": lambda mirror: shutil.rmtree(mirror / "objects"),
    "no refs": lambda mirror: shutil.rmtree(mirror / "refs"),
    "empty ref": lambda mirror: (mirror / "refs/tip").write_text(""),
    "empty head": lambda mirror: (mirror / "HEAD").write_text(""),
    "stale lock": lambda mirror: (mirror / "refs/tip.lock").touch(),
    "oldest pack lost": lambda mirror: max(mirror.rglob("*.pack"), key=os.path.getsize).unlink(),
    "packs cut short": lambda mirror: overwrite(mirror.rglob("*.pack"), lambda data: data[:40]),
    "bytes changed": lambda mirror: overwrite(
        [max(mirror.rglob("*.pack"), key=os.path.getsize)], lambda data: data[:200] + bytes(9) + data[209:]
    ),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_mirror_heals(git_server, first, damage):
    (start,) = first.append([batch("a", 200)], None).positions
    first.append([batch("b")], start)
    git_server.open("second").append([batch("c")], None)
    DAMAGE[damage](*mirrors(git_server))
    first.append([batch("d")], start)
    found = everything(first)
    assert names(found) == ["a", "b", "c", "d"]
    assert found[0].lines == [line.text for line in batch("a", 200).lines]


def test_a_file_that_the_mirror_lost_is_not_taken_for_a_bad_batch(git_server, first):
    first.append([batch("a")], None)
    first.append([batch("b")], None)
    first.append([batch("a")], None)
    first.append([batch("c")], None)
    (mirror,) = mirrors(git_server)
    blob = git(mirror, "rev-parse", f"{git_mirror.TIP}~3:batch.jsonl")
    for pack in list(mirror.rglob("*.pack")):
        data = pack.read_bytes()
        pack.unlink()
        subprocess.run(["git", "unpack-objects", "-q"], cwd=mirror, input=data, check=True)
    (mirror / "objects" / blob[:2] / blob[2:]).unlink()
    assert names(everything(first)) == ["a", "b", "a", "c"]


def test_a_remote_that_is_down_does_not_cost_the_mirror(git_server, first):
    first.append([batch("a")], None)
    before = contents(mirrors(git_server)[0] / "objects")
    with git_server.down(), pytest.raises(Unavailable):
        first.read(None)
    assert contents(mirrors(git_server)[0] / "objects") == before


def test_forgetting_removes_one_mirror_and_leaves_the_log(git_server, first):
    checkout, home = str(git_server.checkout("first")), git_server.home("first")
    first.append([batch("a")], None)
    (kept,) = mirrors(git_server)
    GitRemote(home, os.environ, checkout, "api").append([batch("b")], None)
    git(checkout, "remote", "remove", "origin")
    for _ in range(2):
        forget(home, os.environ, checkout, "api")
    assert mirrors(git_server) == [kept]
    assert len(git_server.backup()) == 2


def test_the_mirrors_files_do_not_pile_up(git_server, first, monkeypatch):
    monkeypatch.setattr(git_mirror, "_MOST_PACKS", 4)
    second = git_server.open("second")
    for number in range(6):
        second.append([batch(f"{number}a")], None)
        first.append([batch(f"{number}b")], None)
    assert len(everything(first)) == 12
    objects = mirrors(git_server)[0] / "objects"
    assert len(list(objects.glob("pack/*.pack"))) <= 4
    assert list(objects.glob("??/*")) == []


def test_nothing_new_costs_one_fetch_and_no_walk(first, started):
    positions = first.append([batch(str(number)) for number in range(300)], None).positions
    assert len(everything(first, positions[0])) == 299
    started.clear()
    assert everything(first, positions[-1]) == []
    assert started == ["for-each-ref", "fetch", "for-each-ref"]


def test_later_pages_come_from_the_mirror(git_server, first, started):
    first.append([batch(name, padding=PAGE_BYTES // 2) for name in "abc"], None)
    page = first.read(None)
    started.clear()
    with git_server.down():
        assert names(everything(first, page.batches[-1].position)) == ["b", "c"]
    assert started == ["cat-file", "cat-file"]


def test_an_old_git_is_named(git_server, first, monkeypatch):
    monkeypatch.setattr(git_mirror, "_OLDEST_GIT", (99, 0))
    with pytest.raises(Unavailable, match=r"needs git 99\.0 or later"):
        first.read(None)
