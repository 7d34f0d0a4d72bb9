"""A quick reading of a shell line into its commands. Hooks can afford it."""

import re
from functools import cache

_QUOTED = r"""'[^']*'|"(?:[^"\\]|\\.)*"|\\.|(?<!\S)#[^\n]*"""
_HERE_DOCUMENT = r"""(?ms)(?<!<)<<-? ?['"]?([A-Za-z_]\w*+)['"]?([^\n]*+)\n.*?(?:^\t*\1$|\Z)"""
_BETWEEN = r"\|\||&&|[;|\n(){}`]|(?<![<>&])&(?![>&])"
_WRAPPERS = (
    r"(?:(?:\w+=\S*|if|then|else|do|while|!|(?:\S*/)?(?:env|time|nice|nohup|exec|command|xvfb-run|timeout|sudo"
    r"|npx|bunx|uvx|(?:uv|poetry|pipenv|pipx|pdm|hatch|pixi|coverage)(?: -\S+(?: [^-\s]\S*)??){0,5}? run"
    r"|(?:bundle|pnpm|yarn|npm) (?:exec|dlx))|\d[\d.]*[smh]?"
    r"|(?:--(?:with|extra|group|python|project|directory|package|env-file)|-[pug]) \S+|-\S+) )*"
)
_HIDING = 0xF0000
"""A quoted character that the shell would read is moved this far, among those for private use."""
_LONGEST, _WRAPPED = 20_000, 2000


def whole_commands(line: str) -> list[str]:
    """Quoted text is hidden, and comments and here-documents dropped, so that none is read as a command."""
    line = line[:_LONGEST].replace("\\\n", " ")
    if "<<" in line:
        line = re.sub(_HERE_DOCUMENT, r"\2", line)
    parts = re.split(_BETWEEN, re.sub(_QUOTED, _hidden, line, flags=re.S))
    return [command for part in parts if (command := " ".join(part.split()))]


def unwrapped(command: str) -> str:
    """From its program on, without the variables, `sudo`, `uv run` and the like before it."""
    return re.sub(f"^{_WRAPPERS}", "", command[:_WRAPPED]) + command[_WRAPPED:]


def commands(line: str) -> list[str]:
    """Each from its program's bare name on."""
    return [re.sub(r"^\S*/", "", unwrapped(each)) for each in whole_commands(line)]


def revealed(word: str) -> str:
    """A word of a command, with the characters that were quoted in it."""
    return "".join(chr(ord(each) - _HIDING) if 0 <= ord(each) - _HIDING < 128 else each for each in word)


def _hidden(quoted: re.Match[str]) -> str:
    if quoted[0][0] == "#":
        return ""
    text = quoted[0][1:] if quoted[0][0] == "\\" else quoted[0][1:-1]
    return text.translate(_hiding()) or "_"


@cache
def _hiding() -> dict[int, int]:
    return {code: code + _HIDING for code in range(128) if not (chr(code).isalnum() or chr(code) in "_./-")}
