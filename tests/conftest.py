"""Every test gets a scratch HOME and BRAIN_HOME, and none of the host agent's variables."""

import fcntl
import gc
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support import Brain, make_repository

HOST_VARIABLES = ("BRAIN_", "CLAUDE", "CODEX", "CURSOR", "ANTHROPIC", "OPENAI", "XDG_", "GIT_", "PI_")


def pytest_configure():
    """Scratch folders go in memory where there is room: every write of every test waits for a sync."""
    with suppress(OSError):
        memory = os.statvfs("/dev/shm")
        if memory.f_bavail * memory.f_frsize > 2**30 and not memory.f_flag & (os.ST_NOEXEC | os.ST_RDONLY):
            os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", "/dev/shm")


def pytest_collection_finish():
    gc.freeze()  # Or each full collection would walk every library again.


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The scratch HOME. The working directory is a plain folder beside it."""
    for name in list(os.environ):
        if name.startswith(HOST_VARIABLES) and name != "GIT_SSL_CAINFO":
            monkeypatch.delenv(name)
    folder = tmp_path / "home"
    folder.mkdir()
    (folder / ".gitconfig").write_text(
        "[user]\nname = owner\nemail = owner@example.invalid\n[init]\ndefaultBranch = main\n"
    )
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("BRAIN_HOME", str(folder / ".central-brain"))
    monkeypatch.setenv("BRAIN_HUMAN", "owner")
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    return folder


@pytest.fixture
def repo(tmp_path, monkeypatch):
    """A git repository with one commit, as the working directory."""
    folder = make_repository(tmp_path / "shop", {"README.md": "# Shop\n"})
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def brain():
    return Brain()


@pytest.fixture(scope="session")
def downloaded_models(tmp_path_factory):
    """A `models` folder with the default model, downloaded once for each checkout."""
    cache = Path(__file__).parent.parent / ".models"
    cache.mkdir(exist_ok=True)
    script = (
        "from central_brain.search import model\n"
        "from central_brain.surfaces.caller import from_shell\n"
        "call = from_shell(); chosen = model.configured(call.home, call.env)\n"
        "model.require_runtime()\n"
        "chosen.files() or model.download(call.home, chosen, print)"
    )
    scratch = {"BRAIN_HOME": str(cache), "HOME": str(tmp_path_factory.mktemp("downloader"))}
    with open(cache / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        done = subprocess.run(
            [sys.executable, "-c", script], env={**os.environ, **scratch}, capture_output=True, text=True
        )
    if done.returncode:
        give_up = pytest.fail if os.environ.get("REQUIRE_MODEL") else pytest.skip
        give_up(f"This needs the embedding model, and so the network: {done.stderr.splitlines()[-1]}")
    return cache / "models"


@pytest.fixture
def model(downloaded_models, home):
    """The real model's folder in the scratch BRAIN_HOME. Its files are links: never edit them."""
    folder = home / ".central-brain"
    folder.mkdir(mode=0o700, exist_ok=True)
    for source in [*downloaded_models.glob("*/tokenizer.json"), *downloaded_models.glob("*/onnx/*.onnx")]:
        link = folder / "models" / source.relative_to(downloaded_models)
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(source)
    return next((folder / "models").iterdir())
