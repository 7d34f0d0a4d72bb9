"""Outlines of masked texts, kept by their content."""

from typing import Any

from central_brain.core.masking import mask
from central_brain.proof.guards.cache import Cache
from central_brain.proof.rules.guards import files
from central_brain.proof.rules.guards.files import Role
from central_brain.proof.rules.languages.outlines import Outline, Unit

_SHORTEST = 1000
"""A shorter text is parsed faster than its outline is saved."""


def read(cache: Cache, path: str, role: Role, text: str, verbatim: bool = False) -> Outline | None:
    if not cache or len(text) < _SHORTEST:
        return files.read(path, role, text, verbatim)
    key = ("outline", path, role, verbatim, text)
    if (rows := cache.get(key)) is not None:
        return {label: _unit(fields) for label, fields in rows.items()}
    found = files.read(path, role, text, verbatim)
    if found is not None and not _shows_a_secret(found):
        cache.put(key, {label: _fields(unit) for label, unit in found.items()})
    return found


def _shows_a_secret(outline: Outline) -> bool:
    """Parsing can join the halves of one, and earlier rules may have left one in a stored text."""
    parts = (part for unit in outline.values() for part in (unit.label, unit.text, unit.code, *unit.cases))
    text = "\n\n".join(dict.fromkeys(parts))
    return mask(text)[0] != text


def _fields(unit: Unit) -> dict[str, object]:
    return unit._asdict() | {"uses": sorted(unit.uses), "cases": sorted(unit.cases)}


def _unit(fields: dict[str, Any]) -> Unit:
    return Unit(**fields)._replace(uses=frozenset(fields["uses"]), cases=frozenset(fields["cases"]))
