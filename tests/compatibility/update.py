"""`pytest tests/compatibility/update.py` adds to the snapshot. Pytest supplies the scratch home."""

from tests.compatibility import interface


def test_the_snapshot_takes_the_additions(tmp_path, monkeypatch):
    interface.update(interface.observe(tmp_path, monkeypatch))
