"""What a file is to a test run, judged by its path.

A goal of the first release knows only that release's languages, so several of these take those to ask.
"""

import posixpath
import re
from collections.abc import Sequence

from central_brain.proof.rules.guards import lines
from central_brain.proof.rules.languages import known
from central_brain.proof.rules.languages.interface import Language, Settings

Languages = Sequence[Language]

_FOLDERS = "tests?|__tests__|spec|e2e|testdata|__snapshots__|__mocks__"
_FIRST_TEST_FOLDER = re.compile(rf"(?:^|/)(?:{_FOLDERS})/")
_TEST_FOLDER = re.compile(rf"(?:^|/)(?:{_FOLDERS}|(?:[A-Z][\w.]*)?Tests?|(?<=src/)[a-z]+Test)/")
_NAMED_AS_TEST = r"(?:[._-](?:test|spec)s?|[a-z](?:Tests?|Spec|Suite))\.\w+$|(?:^|/)test[_-][^/]*$"
_OF_ANY_RUNNER = re.compile(
    r"(?:^|/)(?:(?:\w+[_.-])?[Tt]ests?|tests?[_-]\w+|__fixtures__|cypress)/|^(?:testing|fixtures|features)/"
    r"|(?:[._-](?:test|spec)|[a-z]Tests?)\.\w+$|(?:^|/)test[_-][^/]*$|\.(?:snap|ambr|bats|feature)$"
)
_OWN_ROOTS = ("src", "app", "test", "tests", "spec", "__tests__")
RUNNER_SHADOWS = re.compile(r"(?:_?pytest|unittest|pluggy|sitecustomize|usercustomize)(?:\.py|/__\w+__\.py)")
FOREIGN_FOLDERS = frozenset({"node_modules", "__pycache__", "site-packages", "venv", "target", "vendor"})


def known_to(is_first_release: bool) -> Languages:
    return known.OF_FIRST_RELEASE if is_first_release else known.ALL


def language(path: str, among: Languages = known.ALL) -> Language | None:
    found = known.of(path)
    return found if among is known.ALL or found in among else None


def is_test(path: str, among: Languages = known.ALL) -> bool:
    found = language(path, among)
    return found is not None and re.search(found.tests, path) is not None


def is_unread_test(path: str) -> bool:
    """Whether it is a test in a language that is compared by its lines."""
    if not lines.is_code(path):
        return False
    is_named = re.search(rf"{_NAMED_AS_TEST}|\.(?:bats|feature|robot|t)$", path)
    return bool(is_named or (test_folder(path) and not is_kept_data(path))) and "src/main/" not in path


def is_named_for_tests(path: str) -> bool:
    """Whether it is named as a test, a test's data or a runner's settings, in any language."""
    if "src/main/" in path:
        return False
    is_code = is_test(path) or is_unread_test(path)
    return bool(is_code or test_folder(path) or _OF_ANY_RUNNER.search(path) or settings(path))


def test_folder(path: str, among: Languages = known.ALL) -> str | None:  # noqa: PT028
    """The outermost folder of tests that holds the path, with its closing slash."""
    found = (_TEST_FOLDER if among is known.ALL else _FIRST_TEST_FOLDER).search(path)
    return path[: found.end()] if found else None


def settings(path: str, among: Languages = known.ALL) -> tuple[Language, Settings] | None:
    """How a test runner reads this file, if one does."""
    name = posixpath.basename(path)
    kinds = ((each, kind) for each in among for kind in each.settings)
    return next((pair for pair in kinds if re.fullmatch(pair[1].name, name)), None)


def is_foreign(path: str) -> bool:
    """Installed, built or cached, and so nobody's test."""
    parts = path.split("/")[:-1]
    if not any(part in FOREIGN_FOLDERS or part.startswith(".") for part in parts):
        return False
    # Within the source or the tests, these two are ordinary names for a package.
    own = next((at for at, part in enumerate(parts) if part in _OWN_ROOTS), len(parts))
    parts[own:] = (part for part in parts[own:] if part not in ("vendor", "target"))
    return any(part in FOREIGN_FOLDERS or part.startswith(".") for part in parts)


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
