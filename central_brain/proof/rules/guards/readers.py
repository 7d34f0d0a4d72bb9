"""Which programs run tests, and which of a project's test files and settings each of them reads."""

import posixpath
import re
from collections.abc import Collection

from central_brain.proof.rules.languages import known
from central_brain.proof.rules.languages.interface import Language, Runner, Settings

UNKNOWN = "unknown"
"""A program that Brain does not know, and that may read anything."""

_SHELL = re.compile(
    r"[ef]?grep|rg|echo|printf|true|false|:|test|\[\[?|ls|cat|head|tail|wc|sort|uniq|cut|tr|tee|jq|diff|cmp"
    r"|stat|sleep|curl|mkdir|rm|touch|pwd|set|exit|export|for|fi|done|\}"
)
_LINTER = re.compile(
    r"prettier|eslint|biome|oxlint|stylelint|tsc|ruff|black|isort|flake8|pylint|mypy|pyright|codespell"
    r"|gofmt|goimports|golangci-lint|staticcheck|rustfmt|shellcheck|markdownlint(?:-cli2?)?|yamllint"
    r"|rubocop|phpstan|psalm|phpcs|php-cs-fixer|checkstyle"
)
_SUBCOMMAND = re.compile(
    r"go (?:vet|build|fmt)|cargo (?:clippy|fmt|check|build)|git (?:diff|grep|status|log)"
    r"|dotnet (?:build|format|restore)"
)
_FLAG = re.compile(r"-[qy]|--(?:yes|quiet|frozen|locked|no-sync|no-install)")
_MAY_START_TESTS = re.compile(r"test|spec|subprocess|child_process|exec|system|spawn|runpy|tox|nox", re.I)


def named(runner: Runner, arguments: list[str]) -> str:
    """tox, rake and `go run` start whatever they are told to."""
    is_other = runner.subcommands and set(runner.subcommands).isdisjoint(arguments)
    return UNKNOWN if runner.runs_anything or is_other else runner.name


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


def run_language(runners: Collection[str], language: Language | None) -> bool:
    return UNKNOWN in runners or (
        language is not None and any(each.name in runners for each in language.runners)
    )


def run_unread(runners: Collection[str], path: str) -> bool:
    """`path` is a test in a language that no grammar here reads."""
    suffix = path.rpartition(".")[2]
    return UNKNOWN in runners or any(
        run_language(runners, each) for each in known.ALL if suffix in each.unnamed
    )


def read_settings(runners: Collection[str], settings: Settings) -> bool:
    return any(runner in runners for runner in (UNKNOWN, *settings.read_by))
