"""Which commands of a shell line run tests. Hooks can afford it."""

import re

from central_brain.core.shell_lines import commands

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


def runner(command: str) -> str | None:
    """The program of one of `commands`, if it runs tests."""
    found = re.match(rf"{_INTERPRETER}({_RUNNERS})(?= |$)", command[:500])
    return found[1].partition(" ")[0] if found and not re.search(_NO_RUN, command) else None


def runs_tests(line: str) -> bool:
    return any(map(runner, commands(line)))
