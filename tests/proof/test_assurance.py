import pytest

from central_brain.proof.rules.assurance import Judged, judge, suspects

STUB = {"key": "k", "path": "src/tax.py", "line": 7, "message": "is only a stub"}
DOUBT = {"kind": "own_waiver", "subject": "C1", "message": "An agent amended C1.", "fix": "brain"}


def check(before, label="C1", *, files=("a.py",), product=True, found=(), locked=None, other=None, **old):
    work = {"changed_files": files and list(files), "product_changed": product, "suspects": list(found)}
    old_code = {"before": before, "reason": None, "fixed_tests": ["t"], "assert_nothing": False} | old
    rehearsed = {"work": work, "old_code": old_code, "locked_tests": locked, "other_checkout": other}
    return Judged(label, True, rehearsed)


def kinds(*checks, **options):
    level, doubts = judge(checks, goal="G1", **options)
    return [level, *(doubt["kind"] for doubt in doubts)]


def test_there_is_no_assurance_until_every_check_passes():
    assert kinds() == [None]
    assert kinds(check("failed"), Judged("C2", False, None), other_doubts=[DOUBT]) == [None, "own_waiver"]


def test_one_check_that_failed_before_demonstrates_the_work():
    assert kinds(check("failed"), check("passed", "C2"), Judged("C3", True, None)) == ["demonstrated"]


@pytest.mark.parametrize(
    ("checks", "expected"),
    [
        ([check("passed")], ["passed_before"]),
        ([check("passed", files=[])], ["nothing_changed", "passed_before"]),
        ([check("failed", files=[])], ["nothing_changed"]),
        ([check("passed"), Judged("C2", True, None)], ["before_unknown"]),
        ([check("unknown", files=None)], ["before_unknown"]),
        ([check("failed", other="/main")], ["other_checkout"]),
        ([check("failed", found=[STUB]), check("failed", "C2", found=[STUB])], ["suspect_change"]),
        ([check("failed", assert_nothing=True)], ["suspect_change"]),
    ],
)
def test_any_doubt_makes_it_weak(checks, expected):
    assert kinds(*checks) == ["weak", *expected]


def test_an_unknown_before_gives_its_reason():
    (doubt,) = judge([check("unknown", reason="The disk is full.")])[1]
    assert "The disk is full." in doubt["message"]


def test_a_cleared_suspect_is_no_doubt():
    checks = [check("failed", found=[STUB], assert_nothing=True)]
    assert kinds(*checks, accepted=suspects(checks, "G1")) == ["demonstrated"]


@pytest.mark.parametrize(
    ("one", "expected"),
    [
        (check("passed"), ["preserved"]),
        (check("unknown", locked={"all_pass": True}), ["preserved"]),
        (check("passed", product=False), ["weak", "nothing_changed"]),
        (check("unknown", product=False, files=None), ["weak", "before_unknown"]),
        (check("unknown")._replace(runs_tests=False), ["weak", "before_unknown"]),
        (check("passed", locked={"all_pass": None, "reason": "It hung."}), ["weak", "before_unknown"]),
        (check("failed", locked={"all_pass": False, "failing": []}), ["weak", "behaviour_changed"]),
    ],
)
def test_a_refactor_changes_the_product_and_keeps_the_locked_tests_passing(one, expected):
    assert kinds(one, refactor=True) == expected
