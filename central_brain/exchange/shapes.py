"""The shapes of the documents inside records. Their readers trust them, so an import must not."""

import base64
import json
import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from types import UnionType
from typing import Annotated, Any, NotRequired, Union, get_args, get_origin, get_type_hints, is_typeddict

from pydantic import Field, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from central_brain.goals.rules.state import Ending, LostTests, Rehearsal, StandingFile
from central_brain.ledger import edits, portable
from central_brain.ledger.rows import Row
from central_brain.ledger.rules.proposal_change import WaiverFields
from central_brain.memory.proposals import queue
from central_brain.proof.guards.selection import Plan
from central_brain.proof.rules.guards.files import Role
from central_brain.proof.rules.rehearsed import RedRun

_LONGEST_MANIFEST = 64 * 1024 * 1024
_BASELINE_DIGEST = re.compile(r"[0-9a-f]{64}")
_Hash = Annotated[str, Field(pattern=r"^[0-9a-f]{7,64}$")]


class _Guarded(TypedDict):
    role: Role
    versions: Annotated[list[_Hash | None], Field(min_length=1)]
    listed: bool
    loose: NotRequired[bool]
    hidden: NotRequired[list[str]]


class _Start(TypedDict):
    head: _Hash | None
    branch: str
    tips: list[_Hash]


class _Baseline(TypedDict):
    plans: list[object]
    files: dict[str, _Guarded]
    start: _Start
    commit: NotRequired[_Hash]
    outputs: NotRequired[list[str]]
    runs: NotRequired[dict[str, list[Annotated[list[int | bool], Field(min_length=4, max_length=4)]]]]


class _Before(TypedDict):
    commit: _Hash | None
    branch: str | None
    kept: _Hash | None
    uncommitted: bool
    problem: str | None
    head: _Hash | None
    tips: list[_Hash]
    shared: list[_Hash]


def _for_pydantic(kind: Any) -> Any:
    """Before Python 3.12, pydantic takes only the TypedDict of typing_extensions, which hooks do not load."""
    if is_typeddict(kind):
        fields = {key: _for_pydantic(each) for key, each in get_type_hints(kind).items()}
        optional = {key: NotRequired[fields[key]] for key in kind.__optional_keys__}
        return TypedDict(kind.__name__, fields | optional)  # type: ignore[operator]
    origin, inner = get_origin(kind), get_args(kind)
    if origin is UnionType:
        origin = Union
    return origin[tuple(map(_for_pydantic, inner))] if origin in (list, Union) else kind


def _shaped(key: str, kind: Any) -> Callable[[Row], bool]:
    adapter: TypeAdapter[object] = TypeAdapter(_for_pydantic(kind))
    return lambda row: row[key] is None or bool(adapter.validate_python(row[key], strict=True))


_BASELINE = TypeAdapter(_Baseline)
_PLANS: TypeAdapter[object] = TypeAdapter(_for_pydantic(list[Plan]))
_WAIVER: TypeAdapter[object] = TypeAdapter(_for_pydantic(WaiverFields))
_EDITS = TypeAdapter(edits.Stored)
_MANIFEST = TypeAdapter(tuple[str, list[str], dict[str, _Hash], dict[str, str | None]])


def problem(table: str, row: Row) -> str | None:
    """Why a row whose columns have the right types still cannot be used."""
    for key, fits in _DOCUMENTS.get(table, {}).items():
        with suppress(ValueError, RecursionError, zlib.error):
            if fits(row):
                continue
        return f"`{key}` is not as Brain writes it"
    return None


def history(table: str, document: object) -> edits.Stored | None:
    """A record's `edits`, if they can be used. Fields that a later release added are left out."""
    try:
        stored = _EDITS.validate_python(document, strict=True)
    except ValidationError:
        return None
    fields = edits.FIELDS[table]
    stored["fields"] = {key: each for key, each in stored["fields"].items() if fields.keys() & key.split()}
    stamps: list[edits.StoredBase] = [stored["base"]]
    for names, versions in stored["fields"].items():
        latest = versions["latest"]
        stamps += latest
        wanted = {fields[name] if len(latest) > 1 else () for name in names.split() if name in fields}
        if not latest or any(set(keys) != set(each.get("values", ())) for keys in wanted for each in latest):
            return None
        if len(latest) == 1:
            latest[0].pop("values", None)
    return (
        stored
        if all(portable.is_time(each["at"]) and 0 < each["revision"] < 2**62 for each in stamps)
        else None
    )


def _is_manifest(packed: str | None) -> bool:
    if packed is not None:
        document = zlib.decompressobj().decompress(base64.b64decode(packed), _LONGEST_MANIFEST)
        _MANIFEST.validate_python(_parsed(document.decode()))
    return True


def is_baseline(digest: str) -> bool:
    return bool(_BASELINE_DIGEST.fullmatch(digest))


def _is_blob(row: Row) -> bool:
    """A baseline is named by its SHA-256. Any other blob is a file's text, which may be anything."""
    if not is_baseline(row["digest"]):
        return True
    baseline = _BASELINE.validate_python(_parsed(row["content"]), strict=True)
    _PLANS.validate_python(baseline["plans"], strict=True)
    return bool(sha256(row["content"].encode()).hexdigest() == row["digest"])


def _parsed(document: str) -> object:
    """A file name may hold bytes that are not UTF-8, as half a surrogate pair, but never a NUL."""
    if re.search(r"(?<!\\)(?:\\\\)*+\\u0000", document):
        raise ValueError("It holds a NUL.")
    return json.loads(document)


def _is_change(row: Row) -> bool:
    if "waiver" in row["change"]:
        _WAIVER.validate_python(row["change"]["waiver"], strict=True)
    return queue.is_well_formed(row["change"]) or (row["status"] == "purged" and not row["change"])


_DOCUMENTS: dict[str, dict[str, Callable[[Row], object]]] = {
    "blobs": {"content": _is_blob},
    "proposals": {"change": _is_change},
    "goals": {
        "lock_manifest": lambda row: _is_manifest(row["lock_manifest"]),
        "before": _shaped("before", _Before),
        "ending": _shaped("ending", Ending),
        "standing_file": _shaped("standing_file", StandingFile),
    },
    "evidence": {
        "manifest": lambda row: _is_manifest(row["manifest"]),
        "lost_tests": _shaped("lost_tests", LostTests),
        "rehearsal": _shaped("rehearsal", Rehearsal),
        "red_run": _shaped("red_run", RedRun),
    },
    "requirements": {
        "baseline": lambda row: not row["baseline"] or is_baseline(row["baseline"]),
        "before": _shaped("before", _Before),
    },
    "work": {
        "claimed_in": lambda row: all(isinstance(v, str | int | None) for v in row["claimed_in"].values())
    },
}
