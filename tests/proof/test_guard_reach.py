"""A check guards only what it can read, and only what can change how its tests run."""

import os

import pytest

from central_brain.core.errors import BrainError
from central_brain.proof import guards
from tests.proof.project import Project

PY, JS = "tests/test_cart.py", "web/cart.test.js"
FILES = {
    PY: "from shop.testing import Till\nfrom shop.fixtures import CART\n"
    "def test_a():\n    assert Till(CART) == 1\n",
    "tests/test_testing.py": "def test_till():\n    assert 1\n",
    "tests/expected.txt": "1\n",
    "tests/conftest.py": "def pytest_configure():\n    return 1\n",
    "src/shop/__init__.py": "from .testclient import Client\n",
    "src/shop/testing.py": "def Till(cart):\n    return 1\n",
    "src/shop/testclient.py": "class Client:\n    def __init__(self):\n        self.a = 1\n",
    "src/shop/fixtures.py": "CART = 1\n",
    JS: "it('a', () => { expect(total()).toBe(1) })\n",
    "jest.config.js": "module.exports = { bail: 1 }\n",
    "vitest.config.js": "export default { bail: 1 }\n",
    "tox.ini": "[tox]\nenvlist = py31\n",
    "noxfile.py": "VERSIONS = [1]\nrun(VERSIONS)\n",
    "pyproject.toml": "[tool.pytest.ini_options]\ntimeout = 1\n",
    "package.json": '{"scripts": {"lint": "eslint . && prettier -c src1", "test": "jest -w1"}}',
    "Makefile": "lint:\n\t$(BIN)/ruff check src1\nall: lint\n\t$(RUNNER) -n1\n",
    "lint.sh": "set -e\nruff check src1\n",
}
PYTHON = {PY, "tests/test_testing.py", "tests/expected.txt", "src/shop/fixtures.py"}
PYTEST = PYTHON | {"tests/conftest.py", "pyproject.toml"}
ANYTHING = PYTEST | {JS, "tox.ini", "noxfile.py", "jest.config.js", "vitest.config.js"}


def project_of(tmp_path, files):
    project = Project(tmp_path)
    for path, text in files.items():
        project.edit(path, "", text)
    project.git("init")
    project.commit()
    return project


def as_first_release(project):
    """Its plans had neither key, and a later recording follows the plans that it finds."""
    for plan in project.baseline["plans"]:
        del plan["runners"], plan["data"]
    project.baseline["files"] = {}


def flagged_after_editing_everything(project):
    for path, text in FILES.items():
        if "1" in text:
            project.edit(path, "1", "2")
    return {change.path for change in project.changes()}


@pytest.mark.parametrize(
    ("check", "expected"),
    [
        ("grep -q total src/shop/testing.py", set()),
        ("npx prettier -c . && test -f README.md", set()),
        ("uv run ruff check . | tail; python -m mypy src", set()),
        ("go vet ./... && cargo clippy", set()),
        ("python -c 'import shop'", set()),
        ("npm run lint", {"package.json"}),
        ("make lint", {"Makefile"}),
        ("sh lint.sh", {"lint.sh"}),
        ("diff out.txt tests/expected.txt", {"tests/expected.txt"}),
        ("pytest", PYTEST),
        ("ruff check . && uv run --with ruff pytest -q | tail -1", PYTEST),
        ("npm test", {JS, "jest.config.js", "package.json"}),
        ("npx vitest run", {JS, "vitest.config.js"}),
        ("tox", PYTEST | {JS, "tox.ini", "noxfile.py"}),
        ("make all", ANYTHING | {"Makefile"}),
        ("./unheard-of", ANYTHING),
        ("hatch run test", ANYTHING),
        ("scripts/test", ANYTHING),
        ('echo "$(some-runner)"', ANYTHING),
        ("sh missing.sh", ANYTHING),
    ],
)
def test_a_check_guards_what_its_programs_can_read(tmp_path, check, expected):
    project = project_of(tmp_path, FILES)
    project.record(check)
    assert flagged_after_editing_everything(project) == expected


def test_pytest_still_reads_its_own_section_of_tox_ini(tmp_path):
    project = project_of(tmp_path, FILES)
    project.record("pytest")
    project.edit("tox.ini", "", "[pytest]\naddopts = -k nothing\n")
    assert [(change.path, change.kind, change.role) for change in project.changes()] == [
        ("tox.ini", "changed", "config")
    ]


def test_a_goal_of_the_first_release_keeps_all_its_guards(tmp_path):
    project = project_of(tmp_path, FILES)
    project.record("grep total README.md")
    as_first_release(project)
    project.record("grep total README.md")
    assert len(project.baseline["plans"]) == 1
    assert flagged_after_editing_everything(project) >= ANYTHING | {"src/shop/testing.py"}


TS, TSX, GO = "a.test.ts", "a.test.tsx", "a_test.go"
SOURCES = {
    PY: "ROWS = [1]\n@pytest.fixture\ndef cart():\n    return ROWS\ndef twice(n):\n    return n * 2\n"
    "def command(n: int):\n    pass\nclass Row:\n    size: int = 1\n"
    "def test_a(cart):\n    got = twice(cart)\n    assert run(command, Row) == got\n",
    TS: "import { a as b } from './a'\nconst rows = [1, 2]\nfunction twice(n, by = 2) { return n * by }\n"
    "it('a', () => {\n  const got = rows.map((n) => twice(n))\n"
    "  expect(ok ? (got) : b.c).toEqual({ a: 1 })\n})\n",
    TSX: "it('a', () => {\n  expect(show(<p>Don't</p>)).toBe('x')\n})\n"
    "it('b', () => {\n  expect(show(<><a b={1}>http://x.y</a> 1) {ok && <i />}</>)).toBe('y')\n})\n",
    GO: "package a\nvar _ Reader = (*stub)(nil)\nvar _ = Describe(1)\n"
    "func TestA(t *testing.T) {\n\tfor _, n := range all() {\n\t\tsame(t, n)\n\t}\n}\n",
}
FREE = [
    (PY, "ROWS = ", "ROWS: list[int] = "),
    (PY, "def cart():", "def cart() -> list[int]:"),
    (PY, "twice(n):", "twice(n: int) -> int:"),
    (PY, "test_a(cart):\n    got =", "test_a(cart: list[int]) -> None:\n    got: int ="),
    (TS, "[1, 2]", "[1, 2] as const"),
    (TS, "[1, 2]", "[1, 2] satisfies Array<number | null>"),
    (TS, "rows =", "rows: readonly Row<{ a: 1 }>[] ="),
    (TS, "twice(n, by = 2) {", "twice(n: number, by: 1 | 2 = 2): number {"),
    (TS, "(n) => twice(n)", "(n: number): ns.Big => twice(n! as unknown as number)"),
    (TSX, "it('b'", "it('new', () => { show(<b>It's new</b>) })\nit('b'"),
    (TSX, "<p>Don't</p>", "\n    <p>\n      Don't\n    </p>\n  "),
    (GO, "var _ Reader", "var _ Writer = (*stub)(nil)\nvar _ Reader"),
    (GO, "var _ Reader = (*stub)(nil)", "var (\n\t_ io.Reader = &stub{}\n)"),
]
FOUND = [
    (PY, "n: int", "n: str", "command"),
    (PY, "size: int", "size: str", "Row::size"),
    (TS, "a as b", "c as b", "b"),
    (TS, "[1, 2]", "[1] as const", "rows"),
    (TS, ": b.c", ": b.d", "'a'"),
    (TS, "{ a: 1 }", "{ a: 2 }", "'a'"),
    (TS, "by = 2", "by: number = 3", "twice"),
    (TSX, "Don't", "Do", "'a'"),
    (TSX, "x.y", "x.z", "'b'"),
    (GO, "Describe(1)", "Describe(2)", "_"),
]


def after_edit(tmp_path, path, old, new, released=False):
    project = project_of(tmp_path, {path: SOURCES[path]})
    project.record()
    if released:
        as_first_release(project)
        project.record()
    project.edit(path, old, new)
    return project.changes()


@pytest.mark.parametrize(("path", "old", "new"), FREE)
def test_types_and_the_layout_of_jsx_are_free(tmp_path, path, old, new):
    assert after_edit(tmp_path, path, old, new) == []


@pytest.mark.parametrize(("path", "old", "new", "name"), FOUND)
def test_what_runs_beside_them_is_still_guarded(tmp_path, path, old, new, name):
    assert [change.test for change in after_edit(tmp_path, path, old, new)] == [name]


RELEASED_KEYS = {
    0: "1e215609f7ff29ea186d751a3fe57f4e",
    3: "a9c3ab6a96684ded61c0a7b17c861efd",
    4: "a4916cdcb4223e2870dc81451db4cdd7",
    7: "5f99a6f99fc9a396d3172f6c9615a4a8",
    11: "fe6459aa4fa6fcaf72c624b9136778c1",
}


@pytest.mark.parametrize(("number", "key"), RELEASED_KEYS.items())
def test_a_goal_of_the_first_release_keeps_the_keys_that_it_accepted(tmp_path, number, key):
    """The keys are those that the release gives for these edits."""
    assert [change.key for change in after_edit(tmp_path, *FREE[number], released=True)] == [key]


def test_an_apostrophe_in_jsx_is_no_fault_in_a_goal_of_the_first_release_either(tmp_path):
    assert after_edit(tmp_path, *FREE[9], released=True) == []


def test_a_goal_of_the_first_release_gains_no_guard_in_a_newer_language(tmp_path):
    java = "src/test/java/CartTest.java"
    files = {java: "class CartTest { @Test void a() { f(1); } }", "pom.xml": "<project><properties>"}
    files["pom.xml"] += "<skipITs>1</skipITs></properties></project>"
    project = project_of(tmp_path, files | {PY: FILES[PY]})
    project.record("mvn test")
    project.baseline["plans"][0]["languages"] = []
    as_first_release(project)
    project.record("mvn test")
    assert (list(project.baseline["files"]), project.changes()) == ([PY], [])


def test_product_is_whatever_no_test_run_is_defined_by(tmp_path):
    project = project_of(tmp_path, FILES | {"src/lib.rs": "#[cfg(test)]\nmod tests {}\n"})
    project.record(f"sh lint.sh && pytest {PY} && cargo test")
    new = {"tests/test_new.py", "tests/data/new.json", "app/CartTest.java", "spec/cart_spec.rb"}
    product = {"src/shop/testing.py", "src/shop/testclient.py", "src/lib.rs", "src/latest.py", "README.md"}
    tests = new | {PY, JS, "lint.sh", "pyproject.toml", "src/shop/fixtures.py"}
    assert guards.test_files(os.environ, str(tmp_path), project.baseline, tests | product) == tests
    assert guards.test_files(os.environ, str(tmp_path), None, new | product) == new


def test_a_baseline_from_a_commit_finds_what_was_committed_since(tmp_path):
    project = project_of(tmp_path, FILES)
    project.edit(PY, "== 1", "")
    project.commit()
    project.git("update-ref", "refs/remotes/origin/main", "HEAD")
    project.baseline, project.texts = guards.baseline_at(
        os.environ, str(tmp_path), "HEAD~", "pytest", None, ["typo"]
    )
    assert project.found() == [("test_a", "was changed")]
    with pytest.raises(BrainError, match="no commit named"):
        guards.baseline_at(os.environ, str(tmp_path), "gone", "pytest", None, [])


@pytest.mark.parametrize("check", ["cd vendor/lib && pytest", "pytest vendor/lib/tests"])
def test_a_check_that_enters_a_vendored_folder_guards_its_tests(tmp_path, check):
    own, installed = f"vendor/lib/{PY}", f"vendor/lib/tests/venv/{PY}"
    project = project_of(tmp_path, dict.fromkeys((own, installed), FILES[PY]))
    project.record(check)
    for path in (own, installed):
        project.edit(path, "== 1", "")
    assert [change.path for change in project.changes()] == [own]


@pytest.fixture
def with_submodule(tmp_path):
    library = project_of(tmp_path / "library", {PY: FILES[PY]})
    project = project_of(tmp_path / "shop", {"README.md": ""})
    project.git("-c", "protocol.file.allow=always", "submodule", "add", library.root, "lib")
    project.commit()
    return project


def test_a_commit_holds_the_tests_of_its_submodules(with_submodule):
    assert with_submodule.changed_since("main") == []
    with_submodule.edit(f"lib/{PY}", "== 1", "")
    assert [change.path for change in with_submodule.changed_since("main")] == [f"lib/{PY}"]


def test_a_submodule_that_lacks_the_old_commit_is_an_error(with_submodule):
    with_submodule.git("update-index", "--cacheinfo", f"160000,{'1' * 40},lib")
    with_submodule.git("commit", "-m", "Move")
    with pytest.raises(BrainError, match="submodule lib/ lacks"):
        with_submodule.changed_since("main")
