"""A quick reading of a shell line into its commands. Hooks can afford it."""

import re

_QUOTED = r"""'[^']*'|"(?:[^"\\]|\\.)*"|\\."""
_HERE_DOCUMENT = r"""(?ms)(?<!<)<<-? ?['"]?([A-Za-z_]\w*+)['"]?([^\n]*+)\n.*?(?:^\t*\1$|\Z)"""
_BETWEEN = r"\|\||&&|[;|\n(){}`]|(?<![<>&])&(?![>&])"
_WRAPPERS = (
    r"(?:(?:\w+=\S*|if|then|else|do|while|!|env|time|nice|nohup|exec|command|xvfb-run|timeout \S+"
    r"|npx|bunx|uvx|sudo(?: -[A-Za-z]*[ug] \S+)?|(?:uv|poetry|pipenv|pipx|pdm|hatch|pixi|coverage) run"
    r"|(?:bundle|pnpm|yarn|npm) (?:exec|dlx)"
    r"|--(?:with|extra|group|python|project|directory|package|env-file) \S+|-\S+) )*"
)
_LONGEST = 20_000


def whole_commands(line: str) -> list[str]:
    """Quoted text is hidden and here-documents are dropped, so that neither is read as a command."""
    line = line[:_LONGEST].replace("\\\n", " ")
    if "<<" in line:
        line = re.sub(_HERE_DOCUMENT, r"\2", line)
    parts = re.split(_BETWEEN, re.sub(_QUOTED, _hidden, line, flags=re.S))
    return [command for part in parts if (command := " ".join(part.split()))]


def unwrapped(command: str) -> str:
    """From its program on, without the variables, `sudo`, `uv run` and the like before it."""
    return re.sub(f"^{_WRAPPERS}", "", command)


def commands(line: str) -> list[str]:
    """Each from its program's bare name on."""
    return [re.sub(r"^\S*/", "", unwrapped(each)) for each in whole_commands(line)]


def _hidden(quoted: re.Match[str]) -> str:
    return re.sub(r"[^\w./-]", "_", quoted[0][1:-1]) or "_"
