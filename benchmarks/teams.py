"""Syncing through both remotes: python -m benchmarks.teams [SMALL LARGE [WRITERS]]"""

import os
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from multiprocessing import get_context
from pathlib import Path
from unittest import mock

from benchmarks import ledgers
from benchmarks.ledgers import brain
from benchmarks.measure import BRAIN, command, medians, peak_megabytes, report, scratch
from tests.team import postgres_server

NOTES_EACH = 10


@contextmanager
def machine(folder, name):
    """Another ledger, in its own clone."""
    clone = folder / name / "shop"
    if not clone.exists():
        command(["git", "clone", "-q", folder / "shop.git", clone])()
    previous = Path.cwd()
    with mock.patch.dict(os.environ, BRAIN_HOME=str(folder / name / "brain"), BRAIN_HUMAN="member"):
        os.chdir(clone)
        yield
    os.chdir(previous)


def fill(folder, records):
    """A project with about so many records: an entry and its event, and a goal for each twenty entries."""
    folder.mkdir()
    with mock.patch.dict(os.environ, BRAIN_HOME=str(folder / "seed")):
        (seed,) = ledgers.build(folder, int(records / 2.43), int(records / 2.43 / 20), projects=1)
        ledgers.add_past()
        command(["git", "clone", "-q", "--bare", seed, folder / "shop.git"])()
        return brain("export", path=str(folder / "shop.jsonl"), project=seed.name)["total"]


def timed(*words):
    start = time.perf_counter()
    memory = peak_megabytes([BRAIN, *words])
    return time.perf_counter() - start, memory


def adopt(folder):
    """The export's records, as this clone's project."""
    brain("import", path=str(folder / "shop.jsonl"))
    brain("project relink", name="project-0", path=".")


def first_syncs(folder, total, kind, via):
    with machine(folder, f"{kind}-sender"):
        adopt(folder)
        sent = timed("team", "share", "--via", via, *(["--name", "shop"] if via != "git" else []))
    with machine(folder, f"{kind}-importer"):
        imported, _ = timed("import", folder / "shop.jsonl")
    with machine(folder, f"{kind}-receiver"):
        received = timed("team", "share", "--via", via)
        status = brain("team sync")
        assert (status["sent"], status["received"], set(status["held"].values())) == (0, 0, {0})
        assert brain("export", path=str(folder / f"{kind}.jsonl"), project="shop")["total"] >= total - 1
        env, cwd = dict(os.environ), Path.cwd()
    for name, (seconds, memory) in (("sending", sent), ("receiving", received)):
        report(f"{kind}: first sync, {name} {total:,} records, over import", seconds / imported, "x", 1.5)
        report("  peak memory", memory, "MB", 300)
    return lambda: subprocess.run([BRAIN, "team", "sync"], env=env, cwd=cwd, check=True, capture_output=True)


def write(folder, via, number, together):
    with machine(folder, f"writer-{number}"):
        brain("team share", via=via)
        together.wait()
        for count in range(NOTES_EACH):
            brain("knowledge add", text=f"Note {count} of writer {number}")
            brain("team sync")
        together.wait()
        brain("team sync")
        sys.exit(NOTES_EACH * together.parties != brain("knowledge list", limit=0)["total"])


def many_writers(folder, via, writers):
    with machine(folder, "founder"):
        brain("team share", via=via)
    processes = get_context("fork")
    together = processes.Barrier(writers, timeout=900)
    running = [processes.Process(target=write, args=(folder, via, n, together)) for n in range(writers)]
    start = time.perf_counter()
    for each in running:
        each.start()
    for each in running:
        each.join()
    report(
        f"postgresql: {writers} ledgers that each sync {NOTES_EACH} notes", time.perf_counter() - start, "s"
    )
    report("  ledgers that failed, or lack a note", sum(bool(each.exitcode) for each in running), "", 0)


def main(small=10_000, large=100_000, writers=50):
    with scratch() as top, ExitStack() as stack:
        cluster = postgres_server.programs() and stack.enter_context(postgres_server.scratch_cluster())
        if not cluster:
            print("PostgreSQL is not installed, so only git is measured.")

        def database():
            return stack.enter_context(closing(postgres_server.PostgresServer(cluster))).via("member")

        idle = {}
        for size in (small, large):
            total = fill(folder := top / str(size), size)
            for kind in ("git", "postgresql")[: 2 if cluster else 1]:
                via = "git" if kind == "git" else database()
                idle.setdefault(kind, []).append(first_syncs(folder, total, kind, via))
        for kind, jobs in idle.items():
            few, many = medians(*jobs)
            report(f"{kind}: a sync with nothing new, at {large:,} records", many, "s")
            report(f"  over that at {small:,}", many / few, "x", 1.1)
        if cluster:
            many_writers(folder, database(), writers)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
