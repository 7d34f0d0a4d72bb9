"""The commands that Brain suggests. Each is built here from its arguments, so that it runs as printed."""

Option = str | int | bool | list[str] | None

_PLAIN = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_@%+=:,./-")


def brain(operation: str, *positionals: str, **options: Option) -> str:
    """A `brain` command line, such as `brain("verify run", "C1", goal="G1")`.

    An option that is None or False is left out, True is a switch, and a list repeats the option.
    """
    flags = [word for name, value in options.items() for word in _option(name, value)]
    if any(word.startswith("-") for word in positionals):
        return join("brain", *operation.split(), *flags, "--", *positionals)
    return join("brain", *operation.split(), *positionals, *flags)


def join(*words: str) -> str:
    """Any other command line."""
    return " ".join(map(quote, words))


def edit(path: str) -> str:
    return "${EDITOR:-vi} " + quote(path)


def export(variable: str, value: str) -> str:
    return f"export {variable}={quote(value)}"


def quote(word: str) -> str:
    if word and _PLAIN.issuperset(word):
        return word
    import shlex  # Ids and flags need no quotes, so a hook does not pay for this import.

    return shlex.quote(word)


def _option(name: str, value: Option) -> list[str]:
    flag = "-g" if name == "goal" else "--" + name.removesuffix("_").replace("_", "-")
    if value is None or isinstance(value, bool):
        return [flag] if value else []
    return [word for each in (value if isinstance(value, list) else [value]) for word in (flag, str(each))]
