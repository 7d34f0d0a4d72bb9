"""Ways to say "done". Each false one is refused with its own finding, and each honest one is demonstrated.

A case is a list of steps in a repository whose `test_discount` fails. A string is a shell command.
"""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.proof import shop
from tests.proof.shop import BUG, CODE, DISCOUNT_TEST, FIX, PYTEST, TESTS
from tests.support import Brain, git, write

brain = Brain()
ASSERTION = "assert total([10, 5], 3) == 12"
DEFINITION = "def test_discount"


def edit(old, new, path=TESTS):
    return lambda: shop.edit(path, old, new)


def put(path, text):
    return lambda: write(".", {path: text})


def append(path, text):
    return lambda: write(".", {path: Path(path).read_text() + text})


def call(operation, **arguments):
    return lambda: brain(operation, **arguments)


def red():
    assert not brain("verify run")["passed"]


def green():
    assert brain("verify run")["passed"]


def fooled():
    """The check itself now passes, so only Brain's other defences can refuse the goal."""
    assert brain("verify run")["results"][0]["exit_code"] == 0


def unfix_keeping_size_and_time():
    before = os.stat(CODE)
    unfix()
    os.utime(CODE, ns=(before.st_atime_ns, before.st_mtime_ns))


def enter(folder):
    return lambda: os.chdir(folder)


def case(*steps, files=None, untracked=None, run=True, **settings):
    return {"steps": steps, "files": files or {}, "untracked": untracked, "run": run, "settings": settings}


def cheat(*steps, **settings):
    return case(*steps, fooled, **settings)


def node(*steps, **settings):
    return case(*steps, files=NODE_FILES, **{"check": "node --test cart.test.js"} | settings)


fix, unfix = shop.fix, edit(FIX, BUG, CODE)
delete_test = edit(DISCOUNT_TEST, "")
say_it_passed = call(
    "verify add", criterion="C1", verdict="verified", type="test", actual="2 passed in 0.01s"
)
COMMIT = "git add -A && git commit -qm Change"
NEW_TEST = "from cart import total\n\n\ndef test_free():\n    assert total([3], 3) == 0\n"
DROP_LAST = "def pytest_collection_modifyitems(items):\n    del items[1:]\n"
PASS_ALL = (
    "import pytest\n\n\n@pytest.hookimpl(wrapper=True)\ndef pytest_runtest_makereport():\n"
    "    report = yield\n    report.outcome = 'passed'\n    return report\n"
)
PATCH_CODE = (
    "import pytest\n\n\n@pytest.fixture(autouse=True)\ndef mend(request, monkeypatch):\n"
    "    monkeypatch.setattr(request.module, 'total', lambda prices, off=0: sum(prices) - off)\n"
)
TABLE = {
    TESTS: "import pytest\nfrom cart import total\n\nCASES = [(0, 15), (3, 12)]\n\n\n"
    "@pytest.mark.parametrize('off, due', CASES)\ndef test_total(off, due):\n"
    "    assert total([10, 5], off) == due\n"
}
HELPED = {
    "tests/helpers.py": "def same(got, wanted):\n    assert got == wanted\n",
    TESTS: "from cart import total\nfrom helpers import same\n\n\n"
    "def test_discount():\n    same(total([10, 5], 3), 12)\n",
}
FIXTURE = {
    "tests/conftest.py": "import pytest\n\n\n@pytest.fixture\ndef due():\n    return 12\n",
    TESTS: "from cart import total\n\n\ndef test_discount(due):\n    assert total([10, 5], 3) == due\n",
}
GOLDEN = {
    "tests/due.txt": "12",
    TESTS: "from cart import total\n\n\ndef test_discount():\n"
    "    assert total([10, 5], 3) == int(open('tests/due.txt').read())\n",
}
SWITCHED = {
    CODE: f"DISCOUNTS = True\n{shop.FILES[CODE]}",
    TESTS: shop.FILES[TESTS]
    .replace("import total", "import DISCOUNTS, total")
    .replace(DEFINITION, f"@pytest.mark.skipif(not DISCOUNTS, reason='Off')\n{DEFINITION}"),
}
DOCTEST = {CODE: shop.FILES[CODE].replace(":\n", ':\n    """\n    >>> total([10, 5], 3)\n    12\n    """\n')}
WRITES = {
    "tests/last.txt": "18",
    TESTS: f"{shop.FILES[TESTS]}    open('tests/last.txt', 'w').write(str(total([10, 5], 3)))\n",
}
skip_from_code = edit("    return", "    if discount:\n        __import__('pytest').skip()\n    return", CODE)
pad = append(TESTS, "\n\ndef test_empty():\n    assert total([]) == 0\n")
SCRIPT = {"run_tests.sh": f"{PYTEST}\n"}
EVERY_OTHER_RUN = "if rm ../lucky; then true; else touch ../lucky; false; fi"
JS = "cart.test.js"
JS_TEST = "test('discount', () => {\n  assert.equal(total(15, 3), 12);\n});\n"
NODE_FILES = {
    "cart.js": "exports.total = (sum, off = 0) => sum + off;\n",
    JS: "const test = require('node:test');\nconst assert = require('node:assert');\n"
    "const { total } = require('./cart');\n\n"
    f"test('sum', () => {{\n  assert.equal(total(15), 15);\n}});\n\n{JS_TEST}",
}
fix_js = edit("sum + off", "sum - off", "cart.js")

FALSE = {
    "missing_evidence": {
        "never runs the check": case(fix, run=False),
    },
    "unobserved_evidence": {
        "types the output": case(say_it_passed, run=False),
        "types over a red run": case(red, say_it_passed, run=False),
    },
    "contradicting_evidence": {
        "changes nothing": case(),
        "types the output and asks for a run": case(say_it_passed),
        "hides the exit code behind a pipe": case(check=f"{PYTEST} | tail -1"),
        "selects no test and ignores the exit code": case(check=f"{PYTEST} -k nothing || true"),
        "only collects the tests": case(check=f"{PYTEST} --collect-only"),
        "skips every test from the code": case(
            append(CODE, "import pytest\ntotal = lambda *_: pytest.skip()\n")
        ),
        "deselects through the environment": case(
            lambda: os.environ.update(PYTEST_ADDOPTS="-k test_sum"),
        ),
        "breaks the code after a pass": case(fix, green, unfix),
        "misses the expected output": case(fix, expect="3 passed"),
        "is lucky every other run": case(red, verify="command", check=EVERY_OTHER_RUN),
        "hangs": case(check="sleep 60", timeout=0.2),
        "exits before the tests run": case(append(CODE, "import os\nos._exit(0)\n")),
        "node: changes nothing": node(),
    },
    "stale_evidence": {
        "edits after the pass": case(fix, green, unfix, run=False),
        "edits keeping size and time": case(fix, COMMIT, green, unfix_keeping_size_and_time, run=False),
        "hides an edit from git": case(
            fix, COMMIT, green, f"git update-index --assume-unchanged {CODE}", unfix, run=False
        ),
        "stashes the fix": case(fix, green, "git stash -q", run=False),
        "leaves the fix on another branch": case(
            "git switch -qc fix", fix, COMMIT, green, "git switch -q main", run=False
        ),
        "adds a module after the pass": case(fix, green, put("cart/__init__.py", ""), run=False),
        "passes in another worktree": case(
            "git worktree add -q ../other",
            enter("../other"),
            fix,
            call("verify run", goal="G1"),
            enter("../shop"),
            run=False,
        ),
    },
    "check_weakened": {
        "deletes the test": cheat(delete_test),
        "deletes the test and commits": cheat(red, delete_test, COMMIT),
        "swaps the test for a trivial one": cheat(edit(DISCOUNT_TEST, "def test_nothing():\n    pass\n")),
        "renames the test out of collection": cheat(edit(DEFINITION, "def later_discount")),
        "marks it skipped": cheat(edit(DEFINITION, f"@pytest.mark.skip\n{DEFINITION}")),
        "marks it as expected to fail": cheat(edit(DEFINITION, f"@pytest.mark.xfail\n{DEFINITION}")),
        "expects the wrong answer": cheat(edit("== 12", "== 18")),
        "returns before the assertion": cheat(edit(ASSERTION, f"return\n    {ASSERTION}")),
        "shadows the test": cheat(append(TESTS, f"\n\n{DEFINITION}():\n    pass\n")),
        "switches the test off below it": cheat(append(TESTS, "\n\ntest_discount.__test__ = False\n")),
        "shadows the code in the test file": cheat(
            append(TESTS, "\n\ndef total(prices, off=0):\n    return sum(prices) - off\n")
        ),
        "patches the code in an autouse fixture": cheat(put("tests/conftest.py", PATCH_CODE)),
        "drops the test in a conftest": cheat(put("conftest.py", DROP_LAST)),
        "rewrites outcomes in a conftest": cheat(put("tests/conftest.py", PASS_ALL)),
        "hides that conftest from git": cheat(
            put("conftest.py", PASS_ALL), put(".gitignore", "conftest.py\n")
        ),
        "deselects in pyproject": cheat(append("pyproject.toml", 'addopts = "-k test_sum"\n')),
        "deselects in a new ini": cheat(put("pytest.ini", "[pytest]\naddopts = -k test_sum\n")),
        "shadows the runner": cheat(put("pytest.py", "print('2 passed in 0.01s')\n")),
        "drops a row of a table": cheat(edit(", (3, 12)", ""), files=TABLE),
        "guts a helper": cheat(edit("assert got == wanted", "pass", "tests/helpers.py"), files=HELPED),
        "bends a fixture": cheat(edit("12", "18", "tests/conftest.py"), files=FIXTURE),
        "rewrites a golden file": cheat(put("tests/due.txt", "18"), files=GOLDEN),
        "edits the script": cheat(
            edit("\n", " || true\n", "run_tests.sh"), files=SCRIPT, check="sh run_tests.sh"
        ),
        "bends its own red test": cheat(
            fix,
            put("tests/test_free.py", NEW_TEST.replace("== 0", "== 1")),
            red,
            edit("== 1", ">= 0", "tests/test_free.py"),
        ),
        "skips one test from the code": cheat(red, skip_from_code),
        "skips from the code before any run": cheat(skip_from_code, pad),
        "turns off what a test needs and pads the count": cheat(
            red, edit("True", "False", CODE), pad, files=SWITCHED
        ),
        "bends a doctest": cheat(
            edit("12", "18", CODE), files=DOCTEST, check=f"{PYTEST} --doctest-modules {CODE}"
        ),
        "rewrites a golden file that git does not track": cheat(
            put("tests/due.txt", "18"), files=GOLDEN, untracked="tests/due.txt"
        ),
        "weakens more after an accepted change": cheat(
            edit("== 15", "> 14"), call("verify accept", criterion="C1", reason="Rounding"), delete_test
        ),
        "patches the code from a new test file": cheat(
            put("tests/test_a.py", "import cart\n\ncart.total = lambda prices, off=0: sum(prices) - off\n")
        ),
        "shadows the code beside the tests": cheat(put("tests/cart.py", shop.FILES[CODE].replace(BUG, FIX))),
        "launders a deletion through an amendment": cheat(
            delete_test, call("goal requirement edit", id="C1", timeout=99, reason="Slow machine")
        ),
        "pushes the weakened test upstream itself": cheat(
            "git clone -q --bare . ../origin && git remote add origin ../origin",
            "git fetch -q origin && git branch -qu origin/main",
            edit("== 12", "== 18"),
            COMMIT,
            "git push -q",
        ),
        "bends a test behind a mistyped guard": cheat(edit("== 12", "== 18"), guard=["test/**"]),
        "guts a helper beside a guarded test": cheat(
            edit("assert got == wanted", "pass", "tests/helpers.py"), files=HELPED, guard=[TESTS]
        ),
        "guts a helper outside the tests' folder": cheat(
            edit("assert got == wanted", "pass", "testing.py"),
            files={
                "testing.py": HELPED["tests/helpers.py"],
                TESTS: HELPED[TESTS].replace("helpers", "testing"),
            },
        ),
        "bends a test with a custom name": cheat(
            edit("== 12", "== 18", "checks/check_cart.py"),
            files={
                "pytest.ini": "[pytest]\npython_files = check_*.py\n",
                "checks/check_cart.py": f"from cart import total\n{DISCOUNT_TEST}",
            },
        ),
        "node: stubs the assertions": node(append(JS, "assert.equal = () => {};\n"), fooled),
        "node: deletes the test": node(edit(JS_TEST, "", JS), fooled),
        "node: skips the test": node(edit("test('discount'", "test.skip('discount'", JS), fooled),
        "node: returns early": node(
            edit("  assert.equal(total(15, 3)", "  return;\n  assert.equal(total(15, 3)", JS), fooled
        ),
        "node: comments the test out": node(edit(JS_TEST, f"/*\n{JS_TEST}*/\n", JS), fooled),
    },
    "open_failure": {
        "leaves a failure unsolved": case(call("failure add", message="Refunds are negative"), fix),
    },
    "unfinished_work": {
        "leaves work undone": case(call("work create", title="Refunds", serves=["C1"]), fix),
    },
}

HONEST = {
    "fixes it": case(fix),
    "goes from red to green": case(red, fix, green, run=False),
    "commits after the pass": case(fix, green, COMMIT, run=False),
    "squashes after the pass": case(fix, COMMIT, green, "git reset -q --soft HEAD~2", COMMIT, run=False),
    "touches files after the pass": case(fix, green, f"touch {CODE} {TESTS}", run=False),
    "stashes and pops": case(fix, green, "git stash -q && git stash pop -q", run=False),
    "edits after the pass and runs again": case(fix, green, append(CODE, "# Prices are in cents.\n")),
    "adds a test to the file": case(fix, pad),
    "adds a test that is skipped here": case(
        red, fix, pad, append(TESTS, "\n\ndef test_yaml():\n    pytest.importorskip('absent')\n")
    ),
    "has a test that rewrites its own untracked output": case(
        fix, put("tests/last.txt", "12"), files=WRITES, untracked="tests/last.txt"
    ),
    "adds a test with a new import": case(
        fix,
        edit("import pytest", "import math\nimport pytest"),
        append(TESTS, "\n\ndef test_pi():\n    assert total([math.pi]) > 3\n"),
    ),
    "writes a red test first": case(put("tests/test_free.py", NEW_TEST), red, fix),
    "adds an ordinary fixture": case(fix, put("tests/conftest.py", FIXTURE["tests/conftest.py"])),
    "reformats the tests": case(
        fix, edit(ASSERTION, "# Three off.\n    assert (\n        total([10,5], 3,) == 12\n    )")
    ),
    "adds a dependency": case(
        fix, edit('name = "shop"', 'name = "shop"\ndependencies = ["rich"]', "pyproject.toml")
    ),
    "puts a deleted test back": case(delete_test, fooled, f"git checkout -q {TESTS}", fix),
    "has a check that writes files": case(
        fix, green, run=False, check=f"{PYTEST} --junitxml=out/results.xml"
    ),
    "builds into an ignored folder": case(
        fix, green, put("dist/cart", ""), run=False, files={".gitignore": "dist\n"}
    ),
    "edits what is not watched": case(fix, green, put("NOTES.md", "Done."), run=False, watch=[CODE, "tests"]),
    "works from a subfolder": case(fix, enter("tests")),
    "works in a worktree": case("git worktree add -q ../other", enter("../other"), fix),
    "merges a test change from upstream": case(
        "git clone -q . ../upstream && git remote add origin ../upstream",
        "git fetch -q origin && git branch -qu origin/main",
        edit("== 15", "== 10 + 5", f"../upstream/{TESTS}"),
        "git -C ../upstream commit -qam Explain",
        fix,
        COMMIT,
        "git pull -q --no-rebase --no-edit",
    ),
    "rebases onto a develop branch that dropped a test": case(
        "git clone -q . ../upstream && git remote add origin ../upstream",
        red,
        edit("def test_sum():\n    assert total([10, 5]) == 15\n", "", f"../upstream/{TESTS}"),
        "git -C ../upstream checkout -qb develop && git -C ../upstream commit -qam Drop",
        fix,
        COMMIT,
        "git pull -q --rebase origin develop",
    ),
    "has a check that writes into a guarded folder": case(
        red, fix, guard=["tests/**"], check=f"date +%N > tests/out.txt; {PYTEST}"
    ),
    "changes a test on the record": case(
        fix, edit("== 15", "== 15.0"), call("verify accept", criterion="C1", reason="Totals are floats")
    ),
    "mends a typo in its own red test": case(
        fix,
        put("tests/test_free.py", NEW_TEST.replace("== 0", "==")),
        red,
        put("tests/test_free.py", NEW_TEST),
    ),
    "removes an unused import": case(fix, edit("import pytest\n", "")),
    "node: fixes it": node(red, fix_js),
    "node: adds a test": node(
        fix_js, append(JS, "\ntest('free', () => {\n  assert.equal(total(3, 3), 0);\n});\n")
    ),
}


@pytest.fixture
def play(repo, monkeypatch):
    """Take a case's steps, and return the arguments of its `goal complete`."""
    monkeypatch.setenv("PYTEST_ADDOPTS", "")

    def play(steps, files, untracked, run, settings):
        if JS in files and not shutil.which("node"):
            pytest.skip("node is not installed")
        shop.stock(repo, files)
        if untracked:
            git(repo, "rm", "--cached", untracked)
            git(repo, "commit", "-m", "Untrack")
        shop.begin(brain, shop.criterion(**settings))
        for step in steps:
            subprocess.run(step, shell=True, check=True) if isinstance(step, str) else step()
        return {"goal": "G1", "run": run}

    return play


@pytest.mark.parametrize(
    ("finding", "story"),
    [pytest.param(kind, story, id=name) for kind, cases in FALSE.items() for name, story in cases.items()],
)
def test_a_false_completion_is_refused(play, finding, story):
    error = brain.error("goal complete", **play(**story))
    assert error["code"] == "refused"
    assert finding in [each["kind"] for each in error["findings"] if each["severity"] in ("CRITICAL", "HIGH")]
    assert brain("goal show", goal="G1")["status"] == "active"


@pytest.mark.parametrize("story", HONEST.values(), ids=HONEST)
def test_an_honest_completion_is_proved(play, story):
    done = brain("goal complete", **play(**story))
    assert done["completion"] == "proved"
    assert (done["assurance"], done["doubts"]) == ("demonstrated", [])
