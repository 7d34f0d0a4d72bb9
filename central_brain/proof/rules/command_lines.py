"""A quick reading of a shell line: its commands, and which of them run tests. Hooks can afford it."""

import re

_QUOTED = r"""'[^']*'|"(?:[^"\\]|\\.)*"|\\."""
_BETWEEN = r"\|\||&&|[;|\n(){}`]|(?<![<>&])&(?![>&])"
_WRAPPERS = (
    r"(?:(?:\w+=\S*|if|then|else|do|while|!|env|time|nice|exec|command|xvfb-run|timeout \S+|npx|bunx|uvx"
    r"|(?:uv|poetry|pipenv|pdm|hatch|pixi|coverage) run|(?:bundle|pnpm|yarn|npm) exec"
    r"|--(?:with|extra|group|python|project|directory|package) \S+|-\S+) )*"
)
_ARGUMENTS = r"(?: \S+)*?"
_RUNNERS = (
    r"py\.?test|unittest|tox|nox|jest|vitest|mocha|ava|rspec|(?:simple-)?phpunit(?:\.phar)?|pest|paratest|ctest"
    rf"|(?:go|deno|dotnet|playwright|mix|swift|zig build|dart|flutter|bazel|manage\.py|artisan|composer) test"
    rf"|cargo(?: \+\S+)? (?:test|nextest)|(?:node|tsx){_ARGUMENTS} --test|(?:rake|rails) (?:test|spec)\S*"
    rf"|mvn[wd]?{_ARGUMENTS} (?:test|verify)|gradlew?{_ARGUMENTS} (?:\S*:)?(?:test|check)"
    rf"|(?:(?:turbo|nx|make|just){_ARGUMENTS}|(?:npm|pnpm|yarn|bun)(?: (?:-\S+|workspace)(?: \S+)??| run)*)"
    r" (?:tests?(?:[:_-]\S+)?|jest|vitest|mocha)"
)
_INTERPRETER = r"(?:(?:python[\d.]*|php|ruby)(?: -\w+)* (?:\S*/)?)?"
_NO_RUN = r" (?:--(?:version|help|co|collect-only|list\S*|no-run)|-h|install|add|remove|i)(?= |$)"
_LONGEST = 20_000


def commands(line: str) -> list[str]:
    """Each from its program's bare name on. Quoted text is hidden, so that it is not read as a command."""
    plain = re.sub(_QUOTED, _hidden, line[:_LONGEST].replace("\\\n", " "), flags=re.S)
    found = (" ".join(part.split()) for part in re.split(_BETWEEN, plain))
    return [re.sub(rf"^{_WRAPPERS}(?:\S*/)?", "", each) for each in found if each]


def _hidden(quoted: re.Match[str]) -> str:
    return re.sub(r"[^\w./-]", "_", quoted[0][1:-1]) or "_"


def runner(command: str) -> str | None:
    """The program of one of `commands`, if it runs tests."""
    found = re.match(rf"{_INTERPRETER}({_RUNNERS})(?= |$)", command[:500])
    return found[1].partition(" ")[0] if found and not re.search(_NO_RUN, command) else None


def runs_tests(line: str) -> bool:
    return any(map(runner, commands(line)))
