"""What Brain starts for a demo or a trial never joins a container's team."""

import pytest

from central_brain.surfaces import demo
from tests.surfaces.viewer.serving import fetch, viewer


@pytest.fixture
def container(git_team):
    git_team.joined("first")
    machine = git_team.machine("container")
    machine.env |= {"BRAIN_TEAM": "git", "BRAIN_TEAM_TRUST": "1"}
    before = git_team.server.backup()
    yield machine
    assert git_team.server.backup() == before
    assert list((machine.home / "brain").rglob("team*")) == []


def test_the_demo(container, monkeypatch):
    printed, running = [], demo._Stage.run

    def noting(stage, *command):
        printed.append((done := running(stage, *command)).stdout)
        return done

    monkeypatch.setattr(demo._Stage, "run", noting)
    assert container("demo")["completion"] == "proved"
    assert printed
    assert "BRAIN_TEAM" not in "".join(printed)


def test_the_viewers_demo(container):
    with container.at_work(), viewer("--demo") as url:
        assert "is shared through" not in fetch(url).text


def test_doctors_trials(container):
    container("install", host="codex")
    statuses = {each["name"]: each["status"] for each in container("doctor")["checks"]}
    assert [statuses[name] for name in ("codex hook", "codex server", "team")] == ["ok", "ok", "warn"]
