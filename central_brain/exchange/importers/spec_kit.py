"""A spec-kit `spec.md`: a draft goal with its requirements and success criteria as criteria."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from central_brain.core import limits
from central_brain.exchange.frontmatter import Malformed
from central_brain.exchange.importers import notes, values
from central_brain.exchange.importers.notes import Note
from central_brain.exchange.importers.records import HERE, Item, identity, record

_CRITERION = re.compile(
    r"(?m)^[ \t]*[-*+][ \t]+(?:\[[ xX]\] )?\*\*((?:N?FR|SC)-\d+\w*):?\*\*[ \t]*:?[ \t]*(\S.*"
    r"(?:\n(?![ \t]*[-*+][ \t]+(?:\[[ xX]\] )?\*\*[A-Z]+-\d)(?:[ \t]+\S|\w).*)*)"
)
_UNCLEAR = re.compile(r"\[NEEDS CLARIFICATION:\s*([^\]]+)\]")


def recognise(path: Path) -> bool:
    return any(_CRITERION.search(note.body) for note in notes.readable(_files(path)))


def read(path: Path) -> Iterator[Item]:
    return notes.convert(_files(path), _goal)


def part(goal: str, name: str) -> str:
    """The UUID of a goal's criterion or question."""
    return identity("spec-kit", goal, name)


def _files(path: Path) -> list[Path]:
    if not os.path.isdir(path):
        return list(notes.files(path))
    return sorted([*path.glob("spec.md"), *(path.glob("*/spec.md") if path.name == "specs" else ())])


def _goal(note: Note) -> Iterator[Item]:
    body = re.sub(r"(?s)<!--.*?(?:-->|\Z)", "", note.body)
    criteria = [(name, " ".join(text.split())) for name, text in _CRITERION.findall(body)]
    if not 0 < len(criteria) <= limits.CRITERIA:
        raise Malformed(1, f"a spec needs from 1 to {limits.CRITERIA} lines such as `- **FR-001**: ...`.")
    title = note.title.removeprefix("Feature Specification:").strip() or note.title
    branch, created, wish = (_field(body, name) for name in ("Feature Branch", "Created", "Input"))
    try:
        created = values.time(created)
    except ValueError:  # The template's placeholder.
        created = None
    branch = None if (branch or "").startswith("[") else branch
    goal = identity("spec-kit", title, *((branch, created) if branch else criteria[0]))
    yield record(
        "goals",
        uuid=goal,
        project=HERE,
        title=title,
        objective=wish and wish.removeprefix("User description:").strip(' "'),
        created_at=created,
        # These two recognise the spec after it is reworded.
        aliases=[*filter(None, [branch]), note.path.as_uri()],
        criteria=[text for _, text in criteria],
    )
    yield record("goal_projects", goal=goal, project=HERE)
    seen: list[str] = []
    for number, (name, text) in enumerate(criteria, 1):
        seen.append(name)
        line = _part(goal, f"{name}:{seen.count(name)}", f"C{number}", text)
        yield record("requirements", type="criterion", removed=False, **line)
    for number, text in enumerate(dict.fromkeys(_UNCLEAR.findall(body)), 1):
        yield record("questions", **_part(goal, text, f"Q{number}", text))


def _part(goal: str, name: str, label: str, text: str) -> dict[str, str]:
    return {"uuid": part(goal, name), "part": name, "goal": goal, "label": label, "text": text}


def _field(body: str, name: str) -> str | None:
    found = re.search(rf"(?m)^\*\*{name}:?\*\*:?(.*)", body)
    return values.text(found[1].strip(" `")) if found else None
