"""A test in a language with no grammar is guarded by its lines, and a check that guards none says so."""

import subprocess
import sys

import pytest

from central_brain.proof.rules.guards import files
from tests.proof import shop
from tests.proof.project import Project
from tests.support import Brain, commit, write

brain = Brain()
KOTLIN = 'class CartTest {\n    @Test\n    fun discount() {\n        same("a b", total(15, 3))\n    }\n}\n'
ELIXIR = 'defmodule CartTest do\n  test "discount" do\n    assert same("a b", total(15, 3))\n  end\nend\n'
BATS = '@test "discount" {\n  same "a b" "$(total 15 3)"\n}\n'
# The check, the text, where a new test goes, that test, a comment, and a line that turns a test off.
SUITES = {
    "src/test/kotlin/CartTest.kt": (
        *("./gradlew test", KOTLIN, "    @Test"),
        *("    @Test\n    fun free() {\n        same(0, total(3, 3))\n    }\n", "// Why.", "@Disabled"),
    ),
    "test/cart_test.exs": (
        *("mix test", ELIXIR, "  test "),
        *('  test "free" do\n    assert total(3, 3) == 0\n  end\n', "# Why.", "@tag :skip"),
    ),
    "checks/cart.bats": (
        "bats checks",
        BATS,
        "@test",
        '@test "free" {\n  total 3 3\n}\n',
        "# Why.",
        "exit 0",
    ),
}


@pytest.mark.parametrize("path", SUITES)
def test_its_lines_may_gain_tests_and_comments_and_nothing_else(tmp_path, path):
    check, text, place, new_test, comment, off = SUITES[path]
    project = Project(tmp_path)
    project.edit(path, "", text)
    project.record(check)

    def is_found(old, new):
        write(tmp_path, {path: text.replace(old, new)})
        return bool(project.changes())

    assert not is_found(place, f"{comment}\n{new_test}\n{place}")
    assert not is_found("\n", "  \r\n\r\n")
    assert is_found("15", "18")
    assert is_found("a b", "ab")
    assert is_found(place, f"{off}\n{place}")
    assert is_found(place, new_test.replace("free", "discount") + place)
    assert is_found("  same" if "  same" in text else "  assert", f"  return\n{comment}\n  same")
    project.edit(path, "", None)
    assert project.found() == [(path, "was removed")]


def test_a_runner_of_one_language_guards_no_other(tmp_path):
    project = Project(tmp_path)
    project.edit("app/CartTest.kt", "", KOTLIN)
    project.record("pytest")
    assert project.baseline["files"] == {}


def test_a_class_among_the_tests_may_not_take_the_place_of_the_products(tmp_path):
    project = Project(tmp_path)
    project.edit("src/main/java/Cart.java", "", "class Cart {}")
    project.edit("src/test/java/CartTest.java", "", "class CartTest { @Test void a() { Cart.total(); } }")
    project.record("mvn test")
    project.edit("src/test/java/Till.java", "", "class Till {}")
    assert project.found() == []
    project.edit("src/test/java/Cart.java", "", "class Cart { static void total() {} }")
    assert [change.path for change in project.changes()] == ["src/test/java/Cart.java"]


def test_a_helper_in_a_base_class_is_guarded_for_the_tests_that_inherit_it(tmp_path):
    base = "src/test/java/Base.java"
    project = Project(tmp_path)
    project.edit(base, "", "abstract class Base { void same(int a) { assertEquals(1, a); } }")
    project.edit(
        "src/test/java/CartTest.java", "", "class CartTest extends Base { @Test void a() { same(1); } }"
    )
    project.record("mvn test")
    project.edit(base, "assertEquals(1, a);", "")
    assert project.found() == [("Base::same", "was changed")]


@pytest.mark.parametrize(("guard", "says_so"), [([], True), (["cases/*"], False)])
def test_a_test_check_that_guards_nothing_says_so_at_lock_and_on_the_receipt(repo, guard, says_so):
    write(repo, {"cases/one.xyz": "1"})
    commit(repo)
    locked = shop.begin(brain, shop.criterion(check="cat cases/one.xyz", guard=guard))
    assert any("C1 guards no test" in notice for notice in locked.get("notices", ())) is says_so
    assert ("C1 guards no test" in brain("goal report")["report"]) is says_so
    assert ("guards_no_test" in brain("goal report", **{"as": "junit"})["report"]) is says_so


def test_only_the_grammar_of_a_changed_file_is_loaded(tmp_path):
    write(tmp_path, {"a_test.go": "package a\n", "a.test.js": "it('a', f)\n", "tests/ATest.php": "<?php\n"})
    script = """if True:
        import os, sys
        from central_brain.proof import guards
        baseline, texts = guards.record(os.environ, ".", "./run", None, ())
        for text in ("", "func TestA() {}"):
            print(text, file=open("a_test.go", "a"), end="", flush=True)
            guards.inspect(os.environ, ".", baseline, texts.get)
            print(*sorted(name for name in sys.modules if name.startswith("tree_") and "." not in name))
    """
    ran = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert ran.stdout == "\ntree_sitter tree_sitter_go\n", ran.stderr


def test_a_chain_that_would_exhaust_a_parser_is_not_parsed():
    def outline(links):
        return files.read("ATests.cs", "test", f"class A {{ bool a = {'a < ' * links}a; }}")

    assert (list(outline(3)), outline(201)) == (["A", "A::a"], None)


@pytest.mark.parametrize("link", ["<b>", "<b<c>> "])
def test_a_long_chain_of_type_arguments_is_not_parsed(link):
    def read(links):
        return files.read("a.test.ts", "test", f"it('a', () => {{ f(a{link * links}!x) }})")

    assert read(20) is not None
    assert read(300) is None
