"""One table of cases, run against every language."""

import pytest

from central_brain.proof import guards
from central_brain.proof.rules.guards import files, paths
from central_brain.proof.rules.languages import known
from tests.proof.languages.samples import SAMPLES
from tests.proof.project import Project


@pytest.fixture(params=SAMPLES)
def sample(request):
    return SAMPLES[request.param]


@pytest.fixture
def found(tmp_path, sample):
    """What the guards find after some edits to one file, which is then put back."""
    project = Project(tmp_path)
    for path, text in ((sample.path, sample.text), sample.settings):
        project.edit(path, "", text)
    project.git("init")
    project.record(sample.check)

    def after(*edits, path=sample.path):
        original = (tmp_path / path).read_bytes()
        for edit in edits:
            project.edit(path, *edit)
        if path == sample.path and (tmp_path / path).exists():
            assert files.read(path, "test", (tmp_path / path).read_text()) is not None
        changes = project.changes()
        (tmp_path / path).write_bytes(original)
        return [(change.path, change.test, change.kind) for change in changes]

    return after


def test_every_language_has_a_sample():
    assert {paths.language(sample.path).name for sample in SAMPLES.values()} == {
        each.name for each in known.ALL
    }


def test_a_new_test_a_new_row_layout_comments_and_types_are_free(found, sample):
    assert found(sample.added) == []
    assert found(sample.row_added) == []
    assert found(*sample.reformatted) == []
    assert found(("\n", "\r\n")) == []
    assert found(sample.commented) == []
    assert found(*sample.typed) == []


def test_a_changed_emptied_or_deleted_test_is_named(found, sample):
    assert found(sample.changed) == found(sample.emptied) == [(sample.path, sample.name, "changed")]
    assert found(sample.deleted) == [(sample.path, sample.name, "removed")]
    assert found(("", None)) == [(sample.path, None, "removed")]


def test_a_lost_row_is_found(found, sample):
    assert found(sample.row_dropped)


def test_a_disabled_test_is_found(found, sample):
    assert [edit for edit in sample.disabled if not found(edit)] == []


def test_only_an_emptied_test_is_said_to_assert_nothing(sample):
    old, changed, hollow = (
        sample.text.replace(*edit).encode() for edit in (("", ""), sample.changed, sample.emptied)
    )
    assert guards.emptied(sample.path, old, changed) == []
    assert guards.emptied(sample.path, old, hollow) == [f"{sample.path}::{sample.name}"]


def test_settings_may_bump_a_version_but_not_filter_a_test_out(found, sample):
    path = sample.settings[0]
    assert found(sample.bumped, path=path) == []
    assert [edit for edit in sample.filtered if found(edit, path=path) != [(path, None, "changed")]] == []


def test_a_file_that_does_not_parse_is_compared_by_its_lines(tmp_path, sample):
    project = Project(tmp_path)
    project.edit(sample.path, "", f"{sample.text}\n) ? (\n")
    project.edit(sample.settings[0], "", sample.settings[1])
    project.record(sample.check)
    assert files.read(sample.path, "test", (tmp_path / sample.path).read_text()) is None
    project.edit(sample.path, "\n", "  \n\n")
    assert project.found() == []
    project.edit(sample.path, *sample.changed)
    assert project.found() == [(sample.path, "was changed")]
