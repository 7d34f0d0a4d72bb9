"""A spec-kit feature: `spec.md` is a draft goal with its criteria, and `tasks.md` is that goal's work."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from central_brain.core import limits
from central_brain.exchange.frontmatter import Malformed
from central_brain.exchange.importers import notes, plain_notes, spec_lines, spec_tasks, values
from central_brain.exchange.importers.notes import Note
from central_brain.exchange.importers.records import HERE, Item, Problem, Skipped, identity, record

_UNCLEAR = re.compile(r"\[NEEDS CLARIFICATION:\s*+(?!specific question\])([^\]]{1,2000}+)\]")
_TITLE = "Feature Specification:"
_TASKS = ("tasks.md", "task.md")


def recognise(path: Path) -> bool:
    return any(map(_is_spec, notes.readable(_specs(path))))


def read(path: Path) -> Iterator[Item]:
    specs = _specs(path)
    yield from notes.convert(specs, goal)
    taken = {*specs, *map(tasks_of, specs)}
    for file in notes.files(path):
        if file not in taken:
            yield Skipped("file that is neither a spec nor its tasks", str(file))


def is_feature(file: Path) -> bool:
    """Whether a file that was met among other Markdown is one of a repository's specs."""
    is_placed = file.name == "spec.md" and file.parent.parent.name == "specs"
    return is_placed and any(map(_is_spec, notes.readable([file])))


def tasks_of(spec: Path) -> Path | None:
    beside = (spec.with_name(name) for name in _TASKS if spec.name == "spec.md")
    return next(filter(os.path.isfile, beside), None)


def part(goal: str, name: str) -> str:
    """The UUID of a goal's criterion, question or unit of work."""
    return identity("spec-kit", goal, name)


def goal(note: Note) -> Iterator[Item]:
    title = note.title.removeprefix(_TITLE).strip() or note.title
    if title == "[FEATURE NAME]":
        yield Skipped("spec that is still the template", str(note.path))
        return
    lines, repeats = spec_lines.find(note.outline)
    if not 0 < len(lines) <= limits.CRITERIA:
        raise Malformed(1, f"a spec needs from 1 to {limits.CRITERIA} lines such as `- **FR-001**: ...`.")
    branch, created, wish = (_field(note, name) for name in ("Feature Branch", "Created", "Input"))
    branch = None if (branch or "").startswith("[") else branch
    try:
        exact = values.time(created)
    except ValueError:  # The template's placeholder, or a date with a remark.
        exact = None
    by_heading = identity("spec-kit", title, *((branch, exact) if branch else (lines[0].name, lines[0].text)))
    # Two features of one repository may have the same title, branch and date.
    uuid = part(by_heading, f"folder {note.path.parent.name}")
    tasks_file = tasks_of(note.path)
    work = list(
        notes.convert(filter(None, [tasks_file]), partial(_work, uuid, {line.name for line in lines}))
    )
    beside = note.path.parent.parent.glob("*/spec.md") if note.path.parent.parent.name == "specs" else ()
    yield record(
        "goals",
        uuid=uuid,
        project=HERE,
        title=title,
        objective=wish and wish.removeprefix("User description:").strip(' "'),
        created_at=exact or values.day_in(created or ""),
        # These recognise the spec after it is reworded or moved.
        aliases=[*filter(None, [branch]), note.path.as_uri()],
        by_heading=by_heading,
        criteria=[line.text for line in lines],
        other_specs=[file.as_uri() for file in beside if file != note.path],
        lists_work=bool(tasks_file) and not any(isinstance(item, Problem) for item in work),
    )
    yield record("goal_projects", goal=uuid, project=HERE)
    seen: Counter[str] = Counter()
    for number, line in enumerate(lines, 1):
        seen[line.name] += 1
        named = _part(uuid, f"{line.name}:{seen[line.name]}")
        yield record(
            "requirements", type="criterion", removed=False, label=f"C{number}", text=line.text, **named
        )
    for number, text in enumerate(dict.fromkeys(_UNCLEAR.findall(note.outline.prose)), 1):
        yield record("questions", label=f"Q{number}", text=text, **_part(uuid, text))
    yield from work
    yield from [Skipped("line that repeats a requirement's id", str(note.path))] * repeats
    for heading in note.outline.headings:
        if heading.level == 2 and not any(heading.start <= line.start < heading.end for line in lines):
            yield Skipped("section of a spec with no requirement", str(note.path))
    yield plain_notes.withdrawal(plain_notes.earlier_uuid(note), "a goal", note)


def _work(goal: str, criteria: set[str], note: Note) -> Iterator[Item]:
    tasks, loose = spec_tasks.find(note.outline)
    if not tasks:
        raise Malformed(1, "this lists no tasks, such as `- [ ] T001 ...`.")
    for task in tasks:
        yield record(
            "work",
            project=HERE,
            title=task.title,
            details=task.details or None,
            status="done" if task.is_done else None,
            aliases=[task.id] if task.id else None,
            tags=task.tags or None,
            **_part(goal, task.name),
        )
        for name in sorted(criteria.intersection(re.findall(spec_lines.ID, f"{task.title} {task.details}"))):
            yield record("work_serves", work=part(goal, task.name), requirement=part(goal, f"{name}:1"))
    for task, other in spec_tasks.dependencies(tasks):
        if other:
            yield record("work_dependencies", work=part(goal, task.name), depends_on=part(goal, other.name))
        else:
            yield Skipped("link to an absent record", str(note.path))
    yield from [Skipped("checkbox that belongs to no task", str(note.path))] * loose
    yield plain_notes.withdrawal(plain_notes.earlier_uuid(note), "a goal's work", note)


def _specs(path: Path) -> list[Path]:
    if os.path.isdir(path):
        return sorted([*path.glob("spec.md"), *(path.glob("*/spec.md") if path.name == "specs" else ())])
    return list(notes.files(path.with_name("spec.md") if path.name in _TASKS else path))


def _is_spec(note: Note) -> bool:
    """A plan or a review may have a table of the same ids."""
    lines = spec_lines.find(note.outline)[0] if re.search(spec_lines.ID, note.body) else []
    is_named = note.path.stem.lower().endswith("spec") or note.title.startswith(_TITLE)
    return any(is_named or line.is_usual for line in lines)


def _part(goal: str, name: str) -> dict[str, str]:
    return {"uuid": part(goal, name), "part": name, "goal": goal}


def _field(note: Note, name: str) -> str | None:
    return values.text(note.outline.fields.get(name.lower(), "").strip(" `"))
