import os
import tempfile
from pathlib import Path

import pytest

from tests.clients.drivers import Claude, Codex
from tests.clients.sandbox import Sandbox, UnavailableError


@pytest.fixture
def tmp_path():
    """On disk, because Codex's sandbox hides /dev/shm."""
    with tempfile.TemporaryDirectory(prefix="brain-clients-", ignore_cleanup_errors=True) as folder:
        yield Path(folder).resolve()


@pytest.fixture
def sandbox(home, tmp_path):
    try:
        return Sandbox(home, tmp_path / "sandbox")
    except UnavailableError as error:
        give_up = pytest.fail if os.environ.get("REQUIRE_CLIENTS") else pytest.skip
        return give_up(str(error))


@pytest.fixture
def claude(sandbox):
    return Claude(sandbox)


@pytest.fixture
def codex(sandbox):
    return Codex(sandbox)


@pytest.fixture(params=["claude", "codex"])
def client(request):
    """Each real client in turn."""
    return request.getfixturevalue(request.param)
