"""Whole hooks in a large ledger: python -m benchmarks.hooks [ENTRIES] [--keep FOLDER] [--keywords]"""

import argparse
import fcntl
import itertools
import json
import os
import subprocess
import time
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import patch
from uuid import uuid4

from benchmarks import ledgers, measure, search_speed
from central_brain.conversation import socket_client
from central_brain.ledger import driver, text_index
from central_brain.search import meaning
from central_brain.surfaces.caller import current_home

RUNS = 21


@contextmanager
def serving():
    """A running `brain serve` whose model is loaded."""
    with subprocess.Popen([measure.BRAIN, "serve"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL):
        deadline = time.monotonic() + 60
        with closing(driver.connect(current_home().ledger)) as db:
            while socket_client.ask(current_home(), db, "warm the model", [1]) is None:
                if time.monotonic() > deadline:
                    raise RuntimeError("The server never answered by meaning.")
                time.sleep(0.1)
        yield


def hook(event, fields, outputs):
    """A job that sends the next payload, in a new conversation so that nothing counts as shown."""

    def job():
        payload = {"hook_event_name": event, "session_id": str(uuid4()), "cwd": os.getcwd(), **next(fields)}
        outputs.append(measure.command([measure.BRAIN, "hook"], json.dumps(payload).encode())())

    return job


def await_captures():
    """One that was still running would slow the next B, and so flatter the hook."""
    for path in Path(current_home().path("conversations")).glob("*.start"):
        with path.open() as note:
            fcntl.flock(note, fcntl.LOCK_SH)


def time_hook(name, job, target):
    base, taken, _ = measure.medians(measure.command(measure.B), job, await_captures, runs=RUNS)
    measure.report(f"{name} (B = {base * 1000:.0f} ms)", taken / base, "B", target)


def time_injection(name, event, fields, target):
    outputs = []
    time_hook(name, hook(event, fields, outputs), target)
    injected = sum(b"<central-brain>" in output for output in outputs)
    measure.report("  runs that injected something", 100 * injected / len(outputs), "%")


def time_prompts(mode, texts, target):
    for length in (8, 30):
        prompts = ({"prompt": search_speed.opening(next(texts), length)} for _ in itertools.count())
        time_injection(f"prompt hook, {length} words, {mode}", "UserPromptSubmit", prompts, target)


def add_lessons(db, each):
    """In every project, lessons that name one of many files, and many that name the same few commands."""
    prose = ledgers.Prose(2)
    for (project,) in db.execute("SELECT id FROM projects").fetchall():
        for number in range(each):
            named = f"src/part{number % 50}/file{number}.py, `git status` and `npm run task{number}`"
            ledgers.add_entry(db, project, f"{prose(10, 30)} in {named}", category="learning")


def time_steps():
    for name, tool, given in (
        ("a file with a lesson", "Read", {"file_path": "src/part7/file7.py"}),
        ("a command with a lesson", "Bash", {"command": "cd web && CI=1 npm run task7 2>&1 | tail -5"}),
        ("a file with none", "Read", {"file_path": "src/part7/other.py"}),
        ("a command that many name", "Bash", {"command": "git status --short"}),
    ):
        fields = itertools.repeat({"tool_name": tool, "tool_input": given})
        time_injection(f"tool hook, {name}", "PostToolUse", fields, 2)


def embed(texts):
    """Real vectors for the entries that prompts are cut from, so that there is something to inject."""
    query = (
        "SELECT d.id, d.digest FROM entries e JOIN search_documents d ON d.ref_id = e.id "
        "WHERE d.kind = 'entry' AND e.project_id = 1 AND e.text = ?"
    )
    with closing(driver.connect(current_home().ledger)) as db:
        found = [row for text in texts for row in db.execute(query, (text,))]
        meaning.store(
            current_home(),
            os.environ,
            db,
            [
                (digest, meaning.load(current_home(), os.environ).document(text_index.passage(db, n)))
                for n, digest in found
            ],
        )


def prepare(folder, size, with_vectors):
    """Each step leaves a mark, so that a kept folder is filled only once."""
    built, embedded = folder / f"{size}-entries", folder / "embedded"
    if with_vectors and not embedded.exists():
        # Against an empty ledger, since installing the model embeds every entry.
        with patch.dict(os.environ, BRAIN_DB=str(folder / "empty.db")):
            ledgers.install_model()
    if not built.exists():
        if os.path.exists(current_home().ledger):
            raise SystemExit(f"{folder} holds another ledger, or an unfinished one. Name an empty folder.")
        ledgers.build(folder, size * 9 // 10, goals=5000, add_more=lambda db: add_lessons(db, size // 500))
        built.touch()
    if with_vectors and not embedded.exists():
        embed(search_speed.stored_texts())
        ledgers.add_vectors()
        embedded.touch()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("size", nargs="?", type=int, default=100_000, metavar="ENTRIES")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="build the ledger there, or reuse it")
    parser.add_argument("--keywords", action="store_true", help="leave out the prompts by meaning")
    options = parser.parse_args()
    size = options.size
    with measure.scratch(options.keep) as folder:
        prepare(folder, size, not options.keywords)
        os.chdir(folder / "project-0")
        texts = itertools.cycle(search_speed.stored_texts())
        print(f"{size:,} entries")
        time_injection("session-start hook", "SessionStart", itertools.repeat({"source": "startup"}), 2)
        time_prompts("keywords", texts, 2)
        time_steps()
        if not options.keywords:
            with serving():
                time_prompts("by meaning", texts, 2.5)


if __name__ == "__main__":
    main()
