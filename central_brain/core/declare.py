"""How an operation is declared: a pydantic input whose docstring is its help, and which calls its handler."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from inspect import cleandoc
from typing import Any, Literal, TypeVar

from pydantic import Field
from pydantic.fields import FieldInfo

from central_brain.core.call import Call
from central_brain.core.inputs import Input

Effect = Literal["read", "write", "destructive"]
Result = Mapping[str, object]
"""What an operation returns. Each handler gives its own as a TypedDict."""
REQUIRED: Any = ...


class Request(Input):
    # The input of an operation. No docstring: a subclass's is its help.

    def perform(self, call: Call) -> Result:
        """Hand the fields to the handler. It is imported here, so that other commands do not pay for it."""
        raise NotImplementedError


@dataclass(frozen=True)
class Operation:
    name: str
    input: type[Request]
    effect: Effect
    example: str
    owner: bool = False
    """On the command line only."""
    listing: Literal["always", "core", "all"] = "all"
    """`always` tools load without being searched for; they and `core` make up `serve --tools core`."""
    passes: str | None = None
    """A key of the result that makes the command exit 1 when it is false."""
    runs: bool = False
    """It can run a command of the user's, which may do anything."""

    @property
    def help(self) -> str:
        return cleandoc(self.input.__doc__ or "")

    @property
    def tool(self) -> str:
        return "brain_" + self.name.replace(" ", "_").replace("-", "_")


@dataclass(frozen=True)
class Placement:
    """Where a field appears on the command line. `file` fields come only through `--from`."""

    kind: Literal["positional", "option", "file"]
    flag: str | None = None
    """The long option, where it is not the field's name with hyphens."""
    short: str | None = None
    path: bool = False
    """It names a file of the user's, so it is never masked."""
    verbatim: bool = False
    """It decides what a check does, so it is stored as written or not at all."""
    over_mcp: bool = True


DECLARED: dict[str, Operation] = {}
_Input = TypeVar("_Input", bound=type[Request])


def operation(name: str, effect: Effect, example: str, **traits: Any) -> Callable[[_Input], _Input]:
    def register(model: _Input) -> _Input:
        DECLARED[name] = Operation(name, model, effect, example, **traits)
        return model

    return register


def positional(help: str, default: Any = REQUIRED, **placement: Any) -> Any:
    return _field(help, default, Placement("positional", **placement))


def option(help: str, default: Any = None, **placement: Any) -> Any:
    return _field(help, default, Placement("option", **placement))


def from_file(help: str, default: Any = None, **placement: Any) -> Any:
    return _field(help, default, Placement("file", **placement))


def placement_of(field: FieldInfo) -> Placement:
    return next((item for item in field.metadata if isinstance(item, Placement)), Placement("file"))


def _field(help: str, default: Any, placement: Placement) -> Any:
    field: Any = Field(default, description=help)
    field.metadata.append(placement)
    return field
