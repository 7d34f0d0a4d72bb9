from contextlib import contextmanager

import pytest

from tests.goals import installed


@pytest.fixture
def owner(monkeypatch):
    """An agent makes every call, except inside `with owner():`."""
    monkeypatch.setenv("BRAIN_AGENT", "codex")

    @contextmanager
    def owner():
        with monkeypatch.context() as patch:
            patch.delenv("BRAIN_AGENT")
            yield

    return owner


@pytest.fixture
def green(repo, owner):
    """The installed project, whose suite misses the bug."""
    installed.install(repo, red=False)
    return repo


@pytest.fixture
def red(repo, owner):
    """The installed project, with a test that fails."""
    installed.install(repo, red=True)
    return repo
