"""A project with a `src` layout and an editable install, and the steps of a goal without a ledger."""

import os
import sysconfig
import venv
from pathlib import Path

from central_brain.proof import before, guards, rehearsal, verdicts
from central_brain.surfaces.caller import from_shell
from tests.proof.shop import BUG, FIX, edit
from tests.support import commit, write

PYTEST = "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 .venv/bin/python -m pytest -q"
CODE, CART, TAX = "src/shop/__init__.py", "tests/test_cart.py", "tests/test_tax.py"
SUM = "def test_sum():\n    assert total([10, 5]) == 15\n"
DISCOUNT = "\n\ndef test_discount():\n    assert total([10, 5], 3) == 12\n"
FILES = {
    ".gitignore": ".venv/\n__pycache__/\n",
    "pyproject.toml": '[project]\nname = "shop"\n\n[tool.pytest.ini_options]\ntestpaths = ["tests"]\n',
    CODE: f"RATE = 2\n\n\ndef total(prices, discount=0):\n    return {BUG}\n\n\n"
    "def tax(price):\n    return price * RATE\n",
    CART: f"import os\n\nimport pytest\n\nfrom shop import total\n\n\n{SUM}",
    TAX: "from shop import tax\n\n\ndef test_tax():\n    assert tax(10) == 20\n\n\n"
    "def test_free():\n    assert tax(0) == 0\n",
}


def install(root):
    """As `pip install -e` leaves it, with this environment's pytest."""
    venv.create(root / ".venv", symlinks=True)
    [packages] = root.glob(".venv/lib/python*/site-packages")
    (packages / "shop.pth").write_text(f"{root / 'src'}\n{sysconfig.get_path('purelib')}\n")


def append(path, text):
    with open(path, "a") as file:
        file.write(text)


def fix():
    edit(CODE, BUG, FIX)


class Goal:
    def __init__(self, root, files=None, check=PYTEST, **settings):
        write(root, files or {})
        commit(root) if files else None
        self.root, self.check, self.settings = str(root), check, settings
        self.progress, self.red_runs = [], []
        self.call = from_shell()._replace(progress=self.progress.append)
        self.before = before.capture(self.call, self.root)
        self.baseline, self.texts = guards.record(os.environ, self.root, check, settings.get("cwd"), ())

    @property
    def runs(self):
        """What was run in a copy."""
        return [line for line in self.progress if line.startswith("Rehearsing") and ":" not in line]

    def _subject(self):
        usual = dict.fromkeys(("cwd", "expect", "timeout", "results")) | {"is_test": True}
        return rehearsal.Subject(
            self.root, self.check, baseline=self.baseline, load_text=self.texts.get, **usual | self.settings
        )

    def _run(self):
        folder = str(Path(self.root, self.settings.get("cwd", "")))
        return verdicts.run(
            os.environ, self.check, folder, root=self.root, results=self.settings.get("results")
        )

    def see_red(self):
        """A failing run, which brings today's tests under guard."""
        run = self._run()
        assert not run.passed(True)
        self.baseline, texts = guards.record(os.environ, self.root, self.check, None, (), self.baseline)
        self.texts |= texts
        red = rehearsal.red_run(self.call, self._subject(), self.before, run)
        self.red_runs += [red] if red else []
        return red

    def rehearse(self, **options):
        run = self._run()
        assert run.passed(self._subject().is_test), run.output
        self.changes = guards.inspect(os.environ, self.root, self.baseline, self.texts.get)[0]
        return rehearsal.rehearse(
            self.call,
            self._subject(),
            self.before,
            run,
            changes=self.changes,
            red_runs=self.red_runs,
            **options,
        )

    def old_code(self, **options):
        return self.rehearse(**options)["old_code"]

    def locked(self, **options):
        """The locked run's findings, and the changes that stay flagged."""
        found = self.rehearse(**options)["locked_tests"]
        return found, [(each.path, each.test) for each in self.changes if each.key not in found["cleared"]]
