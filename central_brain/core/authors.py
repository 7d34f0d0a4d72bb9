"""Naming the author of what another person wrote. One's own records go unnamed."""

_LONGEST_NAME = 60


def other(reader: str, human: str, agent: str | None) -> str:
    """`second` or `second's codex`, and nothing if the reader is that person."""
    if human == reader:
        return ""
    return f"{_short(human)}'s {_short(agent)}" if agent else _short(human)


def note(reader: str, human: str, agent: str | None, form: str = " (from {})") -> str:
    """The other author, as an addition to a line."""
    author = other(reader, human, agent)
    return form.format(author) if author else ""


def _short(name: str) -> str:
    """A long name loses its middle, since its end may be the role that a remote vouches for."""
    line, half = " ".join(name.split()) or "someone", _LONGEST_NAME // 2
    return line if len(line) <= _LONGEST_NAME else f"{line[: half - 1]}…{line[-half:]}"
