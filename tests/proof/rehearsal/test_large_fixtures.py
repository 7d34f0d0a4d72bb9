"""A large file is copied for a rehearsal only if the check needs it."""

import pytest

from central_brain.proof.before import copying, files
from tests.proof.rehearsal.support import CART, DISCOUNT, Goal, append, fix

READS = "\n\ndef test_data():\n    assert open('big.bin').read()\n"


@pytest.mark.parametrize(("test", "verdict", "copies"), [(DISCOUNT, "failed", 0), (READS, "passed", 1)])
def test_its_absence_is_never_taken_for_a_failure_of_the_old_code(shop, monkeypatch, test, verdict, copies):
    copied, bring = [], copying.Copier.bring
    monkeypatch.setattr(copying, "_LARGEST_UNASKED", 20_000)
    monkeypatch.setattr(files, "_share_blocks", lambda *_: False)
    monkeypatch.setattr(
        copying.Copier, "bring", lambda self, names: copied.extend(names) or bring(self, names)
    )
    goal = Goal(shop, {"big.bin": "1" * 30_000})
    append(CART, test)
    fix()
    assert (goal.old_code()["before"], copied) == (verdict, ["big.bin"] * copies)
