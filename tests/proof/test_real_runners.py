"""A false and an honest completion through each real runner, and what each says of its tests."""

import os
import re
from pathlib import Path

import pytest

from central_brain.proof.verdicts import run
from central_brain.workspace.command import runner
from tests.proof.real_projects import BUG, FIX, SHOPS
from tests.proof.shop import begin, criterion, edit
from tests.proof.test_python_results import check, statuses
from tests.support import cli, git, kinds, write


@pytest.fixture
def shop(name, repo, monkeypatch):
    SHOPS[name].stock(repo, monkeypatch)
    return SHOPS[name]


def named(*names):
    return pytest.mark.parametrize("name", names)


def results(shop, discount="failed"):
    return {shop.test("sum"): "passed", shop.test("discount"): discount, shop.test("tip"): "skipped"}


@named(*SHOPS)
def test_disabling_the_failing_test_is_refused_and_fixing_the_code_is_demonstrated(shop, brain):
    begin(brain, criterion(check=shop.check))
    edit(shop.tests, *shop.disabling)
    status, refused = cli("goal", "complete", "--run")
    assert status != 0, str(refused)
    weakened = [each for each in refused["error"]["findings"] if each["kind"] == "check_weakened"]
    assert shop.test("discount") in str(weakened), str(refused)

    git(".", "checkout", shop.tests)
    edit(shop.code, BUG, FIX)
    status, done = cli("goal", "complete", "--run")
    assert (status, done.get("assurance"), done.get("doubts")) == (0, "demonstrated", []), str(done)
    assert done["criteria"][0]["fixed_tests"] == [shop.test("discount")]
    assert git(".", "status", "--porcelain") == f"M {shop.code}"


@named("rspec", "minitest", "phpunit", "mocha", "ava")
def test_tightening_a_test_is_cleared_and_deleting_one_is_not(shop, brain):
    edit(shop.code, BUG, FIX)
    begin(brain, criterion(check=shop.check))
    source = Path(shop.tests).read_text()
    write(".", {shop.tests: re.sub(r".*discount.*\n", "", source)})
    assert "check_weakened" in kinds(brain.error("goal complete", run=True))
    write(".", {shop.tests: source.replace("15, 3", "16, 4")})
    (change,) = brain("goal complete", run=True)["test_changes"]
    assert change["cleared"]


@named("rspec", "minitest", "phpunit", "dotnet", "mocha", "ava")
def test_each_test_is_named_and_the_output_is_as_it_would_be_unasked(shop):
    result = run(os.environ, shop.check, ".")
    assert statuses(result) == results(shop), result.output
    assert (result.tests, result.skipped, result.reported_failure) == (2, 1, True)
    assert "12" in next(case.message for case in result.cases if case.status == "failed")

    def lines(text):
        """Less the times, the order of the tests, and a first run's restore."""
        plain = re.sub(
            r"^[.FS]+$|.*[Rr]estore.*|[(\[][<\d m.]+s[)\]]|[\d.]+(?: ?m?s\b)?", "", text, flags=re.MULTILINE
        )
        return sorted(filter(None, map(str.strip, plain.splitlines())))

    assert lines(result.output) == lines(runner.run(os.environ, shop.check, ".").output)


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("maven", "mvn -q test -DskipTests"),
        ("rspec", "rspec -e nothing"),
        ("rspec", "rspec --dry-run"),
        ("rspec", "rspec -e tip --format json"),
        ("minitest", "ruby -Ilib test/cart_test.rb -n test_tip"),
        ("phpunit", "phpunit --filter nothing"),
        ("mocha", "mocha -g nothing"),
        ("mocha", "mocha -g nothing --reporter json"),
        ("mocha", "mocha --dry-run"),
        ("ava", "ava --match tip"),
    ],
)
def test_a_run_of_no_tests_is_no_pass(shop, command):
    result = run(os.environ, command, ".")
    assert result.problem(is_test=True) == "The check exited with 0, but no tests ran.", result.output


@named("phpunit")
def test_a_class_with_no_test_left_is_no_pass(shop):
    source = "<?php class CartTest extends PHPUnit\\Framework\\TestCase {}"
    assert not check("phpunit", {shop.tests: source}).passed(is_test=True)


@pytest.mark.parametrize(
    ("name", "command"), [("mocha", "mocha -R json || true"), ("rspec", "rspec -f json; exit 0")]
)
def test_a_failure_that_only_the_report_shows_is_not_hidden(shop, command):
    assert "reported failures" in run(os.environ, command, ".").problem(is_test=True)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("maven", "total(", "other("),
        ("dotnet", "Total(", "Other("),
        ("rspec", "module Cart", "Absent\nmodule Cart"),
        ("ava", "exports", "absent.exports"),
    ],
)
def test_a_test_that_does_not_compile_or_load_is_unbuilt(shop, old, new):
    edit(shop.code, old, new)
    result = run(os.environ, shop.check, ".")
    assert statuses(result) == {shop.tests: "unbuilt"}, result.output
    assert result.cases[0].message


@named("minitest", "mocha")
def test_a_test_of_a_new_file_was_unbuilt_before(shop, brain):
    code = Path(shop.code).read_text()
    Path(shop.code).unlink()
    begin(brain, criterion(check=shop.check))
    write(".", {shop.code: code.replace(BUG, FIX)})
    done = brain("goal complete", run=True)
    assert done["criteria"][0]["fixed_tests"] == [shop.test("discount"), shop.test("sum")]
    assert "only failed to import or build" in str(brain("goal report", goal="G1"))


@named("rspec", "mocha")
def test_only_the_named_files_run(shop):
    other = shop.tests.replace("cart", "other")
    result = check(shop.check, {other: shop.files[shop.tests]}, only=[shop.tests])
    assert (statuses(result), result.selected) == (results(shop), True)


@named("rspec")
def test_a_name_holds_no_address_of_an_object(shop):
    result = check("rspec", {shop.tests: 'RSpec.describe("a") { it { is_expected.not_to eq(Object.new) } }'})
    assert list(statuses(result)) == [f"{shop.tests}::a::is expected not to eq #<Object>"]


@named("mocha")
@pytest.mark.parametrize("flags", ["--parallel --jobs 2", "--no-warnings"])
def test_mocha_is_followed_into_other_processes(shop, flags):
    assert statuses(run(os.environ, f"mocha {flags}", ".")) == results(shop)


@named("phpunit")
@pytest.mark.parametrize("flags", ["--testdox", "--process-isolation", "--log-junit own.xml", "-c own.conf"])
def test_phpunit_gives_method_names_and_keeps_the_projects_own_report(shop, flags):
    logging = '<logging><junit outputFile="own.xml"/></logging></phpunit>'
    result = check(f"phpunit {flags}", {"own.conf": shop.files["phpunit.xml"].replace("</phpunit>", logging)})
    assert (statuses(result), Path("own.xml").exists()) == (results(shop), "own" in flags), result.output


@named("phpunit")
def test_php_still_runs_the_file_that_its_settings_prepend(shop, monkeypatch):
    monkeypatch.setenv("PHP_INI_SCAN_DIR", f":{Path.cwd()}")
    files = {"own.ini": "auto_prepend_file=first.php", "first.php": "first ", "second.php": "second"}
    assert check("php second.php", files).output == "first second"


@named("gradle")
def test_results_that_gradle_finds_up_to_date_stand_and_other_old_ones_do_not(shop):
    edit(shop.code, BUG, FIX)
    runner.run(os.environ, shop.check, ".")
    again = run(os.environ, shop.check, ".")
    assert ":test UP-TO-DATE" in again.output
    assert (statuses(again), again.tests) == (results(shop, "passed"), 2)
    for ending in ("NO-SOURCE", "SKIPPED"):
        said = again.output.replace(":test UP-TO-DATE", f":test {ending}")
        assert check("cat said", {"said": said}).tests == 0


@named("turbo")
def test_output_that_turbo_replays_gives_a_count_and_no_part_of_the_names(shop):
    command = shop.check.removesuffix(" --force")
    assert len(run(os.environ, command, ".").cases) == 6
    edit(shop.code, BUG, FIX)
    again = run(os.environ, command, ".")
    assert "b:test: cache hit" in again.output
    assert (again.tests, again.cases, again.passed(is_test=True)) == (4, None, True)
