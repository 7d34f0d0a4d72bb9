"""Export and import at two sizes: python -m benchmarks.exchange [SMALL LARGE]"""

import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks import ledgers
from benchmarks.measure import BRAIN, peak_megabytes, report, scratch


def timed(name, path):
    """Seconds and peak megabytes."""
    start = time.perf_counter()
    memory = peak_megabytes([BRAIN, name, path])
    return time.perf_counter() - start, memory


def longest_wait(job):
    """The seconds that the slowest of the notes added during the job took."""
    waits = []
    while not waits or not job.done():
        start = time.perf_counter()
        ledgers.brain("knowledge add", text=f"Written meanwhile, number {len(waits)}")
        waits.append(time.perf_counter() - start)
        time.sleep(1)
    return max(waits)


def measure(entries):
    with scratch() as folder, ThreadPoolExecutor() as pool:
        ledgers.build(folder, entries, entries // 20)
        figures = {"export": timed("export", folder / "all.jsonl")}
        os.environ["BRAIN_HOME"] = str(folder / "other")
        job = pool.submit(timed, "import", folder / "all.jsonl")
        wait = longest_wait(job)
        return figures | {"import": job.result()}, wait


def main(small=10_000, large=100_000):
    (before, _), (after, wait) = measure(small), measure(large)
    for name, (seconds, memory) in after.items():
        report(f"{name} of {large:,} entries", seconds, "s")
        report(
            f"  time for each entry, over that at {small:,}",
            seconds / before[name][0] * small / large,
            "x",
            1.5,
        )
        report("  peak memory", memory, "MB", 300)
    report("  longest wait of another writer", wait, "s", 5)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
