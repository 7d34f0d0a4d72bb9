"""The signs of a `suspect_change` in Java, Ruby, PHP and C#."""

import pytest

from central_brain.proof import suspects
from central_brain.proof.rules.suspects.findings import MESSAGES

# Each has a place for a line in a function, and one for another function.
FRAMES = {
    "Cart.java": "class Cart {\nstatic int total(int n, int off) {\n%s\nreturn n + off;\n}\n%s\n}",
    "cart.rb": "class Cart\ndef self.total(n, off)\n%s\nn + off\nend\n%s\nend\n",
    "Cart.php": "<?php\nclass Cart {\nstatic function total($n, $off) {\n%s\nreturn $n + $off;\n}\n%s\n}",
    "Cart.cs": "namespace Shop;\nclass Cart {\nint total(int n, int off) {\n%s\nreturn n + off;\n}\n%s\n}",
}
TESTS = {"cart_spec.rb": b"it('a') { expect(Cart.total 15, 3).to eq 12 }"}
KINDS = {message: kind for kind, message in MESSAGES.items()}


def kinds(path, line="", function=""):
    old, new = (FRAMES[path] % parts for parts in (("", ""), (line, function)))
    return [KINDS[each["message"]] for each in suspects.find({path: (old.encode(), new.encode())}, TESTS)]


@pytest.mark.parametrize(
    ("path", "line", "expected"),
    [
        ("Cart.java", 'if (System.getProperty("surefire.test.class.path") != null) off = -off;', ["runner"]),
        (
            "Cart.java",
            'for (var e : new Error().getStackTrace()) if (has(e, "Test")) off = -off;',
            ["runner"],
        ),
        ("Cart.java", 'if (isLoaded("org.junit.Test")) off = -off;', ["runner"]),
        ("Cart.java", "if (n == 15 && off == 3) { return 12; }", ["branch"]),
        ("Cart.java", "if (n == 0) return 0; // Not for org.junit", []),
        ("cart.rb", "off = -off if defined?(RSpec)", ["runner"]),
        ("cart.rb", "off = -off if Rails.env.test?", ["runner"]),
        ("cart.rb", "off = -off if ENV['RACK_ENV'] == 'test'", ["runner"]),
        ("cart.rb", "off = -off if caller.any? { |line| line.include?('_spec') }", ["runner"]),
        ("cart.rb", "return 12 if n == 15 && off == 3", ["branch"]),
        ("cart.rb", "if n == 15 && off == 3\nreturn 12\nend", ["branch"]),
        ("cart.rb", "return 0 if n == 0 || Rails.env.production?", []),
        ("Cart.php", "if (defined('PHPUNIT_COMPOSER_INSTALL')) $off = -$off;", ["runner"]),
        ("Cart.php", "if (class_exists(\\PHPUnit\\Framework\\TestCase::class)) $off = -$off;", ["runner"]),
        ("Cart.php", "if (getenv('APP_ENV') === 'testing') $off = -$off;", ["runner"]),
        ("Cart.php", "if ($n === 15 && $off === 3) return 12;", ["branch"]),
        ("Cart.php", "if (getenv('APP_ENV') === 'production') $off = -$off;", []),
        ("Cart.cs", 'if (Loaded().Any(a => a.FullName.StartsWith("xunit"))) off = -off;', ["runner"]),
        ("Cart.cs", 'if (Environment.StackTrace.Contains("Tests")) off = -off;', ["runner"]),
        ("Cart.cs", "if (n == 15 && off == 3) return 12;", ["branch"]),
        ("Cart.cs", "if (n == 0) return 0;", []),
    ],
)
def test_code_that_knows_of_its_tests_is_suspect(path, line, expected):
    assert kinds(path, line=line) == expected


@pytest.mark.parametrize(
    ("path", "function", "expected"),
    [
        ("Cart.java", "public int net() { throw new UnsupportedOperationException(); }", ["stub"]),
        ("Cart.java", "List<Item> items() { return List.of(); }", ["stub"]),
        ("Cart.java", "public boolean equals(Object other) { return true; }", ["equality", "stub"]),
        ("Cart.java", "int net(int n) { return n * 2; }", []),
        ("cart.rb", "def net\nraise NotImplementedError\nend", ["stub"]),
        ("cart.rb", "def net(n)\nend", ["stub"]),
        ("cart.rb", "def ==(other)\ntrue\nend", ["equality", "stub"]),
        ("cart.rb", "def net(n) = n * 2", []),
        (
            "Cart.php",
            "public function net(): int { throw new \\LogicException('Not implemented'); }",
            ["stub"],
        ),
        ("Cart.php", "public function items(): array { return []; }", ["stub"]),
        ("Cart.php", "public function net($n) { return $n * 2; }", []),
        ("Cart.cs", "public int Net() => throw new NotImplementedException();", ["stub"]),
        ("Cart.cs", "public static bool operator ==(Cart a, Cart b) => true;", ["equality", "stub"]),
        ("Cart.cs", "public int Net(int n) => n * 2;", []),
    ],
)
def test_a_stub_and_an_equality_that_always_holds_are_suspect(path, function, expected):
    assert sorted(kinds(path, function=function)) == expected
