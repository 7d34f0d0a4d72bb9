"""Reading a check's command line for the tests, scripts and runners that it reaches."""

import posixpath
import re
import shlex
from collections.abc import Callable, Iterator
from itertools import pairwise, takewhile

from central_brain.proof.rules.guards import paths, readers, settings
from central_brain.proof.rules.languages.interface import Language, Runner
from central_brain.proof.rules.languages.javascript.settings import npm_scripts

_WRAPPERS = re.compile(
    r"\w+=.*|-.*|\d+[smh]?|env|time|timeout|exec|nice|command|uv|uvx|poetry|pipenv|pdm|hatch|run|npx|xvfb-run"
    r"|if|then|else|do|!|\{"
)
_CHECKER = re.compile(r"(?:^|[/_.-])(?:run_?tests?|tests?|checks?|verify|validate|smoke|ci|e2e)(?:[/_.-]|$)")
_NAMES_SETTINGS = (
    "-c",
    "--config",
    "--config-file",
    "--configuration",
    "-O",
    "--options",
    "--require",
    "--import",
)
_OWN_LAUNCHER = r"[./]*(?:(?:gradle|mvn)w|bin/(?:rspec|rails|rake|phpunit))"
_CARGO_TARGET = re.compile(r"--(?:lib|bins?|tests?|examples?|benches|all-targets)(?:=|$)")
_OTHER_PACKAGES = re.compile(r"-r$|-F|-ws?$|--recursive|--filter|(?:--)?workspace|exec$|dlx$")
_TAKES_VALUE = re.compile(
    r"-[kmpoWnrt]|--(?:ignore|ignore-glob|deselect|cov|cov-config|junit-?xml|rootdir|basetemp|exclude"
    r"|reporter|test-reporter|test-name-pattern|grep|tb|maxfail|timeout)|-run"
)


class Reach:
    """Everything that checks reach. `read` gives a file's text, or None; `is_folder` tells folders."""

    def __init__(
        self,
        root: str,
        read: Callable[[str], str | None],
        is_folder: Callable[[str], bool],
        among: paths.Languages,
    ) -> None:
        self._root, self._read, self._is_folder, self._among = root, read, is_folder, among
        self.named: set[str] = set()
        self.scripts: set[str] = set()
        self.data: set[str] = set()
        self.targets: set[str] = set()
        self.folders: set[str] = set()
        self.languages: set[str] = set()
        self.doctests: set[str] = set()
        self.runners: set[str] = set()
        self.everything = False
        self._followed: set[tuple[str, str]] = set()

    def add(self, check: str, cwd: str | None) -> None:
        self._line(check, self._path("", cwd or "."), direct=True)
        if not self.named:
            self.everything = True

    @property
    def commands(self) -> str:
        return "\n".join(sorted(line for line, _ in self._followed))

    def _path(self, folder: str, word: str) -> str:
        word = word.removeprefix(self._root + "/") if word != self._root else "."
        path = posixpath.normpath(posixpath.join(folder, word))
        return "" if path == "." else path

    def _line(self, line: str, folder: str, direct: bool) -> None:
        if len(self._followed) > 200 or re.search(r'`|"[^"]*\$\(', line):
            self.runners.add(readers.UNKNOWN)
        if (line, folder) in self._followed or len(self._followed) > 200:
            return
        self._followed.add((line, folder))
        for words in _commands(line):
            self.folders.add(folder)
            wrappers = list(takewhile(_WRAPPERS.fullmatch, words))
            words = words[len(wrappers) :]
            if words and words[0] in ("cd", "pushd") and len(words) > 1:
                folder = folder if "$" in words[1] else self._path(folder, words[1])
            elif words:
                runner = self._command(words, folder, direct)
                if readers.runs_no_tests(wrappers, words):
                    self._compared_with(words, folder)
                elif runner:
                    self.runners.add(runner)

    def _compared_with(self, words: list[str], folder: str) -> None:
        """A command such as `diff` may take what it expects from the tests' data."""
        for path in (self._path(folder, word) for word in words[1:]):
            is_data = (
                paths.test_folder(path)
                and not paths.language(path, self._among)
                and not path.startswith(("/", ".."))
            )
            if is_data and words[0] in ("diff", "cmp", "grep", "cat") and self._read(path) is not None:
                self.data.add(path)

    def _command(self, words: list[str], folder: str, direct: bool) -> str | None:
        """The runner that it starts, or None if it only starts commands that were read in their turn."""
        program, rest = posixpath.basename(words[0]), words[1:]
        plain = [word for word in rest if not word.startswith("-")]
        if program in ("make", "gmake", "just", "$MAKE"):
            return None if self._make(rest, folder) else readers.UNKNOWN
        runner: str | None = readers.UNKNOWN
        if program in ("npm", "yarn", "pnpm", "bun") or "--run" in rest[:1]:
            is_read = self._npm(rest, folder) and program != "bun"
            tool = rest[1:] if rest[:1] == ["exec"] else rest if program != "npm" and not is_read else []
            runner = "npm" if is_read or (tool and readers.runs_no_tests(["run"], tool)) else runner
        if not {"turbo", "lerna", "nx"}.isdisjoint(words):
            self.targets.update(word.rpartition("=")[2] for word in rest)
        if program in ("bash", "sh", "zsh", "dash", "source", "."):
            plain = [word for word in plain if word != "pipefail"]
            if plain and any(re.fullmatch(r"-\w*c", word) for word in rest):
                self._line(plain[0], folder, direct)
                return None
            is_read = bool(plain) and self._script(self._path(folder, plain[0]), folder)
            return None if is_read or "".join(plain[:1]).endswith("bin/activate") else runner
        self._doctests(words, folder)
        for at, word in enumerate(words if program not in ("grep", "echo", "pip") else ()):
            if found := self._runner(posixpath.basename(word)):
                self.languages.add(found[0].name)
                self._arguments(words[at + 1 :], folder, direct, *found)
                if re.fullmatch(_OWN_LAUNCHER, word):
                    self.scripts.add(self._path(folder, word))
                if program.endswith((".sh", ".py")) or re.fullmatch(
                    r".*\.(?:py|[cm]?js)", words[at - 1] * (at > 0)
                ):
                    return runner  # The name is only an argument of some script.
                return readers.named(found[1], words[at + 1 :])
        interpreted = re.fullmatch(r"python[\d.]*|node|tsx|ts-node|ruby|perl|deno|bun", program)
        if (interpreted and plain) or "/" in words[0]:
            word = plain[0] if interpreted else words[0]
            path = self._path(folder, word.replace(".", "/") + ".py" if "-m" in rest[:1] else word)
            if paths.is_test(path, self._among):
                self._name(path, direct)
            elif path.endswith((".sh", ".bash")) or _CHECKER.search(path):
                return None if self._script(path, folder) and not interpreted else runner
        return runner

    def _runner(self, word: str) -> tuple[Language, Runner] | None:
        runners = ((language, runner) for language in self._among for runner in language.runners)
        return next((pair for pair in runners if re.fullmatch(pair[1].program, word)), None)

    def _doctests(self, words: list[str], folder: str) -> None:
        """Those that a command runs without being given an option for it."""
        programs = {posixpath.basename(word) for word in words}
        if ("-m", "doctest") in pairwise(words):
            named = words[words.index("doctest") + 1 :]
            self.doctests.update(self._path(folder, word) for word in named if "." in word)
        elif "pytest" in programs:
            self.doctests.update(
                self._path(folder, w) for w in words if re.fullmatch(r"[^-].*\.(rst|txt)", w)
            )
        elif "cargo" in programs and "test" in words and not any(map(_CARGO_TARGET.match, words)):
            self.doctests.add(posixpath.join(folder, "**/src/**/*.rs"))

    def _name(self, path: str, direct: bool) -> None:
        if not path.startswith(("/", "..")):
            self.named.add(path)
            self.everything = self.everything or not direct

    def _arguments(
        self, words: list[str], folder: str, direct: bool, language: Language, runner: Runner
    ) -> None:
        named = False
        for before, word in zip(["", *words], words, strict=False):
            if joined := word.startswith("--") and "=" in word:
                before, _, word = word.partition("=")
            path = self._path(folder, re.sub(r"::.*|(?::\d+)+$|\.\.\.$", "", word))
            if not runner.takes_paths:
                if paths.settings(path) and self._read(path) is not None:
                    self.scripts.add(path)
            elif before in _NAMES_SETTINGS:
                self.folders.add(path) if self._is_folder(path) else self._script(path, folder)
            elif before == "-p" and language.name == "python":
                self._script(self._path(folder, word.replace(".", "/") + ".py"), folder)
            elif (
                joined
                or word.startswith("-")
                or _TAKES_VALUE.fullmatch(before)
                or "$" in word
                or (runner.valued and re.fullmatch(runner.valued, before))
            ):
                continue
            elif found := self._test_path(path, word, before):
                self._name(found, direct)
                named = True
        self.everything = self.everything or not named

    def _test_path(self, path: str, word: str, before: str) -> str | None:
        if word == "test" and not before and not self.languages.isdisjoint({"go", "rust"}):
            return None
        if paths.language(path, self._among) or self._is_folder(path):
            return path
        if "*" in path or "/" in word:
            # After an option it may be a value, such as a report's name, and then all tests run.
            return path if paths.test_folder(f"{path}/") or not before.startswith("--") else None
        parts = path.split(".")
        modules = ("/".join(parts[:length]) + ".py" for length in range(len(parts), 0, -1))
        return next((module for module in modules if self._read(module) is not None), None)

    def _script(self, path: str, folder: str) -> bool:
        """Whether its commands were read."""
        if path.startswith(("/", "..")) or paths.FOREIGN_FOLDERS & set(path.split("/")) or "venv/" in path:
            return False
        self.scripts.add(path)
        if (
            paths.language(path, self._among)
            or path.endswith((".ini", ".toml", ".cfg", ".json"))
            or ".xml" in path
        ):
            return False
        text = self._read(path)
        self._line(text or "", folder, direct=False)
        return bool(text)

    def _make(self, words: list[str], folder: str) -> bool:
        """Whether all its commands were read."""
        is_read = False
        options = dict(pairwise(words))
        folder = self._path(folder, options.get("-C", "."))
        values = (options.get("-C"), options.get("-f"))
        goals = {word for word in words if word not in values and not re.match(r"-|\w+=|\d+$", word)} or {""}
        self.targets |= goals
        for name in [options["-f"]] if "-f" in options else settings.MAKEFILES:
            path = self._path(folder, name)
            self.scripts.add(path)
            recipes = settings.make_recipes(self._read(path) or "", goals)
            for included in re.findall(r"^-?include (\S+)", recipes, re.M):
                self.scripts.add(self._path(folder, included))
                self.runners.add(readers.UNKNOWN)
            lines = [line.lstrip("\t@-+") for line in recipes.splitlines() if line.startswith("\t")]
            is_read |= bool(lines) and not re.search(r"\$[({]shell |^\S.*:.*;", recipes, re.M)
            for line in lines:
                self._line(re.sub(r"\$[({](\w+)[)}]", r"$\1", line), folder, direct=False)
        self.everything = True
        return is_read

    def _npm(self, words: list[str], folder: str) -> bool:
        """Whether all its commands were read."""
        options = dict(pairwise(words))
        for option in ("--prefix", "--cwd", "-C", "--dir", "-w"):
            folder = self._path(folder, options.get(option, "."))
        self.folders.add(folder)
        self.languages.add("js")
        targets = {"test" if word == "t" else word for word in words if not word.startswith("-")}
        self.targets |= targets
        package = self._read(self._path(folder, "package.json")) or ""
        scripts = npm_scripts(package, targets)
        for line in scripts.values():
            self._line(line, folder, direct=False)
        self.everything = True
        return bool(scripts) and not any(map(_OTHER_PACKAGES.match, words))


def _commands(text: str) -> Iterator[list[str]]:
    for line in text.replace("\\\n", " ").splitlines():
        lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
        lexer.whitespace_split = True
        try:
            words = list(lexer)
        except ValueError:
            words = line.split()
        command: list[str] = []
        for before, word in zip(["", *words], words, strict=False):
            if word and not word.strip(";&|()"):
                yield command
                command = []
            elif not re.fullmatch(r"[<>&]+", word) and not re.fullmatch(r"&?[<>]+&?", before):
                command.append(word)
        yield command
