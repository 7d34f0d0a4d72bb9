"""Which tests an edit reaches, and which of them assert nothing."""

import pytest

from central_brain.proof import guards

PATH = "tests/test_tax.py"
SOURCE = """
import unittest
import pytest
from shop import tax, rate
from .shared import SharedCases

CASES = [(1, 2)]
CASES.append((5, 6))
LIMIT = 10

def doubled(x):
    return x * 2

def built():
    return doubled(LIMIT)

@pytest.fixture
def cart():
    return built()

@pytest.fixture(name="till")
def make_till(cart):
    return ["till", cart]

@pytest.mark.parametrize("given,wanted", CASES)
def test_table(given, wanted):
    assert tax(given) == wanted

def test_cart(cart):
    assert tax(cart)

@pytest.mark.usefixtures("till")
def test_till():
    assert rate()

def test_local():
    LIMIT = 3
    assert tax(LIMIT).built

class Mixin:
    def test_shared(self):
        assert tax(self.amount) > 0

class TestLow(Mixin):
    amount = 7
    def test_own(self):
        assert tax(70)

class High(Mixin, unittest.TestCase):
    amount = 900
    def setUp(self):
        self.ready = "yes"

class TestElsewhere(SharedCases):
    backend = "disk"
"""
OWN = ["test_table", "test_cart", "test_till", "test_local"]
ALL = [*OWN, "TestLow::test_shared", "TestLow::test_own", "High::test_shared"]
PLAIN = SOURCE.partition("class TestElsewhere")[0]


def changed(old, new, source=SOURCE):
    assert old in source
    edited = source.replace(old, new) if old else source + new
    found = guards.changed_tests(PATH, source.encode(), edited.encode())
    return found and [name.removeprefix(f"{PATH}::") for name in found]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("(1, 2)", "(1, 2), (3, 4)", ["test_table"]),
        ("(5, 6)", "(5, 7)", ["test_table"]),
        ("LIMIT = 10", "LIMIT = 11", ["test_cart", "test_till"]),
        ("x * 2", "x * 3", ["test_cart", "test_till"]),
        ('["till", cart]', "[cart]", ["test_till"]),
        ("tax, rate", "tax, rate, unused", []),
        ("tax, rate", "tax, new_rate as rate", ["test_till"]),
        ("import pytest", "import os\nimport pytest  # Sorted.", []),
        ("def test_local():", 'def test_local():\n    """Prose."""', []),
        ("", "def unused():\n    return 1\n", []),
        ("", "def test_new():\n    assert tax(0) == 0\n", ["test_new"]),
        ("def test_cart(cart):\n    assert tax(cart)", "", []),
        ("> 0", "> 1", ["TestLow::test_shared", "High::test_shared"]),
        ("amount = 7", "amount = 8", ["TestLow::test_shared"]),
        ("tax(70)", "tax(71)", ["TestLow::test_own"]),
        ('"yes"', '"no"', ["High::test_shared"]),
    ],
)
def test_an_edit_reaches_exactly_the_tests_that_use_it(old, new, expected):
    assert changed(old, new) == expected


@pytest.mark.parametrize(
    "added", ["pytestmark = pytest.mark.slow", "@pytest.fixture(autouse=True)\ndef clean():\n    yield"]
)
def test_what_runs_around_every_test_reaches_them_all(added):
    assert changed("", added, PLAIN) == ALL


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"disk"', '"memory"'),
        ("", "tax.RATE = 0\n"),
        ("", "from other import *\n"),
        ("", "test_made = make_test(3)\n"),
        ("", "if LIMIT:\n    def test_sometimes():\n        assert tax(1)\n"),
        ("", "class CustomSuite:\n    def test_it(self):\n        assert tax(1)\n"),
        ("", "def broken(:\n"),
        ("def test_local():", 'def test_local():\n    """\n    >>> tax(1)\n    2\n    """'),
    ],
)
def test_an_edit_whose_reach_cannot_be_read_takes_the_whole_file(old, new):
    assert changed(old, new) is None


def test_every_test_of_a_new_file_is_new_and_a_deleted_file_has_none():
    assert guards.changed_tests(PATH, None, PLAIN.encode()) == [f"{PATH}::{name}" for name in ALL]
    assert guards.changed_tests(PATH, PLAIN.encode(), None) == []


def test_helpers_and_other_languages_cannot_name_their_tests():
    assert guards.changed_tests("tests/helpers.py", b"A = 1", b"A = 2") is None
    assert guards.changed_tests("tests/data.json", b"1", b"2") is None
    assert guards.changed_tests("a.test.js", b"it('a', () => f(1))", b"it('a', () => f(2))") is None
    assert guards.changed_tests("a.test.js", b"it('a', () => f(1))", b'it("a", () => f(1)); // Same') == []


def python_test(body):
    head = (
        "from .helpers import compare\ndef check_nothing(x):\n    pass\ndef same(a, b):\n    assert a == b\n"
    )
    lines = "".join(f"        {line}\n" for line in body.splitlines())
    return f"{head}class TestTax:\n    def test_it(self):\n{lines}".encode()


@pytest.mark.parametrize(
    "body",
    [
        "pass",
        "tax(1)",
        "assert True",
        "assert tax(1) == 2 or True",
        "assert (tax(1) == 2, 'message')",
        "x = tax(1)\nassert x == x",
        "self.assertTrue(True)",
        "self.assertEqual(1, 1)",
        "return\nassert tax(1) == 2",
        "if False:\n    assert tax(1) == 2",
        "for x in []:\n    assert tax(x)",
        "try:\n    assert tax(1) == 2\nexcept AssertionError:\n    pass",
        "with contextlib.suppress(Exception):\n    assert tax(1) == 2",
        "check_nothing(tax(1))",
    ],
)
def test_a_python_test_that_cannot_fail_an_assertion_is_emptied(body):
    assert guards.asserts_nothing(PATH, python_test(body), f"{PATH}::TestTax::test_it[a-1]")
    assert guards.emptied(PATH, python_test("assert tax(1)"), python_test(body)) == [
        f"{PATH}::TestTax::test_it"
    ]
    assert guards.emptied(PATH, python_test("tax(2)"), python_test(body)) == []


@pytest.mark.parametrize(
    "body",
    [
        "assert tax(1) == 2",
        "assert cached() is cached()",
        "self.assertEqual(tax(1), 2)",
        "with pytest.raises(ValueError):\n    tax(-1)",
        "with self.assertRaises(ValueError):\n    tax(-1)",
        "sender.assert_called_once()",
        "same(tax(1), 2)",
        "compare(tax(1), 2)",
        "self.inherited(tax(1))",
        "if tax(1) != 2:\n    raise AssertionError",
        "try:\n    tax(1)\nexcept Exception:\n    pytest.fail('raised')",
    ],
)
def test_a_python_test_may_assert_in_any_way(body):
    assert not guards.asserts_nothing(PATH, python_test(body), "TestTax::test_it")


def test_a_test_that_is_not_found_is_not_said_to_assert_nothing():
    assert not guards.asserts_nothing(PATH, python_test("pass"), "test_other")
    assert not guards.asserts_nothing("TaxTest.java", b"class TaxTest {}", "rounds")


def test_a_helper_that_stops_asserting_is_emptied():
    old, new = b"def same(a, b):\n    assert a == b\n", b"def same(a, b):\n    a == b\n"
    assert guards.emptied("tests/helpers.py", old, new) == ["tests/helpers.py::same"]


@pytest.mark.parametrize(
    ("path", "frame", "name", "real", "hollow"),
    [
        (
            "tax.test.js",
            "describe('tax', () => { it('should round', () => { %s }) })",
            "tax.test.js::tax > should round",
            "expect(tax(1)).toBe(2)",
            "tax(1); expect(true).toBe(true)",
        ),
        ("tax.test.js", "test('rounds', (t) => { %s })", "rounds", "t.is(tax(1), 2)", "t.pass()"),
        (
            "tax_test.go",
            "package tax\nfunc TestTax(t *testing.T) { %s }",
            "tax_test.go::TestTax/half",
            'if Tax(1) != 2 { t.Fatal("no") }',
            "Tax(1)",
        ),
        (
            "src/lib.rs",
            "#[cfg(test)]\nmod tests { #[test]\nfn checks_tax() { %s } }",
            "tests::checks_tax",
            "assert_eq!(tax(1), 2);",
            "tax(1); assert!(true);",
        ),
    ],
)
def test_other_languages_are_read_for_assertions_too(path, frame, name, real, hollow):
    real, hollow = (frame % real).encode(), (frame % hollow).encode()
    assert [guards.asserts_nothing(path, data, name) for data in (real, hollow)] == [False, True]
    assert len(guards.emptied(path, real, hollow)) == 1
