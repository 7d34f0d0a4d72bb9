"""The usual command that runs a project's tests."""

import json
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

from central_brain.proof.rules.guards import paths


class Project(NamedTuple):
    files: Collection[str]
    """Those that git would list."""
    read: Callable[[str], str | None]
    """Any file's text, ignored or not."""

    def has(self, *names: str) -> bool:
        return any(self.read(name) is not None for name in names)

    def text(self, *names: str) -> str:
        return "\n".join(self.read(name) or "" for name in names)

    def tests(self, suffix: str) -> list[str]:
        own = (path for path in self.files if path.endswith(suffix) and not paths.is_foreign(path))
        return sorted(filter(paths.is_test, own))


def find(project: Project) -> dict[str, str]:
    """Each command by the name of its language. A Makefile is asked only if no language is recognised."""
    found = {name: command for name, detect in _DETECTORS.items() for command in detect(project)}
    makefile = project.text("GNUmakefile", "makefile", "Makefile")
    goals = [goal for goal in ("test", "tests", "check") if re.search(rf"(?m)^{goal}\s*:(?!=)", makefile)]
    return found or ({"make": f"make {goals[0]}"} if goals else {})


def _python(project: Project) -> Iterator[str]:
    settings = ("pyproject.toml", "setup.py", "setup.cfg", "tox.ini", "pytest.ini", "Pipfile", "manage.py")
    needs = [
        path for path in project.files if re.fullmatch(r"(?:requirements/)?[^/]*requirements[^/]*\.txt", path)
    ]
    tests = project.tests(".py")
    if not tests or not (project.has(*settings) or needs or not project.has(*_OTHER_MANIFESTS)):
        return
    managers = {"uv.lock": "uv", "poetry.lock": "poetry", "pdm.lock": "pdm", "Pipfile": "pipenv"}
    prefix = next((f"{tool} run " for name, tool in managers.items() if project.has(name)), "")
    venv = next((name for name in (".venv", "venv") if project.has(f"{name}/pyvenv.cfg")), None)
    python = f"{prefix}python" if prefix else f"{venv}/bin/python" if venv else "python3"
    names_pytest = "pytest" in project.text(*settings, *needs) or project.has("conftest.py", "pytest.ini")
    if project.has("manage.py") and not names_pytest:
        yield f"{python} manage.py test"
    elif names_pytest or not all("unittest" in project.text(path) for path in tests[:20] if "test_" in path):
        yield f"{prefix}pytest -q" if prefix else f"{python} -m pytest -q"
    else:
        folder = tests[0].partition("/")[0]
        is_found = "/" not in tests[0] or project.has(f"{folder}/__init__.py")
        yield f"{python} -m unittest" + ("" if is_found else f" discover -s {folder}")


def _javascript(project: Project) -> Iterator[str]:
    script = declared = ""
    with suppress(ValueError, KeyError, TypeError, RecursionError):
        package = json.loads(project.text("package.json"))
        script, declared = str(package["scripts"]["test"]), str(package.get("packageManager", ""))
    if not script or "no test specified" in script:
        return
    locks = {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun"}
    named = [tool for tool in ("npm", *locks.values()) if declared.startswith(f"{tool}@")]
    manager = next(iter([*named, *(tool for name, tool in locks.items() if project.has(name))]), "npm")
    # These would wait for changes, unless they take themselves to be in CI.
    prefix = "CI=true " if re.search(r"\b(?:react-scripts|craco|ng) test", script) else ""
    yield prefix + ("bun run test" if manager == "bun" else f"{manager} test")


def _go(project: Project) -> Iterator[str]:
    if project.has("go.mod"):
        yield "go test ./..."


def _rust(project: Project) -> Iterator[str]:
    if project.has("Cargo.toml"):
        yield "cargo test --no-fail-fast" + " --workspace" * ("[workspace]" in project.text("Cargo.toml"))


def _java(project: Project) -> Iterator[str]:
    if project.has("pom.xml"):
        yield f"{'./mvnw' if project.has('mvnw') else 'mvn'} -B test"
    elif project.has(*(f"{name}.gradle{tail}" for name in ("build", "settings") for tail in ("", ".kts"))):
        yield f"{'./gradlew' if project.has('gradlew') else 'gradle'} test"


def _ruby(project: Project) -> Iterator[str]:
    prefix, tests = "bundle exec " * project.has("Gemfile"), project.tests(".rb")
    if any(path.startswith("spec/") for path in tests):
        yield f"{prefix}rspec"
    elif tests and project.has("bin/rails"):
        yield "bin/rails test"
    elif tests and project.has("Rakefile"):
        yield f"{prefix}rake test"


def _php(project: Project) -> Iterator[str]:
    composer = project.text("composer.json")
    if '"pestphp/pest"' in composer:
        yield "vendor/bin/pest"
    elif project.has("phpunit.xml", "phpunit.xml.dist", "phpunit.dist.xml"):
        yield "vendor/bin/phpunit" if composer else "phpunit"


def _dotnet(project: Project) -> Iterator[str]:
    """`dotnet test` refuses a folder with more than one solution or project."""
    top = sorted(path for path in project.files if re.fullmatch(r"[\w.-]+\.(?:slnx?|(?:cs|fs|vb)proj)", path))
    solutions = [path for path in top if ".sln" in path]
    below = [path for path in project.files if re.fullmatch(r"[\w./-]*Tests?\.(?:cs|fs|vb)proj", path)]
    if len(top) == 1:
        yield "dotnet test"
    elif solutions or len(below) == 1:
        yield f"dotnet test {(solutions or below)[0]}"


_OTHER_MANIFESTS = ("package.json", "go.mod", "Cargo.toml", "pom.xml", "Gemfile", "composer.json", "Makefile")
_DETECTORS = {
    "python": _python,
    "javascript": _javascript,
    "go": _go,
    "rust": _rust,
    "java": _java,
    "ruby": _ruby,
    "php": _php,
    "dotnet": _dotnet,
}
