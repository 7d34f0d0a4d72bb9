"""Test counts, read from the captured output of real runners and from real runs."""

import os
import shlex
import shutil
import sys
from itertools import zip_longest
from pathlib import Path

import pytest

from central_brain.proof.rules.printed.output import Printed
from central_brain.proof.verdicts import run
from tests.support import write

OUTPUTS = Path(__file__).with_name("outputs")
PYTEST = f"{shlex.quote(sys.executable)} -m pytest -p no:cacheprovider"
RAN = {
    0: "pytest_collected pytest_q_collected pytest_qq_collected pytest_skipped unittest_none jest_skipped "
    "jest_none vitest_skipped vitest_none node_tap_empty node_spec_empty node_tap_skipped node_spec_skipped "
    "go_none go_verbose_skipped go_no_files cargo_none",
    1: "cargo_passed ava_failed",
    2: "pytest_q_passed pytest_qq_passed pytest_xdist_passed unittest_passed jest_passed vitest_passed "
    "go_passed go_failed go_verbose_passed cargo_failed maven_passed maven_failed gradle_failed "
    "rspec_passed rspec_failed minitest_passed minitest_failed phpunit_passed phpunit_failed mocha_passed "
    "mocha_failed ava_passed",
    3: "pytest_failed pytest_qq_failed unittest_failed jest_failed vitest_failed node_tap_failed "
    "node_spec_failed go_verbose_failed",
}
CASES = [(name, ran) for ran, names in RAN.items() for name in names.split()]


def count(*names, step=1 << 16):
    text = "".join((OUTPUTS / f"{name}.txt").read_text("utf-8") for name in names)
    tally = Printed("make " + " ".join(names))
    for start in range(0, len(text), step):
        tally.feed(text[start : start + step])
    return tally.finish()


@pytest.mark.parametrize(("name", "ran"), CASES)
def test_only_tests_that_ran_are_counted_however_the_output_is_split(name, ran):
    for found in (count(name), count(name, step=3)):
        assert (found.ran, found.failed > 0) == (ran, name.endswith("failed"))


@pytest.mark.parametrize("name", [name for name, ran in CASES if ran])
def test_several_runs_are_summed(name):
    assert count(name, name, "cargo_passed").ran == 2 * count(name).ran + 1


@pytest.mark.parametrize(
    ("tool", "prefix"),
    [
        ("turbo", "@shop/p{}:test:unit: "),
        ("pnpm -r", "packages/p{} test: "),
        ("lerna", "@shop/p{}: "),
        ("concurrently", "[{}] "),
        ("docker compose", "api-{}  | "),
        ("turbo concurrently", "web:test: [{}] "),
    ],
)
def test_each_prefix_is_read_apart_from_the_lines_between_its_own(tool, prefix):
    names = [name for name, _ in CASES]
    outputs = [(OUTPUTS / f"{name}.txt").read_text("utf-8").split("\n") for name in names]
    rows = zip_longest(*([prefix.format(n) + line for line in lines] for n, lines in enumerate(outputs)))
    text = "\n".join(line for row in rows for line in row if line)
    printed = Printed("make pytest", scripts=tool)
    for start in range(0, len(text), 100):
        printed.feed(text[start : start + 100])
    assert printed.finish() == tuple(map(sum, zip(*map(count, names), strict=True)))


def test_a_log_line_is_not_taken_for_a_prefix():
    assert run(os.environ, "echo 'child: 1 failed in 0.1s'; echo '[0]   1 passing (1ms)'", ".").tests is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Failed!  - Failed:     1, Passed:     2, Skipped:     3, Total:     6, Duration: 7 ms", (3, 1, 3)),
        ("Total tests: 6\n     Passed: 2\n     Failed: 1\n    Skipped: 3\n Total time: 1 Seconds", (3, 1, 3)),
        ("Test summary: total: 6, failed: 1, succeeded: 2, skipped: 3, duration: 1.0s", (3, 1, 3)),
        ("Test run summary: Failed!\n  total: 6\n  failed: 1\n  succeeded: 2\n  skipped: 3", (3, 1, 3)),
        ("No test matches the given testcase filter `Name=a` in /shop/Shop.dll", (0, 0, 0)),
        ("OK (1 test, 2 assertions)", (1, 0, 0)),
        ("0 examples, 0 failures, 1 error occurred outside of examples", (0, 1, 0)),
        ('{"numTotalTestSuites":1,"numPassedTests":2,"numFailedTests":1,"success":false}', (3, 1, 0)),
        (f"ss.s\n{'-' * 70}\nRan 2 tests in 0.1s\n\nOK (skipped=3)", (1, 0, 3)),
    ],
)
def test_other_forms_of_a_summary_are_counted(text, expected):
    printed = Printed("")
    printed.feed(text)
    assert printed.finish() == expected


SKIPPED = "[INFO] --- surefire:3.2.5:test (default-test) @ shop ---\n[INFO] BUILD SUCCESS\n[INFO] ---\n"


@pytest.mark.parametrize(
    ("command", "text", "is_idle"),
    [
        ("make test", SKIPPED, True),
        ("make test", "mvn -q test -DskipTests\n", True),
        ("cd api && ./gradlew -q :api:test", "", True),
        ("dotnet test", "", True),
        ("make test", f"{SKIPPED}./smoke.sh\n", False),
        ("mvn package -DskipTests && ./smoke.sh", SKIPPED, False),
        ("dotnet test > log", "", False),
        ("dotnet test", "  Tests succeeded: '/shop/Shop.dll' [net9.0|x64]\n", False),
        ("./gradlew connectedAndroidTest", "BUILD SUCCESSFUL in 9s\n", False),
        ("mvn exec:java", "[INFO] BUILD SUCCESS\n", False),
    ],
)
def test_a_build_should_have_run_tests_unless_it_only_prepares_for_others(command, text, is_idle):
    printed = Printed(command)
    printed.feed(text)
    assert (printed.finish(), printed.heard.ends_with_build) == (None, is_idle)


def test_python_runners_report_their_skips():
    assert [count(name).skipped for name in ("pytest_skipped", "pytest_collected")] == [2, 0]
    for text in (".sx [100%]\n", "Ran 3 tests in 0.1s\nOK (skipped=1, expected failures=1)\n"):
        tally = Printed("")
        tally.feed(text)
        assert tally.finish() == (1, 0, 2)


def test_other_output_gives_no_count():
    assert (
        run(
            os.environ, "echo OK; echo '3 files in 0.2s'; echo 'ok 1 - x'; echo FAIL; echo 'a.py: 3'", "."
        ).tests
        is None
    )


def test_a_summary_in_the_middle_of_a_long_output_is_read():
    assert run(os.environ, "seq 50000; echo '3 passed in 0.10s'; seq 50000", ".").tests == 3


@pytest.mark.parametrize("ending", ["|| true", "-qq; exit 0", f"-q; {PYTEST} -q -k good"])
def test_a_hidden_exit_status_does_not_pass_a_test(ending):
    write(Path.cwd(), {"test_a.py": "def test_good(): pass\ndef test_bad(): assert 0\n"})
    result = run(os.environ, f"{PYTEST} {ending}", ".")
    assert "reported failures" in result.problem(is_test=True)
    assert result.passed(is_test=False)


@pytest.mark.parametrize("command", [f"{PYTEST} -qs", "sh run.sh -s", "sh run.sh -qs", "sh run.sh -qrP"])
def test_a_failing_run_printed_by_a_passing_test_is_no_failure(command):
    inner = (OUTPUTS / "pytest_failed.txt").read_text()
    write(Path.cwd(), {"test_a.py": f"def test_a(): print({inner!r})\n", "run.sh": f'{PYTEST} "$@"'})
    result = run(os.environ, command, ".")
    assert "1 failed" in result.output
    assert result.passed(is_test=True)


def test_a_run_of_no_tests_does_not_pass_a_test():
    write(Path.cwd(), {"test_a.py": "def test_a(): pass\n"})
    assert "no tests ran" in run(os.environ, f"{PYTEST} --co --color=yes", ".").problem(is_test=True)


@pytest.mark.skipif(not shutil.which("node"), reason="needs node")
@pytest.mark.parametrize("reporter", ["tap", "spec"])
def test_a_node_suite_named_after_a_file_is_not_taken_for_an_empty_file(reporter):
    source = "const {describe, it} = require('node:test'); describe('a.js', () => { it('x', () => {}) })"
    write(Path.cwd(), {"a.test.js": source, "b.test.js": "\n"})
    assert run(os.environ, f"node --test --test-reporter={reporter}", ".").tests == 1
