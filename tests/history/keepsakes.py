"""A small Claude Code conversation on disk, for the tests of restore, health and backup."""

import json
import shutil
from pathlib import Path

from tests.support import write

ID = "11111111-aaaa-4aaa-8aaa-000000000001"
FOLDER = "-work-shop"


def row(text, session=ID):
    message = {"role": "user", "content": text}
    fields = {"uuid": f"u-{len(text)}-{text[:3]}", "sessionId": session, "cwd": "/work/shop"}
    return (
        json.dumps({"type": "user", **fields, "timestamp": "2026-01-05T10:00:00Z", "message": message}) + "\n"
    )


def converse(home, session=ID):
    """Returns the path of the transcript."""
    folder = home / ".claude/projects" / FOLDER
    files = {
        f"{session}.jsonl": row("Why is the limiter slow?", session) + row("The word is quokka.", session),
        f"{session}/subagents/agent-a1.jsonl": row("Look at the limiter.", session),
        f"{session}/tool-results/b1.txt": "Output with no final newline",
    }
    write(folder, files)
    return folder / f"{session}.jsonl"


def append(path, text):
    with path.open("a") as file:
        file.write(text)


def delete(transcript):
    transcript.unlink()
    shutil.rmtree(transcript.with_suffix(""))


def archived(home):
    (path,) = home.glob(f".central-brain/archive/**/{ID}.jsonl")
    return path


def corrupt(path):
    path.write_bytes(path.read_bytes().replace(b"limiter", b"LIMITER"))


def tree(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}
