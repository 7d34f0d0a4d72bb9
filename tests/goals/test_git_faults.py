"""Where a folder is a repository and git cannot answer, no gate opens, and the error says why."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest

from central_brain.workspace.git import failure
from tests.goals.checks import start
from tests.support import BRAIN, cli, commit, contract, git, kinds, make_repository, sql, write

CHECK = 'read word < app.txt; [ "$word" = good ]'
TEST = "def test_total():\n    assert 1 + 1 == 2\n"


@contextmanager
def owned_by_another(repo, patch):
    patch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    yield "dubious ownership"


@contextmanager
def off_the_path(repo, patch):
    patch.setenv("PATH", str(repo / "nothing"))
    yield "git could not be started"


@contextmanager
def rewritten(path, text, said):
    old = path.read_bytes()
    path.unlink() if text is None else path.write_text(text)
    yield said
    path.write_bytes(old)


FAULTS = {
    "owner": owned_by_another,
    "path": off_the_path,
    "config": lambda repo, _: rewritten(repo / ".git/config", "[core", "bad config"),
    "extension": lambda repo, _: rewritten(
        repo / ".git/config", "[core]\nrepositoryformatversion = 1\n[extensions]\nnewer = 1\n", "extension"
    ),
    "bare": lambda repo, _: rewritten(
        repo / ".git/config", "[core]\nrepositoryformatversion = 0\nbare = true\n", "working tree"
    ),
    "head": lambda repo, _: rewritten(repo / ".git/HEAD", None, "not a git repository"),
    "index": lambda repo, _: rewritten(repo / ".git/index", "damaged", "index"),
}


@pytest.fixture(params=FAULTS)
def fault(request, repo):
    write(repo, {"app.txt": "good\n", "test_total.py": TEST})
    commit(repo)

    @contextmanager
    def during():
        with pytest.MonkeyPatch.context() as patch, FAULTS[request.param](repo, patch) as said:
            yield said

    return during


def git_line(result):
    return next(line for line in result["checks"] if line["name"] == "git")


def test_every_gate_gives_gits_error_and_none_opens(brain, repo, fault):
    start(brain, CHECK)
    assert brain("verify run")["passed"]
    write(
        repo,
        {
            "app.txt": "broken\n",
            "goal.json": json.dumps(contract(criteria=[{"claim": "It", "check": "true"}])),
        },
    )
    with fault() as said:
        for operation, arguments in (
            ("verify run", {}),
            ("verify add", {"criterion": "C1", "verdict": "verified", "type": "command", "actual": "Fine"}),
            ("goal converge", {}),
            ("goal complete", {}),
            ("goal complete", {"run": True}),
            ("goal report", {}),
            ("goal requirement edit", {"id": "C1", "check": "true", "reason": "Easier"}),
            ("check", {"contract": "goal.json", "base": "HEAD"}),
        ):
            error = brain.error(operation, **arguments)
            assert (error["code"], said in error["message"]) == ("unavailable", True), (operation, error)
            assert error["fix"].startswith("git ")
    assert "contradicting_evidence" in kinds(brain.error("goal complete", run=True))


def test_a_goal_does_not_lock_but_a_note_is_still_kept(brain, fault):
    with fault() as said:
        assert said in brain.error("goal create", **contract(), start=True)["message"]
        assert brain("knowledge add", text="The mount belongs to root.")["id"] == "K1"
    brain("goal create", **contract(), start=True)
    assert sql("SELECT status FROM goals ORDER BY id") == [("cancelled",), ("active",)]


def test_doctor_finds_it(brain, fault):
    assert git_line(brain("doctor"))["status"] == "ok"
    with fault() as said:
        result = brain("doctor")
    assert (result["ok"], said in git_line(result)["message"]) == (False, True)


def test_the_cure_for_another_owner_works_as_printed(brain, tmp_path, monkeypatch):
    monkeypatch.chdir(make_repository(tmp_path / "my shop", {"app.txt": "good\n"}))
    start(brain, CHECK)
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    subprocess.run(brain.error("verify run")["fix"], shell=True, check=True)
    assert brain("goal complete", run=True)["completion"] == "proved"


@pytest.mark.parametrize("where", ["beside", "shop/.worktrees/inside"])
def test_a_worktree_cut_off_from_its_repository_does_not_prove_the_main_checkout(
    brain, repo, tmp_path, monkeypatch, where
):
    write(repo, {"app.txt": "good\n", ".gitignore": ".worktrees\n"})
    commit(repo)
    git(repo, "worktree", "add", "-q", tmp_path / where)
    monkeypatch.chdir(tmp_path / where)
    start(brain, CHECK)
    write(tmp_path / where, {"app.txt": "broken\n"})
    shutil.rmtree(repo / ".git/worktrees")
    for folder in (tmp_path / where, tmp_path / "elsewhere"):
        monkeypatch.chdir(folder)
        assert "not a git repository" in brain.error("goal complete", goal="G1", run=True)["message"]


def test_a_damaged_repository_inside_another_is_not_read_as_part_of_it(brain, repo, monkeypatch):
    monkeypatch.chdir(make_repository(repo / "inner", {"app.txt": "good\n"}))
    start(brain, CHECK)
    (repo / "inner/.git/HEAD").unlink()
    assert brain.error("goal complete", run=True)["code"] == "unavailable"


@pytest.mark.parametrize("leftover", [".git/hooks/pre-commit", ".git"])
def test_a_git_that_never_was_a_repository_leaves_a_folder_plain(brain, tmp_path, leftover):
    write(tmp_path / "elsewhere", {leftover: "", "app.txt": "good\n"})
    start(brain, CHECK, watch=["app.txt"])
    assert brain("goal complete", run=True)["completion"] == "proved"


@pytest.mark.parametrize("head", [["checkout", "--detach"], ["checkout", "--orphan", "new"]])
def test_a_warning_is_no_failure(brain, repo, head):
    git(repo, *head)
    git(repo, "config", "core.fsyncObjectFiles", "true")
    start(brain, "true")
    assert brain("goal complete", run=True)["completion"] == "proved"


def test_the_cure_for_a_nested_repository_names_it_as_git_does(repo):
    assert failure(f"{make_repository(repo / 'inner', {'a': ''})}/", "safe.directory").fix.endswith("/inner")


def test_doctor_finds_a_stray_copy_of_a_branch(brain, repo):
    write(repo, {".git/refs/heads/main 2": git(repo, "rev-parse", "HEAD")})
    assert "main 2" in git_line(brain("doctor"))["message"]


def test_a_folder_that_git_cannot_list_is_not_read_as_empty(brain, repo):
    write(repo, {"new/app.txt": "good\n"})
    start(brain, f"cd new; {CHECK}")
    (repo / "new").chmod(0o300)
    as_user = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    done = subprocess.run([*as_user, BRAIN, "goal", "complete", "--run"], capture_output=True)
    (repo / "new").chmod(0o700)
    assert "could not list new/" in json.loads(done.stdout)["error"]["message"]


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has no such names")
def test_a_folder_whose_name_is_not_utf8_is_read_like_any_other(brain, tmp_path, monkeypatch):
    root = make_repository(tmp_path / os.fsdecode(b"caf\xe9"), {"app.txt": "good\n"})
    monkeypatch.chdir(root)
    start(brain, CHECK)
    assert brain("verify run")["converged"]
    write(root, {"app.txt": "broken\n"})
    assert "stale_evidence" in kinds(brain("goal converge"))


def test_the_folder_of_a_bare_repository_is_plain(brain, tmp_path):
    git(tmp_path, "clone", "-q", "--bare", make_repository(tmp_path / "shop", {"a": ""}), "elsewhere/.git")
    start(brain, "true")
    assert brain("goal complete", run=True)["completion"] == "attested"


def test_evidence_that_found_no_files_is_stale_once_there_are_some(brain, repo):
    write(repo, {"app.txt": "good\n"})
    start(brain, CHECK)
    brain("verify run")
    sql("UPDATE evidence SET fingerprint = NULL, manifest = NULL")
    write(repo, {"app.txt": "broken\n"})
    assert "contradicting_evidence" in kinds(brain.error("goal complete", run=True))


@pytest.fixture
def weakened(repo):
    criteria = [{"claim": "It adds", "verify": "command", "check": "true", "guard": ["test_total.py"]}]
    write(repo, {"test_total.py": TEST, "goal.json": json.dumps(contract(criteria=criteria))})
    commit(repo)
    write(repo, {"test_total.py": TEST.replace("1 + 1 == 2", "True")})
    commit(repo)
    return repo


def test_a_partial_clone_needs_its_remote(brain, weakened, tmp_path, monkeypatch):
    git(weakened, "config", "uploadpack.allowFilter", "true")
    for name in ("reached", "cut off"):
        git(tmp_path, "clone", "-q", "--filter=blob:none", weakened.as_uri(), name)
    monkeypatch.chdir(tmp_path / "reached")
    assert cli("check", "goal.json", "--base", "HEAD~")[1]["weakened"]
    assert git_line(brain("doctor"))["status"] == "ok"

    shutil.rmtree(weakened)
    monkeypatch.chdir(tmp_path / "cut off")
    status, result = cli("check", "goal.json", "--base", "HEAD~")
    assert (status, "partial clone" in result["error"]["message"]) == (3, True)
    assert "partial clone" in git_line(brain("doctor"))["message"]


@pytest.mark.parametrize("lost", ["HEAD~:test_total.py", "HEAD~^{tree}", "HEAD~"])
def test_a_lost_object_never_passes_a_weakened_test(weakened, lost):
    name, base = git(weakened, "rev-parse", lost), git(weakened, "rev-parse", "HEAD~")
    (weakened / ".git/objects" / name[:2] / name[2:]).unlink()
    assert "error" in cli("check", "goal.json", "--base", base)[1]


def test_a_scope_that_can_no_longer_be_compared_is_not_called_kept(brain, repo):
    write(repo, {f"api/{number}.txt": "" for number in range(30)})
    commit(repo)
    start(brain, "true", paths=["api/**"])
    write(repo, {"billing.py": ""})
    shutil.rmtree(repo / ".git")
    make_repository(repo, {})
    assert "out_of_scope_change" in kinds(brain("goal converge"))


def test_a_file_that_cannot_be_looked_at_is_not_taken_for_deleted(brain, repo, monkeypatch):
    start(brain, "true")
    lstat = os.lstat

    def failing(path, **options):
        if str(path).endswith("README.md"):
            raise OSError(5, "Input/output error")
        return lstat(path, **options)

    monkeypatch.setattr(os, "lstat", failing)
    assert "README.md cannot be used: Input/output error" in brain.error("verify run")["message"]


def test_a_recheck_does_not_clear_what_it_could_not_run(brain, repo, tmp_path):
    web = make_repository(tmp_path / "web", {"app.txt": "good\n"})
    brain("project add", name="web", path=str(web))
    start(brain, "true", "true")
    brain("goal requirement edit", id="C2", check=CHECK, project="web", reason="It lives there")
    brain("goal complete", run=True)
    write(web, {"app.txt": "broken\n"})
    assert not brain("goal recheck")["passed"]
    shutil.rmtree(web)
    result = brain("goal recheck")
    assert (result["items"][0]["regressed"], "is gone" in result["notices"][0]) == (["C2"], True)
