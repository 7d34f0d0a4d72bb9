"""`pytest tests/compatibility/update.py` adds to the snapshot. Pytest supplies the scratch home."""

from tests.compatibility import interface


def test_the_snapshot_takes_the_additions(tmp_path, monkeypatch):
    others = interface.part(interface.load(), database=True)
    interface.update(others | interface.observe(tmp_path, monkeypatch))


def test_it_takes_those_that_need_postgresql(postgresql_server, repo, monkeypatch):
    others = interface.part(interface.load(), database=False)
    interface.update(others | interface.observe_database(postgresql_server, monkeypatch))
