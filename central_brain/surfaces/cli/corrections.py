"""The command that a line must have meant, where it gave an argument as an option, or a text unquoted."""

from collections.abc import Sequence

from central_brain.core import shell
from central_brain.surfaces.commands import BRIEF, FORMAT, FROM, Command

_TEXTS = ("query", "title", "text", "message", "reason", "answer", "question")


def corrected(command: Command, words: Sequence[str]) -> str | None:
    """`words` follow the command's name. None if the line has any other fault, or could mean two things."""
    places = command.of_kind("positional")
    takes_a_value = {
        flag: each.shape != "switch"
        for each in (*command.of_kind("option"), FROM, FORMAT, BRIEF)
        for flags in each.flags
        for flag in flags.split("/")
    }
    named: dict[str, str] = {}
    plain: list[str] = []
    options: list[str] = []
    rest = list(words)
    while rest:
        word = rest.pop(0)
        flag, equals, value = word.partition("=")
        key = "goal" if flag == "-g" else flag.lstrip("-")
        if word == "--":
            plain, rest = plain + rest, []
        elif not word.startswith("-"):
            plain.append(word)
        elif takes_a_value.get(flag, True) and not (equals or rest):
            return None
        elif flag in takes_a_value:
            options += [word, rest.pop(0)] if takes_a_value[flag] and not equals else [word]
        elif key not in named and any(each.key == key for each in places):
            named[key] = value if equals else rest.pop(0)
        else:
            return None
    free = [each.key for each in places if each.key not in named]
    if len(plain) > len(free) > 0 and free[-1] in _TEXTS:
        plain[len(free) - 1 :] = [" ".join(plain[len(free) - 1 :])]
    elif not named:
        return None
    if len(plain) != len(free):
        return None
    values = named | dict(zip(free, plain, strict=True))
    given = [values[each.key] for each in places]
    line = [*options, "--", *given] if any(each.startswith("-") for each in given) else [*given, *options]
    return shell.join("brain", *command.name.split(), *line)
