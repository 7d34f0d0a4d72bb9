"""The order of a project's batches under concurrent transactions, and erasure."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from central_brain.team.remotes import postgres
from central_brain.team.remotes.interface import Batch, Line, ReadOnly, Unavailable
from tests.team.logs import batch, everything, names
from tests.team.postgres_server import connect, run_sql, wait_until

APPEND = "SELECT central_brain.append(1, 'shop', NULL, false, 5, ARRAY[%s], '{1}', ARRAY[%s], ARRAY[%s])"
WAITING = "SELECT 1 FROM pg_stat_activity WHERE datname = %s AND wait_event_type = 'Lock'"


@pytest.fixture
def server(postgresql_server):
    return postgresql_server


@pytest.fixture
def held(server):
    """A connection whose transaction has appended the batch `held`, and is still open."""
    with closing(connect(server.via("holder"))) as connection:
        connection.execute("BEGIN")
        connection.execute(APPEND, (batch("held").about, *record("1", text="hidden")))
        yield connection


def record(uuid, table="entries", **fields):
    return Line(f"{table}/{uuid}", json.dumps({"table": table, "uuid": uuid, "status": "active", **fields}))


def send(remote, *lines):
    remote.append([Batch("{}", lines)], None)


def texts(remote):
    return [line for each in everything(remote) for line in each.lines]


@pytest.mark.parametrize(("ending", "expected"), [("COMMIT", ["held", "next"]), ("ROLLBACK", ["next"])])
def test_no_batch_is_seen_before_an_earlier_one_that_commits_late(server, held, ending, expected):
    reader = server.open("first")
    with ThreadPoolExecutor(1) as pool:
        appending = pool.submit(server.open("second").append, [batch("next")], None)
        wait_until(lambda: server.cluster.sql(WAITING, server.database))
        assert everything(reader) == []
        held.execute(ending)
        appending.result()
    assert names(everything(reader)) == expected


def test_an_append_that_gave_up_on_a_lock_never_lands_and_other_projects_go_on(server, held):
    remote = server.open("first", seconds=0.5)
    with pytest.raises(Unavailable) as raised:
        remote.append([batch("given up")], None)
    assert not isinstance(raised.value, ReadOnly)
    postgres.grant(server.admin, "first", "other", False)
    assert server.remote(server.via("first"), "other").append([batch("a")], None).positions
    wait_until(lambda: not server.cluster.sql(WAITING, server.database))
    held.execute("COMMIT")
    assert names(everything(server.open("second"))) == ["held"]


@pytest.mark.parametrize(("isolation", "writers"), [("read committed", 50), ("serializable", 6)])
def test_many_writers_lose_nothing_and_a_reader_that_keeps_up_skips_nothing(server, isolation, writers):
    run_sql(
        server.admin, f"ALTER DATABASE {server.database} SET default_transaction_isolation = '{isolation}'"
    )
    remotes = [server.open(f"member{number % 3}") for number in range(writers)]
    reader, seen = server.open("first"), []

    def write(remote):
        return [remote.append([batch("a")], None).positions[0] for _ in range(3)]

    with ThreadPoolExecutor(writers) as pool:
        writing = [pool.submit(write, remote) for remote in remotes]
        is_done = False
        while not is_done:
            is_done = all(each.done() for each in writing)
            seen += [each.position for each in everything(reader, seen[-1] if seen else None)]
    assert sorted(seen) == sorted(position for each in writing for position in each.result())
    assert len(seen) == 3 * writers


def test_a_read_with_nothing_new_reads_no_line_and_one_batch(server):
    end = server.open("first").append([batch("a", 3)] * 300, None).positions[-1]
    with closing(connect(server.via("first"))) as connection:
        connection.execute("BEGIN")
        assert connection.execute("SELECT central_brain.read(1, 'shop', %s, 4096)", [end]).fetchall() == []
        rows = connection.execute(
            "SELECT relname, seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables"
        )
        counts = dict(rows.fetchall())
    assert (counts["batches"], counts["lines"]) == (1, 0)


def test_a_bare_nul_or_surrogate_is_stored_as_its_escape(server):
    remote = server.open("first")
    send(remote, Line("entries/\0", '"a\0b\udc80é"'))
    assert [json.loads(text) for text in texts(remote)] == ["a\0b\udc80é"]


@pytest.mark.parametrize("table", ["entries", "proposals"])
def test_a_tombstone_erases_its_record_before_and_after_it(server, table):
    first, second = server.open("first"), server.open("second")
    hidden, kept = record("1", table, text="hidden"), record("2", table, text="kept")
    tombstone = record("1", table, status="purged", odd="\0 \ud800 \\u0000 🧠")
    send(first, hidden, kept)
    run_sql(server.admin, "ANALYZE")
    send(second, hidden, tombstone, hidden)
    send(first, hidden, Line(hidden.key, "hidden, and not JSON"))
    send(first, tombstone)
    found = [(each.writer, each.lines) for each in everything(first)]
    assert found == [
        ("first", [kept.text]),
        ("second", [tombstone.text]),
        ("first", []),
        ("first", [tombstone.text]),
    ]
    assert "hidden" not in server.dump() + str(run_sql(server.admin, "SELECT pg_stats::text FROM pg_stats"))
    erased = (
        "SELECT writer FROM central_brain.lines l JOIN central_brain.batches b ON b.number = l.batch"
        " WHERE text IS NULL ORDER BY written_at"
    )
    assert [writer for (writer,) in run_sql(server.admin, erased)] == [
        "first",
        *["second"] * 2,
        *["first"] * 2,
    ]


def test_a_tombstone_erases_a_line_whose_transaction_was_still_open(server, held):
    remote, tombstone = server.open("first"), record("1", status="purged")
    with ThreadPoolExecutor(1) as pool:
        sending = pool.submit(send, remote, tombstone)
        wait_until(lambda: server.cluster.sql(WAITING, server.database))
        held.execute("COMMIT")
        sending.result()
    assert texts(remote) == [tombstone.text]


def test_a_tombstone_reaches_no_other_project(server):
    url = server.via("first")
    postgres.grant(server.admin, "first", "other", False)
    other, line = server.remote(url, "other"), record("1")
    send(other, line)
    send(server.open("first"), record("1", status="purged"))
    send(other, line)
    assert texts(other) == [line.text] * 2


def test_nothing_but_a_true_tombstone_erases(server):
    entry, goal, tombstone = record("1"), record("1", "goals"), record("1", status="purged").text
    near_misses = [
        record("1", "goals", status="purged"),
        Line(goal.key, tombstone),
        Line("entries/2", tombstone),
        Line(entry.key, record("2", status="purged").text),
        Line(entry.key, record("1", "proposals", status="purged").text),
        record("1", text="purged", inner={"status": "purged"}),
        record("1", status=["purged"]),
        Line(entry.key, tombstone[:-1] + ', "status": "active"}'),
        Line(entry.key, tombstone[:-1]),
        Line(entry.key, f"[{tombstone}]"),
        Line(entry.key, '{"status": "purged"}'),
        Line(entry.key, '"purged"'),
        Line(entry.key, "[" * 200_000 + '"purged"'),
    ]
    remote = server.open("first")
    send(remote, entry, goal)
    send(remote, *near_misses)
    assert texts(remote) == [line.text for line in (entry, goal, *near_misses)]
