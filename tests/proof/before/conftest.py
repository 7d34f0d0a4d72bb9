import pytest


@pytest.fixture(autouse=True)
def temporary(tmp_path, monkeypatch):
    """Where copies are made."""
    folder = tmp_path / "tmp"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    for name in ("VIRTUAL_ENV", "PYTHONPATH", "CARGO_TARGET_DIR"):
        monkeypatch.delenv(name, raising=False)
    return folder
