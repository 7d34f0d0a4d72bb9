"""The files, commands and names that an entry's words tie it to.

A word that only looks like a path or a command does no harm, since no step will match it.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, product, takewhile

from central_brain.core import shell_lines, words
from central_brain.ledger.rules import ties
from central_brain.ledger.rules.ties import Tie

_READ_LENGTH, _MOST_OF_A_KIND, _MOST_CHOICES = 4000, 20, 200
_URL = r"\b[a-z]{2,10}://\S+"
_PATH = r"(?<![\w@~.*/-])(?:[\w@~.*/-]|(?<=/)[\[($+]{1,2}[\w.-]{1,40}+[\])]{0,2}+(?=[/.])){2,200}+"
_FILE = r"(?:.*\.[A-Za-z]\w{0,10}|[A-Z]\w*file|CODEOWNERS)"
_NAMED_FOLDER = r"(?i)\b([\w.-]{2,60}+)`? (?:folder|directory|dir)\b"
_NAME = r"(?<![\w./-])(?:[A-Za-z][a-z\d]++(?:[A-Z][a-z\d]++)++|[a-z][a-z\d]*+(?:_[a-z\d]++)++)(?![\w/])"
_EVERY_PROJECTS_FOLDERS = words.listed(
    "src lib app apps pkg cmd internal packages services test tests spec docs scripts bin main java"
)
_EVERY_FOLDERS_FILES = r"(?i)(?:index|main|mod|lib|__init__|readme|utils?|types|helpers?)\.\w+"
_ALL_OF_A_TYPE = r"[*/]+\.?\w*\**"
_CODE = r"```\w*+\n(.*?)```|`([^`\n]{1,300})`"
_WITH_SUBCOMMANDS = words.listed(
    """alembic apt aws az brew buf bun bundle cargo cdk celery composer conda dbt deno docker docker-compose
    dotnet dvc flutter fly flyway gcloud gem gh git go golangci-lint gradle gradlew helm heroku just kubectl
    kustomize make manage.py mix mvn mvnw npm nx pip playwright pnpm podman poetry prisma pulumi rails rake
    ruff rustup sqlc sqlx systemctl terraform tofu turbo uv vercel yarn"""
)
_ALONE = "black eslint jest mocha mypy phpunit prettier protoc psql pytest rspec rubocop tox tsc vitest"
_PLAIN_COMMAND = (
    rf"(?<![\w-])(?:({'|'.join(map(re.escape, sorted(_WITH_SUBCOMMANDS)))})(?= [a-z:])"
    rf"|(?:{_ALONE.replace(' ', '|')})\b)(?=((?: [\w:=./-]*[\w/]){{0,6}}))"
)
_GROUPS = frozenset({"compose", "run", "mod", "state", "stash", "system", "migrate", "rollout", "s3", "pr"})
"""Subcommands that have their own."""
_EVERYDAY = (
    r"ls|cd|cat|head|tail|grep|rg|find|sed|awk|echo|pwd|wc|sort|mkdir|cp|mv|rm|test|true|env|export|sudo|curl"
    r"|python|node|ruby|bash|sh|brain.*|git (?:status|diff|log|show|add|branch)"
)
_FORBIDS = (
    r"(?i)\b(?:never|not|no|don.?t|avoid|instead of|rather than)"
    r"(?: (?:ever|run|use|call|with|a|bare|plain))* $"
)
_REQUIRES = r"(?i)\b(?:always|must|only|needs?|has to|have to|use|otherwise|or else|without)\b"
_PLACEHOLDER = r"[A-Z_]{2,}|[$\[].*|.*(?:\.\.\.|…)"


def of_source(source: str | None) -> Iterator[Tie]:
    paths = _paths(re.sub(_URL, " ", (source or "")[:_READ_LENGTH]))
    return islice(filter(None, map(_to_path, paths)), _MOST_OF_A_KIND)


def of_lesson(text: str) -> Iterator[Tie]:
    text = re.sub(_URL, " ", text[:_READ_LENGTH])
    folders = (f"{name}/" for name in re.findall(_NAMED_FOLDER, text))
    paths = [*_paths(text), *folders]
    yield from islice(filter(None, map(_to_path, paths)), _MOST_OF_A_KIND)
    yield from islice(_commands(text), _MOST_OF_A_KIND)
    yield from map(ties.to_name, re.findall(_NAME, text)[:_MOST_OF_A_KIND])


def of_tracker_item(title: str, text: str) -> Iterator[Tie]:
    """It names much in passing, so only files with their folder count, and the commands in its title."""
    paths = _paths(re.sub(_URL, " ", f"{title}\n{text[:_READ_LENGTH]}"))
    files = (path for path in paths if "/" in path and "*" not in path and re.fullmatch(_FILE, path))
    yield from islice(filter(None, map(_to_path, files)), _MOST_OF_A_KIND)
    for code in re.findall(r"`([^`]+)`", title):
        yield from (ties.to_command(each) for each in _read(code) if len(each) > 1 and _is_specific(each))


def given(paths: Sequence[str], commands: Sequence[str]) -> Iterator[Tie]:
    for glob in paths:
        choices = islice(_expanded(glob), _MOST_CHOICES)
        yield from (ties.to_glob(each) for each in choices if each and ties.is_quick(each))
    for command in commands:
        for each in _read(command):
            # `sudo rm` is not meant for every `rm`.
            yield ties.to_command(["sudo", *each] if command.startswith("sudo ") else each)


def _expanded(glob: str) -> Iterator[str]:
    """Each choice of `{a,b}`."""
    parts = re.split(r"\{([^{},]*+,[^{}]*+)\}", glob[:_READ_LENGTH])
    return map("".join, product(*(part.split(",") if at % 2 else [part] for at, part in enumerate(parts))))


def _paths(text: str) -> list[str]:
    found = (word.rstrip(".") for word in re.findall(_PATH, text))
    unstarred = (word[2:-2] if word.startswith("**") and word.endswith("**") else word for word in found)
    return [word for word in dict.fromkeys(unstarred) if "/" in word or re.fullmatch(_FILE, word)]


def _to_path(path: str) -> Tie | None:
    path = path.removeprefix("./")
    named = {name for name in path.split("/") if name.strip("*.~")}
    if named <= _EVERY_PROJECTS_FOLDERS or re.fullmatch(_ALL_OF_A_TYPE, path) or not ties.is_quick(path):
        return None
    if re.fullmatch(_EVERY_FOLDERS_FILES, path):
        return ties.to_glob(f"./{path}")
    return ties.to_glob(path if path.startswith(("/", "~")) else f"**/{path}")


def _commands(text: str) -> Iterator[Tie]:
    for found in re.finditer(_CODE, text, re.S):
        yield from _to_commands(found[1] or found[2] or "", text, found)
    prose = re.sub(_CODE, lambda found: "`" * len(found[0]), text, flags=re.S)
    for found in re.finditer(_PLAIN_COMMAND, prose):
        rest = found[2].split()
        count = 0 if not found[1] else 2 if rest and rest[0] in _GROUPS else 1
        flags = takewhile(lambda word: word.startswith("-"), rest[count:])
        if words.STOP_WORDS.isdisjoint(rest[:count]):
            yield from _to_commands(" ".join([found[0], *rest[:count], *flags]), text, found)


def _to_commands(code: str, text: str, found: re.Match[str]) -> Iterator[Tie]:
    """A warning is for the command as it is written. The right way to run one is for every way to run it."""
    lead = re.split(r"[.;!?]\s|\n", text[max(0, found.start() - 80) : found.start()])[-1]
    is_forbidden = bool(re.search(_FORBIDS, lead))
    for command in _read(code):
        if not is_forbidden and re.search(_REQUIRES, lead):
            plain = list(takewhile(lambda word: not word.startswith("-"), command))
            command = plain if _is_specific(plain) else command
        if is_forbidden or _is_specific(command):
            yield ties.to_command(command)


def _read(code: str) -> Iterator[list[str]]:
    for command in shell_lines.whole_commands(code)[:_MOST_OF_A_KIND]:
        program, *rest = ties.spelled_out(shell_lines.unwrapped(command.removeprefix("$ "))) or ["cd"]
        if program != "cd" and "=" not in program:
            yield [program, *(word for word in rest if not re.fullmatch(_PLACEHOLDER, word))]


def _is_specific(command: Sequence[str]) -> bool:
    line = " ".join(command)
    return bool(command) and line not in _WITH_SUBCOMMANDS and not re.fullmatch(_EVERYDAY, line)
