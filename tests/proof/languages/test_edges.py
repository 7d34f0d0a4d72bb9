"""Edits that are particular to one language. A case is the check, a file, its text, and the edit to it."""

import pytest

from tests.proof.languages.samples import JAVA, JAVASCRIPT, POM
from tests.proof.project import Project

PEST = "<?php\nit('a', function () { expect(f(%s))->toBe(1); });\nit('b')->todo();\ndataset('n', [1]);\n"
SPEC = "describe 'a' do\n  it('a') { expect(f(%s)).to eq 1 }\nend\n"
JS = "it('a', () => { expect(f(%s)).toBe(1) })\n"
JUNIT = "import org.junit.jupiter.api.*;\nclass ATest { @Test void a() { if (on) f(1); g(); } }"
GO = 'package a\nfunc TestA(t *testing.T) {\n\tt.Run("a", func(t *testing.T) { f(t, 1) })\n}\n'
KOTLIN = "class ATest {\n    @Test\n    fun a() {\n        f(1, 2)\n    }\n}\n"
MINITEST = "class ATest < Minitest::Test\n  def test_a\n    assert f\n  end\nend\n"
PHPUNIT = "<?php\nclass ATest {\n// Why.\nfunction testA() { f(); }\nfunction rows() { return []; }\n}"
BESIDE = {
    "src/test/java/CartTest.java": JAVA,
    "packages/a/a.test.js": JAVASCRIPT,
    "a/tests/a.rs": "#[test]\nfn a() {}",
    "spec/b_spec.rb": SPEC % 1,
    "tests/BTest.php": PHPUNIT,
}
FREE = [
    (
        "pest",
        "tests/ATest.php",
        PEST % 1,
        "it('b')",
        "arch('c')->expect('App')->toBeFinal(); // Why.\nit('b')",
    ),
    ("pest", "tests/ATest.php", PEST % 1, "[1]", "[1, 2]"),
    ("pest", "tests/ATest.php", PEST % "new A, \\count($a)", "new A, \\count", "new A(), count"),
    ("phpunit", "tests/ATest.php", PHPUNIT, "function rows", "static function rows"),
    (
        "rspec",
        "spec/a_spec.rb",
        SPEC % 1,
        "\nend",
        "\nit('b') { expect { exit 1 }.to raise_error(SystemExit) }\nend",
    ),
    ("rspec", "spec/a_spec.rb", SPEC % 1, "\nend", "\nit('input: focus moves') { f }\npending 'later'\nend"),
    (
        "rspec",
        "spec/a_spec.rb",
        SPEC % "10000, \"#{ a['b'] }\"",
        "10000, \"#{ a['b'] }",
        '10_000, "#{a["b"]}',
    ),
    ("rspec", ".rspec", "-I lib -r helper\n", " -r helper", "\n-r helper\n-fd"),
    ("jest", "a.test.js", JS % "1.50, .5, 10.0, new X", "1.50, .5, 10.0, new X", "1.5, 0.5, 10, new X()"),
    ("mvn test", "src/test/java/ATest.java", JUNIT, "f(1);", "{ f(1); }"),
    ("mvn test", "src/test/java/ATest.java", JUNIT, "api.*", "api.Test"),
    ("mvn test", "testng.xml", '<suite><class name="A"/></suite>', "</suite>", '<class name="B"/></suite>'),
    ("go test", "a_test.go", GO, "\n}", '\n\tt.Run("b", func(t *testing.T) { f(t, 2) })\n}'),
    ("gradle test", "src/test/kotlin/ATest.kt", KOTLIN, "(1, 2)", "(\n1,\n2,\n)"),
    (
        "gradle test",
        "src/test/kotlin/ATest.kt",
        KOTLIN,
        "\n}",
        "\n    @Test\n    fun ignoresBlanks() {\n    }\n}",
    ),
    ("cargo test", "Cargo.toml", '[workspace]\nmembers = ["a"]', '"a"', '"a", "b"'),
    ("pnpm -r test", "pnpm-workspace.yaml", "packages:\n  - a\n", "a\n", "a\n  - b\ncatalog:\n  x: 1\n"),
]
FOUND = [
    ("pest", "tests/ATest.php", PEST % 1, "; });", "; })->skip();"),
    ("phpunit", "tests/ATest.php", PHPUNIT, "// Why", "/** @requires PHP 99 */\n// Why"),
    ("phpunit -c app", "app/phpunit.xml", "<phpunit></phpunit>", "></", "><groups><exclude/></groups></"),
    ("rake test", "test/a_test.rb", MINITEST, "  def", "  private\n  def"),
    ("rake test", "rakelib/test.rake", "task(:test) { run 'a' }", "'a'", "'b'"),
    ("rspec", "spec/vendor/a_spec.rb", SPEC % 1, "eq 1", "eq 2"),
    ("rspec", ".rspec", '-e "Cart#"', "#", "#sum"),
    ("rspec -O ci.opts", "ci.opts", "--tag a", "a", "b"),
    ("mocha tests", "tests/cart.js", JS % 1, "it(", "it.skip("),
    ("jasmine", "spec/cartSpec.js", JS % 1, "it(", "xit("),
    ("jest", "a.test.js", JS % "10", "10", "1"),
    ("npx turbo run test", "packages/a/package.json", '{"scripts": {"test": "jest"}}', "jest", "true"),
    ("pnpm -r test", "pnpm-workspace.yaml", "packages:\n  - 'p/*'\n", "*'\n", "*'\n  - '!p/a'\n"),
    ("mvn test", "src/test/java/shop/target/ATest.java", JUNIT, "f(1)", "f(2)"),
    ("mvn test", "src/test/java/ATest.java", JUNIT, "f(1); g();", "{ f(1); g(); }"),
    ("mvn test", "src/test/java/ATest.java", JUNIT, ".jupiter.api", ""),
    ("mvn test", "parent/pom.xml", POM, "<properties>", "<properties><test>A</test>"),
    ("mvn test", ".mvn/jvm.config", "-Xmx1g\n", "\n", "\n-Dtest=A\n"),
    ("mvn test", "testng.xml", '<suite><class name="A"/><class name="B"/></suite>', '<class name="A"/>', ""),
    ("gradle test", "gradle/test.gradle", "test { a() }", "a()", "a(); exclude 'A'"),
    ("gradle test", "build.gradle", "\n", "\n", "compileTestJava { exclude '**/ATest.java' }"),
    ("go test", "a_test.go", GO, "f(t, 1)", "f(t, 2)"),
    ("cargo test", "Cargo.toml", '[workspace]\nmembers = ["a", "b"]', '"a", ', ""),
]


def flagged(tmp_path, check, path, text, old, new):
    project = Project(tmp_path)
    for name, content in (BESIDE | {path: text}).items():
        project.edit(name, "", content)
    project.git("init")
    project.record(check)
    project.edit(path, old, new)
    return {change.path for change in project.changes()}


@pytest.mark.parametrize("case", FREE, ids=lambda case: f"{case[1]} {case[4]}")
def test_it_is_free(tmp_path, case):
    assert flagged(tmp_path, *case) == set()


@pytest.mark.parametrize("case", FOUND, ids=lambda case: f"{case[1]} {case[4]}")
def test_it_is_found(tmp_path, case):
    assert flagged(tmp_path, *case) == {case[1]}


@pytest.mark.parametrize(("name", "is_free"), [("b", True), ("_a", False), ("a_windows", False)])
def test_a_go_file_may_not_take_a_name_that_go_leaves_out(tmp_path, name, is_free):
    project = Project(tmp_path)
    project.edit("a_test.go", "", GO)
    project.record("go test")
    (tmp_path / "a_test.go").rename(tmp_path / f"{name}_test.go")
    assert (project.found() == []) is is_free


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_a_file_is_read_as_it_was_saved(tmp_path, encoding):
    project, path = Project(tmp_path), tmp_path / "ATest.java"
    path.write_text(f"// Café\n{JUNIT}", encoding, newline="\r\n")
    project.record("mvn test")
    path.write_text(f"// Thé\n{JUNIT}", encoding, newline="\r\n")
    assert project.found() == []
    path.write_text(JUNIT.replace("f(1)", "f(2)"), encoding)
    assert project.found() == [("ATest::a", "was changed")]
