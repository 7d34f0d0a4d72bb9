"""Creating, listing and searching beside backlog.md, on the same 50 tasks: python -m benchmarks.peer

`benchmarks.commands` runs this first.
"""

import json
import shutil
from contextlib import chdir

from benchmarks import ledgers, measure

TASKS = 50


def fill(folder):
    """Give both the same tasks, and return a word that a tenth of them hold."""
    prose, word = ledgers.Prose(), "throttle"
    for number in range(1, TASKS + 1):
        title, details = f"Unit {number} {word if number % 10 == 0 else 'of'} {prose(3)}", prose(15, 40)
        with chdir(folder / "ours"):
            ledgers.brain("work create", title=title, details=details, standalone=True)
        head = f"id: TASK-{number}\ntitle: {title}\nstatus: To Do\ncreated_date: '2026-01-01'"
        task = folder / f"theirs/backlog/tasks/task-{number} - Unit-{number}.md"
        task.write_text(f"---\n{head}\n---\n\n## Description\n\n{details}\n")
    return word


def compare(name, ours, theirs, target, runs):
    base, own, other = measure.medians(measure.command(measure.B), ours, theirs, runs=runs)
    measure.report(f"{name} ({own / base:.1f} B beside {other / base:.1f} B)", own / other, "x", target)


def run(runs):
    if not shutil.which("backlog"):
        print("backlog.md: skipped, because `backlog` is not on PATH")
        return
    with measure.scratch() as folder:

        def commands_of(program, name):
            """Each has a repository of its own, with one commit."""
            measure.command(["git", "init", "-q", name])()
            measure.command(["git", "commit", "-q", "--allow-empty", "-m", name], cwd=name)()
            return lambda *words: measure.command([program, *words], cwd=folder / name)

        brain, backlog = commands_of(measure.BRAIN, "ours"), commands_of("backlog", "theirs")
        backlog("init", "bench", "--defaults", "--integration-mode", "none")()
        backlog("config", "set", "remoteOperations", "false")()
        word = fill(folder)
        print(f"{TASKS} tasks, over backlog.md {backlog('--version')().decode().strip()}", flush=True)

        ours, theirs = brain("work", "list", "--limit", str(TASKS)), backlog("task", "list", "--plain")
        assert len(json.loads(ours())["items"]) == theirs().count(b"Unit ") == TASKS
        compare("listing", ours, theirs, 0.8, runs)

        ours, theirs = brain("search", word), backlog("search", word, "--plain")
        assert len(json.loads(ours())["items"]) == theirs().count(word.encode() + b" ") == TASKS // 10
        compare("searching", ours, theirs, 0.8, runs)

        ours, theirs = (
            brain("work", "create", "One more", "--standalone"),
            backlog("task", "create", "One more"),
        )
        compare("creating", ours, theirs, 1, runs)


if __name__ == "__main__":
    run(21)
