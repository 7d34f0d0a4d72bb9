"""The reports that builds leave in a project, on small samples."""

import pytest

from tests.proof.test_python_results import check, statuses

SUREFIRE = "target/surefire-reports/TEST-shop.CartTest.xml"
GRADLE = "build/test-results/test/TEST-shop.CartTest.xml"
SOURCE = "src/test/java/shop/CartTest.java"
TRX = """<TestRun xmlns="http://microsoft.com/schemas/VisualStudio/TeamTest/2010"><Results>
<UnitTestResult testId="1" testName="Adds up nicely" outcome="Passed"/>
<UnitTestResult testId="2" testName="Shop.CartTests.Rate(n: 1.5)" outcome="Failed">
  <Output><ErrorInfo><Message>too high</Message></ErrorInfo></Output></UnitTestResult>
<UnitTestResult testId="3" testName="Tip(2)" outcome="NotExecuted"/>
</Results><TestDefinitions>
<UnitTest id="1"><TestMethod className="Shop.CartTests+Empty" name="Adds"/></UnitTest>
<UnitTest id="2"><TestMethod className="Shop.CartTests, Shop, Version=1.0" name="Rate"/></UnitTest>
<UnitTest id="3"><TestMethod className="Shop.Unknown" name="Tip(2)"/></UnitTest>
</TestDefinitions></TestRun>"""


def suite(name="sum()", owner="shop.CartTest", inside=""):
    return f'<testsuite><testcase classname="{owner}" name="{name}">{inside}</testcase></testsuite>'


def build(reports, files, ending=""):
    """A check that writes these reports."""
    steps = [f"mkdir -p $(dirname {path}) && cp made/{n} {path}" for n, path in enumerate(reports)]
    made = {f"made/{n}": text for n, text in enumerate(reports.values())}
    return check(" && ".join(steps) + ending, {"pom.xml": ""} | made | files)


def test_a_class_is_found_in_the_module_that_reported_it():
    reports = {f"api/{SUREFIRE}": suite(), f"api2/{GRADLE}": suite(owner="shop.CartTest$Empty")}
    result = build(reports, {f"api/{SOURCE}": "", f"api2/{SOURCE}": ""})
    assert list(statuses(result)) == [f"api/{SOURCE}::CartTest::sum", f"api2/{SOURCE}::CartTest::Empty::sum"]


def test_classes_of_one_name_are_told_apart_by_their_package():
    files = {SOURCE: "package shop;", "src/test/java/shop/old/CartTest.java": "package shop.old;"}
    assert [case.file for case in build({SUREFIRE: suite()}, files).cases] == [SOURCE]


@pytest.mark.parametrize("name", ["", "initializationError", "shop.CartTest"])
def test_a_failed_set_up_is_named_after_its_class(name):
    result = build({GRADLE: suite(name, inside="<failure/>")}, {SOURCE: ""}, " && false")
    assert statuses(result) == {f"{SOURCE}::CartTest": "failed"}


def test_trx_gives_methods_with_their_arguments_in_the_file_that_declares_the_class():
    result = build({"TestResults/a.trx": TRX}, {"tests/All.cs": "class CartTests {}"}, " && false")
    assert result.cases == (
        ("tests/All.cs::CartTests::Empty::Adds", "tests/All.cs", "passed", ""),
        ("tests/All.cs::CartTests::Rate(n: 1.5)", "tests/All.cs", "failed", "too high"),
        ("Shop.Unknown::Tip(2)", None, "skipped", ""),
    )


def test_a_report_from_an_earlier_run_is_no_result():
    result = build({SUREFIRE: suite()}, {f"old/{SUREFIRE}": suite("old", inside="<failure/>")})
    assert (list(statuses(result)), result.tests) == (["shop.CartTest::sum"], 1)


@pytest.mark.parametrize("path", [f"b/{SUREFIRE}", "b/a.trx"])
def test_a_report_that_cannot_be_read_leaves_the_names_unknown(path):
    assert build({SUREFIRE: suite(), path: "<testsuite"}, {}).cases is None


def test_only_the_gradle_task_that_was_reused_keeps_its_results():
    files = {"settings.gradle": "", **{f"{each}/{GRADLE}": suite(each) for each in (".", "api", "web")}}
    result = check("echo '> Task :api:test FROM-CACHE'", files)
    assert list(statuses(result)) == ["shop.CartTest::api"]


def test_compiler_errors_that_a_passing_test_prints_are_no_result():
    result = build({SUREFIRE: suite()}, {}, ' && echo "$(pwd -P)/A.java:1: error: meant"')
    assert list(statuses(result).values()) == ["passed"]
