"""`brain setup` finds how a project runs its tests."""

import os
import tomllib

import pytest

from tests.support import cli, write

TEST = {"tests/test_a.py": "def test_a():\n    assert 1\n"}
UNITTEST = {"tests/test_a.py": "import unittest\n"}
PYTHON = TEST | {"pyproject.toml": ""}
NPM = {"package.json": '\ufeff{"scripts": {"test": "jest"}}'}
RUBY = {"Gemfile": "", "Rakefile": "", "test/a_test.rb": ""}
PROJECTS = [
    (TEST, "python3 -m pytest -q"),
    (PYTHON | {"uv.lock": ""}, "uv run pytest -q"),
    (PYTHON | {"poetry.lock": ""}, "poetry run pytest -q"),
    (PYTHON | {".venv/pyvenv.cfg": "", ".gitignore": ".venv"}, ".venv/bin/python -m pytest -q"),
    (UNITTEST, "python3 -m unittest discover -s tests"),
    (UNITTEST | {"tests/__init__.py": "", "Pipfile": ""}, "pipenv run python -m unittest"),
    (UNITTEST | {"requirements-dev.txt": "pytest\n"}, "python3 -m pytest -q"),
    ({"shop/tests.py": "", "manage.py": ""}, "python3 manage.py test"),
    (NPM, "npm test"),
    (NPM | {"pnpm-lock.yaml": "", "scripts/test_release.py": ""}, "pnpm test"),
    (NPM | {"bun.lock": ""}, "bun run test"),
    (
        {"package.json": '{"scripts": {"test": "react-scripts test"}, "packageManager": "yarn@4"}'},
        "CI=true yarn test",
    ),
    ({"go.mod": "", "Makefile": "test:\n"}, "go test ./..."),
    ({"Cargo.toml": "[workspace]"}, "cargo test --no-fail-fast --workspace"),
    ({"pom.xml": "", "mvnw": ""}, "./mvnw -B test"),
    ({"build.gradle.kts": ""}, "gradle test"),
    (RUBY, "bundle exec rake test"),
    (RUBY | {"bin/rails": ""}, "bin/rails test"),
    ({"spec/a_spec.rb": ""}, "rspec"),
    ({"composer.json": "{}", "phpunit.xml.dist": ""}, "vendor/bin/phpunit"),
    ({"Shop.sln": "", "Shop.csproj": ""}, "dotnet test Shop.sln"),
    ({"test/Shop.Tests.csproj": ""}, "dotnet test test/Shop.Tests.csproj"),
    ({"Makefile": "test := 1\ncheck: all\n"}, "make check"),
]


def written(repo):
    return tomllib.loads((repo / ".brain.toml").read_text())["checks"]


@pytest.mark.parametrize(("files", "command"), PROJECTS)
def test_the_usual_command_is_found(repo, brain, files, command):
    write(repo, files)
    assert brain("setup")["checks"] == written(repo) == [{"name": "tests", "run": command}]


def test_each_language_gets_a_check_and_a_dry_run_writes_nothing(repo):
    write(repo, PYTHON | NPM)
    status, result = cli("setup", "--dry-run")
    assert (status, [each["name"] for each in result["checks"]]) == (0, ["python", "javascript"])
    assert not result["written"]
    assert not (repo / ".brain.toml").exists()
    assert not os.path.exists(os.environ["BRAIN_HOME"])


def test_it_asks_for_the_command_where_it_cannot_tell_and_stores_that_as_written(repo, brain):
    write(repo, {"package.json": '{"scripts": {"test": "echo Error: no test specified"}}'})
    assert "--check" in brain.error("setup")["fix"]
    command = """sh -c 'echo "a\\b" é' && PASSWORD=test12345 ./t"""
    brain("setup", check=command)
    assert written(repo) == [{"name": "tests", "run": command}]


def test_it_never_overwrites(repo, brain):
    text = '# Mine\n[[checks]]\nname = "a"\nrun = "true"\n'
    write(repo, NPM | {".brain.toml": text})
    assert brain("setup")["checks"] == [{"name": "a", "run": "true"}]
    assert brain.error("setup", check="false")["code"] == "conflict"
    assert (repo / ".brain.toml").read_text() == text
