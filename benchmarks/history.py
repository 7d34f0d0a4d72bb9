"""Archiving, indexing and searching transcripts: `python -m benchmarks.history [MEGABYTES ...]`."""

import itertools
import json
import os
import random
import shutil
import sys
import time
import uuid
from pathlib import Path

from benchmarks.measure import BRAIN, command, medians, peak_megabytes, report, scratch
from central_brain import api

# Runs the real pass, and reports how long its indexing took and which transcripts it opened.
PASS = """
import json, sys, time
from central_brain import api
from central_brain.history.index import index_file
seen, update = {"opened": 0}, index_file.update
def timed(*arguments):
    start = time.perf_counter()
    counts = update(*arguments)
    seen["indexing"] = time.perf_counter() - start
    return counts
def watch(event, arguments):
    if event == "open" and "/projects/" in str(arguments[0]):
        seen["opened"] += 1
index_file.update = timed
sys.addaudithook(watch)
print(json.dumps(api.call("history record", {}) | seen))
"""
NEEDLE = "zanzibar"


class Writer:
    """Claude Code conversations in which most bytes are the vendor's bookkeeping, as in real ones."""

    def __init__(self):
        self.random = random.Random(1)
        letters = "etaoinshrdlcumwfgp"
        self.words = ["".join(self.random.choices(letters, k=3 + n % 7)) for n in range(30_000)]
        self.words[20] = "deploy"
        self.weights = list(itertools.accumulate(1 / rank for rank in range(1, 30_001)))
        self.vendor = self.prose(20_000)

    def prose(self, count):
        return " ".join(self.random.choices(self.words, cum_weights=self.weights, k=count))

    def id(self):
        return str(uuid.UUID(int=self.random.getrandbits(128)))

    def turn(self, rare):
        prompt, call = self.prose(30) + (f" {NEEDLE}" if rare else ""), self.id()
        yield {"type": "queue-operation", "operation": "enqueue", "content": prompt}
        yield {"type": "user", "promptSource": "typed", "message": {"role": "user", "content": prompt}}
        for _ in range(3):
            yield {"type": "attachment", "attachment": {"type": "environment", "text": self.vendor[:900]}}
            yield {"type": "api-request-blob", "blob": self.vendor[:6000] + prompt}
            yield {"type": "api-request", "usage": {f"count_{n}": n for n in range(20)}}
        use = {"type": "tool_use", "id": call, "name": "Bash", "input": {"command": self.prose(6)}}
        yield {"type": "assistant", "message": {"content": [use]}}
        output = self.prose(self.random.choice((10, 60, 200, 900)))
        result = {"type": "tool_result", "tool_use_id": call, "content": output}
        yield {"type": "user", "message": {"content": [result]}, "toolUseResult": {"stdout": output}}
        yield {"type": "assistant", "message": {"content": [{"type": "text", "text": self.prose(120)}]}}
        yield {"type": "last-prompt", "lastPrompt": prompt[:200]}

    def conversation(self, folder, number):
        session, project = self.id(), f"project{number % 8}"
        rows = [{"type": "attachment", "attachment": {"type": "prompt_snapshot", "text": self.vendor}}]
        for turn in range(self.random.choice((1, 4, 15, 80))):
            rows += self.turn(rare=turn == 0 and number % 20 == 0)
        shared = {"sessionId": session, "cwd": f"/home/dev/{project}", "gitBranch": "main"}
        shared["timestamp"] = f"2026-03-{1 + number % 28:02}T10:00:00.000Z"
        path = folder / f"-home-dev-{project}" / f"{session}.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        return path.write_text("".join(json.dumps({**r, **shared, "uuid": self.id()}) + "\n" for r in rows))


def timed(job):
    start = time.perf_counter()
    output = job()
    return time.perf_counter() - start, output


def measure(megabytes, folder):
    """Report one size, and return the seconds of indexing for each megabyte."""
    sources, brain = folder / "home/.claude/projects", Path(os.environ["BRAIN_HOME"])
    writer, size, count = Writer(), 0, 0
    while size < megabytes * 10**6:
        size, count = size + writer.conversation(sources, count), count + 1
    print(f"{size / 10**6:.0f} MB in {count} conversations")
    os.sync()
    script = 'cp -R "$0" copy && find "$0" -type f -exec sha256sum {} +'
    plain, _ = timed(command(["sh", "-c", script, str(sources)]))
    shutil.rmtree(folder / "copy")

    record = command([sys.executable, "-c", PASS])
    taken, output = timed(record)
    first = json.loads(output)
    assert min(first["opened"], first["indexed"]) >= count, first
    assert not first["skipped"], first
    report("archiving / cp and sha256sum", (taken - first["indexing"]) / plain, "x", 4)
    report("indexing", first["indexing"], "s")
    report("index / transcripts", 100 * (brain / "history.db").stat().st_size / size, "%")
    taken, output = timed(record)
    report("a pass with nothing new", taken, "s")
    report("transcripts that it opened", json.loads(output)["opened"], "", 0)

    for word in (NEEDLE, "deploy"):
        compare_search(word, str(brain / "archive"))
    report("memory of a search", peak_megabytes([BRAIN, "history", "search", "deploy"]), "MB", 200)
    shutil.rmtree(brain)
    report("memory of a first pass", peak_megabytes([BRAIN, "history", "record"]), "MB", 200)
    return first["indexing"] / megabytes


def compare_search(word, archive):
    def loaded():
        return api.call("history search", {"query": word})

    hits = loaded()["total"]
    assert hits
    grep, shell, served = medians(
        command(["grep", "-r", word, archive]), command([BRAIN, "history", "search", word]), loaded, runs=5
    )
    report(f"grep -r for a word in {hits} messages", grep * 1000, "ms")
    report("  the search command / grep -r", shell / grep, "x", 1)
    report("  search in a running process / grep -r", served / grep, "x", 1)


def main():
    rates = []
    for megabytes in sorted(map(int, sys.argv[1:])) or (100, 1000):
        with scratch() as folder:
            rates.append(measure(megabytes, folder))
    if len(rates) > 1:
        report("indexing time for each MB, largest size / smallest", rates[-1] / rates[0], "x", 1.5)


if __name__ == "__main__":
    main()
