"""What the Stop gate needs of `.brain.toml`, read without pydantic. `file.py` is the judge of its keys."""

from typing import Any, NamedTuple

from central_brain.core.errors import BrainError
from central_brain.goals.standing.glance import NAME, document


class Check(NamedTuple):
    name: str
    run: str
    cwd: str | None
    watch: tuple[str, ...]


class Outline(NamedTuple):
    stop: str = "block"
    checks: tuple[Check, ...] = ()


def read(data: bytes) -> Outline:
    found = document(data)[1]
    try:
        checks = tuple(map(_check, _listed(found.get("checks", []))))
        return Outline(found.get("stop", "").strip().lower() or "block", checks)
    except (AttributeError, KeyError, TypeError):
        raise BrainError("invalid_input", f"{NAME} has a value that cannot be read.", "brain check") from None


def _check(table: dict[str, Any]) -> Check:
    watch = tuple(each.strip() for each in _listed(table.get("watch") or []))
    return Check(str(table["name"]), table["run"], table.get("cwd", "").strip() or None, watch)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
