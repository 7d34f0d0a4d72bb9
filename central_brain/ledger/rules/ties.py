"""What ties an entry to a step of an agent's work: a file, a command or a name from the code.

A tie has a key, which the index looks up, and a pattern, which is then compared with the step.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from central_brain.core import globs, shell_lines

_ANY_PATH = "path:*"
_INTERPRETERS = frozenset({"python", "node", "tsx", "ts-node", "ruby", "php", "bash", "sh", "zsh"})
_PACKAGE_MANAGERS = frozenset({"npm", "pnpm", "yarn", "bun"})
_CONTAINERS = frozenset({"docker", "podman", "kubectl"})
TASK_RUNNERS = frozenset({"make", "just", "gradle", "mvn", "rake"})
"""They take their tasks in any order."""
_PROGRAMS = {"gradlew": "gradle", "mvnw": "mvn", "py.test": "pytest", "apt-get": "apt"}
_INSTALLS = ("i", "add")
_SHORT_FLAGS = {"--force": "-f", "--volumes": "-v", "--recursive": "-r"}
MOST_STARS = 5
_MOST_COMMANDS, _MOST_WORDS = 30, 40


class Tie(NamedTuple):
    key: str
    pattern: str


class Step(NamedTuple):
    """What one tool call touched. A path inside the worktree is relative to it."""

    paths: Sequence[str] = ()
    commands: Sequence[Sequence[str]] = ()
    names: Sequence[str] = ()


def to_glob(glob: str) -> Tie:
    """A glob with no folder in it matches at any depth."""
    pattern = glob if "/" in glob.rstrip("/") or glob.startswith("~") else f"**/{glob}"
    names = [name for name in pattern.split("/") if name not in ("", ".")]
    literal = [not ("*" in name or "?" in name) for name in names]
    pairs = [f"{a}/{b}" for at, (a, b) in enumerate(pairwise(names)) if literal[at] and literal[at + 1]]
    found = pairs or [name for name, is_literal in zip(names, literal, strict=True) if is_literal]
    return Tie(f"path:{found[-1]}" if found else _ANY_PATH, pattern)


def is_quick(glob: str) -> bool:
    """Each further `*` multiplies the time that a near miss takes."""
    return len(re.findall(r"\*+", glob)) <= MOST_STARS


def to_command(words: Sequence[str]) -> Tie:
    subcommand = next((word for word in words[1:2] if is_subcommand(word)), "")
    return Tie(f"run:{words[0]} {subcommand}", " ".join(words))


def to_name(name: str) -> Tie:
    """`InvoiceMailer` is also the file `invoice_mailer.rb`."""
    return Tie(f"name:{name.replace('_', '').replace('-', '').lower()}", "")


def is_subcommand(word: str) -> bool:
    return word[0].isalpha() and "/" not in word and "." not in word and "=" not in word


def spelled_out(command: str) -> list[str]:
    """A command's words, with one spelling for what has several, such as `npm i` and `python -m pytest`."""
    words = [word for word in command.split()[:_MOST_WORDS] if ">" not in word and "<" not in word]
    while words:
        name = (
            re.sub(r"(?:(?<=^python)|(?<=^pip))[\d.]+$|(?<=.)@.*", "", words[0].rpartition("/")[2])
            or words[0]
        )
        words[:1] = ["docker", "compose"] if name == "docker-compose" else [_PROGRAMS.get(name, name)]
        if name not in _INTERPRETERS:
            break
        script = [word for word in words[1:] if not word.startswith("-")][:1]
        script = words[words.index("-m") + 1 :][:1] if "-m" in words[:4] and name == "python" else script
        if not script or ("." not in script[0] and "/" not in script[0] and "-m" not in words):
            break
        words = words[words.index(script[0], 1) :]
    if words and words[0] in _PACKAGE_MANAGERS:
        words = [word for word in words if word != "run"]
    if words[:1] == ["npm"]:
        for at in _leading(words[1:]):
            words[at + 1] = "install" if words[at + 1] in _INSTALLS else words[at + 1]
    return words


def readings(line: str) -> list[list[str]]:
    """Every command that a shell line runs, with and without what wraps it."""
    found = []
    for command in shell_lines.whole_commands(line)[:_MOST_COMMANDS]:
        words = command.split()[:_MOST_WORDS]
        program = min(len(command.split()) - len(shell_lines.unwrapped(command).split()), len(words) - 1)
        starts = [at for at in range(program + 1) if at == program or "=" not in words[at]]
        name = words[program].removesuffix("-compose")
        if name in _PACKAGE_MANAGERS - {"npm"} or words[program : program + 2] == ["uv", "pip"]:
            starts += [program + 1 + at for at in _leading(words[program + 1 :])]
        if name in _CONTAINERS and (inside := [at for at, w in enumerate(words) if w in ("exec", "run")]):
            starts += range(inside[0] + 2, len(words))
        found += [spelled_out(" ".join(words[at:])) for at in starts]
    return [words for words in found if words]


def keys(step: Step) -> list[str]:
    found = [to_name(name).key for name in step.names]
    for path in step.paths:
        names = path.strip("/").split("/")
        found += [_ANY_PATH, *(f"path:{name}" for name in (*names, *map("/".join, pairwise(names))))]
    for program, *rest in step.commands:
        places = range(len(rest)) if program in TASK_RUNNERS else _leading(rest)
        found += [f"run:{program} {word}" for word in ("", *(rest[at] for at in places))]
    return list(dict.fromkeys(found))


def holds(tie: Tie, step: Step) -> bool:
    """For a tie whose key is one of the step's."""
    if tie.key.startswith("path:"):
        return any(
            _is_outside(path) == _is_outside(tie.pattern) and globs.matches(path.lstrip("/"), [tie.pattern])
            for path in step.paths
        )
    return not tie.pattern or any(_runs(tie.pattern.split(), words) for words in step.commands)


def _is_outside(path: str) -> bool:
    return path.startswith(("/", "~"))


def _leading(words: Sequence[str]) -> Iterator[int]:
    """Where the subcommand may be. A word after a flag may be that flag's value instead."""
    for at, word in enumerate(words):
        if not word.startswith(("-", "+")):
            yield at
            if not at or not words[at - 1].startswith("-") or "=" in words[at - 1]:
                return


def _runs(wanted: Sequence[str], words: Sequence[str]) -> bool:
    """The same program and subcommands, and all the other words in any order."""
    if wanted[0] != words[0]:
        return False
    is_ordered, wanted, words = words[0] not in TASK_RUNNERS, wanted[1:], words[1:]
    while is_ordered and wanted and is_subcommand(wanted[0]):
        if (at := next((at for at in _leading(words) if words[at] == wanted[0]), None)) is None:
            return False
        wanted, words = wanted[1:], [*words[:at], *words[at + 1 :]]
    given = {part for word in words for part in _parts(word)}
    return all(
        part in given or any(each.startswith(f"{part}/") for each in given)
        for word in wanted
        for part in _parts(word)
    )


def _parts(word: str) -> list[str]:
    """`-rf` is two flags, and `--port=80` a flag and its value."""
    if 2 < len(word) < 5 and word[0] == "-" and word[1:].isalpha():
        return [f"-{letter}" for letter in word[1:]]
    return [_SHORT_FLAGS.get(part, part).removeprefix("./").rstrip("/") for part in word.split("=", 1)]
