"""Kill an operation part-way, in a fork of a warm process, and look at what is left."""

import json
import linecache
import os
import shutil
import signal
import sys
from collections import Counter
from pathlib import Path

from central_brain import api
from central_brain.exchange import short_writes, spool
from central_brain.history import archive
from central_brain.ledger import database
from central_brain.search import vector_file
from central_brain.surfaces.caller import current_home
from tests.goals import steps
from tests.ledger import ledgers
from tests.stress.world import brain, entries, recalled
from tests.support import configure, sql

STEPS = {"execute", "executemany", "executescript", "commit", "backup", "close", "__exit__"}
STEPS |= {"open", "write", "truncate", "fsync", "link", "replace", "rename", "unlink"}
MODEL = Path(__file__).parents[2] / ".models/models/Xenova--all-MiniLM-L6-v2"


def attempt(operation, arguments, step=None, delay=0):
    """Die at the numbered call to SQLite or a file, or `delay` seconds into it.

    Returns None if it was killed inside the operation. Otherwise, whether each such call was a commit.
    """
    vector_file.close()  # A connection must not cross a fork.
    reader, writer = os.pipe()
    if not (child := os.fork()):
        commits = []

        def watch(frame, event, function):
            if event == "c_call" and function.__name__ in STEPS:
                line = linecache.getline(frame.f_code.co_filename, frame.f_lineno)
                commits.append("COMMIT" in line or function.__name__ == "fsync")
                if len(commits) == step and delay:
                    # With no handler the kernel ends the process at once, even inside SQLite.
                    signal.setitimer(signal.ITIMER_REAL, delay)
                elif len(commits) == step:
                    os.kill(os.getpid(), signal.SIGKILL)

        try:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            sys.setprofile(watch)
            api.call(operation, arguments)
            signal.setitimer(signal.ITIMER_REAL, 0)
            sys.setprofile(None)
            with open(writer, "w") as pipe:
                json.dump(commits, pipe)
        finally:
            os._exit(0)
    os.close(writer)
    with open(reader) as pipe:
        answer = pipe.read()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in ((0,) if answer else (-signal.SIGKILL, -signal.SIGALRM)), status
    return json.loads(answer) if answer else None


def repeatedly(world, operation, arguments, examine):
    """Kill from the same start until enough kills have landed. `examine` names the state that it finds."""
    start = Path.home() / "start"
    vector_file.close()
    shutil.copytree(world.folder, start)

    def trial(*point):
        vector_file.close()
        shutil.rmtree(world.folder)
        shutil.copytree(start, world.folder)
        answer = attempt(operation, arguments, *point)
        try:
            state = examine()
            assert answer is None or state == "done", "it answered without finishing"
        except AssertionError as error:
            error.add_note(f"{operation}, killed at step and delay {point}")
            raise
        return answer, state

    examine()  # Loads what the operation imports, so that the kills are not spent on that.
    calls, left, late = trial()[0], Counter(), 0
    while left.total() < world.size.kills:
        # In turn: between any two calls, during a commit, and during any call.
        turn = left.total() % 3
        points = [number for number, commit in enumerate(calls, 1) if commit or turn != 1]
        delay = 10 ** world.random.uniform(-5, -2) if turn and late < world.size.kills else 0
        answered, state = trial(world.random.choice(points), delay)
        if answered is None:
            left[state] += 1
        else:
            calls, late = answered, late + 1
    return {"kills_inside": left.total(), "too_late": late, "left": dict(left)}


def all_or_none(texts):
    present = len(set(texts) & set(entries()))
    assert present in (0, len(texts)), f"{present} of {len(texts)} were written"
    return "done" if present else "untouched"


def a_killed_write_is_whole_or_absent(world):
    world.fill()
    text, events = world.text(400), sql("SELECT count(*) FROM events")[0][0]

    def examine():
        state = all_or_none([text])
        assert (sql("SELECT count(*) FROM events")[0][0] > events) == (state == "done")
        world.assert_whole()
        brain("knowledge add", text=text)
        return state

    return repeatedly(world, "knowledge add", {"text": text}, examine)


def a_killed_completion_is_whole_or_absent(world):
    world.fill()
    goal = steps.ready_to_complete(brain)

    def examine():
        done = brain("goal show", goal=goal)["status"] == "completed"
        logged = sql("SELECT count(*) FROM events WHERE kind = 'goal.completed'")
        assert logged == sql("SELECT count(*) FROM credits") == [(done,)]
        world.assert_whole()
        if not done:
            assert brain("goal complete", goal=goal, used=["K1"])["credited"] == ["K1"]
        return "done" if done else "untouched"

    return repeatedly(world, "goal complete", {"goal": goal, "used": ["K1"]}, examine)


def a_killed_migration_keeps_every_row(world):
    old, path = database.REVISIONS[0], current_home().ledger
    before = ledgers.rows(ledgers.filled(old))

    def examine():
        found = database.revision_at(path)
        assert found in (old, database.REVISIONS[-1])
        for snapshot in world.folder.glob("backups/before-*.db"):
            assert ledgers.rows(snapshot) == before
        brain("migrate")
        after = ledgers.rows(path)
        for table, rows in before.items():
            assert [{column: row[column] for column in rows[0]} for row in after[table]] == rows
        assert sql("PRAGMA integrity_check") == [("ok",)]
        return "untouched" if found == old else "done"

    return repeatedly(world, "migrate", {}, examine)


def a_killed_import_is_finished_by_the_next(world):
    export, texts = os.path.abspath("other.jsonl"), [world.text() for _ in range(world.size.records)]
    for text in texts:
        brain("knowledge add", text=text)
    brain("export", path=export)
    shutil.rmtree(world.folder)
    world.fill()
    # Several transactions, as a large import has. The scenario is a fork, so this stays here.
    short_writes.HOLD_SECONDS, spool.CHUNK_RECORDS = 0, len(texts) // 2

    def examine():
        present = len(set(texts) & set(entries()))
        state = {0: "untouched", len(texts): "done"}.get(present, "partial")
        world.assert_whole()
        brain("import", path=export)
        assert all_or_none(texts) == "done"
        world.assert_whole()
        return state

    return repeatedly(world, "import", {"path": export}, examine)


def a_killed_apply_takes_every_proposal_or_none(world):
    world.fill()
    texts = [world.text() for _ in range(world.size.records)]
    for text in texts:
        brain("knowledge add", text=text, propose=True)
    ids = [f"P{number}" for number in range(1, len(texts) + 1)]

    def examine():
        state = all_or_none(texts)
        assert sql("SELECT DISTINCT status FROM proposals") == [
            ("applied" if state == "done" else "pending",)
        ]
        if state != "done":
            brain("proposal apply", ids=ids)
        assert all_or_none(texts) == "done"
        world.assert_whole()
        return state

    return repeatedly(world, "proposal apply", {"ids": ids}, examine)


def a_killed_reindex_finishes_next_time(world):
    """Without the tests' downloaded model, only the keyword index is rebuilt."""
    world.fill()
    has_model = any(MODEL.glob("onnx/*.onnx"))
    configure(f'embedding_model = "{MODEL if has_model else Path.home() / "absent"}"')
    documents = sql("SELECT count(*) FROM search_text")
    sql("DELETE FROM search_text")

    def examine():
        found = sql("SELECT count(*) FROM search_text")
        assert found in ([(0,)], documents)
        result = api.call("embed reindex")
        assert ("error" not in result) == has_model, result
        assert sql("SELECT count(*) FROM search_text") == documents
        assert not has_model or brain("embed reindex")["embedded"] == 0
        world.assert_whole()
        return "untouched" if found != documents else "partial" if result.get("embedded") else "done"

    return repeatedly(world, "embed reindex", {}, examine) | {"model": has_model}


def a_killed_recording_finishes_next_time(world):
    kept = world.converse("old", world.size.records)
    brain("history record")
    said = [world.converse(name, world.size.records) for name in ("old", "new", "newer")]
    sources = {path.name: path.read_bytes() for path in Path.home().glob(".claude/projects/shop/*")}

    def examine():
        assert brain("doctor")["ok"]
        assert recalled(kept[0])
        held = sum(held.size for held in archive.load(current_home()).files.values())
        brain("history record")
        copies = [Path(archive.path(current_home(), file)) for file in archive.load(current_home()).files]
        assert sorted((copy.name, copy.read_bytes()) for copy in copies) == sorted(sources.items())
        assert all(recalled(texts[-1]) for texts in said)
        return "done" if held == sum(map(len, sources.values())) else "partial"

    return repeatedly(world, "history record", {}, examine)


SCENARIOS = [
    a_killed_write_is_whole_or_absent,
    a_killed_completion_is_whole_or_absent,
    a_killed_migration_keeps_every_row,
    a_killed_import_is_finished_by_the_next,
    a_killed_apply_takes_every_proposal_or_none,
    a_killed_reindex_finishes_next_time,
    a_killed_recording_finishes_next_time,
]
