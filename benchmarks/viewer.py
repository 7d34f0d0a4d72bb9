"""The viewer's pages on a large ledger: python -m benchmarks.viewer [ENTRIES]"""

import json
import subprocess
import sys
from contextlib import chdir, closing
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from benchmarks import ledgers, measure
from benchmarks.search_speed import opening, stored_texts
from central_brain.ledger import driver
from central_brain.surfaces.caller import current_home


def add_activity():
    """Completion dates for the chart, open work, a goal under way and a proposal. Returns that goal."""
    with closing(driver.connect(current_home().ledger)) as db:
        db.execute("BEGIN")
        db.execute(
            "UPDATE goals SET completion = 'attested', "
            "ended_at = strftime('%Y-%m-%dT%H:%M:%SZ', 'now', -(id % 365) || ' days')"
        )
        for number in range(1000):
            unit = {"status": "open", "claimed_in": "{}", "assignee": f"agent-{number % 5}"}
            ledgers.add(db, "work", project_id=1, title=f"Unit {number}", **unit)
        db.execute("COMMIT")
    ledgers.brain("knowledge add", text="Deploys happen on Tuesdays.", propose=True)
    return ledgers.start_goal()


def fetching(url):
    opener = build_opener(ProxyHandler({}))

    def job():
        with opener.open(url) as response:
            assert b'class="empty"><p>Nothing matches' not in response.read()

    return job


def main():
    size = int(sys.argv[1]) if sys.argv[1:] else 100_000
    with measure.scratch() as folder, chdir(ledgers.build(folder, size, goals=size // 100)[0]):
        pages = {
            "board": "",
            "one project": "?project=1",
            "goal under way": add_activity(),
            "entry": f"K{size // 2}",
            "latest entries": "search",
            "search by keywords": "search?" + urlencode({"q": opening(stored_texts()[0], 8)}),
            "work": "work",
            "proposals": "proposals",
            "progress": "progress",
            "check for changes": "pulse",
        }
        with subprocess.Popen([measure.BRAIN, "ui"], stdout=subprocess.PIPE) as server:
            try:
                url = json.loads(server.stdout.readline())["url"]
                jobs = [fetching(url + path) for path in pages.values()]
                base, *times = measure.medians(measure.command(measure.B), *jobs)
            finally:
                server.terminate()
    measure.report("B", base * 1000, "ms")
    for name, taken in zip(pages, times, strict=True):
        measure.report(f"{name}, {size:,} entries", taken / base, "B", 4)


if __name__ == "__main__":
    main()
