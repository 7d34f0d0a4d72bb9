"""One small suite in each language, and the same edits to each. An edit is the old text and the new."""

from typing import NamedTuple


class Sample(NamedTuple):
    check: str
    path: str
    text: str
    name: str
    """Of the test that the edits change."""
    added: tuple[str, str]
    reformatted: list[tuple[str, str]]
    commented: tuple[str, str]
    typed: list[tuple[str, str]]
    row_added: tuple[str, str]
    row_dropped: tuple[str, str]
    changed: tuple[str, str]
    emptied: tuple[str, str]
    disabled: list[tuple[str, str]]
    deleted: tuple[str, str]
    settings: tuple[str, str]
    bumped: tuple[str, str]
    filtered: list[tuple[str, str]]


def between(text, start, end):
    return text[text.index(start) : text.index(end, text.index(start))], ""


PYTHON = """import pytest
from shop import total

def test_discount():
    got = total(15, 3)
    assert got == 12, 'off'

@pytest.mark.parametrize("n", [1, 2])
def test_plain(n):
    assert total(n, 0) == n
"""
TYPESCRIPT = """import { total } from './cart';

const cases = [{ n: 1 }, { n: 2 }];

describe('cart', () => {
  it('discounts', () => {
    const got = total(15, 3);
    expect(got + 1 * 0).toBe(12);
  });
  for (const { n } of cases) {
    it(`keeps ${n}`, () => {
      expect(show(<p title='a'>Don't {total(n, 0)}</p>)).toEqual({ 'n': n });
    });
  }
});
"""
JAVASCRIPT = """const assert = require('node:assert');
const { total } = require('../cart');

it('discounts', function () {
  const got = total(15, 3);
  assert.equal(got, 12);
});
Object.entries({ one: 1, two: 2 }).forEach(([name, n]) => {
  it('keeps ' + name, () => assert.equal(total(n, 0), n));
});
"""
GO = """package shop

import "testing"

func TestDiscount(t *testing.T) {
	var got = Total(15, 3)
	if got != 12 {
		t.Fatal("off")
	}
}

func TestPlain(t *testing.T) {
	tests := []struct{ n int }{{1}, {2}}
	for _, c := range tests {
		same(t, Total(c.n, 0), c.n)
	}
}
"""
RUST = """use shop::total;

#[test]
fn discount() {
    let got = total(15, 3);
    assert_eq!(got, 12);
}

#[test]
fn plain() {
    let cases = vec![1, 2];
    for n in cases.iter().copied() {
        assert_eq!(total(n, 0), n);
    }
}
"""
JAVA = """package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import org.junit.jupiter.api.Test;

class CartTest {
  @Test
  void discount() {
    int got = Cart.total(15, 3);
    assertEquals(12, got);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void plain(int n) {
    assertEquals(n, Cart.total(n, 0));
  }
}
"""
POM = """<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <properties><junit.version>5.9</junit.version></properties>
  <modules><module>core</module></modules>
  <dependencies><dependency><artifactId>junit-jupiter</artifactId><version>5.9</version></dependency>
  </dependencies>
  <build><plugins>
    <plugin><artifactId>maven-surefire-plugin</artifactId><version>5.9</version></plugin>
  </plugins></build>
</project>
"""
GRADLE = """plugins { id 'java' }
dependencies {
    testImplementation 'org.junit.jupiter:junit-jupiter:5.9'
}
test {
    useJUnitPlatform()
}
"""
RSPEC = """require 'cart'

RSpec.describe Cart do
  let(:off) { 3 }

  it 'discounts' do
    got = Cart.total(15, off)
    expect(got).to eq 12
  end

  { :one => 1, :two => 2 }.each do |name, n|
    it("keeps #{name}") { expect(Cart.total(n, 0)).to eq(n) }
  end
end
"""
MINITEST = """require 'minitest/autorun'

class CartTest < Minitest::Test
  CASES = [1, 2].freeze

  def test_discount
    got = Cart.total(15, 3)
    assert_equal 12, got
  end

  def test_plain
    CASES.each { |n| assert_equal n, Cart.total(n, 0), 'off' }
  end
end
"""
RAKEFILE = "VERSION = '5.9'\nRake::TestTask.new do |t|\n  t.pattern = 'test/*_test.rb'\nend\n"
PHP = """<?php
use PHPUnit\\Framework\\TestCase;

class CartTest extends TestCase
{
    public function testDiscount()
    {
        $got = total(15, 3);
        $this->assertSame(12, $got, 'off');
    }

    /** @dataProvider sums */
    public function testPlain($n)
    {
        $this->assertSame($n, total($n, 0));
    }

    public static function sums()
    {
        return array([1], [2]);
    }
}
"""
PHPUNIT = """<phpunit colors="true" cacheDirectory="5.9">
  <testsuites><testsuite name="all"><directory>tests</directory></testsuite></testsuites>
</phpunit>
"""
CSHARP = """using Xunit;

namespace Shop.Tests;

public class CartTests
{
    [Fact]
    public void Discount()
    {
        int got = Cart.Total(15, 3);
        Assert.Equal(12, got);
    }

    [Theory]
    [InlineData(1)]
    [InlineData(2)]
    public void Plain(int n) => Assert.Equal(n, Cart.Total(n, 0));
}
"""
FACT = between(CSHARP, "    [Fact]", "    [Theory]")[0]
PROJECT = """\ufeff<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup><TargetFramework>net5.9</TargetFramework></PropertyGroup>
  <ItemGroup><PackageReference Include="xunit.runner.visualstudio" Version="5.9" /></ItemGroup>
</Project>
"""
PACKAGE = '{"version": "5.9", "scripts": {"test": "%s"}, "%s": {"files": ["test/*.js"]}}'
BUMP = ("5.9", "6.0")

_MOCHA = Sample(
    check="npm test",
    path="test/cart.js",
    text=JAVASCRIPT,
    name="'discounts'",
    added=("Object.", "it('is free', () => assert.equal(total(3, 3), 0));\nObject."),
    reformatted=[("'", '"'), (";", ""), ("(15, 3)", "(\n    15,\n    3,\n  )")],
    commented=("  assert.equal(got", "  // Why.\n  assert.equal(/* a */ got"),
    typed=[("  const got", "  /** @type {number} */\n  const got")],
    row_added=("two: 2", "two: 2, three: 3"),
    row_dropped=("two: 2", "two: 2, one: 3"),
    changed=("12", "18"),
    emptied=("  assert.equal(got, 12);\n", ""),
    disabled=[("it('disc", "xit('disc"), ("  const got", "  this.skip();\n  const got")],
    deleted=between(JAVASCRIPT, "it('disc", "Object."),
    settings=("package.json", PACKAGE % ("mocha", "mocha")),
    bumped=BUMP,
    filtered=[('"files"', '"grep": "keeps", "files"'), ('"mocha"}', '"mocha -g keeps"}')],
)
_MAVEN = Sample(
    check="mvn -q -o test",
    path="src/test/java/shop/CartTest.java",
    text=JAVA,
    name="CartTest::discount",
    added=("  @Param", "  @Test\n  void free() {\n    assertEquals(0, Cart.total(3, 3));\n  }\n\n  @Param"),
    reformatted=[("  ", "\t"), ("@Test\n", "@Test"), ("Assertions.assertEquals", "Assertions.*")],
    commented=("  @Test", "  /** Why. */\n  @Test // How."),
    typed=[("int got", "final var got"), ("discount()", "discount() throws Exception")],
    row_added=("{1, 2}", "{1, 2, 3}"),
    row_dropped=("{1, 2}", "{1}"),
    changed=("12", "18"),
    emptied=("assertEquals(12, got)", "assertTrue(true)"),
    disabled=[
        ("  @Test", "  @Disabled @Test"),
        ("  @Test\n", ""),
        ("class", "@Disabled class"),
        ("  @Test", "  @BeforeEach void first() { assumeTrue(false); }\n  @Test"),
        ("  @Test", "  static void assertEquals(int a, int b) {}\n  @Test"),
    ],
    deleted=between(JAVA, "  @Test", "  @Param"),
    settings=("pom.xml", POM),
    bumped=BUMP,
    filtered=[
        ("<properties>", "<properties><skipTests>true</skipTests>"),
        ("<properties>", "<properties><maven.test.failure.ignore>true</maven.test.failure.ignore>"),
        (
            "</plugin>",
            "<configuration><excludes><exclude>Cart*</exclude></excludes></configuration></plugin>",
        ),
        ("<module>core</module>", ""),
    ],
)
SAMPLES = {
    "python": Sample(
        check="pytest",
        path="tests/test_cart.py",
        text=PYTHON,
        name="test_discount",
        added=("@pytest", "def test_free():\n    assert total(3, 3) == 0\n\n@pytest"),
        reformatted=[("'", '"'), ("(15, 3)", "(\n        15,\n        3,\n    )")],
        commented=("    got =", '    """Why."""\n    # How.\n    got ='),
        typed=[("got = total", "got: int = total"), ("(n):", "(n: int) -> None:")],
        row_added=("[1, 2]", "[1, 2, 3]"),
        row_dropped=("[1, 2]", "[1]"),
        changed=("12", "18"),
        emptied=("    assert got == 12, 'off'\n", ""),
        disabled=[("def test_disc", "@pytest.mark.skip\ndef test_disc")],
        deleted=between(PYTHON, "def test_disc", "@pytest"),
        settings=(
            "pyproject.toml",
            '[project]\nversion = "5.9"\n[tool.pytest.ini_options]\naddopts = "-q"\n',
        ),
        bumped=BUMP,
        filtered=[("-q", "-k plain")],
    ),
    "typescript": Sample(
        check="npx vitest run",
        path="src/cart.test.tsx",
        text=TYPESCRIPT,
        name="'cart'::'discounts'",
        added=(
            "  for (",
            "  if (online) {\n    it('is free', () => expect(total(3, 3)).toBe(0));\n  }\n  for (",
        ),
        reformatted=[
            ("'a'", '"a"'),
            ("1 * 0", "(1 * 0)"),
            ("'n': n", "n: n,"),
            (">Don't", ">\n  Don't"),
            (";", ""),
        ],
        commented=("    const got", "    // Why.\n    const got"),
        typed=[
            ("got = total(15, 3)", "got: Sum = total<Sum>(15 as Price, 3)!"),
            ("const cases", "type Sum = 1\nconst cases"),
        ],
        row_added=("{ n: 2 }", "{ n: 2 }, { n: 3 }"),
        row_dropped=(", { n: 2 }", ""),
        changed=("12", "18"),
        emptied=("    expect(got + 1 * 0).toBe(12);\n", ""),
        disabled=[
            ("it('disc", "it.skip('disc"),
            ("describe(", "describe.todo("),
            ("    expect(got", "    return\n    expect(got"),
            (
                "  for (",
                "  for (const n of [1]) {\n    beforeEach((it) => it.skip());\n    it('a', f);\n  }\n  for (",
            ),
        ],
        deleted=between(TYPESCRIPT, "  it('disc", "  for ("),
        settings=("vite.config.ts", "export default { base: '5.9', test: { globals: true } }"),
        bumped=BUMP,
        filtered=[("globals: true", "exclude: ['**/cart*']")],
    ),
    "mocha": _MOCHA,
    "ava": _MOCHA._replace(
        settings=("package.json", PACKAGE % ("ava", "ava")),
        filtered=[('"test/*.js"', '"test/*.js", "!test/cart.js"')],
    ),
    "go": Sample(
        check="make test",
        path="cart_test.go",
        text=GO,
        name="TestDiscount",
        added=(
            "func TestPlain",
            "func TestFree(t *testing.T) {\n\tsame(t, Total(3, 3), 0)\n}\n\nfunc TestPlain",
        ),
        reformatted=[
            ("\t", "  "),
            ("{{1}, {2}}", "{\n{1},\n{2},\n}"),
            ('import "testing"', 'import (\n"testing"\n)'),
        ],
        commented=("\tif got", "\t// Why.\n\tif got"),
        typed=[("var got =", "var got int =")],
        row_added=("{2}}", "{2}, {3}}"),
        row_dropped=(", {2}", ""),
        changed=("12", "18"),
        emptied=('t.Fatal("off")', ""),
        disabled=[("\tvar got", "\tt.Skip()\n\tvar got"), ("package", "//go:build never\npackage")],
        deleted=between(GO, "func TestDisc", "func TestPlain"),
        settings=("Makefile", "VERSION = 5.9\ntest:\n\tgo test ./...\n"),
        bumped=BUMP,
        filtered=[("./...", "-run Plain ./...")],
    ),
    "rust": Sample(
        check="cargo test",
        path="tests/cart.rs",
        text=RUST,
        name="discount",
        added=("use shop::total;", "use shop::{tax, total};\n#[test]\nfn free() { assert_eq!(tax(0), 0); }"),
        reformatted=[("    ", "\t"), ("(15, 3)", "(\n15,\n3,\n)")],
        commented=("#[test]", "/// Why.\n#[test] // How."),
        typed=[("let got", "let got: u32")],
        row_added=("[1, 2]", "[1, 2, 3]"),
        row_dropped=("[1, 2]", "[1]"),
        changed=("12", "18"),
        emptied=("assert_eq!(got, 12)", "assert!(true)"),
        disabled=[("fn disc", "#[ignore]\nfn disc"), ("fn disc", "#[cfg(any())]\nfn disc")],
        deleted=("#[test]\nfn discount() {\n    let got = total(15, 3);\n    assert_eq!(got, 12);\n}", ""),
        settings=("Cargo.toml", '[package]\nversion = "5.9"\n'),
        bumped=BUMP,
        filtered=[("[package]", "[package]\nautotests = false")],
    ),
    "maven": _MAVEN,
    "gradle": _MAVEN._replace(
        check="./gradlew build",
        settings=("build.gradle", GRADLE),
        filtered=[
            ("Platform()", "Platform()\n    exclude '**/Cart*'"),
            ("Platform()", "Platform { excludeTags 'slow' }"),
            ("    useJUnitPlatform()\n", ""),
            ("test {", "test.enabled = false\ntest {"),
            ("test {", "tasks.withType(Test).configureEach {\n    ignoreFailures = true\n}\ntest {"),
        ],
    ),
    "rspec": Sample(
        check="bundle exec rspec -I lib",
        path="spec/cart_spec.rb",
        text=RSPEC,
        name="'Cart'::'discounts'",
        added=(
            "  { :one",
            "  context 'free' do\n    let(:off) { 15 }\n    before { reset }\n"
            "    it { is_expected.to be }\n  end\n  { :one",
        ),
        reformatted=[("'", '"'), ("eq 12", "eq(12)"), (":one => 1", "one: 1"), ("{ 3 }", "do\n    3\n  end")],
        commented=("    got =", "    # Why.\n    got ="),
        typed=[("  let(", "  sig { returns(Integer) }\n  let(")],
        row_added=("=> 2", "=> 2, :three => 3"),
        row_dropped=(", :two => 2", ""),
        changed=("12", "18"),
        emptied=("expect(got).to eq 12", "expect(true).to be true"),
        disabled=[
            ("  it 'disc", "  xit 'disc"),
            ("'discounts' do", "'discounts', skip: true do"),
            ("  let(", "  before { skip }\n  let("),
            ("  let(", "  fit('other') { }\n  let("),
            ("{ 3 }", "{ -3 }"),
        ],
        deleted=between(RSPEC, "  it 'disc", "  { :one"),
        settings=(".rspec", "--require spec_helper\n--format 5.9\n"),
        bumped=BUMP,
        filtered=[("--format", "--tag ~slow\n--format"), ("--format", "--dry-run --format")],
    ),
    "minitest": Sample(
        check="bundle exec rake test",
        path="test/cart_test.rb",
        text=MINITEST,
        name="CartTest::test_discount",
        added=(
            "  def test_plain",
            "  def test_free\n    assert_equal 0, Cart.total(3, 3)\n  end\n\n  def test_plain",
        ),
        reformatted=[
            ("'", '"'),
            ("assert_equal 12, got", "assert_equal(12, got)"),
            ("test_discount", "test_discount()"),
        ],
        commented=("    got =", "    # Why.\n    got ="),
        typed=[("  def test_disc", "  sig { void }\n  def test_disc")],
        row_added=("[1, 2]", "[1, 2, 3]"),
        row_dropped=("[1, 2]", "[1]"),
        changed=("12", "18"),
        emptied=("    assert_equal 12, got\n", ""),
        disabled=[
            ("    got =", "    skip\n    got ="),
            ("  CASES =", "  def setup; skip; end\n  CASES ="),
            ("  CASES =", "  def assert_equal(*); end\n  CASES ="),
        ],
        deleted=between(MINITEST, "  def test_disc", "  def test_plain"),
        settings=("Rakefile", RAKEFILE),
        bumped=BUMP,
        filtered=[("*_test", "tax_test")],
    ),
    "php": Sample(
        check="vendor/bin/phpunit",
        path="tests/CartTest.php",
        text=PHP,
        name="CartTest::testDiscount",
        added=(
            "    /** @data",
            "    public function testFree() { $this->assertSame(0, total(3, 3)); }\n    /** @data",
        ),
        reformatted=[("'", '"'), ("array([1], [2])", "[\n[1],\n[2],\n]"), ("\n    {", " {")],
        commented=("/** @dataProvider sums */", "/**\n     * Why.\n     * @dataProvider sums\n     */"),
        typed=[("testPlain($n)", "testPlain(int $n): void"), ("<?php", "<?php declare(strict_types=1);")],
        row_added=("[2]", "[2], [3]"),
        row_dropped=(", [2]", ""),
        changed=("12", "18"),
        emptied=("assertSame(12, $got, 'off')", "assertTrue(true)"),
        disabled=[
            ("        $got =", "        $this->markTestSkipped();\n        $got ="),
            ("    public function testD", "    /** @requires PHP 99 */\n    public function testD"),
            ("class ", "abstract class "),
            ("    /** @data", "    function setUp(): void { $this->markTestSkipped(); }\n    /** @data"),
        ],
        deleted=between(PHP, "    public function testD", "    /** @data"),
        settings=("phpunit.xml.dist", PHPUNIT),
        bumped=BUMP,
        filtered=[
            ("</directory>", "</directory><exclude>tests/CartTest.php</exclude>"),
            ("</phpunit>", "<groups><exclude><group>slow</group></exclude></groups></phpunit>"),
            (">tests<", ">tests/other<"),
        ],
    ),
    "csharp": Sample(
        check="dotnet test Shop.Tests/Shop.Tests.csproj",
        path="Shop.Tests/CartTests.cs",
        text=CSHARP,
        name="CartTests::Discount",
        added=(
            "    [Theory]",
            "    [Fact]\n    public void Free() => Assert.Equal(0, Cart.Total(3, 3));\n    [Theory]",
        ),
        reformatted=[
            ("\n    {", " {"),
            ("Tests;", "Tests {"),
            ("0));\n}", "0));\n} }"),
            ("using", "using System;\nusing"),
        ],
        commented=(
            "    [Fact]",
            "    #region Why\n    /// <summary>How.</summary>\n    #endregion\n    [Fact]",
        ),
        typed=[("int got", "var got"), ("(15, 3)", "(15, 3)!")],
        row_added=("    [InlineData(2)]", "    [InlineData(2)]\n    [InlineData(3)]"),
        row_dropped=("    [InlineData(2)]\n", ""),
        changed=("12", "18"),
        emptied=("Assert.Equal(12, got)", "Assert.True(true)"),
        disabled=[
            ("[Fact]", '[Fact(Skip = "Later")]'),
            ("public class", "internal class"),
            (FACT, f"#if NEVER\n{FACT}#endif\n"),
            ("using Xunit;", "using Xunit;\nusing Assert = Shop.Lenient;"),
        ],
        deleted=(FACT, ""),
        settings=("Shop.Tests/Shop.Tests.csproj", PROJECT),
        bumped=BUMP,
        filtered=[
            ("</TargetFramework>", "</TargetFramework><IsTestProject>false</IsTestProject>"),
            (
                "</TargetFramework>",
                "</TargetFramework><VSTestTestCaseFilter>Name~Plain</VSTestTestCaseFilter>",
            ),
            ("<ItemGroup>", '<ItemGroup><Compile Remove="CartTests.cs" />'),
            ("xunit.runner.visualstudio", "other"),
        ],
    ),
}
