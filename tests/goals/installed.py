"""A project with a `src` layout, installed in editable mode in its own environment. It has one bug."""

import sysconfig
import venv
from pathlib import Path

from tests.proof import shop
from tests.support import Brain, commit, write

brain = Brain()
CHECK = "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 .venv/bin/python -m pytest -q"
CODE, TESTS = "src/shop/cart.py", "tests/test_cart.py"
BUG, FIX = "return sum(prices) + discount", "return sum(prices) - discount"
SUM, DISCOUNT = f"{TESTS}::test_sum", f"{TESTS}::test_discount"
SUM_TEST = "def test_sum():\n    assert total([10, 5]) == 15\n"
DISCOUNT_TEST = "\n\ndef test_discount():\n    assert total([1040, 505], 377) == 1168\n"
FILES = {
    ".gitignore": ".venv\n__pycache__\n.pytest_cache\n",
    "pyproject.toml": '[project]\nname = "shop"\n\n[tool.pytest.ini_options]\ntestpaths = ["tests"]\n',
    "src/shop/__init__.py": "",
    CODE: f"def total(prices, discount=0):\n    {BUG}\n",
    TESTS: f"import pytest\n\nfrom shop.cart import total\n\n\n{SUM_TEST}",
}


def install(root, *, red):
    """With `red`, a test of the bug is there from the start."""
    write(root, FILES | {TESTS: FILES[TESTS] + (DISCOUNT_TEST if red else "")})
    commit(root, "Add the cart")
    venv.create(root / ".venv", symlinks=True)
    (packages,) = root.glob(".venv/lib/*/site-packages")
    write(
        packages, {"__editable__.shop-1.0.pth": f"{root}/src\n", "runner.pth": sysconfig.get_path("purelib")}
    )


def criterion(**settings):
    return shop.criterion(**{"check": CHECK} | settings)


def begin(*criteria, **changes):
    return shop.begin(brain, *(criteria or [criterion()]), **changes)


def code(new):
    shop.edit(CODE, BUG, new)


def fix():
    code(FIX)


def edit(old, new):
    shop.edit(TESTS, old, new)


def append(text, path=TESTS):
    write(".", {path: Path(path).read_text() + text})


def doubts(result):
    return [doubt["kind"] for doubt in result["doubts"]]


def weakened(result):
    return [finding for finding in result["findings"] if finding["kind"] == "check_weakened"]
