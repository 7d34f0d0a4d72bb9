"""A warm search in a large ledger: python -m benchmarks.search_speed [ENTRIES]"""

import itertools
import os
import sys
from contextlib import closing

from benchmarks import ledgers, measure
from central_brain.ledger import driver
from central_brain.surfaces.caller import current_home

QUERIES = 21


def searching(texts, answered, **options):
    """A job that asks something new each time, so that no query's vector is cached."""
    queue = itertools.cycle(texts)

    def job():
        found = ledgers.brain("search", query=next(queue), **options)
        assert (found["mode"], found["reason"]) == ("hybrid", None), found["reason"]
        answered.append(bool(found["items"]))

    return job


def stored_texts():
    """Texts of the first project. Queries are cut from them, because a search with hits does more work."""
    with closing(driver.connect(current_home().ledger)) as db:
        query = "SELECT text FROM entries WHERE project_id = 1 AND length(text) > 220 LIMIT 100"
        return [text for (text,) in db.execute(query)]


def opening(text, length):
    return " ".join(text.split()[:length])


def main():
    size = int(sys.argv[1]) if sys.argv[1:] else 100_000
    with measure.scratch() as folder:
        ledgers.install_model()
        project = ledgers.build(folder, size, goals=size // 100)[0]
        ledgers.add_vectors()
        os.chdir(project)
        texts = itertools.cycle(stored_texts())
        for length in (8, 30):
            here, everywhere = ([opening(next(texts), length) for _ in range(QUERIES + 1)] for _ in range(2))
            answered = []
            jobs = searching(here, answered), searching(everywhere, answered, all_projects=True)
            base, one, every = measure.medians(measure.command(measure.B), *jobs, runs=QUERIES)
            measure.report("B", base * 1000, "ms")
            measure.report(f"search, {length} words, one project of {size:,} entries", one / base, "B", 1)
            measure.report(f"search, {length} words, all projects", every / base, "B", 4)
            measure.report("searches that returned items", 100 * sum(answered) / len(answered), "%")
        peak = measure.peak_megabytes([measure.BRAIN, "search", opening(next(texts), 30), "--all-projects"])
        measure.report("search, all projects, peak memory", peak, "MB", 300)


if __name__ == "__main__":
    main()
