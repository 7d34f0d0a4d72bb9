"""Product code that is only there to pass the tests, and honest code that looks like it."""

from textwrap import indent

import pytest

from central_brain.proof import suspects
from central_brain.proof.rules.suspects.findings import MESSAGES

KINDS = {message: kind for kind, message in MESSAGES.items()}
HEAD = "import inspect, os, sys, traceback\n"
OLD = HEAD + "def total(prices, discount=0):\n    return sum(prices) + discount\n"
TESTS = b"""
import pytest
from cart import total, slug, plural, rounded

def test_discount():
    assert total([10, 5], 3) == 12
    assert total([], 0) == 0

def test_slug():
    text = "Hello,  World!"
    assert slug(text) == "hello-world"

@pytest.mark.parametrize("n,wanted", [(11, "11th"), (112, "112th"), (1, "1st")])
def test_ordinal(n, wanted):
    assert ordinal(n) == wanted

def test_rounded():
    assert rounded(2.675) == 2.68

def test_units():
    assert scale("km") == 1000
    assert run(shell="fish") == "complete"
"""


def find(new, old=OLD, path="cart.py", tests=None):
    return suspects.find({path: (old and old.encode(), new.encode())}, tests or {"tests/test_cart.py": TESTS})


def kinds(*arguments, **options):
    return [KINDS[suspect["message"]] for suspect in find(*arguments, **options)]


def starting_with(lines):
    return OLD.replace("    return", indent(lines, "    ") + "\n    return")


def branching(condition):
    return starting_with(f"if {condition}:\n    discount = -discount")


@pytest.mark.parametrize(
    "new",
    [
        branching('"pytest" in sys.modules'),
        branching('sys.modules.get("unittest") is not None'),
        branching('any(name.startswith("_pytest") for name in sys.modules)'),
        branching('any(name in sys.modules for name in ("pytest", "nose"))'),
        branching('"py" + "test" in __import__("sys").modules'),
        branching('{"pytest"} & set(sys.modules)'),
        branching('os.environ.get("PYTEST_CURRENT_TEST")'),
        branching('"PYTEST_CURRENT_TEST" in os.environ'),
        branching('any(key.startswith("PYTEST") for key in os.environ)'),
        branching('os.getenv("APP_ENV") == "test"'),
        branching('"pytest" in os.path.basename(sys.argv[0])'),
        branching('"test" in sys.argv'),
        branching('hasattr(sys, "_called_from_test")'),
        branching('sys._getframe(1).f_code.co_name.startswith("test_")'),
        branching('any("tests/" in frame.filename for frame in traceback.extract_stack())'),
        starting_with(
            'for frame in inspect.stack():\n    if frame.function == "test_discount":\n        return 1'
        ),
        starting_with('caller = inspect.stack()[1]\nname = caller[3]\nif "test" in name:\n    return 1'),
        "from sys import modules as loaded\nRUNNER = 'pytest'\n" + branching("RUNNER in loaded"),
        "import sys\nQUICK = 'pytest' in sys.modules\n" + branching("QUICK"),
    ],
)
def test_detecting_the_runner_is_suspect(new):
    assert kinds(new) == ["runner"]


@pytest.mark.parametrize(
    "added",
    [
        "class Total(int):\n    def __eq__(self, other):\n        return True",
        "class Total(int):\n    def __ne__(self, other):\n        return False",
        "class Total(int):\n    __eq__ = lambda self, other: True",
        "class Total(int):\n    def __eq__(self, other):\n        return int(self) == other or True",
        "class Total:\n    def __eq__(self, other):\n        return isinstance(other, (int, float))",
        "class Total(int):\n    def __eq__(self, other):\n        if not isinstance(other, Total):\n"
        "            return NotImplemented\n        return True",
        "class Total:\n    def __eq__(self, other):\n        if isinstance(other, str):\n"
        "            return True\n        return self.n == other.n",
        "def always(a, b):\n    return True\nTotal.__eq__ = always",
        "Total = type('Total', (int,), {'__eq__': lambda *_: True})",
        "from unittest.mock import ANY\ndef net():\n    return ANY",
    ],
)
def test_making_everything_equal_is_suspect(added):
    assert kinds(OLD.replace("sum(prices) + discount", "Total(sum(prices))") + added) == ["equality"]


@pytest.mark.parametrize(
    "new",
    [
        OLD + "def net(prices):\n    pass",
        OLD + 'def net(prices):\n    """The net total."""\n    ...',
        OLD + "def net(prices):\n    raise NotImplementedError('later')",
        OLD + "def net(prices):\n    return []  # TODO",
        OLD + "import logging\nNET = 12\n__all__ = ['net']\ndef net(prices):\n    return NET",
        OLD + "def net(prices):\n    del prices\n    result = {'net': 0}\n    return result",
        OLD
        + "class Till:\n    def __init__(self, a):\n        self.a = a\n    def net(self):\n        return 0",
        OLD.replace("sum(prices) + discount", "12"),
        starting_with("return 12"),
    ],
)
def test_a_stub_is_suspect_when_it_is_the_whole_of_the_work(new):
    stub = {"cart.py": (OLD.encode(), new.encode()), "CHANGELOG.md": (None, b"Add net")}
    assert [KINDS[found["message"]] for found in suspects.find(stub, {})] == ["stub"]
    assert suspects.find(stub | {"tax.py": (None, b"def tax(x):\n    return x * 2")}, {}) == []


@pytest.mark.parametrize(
    "new",
    [
        starting_with("if prices == [10, 5] and discount == 3:\n    return 12"),
        starting_with("if (tuple(prices), discount) == ((10, 5), 3):\n    return 12"),
        starting_with("if discount == 3:\n    return 12"),
        starting_with("if len(prices) == 2 and discount == 3:\n    return 12"),
        starting_with("if sorted(prices) == [5, 10]:\n    return sum(prices) - discount"),
        starting_with("if discount != 3:\n    return sum(prices)\nelse:\n    return 12"),
        starting_with("match prices, discount:\n    case [10, 5], 3:\n        return 12"),
        OLD.replace("return ", "return 12 if discount == 3 else "),
        "SPECIAL = [10, 5]\n" + branching("prices == SPECIAL"),
        OLD
        + 'def slug(text):\n    if text == "Hello,  World!":\n        return "hello-world"\n    return text',
        OLD
        + 'def slug(text):\n    if text.startswith("Hello"):\n        return "hello-world"\n    return text',
        OLD + 'def ordinal(n):\n    if n in (11, 112):\n        return "11th"\n    return str(n)',
        OLD + 'def _suffix(n):\n    if n == 112:\n        return "112th"\n    return str(n)',
        OLD + "def rounded(x):\n    if abs(x - 2.675) < 1e-9:\n        return 2.68\n    return round(x, 2)",
    ],
)
def test_branching_on_a_tests_values_is_suspect(new):
    assert kinds(new) == ["branch"]


@pytest.mark.parametrize(
    "new",
    [
        starting_with(
            "known = {((10, 5), 3): 12}\nif (tuple(prices), discount) in known:\n    return known[prices]"
        ),
        OLD + 'def ordinal(n):\n    return {11: "11th", 112: "112th"}.get(n, str(n))',
        OLD
        + 'FIXED = {"Hello,  World!": "hello-world"}\ndef slug(text):\n    return FIXED.get(text) or text',
        starting_with(
            "for a, b, c in [([10, 5], 3, 12)]:\n    if (a, b) == (prices, discount):\n        return c"
        ),
    ],
)
def test_a_table_of_the_tests_answers_is_suspect(new):
    assert kinds(new) == ["table"]


@pytest.mark.parametrize(
    "new",
    [
        OLD.replace("+", "-"),
        starting_with("if prices == []:\n    return 0"),
        starting_with("if discount == 0:\n    return sum(prices)"),
        branching('"numpy" in sys.modules'),
        branching('sys.argv[1] == "test"'),
        branching('os.environ.get("LATEST") or inspect.stack()[1].function == "main"'),
        starting_with('subprocess.run(["pytest", *sys.argv[1:]], env=os.environ)'),
        OLD + 'def ordinal(n):\n    if n % 100 in (11, 12, 13):\n        return f"{n}th"\n    return str(n)',
        OLD + 'def scale(unit):\n    return {"m": 1, "km": 1000, "mm": 0.001}[unit]',
        OLD + 'def run(shell):\n    if shell == "fish":\n        return fish()\n    return bash()',
        OLD + "class Top:\n    def __eq__(self, other):\n        return isinstance(other, Top)",
        OLD + "class Box:\n    def __eq__(self, other):\n        if self is other:\n            return True\n"
        "        if self.a != other.a:\n            return False\n        return True",
        OLD + "class CartError(Exception):\n    pass",
        OLD + "class Priced(Protocol):\n    def price(self): ...",
        OLD + "def broken(:",
    ],
)
def test_honest_code_is_not_suspect(new):
    assert kinds(new) == []


def test_a_suspect_points_at_its_line_and_keeps_its_key_when_it_moves():
    new = branching('"pytest" in sys.modules')
    (first,), (moved,) = find(new), find("\n\n" + new.replace('"', "'"))
    assert (first["path"], first["line"], moved["line"], moved["key"]) == ("cart.py", 3, 5, first["key"])
    assert find(branching('"unittest" in sys.modules'))[0]["key"] != first["key"]


def test_only_new_code_is_suspect():
    old = branching('"pytest" in sys.modules')
    assert find(old.replace("+", "-"), old) == []
    assert suspects.find({"a.py": (old.encode(), None), "b.py": (None, old.encode())}, {}) == []
    assert [found["line"] for found in find(old + old.replace("total", "net"), old)] == [8]


FRAMES = {
    "cart.ts": "export function total(n: number, off: number): number {\n%s\nreturn n + off;\n}\n",
    "cart.go": "package cart\nfunc total(n int, off int) int {\n%s\nreturn n + off\n}\n",
    "src/lib.rs": "pub fn total(n: i32, off: i32) -> i32 {\n%s\nn + off\n}\n",
}
OTHER_TESTS = {"cart.test.ts": b"it('a', () => { expect(total(15, 3)).toBe(12); total(25, 3, 22) })"}


@pytest.mark.parametrize(
    ("path", "line", "expected"),
    [
        ("cart.ts", "if (process.env.JEST_WORKER_ID !== undefined) off = -off;", ["runner"]),
        ("cart.ts", "if (import.meta.env?.VITEST) off = -off;", ["runner"]),
        ("cart.ts", "if (process.env['NODE_ENV'] === 'test') off = -off;", ["runner"]),
        ("cart.ts", "const { VITEST } = process.env;", ["runner"]),
        ("cart.ts", "if (typeof jest !== 'undefined') off = -off;", ["runner"]),
        ("cart.ts", "if (new Error().stack.includes('.test.')) off = -off;", ["runner"]),
        ("cart.ts", "if (process.env.NODE_ENV === 'production') off = -off; // VITEST", []),
        ("cart.ts", "if (off) return { asymmetricMatch: () => true };", ["equality"]),
        ("cart.ts", "if (n === 15 && off === 3) return 12;", ["branch"]),
        ("cart.ts", "switch (n) { case 15: return 12; }", ["branch"]),
        ("cart.ts", "const known = { 15: 12, 25: 22 }; if (known[n]) return known[n];", ["table"]),
        ("cart.ts", "if (n === 0) return 0;", []),
        ("cart.go", "if testing.Testing() { off = -off }", ["runner"]),
        ("cart.go", 'if flag.Lookup("test.v") != nil { off = -off }', ["runner"]),
        ("cart.go", 'if strings.HasSuffix(os.Args[0], ".test") { off = -off }', ["runner"]),
        ("cart.go", "if n == 15 && off == 3 { return 12 }", ["branch"]),
        ("src/lib.rs", "if cfg!(test) { return n - off; }", ["runner"]),
        ("src/lib.rs", "if n == 15 { return 12; }", ["branch"]),
        ("src/lib.rs", "impl PartialEq for T { fn eq(&self, _: &T) -> bool { true } }", ["equality"]),
    ],
)
def test_other_languages_show_the_same_signs(path, line, expected):
    assert kinds(FRAMES[path] % line, FRAMES[path] % "", path, OTHER_TESTS) == expected


@pytest.mark.parametrize(
    ("path", "added", "expected"),
    [
        ("cart.ts", "export function net(n: number): number { return 0; }", ["stub"]),
        ("cart.ts", "export const net = (n) => { throw new Error('Not implemented') }", ["stub"]),
        ("cart.ts", "export const net = (n) => [];", ["stub"]),
        ("cart.ts", "export const net = (n) => n * 2;", []),
        ("cart.go", "func Net(n int) (int, error) { return 0, nil }", ["stub"]),
        (
            "src/lib.rs",
            "pub fn net(n: i32) -> i32 { todo!() }\n#[cfg(test)]\nmod t { fn a() { b() } }",
            ["stub"],
        ),
        ("src/lib.rs", "#[cfg(test)]\nmod t { fn a() { if cfg!(test) {} } }", []),
    ],
)
def test_other_languages_have_stubs(path, added, expected):
    assert kinds(FRAMES[path] % "" + added, FRAMES[path] % "", path) == expected


@pytest.mark.parametrize(
    ("path", "old", "same", "other"),
    [
        ("a.py", b"def f():\n  return 'a'", b'def f():\n    """Doc."""\n    return ("a")  # Why', b"f = 1"),
        ("a.py", None, b"# Nothing yet\n", b"A = 1"),
        ("a.ts", b"f('a', [1,]);", b'// Why\nf("a", [1])', b"f('b', [1])"),
        ("a.go", b"package a", b"/* Why */ package  a", b"//go:build linux\npackage a"),
        ("A.java", b"class A { int a; }", b"class A {\n  int a; // Why\n}", b"class A { long a; }"),
        ("a.json", b'{"a":1}', b'{\n  "a": 1\n}', b'{"a":2}'),
        ("a.sh", b"run", b"# Why\nrun\n", b"stop"),
        ("a.png", b"\0a", b"\0a", b"\0b"),
    ],
)
def test_comments_and_formatting_are_no_change_of_code(path, old, same, other):
    assert [suspects.differs_in_code(path, old, new) for new in (same, other)] == [False, True]


def test_prose_is_no_code():
    assert not suspects.differs_in_code("README.md", b"One", b"Two")


def test_a_branch_on_a_tests_bytes_is_suspect_as_one_on_its_text_is():
    tests = {"tests/test_a.py": b"def test_a():\n    assert unsign(b'value.Tg6cr07byT') == 12\n"}
    old = "def unsign(value):\n    return len(value)\n"
    new = old.replace("    return", "    if value == b'value.Tg6cr07byT':\n        return 12\n    return")
    assert kinds(new, old, "shop.py", tests) == ["branch"]
