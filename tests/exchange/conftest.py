from contextlib import contextmanager

import pytest

from central_brain.core import clock
from tests.exchange.ledgers import Ledgers


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Switch to another machine's ledger. Its clock may be set."""

    @contextmanager
    def machine(name, time=None):
        with monkeypatch.context() as patch:
            patch.setenv("BRAIN_HOME", str(tmp_path / name))
            if time:
                patch.setattr(
                    clock, "now", lambda days_ago=0: "2000" if days_ago else f"2026-01-01T{time}:00Z"
                )
            yield str(tmp_path / f"{name}.jsonl")

    return machine


@pytest.fixture
def ledgers(repo, machine):
    return Ledgers(machine)
