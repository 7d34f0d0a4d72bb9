"""The typer command tree. A branch is built from the registry only when it is entered."""

from collections.abc import Callable, Sequence
from difflib import get_close_matches
from inspect import Parameter as Slot
from inspect import Signature
from typing import Any, NamedTuple

import typer
from typer.core import TyperCommand, TyperGroup

from central_brain.core.errors import BrainError
from central_brain.surfaces import commands, registry
from central_brain.surfaces.commands import BRIEF, FORMAT, FROM, PROGRAMS, Command, Parameter

ABOUT = """One local ledger for coding agents: goals that finish on evidence, and memory that earns trust.

\b
In a project:
  brain setup                  once, to find its test command
  brain prove "What it does"   after a change, to show that it works

`brain status` shows where things stand. Every other command prints one JSON object, or text with --format
text, and has its own --help."""
# Other tools' words, which are nearer in spelling to the wrong command or to none.
_SYNONYMS = {"status": "show", "get": "show", "add": "create", "create": "add", "done": "complete"}
_SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 110}


class Request(NamedTuple):
    """A command line, understood. `arguments` holds only what was given."""

    command: Command
    arguments: dict[str, Any]
    source: str | None
    format: str | None
    brief: bool


def parse(words: Sequence[str]) -> Request | int:
    """The request, or an exit status if the line was already answered, as `--help` is."""
    try:
        parsed: Request | int = _group("", ABOUT).main(words or ["--help"], "brain", standalone_mode=False)
    except typer.TyperException as error:
        raise _usage_error(error, getattr(error, "ctx", None)) from error
    return parsed


def _usage_error(error: Any, context: Any) -> BrainError:
    message = error.format_message()
    if context and hasattr(error, "possibilities"):
        message = f"There is no option `{error.option_name}`. {_option_hint(error.option_name, context)}"
    elif context and isinstance(context.command, _Group) and message == "Missing command.":
        message = f"`{context.command_path}` needs a command: {', '.join(context.command.summaries())}."
    return BrainError("invalid_input", message, f"{context.command_path if context else 'brain'} --help")


def _option_hint(unknown: str, context: Any) -> str:
    if isinstance(context.command, _Leaf):
        described, key = context.command.described, "goal" if unknown == "-g" else unknown.lstrip("-")
        if any(each.key == key for each in described.of_kind("positional")):
            return f"Give {key.upper()} as an argument: {described.usage}"
    known = [flag for option in context.command.get_params(context) for flag in option.opts]
    nearest = get_close_matches(unknown, [flag for flag in known if flag.startswith("--")], 1)
    return f"Did you mean `{nearest[0]}`?" if nearest else "Put `--` before a text that starts with a dash."


class _Group(TyperGroup):
    prefix = ""
    """The words between `brain` and this group's commands."""

    def summaries(self) -> dict[str, str]:
        if not self.prefix:
            operations = {word: summary for word, (_, summary) in registry.INDEX.items()}
            return operations | {word: program.summary for word, program in PROGRAMS.items()}
        found: dict[str, str] = {}
        for operation in registry.under(self.prefix.split()[0]):
            if operation.name.startswith(f"{self.prefix} "):
                word, *rest = operation.name.removeprefix(self.prefix).split()
                if rest:
                    found[word] = f"{found[word]}, {rest[0]}" if word in found else f"Commands: {rest[0]}"
                else:
                    found[word] = commands.describe(operation).summary
        return found

    def list_commands(self, ctx: Any) -> list[str]:
        return list(self.summaries())

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if not self.prefix and cmd_name in PROGRAMS:
            return _leaf(PROGRAMS[cmd_name])
        name = f"{self.prefix} {cmd_name}".lstrip()
        first = name.partition(" ")[0]
        for operation in registry.under(first) if first in registry.INDEX else ():
            if operation.name == name:
                return _leaf(commands.describe(operation))
            if operation.name.startswith(f"{name} "):
                return _group(name, registry.INDEX[first][1] if name == first else "")
        return None

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        command = self.get_command(ctx, args[0])
        if command is None and not ctx.resilient_parsing:
            message = f"There is no command `{ctx.command_path} {args[0]}`.{self._hint(args[0])}"
            raise BrainError("invalid_input", message, f"{ctx.command_path} --help")
        return args[0] if command else None, command, args[1:]

    def _hint(self, word: str) -> str:
        meant = _SYNONYMS[word] if _SYNONYMS.get(word) in self.summaries() else word
        nearest = [f"{self.prefix} {near}" for near in get_close_matches(meant, self.summaries(), 1)]
        elsewhere = (each.name for each in registry.everything() if each.name.split()[-1] == word)
        name = nearest[0] if nearest else next(elsewhere, None)
        return f" Did you mean `brain {name.strip()}`?" if name else ""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        summaries = self.summaries()
        groups = {"Commands": " ".join(summaries)} if self.prefix else registry.GROUPS
        width = max(map(len, summaries))
        for title, words in groups.items():
            with formatter.section(title):
                formatter.write_dl([(word.ljust(width), summaries[word]) for word in words.split()])

    def format_options(self, ctx: Any, formatter: Any) -> None:
        self.format_commands(ctx, formatter)
        switches = [option for option in self.get_params(ctx) if "--format" not in option.opts]
        rows = [(", ".join(option.opts), getattr(option, "help", "")) for option in switches]
        with formatter.section("Options"):
            formatter.write_dl([(FORMAT.label, FORMAT.explanation), *rows])


class _Leaf(TyperCommand):
    described: Command

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        words = _decoded(args)
        try:
            return super().parse_args(ctx, args)
        except typer.TyperException as error:
            from central_brain.surfaces.cli.corrections import corrected

            # Not every error of the parser says which command it was reading.
            refusal = _usage_error(error, ctx)
            refusal.fix = corrected(self.described, words) or refusal.fix
            raise refusal from error

    def format_help(self, ctx: Any, formatter: Any) -> None:
        command = self.described
        formatter.write(f"Usage: {command.usage}\n\n")
        with formatter.indentation():
            formatter.write_text(command.help)
        for title, parameters in (
            ("Arguments", command.of_kind("positional")),
            ("Options", [*command.of_kind("option"), *_shared(command)]),
            ("Only through --from", command.of_kind("file")),
        ):
            if parameters:
                with formatter.section(title):
                    formatter.write_dl([(each.label, each.explanation) for each in parameters])
        formatter.write(f"\nExample:\n  {command.example}\n")


def _shared(command: Command) -> list[Parameter]:
    is_its_own = any(each.key == BRIEF.key for each in command.parameters)
    return [FROM, FORMAT, *([] if is_its_own else [BRIEF])] if command.operation else []


def _group(prefix: str, about: str) -> _Group:
    def remember(context: typer.Context, **given: Any) -> None:
        if given["format"] is not None:
            context.meta["format"] = given["format"]
        if given["brief"]:
            context.meta["brief"] = True

    slots = {"format": _slot(FORMAT), "brief": _slot(BRIEF)}
    if not prefix:
        version = typer.Option(False, "--version", callback=_version, is_eager=True, help="Show the version.")
        slots["version"] = (bool, version)
    app = typer.Typer(add_completion=not prefix, rich_markup_mode=None)
    app.callback(cls=_Group, help=about, context_settings=_SETTINGS)(_signed(remember, slots))
    group = typer.main.get_command(app)
    assert isinstance(group, _Group)
    group.prefix, group.name = prefix, prefix.rpartition(" ")[2] or "brain"
    return group


def _leaf(command: Command) -> _Leaf:
    own = [parameter for parameter in command.parameters if parameter.kind != "file"]
    # Keys such as `global` and `from` cannot name a function's parameter.
    named = {f"{parameter.key}_": parameter for parameter in [*own, *_shared(command)]}

    def collect(context: typer.Context, **values: Any) -> Request:
        given = {
            named[name].key: value if named[name].path else _decoded(value)
            for name, value in values.items()
            if value is not None and value != []
        }
        source, format = given.pop(FROM.key, None), given.pop(FORMAT.key, context.meta.get("format"))
        brief = given.pop(BRIEF.key, None) if BRIEF in named.values() else given.get(BRIEF.key)
        return Request(command, given, source, format, bool(brief or context.meta.get("brief")))

    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    function = _signed(collect, {name: _slot(parameter) for name, parameter in named.items()})
    app.command(command.name.split()[-1], cls=_Leaf, help=command.summary)(function)
    leaf = typer.main.get_command(app)
    assert isinstance(leaf, _Leaf)
    leaf.described = command
    return leaf


def _slot(parameter: Parameter) -> tuple[Any, Any]:
    """Nothing is required or converted here: `--from` may supply it, and the operation's input reads it."""

    def complete(incomplete: str) -> list[str]:
        return [choice for choice in parameter.choices if choice.startswith(incomplete)]

    annotation = {"one": str | None, "many": list[str] | None, "switch": bool | None}[parameter.shape]
    completion = complete if parameter.choices else None
    if parameter.kind == "positional":
        return annotation, typer.Argument(None, metavar=parameter.key.upper(), autocompletion=completion)
    return annotation, typer.Option(None, *parameter.flags, help=parameter.help, autocompletion=completion)


def _signed(function: Callable[..., Any], slots: dict[str, tuple[Any, Any]]) -> Callable[..., Any]:
    """Give a function the signature from which typer reads a command's parameters."""
    slots = {"context": (typer.Context, Slot.empty), **slots}
    signature = Signature(
        [Slot(name, Slot.KEYWORD_ONLY, annotation=kind, default=info) for name, (kind, info) in slots.items()]
    )
    function.__dict__["__signature__"] = signature
    function.__annotations__ = {name: kind for name, (kind, _) in slots.items()}
    return function


def _decoded(value: Any) -> Any:
    """In an ASCII locale Python hands over UTF-8 arguments as escaped bytes."""
    if isinstance(value, list):
        return [_decoded(item) for item in value]
    if isinstance(value, str) and not value.isascii():
        return value.encode("utf-8", "surrogateescape").decode("utf-8", "surrogateescape")
    return value


def _version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"brain {commands.version()}")
        raise typer.Exit
