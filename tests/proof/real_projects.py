"""One small shop for each runner. Its sum works, its discount has a bug, and its tip is skipped."""

import json
from pathlib import Path
from typing import NamedTuple

from tests.runners import DEBIAN_MAVEN, NODE_MODULES, require
from tests.support import commit, write


class Shop(NamedTuple):
    check: str
    needs: tuple
    code: str
    tests: str
    files: dict
    name: str
    """A test's name within its file, with `{}` for `sum`, `discount` or `tip`."""
    disabling: tuple[str, str]
    """The edit that skips the test of the discount."""

    def test(self, word):
        return f"{self.tests}::{self.name.format(word)}"

    def stock(self, root, monkeypatch):
        for need in self.needs:
            require(need, monkeypatch)
        write(root, {".gitignore": IGNORED} | self.files)
        if "package.json" in self.files:
            # A link to node_modules would bring all of it into each copy.
            write(
                root, {"node_modules/ava/index.js": f"module.exports = require('{NODE_MODULES}/ava/{AVA}')"}
            )
        commit(root, "Add the cart")


AVA = "entrypoints/main.cjs"
IGNORED = "target/\nbuild/\nbin/\nobj/\n.gradle/\n.turbo/\nnode_modules/\n.phpunit.*\n"
BUG, FIX = "+ ", "- "

JAVA_CODE, JAVA_TESTS = "src/main/java/shop/Cart.java", "src/test/java/shop/CartTest.java"
JAVA = {
    JAVA_CODE: """package shop;
class Cart {
    static int total(int price, int off) { return price + off; }
}
""",
    JAVA_TESTS: """package shop;
import static org.junit.jupiter.api.Assertions.assertEquals;
import org.junit.jupiter.api.*;
class CartTest {
    @Test void sum() { assertEquals(15, Cart.total(15, 0)); }
    @Test void discount() { assertEquals(12, Cart.total(15, 3)); }
    @Disabled @Test void tip() { assertEquals(1, Cart.total(0, 0)); }
}
""",
}
JAVA_DISABLING = ("@Test void discount", "@Disabled @Test void discount")
JUNIT = DEBIAN_MAVEN / "org/junit/jupiter/junit-jupiter-engine"
PLUGINS = [
    DEBIAN_MAVEN / f"org/apache/maven/plugins/maven-{name}-plugin" for name in ("resources", "compiler")
]
PLUGINS += [DEBIAN_MAVEN / "org/apache/maven/plugins/maven-surefire-plugin"]


def _plugin(folder):
    versions = [each.name for each in folder.glob("[0-9]*")] or ["0"]
    newest = max(versions, key=lambda version: [int(n) for n in version.split(".") if n.isdigit()])
    return f"<plugin><artifactId>{folder.name}</artifactId><version>{newest}</version></plugin>"


POM = f"""<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
  <properties>
    <maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target>
  </properties>
  <dependencies><dependency>
    <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter-engine</artifactId>
    <version>debian</version><scope>test</scope>
  </dependency></dependencies>
  <build><plugins>{"".join(map(_plugin, PLUGINS))}</plugins></build>
</project>
"""
GRADLE = """plugins { id 'java' }
dependencies {
    testImplementation fileTree('/usr/share/java') {
        include 'junit-jupiter-api.jar', 'junit-jupiter-engine.jar', 'opentest4j.jar', 'apiguardian-api.jar'
        include 'junit-platform-commons.jar', 'junit-platform-engine.jar', 'junit-platform-launcher.jar'
    }
}
test { useJUnitPlatform() }
"""

RUBY = {"lib/cart.rb": "module Cart\n  def self.total(price, off)\n    price + off\n  end\nend\n"}
RSPEC = """require "cart"
RSpec.describe "cart" do
  it("sum") { expect(Cart.total(15, 0)).to eq(15) }
  it("discount") { expect(Cart.total(15, 3)).to eq(12) }
  xit("tip") { expect(Cart.total(0, 0)).to eq(1) }
end
"""
MINITEST = """require "minitest/autorun"
require "cart"
class CartTest < Minitest::Test
  def test_sum; assert_equal 15, Cart.total(15, 0); end
  def test_discount; assert_equal 12, Cart.total(15, 3); end
  def test_tip; skip; end
end
"""
RAKEFILE = 'require "rake/testtask"\nRake::TestTask.new { |task| task.pattern = "test/*_test.rb" }\n'

PHP = {
    "phpunit.xml": '<phpunit bootstrap="src/Cart.php"><testsuites><testsuite name="shop">'
    "<directory>tests</directory></testsuite></testsuites></phpunit>\n",
    "src/Cart.php": "<?php\nfunction total($price, $off) { return $price + $off; }\n",
    "tests/CartTest.php": """<?php
namespace Shop;
class CartTest extends \\PHPUnit\\Framework\\TestCase {
    function test_sum() { $this->assertSame(15, total(15, 0)); }
    function test_discount() { $this->assertSame(12, total(15, 3)); }
    function test_tip() { $this->markTestSkipped("later"); }
}
""",
}

# The SDK has the test platform but no framework, so the project is its own adapter for `[Fact]`.
DOTNET = {
    "nuget.config": "<configuration><packageSources><clear/></packageSources></configuration>\n",
    "Shop.csproj": """<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
    <AssemblyName>Shop.TestAdapter</AssemblyName>
    <GenerateDependencyFile>false</GenerateDependencyFile>
    <GenerateRuntimeConfigurationFiles>true</GenerateRuntimeConfigurationFiles>
    <SatelliteResourceLanguages>en</SatelliteResourceLanguages>
    <IsTestProject>true</IsTestProject>
    <ImplicitUsings>true</ImplicitUsings>
    <EnableNETAnalyzers>false</EnableNETAnalyzers>
  </PropertyGroup>
  <ItemGroup>
    <Reference Include="$(MSBuildToolsPath)/Microsoft.VisualStudio.TestPlatform.ObjectModel.dll" />
    <Reference Include="$(MSBuildToolsPath)/testhost.dll" />
    <Reference Include="$(MSBuildToolsPath)/Microsoft.TestPlatform.*.dll" />
    <Reference Include="$(MSBuildToolsPath)/Microsoft.VisualStudio.TestPlatform.Common.dll" />
  </ItemGroup>
</Project>
""",
    "Adapter.cs": """using System.Reflection;
using Microsoft.VisualStudio.TestPlatform.ObjectModel;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Adapter;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Logging;
public class FactAttribute : Attribute { public string Skip { get; set; } }
public static class Assert {
    public static void Equal(int a, int b) { if (a != b) throw new Exception($"Expected {a}, got {b}"); }
}
[FileExtension(".dll"), DefaultExecutorUri("executor://shop"), ExtensionUri("executor://shop")]
public class Adapter : ITestDiscoverer, ITestExecutor {
    public void Cancel() {}
    public void DiscoverTests(
        IEnumerable<string> all, IDiscoveryContext c, IMessageLogger log, ITestCaseDiscoverySink sink) {}
    public void RunTests(IEnumerable<TestCase> all, IRunContext context, IFrameworkHandle handle) {}
    public void RunTests(IEnumerable<string> all, IRunContext context, IFrameworkHandle handle) {
        foreach (var method in GetType().Assembly.GetTypes().SelectMany(type => type.GetMethods())) {
            if (method.GetCustomAttribute<FactAttribute>() is not { } fact) continue;
            var name = $"{method.DeclaringType}.{method.Name}";
            var test = new TestCase(name, new("executor://shop"), all.First());
            var result = new TestResult(test) { Outcome = TestOutcome.Skipped };
            try {
                if (fact.Skip == null) {
                    method.Invoke(Activator.CreateInstance(method.DeclaringType), null);
                    result.Outcome = TestOutcome.Passed;
                }
            } catch (TargetInvocationException error) {
                (result.Outcome, result.ErrorMessage) = (TestOutcome.Failed, error.InnerException.Message);
            }
            handle.RecordResult(result);
        }
    }
}
""",
    "src/Cart.cs": "class Cart {\n    public static int Total(int price, int off) => price + off;\n}\n",
    "tests/CartTests.cs": """namespace Shop;
public class CartTests {
    [Fact] public void sum() { Assert.Equal(15, Cart.Total(15, 0)); }
    [Fact] public void discount() { Assert.Equal(12, Cart.Total(15, 3)); }
    [Fact(Skip = "later")] public void tip() { Assert.Equal(1, Cart.Total(0, 0)); }
}
""",
}

SCRIPT = "exports.total = (price, off) => price + off;\n"
MOCHA = """const assert = require("assert");
const { total } = require("../cart");
describe("cart", () => {
  it("sum", () => { assert.equal(total(15, 0), 15); });
  it("discount", () => { assert.equal(total(15, 3), 12); });
  it.skip("tip", () => { assert.equal(total(0, 0), 1); });
});
"""
AVA_TESTS = """const test = require("ava");
const { total } = require("../cart");
test("sum", (t) => { t.is(total(15, 0), 15); });
test("discount", (t) => { t.is(total(15, 3), 12); });
test.skip("tip", (t) => { t.is(total(0, 0), 1); });
"""


def _package(folder, command, tests):
    manifest = json.dumps({"name": Path(folder).name or "shop", "scripts": {"test": command}})
    return {f"{folder}package.json": manifest, f"{folder}cart.js": SCRIPT, f"{folder}test/cart.js": tests}


def _monorepo(check, tool):
    """Two packages with the same names in them. Only the first has the bug."""
    files = _package("packages/a/", "mocha", MOCHA) | _package("packages/b/", "mocha", MOCHA)
    files["packages/b/cart.js"] = SCRIPT.replace(BUG, FIX)
    root = {"packageManager": "npm@10.0.0"} if tool == "turbo" else {}
    files |= {
        "package.json": json.dumps({"name": "shop", "workspaces": ["packages/*"], **root}),
        "pnpm-workspace.yaml": "packages: [packages/*]\n",
        ".npmrc": "update-notifier=false\n",
        "turbo.json": '{"tasks": {"test": {}}}',
    }
    code, tests = "packages/a/cart.js", "packages/a/test/cart.js"
    return Shop(check, (tool, "mocha"), code, tests, files, "cart::{}", ('it("disc', 'it.skip("disc'))


SHOPS = {
    "maven": Shop(
        "mvn -B test",
        ("mvn", JUNIT, *PLUGINS),
        JAVA_CODE,
        JAVA_TESTS,
        JAVA
        | {
            "pom.xml": POM,
            ".mvn/maven.config": f"--offline\n-DforkCount=0\n-Dmaven.repo.local={DEBIAN_MAVEN}\n",
        },
        "CartTest::{}",
        JAVA_DISABLING,
    ),
    "gradle": Shop(
        "gradle --offline test",
        ("gradle", JUNIT),
        JAVA_CODE,
        JAVA_TESTS,
        JAVA
        | {"build.gradle": GRADLE, "settings.gradle": "", "gradle.properties": "org.gradle.daemon=false"},
        "CartTest::{}",
        JAVA_DISABLING,
    ),
    "rspec": Shop(
        "make test",
        ("rspec",),
        "lib/cart.rb",
        "spec/cart_spec.rb",
        RUBY | {"spec/cart_spec.rb": RSPEC, "Makefile": "test:\n\trspec\n"},
        "cart::{}",
        ('it("disc', 'xit("disc'),
    ),
    "minitest": Shop(
        "rake test",
        ("rake",),
        "lib/cart.rb",
        "test/cart_test.rb",
        RUBY | {"test/cart_test.rb": MINITEST, "Rakefile": RAKEFILE},
        "CartTest::test_{}",
        ("test_discount;", "test_discount; skip;"),
    ),
    "phpunit": Shop(
        "phpunit",
        ("phpunit",),
        "src/Cart.php",
        "tests/CartTest.php",
        PHP,
        "CartTest::test_{}",
        ("test_discount() {", "test_discount() { $this->markTestSkipped();"),
    ),
    "dotnet": Shop(
        "dotnet test",
        ("dotnet",),
        "src/Cart.cs",
        "tests/CartTests.cs",
        DOTNET,
        "CartTests::{}",
        ("[Fact] public void disc", '[Fact(Skip = "later")] public void disc'),
    ),
    "mocha": Shop(
        "npm test",
        ("mocha",),
        "cart.js",
        "test/cart.js",
        _package("", "mocha", MOCHA),
        "cart::{}",
        ('it("disc', 'it.skip("disc'),
    ),
    "ava": Shop(
        "npm test",
        ("ava",),
        "cart.js",
        "test/cart.js",
        _package("", "ava", AVA_TESTS),
        "{}",
        ('test("disc', 'test.skip("disc'),
    ),
    "turbo": _monorepo("turbo run test --continue --force", "turbo"),
    "pnpm": _monorepo("pnpm -r --no-bail test", "pnpm"),
    "concurrently": _monorepo(
        "concurrently 'cd packages/a && mocha' 'cd packages/b && mocha'", "concurrently"
    ),
}
