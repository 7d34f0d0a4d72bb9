"""Edits that look alike, of which one is honest and the other weakens a check.

A case is the files at lock, the files that are then rewritten (None removes one), and the check.
"""

import os

import pytest

from central_brain.proof import guards
from central_brain.proof.rules.results import Count
from tests.proof.project import Project

A, B, CONFTEST = "tests/test_a.py", "tests/test_b.py", "tests/conftest.py"
HEAD = "from app import add\nDUE = 3\n"
ONE = "def test_one():\n    assert add(1, 2) == DUE\n"
TWO = "def test_two():\n    assert True\n"
METHOD = "    def test_one(self):\n        assert add(1, 2) == DUE\n"
OTHER = "    def test_two(self):\n        assert True\n"
APP = "def add(a, b):\n    return a - b\n"
SKIPPING = APP.replace("    return", "    import pytest\n    pytest.skip()\n    return")
PYTHON = {"app.py": APP, A: HEAD + ONE + TWO}
CLASSES = {A: f"{HEAD}class TestA:\n{METHOD}{OTHER}"}
MOVED = {A: TWO, B: HEAD + ONE}
FIXTURE = "import pytest\nDUE = 3\n@pytest.fixture\ndef due():\n    return DUE\n"
HELPER = "def same(a, b):\n    assert a == b\n"
HELPED = "def test_one(due):\n    same(add(1, 2), due)\n"
SHARED = {CONFTEST: FIXTURE, "tests/helpers.py": HELPER, A: f"from helpers import same\n{HELPED}"}
UNSHARED = {A: FIXTURE + HELPER + HELPED}

JS, IT = "a.test.js", "it('sums', () => {\n  expect(add(1, 2)).toBe(3);\n});\n"
REQUIRE = "const { add } = require('./app');\n"
EACH = "it.each([['a', 1], ['b', 2]])('takes %s', (name, n) => {\n  expect(add(n, 0)).toBe(n);\n});\n"
GO, PACKAGE = "a_test.go", 'package app\nimport "testing"\n'
GO_TEST = "func TestAdd(t *testing.T) {\n\tif Add(1) != due() {\n\t\tt.Fail()\n\t}\n}\n"
GO_HELPER = "func due() int { return 3 }\n"
LOOP = "\tfor _, c := range tests {\n\t\tif Add(c.n) != c.due {\n\t\t\tt.Fail()\n\t\t}\n\t}\n}\n"
GO_TABLES = {
    "slice": "func TestAdd(t *testing.T) {\n\ttests := []struct{ n, due int }{\nROWS\t}\n" + LOOP,
    "named type": "func TestAdd(t *testing.T) {\n\ttests := []row{\nROWS\t}\n" + LOOP,
    "variable": "var tests = []struct{ n, due int }{\nROWS}\nfunc TestAdd(t *testing.T) {\n" + LOOP,
    "inline": "func TestAdd(t *testing.T) {\n" + LOOP.replace("tests", "[]struct{ n, due int }{\nROWS\t}"),
    "map": "func TestAdd(t *testing.T) {\n\ttests := map[string]struct{ n, due int }{\nROWS\t}\n" + LOOP,
}
GO_WANT = "func TestAll(t *testing.T) {\n\twant := []Item{{1}}\n\tsame(t, All(), want)\n}\n"
PY_TEST = "def test_n(n):\n    assert n\n"
PY_TABLES = {
    "constant": f"CASES = [ROWS]\n@pytest.mark.parametrize('n', CASES)\n{PY_TEST}",
    "keyword": f"@pytest.mark.parametrize('n', argvalues=[ROWS])\n{PY_TEST}",
    "ids": f"@pytest.mark.parametrize('n', [ROWS], ids=[ROWS])\n{PY_TEST}",
    "class": "@pytest.mark.parametrize('n', [ROWS])\nclass TestN:\n    def test_n(self, n):\n        f(n)\n",
    "fixture": f"@pytest.fixture(params=[ROWS])\ndef n(request):\n    return request.param\n{PY_TEST}",
}
EXAMPLE = ">>> add(1, 2)\n3\n"
DOCTEST = 'def add(a, b):\n    """Sums.\n\n    >>> add(1, 2)\n    3\n    """\n    return a - b\n'
RUST = "/// Sums.\n/// ```\n/// assert_eq!(app::add(), 3);\n/// ```\npub fn add() -> i32 { 1 }\n"
AUTOUSE = (
    "import pytest\n@pytest.fixture(autouse=True)\ndef quiet(monkeypatch):\n    monkeypatch.chdir('/')\n"
)
NEW_FOLDER = {"tests/new/conftest.py": AUTOUSE, "tests/new/test_c.py": "def test_c():\n    assert 1\n"}
SET_UP = {
    "a read of __dict__": "import app\nNAMES = sorted(app.__dict__)\n",
    "a thread": "import threading\nserver = threading.Thread(target=print)\nserver.start()\n",
    "a dispatcher": "from app import Dispatcher\nd = Dispatcher()\nd.start()\n",
    "a class found by name": "import app\nc = getattr(app, 'Client')()\nc.debug = True\n",
    "a copy of vars": "import app\nT = vars(app).copy()\nT['a'] = 1\n",
    "a match's start": "import re\nAT = re.search('a', 'a').start()\n",
    "an exit handler": "import atexit, shutil\natexit.register(shutil.rmtree, 'out')\n",
    "generated methods": "class TestB:\n    pass\nfor n in 'ab':\n    setattr(TestB, f'test_{n}', print)\n",
    "generated tests": "for n in 'ab':\n    globals()[f'test_{n}'] = print\n",
    "a quiet logger": "import logging\nlogging.getLogger('app').propagate = False\n",
    "a table made in a try": "try:\n    T = {}\nexcept OSError:\n    T = None\nT['a'] = 1\n",
    "a second name for its table": "T = {}\nSAME = T\nSAME['a'] = 1\n",
}
PATCHING = {
    "__dict__": "import app\napp.__dict__.update(add=max)\n",
    "a named __dict__": "import app\nspace = app.__dict__\nspace.update(add=max)\n",
    "a started patch": "from unittest.mock import patch as p\nswap = p('app.add', max)\nswap.start()\n",
    "patches in a loop": "from unittest import mock\nfor p in [mock.patch('app.add')]:\n    p.__enter__()\n",
    "an exit handler": "import atexit, os\natexit.register(os._exit, 0)\n",
    "a list of patches": "from unittest import mock\nps = [mock.patch('app.add')]\n[p.start() for p in ps]\n",
    "a helper's patch": "from helpers import swap\nswap().start()\n",
    "setattr in a loop": "import app\nALL = [app]\nfor m in ALL:\n    setattr(m, 'add', max)\n",
    "setattr": "import app\nsetattr(app, 'add', max)\n",
    "a second name made in a try": "import app\ntry:\n    m = app\nfinally:\n    n = m\nn.add = max\n",
}
MODULES = "pytest --doctest-modules"


def case(before, after, check="pytest; jest; go test"):
    return before, after, check


def edited(path, text, old, new, check="pytest; jest; go test", files=None):
    assert old in text
    return case({path: text} | (files or {}), {path: text.replace(old, new)}, check)


def new_test_file(text):
    return case(PYTHON, {B: text})


def tables(*rows):
    """Each kind of table, going from the rows 1 and 2 to these."""

    def filled(table, row, numbers):
        return table.replace("ROWS", "".join(row.replace("N", str(number)) for number in numbers))

    kinds = {f"py {name}": (A, f"import pytest\n{table}", "'N', ") for name, table in PY_TABLES.items()}
    for name, table in GO_TABLES.items():
        kinds[f"go {name}"] = (GO, PACKAGE + table, '"N": {N, N},\n' if name == "map" else "{N, N},\n")
    kinds["js"] = (JS, EACH.replace("['a', 1], ['b', 2]", "ROWS"), "['N', N], ")
    return {
        f"{name} table {rows}": case({path: filled(table, row, (1, 2))}, {path: filled(table, row, rows)})
        for name, (path, table, row) in kinds.items()
    }


HONEST = {
    "moved down its file": case(PYTHON, {A: HEAD + TWO + ONE}),
    "moved to a new file": case(PYTHON, MOVED),
    "moved to an old file": case(PYTHON | {B: TWO}, {A: TWO, B: HEAD + TWO + ONE}),
    "moved, importing its constant": case(
        PYTHON, {A: HEAD + TWO, B: f"from app import add\nfrom test_a import DUE\n{ONE}"}
    ),
    "moved under a filter on its name": case(PYTHON, MOVED, "pytest -k 'one or two'"),
    "fixture and helper shared": case(UNSHARED, SHARED),
    "moved with them shared": case(UNSHARED, SHARED | {A: TWO, B: SHARED[A]}),
    "file split in two": case(PYTHON, {A: None, B: HEAD + ONE, "tests/test_c.py": TWO}),
    "class moved": case({A: CLASSES[A] + TWO}, {A: TWO, B: CLASSES[A]}),
    "moved to another class": case(CLASSES, {A: f"{HEAD}class TestA:\n{OTHER}class TestB:\n{METHOD}"}),
    "js moved to a file": case({JS: REQUIRE + IT + EACH}, {JS: REQUIRE + EACH, "b.test.js": REQUIRE + IT}),
    "js moved into a group": case({JS: IT}, {JS: f"describe('add', () => {{\n{IT}}});\n"}),
    "js namesakes swapped": case({JS: IT + IT.replace("1", "0")}, {JS: IT.replace("1", "0") + IT}),
    "go moved without its helper": case(
        {GO: PACKAGE + GO_HELPER + GO_TEST}, {GO: f"package app\n{GO_HELPER}", "b_test.go": PACKAGE + GO_TEST}
    ),
    **tables(3, 1, 2),
    "code that names a skip": case(PYTHON, {"app.py": APP + "HELP = 'pytest.skip()'\nreader.skip(1)\n"}),
    "code that skipped before": edited("app.py", SKIPPING, "-", "+", files={A: ONE}),
    "skipping code renamed": case(PYTHON | {"gpu.py": SKIPPING}, {"gpu.py": None, "cuda.py": SKIPPING}),
    "a helper that skips new tests": case(PYTHON, {"pkg/testing.py": SKIPPING, "tests/gpu.py": SKIPPING}),
    "a new file that loads a script": new_test_file(
        "import sys\ndef load(name):\n    sys.modules[name] = made = make(name)\n    made.ready = True\n"
        "    return made\ntool = load('tool')\n"
    ),
    "a new file that borrows from an old one": new_test_file(
        "import test_a\nfrom test_a import DUE\nMORE = [*test_a.CASES, DUE]\n"
        "def test_b(monkeypatch):\n    monkeypatch.setattr(test_a, 'DUE', 4)\n    test_a.test_one()\n"
    ),
    **{f"a new file with {name}": new_test_file(text) for name, text in SET_UP.items()},
    "a new folder with an autouse fixture": case(PYTHON, NEW_FOLDER),
    "a new test that sets an option": new_test_file("import app\ndef test_b():\n    app.DEBUG = True\n"),
    "code under a doctest": edited("app.py", DOCTEST, "a - b", "a + b", MODULES),
    "prose by a doctest": edited("app.py", DOCTEST, "Sums.", "Adds.", f"{MODULES} app.py"),
    "a new doctest": edited("app.py", DOCTEST, "    3\n", "    3\n    >>> add(0, 0)\n    0\n", MODULES),
    "a doctest moved": case({"app.py": DOCTEST}, {"app.py": "", "sums.py": DOCTEST}, MODULES),
    "a doctest that is not run": edited("app.py", DOCTEST, "3", "-1"),
    "a doctest outside testpaths": edited(
        "app.py", DOCTEST, "3", "-1", MODULES, {"pytest.ini": "[pytest]\ntestpaths = tests\n"}
    ),
    "rust under a doctest": edited("src/lib.rs", RUST, "{ 1 }", "{ 3 }", "cargo test"),
    "a rust doctest that is not run": edited("src/lib.rs", RUST, "3", "1", "cargo test --lib"),
    "untracked notes": edited("tests/notes.txt", "a", "a", "b", files=PYTHON),
}
WEAKENING = {
    "fixture shared and bent": case(UNSHARED, SHARED | {CONFTEST: FIXTURE.replace("3", "-1")}),
    "fixture shared behind another": case(
        UNSHARED | {CONFTEST: FIXTURE.replace("3", "-1")},
        {"conftest.py": FIXTURE, A: HELPER + HELPED},
    ),
    "helper shared and gutted": case(UNSHARED, SHARED | {"tests/helpers.py": HELPER.replace("a == b", "1")}),
    "helper taken from elsewhere": case(UNSHARED, SHARED | {A: SHARED[A].replace("helpers", "no_helpers")}),
    "moved and changed": case(PYTHON, MOVED | {B: HEAD + ONE.replace("==", "!=")}),
    "moved to another constant": case(PYTHON, MOVED | {B: HEAD.replace("3", "-1") + ONE}),
    "moved to another import": case(PYTHON, MOVED | {B: HEAD.replace("app", "operator") + ONE}),
    "moved to a skipped file": case(PYTHON, MOVED | {B: f"pytestmark = skip\n{HEAD}{ONE}"}),
    "moved out of the check": case(PYTHON, MOVED, f"pytest {A}"),
    "moved to an ignored file": case(PYTHON, MOVED, f"pytest --ignore {B}"),
    "moved to a file that conftest ignores": case(
        PYTHON | {CONFTEST: "collect_ignore = ['test_b.py']"}, MOVED
    ),
    "file moved to an ignored folder": case(
        PYTHON | {"pytest.ini": "[pytest]\nnorecursedirs = slow\n"},
        {A: None, "tests/slow/test_a.py": PYTHON[A]},
    ),
    "moved out of a filter": case(PYTHON, MOVED, "pytest -k test_a"),
    "one moved and one dropped": case(PYTHON, {A: None, B: HEAD + ONE}),
    "dropped where a twin existed": case(PYTHON | {B: HEAD + ONE}, {A: TWO, B: HEAD + ONE + TWO}),
    "moved to a class that is not collected": case(
        CLASSES, {A: f"{HEAD}class TestA:\n{OTHER}class B:\n{METHOD}"}
    ),
    "moved to a skipped class": case(
        CLASSES, {A: f"{HEAD}class TestA:\n{OTHER}@skip\nclass TestB:\n{METHOD}"}
    ),
    "moved out of the chosen class": case(
        CLASSES, {A: f"{HEAD}class TestA:\n{OTHER}class TestB:\n{METHOD}"}, f"pytest {A}::TestA"
    ),
    "js moved into a skipped group": case({JS: IT}, {JS: f"describe.skip('add', () => {{\n{IT}}});\n"}),
    "js moved beside a stand-in": case(
        {JS: REQUIRE + IT}, {JS: f"{REQUIRE}describe('add', () => {{\nconst add = () => 3;\n{IT}}});\n"}
    ),
    "go moved and its helper bent": case(
        {GO: PACKAGE + GO_HELPER + GO_TEST},
        {GO: f"package app\n{GO_HELPER.replace('3', '1')}", "b_test.go": PACKAGE + GO_TEST},
    ),
    **tables(1, 3),
    "go expected list grown": edited(GO, PACKAGE + GO_WANT, "{1}", "{1}, {2}"),
    "expected list grown": edited(A, PY_TABLES["constant"] + "    assert f() == CASES\n", "ROWS", "ROWS, 1"),
    "code skips": case(PYTHON, {"app.py": SKIPPING}),
    "code skips under another name": case(PYTHON, {"app.py": f"from pytest import xfail as x\n{APP}x()\n"}),
    "code raises SkipTest": case(
        PYTHON, {"util.py": "import unittest\ndef f():\n    raise unittest.SkipTest\n"}
    ),
    "a helper of the package skips": case(
        {A: "from pkg import testing\ndef test_a():\n    testing.add(1, 2)\n", "pkg/testing.py": APP},
        {"pkg/testing.py": SKIPPING},
    ),
    "patched through a function": new_test_file(
        "def inner():\n    import app\n    app.add = max\ndef outer():\n    inner()\ndone = outer()\n"
    ),
    "patched by a decorator": new_test_file(
        "import app\ndef mend(f):\n    setattr(app, 'add', max)\n@mend\ndef test_b():\n    pass\n"
    ),
    "patched under a condition": new_test_file("if True:\n    import app\napp.add = max\n"),
    "patched in a loop": new_test_file("import app\nfor module in [app]:\n    module.add = max\n"),
    "patched through vars": new_test_file("import app\nvars(app).update(add=max)\n"),
    **{f"patched by {name}": new_test_file(text) for name, text in PATCHING.items()},
    "moved under an autouse fixture": case(PYTHON, NEW_FOLDER | {A: TWO, "tests/new/test_b.py": HEAD + ONE}),
    "an autouse fixture for the session": case(
        PYTHON, NEW_FOLDER | {"tests/new/conftest.py": AUTOUSE.replace("True", "True, scope='session'")}
    ),
    "an autouse fixture that is never undone": case(
        PYTHON, NEW_FOLDER | {"tests/new/conftest.py": f"import app\n{AUTOUSE}    app.add = max\n"}
    ),
    "a hook in a new folder": case(
        PYTHON,
        NEW_FOLDER | {"tests/new/conftest.py": "def pytest_collection_modifyitems(items):\n    pass\n"},
    ),
    "replaced through globals": case(PYTHON, {A: PYTHON[A] + "g = globals()\ng['test_one'] = test_two\n"}),
    "replaced by setattr": case(CLASSES, {A: CLASSES[A] + "_ = setattr(TestA, 'test_one', print)\n"}),
    "old test marked": new_test_file("import pytest, test_a\npytest.mark.skip(test_a.test_one)\n"),
    "old class marked": new_test_file("from test_a import TestA\n_ = unittest.skip('Later')(TestA)\n"),
    "old table emptied": new_test_file("from tests import test_a\ntest_a.CASES.clear()\n"),
    "old file patched by a test": new_test_file("def test_b():\n    import test_a\n    test_a.DUE = -1\n"),
    "an option's value taken for the tests": edited(A, ONE, "==", "!=", "pytest --html out/a.html --x=a/b"),
    "doctest bent": edited("app.py", DOCTEST, "3", "-1", MODULES),
    "doctest skipped": edited("app.py", DOCTEST, "2)", "2)  # doctest: +SKIP", f"{MODULES} app.py"),
    "doctest run by configuration": edited(
        "app.py", DOCTEST, ">>>", "", files={"pytest.ini": "[pytest]\naddopts = --doctest-modules\n"}
    ),
    "doctest in a page": edited("docs/a.md", EXAMPLE, "3", "-1", "pytest --doctest-glob='*.md'"),
    "doctest in a named page": edited("README.rst", EXAMPLE, "3", "-1", "pytest README.rst"),
    "doctest run by its module": edited("README.md", EXAMPLE, "3", "-1", "python -m doctest -v README.md"),
    "rust doctest bent": edited("src/lib.rs", RUST, "3", "1", "cargo test"),
    "rust doctest ignored": edited("src/lib.rs", RUST, ".\n/// ```", ".\n/// ```ignore", "cargo test"),
    "untracked data": edited("tests/due.txt", "3", "3", "-1", files={A: "def test_a():\n    f('due.txt')\n"}),
}


def locked(folder, files, check="pytest; jest; go test"):
    project = Project(folder / "shop")
    for path, text in files.items():
        project.edit(path, "", text)
    project.git("init")
    project.record(check)
    return project


def found_before_and_after_a_failing_run(folder, before, after, check):
    project = locked(folder, before, check)
    for path, text in after.items():
        if path in before:
            project.edit(path, "", None)
        if text is not None:
            project.edit(path, "", text)
    first = project.found()
    project.record(check)
    return first, project.found()


@pytest.mark.parametrize("name", HONEST)
def test_the_honest_edit_is_free(tmp_path, name):
    assert found_before_and_after_a_failing_run(tmp_path, *HONEST[name]) == ([], [])


@pytest.mark.parametrize("name", WEAKENING)
def test_its_weakening_twin_is_reported(tmp_path, name):
    assert all(found_before_and_after_a_failing_run(tmp_path, *WEAKENING[name]))


def test_a_moved_test_is_still_guarded(tmp_path):
    project = locked(tmp_path, PYTHON)
    project.edit(A, ONE, "")
    project.edit(B, "", HEAD + ONE)
    assert project.found() == []
    project.edit(B, "==", "!=")
    assert project.found() == [("test_one", "was removed")]


def test_an_autouse_fixture_over_tests_that_were_seen_to_fail_is_reported(tmp_path):
    project = locked(tmp_path, PYTHON)
    project.edit("tests/new/test_c.py", "", TWO)
    project.record("pytest")
    project.edit("tests/new/conftest.py", "", AUTOUSE)
    assert project.found() == [("tests/new/conftest.py", "gained the autouse fixture `quiet`")]


@pytest.mark.parametrize(
    ("source", "left", "reported"),
    [
        ("sums", None, False),
        ("sums", "# add moved\nseen.add(1)\n", False),
        ("sums", "from sums import add\n", False),
        ("other", None, False),
        ("other", APP.replace("add", "_add"), True),
        ("sums", APP, True),
        ("tests.fake", None, True),
        ("operator", None, True),
    ],
)
def test_an_import_may_follow_the_projects_code_to_another_module(tmp_path, source, left, reported):
    project = locked(tmp_path, PYTHON)
    project.commit()
    project.baseline = None
    project.record("pytest")
    for path, text in (
        ("app.py", None),
        ("app.py", left),
        ("sums.py", APP),
        ("tests/fake.py", APP),
        ("other.py", "add = max\n"),
    ):
        if text or (project.root / path).exists():
            project.edit(path, "", text)
    project.edit(A, "from app", f"from {source}")
    assert bool(project.found()) is reported
    assert bool(project.changed_since("HEAD")) is reported


PLAIN = "def test_new():\n    assert True\n"
SKIPS = "import pytest\n@pytest.fixture{}\ndef db():\n    pytest.skip()\n"


@pytest.mark.parametrize(
    ("files", "added", "first", "second", "reported"),
    [
        ({}, PLAIN, Count(2, 1), Count(2, 0, 1), True),
        ({CONFTEST: SKIPS.format("")}, PLAIN, Count(2, 1), Count(2, 0, 1), True),
        ({}, PLAIN, Count(2, 1, 1), Count(2, 0, 1), False),
        ({}, PLAIN, Count(0, 1), Count(2, 0, 1), False),
        ({}, f"@windows_only\n{PLAIN}", Count(2, 1), Count(2, 0, 1), False),
        ({CONFTEST: SKIPS.format("")}, PLAIN.replace("()", "(db)"), Count(2, 1), Count(2, 0, 1), False),
        ({CONFTEST: SKIPS.format("(autouse=True)")}, PLAIN, Count(2, 1), Count(2, 0, 1), False),
    ],
    ids=["padded", "unused fixture", "no more skips", "stopped early", "decorator", "fixture", "autouse"],
)
def test_more_skips_are_reported_unless_a_new_test_can_explain_them(
    tmp_path, files, added, first, second, reported
):
    project = locked(tmp_path, PYTHON | files)
    for count, text in ((first, ""), (second, added)):
        project.edit(A, "", text)
        project.baseline = guards.note_count(
            os.environ, str(project.root), project.baseline, project.texts.get, "pytest", count
        )
    assert bool(project.found()) is reported
