"""What the output of a failed check says of the cause."""

import re

from central_brain.core.text import one_line

_LAST_LINES, _QUOTED_LINES = 60, 3
_NAME = r"([\w@./+-]{1,100})"
_MISSING = (
    rf'Command "{_NAME}" not found',  # pnpm and Yarn
    rf"^\S*sh: (?:(?:line )?\d+: )?{_NAME}: (?:command )?not found$",
    rf"^\S*sh: (?:line \d+: )?{_NAME}: No such file or directory$",
    rf"^\w+: command not found: {_NAME}$",  # zsh, Bundler and Bun
    r'npx canceled due to missing packages.*\["(@?[\w./-]{1,100})',
    rf"^\S*python[\d.]*: No module named {_NAME}$",
    rf"Failed to spawn: `{_NAME}`",  # uv
)
_NOISE = re.compile(r"\s*(?:npm (?:notice|warn)|npm (?:error|ERR!) A complete log|at |Node\.js v|\W*$)")
_AN_ERROR = re.compile(r"(?i)(?:error|exception)\b|\berr[_!]|not found|cannot |no such |panic")


def missing_program(output: str) -> str | None:
    end = "\n".join(_last_lines(output))
    return next((found[1] for pattern in _MISSING if (found := re.search(pattern, end, re.M))), None)


def telling_end(output: str) -> str:
    """The last lines that name an error, or else the last lines, as one line."""
    lines = list(dict.fromkeys(line.strip() for line in _last_lines(output) if not _NOISE.match(line)))
    told = [line for line in lines if _AN_ERROR.search(line)] or lines
    return " | ".join(one_line(line, 160) for line in told[-_QUOTED_LINES:])


def _last_lines(output: str) -> list[str]:
    return [line[:1000] for line in output.rstrip().split("\n")[-_LAST_LINES:]]
