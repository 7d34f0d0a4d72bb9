"""A command as a person sees it. The parser, the help and the reference page are all made from this."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple, get_args, get_origin

if TYPE_CHECKING:
    from pydantic.fields import FieldInfo

    from central_brain.core.declare import Operation


class Parameter(NamedTuple):
    key: str
    """Its name as a tool argument and in a `--from` file."""
    help: str
    kind: Literal["positional", "option", "file"] = "option"
    flags: tuple[str, ...] = ()
    shape: Literal["one", "many", "switch"] = "one"
    choices: tuple[str, ...] = ()
    required: bool = False
    default: Any = None
    path: bool = False
    over_mcp: bool = True

    @property
    def label(self) -> str:
        """How it is written on the command line."""
        more = "..." if self.shape == "many" else ""
        if self.kind == "file":
            return self.key
        if self.kind == "positional":
            return f"{self.key.upper()}{more}" if self.required else f"[{self.key.upper()}{more}]"
        flags = ", ".join(self.flags)
        if self.shape == "switch":
            return flags
        return f"{flags} {'|'.join(self.choices) or ('FILE' if self.path else 'VALUE')}"

    @property
    def explanation(self) -> str:
        notes = [self.help]
        if self.choices and self.kind != "option":
            notes.append(f"One of: {', '.join(self.choices)}.")
        if self.kind == "option" and self.shape == "many":
            notes.append("Repeatable.")
        if self.required and self.kind != "positional":
            notes.append("Required.")
        if self.default and self.shape == "one":
            notes.append(f"Default: {'this folder' if self.default == '.' else self.default}.")
        return " ".join(notes)


class Command(NamedTuple):
    name: str
    help: str
    example: str
    parameters: tuple[Parameter, ...]
    operation: "Operation | None" = None
    entry: str = ""
    """For a program: `module:function` below `central_brain.surfaces`, called with its options."""

    @property
    def summary(self) -> str:
        sentence = paragraphs(self.help)[0].partition(". ")[0]
        return sentence.removesuffix(".") + "."

    @property
    def usage(self) -> str:
        positionals = [parameter.label for parameter in self.of_kind("positional")]
        return " ".join(["brain", self.name, *positionals, "[OPTIONS]"])

    def of_kind(self, kind: str) -> list[Parameter]:
        return [parameter for parameter in self.parameters if parameter.kind == kind]


FROM = Parameter(
    "from",
    "Read the arguments from a JSON or YAML file, or from stdin with `-`. Options override it.",
    flags=("--from",),
    path=True,
)
FORMAT = Parameter(
    "format",
    "Print JSON, or text for people. `auto` is text for a person at a terminal. "
    "Default: BRAIN_FORMAT, else the setting `format`, else json.",
    flags=("--format",),
    choices=("json", "text", "auto"),
)
BRIEF = Parameter(
    "brief",
    "Print only what the next step needs. `more` counts what was cut, and says where the rest is.",
    flags=("--brief",),
    shape="switch",
)

# Commands that are not operations: they keep running, or speak a protocol of their own.
PROGRAMS = {
    "serve": Command(
        "serve",
        "Serve the tools to an agent over MCP on stdio.\n\n"
        "The agent's host starts it, and it ends when stdin closes.",
        "brain serve --tools core",
        (
            Parameter(
                "tools",
                "`core` lists only the everyday tools, for a host that limits their number. `minimal` "
                "lists a few and one that reaches the rest, for a host that loads every tool up front.",
                flags=("--tools",),
                choices=("all", "core", "minimal"),
                default="all",
            ),
            Parameter(
                "allow_run",
                "Let tools run checks. The server is outside the host's sandbox, so they would be too.",
                flags=("--allow-run",),
                shape="switch",
                default=False,
            ),
            Parameter(
                "folder",
                "Where tools act when the host does not say where the agent is. Default: this folder.",
                flags=("--folder",),
                path=True,
            ),
            Parameter(
                "brief",
                "Answer with only what the next step needs, unless a call gives `brief` as false.",
                flags=("--brief",),
                shape="switch",
                default=False,
            ),
        ),
        entry="mcp.server:serve",
    ),
    "hook": Command(
        "hook",
        "Answer one hook event from Claude Code, Codex or Cursor.\n\n"
        "The host runs it with the payload on stdin. It always exits 0.",
        "brain hook",
        (
            Parameter(
                "record",
                "Start `brain history record` in the background at a stop, a compaction or a session's end.",
                flags=("--record",),
                shape="switch",
                default=False,
            ),
            Parameter(
                "harvest",
                "Start `brain harvest --background` in the conversation's folder at a session's end.",
                flags=("--harvest",),
                shape="switch",
                default=False,
            ),
        ),
        entry="hook.main:run",
    ),
    "ui": Command(
        "ui",
        "Browse goals, memory and work in a read-only local viewer.\n\n"
        "It prints a `url` to open, and serves on 127.0.0.1 until you press Ctrl-C.",
        "brain ui --demo",
        (
            Parameter(
                "demo",
                "Show a scratch ledger filled with examples. Your own is not touched.",
                flags=("--demo",),
                shape="switch",
                default=False,
            ),
            Parameter("port", "The port to listen on. Default: a free one.", flags=("--port",)),
        ),
        entry="viewer.server:serve",
    ),
}


def describe(operation: "Operation") -> Command:
    parameters = tuple(_parameter(name, field) for name, field in operation.input.fields_by_key().items())
    return Command(operation.name, operation.help, operation.example, parameters, operation)


def paragraphs(text: str) -> list[str]:
    return [" ".join(paragraph.split()) for paragraph in text.split("\n\n")]


def version() -> str:
    from importlib import metadata

    return metadata.version("central-brain")


def _parameter(key: str, field: "FieldInfo") -> Parameter:
    from central_brain.core.declare import placement_of

    placement = placement_of(field)
    parts = _parts(field.annotation)
    many = any(get_origin(part) in (list, tuple) for part in parts)
    shape: Literal["one", "many", "switch"] = "many" if many else "switch" if bool in parts else "one"
    default = None if field.is_required() else field.get_default(call_default_factory=True)
    long = (placement.flag or key.replace("_", "-")).lstrip("-")
    negatable = shape == "switch" and default is not False
    flags: tuple[str, ...] = (f"--{long}/--no-{long}" if negatable else f"--{long}",)
    if placement.short:
        flags = (f"-{placement.short.lstrip('-')}", *flags)
    return Parameter(
        key=key,
        help=field.description or "",
        kind=placement.kind,
        flags=flags if placement.kind == "option" else (),
        shape=shape,
        choices=tuple(str(word) for part in parts if get_origin(part) is Literal for word in get_args(part)),
        required=field.is_required(),
        default=default,
        path=placement.path,
        over_mcp=placement.over_mcp,
    )


def _parts(annotation: Any) -> list[Any]:
    """A type and every type inside it."""
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _parts(inner[0])
    if origin is Literal:
        return [annotation]
    return [annotation, *(part for argument in inner for part in _parts(argument))]
