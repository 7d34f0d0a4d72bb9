"""Reading arguments as people and agents really send them, guided by each field's declared type."""

import json
import re
from collections.abc import Mapping
from functools import partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    WrapValidator,
    model_validator,
)
from pydantic.fields import FieldInfo

from central_brain.core import limits, refs
from central_brain.core.errors import BrainError
from central_brain.core.masking import mask

Location = tuple[int | str, ...]

LABELLED = "CRQ"
"""The letters of what is labelled within a goal."""

_TAKES_COMMAS = object()
# The words that stand for the caller's own in a `next` or `fix` command.
_PLACEHOLDERS = ("ANSWER", "CLAIM", "COMMAND", "NOTE", "OUTPUT", "REASON", "TEXT", "TITLE")
_SHOWN_PROBLEMS = 25
_SPELLINGS = {
    "behavior": "behaviour",
    "honored": "honoured",
    "review:behavior": "review:behaviour",
    "claude-code": "claude",
    "knowledge": "entry",
}
_EXPECTED = {
    "string_type": "text (in YAML, put it in quotes)",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "list": "a list",
    "model": "a mapping of keys to values",
    "dict": "a mapping of keys to values",
}


def _fold(word: str) -> str:
    folded = word.strip().lower()
    return _SPELLINGS.get(folded, folded)


def _text(value: str) -> str:
    if not value.strip():
        raise ValueError("cannot be blank")
    if value.strip() in _PLACEHOLDERS:
        raise ValueError(f"is the placeholder {value.strip()}; put your own words in its place")
    return value.strip()


def _exact(value: str) -> str:
    """A space at the end of a pattern counts. The line break that ends a YAML block does not."""
    _text(value)
    return value.strip("\r\n")


def _tag(value: str) -> str:
    # A secret is no longer recognised once its case is gone.
    if mask(value)[1]:
        raise ValueError("cannot hold a secret")
    return _text(value.strip().lstrip("#")).lower()


def _ref(letters: str, value: Any) -> refs.Ref | None:
    text = str(value).strip()
    if (parts := refs.parts(text)) and parts[0] not in letters:
        wanted = " or ".join(f"{letter}-" for letter in letters)
        raise ValueError(f"takes a ref that begins {wanted}, not the {refs.NOUNS[parts[0]]} {text}")
    return refs.Ref(text, letters) if parts or refs.is_uuid(text) else None


def _id(letter: str, value: Any, as_number: ValidatorFunctionWrapHandler) -> Any:
    """A ref stays in the number's place until dispatch has looked it up."""
    return _ref(letter, value) or as_number(_number_of(letter, value))


def _number_of(letter: str, value: Any) -> int:
    found = re.fullmatch(rf"(?ai){letter}?(\d{{1,19}})", str(value).strip())
    if not found or int(found[1]) >= 2**63:
        raise ValueError(f"must be a ref or an id like {letter}1, not {_shown(value)}")
    return int(found[1])


def _label(value: str) -> str:
    if ref := _ref(LABELLED, value):
        return ref
    folded = _fold(value)
    if folded in ("review:behaviour", "review:coverage"):
        return folded
    found = re.fullmatch(r"(?a)([crq])(\d{1,9})", folded)
    if not found:
        raise ValueError(f"must be an id like C1, R1, Q1 or review:behaviour, or a ref, not {_shown(value)}")
    return f"{found[1].upper()}{int(found[2])}"


def _labels(value: str) -> str:
    labels = dict.fromkeys(map(_label, value.split(",")))
    text = ",".join(labels)
    return refs.Ref(text, LABELLED) if any(isinstance(each, refs.Ref) for each in labels) else text


def _seconds(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    found = re.fullmatch(r"(?a)(\d{1,12}(?:\.\d+)?) ?([smh]?)", value.strip().lower())
    if not found:
        raise ValueError(f"must be seconds or a duration like 90s, 5m or 1h, not {_shown(value)}")
    return float(found[1]) * {"m": 60, "h": 3600}.get(found[2], 1)


_AS_STRING = WithJsonSchema({"type": "string"})

Text = Annotated[str, AfterValidator(_text)]
ExactText = Annotated[str, AfterValidator(_exact)]
Tag = Annotated[str, AfterValidator(_tag), _TAKES_COMMAS]
Label = Annotated[str, AfterValidator(_label), _TAKES_COMMAS]
Labels = Annotated[str, AfterValidator(_labels)]
"""One label, or several with commas between."""
GoalId = Annotated[int, WrapValidator(partial(_id, "G")), _AS_STRING, _TAKES_COMMAS]
WorkId = Annotated[int, WrapValidator(partial(_id, "W")), _AS_STRING, _TAKES_COMMAS]
EntryId = Annotated[int, WrapValidator(partial(_id, "K")), _AS_STRING, _TAKES_COMMAS]
FailureId = Annotated[int, WrapValidator(partial(_id, "F")), _AS_STRING, _TAKES_COMMAS]
ProposalId = Annotated[int, WrapValidator(partial(_id, "P")), _AS_STRING, _TAKES_COMMAS]
Count = Annotated[int, Field(ge=0, le=2**31)]
Seconds = Annotated[float, Field(gt=0, le=2**31), BeforeValidator(_seconds)]


def _key(attribute: str) -> str:
    """A caller gives `global` for the attribute `global_`."""
    return attribute.removesuffix("_")


class Input(BaseModel):
    # No docstring: pydantic would give it to every nested part as its description.
    model_config = ConfigDict(extra="forbid", defer_build=True, allow_inf_nan=False, alias_generator=_key)

    @classmethod
    def fields_by_key(cls) -> dict[str, FieldInfo]:
        return {_key(name): field for name, field in cls.model_fields.items()}

    @model_validator(mode="before")
    @classmethod
    def _read_as_declared(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            return given
        fields, result = cls.fields_by_key(), {}
        for key, value in given.items():
            name = key if _SPELLINGS.get(key) in given else _SPELLINGS.get(key, key)
            if name not in fields:
                result[key] = value
            elif value is not None and not _is_blank_option(fields[name], value):
                result[name] = _normalise(fields[name].annotation, value)
        return result


class Invalid(BrainError):
    """`where` is the place of the first problem."""

    def __init__(self, message: str, where: Location) -> None:
        super().__init__("invalid_input", message)
        self.where = where


_Model = TypeVar("_Model", bound=Input)


def validate(model: type[_Model], arguments: Any) -> _Model:
    """The arguments as the model, or one error that names every problem."""
    problems = _screen(arguments, ())
    try:
        valid = model.model_validate(arguments)
    except ValidationError as error:
        unstorable = {where for where, _ in problems}
        details = [detail for detail in error.errors(include_url=False) if detail["loc"] not in unstorable]
        raise _refusal(model, problems, details) from None
    # Strings that held JSON have been opened by now, so their contents are screened too.
    if problems := problems or _screen(valid, ()):
        raise _refusal(model, problems, [])
    return valid


def _is_blank_option(field: FieldInfo, value: Any) -> bool:
    """Agents send blank text for an optional text that they mean to leave out. A blank id stays an error."""
    return (
        field.default is None
        and _bare(field.annotation)[0] is str
        and isinstance(value, str)
        and not value.strip()
    )


def _bare(annotation: Any) -> tuple[Any, bool]:
    """The type without `Annotated` and `| None`, and whether a list of it takes commas."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        inner, commas = _bare(parts[0])
        return inner, commas or _TAKES_COMMAS in parts
    if origin in (Union, UnionType) and len(parts) == 2 and NoneType in parts:
        return _bare(next(part for part in parts if part is not NoneType))
    return annotation, False


def _is_part(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Input)


def _normalise(annotation: Any, value: Any) -> Any:
    """The value in the shape that the annotation asks for. What does not fit is left for pydantic to name."""
    kind, _ = _bare(annotation)
    if kind is str:
        return _as_text(value)
    if get_origin(kind) is list:
        return _as_list(get_args(kind)[0], value)
    if get_origin(kind) is Literal and isinstance(value, str):
        return next((choice for choice in get_args(kind) if _fold(str(choice)) == _fold(value)), value)
    if _is_part(kind):
        return _as_part(kind, _opened(value, "{"))
    if kind in (int, float) and isinstance(value, bool):
        return _as_text(value)
    if kind is bool and isinstance(value, str):
        return value.strip()
    return value


def _as_text(value: Any) -> Any:
    if isinstance(value, bool | int | float):
        return json.dumps(value)
    if isinstance(value, Mapping) and len(value) == 1:
        # YAML reads the line `- Fix: cache` as a mapping.
        [(key, rest)] = value.items()
        if not isinstance(rest, Mapping | list | tuple):
            return f"{key}:" if rest is None else f"{key}: {_as_text(rest)}"
    return value


def _as_list(item_type: Any, value: Any) -> list[Any]:
    value = _opened(value, "[")
    items = list(value) if isinstance(value, list | tuple) else [value]
    if _bare(item_type)[1]:
        items = [piece for item in items for piece in _split(item)]
    return [_normalise(item_type, item) for item in items if item is not None]


def _split(item: Any) -> list[Any]:
    item = _opened(item, "[")
    if isinstance(item, str):
        return [piece for piece in item.split(",") if piece.strip()] or [item]
    return item if isinstance(item, list) else [item]


def _as_part(part: type[Input], value: Any) -> Any:
    """Bare text fills the first field. A lone key with a space in it is such text, not a misspelt key."""
    if isinstance(value, Mapping) and not (len(value) == 1 and " " in str(next(iter(value)))):
        return value
    text = _as_text(value)
    return {next(iter(part.model_fields)): text} if isinstance(text, str) else value


def _opened(value: Any, bracket: str) -> Any:
    """The JSON list or object inside a string, if that is what it holds."""
    if not isinstance(value, str) or not value.lstrip().startswith(bracket):
        return value
    try:
        opened = json.loads(value, parse_float=str, parse_int=str)
    except (ValueError, RecursionError):
        return value
    _screen(opened, ())
    return opened


def _screen(value: Any, where: Location) -> list[tuple[Location, str]]:
    """Raise at the first limit that is passed. Return the places of text that cannot be stored."""
    if isinstance(value, str):
        return _screen_text(value, where)
    children: Any
    if isinstance(value, Mapping | Input):
        children = dict(value).items()
    elif isinstance(value, list | tuple):
        children = enumerate(value)
        if where[-1:] == ("criteria",) and len(value) > limits.CRITERIA:
            raise _too_large(where, f"has {len(value)} items; the limit is {limits.CRITERIA}")
    elif isinstance(value, int) and value.bit_length() > 1024:
        raise _too_large(where, "is too large a number")
    else:
        return []
    if len(where) >= limits.NESTING:
        raise _too_large(where[:1], f"is nested deeper than the limit of {limits.NESTING}")
    return [problem for key, child in children for problem in _screen(child, (*where, key))]


def _screen_text(text: str, where: Location) -> list[tuple[Location, str]]:
    size = len(text.encode("utf-8", "surrogatepass"))
    if size > limits.TEXT_BYTES:
        raise _too_large(where, f"is {size:,} bytes; the limit for a text is {limits.TEXT_BYTES // 1024} KiB")
    if "\0" in text:
        return [(where, "contains a NUL character")]
    if not text.isascii() and re.search(r"[\ud800-\udfff]", text):
        return [(where, "contains bytes that are not UTF-8 text")]
    return []


def _too_large(where: Location, problem: str) -> BrainError:
    return BrainError("too_large", f"{_place(where)} {problem}.")


def _refusal(model: type[Input], problems: list[tuple[Location, str]], details: list[Any]) -> BrainError:
    named = problems + [(detail["loc"], _explain(model, detail)) for detail in details[:_SHOWN_PROBLEMS]]
    sentences = [f"{_place(where)} {problem}." for where, problem in named[:_SHOWN_PROBLEMS]]
    if more := len(problems) + len(details) - len(sentences):
        sentences.append(f"There are {more} more problems.")
    return Invalid(" ".join(sentences), named[0][0])


def _explain(model: type[Input], detail: Any) -> str:
    kind, given = detail["type"], detail["input"]
    if kind == "missing":
        return "is required"
    if kind == "string_unicode":
        return "has a key or value that is not UTF-8 text"
    if kind == "extra_forbidden":
        return _unknown_key(model, detail["loc"])
    if kind == "value_error":
        return str(detail["ctx"]["error"]).rstrip(".")
    if expected := _EXPECTED.get(kind) or _EXPECTED.get(kind.split("_")[0]):
        return f"must be {expected}, not {_shown(given)}"
    if detail["msg"].startswith("Input should"):
        return f"must{detail['msg'].removeprefix('Input should')}, not {_shown(given)}"
    return f"is not valid: {detail['msg']}"


def _unknown_key(model: Any, where: Location) -> str:
    from difflib import get_close_matches

    for step in where[:-1]:
        if isinstance(step, int):
            model = _bare(get_args(model)[0])[0]
        elif _is_part(model):
            model = _bare(model.fields_by_key()[step].annotation)[0]
    known = list(model.fields_by_key()) if _is_part(model) else []
    key = str(where[-1])[:100]
    if _SPELLINGS.get(key) in known:
        return f"repeats `{_SPELLINGS[key]}`"
    if nearest := get_close_matches(_fold(key), known, 1):
        return f"is not a known key; the nearest is `{nearest[0]}`"
    return f"is not a known key; the keys are: {', '.join(known) or 'none'}"


def _place(where: Location) -> str:
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{_short(str(step))}" for step in where)
    return f"`{path.removeprefix('.')}`" if where else "The input"


def _shown(value: Any) -> str:
    if isinstance(value, Mapping):
        return "a mapping"
    if isinstance(value, list | tuple):
        return "a list"
    return repr(_short(value)) if isinstance(value, str) else _short(str(value))


def _short(text: str) -> str:
    """Masked before it is cut, since half a secret would not be recognised."""
    safe = mask(text)[0]
    return safe if len(safe) <= 60 else safe[:60] + "..."
