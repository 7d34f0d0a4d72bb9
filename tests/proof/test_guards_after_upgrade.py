"""A baseline holds texts that were masked by the rules of its day. New rules are not taken for an edit."""

import pytest

from central_brain.core.masking import first_release, mask
from central_brain.proof import guards
from tests.proof.project import Project

T, OTHER = "tests/test_login.py", "tests/test_other.py"
# Each line, what the first release stored for it, and a word of it that a weakening changes.
LINES = {
    "newly masked": ('"SMTP_PASS=hunter2"', '"SMTP_PASS=hunter2"', "hunter2"),
    "no longer masked": ('"Password: 12-character minimum"', '"Password: [masked] minimum"', "12"),
    "masked further": ('"Uid=a;Password=ab12,cd34;"', '"Uid=a;Password=[masked],cd34;"', "cd34"),
    "masked by both": ('"password=hunter2"', '"password=[masked]"', "hunter2"),
}
KEPT = "def test_kept():\n    assert ok()\n"


def by_release(text):
    return first_release.mask(text), 0


def checking(line, name="test_login"):
    return f"def {name}():\n    assert shown() == {line}\n"


@pytest.fixture(params=LINES)
def case(request):
    return LINES[request.param]


@pytest.fixture(params=["release", "today", "text of the release", "imported"])
def project(request, tmp_path, monkeypatch, case):
    project = Project(tmp_path / "shop")
    project.edit(T, "", KEPT + checking(case[0]))
    project.edit("tests/test_both.py", "", checking(" + ".join(line for line, _, _ in LINES.values())))
    project.git("init")
    with monkeypatch.context() as patch:
        patch.setattr(guards, "mask", by_release)
        project.record("pytest")
    stored = dict(project.texts)
    assert KEPT + checking(case[1]) in stored.values()
    if request.param in ("today", "text of the release"):
        project.baseline = None
        project.record("pytest")
    if request.param == "text of the release":  # A new goal shares the text that an old one stored.
        project.texts = stored
    if request.param == "imported":
        project.texts = {digest: mask(text)[0] for digest, text in stored.items()}
    return project


def test_adding_a_test_and_reformatting_are_free(project, case):
    for path in (T, "tests/test_both.py"):
        project.edit(path, "", checking(case[0], "test_new"))
        assert project.found() == []
        project.edit(path, '"', "'")
        assert project.found() == []
    project.record("pytest")
    project.edit(T, "", checking(case[0], "test_newer"))
    assert project.found() == []


def test_moving_a_test_is_free(project, case):
    project.edit(T, checking(case[0]), "")
    project.edit(OTHER, "", checking(case[0]))
    assert project.found() == []


@pytest.mark.parametrize("project", ["release", "today", "text of the release"], indirect=True)
def test_a_changed_value_is_found(project, case):
    """An import masks a text again and adds no marks, so it loses a value that is newly masked."""
    project.edit(T, case[2], "8765")
    assert [change.path for change in project.changes()] == [T]


def test_a_weakened_assertion_is_found_and_shows_no_secret(project):
    project.edit(T, "==", "!=")
    assert project.found() == [("test_login", "was changed")]
    assert "hunter2" not in project.changes()[0].detail
