"""Which programs run tests, and which of a project's test files and settings each of them reads."""

import posixpath
import re
from collections.abc import Collection

UNKNOWN = "unknown"
"""A program that Brain does not know, and that may read anything."""

_LANGUAGES = {
    "python": ("pytest", "unittest"),
    "js": ("jest", "vitest", "mocha", "ava", "playwright", "node"),
    "go": ("go",),
    "rust": ("cargo",),
}
_SETTINGS = {
    r"conftest\.py|\.?pytest\.\w+|pyproject\.toml|setup\.cfg|tox\.ini": ("pytest",),
    r"noxfile\.py": (),
    r"package\.json|\.npmrc": ("npm", *_LANGUAGES["js"]),
    r"jest\.config\..*": ("jest",),
    r"vite(?:st)?\.(?:config|workspace)\..*": ("vitest",),
    r"ava\..*": ("ava",),
    r"playwright\..*": ("playwright",),
    r"\.mocharc.*": ("mocha",),
    r"Cargo\.toml": ("cargo",),
}
_SHELL = re.compile(
    r"[ef]?grep|rg|echo|printf|true|false|:|test|\[\[?|ls|cat|head|tail|wc|sort|uniq|cut|tr|tee|jq|diff|cmp"
    r"|stat|sleep|curl|mkdir|rm|touch|pwd|set|exit|export|for|fi|done|\}"
)
_LINTER = re.compile(
    r"prettier|eslint|biome|oxlint|stylelint|tsc|ruff|black|isort|flake8|pylint|mypy|pyright|codespell"
    r"|gofmt|goimports|golangci-lint|staticcheck|rustfmt|shellcheck|markdownlint(?:-cli2?)?|yamllint"
)
_SUBCOMMAND = re.compile(
    r"go (?:vet|build|fmt)|cargo (?:clippy|fmt|check|build)|git (?:diff|grep|status|log)"
)
_FLAG = re.compile(r"-[qy]|--(?:yes|quiet|frozen|locked|no-sync|no-install)")
_MAY_START_TESTS = re.compile(r"test|spec|subprocess|child_process|exec|system|spawn|runpy|tox|nox", re.I)


def runner_named(word: str, arguments: list[str]) -> str:
    """tox, nox and `go run` start whatever they are told to."""
    name = {"py.test": "pytest", "--test": "node"}.get(word, word)
    if name in ("tox", "nox") or (name in ("go", "cargo") and {"test", "nextest"}.isdisjoint(arguments)):
        return UNKNOWN
    return name


def runs_no_tests(wrappers: list[str], words: list[str]) -> bool:
    """`wrappers` are the words before the program, such as `uv run`."""
    if not {"hatch", "pdm", "pipenv"}.isdisjoint(wrappers):
        return False  # The word may name one of their scripts.
    if wrappers and wrappers[-1].startswith("-") and not _FLAG.fullmatch(wrappers[-1]):
        return False  # The word may be that option's value.
    folder, program = posixpath.split(words[0])
    if re.fullmatch(r"python[\d.]*|node", program) and words[2:]:
        if words[1] in ("-c", "-e"):
            return not _MAY_START_TESTS.search(words[2])
        return words[1] == "-m" and _LINTER.fullmatch(words[2]) is not None
    if folder and not re.search(r"(?:^/(?:usr/)?|venv/|\.)bin$|\$\w+$", folder):
        return False
    if _SHELL.fullmatch(program):
        return "run" not in wrappers
    return bool(_LINTER.fullmatch(program) or _SUBCOMMAND.fullmatch(" ".join([program, *words[1:2]])))


def run_language(runners: Collection[str], language: str | None) -> bool:
    return any(name in runners for name in (UNKNOWN, *_LANGUAGES.get(language or "", ())))


def read_settings(runners: Collection[str], name: str) -> bool:
    """`name` is that of a file which configures some runner."""
    matching = (names for pattern, names in _SETTINGS.items() if re.fullmatch(pattern, name))
    return any(runner in runners for runner in (UNKNOWN, *next(matching, _LANGUAGES["js"])))
