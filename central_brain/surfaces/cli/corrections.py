"""The command that a line must have meant, where it gave an argument as an option, or a text unquoted."""

import re
from collections.abc import Sequence

from central_brain.core import refs, shell
from central_brain.surfaces.commands import BRIEF, FORMAT, FROM, Command, Parameter

_TEXTS = ("query", "title", "text", "message", "reason", "answer", "question")
_IDS = ("goal", "id", "failure", "criterion")


def corrected(command: Command, words: Sequence[str]) -> str | None:
    """`words` follow the command's name. None if the line has any other fault, or could mean two things."""
    places = command.of_kind("positional")
    known = {
        flag: each
        for each in (*command.of_kind("option"), FROM, FORMAT, BRIEF)
        for flags in each.flags
        for flag in flags.split("/")
    }
    takes_a_value = {flag: each.shape != "switch" for flag, each in known.items()}
    may_continue_an_option = False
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
            may_continue_an_option |= _is_free_text(known[flag]) and bool(rest) and rest[0][:1] != "-"
        elif key not in named and any(each.key == key for each in places):
            named[key] = value if equals else rest.pop(0)
        else:
            return None
    free = [each.key for each in places if each.key not in named]
    if len(plain) > len(free) > 0 and free[-1] in _TEXTS and not may_continue_an_option:
        plain[len(free) - 1 :] = [" ".join(plain[len(free) - 1 :])]
    elif not named:
        return None
    if len(plain) != len(free):
        return None
    values = named | dict(zip(free, plain, strict=True))
    if any(key in _IDS and not _is_an_id(value) for key, value in values.items()):
        return None
    given = [values[each.key] for each in places]
    line = [*options, "--", *given] if any(each.startswith("-") for each in given) else [*given, *options]
    return shell.join("brain", *command.name.split(), *line)


def _is_an_id(word: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z]*\d+", word)) or refs.is_ref_or_uuid(word)


def _is_free_text(option: Parameter) -> bool:
    return not (option.shape == "switch" or option.choices or isinstance(option.default, int))
