"""A scratch copy: what it holds, what it cannot reach, and that it goes."""

import os
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from central_brain.proof import before
from central_brain.surfaces.caller import from_shell
from tests.proof.before.support import (
    assert_depends_on_work,
    capture,
    everything,
    old_files,
    passes,
    run,
    scratch,
)
from tests.support import commit, git, make_repository, write


def names(copy):
    found = (path.relative_to(copy.root) for path in Path(copy.root).rglob("*") if not path.is_dir())
    return {str(path) for path in found if ".git" not in path.parts}


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_generated_files_are_copied_and_compiled_output_and_caches_are_not(repo):
    ignored = [
        "_version.py",
        "locale/fr.mo",
        "dist/a.js",
        "target/a.class",
        "a.o",
        ".tox/x",
        "__pycache__/a.pyc",
    ]
    write(repo, {"build/tracked.sh": "", "untracked.py": ""})
    write(repo, {".gitignore": "_version.py\n*.mo\ndist\ntarget\n*.o\n.tox\n"} | dict.fromkeys(ignored, ""))
    os.mkfifo(repo / "pipe")
    with scratch(repo) as copy:
        assert names(copy) == {"README.md", ".gitignore", "build/tracked.sh", "untracked.py", *ignored[:2]}
        assert copy.left_out == ["dist", "target"]


def test_output_is_left_out_only_where_it_was_compiled_from_what_will_change(repo):
    outputs = {"app/dist/a.js", "core/dist/a.js", "fr.mo", "de.mo", "fast.so"}
    sources = {"app/a.ts", "core/a.ts", "fr.po", "de.po", "fast.c"}
    write(repo, {".gitignore": "dist\n*.mo\n*.so\n"} | dict.fromkeys(outputs | sources, ""))
    with scratch(repo, ["app/a.ts", "fr.po"]) as copy:
        assert outputs - names(copy) == {"app/dist/a.js", "fr.mo"}
        for path in ("core/a.ts", "de.po", "fast.c"):
            with pytest.raises(before.Unavailable, match="compiled from today's code"):
                copy.put(path, b"old")
    with scratch(repo, ["fast.c"]) as copy:
        assert "fast.so" not in names(copy)


def test_no_module_keeps_its_build_of_a_changed_one_but_restored_packages_stay(repo):
    outputs = {"tests/bin/Shop.dll", "tests/obj/Debug/Tests.dll", "tests/obj/project.assets.json"}
    write(repo, {".gitignore": "bin\nobj\n"} | dict.fromkeys({*outputs, "src/Cart.cs", "tests/A.cs"}, ""))
    with scratch(repo, ["src/Cart.cs"]) as copy:
        assert outputs & names(copy) == {"tests/obj/project.assets.json"}


def test_a_build_in_the_copy_neither_installs_nor_takes_results_from_a_cache(repo, monkeypatch):
    monkeypatch.setenv("MAVEN_OPTS", "-Xmx1g")
    with scratch(repo) as copy:
        assert passes(copy, "echo $MAVEN_OPTS").startswith("-Xmx1g -Dmaven.install.skip=true")
        assert passes(copy, "echo $GRADLE_OPTS $TURBO_FORCE").endswith("-Dorg.gradle.caching=false true\n")
        with pytest.raises(before.Unavailable, match="install outside"):
            copy.command("./gradlew test publishToMavenLocal")


def test_what_a_run_built_does_not_survive_a_put(repo):
    write(repo, {".gitignore": "dist\n", "value.txt": "old\n"})
    state = capture(repo)
    write(repo, {"value.txt": "new\n", "dist/value.txt": "new\n"})
    assert_depends_on_work(repo, state, "mkdir -p dist; cp -n value.txt dist; grep new dist/value.txt")


def test_bytecode_does_not_survive_a_put_and_a_deleted_package_cannot_be_imported(repo):
    state = capture(repo)
    write(repo, {"shop/tax.py": "RATE = 2\n"})
    compile_and_run = f"{sys.executable} -m compileall -q --invalidation-mode unchecked-hash shop"
    with scratch(repo) as copy:
        passes(copy, compile_and_run)
        copy.put("shop/tax.py", b"RATE = 1\n")
        assert passes(copy, f"{sys.executable} -c 'from shop import tax; print(tax.RATE)'").strip() == "1"
        copy.put_old(old_files(repo, state), ["shop/tax.py"])
        assert "No module named 'shop'" in run(copy, f"{sys.executable} -c 'import shop'").output


def test_an_import_hook_that_asks_every_other_finder_still_works(repo):
    hook = (
        "import sys\nclass Hook:\n    def find_spec(self, *asked):\n"
        "        found = (each.find_spec(*asked) for each in sys.meta_path if each is not self)\n"
        "        return next(filter(None, found), None)\n"
        "sys.meta_path.insert(1, Hook())\nimport colorsys\n"
    )
    write(repo, {"hook.py": hook})
    with scratch(repo) as copy:
        assert passes(copy, f"{sys.executable} hook.py") == ""


def test_old_files_come_back_with_their_modes_links_and_folders(repo):
    write(repo, {"run.sh": "", "was_file": "file", "was_folder/a": "a"})
    (repo / "run.sh").chmod(0o755)
    (repo / "link").symlink_to("run.sh")
    commit(repo)
    state = capture(repo)
    git(repo, "rm", "-qr", "was_file", "was_folder", "link")
    write(repo, {"was_file/a": "a", "was_folder": "file", "link": "file"})
    (repo / "run.sh").chmod(0o644)
    old = old_files(repo, state)
    with scratch(repo) as copy:
        today = everything(copy.root)
        copy.put_old(old, old.changed)
        assert os.access(f"{copy.root}/run.sh", os.X_OK)
        assert os.readlink(f"{copy.root}/link") == "run.sh"
        assert names(copy) == {"README.md", "run.sh", "link", "was_file", "was_folder/a"}
        copy.restore(old.changed)
        assert everything(copy.root) == today


@pytest.mark.parametrize("path", ["../escape", "/absolute", ".git/config", "a/../../b", ""])
def test_a_put_stays_in_the_project(repo, path):
    with scratch(repo) as copy, pytest.raises(before.Unavailable, match="not a file of the project"):
        copy.put(path, b"")


def test_no_link_in_the_copy_leads_to_the_users_files(repo, tmp_path):
    outside = tmp_path / "outside"
    write(outside, {"data/a": "a\n", "b": "b\n"})
    (outside / "b").chmod(0o755)
    (outside / "data/back").symlink_to(repo / "README.md")
    links = {"absolute": repo / "README.md", "round": "../shop/README.md", "folder": "../outside/data"}
    for name, target in (links | {"file": outside / "b", "dangling": outside / "new", "up": ".."}).items():
        (repo / name).symlink_to(target)
    untouched = everything(repo, outside)
    with scratch(repo) as copy:
        assert passes(copy, "cat absolute round folder/a file").split() == [
            "#",
            "Shop",
            "#",
            "Shop",
            "a",
            "b",
        ]
        run(
            copy,
            "for f in absolute round folder/a folder/back file dangling up/outside/b; do echo x >$f; done",
        )
        passes(copy, "rm -rf folder/*")
    assert everything(repo, outside) == untouched


@pytest.mark.parametrize("name", ["shop", "my shop"])
def test_the_projects_path_leads_to_the_copy_in_commands_variables_and_files(home, monkeypatch, name):
    root = home / name
    make_repository(root, {"write.sh": f"echo x >'{root}/by_script'\n"})
    (home / "alias").symlink_to(root)
    monkeypatch.setenv("DATA", f"{root}/by_variable")
    escaped = name.replace(" ", "\\ ")
    untouched = everything(root)
    with scratch(root) as copy:
        passes(copy, f"cd '{root}' && touch a {home}/{escaped}/b ~/alias/c \"$DATA\" && sh write.sh")
        passes(copy, f'touch ~/{escaped}/d "$HOME/{name}/e"')
        assert names(copy) == {"write.sh", *"abcde", "by_script", "by_variable"}
        assert copy.command(f"ls '{root}-other' '/x{root}'") == f"ls '{root}-other' '/x{root}'"
        with pytest.raises(before.Unavailable, match="cannot be redirected"):
            copy.command(f"touch {home}/'{name}'/f")
    assert everything(root) == untouched


@pytest.mark.parametrize("command", ["npm link && npm test", "npm i -g .", "uv pip install --system -e ."])
def test_a_check_that_installs_outside_the_project_is_not_rehearsed(repo, command):
    with scratch(repo) as copy:
        assert copy.command("npm install && pytest -k sudoku") == "npm install && pytest -k sudoku"
        with pytest.raises(before.Unavailable, match="install outside"):
            copy.command(command)


@pytest.mark.parametrize("in_worktree", [False, True])
def test_the_copy_has_a_git_of_its_own(repo, tmp_path, in_worktree):
    git(tmp_path, "clone", "-q", "--bare", repo, "remote")
    git(repo, "remote", "add", "origin", tmp_path / "remote")
    git(repo, "tag", "-a", "v1", "-m", "One")
    git(repo, "worktree", "add", "-q", "-b", "work", "inner")
    root, branch = (repo / "inner", "work") if in_worktree else (repo, "main")
    write(root, {"staged.py": ""})
    git(root, "add", "staged.py")
    untouched = everything(repo, tmp_path / "remote")
    with scratch(root) as copy:
        said = passes(
            copy, "git describe; git branch --show-current; git status -s; git rev-parse --show-toplevel"
        )
        assert said.split() == ["v1", branch, "A", "staged.py", copy.root]
        passes(copy, "git commit -qm Test && git tag -d v1 && git gc -q --prune=now && git config a.b c")
        assert run(copy, "git push origin HEAD:refs/heads/pushed").exit_code != 0
    assert everything(repo, tmp_path / "remote") == untouched


def test_work_in_a_submodule_is_rehearsed(repo, tmp_path):
    library = make_repository(tmp_path / "library", {"value.txt": "old\n", ".gitignore": "dist\n"})
    git(repo, "-c", "protocol.file.allow=always", "submodule", "add", "-q", library, "library")
    commit(repo)
    states = [capture(repo), before.at_commit(from_shell(), str(repo), "HEAD")]
    git(repo, "submodule", "deinit", "-q", "library")
    states.append(capture(repo))
    git(repo, "-c", "protocol.file.allow=always", "submodule", "update", "-q", "--init")
    write(repo, {"library/value.txt": "new\n", "library/dist/value.txt": "new\n"})
    commit(repo / "library")
    for state in states:
        assert old_files(repo, state).changed == ["library/value.txt"]
        check = "git -C library commit -q --allow-empty -m Test && git status -s && grep -r new library/[dv]*"
        assert_depends_on_work(repo, state, check)


def test_a_folder_inside_a_checkout_keeps_what_is_above_it(repo):
    write(repo, {"app/deep/value.txt": "old\n"})
    commit(repo)
    state = capture(repo / "app")
    write(repo, {"app/deep/value.txt": "new\n"})
    assert_depends_on_work(repo / "app", state, "test -f ../../README.md && grep new value.txt", cwd="deep")


def test_a_folder_outside_git_is_copied_without_brains_home(tmp_path, monkeypatch):
    root = tmp_path / "plain"
    monkeypatch.setenv("BRAIN_HOME", str(root / "brain"))
    write(root, {"value.txt": "old\n"})
    state = capture(root)
    write(root, {"value.txt": "new\n"})
    assert_depends_on_work(root, state, "test ! -e brain && grep new value.txt")


def test_a_huge_ignored_file_is_left_out_and_a_huge_untracked_one_stops_a_copy_that_needs_it(repo, temporary):
    write(repo, {".gitignore": "data\n", "data/huge": ""})
    os.truncate(repo / "data/huge", 9 << 30)
    with scratch(repo) as copy:
        assert copy.left_out == ["data"]
    write(repo, {".gitignore": ""})
    with scratch(repo) as copy, pytest.raises(before.Unavailable, match="no room for huge"):
        copy.add_large_files()
    assert not list(temporary.iterdir())


def test_a_large_project_is_copied_whole(repo, temporary):
    many = {f"node_modules/{number % 7}/{number}": str(number) for number in range(5100)}
    write(repo, many | {"node_modules/6/path": f"cd {repo}/src", "node_modules/6/large": "x" * 300_000})
    (repo / "node_modules/0/0").chmod(0o755)
    with scratch(repo) as copy:
        folder = Path(copy.root, "node_modules")
        assert (folder / "6/path").read_text() == f"cd {copy.root}/src"
        assert all(Path(copy.root, name).read_text() == text for name, text in many.items())
        assert (folder / "6/large").stat().st_size == 300_000
        assert os.access(folder / "0/0", os.X_OK)
        assert (folder / "1/1").stat().st_mtime_ns == (repo / "node_modules/1/1").stat().st_mtime_ns
    wait_until(lambda: not list(temporary.iterdir()))


@pytest.mark.parametrize("others", [0, 1100])
def test_a_write_that_fails_is_a_reason_and_leaves_nothing(repo, temporary, others):
    write(repo, {"large": "x" * 200_000} | {str(number): "" for number in range(others)})
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
    try:
        with pytest.raises(before.Unavailable, match="File too large"), scratch(repo):
            pass
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not list(temporary.iterdir())


def test_progress_is_shown_and_a_cancelled_copy_is_removed(repo, temporary):
    def cancel():
        raise KeyboardInterrupt

    shown = []
    with before.scratch(from_shell()._replace(progress=shown.append), str(repo)) as copy:
        passes(copy, "mkdir closed && touch closed/a && chmod 0 closed")
    assert shown[0].startswith("Copying the project")
    with (
        pytest.raises(KeyboardInterrupt),
        before.scratch(from_shell()._replace(checkpoint=cancel), str(repo)),
    ):
        pass
    assert not list(temporary.iterdir())


def test_a_killed_process_group_leaves_no_copy(repo, temporary):
    script = (
        "from tests.proof.before.support import run, scratch\n"
        f"with scratch({str(repo)!r}) as copy: run(copy, 'while :; do mkdir -p $PWD/busy; done')"
    )
    source = Path(__file__).parents[3]
    with subprocess.Popen([sys.executable, "-c", script], cwd=source, start_new_session=True) as process:
        try:
            wait_until(lambda: list(temporary.glob("*/project/shop/busy")))
        finally:
            os.killpg(process.pid, signal.SIGKILL)
    wait_until(lambda: not list(temporary.glob("brain-copy-*")))


def test_a_sweep_removes_an_abandoned_copy_and_not_one_in_use(repo, temporary):
    write(temporary, {"brain-copy-abandoned/a": "", "other/a": ""})
    with scratch(repo) as copy:
        for folder in temporary.iterdir():
            os.utime(folder, (0, 0))
        before.sweep(from_shell(), [], [])
        assert names(copy) == {"README.md"}
    assert [folder.name for folder in temporary.iterdir()] == ["other"]
