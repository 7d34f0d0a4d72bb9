"""Results by test name from real runs of the JavaScript runners, go and cargo, and from JUnit XML."""

import json
import os
import re
from pathlib import Path

import pytest

from central_brain.proof.rules.printed.output import Printed
from central_brain.workspace.command import runner
from tests.proof.test_python_results import CART, PYTEST, PYTHON, SECRET, TAX, TAX_RESULTS, check, statuses
from tests.runners import require

SUITE = """
describe("tax", () => {
  it("rounds", () => { if (JSON.stringify(process.env).includes("brain-results")) throw new Error("asked") });
  it("adds", () => { throw new Error("too high") });
  it.skip("tips", () => {});
});
"""
SUITE_RESULTS = {
    "a.test.js::tax::rounds": "passed",
    "a.test.js::tax::adds": "failed",
    "a.test.js::tax::tips": "skipped",
}
SCRIPTS = {
    "node": ("node --test --test-reporter=dot", 'const { describe, it } = require("node:test");'),
    "jest": ("jest --no-cache -i", ""),
    "vitest": ("vitest run --globals --no-cache", ""),
}
GO = """package shop
import ("fmt"; "os"; "strings"; "testing")
func TestRounds(t *testing.T) {
    t.Log("quiet\\nstill"); fmt.Println("loud")
    if strings.Contains(os.Getenv("GOFLAGS"), "exec") { t.Fail() }
}
func TestAdds(t *testing.T) {
    t.Run("low", func(t *testing.T) {})
    t.Run("high", func(t *testing.T) { t.Error("too high") })
}
func TestTips(t *testing.T) { t.Skip("later") }
"""
GO_FILES = {"go.mod": "module shop\ngo 1.18\n", "tax/a_test.go": GO}
REPORT = f"""<testsuites><testsuite name="shop">
<testcase classname="shop.Tax" name="rounds"><system-out>noise</system-out></testcase>
<testcase classname="shop.Tax" name="tips"><skipped/></testcase>
<testcase classname="shop.Tax" name="adds"><failure>got {SECRET}</failure></testcase>
</testsuite></testsuites>"""
PASSING = "<testsuite><testcase name='a'/><testcase name='b'/></testsuite>"


def script_project(name, monkeypatch):
    require(name, monkeypatch)
    command, imports = SCRIPTS[name]
    package = json.dumps({"scripts": {"test": command}})
    return {"package.json": package, "a.test.js": imports + SUITE, "b.test.js": "absent();"}


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_javascript_runner_names_its_tests_behind_npm(name, monkeypatch):
    result = check("npm test", script_project(name, monkeypatch))
    assert statuses(result) == {**SUITE_RESULTS, "b.test.js": "unbuilt"}, result.output
    messages = {case.status: case.message for case in result.cases}
    assert ("too high" in messages["failed"], "absent" in messages["unbuilt"]) == (True, True)
    assert (result.skipped, result.exit_code) == (1, 1)


@pytest.mark.parametrize(("name", "flags"), [("node", ""), ("vitest", "--reporter=json --outputFile=out")])
@pytest.mark.parametrize(("test", "ran"), [("it", 1), ("it.skip", 0)])
def test_a_reporter_that_prints_no_total_still_gives_a_count(name, flags, test, ran, monkeypatch):
    require(name, monkeypatch)
    command, imports = SCRIPTS[name]
    result = check(f"{command} {flags}", {"a.test.js": f"{imports} {test}('a', () => {{}})"})
    assert (result.tests, result.passed(is_test=True)) == (ran, bool(ran))


def test_an_exception_that_a_node_test_file_handles_is_no_failure(monkeypatch):
    require("node", monkeypatch)
    source = """process.once("uncaughtException", () => require("node:test")("a", () => {}));
    setTimeout(() => { throw new Error("meant") });"""
    assert statuses(check("node --test", {"a.test.js": source})) == {"a.test.js::a": "passed"}


def test_a_check_that_sets_node_options_is_still_asked(monkeypatch):
    result = check(
        f"NODE_OPTIONS=--no-warnings {SCRIPTS['node'][0]} a.test.js", script_project("node", monkeypatch)
    )
    assert statuses(result) == SUITE_RESULTS


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_javascript_runner_runs_only_the_named_files(name, monkeypatch):
    result = check(SCRIPTS[name][0], script_project(name, monkeypatch), only=["a.test.js"])
    assert (statuses(result), result.selected) == (SUITE_RESULTS, True)
    result = check(SCRIPTS[name][0], {}, only=["gone.test.js"])
    assert (result.cases, result.exit_code) == ((), 0), result.output


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("jest", {"jest.config.js": "module.exports = { reporters: ['./own.js'] }"}),
        ("vitest", {"vitest.config.mjs": "export default { test: { reporters: ['./own.js'] } }"}),
    ],
)
def test_a_projects_own_reporter_is_kept_and_the_tests_are_still_counted(name, settings, monkeypatch):
    files = {
        **script_project(name, monkeypatch),
        **settings,
        "own.js": "module.exports = class { constructor() { console.log('own') } }",
        "a.test.js": "it('a', () => {})",
        "b.test.js": "it('b', () => {})",
    }
    result = check(SCRIPTS[name][0], files)
    assert (result.output, result.tests) == ("own\n", 2)


@pytest.mark.parametrize("name", ["node", "vitest"])
def test_a_script_from_outside_the_root_is_listed(name, monkeypatch):
    require(name, monkeypatch)
    source = f'import {{ it }} from "{"node:test" if name == "node" else name}"; it("a", () => {{}});'
    files = {"other/shop.mjs": "export {}", "here/a.test.mjs": f'import "../other/shop.mjs"; {source}'}
    result = check(SCRIPTS[name][0].replace("--globals", ""), files, "here")
    assert result.loaded == (str(Path("other/shop.mjs").resolve()),), result.output


@pytest.mark.parametrize("flags", ["", "-v", "-json"])
def test_go_names_its_tests_and_prints_what_it_would_unasked(flags, monkeypatch):
    require("go", monkeypatch)
    command = f"go test -vet=off {flags} ./..."
    result = check(command, GO_FILES)
    assert {name.removeprefix("tax/a_test.go::"): status for name, status in statuses(result).items()} == {
        "TestRounds": "passed",
        "TestAdds": "failed",
        "TestAdds/low": "passed",
        "TestAdds/high": "failed",
        "TestTips": "skipped",
    }
    assert "too high" in next(case.message for case in result.cases if case.name.endswith("high"))
    unasked = runner.run(os.environ, command, ".").output
    assert re.sub(r"[\d.]+", "", result.output) == re.sub(r"[\d.]+", "", unasked)


def test_go_keeps_its_saved_flags_and_names_a_package_that_does_not_build(monkeypatch):
    require("go", monkeypatch)
    files = {
        **GO_FILES,
        "tax/a_test.go": f"//go:build own\n\n{GO}",
        "cart/a_test.go": "package cart\nvar _ = absent",
    }
    check("go env -w GOFLAGS=-tags=own", files)
    result = check("go test -vet=off ./...", {})
    assert statuses(result)["tax/a_test.go::TestRounds"] == "passed"
    (unbuilt,) = [case for case in result.cases if case.status == "unbuilt"]
    assert (unbuilt.name, "absent" in unbuilt.message) == ("shop/cart", True)


def test_a_make_file_that_uses_goflags_is_not_given_brains(monkeypatch):
    require("go", monkeypatch)
    files = {**GO_FILES, "Makefile": "GOFLAGS ?= -v\nall:\n\tgo list $(GOFLAGS) ./..."}
    assert check("make", files).output == "go list -v ./...\nshop/tax\n"


def test_cargo_names_its_tests_and_a_crate_that_does_not_build(monkeypatch):
    require("cargo", monkeypatch)
    source = '#[test] fn rounds() {} #[test] fn adds() { panic!("too high") } #[test] #[ignore] fn tips() {}'
    files = {"Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"', "src/lib.rs": source}
    result = check("cargo test --lib", files, only=["src/lib.rs"])
    assert statuses(result) == {"shop::rounds": "passed", "shop::adds": "failed", "shop::tips": "skipped"}
    assert ("too high" in result.cases[-1].message, result.selected, result.skipped) == (True, False, 1)
    assert check("cargo test --lib -q", {}).cases is None
    (case,) = check("cargo test --lib", {"src/lib.rs": "fn a() { absent() }"}).cases
    assert (case.name, case.status, "absent" in case.message) == ("shop", "unbuilt", True)


def test_pytest_is_asked_behind_uv(monkeypatch):
    require("uv", monkeypatch)
    command = f"uv run --no-project --python {PYTHON} python -m pytest"
    assert statuses(check(command, {"tests/test_tax.py": TAX})) == TAX_RESULTS


def test_a_runner_that_cannot_be_asked_is_read_from_its_output():
    isolated = PYTEST.replace(" -m ", " -I -B -m ")
    result = check(f"{isolated} -v", {"tests/test_tax.py": TAX}, only=["tests/test_gone.py"])
    assert (statuses(result), result.selected) == (TAX_RESULTS, False)
    result = check(isolated, {})
    assert result.cases is None
    assert result.outcome(is_test=True)["failed_tests"] == ["tests/test_tax.py::test_rate[2]"]
    result = check(f"{PYTHON} -I -B -m unittest discover -v", {"test_cart.py": CART})
    assert statuses(result)["test_cart.Cart.test_total"] == "failed"


@pytest.mark.parametrize("name", ["pytest", "unittest", "jest", "vitest", "go", "go_verbose", "cargo"])
def test_printed_failures_are_named_however_the_output_is_split(name):
    text = "noise\n" * 5300 + (Path(__file__).with_name("outputs") / f"{name}_failed.txt").read_text("utf-8")
    text += "noise\n" * 9000
    found = []
    for step in (7, len(text)):
        output = Printed("", "/shop")
        for start in range(0, len(text), step):
            output.feed(text[start : start + step])
        output.finish()
        found.append([case for cases in output.heard.names.values() for case in cases.all()])
    assert found[0] == found[1]
    assert [case.status for case in found[0]].count("failed") == 1


def test_junit_files_give_the_names_and_the_count():
    files = {"a": REPORT, "b": PASSING, "api/out/old.xml": REPORT.replace("shop", "old")}
    result = check("cp ../a out/a.xml; cp ../b out/b.xml", files, "api", root=".", results="**/out/*.xml")
    assert result.cases == (
        ("shop.Tax::rounds", None, "passed", ""),
        ("shop.Tax::tips", None, "skipped", ""),
        ("shop.Tax::adds", None, "failed", "got [masked]"),
        ("a", None, "passed", ""),
        ("b", None, "passed", ""),
    )
    assert (result.tests, result.skipped, result.passed(is_test=True)) == (4, 1, False)


def test_results_outrank_a_printed_count():
    result = check("echo '9 passed in 0.1s'; cp a out.xml", {"a": PASSING}, results="out.xml")
    assert (result.tests, result.passed(is_test=True)) == (2, True)


@pytest.mark.parametrize("command", ["echo '9 passed in 0.1s'", "touch -t 200101010000 a; mv a out.xml"])
def test_a_file_older_than_the_run_is_no_result(command):
    result = check(command, {"out.xml": PASSING, "a": PASSING}, results="*.xml")
    assert (result.cases, result.tests) == (None, 0)
    assert "wrote no file" in result.problem(is_test=True)


@pytest.mark.parametrize(
    "text",
    [
        "",
        PASSING[:-5],
        '<?xml version="1.0" encoding="none"?>' + PASSING,
        '<!DOCTYPE a [<!ENTITY b "c">]>' + PASSING,
        "<a>" * 500 + PASSING + "</a>" * 500,
    ],
    ids=["empty", "cut", "encoding", "entity", "deep"],
)
def test_a_file_that_cannot_be_read_is_no_result(text):
    result = check("cp a out.xml", {"a": text}, results="out.xml")
    assert (result.cases, "'out.xml'" in result.problem(is_test=True)) == (None, True)


def test_a_known_runner_keeps_its_own_names_beside_results():
    result = check(f"{PYTEST} --junitxml=out.xml", {"tests/test_tax.py": TAX}, results="out.xml")
    assert (statuses(result), result.tests) == (TAX_RESULTS, 3)
