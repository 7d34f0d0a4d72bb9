"""Export and import at two sizes: python -m benchmarks.exchange [SMALL LARGE]"""

import os
import sys
import time

from benchmarks import ledgers
from benchmarks.measure import BRAIN, peak_megabytes, report, scratch


def measure(entries):
    """Seconds and peak megabytes of each command."""
    with scratch() as folder:
        ledgers.build(folder, entries, entries // 20)
        figures = {}
        for name in ("export", "import"):
            start = time.perf_counter()
            memory = peak_megabytes([BRAIN, name, folder / "all.jsonl"])
            figures[name] = (time.perf_counter() - start, memory)
            os.environ["BRAIN_HOME"] = str(folder / "empty")
        return figures


def main(small=10_000, large=100_000):
    before, after = measure(small), measure(large)
    for name, (seconds, memory) in after.items():
        report(f"{name} of {large:,} entries", seconds, "s")
        report(
            f"  time for each entry, over that at {small:,}",
            seconds / before[name][0] * small / large,
            "x",
            1.5,
        )
        report("  peak memory", memory, "MB", 300)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
