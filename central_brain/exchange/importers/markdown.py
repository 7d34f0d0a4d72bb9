"""Any folder of Markdown. Each file is read as the kind that it is, and otherwise as a plain note."""

from collections.abc import Iterator
from pathlib import Path

from central_brain.exchange.importers import (
    adr,
    agent_rules,
    backlog_tasks,
    notes,
    plain_notes,
    scaffolding,
    spec_kit,
)
from central_brain.exchange.importers.notes import Note
from central_brain.exchange.importers.records import Item, Skipped


def recognise(path: Path) -> bool:
    return any(notes.files(path))


def read(path: Path) -> Iterator[Item]:
    # Tasks and decisions refer to each other, so they are read together at the end.
    tasks: list[Note] = []
    decisions: list[Note] = []
    unentered: list[Path] = []
    templates = scaffolding.folders(path)
    files = list(notes.files(path, unentered=unentered))
    specs = [file for file in files if spec_kit.is_feature(file)]
    of_specs = {*specs, *map(spec_kit.tasks_of, specs)}

    def sort(note: Note) -> Iterator[Item]:
        if note.path != path and scaffolding.includes(note):
            yield from plain_notes.left_out(note, scaffolding.WHY)
        elif agent_rules.is_rule(note.path):
            yield from agent_rules.read(note)
        elif backlog_tasks.is_task(note):
            tasks.append(note)
        elif adr.is_record(note):
            decisions.append(note)
        else:
            yield from plain_notes.read(note)

    for file in files:
        if any(map(file.is_relative_to, templates)):
            # A template's header is often not YAML until it is filled in.
            yield Skipped(scaffolding.WHY, str(file))
            for note in notes.readable([file]):
                yield plain_notes.withdrawal(plain_notes.earlier_uuid(note), scaffolding.WHY, note)
        elif file not in of_specs:
            yield from notes.convert([file], sort)
    yield from adr.read(decisions)
    yield from backlog_tasks.read(tasks)
    yield from notes.convert(specs, spec_kit.goal)
    yield from (Skipped("hidden or installed folder", str(folder)) for folder in unentered)
