"""The rule files of Cursor and Claude Code. One with globs is tied to those files."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from central_brain.exchange.importers import plain_notes, values
from central_brain.exchange.importers.notes import RULE_HOSTS, Note
from central_brain.exchange.importers.records import Item, Skipped, identity
from central_brain.ledger.rules import ties


def is_rule(path: Path) -> bool:
    return path.suffix.lower() == ".mdc" or _host_folder(path) is not None


def read(note: Note) -> Iterator[Item]:
    if note.is_blank:
        yield from plain_notes.left_out(note, "empty note")
        return
    written = values.globs(note.fields.get("paths") or note.fields.get("globs"))
    host = _host_folder(note.path)
    # Cursor ignores the globs of a rule that always applies, and loads one with neither only on request.
    is_always = (note.get("alwaysapply") or "").lower() in ("true", "yes") or (
        host is not None and host.name == ".claude" and not written
    )
    used, globs = {"alwaysapply"}, []
    for glob in () if is_always else (each.strip("\"' ") for each in written):
        if glob.startswith("!") or not ties.is_quick(glob):
            yield Skipped("glob that excludes files, or has too many stars", str(note.path))
        else:
            globs.append(glob)
    if len(globs) == len(written):
        used |= {"paths", "globs"}
    if host and (folder := _below_root(host.parent)):
        globs = [_inside(folder, glob) for glob in (["**"] if is_always else globs)]
    created = yield from plain_notes.date(note, ("created", "date"), used)
    title, description = note.title, note.get("description")
    if title == note.path.stem and description and len(description) <= 120:
        title = " ".join(description.split())
        used.add("description")
    text = plain_notes.with_fields(note, used)
    category = "convention" if is_always or globs else "fact"
    yield plain_notes.entry(
        note,
        uuid=identity("rule", note.path.stem, title, re.sub(r"\s+", " ", text), category, *globs),
        category=category,
        title=title,
        text=text,
        when_paths=globs or None,
        created_at=created,
        was=plain_notes.earlier_uuid(note),
    )


def _host_folder(path: Path) -> Path | None:
    return next(
        (up.parent for up in path.parents if up.name == "rules" and up.parent.name in RULE_HOSTS), None
    )


def _below_root(folder: Path) -> str | None:
    """Where a package that has rules of its own lies in its repository."""
    root = next((up for up in (folder, *folder.parents) if os.path.exists(up / ".git")), folder)
    return None if root == folder else folder.relative_to(root).as_posix()


def _inside(folder: str, glob: str) -> str:
    glob = glob.removeprefix("./").removeprefix("/")
    if glob.startswith(f"{folder}/"):
        return glob
    return f"{folder}/{glob}" if "/" in glob or glob == "**" else f"{folder}/**/{glob}"
