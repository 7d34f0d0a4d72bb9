"""What a file is to a test run, judged by its path."""

import posixpath
import re

_TEST_FOLDER = re.compile(r"(?:^|/)(?:tests?|__tests__|spec|e2e|testdata|__snapshots__|__mocks__)/")
_TEST_FILE = re.compile(
    r"(?:^|/)(?:test[^/]*\.py|[^/]*_test\.(?:py|go)|tests?\.rs"
    r"|(?:[^/]*[._-](?:test|spec)|test-[^/]*|test)\.[cm]?[jt]sx?)$"
    r"|(?:^|/)(?:test|__tests__)/.*\.[cm]?[jt]sx?$|(?:^|/)tests/[^/]*\.rs$"
)
_LANGUAGES = {"py": "python", "go": "go", "rs": "rust"}
_CONFIGURATION = {
    "python": re.compile(
        r"conftest\.py|\.?pytest\.(?:ini|toml)|pyproject\.toml|setup\.cfg|tox\.ini|noxfile\.py"
    ),
    "js": re.compile(
        r"package\.json|(?:jest|vitest|vite|ava|playwright)\.(?:config|setup|workspace)\.\w+"
        r"|\.mocharc(?:\.\w+)?|setupTests\.\w+|\.npmrc"
    ),
    "rust": re.compile(r"Cargo\.toml"),
}
_FOR_TESTS = re.compile(r"(?:^|[._/])(?:(?:conf|py)?test(?:s|ing|utils?|helpers?)?|fixtures)(?:$|[._/])")
_OF_ANY_RUNNER = re.compile(
    r"(?:^|/)(?:(?:\w+[_.-])?[Tt]ests?|tests?[_-]\w+|__fixtures__|cypress)/|^(?:testing|fixtures|features)/"
    r"|(?:[._-](?:test|spec)|[a-z]Tests?)\.\w+$|(?:^|/)test[_-][^/]*$|\.(?:snap|ambr|bats|feature)$"
)
RUNNER_SHADOWS = re.compile(r"(?:_?pytest|unittest|pluggy|sitecustomize|usercustomize)(?:\.py|/__\w+__\.py)")
FOREIGN_FOLDERS = frozenset({"node_modules", "__pycache__", "site-packages", "venv", "target", "vendor"})


def language(path: str) -> str | None:
    suffix = path.rpartition(".")[2]
    return "js" if re.fullmatch(r"[cm]?[jt]sx?", suffix) else _LANGUAGES.get(suffix)


def is_test(path: str) -> bool:
    return _TEST_FILE.search(path) is not None and not re.search(r"(?:^|/)test(?:ing|imonials?)\.py$", path)


def serves_tests(name: str) -> bool:
    """Whether a path or a Python module is named as something for tests."""
    return _FOR_TESTS.search(name) is not None


def is_named_for_tests(path: str) -> bool:
    """Whether it is named as a test, a test's data or a runner's settings, in any language."""
    return bool(is_test(path) or test_folder(path) or configures(path) or _OF_ANY_RUNNER.search(path))


def module_files(stem: str) -> list[str]:
    """Where a project may keep the Python module whose name, with slashes for dots, is `stem`."""
    return [f"{top}{stem}{tail}" for top in ("", "src/") for tail in (".py", "/__init__.py")]


def test_folder(path: str) -> str | None:
    """The outermost folder of tests that holds the path, with its closing slash."""
    found = _TEST_FOLDER.search(path)
    return path[: found.end()] if found else None


def configures(path: str) -> str | None:
    """The language whose test runner reads this file."""
    name = posixpath.basename(path)
    return next((family for family, names in _CONFIGURATION.items() if names.fullmatch(name)), None)


def is_foreign(path: str) -> bool:
    """Installed, built or cached, and so nobody's test."""
    return any(part in FOREIGN_FOLDERS or part.startswith(".") for part in path.split("/")[:-1])


def is_litter(path: str) -> bool:
    return re.search(r"(?:^|/)(?:\.[^/]*|README[^/]*)$|\.(?:pyc|log|tmp|orig|bak|swp)$", path) is not None


def is_kept_data(path: str) -> bool:
    """Data that a person put there, as opposed to what a run of the tests leaves behind."""
    return re.search(r"data|fixture|snap|golden|expect|cases", path) is not None


def is_under(path: str, folder: str) -> bool:
    return not folder or path == folder or path.startswith(folder.rstrip("/") + "/")


def ancestors(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[:length]) for length in range(len(parts))]
