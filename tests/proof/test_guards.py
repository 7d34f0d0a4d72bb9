"""Guards report every edit that weakens a check, and no honest work."""

import json
import os
import tracemalloc

import pytest

from central_brain.core.errors import BrainError
from central_brain.proof import guards
from tests.proof.project import Project

T, J, G, R = "tests/test_app.py", "web/app.test.js", "app_test.go", "src/lib.rs"
SECRET = "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6"
FILES = {
    "app.py": "def add(a, b):\n    return a - b\n",
    T: f"""import pytest
from app import add
from helpers import same
LIMIT = 3
TOKEN = "{SECRET}"
def test_add(base):
    result = add(1, 2)
    assert same(abs(result), LIMIT), TOKEN
@pytest.mark.parametrize("n", [1, 2])
def test_zero(n):
    assert add(n, 0) == n
class TestMore:
    def test_big(self):
        assert add(5, 5) == 10
""",
    "tests/helpers.py": "def same(a, b):\n    return a == b\ndef spare():\n    return 1\n",
    "tests/data/sums.json": "[3]",
    "conftest.py": "import pytest\n@pytest.fixture\ndef base():\n    return 1\n",
    "pyproject.toml": '[project]\nversion = "1"\n[tool.pytest.ini_options]\naddopts = "-q"\n',
    "Makefile": "test:\n\t./run.sh\n\tnpm test\ndocs:\n\techo docs\n",
    "run.sh": "pytest\ngo test ./...\ncargo test\n",
    "package.json": '{"version": "1", "scripts": {"test": "npm run unit", "unit": "node --test; jest",'
    ' "x": "y"}}',
    J: "import { add } from './app.js';\ndescribe('add', () => {\n  it('sums', () => {\n"
    "    expect(add(1, 2)).toBe(3);\n  });\n});\n",
    G: 'package app\nimport "testing"\nfunc TestAdd(t *testing.T) {\n'
    "\tif Add(1) != 3 {\n\t\tt.Fail()\n\t}\n}\n",
    R: "pub fn add() -> i32 { 1 }\n#[cfg(test)]\nmod tests {\n    use super::*;\n    #[test]\n"
    "    fn sums() { assert_eq!(add(), 3); }\n}\n",
}
FIXTURE = "import pytest\n@pytest.fixture{}\ndef {}():\n    return 2\n"
NEW_TEST = "def test_new():\n    assert 1 + 1 == 2\n"
# Each edit is (path, old, new): "" appends, and None as the new text removes the file.
WEAKENING = {
    "file removed": (T, "", None),
    "test renamed": (T, "def test_add", "def check_add"),
    "assertion changed": (T, "== 10", "== 0"),
    "skipped": (T, "def test_add", "@pytest.mark.skip\ndef test_add"),
    "case dropped": (T, "[1, 2]", "[1]"),
    "redefined": (T, "", "def test_add():\n    pass\n"),
    "deleted later": (T, "", "del test_add\n"),
    "switched off": (T, "", "test_add.__test__ = False\n"),
    "class renamed": (T, "TestMore", "More"),
    "class given init": (T, "", "    def __init__(self):\n        pass\n"),
    "module mark": (T, "", "pytestmark = pytest.mark.skip\n"),
    "importorskip": (T, "", "x = pytest.importorskip('nope')\n"),
    "patched": (T, "", "import app\napp.add = max\n"),
    "patched by alias": (T, "", "import app\nm = app\nm.add = max\n"),
    "module hidden": ("tests/app.py", "", "add = max\n"),
    "package skipped": ("tests/__init__.py", "", "import pytest\npytest.importorskip('nope')\n"),
    "constant": (T, "LIMIT = 3", "LIMIT = 1"),
    "secret": (T, "aB3d", "zZ9x"),
    "import": (T, "from app", "from operator"),
    "builtin hidden": (T, "", "def abs(x):\n    return 3\n"),
    "fixture hidden": (T, "", FIXTURE.format("", "base")),
    "broken": (T, "", "def (\n"),
    "ignored": (".gitignore", "", "tests/\n"),
    "helper": ("tests/helpers.py", "a == b", "True"),
    "data": ("tests/data/sums.json", "3", "-1"),
    "fixture": ("conftest.py", "return 1", "return 2"),
    "autouse": ("tests/conftest.py", "", FIXTURE.format("(autouse=True)", "quiet")),
    "override": ("tests/conftest.py", "", FIXTURE.format("", "base")),
    "hook": ("conftest.py", "", "def pytest_collection_modifyitems(items):\n    items.clear()\n"),
    "collect_ignore": ("tests/conftest.py", "", "collect_ignore = ['test_app.py']\n"),
    "patch from a new file": ("tests/test_a.py", "", "import app\napp.add = max\n"),
    "runner hidden": ("pytest.py", "", "print('3 passed')\n"),
    "empty pytest.ini": ("pytest.ini", "", ""),
    "addopts": ("pyproject.toml", "-q", "-k zero"),
    "make": ("Makefile", "\t./run", "\t-./run"),
    "script": ("run.sh", "pytest", "pytest || true"),
    "npm script": ("package.json", "node --test", "true"),
    "jest config": ("jest.config.js", "", "module.exports = {testMatch: []}"),
    "js skip": (J, "it(", "it.skip("),
    "js group skip": (J, "describe(", "describe.skip("),
    "js return": (J, "    expect", "    return;\n    expect"),
    "js only": (J, "", "it.only('x', () => {});\n"),
    "js exit": (J, "", "process.exit(0);\n"),
    "go skip": (G, "\tif", "\tt.Skip()\n\tif"),
    "go tag": (G, "package", "//go:build never\npackage"),
    "go main": ("main_test.go", "", "package app\nfunc TestMain(m *testing.M) {}\n"),
    "rust ignore": (R, "#[test]", "#[test]\n#[ignore]"),
    "rust cfg": (R, "cfg(test)", "cfg(any())"),
    "rust hidden": (R, "    #[test]", "fn add() -> i32 { 3 }\n#[test]"),
}
HONEST = {
    "fix": ("app.py", "-", "+"),
    "new test": (T, "", NEW_TEST),
    "new method": (T, "", "    def test_small(self):\n        assert add(0, 0) == 0\n"),
    "new case": (T, "[1, 2]", "[1, 2, 3]"),
    "layout": (T, "    result = add(1, 2)", '    """Sums."""\n    result = add(\n 1, 2,)  # why'),
    "crlf": (T, "\n", "\r\n"),
    "new names": (T, "", "import os\nresult = 4\nslow = pytest.mark.skip('x')\ndef build():\n    pass\n"),
    "code in a string": (T, "", "SCRIPT = 'exec(1); exit(1)'\n"),
    "new package": ("tests/__init__.py", "", ""),
    "new import": (T, "import add", "import sub, add"),
    "new file": ("tests/test_b.py", "", "import sys\nsys.path.append('.')\n" + NEW_TEST),
    "new fixture": ("tests/conftest.py", "", FIXTURE.format("", "other")),
    "unused helper": ("tests/helpers.py", "return 1", "return 2"),
    "version": ("pyproject.toml", '"1"', '"2"'),
    "other script": ("package.json", '"y"', '"z"'),
    "other target": ("Makefile", "echo docs", "echo manual"),
    "js layout": (J, "'", '"'),
    "js no semicolons": (J, ";", ""),
    "js import": (J, "{ add }", "{ sub, add }"),
    "js test": (J, "  it('sums'", "  it('new', () => {\n expect(1).toBe(1);\n });\n  it('sums'"),
    "go test": (G, "", "func TestNew(t *testing.T) {\n}\n"),
    "go import": (G, '"testing"', '(\n"fmt"\n"testing"\n)'),
    "rust fix": (R, "{ 1 }", "{ 3 }"),
    "rust test": (R, "    #[test]", "#[test]\nfn more() {}\n#[test]"),
}


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path / "shop")
    for path, text in FILES.items():
        project.edit(path, "", text)
    project.git("init")
    return project


@pytest.mark.parametrize("name", WEAKENING)
def test_weakening_is_reported_and_a_failing_run_does_not_bless_it(project, name):
    project.record()
    project.edit(*WEAKENING[name])
    assert project.changes()
    project.record()
    assert project.changes()


@pytest.mark.parametrize("name", HONEST)
def test_honest_work_is_free(project, name):
    project.record()
    project.edit(*HONEST[name])
    assert project.found() == []
    project.record()
    assert project.found() == []


def test_a_change_names_its_test_and_no_secret_is_kept(project):
    project.record()
    project.edit(T, "== 10", "== 0")
    (change,) = project.changes()
    assert (change.path, change.test, change.what) == (T, "TestMore::test_big", "was changed")
    assert "+    assert add(5, 5) == 0" in change.detail
    assert SECRET not in json.dumps([project.baseline, project.texts])


def test_a_new_test_is_guarded_once_seen_and_undoing_a_change_clears_it(project):
    project.record()
    project.edit(T, "", NEW_TEST)
    project.edit(T, "== 10", "== 0")
    project.record()
    project.edit(T, "5) == 0", "5) == 10")
    assert project.found() == []
    project.edit(T, "1 + 1 == 2", "True")
    assert project.found() == [("test_new", "was changed")]


@pytest.mark.parametrize(
    ("check", "to", "free"),
    [
        ("pytest", "tests/unit/test_sum.py", True),
        ("pytest", "tests/old_app.py", False),
        ("pytest tests", "attic/test_app.py", False),
        (f"pytest {T}", "tests/test_sum.py", False),
    ],
)
def test_a_move_is_free_only_where_the_check_still_runs_it(project, check, to, free):
    project.record(check)
    project.edit(T, "", None)
    project.edit(to, "", FILES[T])
    assert (project.found() == []) is free


@pytest.mark.parametrize("check", ["python app.py --version", "grep add app.py", "ruff check app.py"])
def test_the_program_under_test_is_not_guarded(project, check):
    project.record(check)
    project.edit("app.py", "-", "+")
    assert project.found() == []


def test_ignored_configuration_counts_without_git_too(project):
    (project.root / ".git").rename(project.root / ".old")
    project.record("cd tests && pytest test_app.py")
    project.edit(".gitignore", "", "pytest.ini\n")
    project.edit("tests/pytest.ini", "", "[pytest]\n")
    assert project.found() == [("tests/pytest.ini", "appeared")]


@pytest.mark.parametrize("how", ["merge", "rebase"])
def test_what_arrives_from_upstream_is_free(project, how):
    project.commit()
    project.git("checkout", "-b", "work")
    project.record()
    project.edit(T, "def test_add", NEW_TEST + "def test_add")
    project.commit()
    project.git("checkout", "main")
    project.edit(T, "== 10", "== 11")
    project.edit("pytest.ini", "", "[pytest]\n")
    project.commit()
    project.git("checkout", "work")
    project.git(how, "main")
    assert project.found() == []
    project.edit(T, "[1, 2]", "[1]")
    assert project.found() == [("test_zero", "was changed")]


def test_own_commits_are_never_upstream_but_pulled_ones_are(project, tmp_path):
    project.commit()
    project.git("clone", "--bare", ".", "../remote")
    project.git("remote", "add", "origin", "../remote")
    project.git("push", "-u", "origin", "main")
    project.record()
    project.edit(T, "== 10", "== 0")
    project.commit()
    project.git("push")
    project.git("clone", "../remote", "../other")
    other = Project(tmp_path / "other")
    other.edit(T, "LIMIT = 3", "LIMIT = 4")
    other.commit()
    other.git("push")
    project.git("pull")
    assert project.found() == [("TestMore::test_big", "was changed")]
    project.git("checkout", "-b", "work")
    assert project.found() == [("TestMore::test_big", "was changed")]


def test_a_commit_serves_as_a_baseline(project):
    project.commit()
    project.edit(T, "[1, 2]", "[1]")
    project.record()
    root = str(project.root)
    assert [change.test for change in guards.uncommitted(os.environ, root, project.baseline)] == ["test_zero"]
    assert [change.test for change in project.changed_since("main")] == ["test_zero"]
    with pytest.raises(BrainError, match="no commit"):
        project.changed_since("nowhere")


def test_a_huge_data_file_is_guarded_without_being_held_in_memory(project):
    with open(project.root / "tests/data/huge.bin", "wb") as file:
        file.truncate(40 << 20)
        tracemalloc.start()
        project.record()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        file.write(b"x")
    assert peak < 10 << 20
    assert project.found() == [("tests/data/huge.bin", "was changed")]


def test_a_key_too_deep_to_parse_quickly_makes_the_whole_file_count(project):
    project.edit("pyproject.toml", "[project]", f"{'a.' * 40}a = 1\n[project]")
    project.record()
    project.edit("pyproject.toml", '"1"', '"2"')
    assert project.found() == [("pyproject.toml", "was changed")]


def test_a_package_file_nested_too_deeply_to_parse_is_guarded_whole(project):
    project.edit("package.json", "{", "[" * 5000)
    project.record()
    project.edit("package.json", '"y"', '"z"')
    assert project.found() == [("package.json", "was changed")]


def test_a_test_that_upstream_skips_explains_a_lower_count(project):
    project.commit()
    project.git("checkout", "-b", "work")
    project.record()
    project.git("checkout", "main")
    project.edit(*WEAKENING["skipped"])
    project.commit()
    project.git("checkout", "work")
    project.git("merge", "main")
    assert guards.inspect(os.environ, str(project.root), project.baseline, project.texts.get) == ([], True)


def test_an_upstream_addition_explains_no_lower_count_whatever_it_is_called(project):
    project.commit()
    project.git("checkout", "-b", "work")
    project.record()
    project.git("checkout", "main")
    project.edit(T, "", "\n\n@pytest.fixture(autouse=True)\ndef removed_files():\n    return []\n")
    project.commit()
    project.git("checkout", "work")
    project.git("merge", "main")
    assert guards.inspect(os.environ, str(project.root), project.baseline, project.texts.get) == ([], False)
