import pytest

from tests.proof.rehearsal.support import FILES, install
from tests.support import commit, write


@pytest.fixture(autouse=True)
def temporary(tmp_path, monkeypatch):
    """Where copies are made. None may be left."""
    (folder := tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    yield folder
    assert not list(folder.rglob("pyproject.toml"))


@pytest.fixture
def shop(repo):
    write(repo, FILES)
    commit(repo)
    install(repo)
    return repo
