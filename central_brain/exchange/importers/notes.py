"""Finding and reading the Markdown files that several formats are made of."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from central_brain.exchange import frontmatter
from central_brain.exchange.frontmatter import Malformed
from central_brain.exchange.importers import values
from central_brain.exchange.importers.outline import Outline, without_comments
from central_brain.exchange.importers.records import Item, Problem

RULE_HOSTS = (".claude", ".cursor")
"""The hidden folders that have an agent's `rules`."""


@dataclass(frozen=True)
class Note:
    path: Path
    fields: frontmatter.Header
    body: str
    content: str

    def get(self, *keys: str) -> str | None:
        """The first of these fields that is set."""
        return next(filter(None, (values.text(self.fields.get(key)) for key in keys)), None)

    def time(self, key: str) -> str | None:
        try:
            return values.time(self.fields.get(key))
        except ValueError as error:
            raise self.fault(key, str(error)) from None

    def fault(self, key: str, message: str) -> Malformed:
        return frontmatter.fault(self.content, key, message)

    @property
    def title(self) -> str:
        heading = re.match(r"#[ \t\xa0]+(.+)", self.body)
        return " ".join(
            (self.get("title", "name") or (heading and heading[1].strip()) or self.path.stem).split()
        )

    @cached_property
    def outline(self) -> Outline:
        return Outline(self.body)

    @property
    def is_blank(self) -> bool:
        """Whether it has nothing below a title, apart from comments."""
        return not re.sub(r"\A\s*#[ \t].*", "", without_comments(self.body)).strip()


def is_markdown(path: Path) -> bool:
    return path.suffix.lower() in (".md", ".markdown", ".mdc") and not path.name.startswith(".")


def files(path: Path, *, deep: bool = True, unentered: list[Path] | None = None) -> Iterator[Path]:
    """The Markdown files at `path`, in order. Each folder that is passed over is added to `unentered`."""
    if os.path.isfile(path) and is_markdown(path):
        yield path
    unlisted: list[OSError] = []
    for folder, folders, names in os.walk(path, onerror=unlisted.append):
        only_rules = os.path.basename(folder) in RULE_HOSTS and Path(folder) != path
        entered = [name for name in folders if deep and (name == "rules" if only_rules else _has_notes(name))]
        if unentered is not None:
            unentered += [Path(folder, name) for name in sorted({*folders} - {*entered, ".git", ".obsidian"})]
        folders[:] = sorted(entered)
        yield from filter(is_markdown, (Path(folder, name) for name in sorted(names)))
    # Loading a folder that could not be listed names it as a problem.
    yield from (Path(error.filename) for error in unlisted if isinstance(error, PermissionError))


def _has_notes(folder: str) -> bool:
    """Other hidden folders hold settings and deleted notes."""
    return folder in (*RULE_HOSTS, ".backlog") or (folder[0] != "." and folder != "node_modules")


def load(path: Path) -> Note:
    try:
        if path.exists() and not path.is_file() and not path.is_dir():
            raise Malformed(1, "this is not a regular file.")
        data = frontmatter.read(path)
    except OSError as error:
        raise Malformed(1, f"this cannot be read: {error.strerror}.") from None
    fields, body = frontmatter.parse(data, foreign=True)
    lowered = {key.lower(): value for key, value in fields.items()}
    return Note(path, lowered, re.sub(r"\A\s*\n", "", body).rstrip(), frontmatter.decode(data))


def readable(paths: Iterable[Path]) -> Iterator[Note]:
    """For a first look. `convert` is what reports the files that cannot be read."""
    for path in paths:
        try:
            yield load(path)
        except Malformed:
            continue


def convert(paths: Iterable[Path], reader: Callable[[Note], Iterable[Item]]) -> Iterator[Item]:
    """All of each file's records, or one problem in their place."""
    for path in paths:
        try:
            yield from list(reader(load(path)))
        except Malformed as error:
            yield Problem(str(path), error.line, error.message)
