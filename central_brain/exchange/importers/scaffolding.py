"""The files that a tool writes for its own use, which say nothing of the project."""

import json
import re
from contextlib import suppress
from pathlib import Path

from central_brain.exchange import frontmatter
from central_brain.exchange.frontmatter import Malformed
from central_brain.exchange.importers import adr, agent_rules, backlog_tasks
from central_brain.exchange.importers.notes import Note

WHY = "a tool's own scaffolding"

_FOLDERS = {
    ".claude": ("agents", "commands", "plugins", "skills"),
    ".cursor": ("commands",),
    ".specify": ("templates",),
}
# Taskmaster and spec-kit install these. The words tell them from a person's rule of the same name.
_INSTALLED_RULES = {
    "cursor_rules": r"maintaining \w+ rules",
    "self_improve": r"improving \w+ rules",
    "dev_workflow": r"task.?master",
    "taskmaster": r"task.?master",
    "specify-rules": r"auto-generated",
}
_OBSIDIAN_SETTINGS = {"templates.json": "folder", "plugins/templater-obsidian/data.json": "templates_folder"}


def folders(root: Path) -> list[Path]:
    """Those below `root` that hold a tool's prompts or templates."""
    found = [root / name for name in _FOLDERS.get(root.name, ())]
    for file, key in _OBSIDIAN_SETTINGS.items():
        # A vault need not have either setting.
        with suppress(OSError, ValueError, Malformed):
            settings = json.loads(frontmatter.read(root / ".obsidian" / file))
            if isinstance(settings, dict) and (name := str(settings.get(key) or "").strip("/")):
                found.append(root / name)
    return found


def includes(note: Note) -> bool:
    name, folder = note.path.stem.lower(), note.path.parent
    if agent_rules.is_rule(note.path):
        words = _INSTALLED_RULES.get(name)
        return name == "readme" or bool(words and re.search(f"(?i){words}", note.content[:400]))
    if adr.is_folder(folder):
        return (
            re.fullmatch(r"readme|index|toc|[\W\d_x]*(adr[-_])?template([-_](bare|minimal))*", name)
            is not None
        )
    if name == "readme":
        return backlog_tasks.root_of(note.path) is not None
    return (name == "memory" and _is_index(note)) or "excalidraw-plugin" in note.fields


def _is_index(note: Note) -> bool:
    """Claude Code's MEMORY.md lists the other files, but in older folders it is the memory itself."""
    lines = [block for block in note.outline.blocks if block.kind != "heading"]
    return bool(lines) and all(re.match(r"[^\w\[]*+\[.{0,300}\]\([^)]+\.md\)", block.text) for block in lines)
