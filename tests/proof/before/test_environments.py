"""Real installs and build tools: a check in a copy loads the copy, and changes nothing that is installed."""

import json
import os
import sys
import sysconfig

import pytest

from central_brain.proof import before, verdicts
from central_brain.proof.before import node_modules
from central_brain.surfaces.caller import from_shell
from tests.proof.before.support import (
    assert_depends_on_work,
    capture,
    everything,
    passes,
    run,
    scratch,
    shell,
)
from tests.runners import require
from tests.support import git, make_repository, write

INSTALL = "-m pip install -q --no-index --no-build-isolation --no-deps --disable-pip-version-check"
SETUPTOOLS = '[build-system]\nrequires = ["setuptools"]\nbuild-backend = "setuptools.build_meta"\n'
# A folder that is not named after its package makes setuptools install a finder, and not a .pth line.
FINDER = '[tool.setuptools]\npackages = ["shop"]\npackage-dir = { shop = "code" }\n'
UV_BUILD = '[build-system]\nrequires = ["uv_build"]\nbuild-backend = "uv_build"\n'
TAX = "RATE = {}\n\ndef main():\n    print('rate', RATE)\n"
TEST = (
    "import unittest\nfrom shop import _version, tax\n\n"
    "class Tax(unittest.TestCase):\n    def test_rate(self):\n        self.assertEqual(tax.RATE, 2)\n"
)
UNITTEST = "-m unittest discover -s tests"
BOTH_STYLES = pytest.mark.parametrize(
    ("build", "package"), [(SETUPTOOLS, "src/shop"), (SETUPTOOLS + FINDER, "code")], ids=["pth", "finder"]
)


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    monkeypatch.setenv("UV_PYTHON_DOWNLOADS", "never")
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")


def python_project(root, build=SETUPTOOLS, package="src/shop"):
    project = '[project]\nname = "shop"\nversion = "1"\nscripts = { shop = "shop.tax:main" }\n'
    files = {f"{package}/__init__.py": "", f"{package}/_version.py": "", f"{package}/tax.py": TAX.format(1)}
    ignored = "_version.py\n.venv\n*.egg-info\nbuild\nuv.lock\n"
    make_repository(
        root, files | {"pyproject.toml": project + build, "tests/test_tax.py": TEST, ".gitignore": ignored}
    )
    return root


def do_the_work(root, package="src/shop"):
    state = capture(root)
    write(root, {f"{package}/tax.py": TAX.format(2)})
    return state


def install(root, venv, options="-e"):
    """Into a new environment, which borrows pip, setuptools and pytest from this one."""
    shell(root, f"{sys.executable} -m venv --without-pip '{venv}'")
    write(next(venv.glob("lib/*/site-packages")), {"tools.pth": sysconfig.get_path("purelib")})
    shell(root, f"'{venv}/bin/python' {INSTALL} {options} .")
    return venv


@BOTH_STYLES
@pytest.mark.parametrize("place", ["my shop/.venv", "venv"])
def test_an_editable_install_loads_the_copy(tmp_path, monkeypatch, build, package, place):
    root = python_project(tmp_path / "my shop", build, package)
    venv = install(root, tmp_path / place)
    assert bool(list(venv.rglob("*_finder.py"))) == (package == "code")
    state, relative = do_the_work(root, package), os.path.relpath(venv, root)
    assert_depends_on_work(root, state, f"{relative}/bin/python -I {UNITTEST}", venv, failure="1 != 2")
    assert_depends_on_work(root, state, f"PYTHONPATH= '{venv}/bin/shop' | grep 'rate 2'", venv)
    assert_depends_on_work(root, state, f". {relative}/bin/activate && shop | grep 'rate 2'", venv)
    monkeypatch.setenv("PATH", f"{venv}/bin:{os.environ['PATH']}")
    assert_depends_on_work(root, state, f"PYTHONPATH=tests python {UNITTEST}", venv, failure="1 != 2")


@BOTH_STYLES
def test_an_interpreter_that_only_a_script_names_loads_the_copy_and_cannot_be_installed_into(
    tmp_path, build, package
):
    root = python_project(tmp_path / "shop", build, package)
    venv = install(root, tmp_path / "venv")
    write(root, {"python.sh": f'{venv}/bin/python "$@"'})
    state = do_the_work(root, package)
    assert_depends_on_work(root, state, f"sh python.sh {UNITTEST}", venv, failure="1 != 2")
    untouched = everything(root, venv)
    with scratch(root) as copy:
        assert "does not change the packages" in run(copy, f"sh python.sh {INSTALL} -e .").output
        copy.put(f"{package}/__init__.py", None)
        copy.put(f"{package}/tax.py", None)
        assert "ImportError" in run(copy, f"sh python.sh {UNITTEST}").output
    assert everything(root, venv) == untouched


def test_pytest_and_an_install_step_change_only_the_copys_environment(tmp_path):
    root = python_project(tmp_path / "shop")
    install(root, root / ".venv")
    do_the_work(root)
    untouched = everything(root)
    with scratch(root) as copy:
        passes(
            copy,
            f".venv/bin/python {INSTALL} -e . && .venv/bin/python -m pytest -q --disable-plugin-autoload",
        )
        copy.put("src/shop/tax.py", TAX.format(1).encode())
        ran = run(copy, ".venv/bin/python -m pytest -q --disable-plugin-autoload")
        assert ("1 != 2" in ran.output, len(ran.cases)) == (True, 1)
        passes(copy, ".venv/bin/python -m pip uninstall -y shop && rm -rf .venv/*/*")
    assert everything(root) == untouched


def test_an_install_that_is_not_editable_does_not_stand_in_for_the_old_code(tmp_path):
    root = python_project(tmp_path / "shop")
    state = do_the_work(root)
    install(root, root / ".venv", options="")
    assert_depends_on_work(root, state, f".venv/bin/python {UNITTEST}", failure="1 != 2")


def test_the_users_own_sitecustomize_still_runs(repo, monkeypatch):
    write(repo, {"hooks/sitecustomize.py": "print('customized', __file__)"})
    monkeypatch.setenv("PYTHONPATH", str(repo / "hooks"))
    with scratch(repo) as copy:
        assert passes(copy, f"{sys.executable} -c pass") == f"customized {copy.root}/hooks/sitecustomize.py\n"


@pytest.mark.parametrize("place", ["shop/.venv", "shared"])
def test_uv_neither_syncs_nor_repoints_the_users_environment(tmp_path, monkeypatch, place):
    require("uv", monkeypatch)
    root, venv = python_project(tmp_path / "shop", UV_BUILD), tmp_path / place
    if place == "shared":
        monkeypatch.setenv("UV_PROJECT_ENVIRONMENT", str(venv))
    shell(root, f"uv sync --python {sys.executable}")
    write(next(venv.glob("lib/*/site-packages")), {"dependency.py": ""})
    state = do_the_work(root)
    check = f"uv run python -c 'import dependency' && uv run python {UNITTEST}"
    assert_depends_on_work(root, state, check, venv, failure="1 != 2")
    assert_depends_on_work(root, state, "uv run shop | grep 'rate 2'", venv)
    assert_depends_on_work(root, state, f"uv sync --reinstall && {check}", venv, failure="1 != 2")


class TestOtherCheckout:
    @pytest.fixture
    def main(self, tmp_path):
        return python_project(tmp_path / "shop")

    def other(self, root, command="pytest", loaded=()):
        return before.other_checkout(from_shell(), str(root), command, [str(path) for path in loaded])

    @pytest.mark.parametrize("place", ["beside", "shop/worktrees/inside"])
    def test_a_worktree_with_the_main_checkouts_install_is_noticed_and_its_copy_is_sound(
        self, main, tmp_path, place
    ):
        venv, worktree = install(main, main / ".venv"), tmp_path / place
        git(main, "worktree", "add", "-q", worktree)
        (worktree / ".venv").symlink_to(venv)
        write(worktree, {"src/shop/_version.py": ""})
        state = do_the_work(worktree)
        assert shell(worktree, ".venv/bin/shop") == "rate 1\n"
        assert self.other(worktree, ".venv/bin/shop") == str(main)
        loaded = verdicts.run(os.environ, f".venv/bin/python {UNITTEST}", str(worktree)).loaded
        assert self.other(worktree, f".venv/bin/python {UNITTEST}", loaded) == str(main)
        assert self.other(main, ".venv/bin/shop") is None
        assert self.other(worktree, "PYTHONPATH=src .venv/bin/shop") is None
        for python in (".venv/bin/python", f"{venv}/bin/python"):
            assert_depends_on_work(worktree, state, f"{python} {UNITTEST}", main, failure="1 != 2")

    @pytest.mark.parametrize(
        "make",
        [
            "git worktree add -q ../other",
            "git clone -q . ../other",
            "cp -r . ../other && rm -rf ../other/.git",
        ],
    )
    def test_source_from_any_other_folder_of_the_project_is_noticed(self, main, tmp_path, make):
        shell(main, make)
        other = tmp_path / "other"
        assert self.other(other, loaded=[main / "src/shop/tax.py"]) == str(main)
        assert self.other(main, loaded=[other / "src/shop/tax.py"]) == str(other)
        assert self.other(main, "cd ../other && make test") == str(other)
        assert self.other(main, "cd tests && make test", [main / "src/shop/tax.py"]) is None

    def test_a_library_beside_the_project_is_no_other_checkout(self, main, tmp_path):
        files = {"pyproject.toml": '[project]\nname = "library"\n', "tests/test_tax.py": ""}
        library = make_repository(tmp_path / "library", files)
        assert self.other(main, "echo 'unclosed", [library / "tests/test_tax.py"]) is None


class TestNode:
    @pytest.fixture
    def root(self, tmp_path, monkeypatch):
        """The test reaches a workspace through a dependency, and the workspace's code through `dist`."""
        require("npm", monkeypatch)
        build = "mkdir -p packages/tax/dist && cp packages/tax/index.js packages/tax/dist"
        files = {
            ".gitignore": "node_modules\ndist\n",
            "package.json": json.dumps(
                {"name": "shop", "workspaces": ["packages/*"], "scripts": {"build": build}}
            ),
            "packages/tax/package.json": json.dumps({"name": "@shop/tax", "version": "1.0.0"}),
            "packages/tax/index.js": "exports.rate = 1;\n",
            "tax.test.js": "const { rate } = require('till');\n"
            "require('node:test')('rate', () => require('assert').equal(rate, 2));\n",
        }
        root = make_repository(tmp_path / "shop", files)
        shell(root, "npm install --offline --no-audit --no-package-lock")
        write(root, {"node_modules/till/index.js": "module.exports = require('@shop/tax');\n"})
        return root

    def work(self, root):
        state = capture(root)
        write(root, {"packages/tax/index.js": "exports.rate = 2;\n"})
        return state

    def test_a_workspace_link_leads_to_the_copy(self, root):
        assert_depends_on_work(root, self.work(root), "node --test", failure="1 == 2")

    def test_dist_is_built_again_or_missed_by_the_control_run(self, root):
        write(root, {"node_modules/till/index.js": "module.exports = require('@shop/tax/dist');\n"})
        state = self.work(root)
        shell(root, "npm run build && node --test")
        assert_depends_on_work(root, state, "npm run build && node --test", failure="1 == 2")
        with scratch(root, ["packages/tax/index.js"]) as copy:
            assert "Cannot find module" in run(copy, "node --test").output

    def test_a_worktree_that_links_to_the_main_node_modules_is_noticed_and_its_copy_is_sound(
        self, root, tmp_path
    ):
        worktree = tmp_path / "worktree"
        git(root, "worktree", "add", "-q", worktree)
        (worktree / "node_modules").symlink_to(root / "node_modules")
        assert before.other_checkout(from_shell(), str(worktree), "node --test", ()) == str(root)
        assert before.other_checkout(from_shell(), str(root), "node --test", ()) is None
        check = "echo >>node_modules/till/index.js && node --test"
        assert_depends_on_work(worktree, self.work(worktree), check, root, failure="1 == 2")

    def test_a_nested_worktree_gets_a_copy_of_the_node_modules_above_it(self, root):
        worktree = root / ".claude/worktrees/n"
        git(root, "worktree", "add", "-q", worktree)
        assert before.other_checkout(from_shell(), str(worktree), "node --test", ()) == str(root)
        writes = f"echo | tee -a ../../../node_modules/till/index.js {root}/node_modules/till/index.js"
        check = f"{writes} && node --test"
        assert_depends_on_work(worktree, self.work(worktree), check, root, failure="1 == 2")

    def test_an_install_step_changes_only_the_copys_node_modules(self, root):
        untouched = everything(root)
        with scratch(root) as copy:
            passes(copy, "echo x >node_modules/till/index.js && npm install --offline --no-audit")
            passes(copy, "rm -rf node_modules/@shop/*/ node_modules/*/ node_modules/*")
        assert everything(root) == untouched


@pytest.mark.parametrize("shared", [False, True])
def test_cargo_builds_the_old_code_and_leaves_the_users_target_alone(tmp_path, monkeypatch, shared):
    require("cargo", monkeypatch)
    monkeypatch.setenv("CARGO_HOME", str(tmp_path / "cargo"))
    if shared:
        write(tmp_path, {"cargo/config.toml": f'[build]\ntarget-dir = "{tmp_path}/target"\n'})
    source = "const RATE: u8 = {};\n#[test]\nfn rate() {{ assert_eq!(RATE, 2); }}\n"
    manifest = '[package]\nname = "shop"\nversion = "1.0.0"\nedition = "2021"\n'
    files = {"Cargo.toml": manifest, ".gitignore": "target\nCargo.lock\n", "src/lib.rs": source.format(1)}
    root = make_repository(tmp_path / "shop", files)
    state = capture(root)
    write(root, {"src/lib.rs": source.format(2)})
    shell(root, "cargo test --offline --lib")
    assert_depends_on_work(root, state, "cargo test --offline --lib", tmp_path / "target", failure="left: 1")


def test_a_stray_node_modules_above_a_project_that_needs_none_is_left_out(tmp_path, repo):
    write(tmp_path, {"node_modules/till/index.js": ""})
    write(repo, {"package.json": "{}"})
    assert node_modules.above(str(repo), str(repo)) == []
    for key in ("dependencies", "devDependencies", "peerDependencies"):
        write(repo, {"package.json": f'{{"{key}": {{"till": "1"}}}}'})
        assert node_modules.above(str(repo), str(repo)) == [f"{tmp_path}/node_modules"], key
