"""A small project with one bug, and the steps that an agent takes in it."""

import shlex
import sys
from pathlib import Path

from tests.support import commit, contract, write

PYTEST = f"PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 {shlex.quote(sys.executable)} -B -m pytest -q -p no:cacheprovider"
CODE, TESTS = "cart.py", "tests/test_cart.py"
BUG, FIX = "sum(prices) + discount", "sum(prices) - discount"
DISCOUNT_TEST = "def test_discount():\n    assert total([10, 5], 3) == 12\n"
FILES = {
    CODE: f"def total(prices, discount=0):\n    return {BUG}\n",
    TESTS: "import pytest\n\nfrom cart import total\n\n\n"
    f"def test_sum():\n    assert total([10, 5]) == 15\n\n\n{DISCOUNT_TEST}",
    "pyproject.toml": '[project]\nname = "shop"\n\n[tool.pytest.ini_options]\ntestpaths = ["tests"]\n',
}


def stock(repo, files=None):
    write(repo, FILES | (files or {}))
    commit(repo, "Add the cart")


def criterion(**settings):
    return {"claim": "A discount lowers the total", "verify": "test", "check": PYTEST, **settings}


def begin(brain, *criteria, **changes):
    """A started goal whose one unit of work is marked done."""
    criteria = list(criteria) or [criterion()]
    work = [{"title": "Fix the total", "serves": [f"C{n + 1}" for n in range(len(criteria))]}]
    goal = brain("goal create", **contract(criteria=criteria, work=work, **changes), start=True)
    brain("work done", ids=[goal["work"][0]["id"]])
    return goal


def edit(path, old, new):
    text = Path(path).read_text()
    assert old in text
    Path(path).write_text(text.replace(old, new))


def fix():
    edit(CODE, BUG, FIX)
