"""The package works once it is installed, away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from central_brain.ledger import database
from central_brain.surfaces.caller import current_home
from tests.ledger.ledgers import build
from tests.proof import shop
from tests.proof.pull_requests.forge import ACTION, PIPELINE, Forge, run_script, run_step
from tests.support import git, make_repository, sql

pytestmark = pytest.mark.packaging

ROOT = Path(__file__).parents[2]
# Installers run in the environment from before the scratch HOME, which holds their index settings.
INSTALLER_ENVIRONMENT = dict(os.environ)


def run(*words, env=None):
    done = subprocess.run(list(map(str, words)), env=env, capture_output=True, encoding="utf-8", timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """The working tree as a repository of its own, so that uncommitted changes are tested too."""
    folder = tmp_path / "source"
    for name in git(ROOT, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return make_repository(folder, {})


def wheel(source):
    """Built by way of the source archive, as a release is."""
    run(sys.executable, "-m", "build", "--outdir", source / "dist", source, env=INSTALLER_ENVIRONMENT)
    return next((source / "dist").glob("*.whl"))


def git_url(source):
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_copy_runs_the_demo_and_migrates(package, source, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    programs = tmp_path / "My Tools (é)" / "bin"
    run(sys.executable, "-m", "venv", programs.parent)
    install = ["-m", "pip", "install", "--constraint", ROOT / "constraints.txt", package(source)]
    run(programs / "python", *install, env=INSTALLER_ENVIRONMENT)
    shutil.rmtree(source)

    assert "completed" in run(programs / "brain", "demo")

    build(current_home().ledger, database.REVISIONS[0])
    assert sql("SELECT version_num FROM alembic_version") == [(database.REVISIONS[0],)]
    run(programs / "brain", "migrate")
    assert sql("SELECT version_num FROM alembic_version") == [(database.REVISIONS[-1],)]
    assert json.loads(run(programs / "brain", "goal", "create", "First goal"))["id"] == "G1"


@pytest.mark.parametrize("line", ["uv tool install .", "pipx install ."])
def test_the_readmes_install_commands_give_a_working_brain(line, source, tmp_path, monkeypatch):
    assert f"`{line}`" in (ROOT / "README.md").read_text()
    installer, *words = line.split()
    tools, programs = tmp_path / "installer", tmp_path / "bin"
    run(sys.executable, "-m", "pip", "install", "--target", tools, installer, env=INSTALLER_ENVIRONMENT)
    places = {"UV_TOOL_DIR": "uv", "UV_TOOL_BIN_DIR": "bin", "PIPX_HOME": "pipx", "PIPX_BIN_DIR": "bin"}
    places |= {"PIPX_MAN_DIR": "man", "PYTHONPATH": "installer"}
    variables = {name: str(tmp_path / folder) for name, folder in places.items()}
    monkeypatch.chdir(source)
    run(
        sys.executable,
        "-m",
        installer,
        *words,
        env=INSTALLER_ENVIRONMENT | variables | {"UV_PYTHON": sys.executable},
    )
    assert json.loads(run(programs / "brain", "goal", "create", "First goal"))["id"] == "G1"


def test_the_action_installs_brain_beside_the_projects_python_and_checks(source, repo, tmp_path):
    forge = Forge(repo)
    shop.fix()
    forge.push()
    folder, temp, own = forge.checkout(), tmp_path / "runner temp", tmp_path / "project venv"
    run(sys.executable, "-m", "venv", own)
    project = {
        "PATH": f"{own / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "VIRTUAL_ENV": str(own),
        "PIP_TARGET": str(own),
        "GITHUB_PATH": str(own / "path"),
        "GITHUB_ENV": str(own / "variables"),
    }
    files = sorted(own.rglob("*"))
    install, check = ACTION["runs"]["steps"]
    installed = run_step(install, folder, temp, {}, {}, INSTALLER_ENVIRONMENT | project, source)
    assert installed.status == 0, installed.log
    checked = run_step(check, folder, temp, forge.event(), {}, os.environ | project, source)
    assert (checked.status, "**Demonstrated.**" in checked.summary) == (0, True), checked.log
    assert (sorted(own.rglob("*")), git(folder, "status", "--porcelain", "--ignored")) == (files, "")


def test_the_job_for_gitlab_installs_brain(source, home):
    # The job installs under HOME, so the installer is told where its settings are.
    settings = Path(INSTALLER_ENVIRONMENT["HOME"], ".config")
    variables = {"HOME": str(home), "XDG_CONFIG_HOME": str(settings), "BRAIN_SOURCE": git_url(source)}
    variables["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = run_script(PIPELINE["brain"]["before_script"], home, INSTALLER_ENVIRONMENT | variables)
    assert done.returncode == 0, done.stdout
    assert "--annotations" in run(home / ".brain-venv/bin/brain", "check", "--help")
