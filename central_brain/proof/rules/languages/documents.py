"""Settings that are kept as XML, JSON or TOML, in one spelling. Each reader raises ValueError on a fault."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from central_brain.core import limits
from central_brain.proof.rules.languages.interface import Essence

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_KEY_PART = r"""\.[ \t]*+(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*+"""


def shown(settings: dict[str, Any]) -> Essence:
    kept = {key: value for key, value in settings.items() if value}
    return Essence(json.dumps(kept, indent=1, sort_keys=True, default=str) if kept else "")


def toml(text: str) -> dict[str, Any]:
    import tomllib  # Most commands find the settings unchanged, and parse none.

    if re.search(f"(?:{_KEY_PART}){{{limits.NESTING}}}", text):
        raise ValueError("tomllib takes time and memory by the square of a dotted key's length.")
    return tomllib.loads(text)


def xml(text: str) -> "Element":
    """The root, with no namespaces in its tags."""
    from defusedxml import ElementTree

    try:
        root: Element = ElementTree.fromstring(text.strip())
    except ElementTree.ParseError as error:
        raise ValueError(error) from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def facts(element: "Element", prefix: str = "", skipped: str = "(?!)") -> Iterator[str]:
    """A line for each attribute and text below the element. Names that match `skipped` are left out."""
    path = f"{prefix}/{element.tag}" if prefix else element.tag
    given = sorted(each for each in element.attrib.items() if not re.fullmatch(skipped, each[0]))
    path += "".join(f"[{name}={value}]" for name, value in given)
    if not len(element):
        yield f"{path} = {' '.join((element.text or '').split())}".removesuffix(" = ")
    for child in element:
        if not re.fullmatch(skipped, child.tag):
            yield from facts(child, path, skipped)


def in_any_order(fixed: Iterable[str], kept: Iterable[str] = ()) -> Essence:
    return Essence("\n".join(sorted(fixed)), frozenset(kept))
