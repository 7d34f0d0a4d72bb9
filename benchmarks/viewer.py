"""The viewer's pages on a large ledger: python -m benchmarks.viewer [ENTRIES]"""

import json
import subprocess
import sys
from contextlib import chdir, closing
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from benchmarks import history, ledgers, measure
from benchmarks.search_speed import opening, stored_texts
from central_brain.core import clock
from central_brain.ledger import driver
from central_brain.surfaces.caller import current_home

CONVERSATIONS = 200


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


def add_attention(folders):
    """A goal under way in each project, most of which need the owner, and some completed ones that do."""
    criteria = [{"claim": "The limit holds", "verify": "command", "check": "sh check.sh"}]
    for number, folder in enumerate(folders[1:]):
        with chdir(folder):
            Path("check.sh").write_text("test -e check.sh\n")
            contract = ledgers.CONTRACT | {"criteria": criteria}
            goal = ledgers.brain("goal create", **contract, start=True)["id"]
            ledgers.brain("verify run")
            if number % 5 == 0:
                ledgers.brain("goal block", goal=goal, reason="Waits for a key")
            elif number % 5 < 3:
                Path(("limit.py", "check.sh")[number % 5 - 1]).write_text("true\n")
    doubt = {"kind": "own_waiver", "subject": "C1", "message": "An agent amended it.", "fix": "brain status"}
    with closing(driver.connect(current_home().ledger)) as db:
        db.execute("UPDATE goals SET regressed = '[\"C1\"]' WHERE status = 'completed' AND id % 100 = 0")
        db.execute(
            "UPDATE goals SET assurance = 'weak', ending = ? WHERE status = 'completed' AND id % 4 = 1",
            (json.dumps({"goal": "G1", "doubts": [doubt], "test_changes": []}),),
        )
        db.execute("UPDATE goals SET active_at = ? WHERE status = 'active' AND id % 7 = 0", (clock.now(30),))
        db.execute(
            "INSERT INTO events (uuid, at, kind, subject, goal_id, project_id, human, data) "
            "SELECT uuid, created_at, 'goal.claim_unproved', 'G' || id, id, project_id, human, '{}' "
            "FROM goals WHERE status = 'active' AND id % 6 = 0"
        )
        waiver = {"kind": "waiver", "origin": "agent", "status": "pending", "reason": "It is flaky."}
        for number in range(10):
            change = json.dumps({"replaces": []})
            ledgers.add(db, "proposals", key=f"waiver {number}", title="Drop C1", change=change, **waiver)


def add_conversations(folder):
    """Returns the address of the longest."""
    sources, writer = folder / "home/.claude/projects", history.Writer()
    for number in range(CONVERSATIONS):
        writer.conversation(sources, number)
    ledgers.brain("history record")
    longest = max(sources.rglob("*.jsonl"), key=lambda path: path.stat().st_size)
    return "conversation?" + urlencode({"agent": "claude-code", "id": longest.stem})


def fetching(url):
    opener = build_opener(ProxyHandler({}))

    def job():
        with opener.open(url) as response:
            assert b'class="empty"><p>Nothing matches' not in response.read()

    return job


def main():
    size = int(sys.argv[1]) if sys.argv[1:] else 100_000
    with measure.scratch() as folder, chdir((folders := ledgers.build(folder, size, goals=size // 100))[0]):
        pages = {
            "board": "",
            "what needs the owner": "attention",
            "one project": "?project=1",
            "goal under way": add_activity(),
            "entry": f"K{size // 2}",
            "latest entries": "search",
            "search by keywords": "search?" + urlencode({"q": opening(stored_texts()[0], 8)}),
            "its second page": "search?" + urlencode({"q": "deploy cache", "offset": 50}),
            "a conversation": add_conversations(folder),
            "conversations": "search?in=history",
            "search of conversations": "search?in=history&q=deploy",
            "work": "work",
            "a unit": "W500",
            "a proposal": "P1",
            "proposals": "proposals",
            "progress": "progress",
            "check for changes": "pulse",
        }
        add_attention(folders)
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
