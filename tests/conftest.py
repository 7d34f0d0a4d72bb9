"""Every test gets a scratch HOME and BRAIN_HOME, and none of the host agent's variables."""

import os

import pytest

from tests.support import Brain, make_repository

HOST_VARIABLES = ("BRAIN_", "CLAUDE", "CODEX", "CURSOR", "ANTHROPIC", "OPENAI", "XDG_", "GIT_", "PI_")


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
