"""Results by test name from real runs of pytest and unittest."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from central_brain.proof.verdicts import run
from central_brain.workspace.command import runner
from tests.proof.test_running import eventually
from tests.support import write

PYTHON = shlex.quote(sys.executable)
PYTEST = f"{PYTHON} -m pytest -p no:cacheprovider -p no:hypothesispytest"
UNITTEST = f"{PYTHON} -m unittest"
SECRET = "ghp_" + "a1B2" * 10
TAX = """import pytest
@pytest.mark.parametrize("n", [1, 2])
def test_rate(n): assert n == 1, "too high"
class TestRound:
    def test_half(self): pass
    @pytest.mark.skip(reason="later")
    def test_even(self): pass
"""
TAX_RESULTS = {
    "tests/test_tax.py::test_rate[1]": "passed",
    "tests/test_tax.py::test_rate[2]": "failed",
    "tests/test_tax.py::TestRound::test_half": "passed",
    "tests/test_tax.py::TestRound::test_even": "skipped",
}
CART = """import unittest
class Cart(unittest.TestCase):
    def test_add(self): pass
    def test_total(self): self.assertEqual(1, 2)
    @unittest.skip("later")
    def test_tip(self): pass
"""


def check(command, files, folder=".", **options):
    write(Path.cwd(), files)
    return run(os.environ, command, folder, **options)


def statuses(result):
    return {case.name: case.status for case in result.cases}


@pytest.mark.parametrize(
    "command",
    [PYTEST, f"{PYTEST} -n 2", "make", f"PYTHONPATH=src {PYTEST}", f"{PYTEST} -k rate; {PYTEST} -k Round"],
)
def test_pytest_names_every_test_however_it_is_started(command):
    result = check(command, {"tests/test_tax.py": TAX, "Makefile": f"test:\n\t{PYTEST} -qq\n"})
    assert statuses(result) == TAX_RESULTS
    assert "too high" in next(case.message for case in result.cases if case.status == "failed")
    outcome = result.outcome(is_test=True)
    assert (outcome["tests"], outcome["skipped"], result.loaded) == (3, 1, ())
    assert outcome["failed_tests"] == ["tests/test_tax.py::test_rate[2]"]
    assert outcome["skipped_tests"] == ["tests/test_tax.py::TestRound::test_even"]


def test_names_start_at_the_root_and_hold_no_path_of_this_copy():
    source = "import pytest\n@pytest.mark.parametrize('p', [__file__])\ndef test_a(p): pass"
    result = check(PYTEST, {"api/test_a.py": source}, "api", root=".")
    assert result.cases == (("api/test_a.py::test_a[./api/test_a.py]", "api/test_a.py", "passed", ""),)


@pytest.mark.parametrize(
    ("command", "file"),
    [
        (PYTEST, "tests/test_a.py"),
        (PYTEST, "tests/conftest.py"),
        (UNITTEST, "tests/test_a.py"),
        (f"{UNITTEST} tests.test_a", "tests/test_a.py"),
    ],
)
def test_a_file_that_cannot_be_imported_is_unbuilt(command, file):
    (case,) = check(command, {file: "import absent", "tests/__init__.py": ""}).cases
    assert case[:3] == (file, file, "unbuilt")
    assert "absent" in case.message


@pytest.mark.parametrize("more", ["", " -n 2", " tests/test_tax.py tests/test_other.py"])
def test_only_runs_the_named_tests_and_imports_no_other_file(more):
    only = ["tests/test_tax.py::test_rate", "tests/test_tax.py::test_gone", "tests/test_gone.py"]
    files = {"tests/test_tax.py": TAX, "tests/test_other.py": "open('imported', 'w')"}
    result = check(PYTEST + more, files, only=only)
    assert statuses(result) == {name: status for name, status in TAX_RESULTS.items() if "rate" in name}
    assert (result.selected, Path("imported").exists()) == (True, False)


@pytest.mark.parametrize("command", [PYTEST, UNITTEST])
def test_a_name_that_does_not_exist_is_no_error(command):
    result = check(command, {"test_cart.py": CART}, only=["test_cart.py::Cart::test_gone"])
    assert (result.exit_code, result.cases, result.selected) == (0, (), True)


@pytest.mark.parametrize("command", [UNITTEST, f"{PYTHON} test_cart.py"])
def test_unittest_names_its_tests_as_pytest_does(command):
    result = check(command, {"test_cart.py": CART + "if __name__ == '__main__': unittest.main()"})
    assert statuses(result) == statuses(check(PYTEST, {}))
    assert (
        "test_cart.py::Cart::test_total",
        "test_cart.py",
        "failed",
        "AssertionError: 1 != 2",
    ) in result.cases


def test_unittest_runs_only_the_named_tests():
    files = {"test_cart.py": CART, "test_other.py": "open('imported', 'w')"}
    result = check(UNITTEST, files, only=["test_cart.py::Cart::test_add"])
    assert statuses(result) == {"test_cart.py::Cart::test_add": "passed"}
    assert (result.selected, result.tests, Path("imported").exists()) == (True, 1, False)


def test_skipped_subtests_do_not_hide_a_test_that_ran():
    source = """import unittest
class A(unittest.TestCase):
    def test_a(self):
        for n in range(3):
            with self.subTest(n):
                if n != 1: self.skipTest("odd")
"""
    result = check(UNITTEST, {"test_a.py": source})
    assert (statuses(result), result.passed(is_test=True)) == ({"test_a.py::A::test_a": "passed"}, True)


@pytest.mark.parametrize("outer", [PYTEST, f"{PYTEST} -n 1", UNITTEST, f"PYTHONPATH= {UNITTEST}"])
def test_a_runner_inside_a_test_is_left_alone(outer):
    source = """import os, subprocess, sys, unittest
class A(unittest.TestCase):
    def test_a(self):
        assert "brain-results" not in str(os.environ)
        words = [sys.executable, "-m", "unittest", "inner"]
        assert b"Ran 3 tests" in subprocess.run(words, capture_output=True).stderr
        inner = unittest.main("inner", argv=["x"], exit=False)
        assert inner.result.testsRun == 3
"""
    result = check(outer, {"test_a.py": source, "inner.py": CART}, only=["test_a.py"])
    assert statuses(result) == {"test_a.py::A::test_a": "passed"}


def test_asking_changes_no_output_and_no_report_and_writes_nothing():
    command = f"{PYTEST} --junitxml=own.xml | sed 's/ in [0-9.]*s.*//; s/^=* //'"
    asked = check(command, {"tests/test_tax.py": TAX})
    assert sorted(path.name for path in Path().rglob("*")) == ["own.xml", "test_tax.py", "tests"]
    assert Path("own.xml").read_text().count("<testcase ") == len(asked.cases) == 4
    assert asked.output == runner.run(os.environ, command, ".").output


@pytest.mark.parametrize("own", [{}, {"lib/sitecustomize.py": "print('own')"}])
def test_python_starts_as_it_would_unasked(own, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", "lib")
    command = f"""{PYTHON} -c 'import sys; print(sys.path, sys.modules.get("sitecustomize"))'"""
    assert check(command, own).output == runner.run(os.environ, command, ".").output


@pytest.mark.parametrize(
    "command",
    ["make", "sh run.sh", "make -C api", "PYTHONPATH=$PYTHONPATH:src " + PYTEST.replace(" -m", " -P -m")],
)
def test_a_script_that_builds_on_an_unset_python_path_gets_the_same_path(command, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    files = {
        "src/shop.py": "",
        "beside.py": "",
        "tests/test_a.py": "import shop, beside\ndef test_a(): pass",
        "Makefile": f"export PYTHONPATH ?= src\nall:\n\t{PYTEST}",
        "api/Makefile": "all:\n\tcd .. && sh run.sh",
        "run.sh": f"PYTHONPATH=${{PYTHONPATH:-src}} {PYTEST}",
    }
    result = check(command, files)
    assert result.passed(is_test=True), result.output


def test_a_killed_brain_leaves_no_reports_behind(tmp_path):
    script = "import os; from central_brain.proof.verdicts import run; "
    script += "run(os.environ, 'ls $TMPDIR > seen; kill -9 $PPID; sleep 300', '.')"
    (scratch := tmp_path / "scratch").mkdir()
    subprocess.run([sys.executable, "-c", script], env={**os.environ, "TMPDIR": str(scratch)})
    assert "brain-results" in Path("seen").read_text()
    assert eventually(lambda: not any(scratch.iterdir()))


def test_a_run_that_is_cut_short_gives_no_names():
    result = check(PYTEST, {"test_a.py": "import os\ndef test_a(): pass\ndef test_b(): os._exit(0)"})
    assert (result.cases, result.passed(is_test=True)) == (None, False)


def test_names_and_messages_are_masked_and_short():
    source = f"""import pytest
@pytest.mark.parametrize("key", ["{SECRET}", "{SECRET[:-1]}x", "y" * 9000])
def test_a(key): raise ValueError(" " * 380 + key + "z\\n" * 9000)
"""
    cases = check(PYTEST, {"test_a.py": source}).cases
    assert (len(cases), "a1B2" in str(cases)) == (3, False)
    assert all(0 < len(case.message) <= 400 and len(case.name) < 400 for case in cases)


@pytest.mark.parametrize("command", [PYTEST, f"{PYTEST} -n 1", UNITTEST])
def test_source_from_outside_the_root_is_listed(command, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path("other").resolve()))
    files = {"other/shop.py": "", "here/own.py": "", "here/test_a.py": "import shop, own, yaml\n" + CART}
    assert check(command, files, "here").loaded == (str(Path("other/shop.py").resolve()),)
