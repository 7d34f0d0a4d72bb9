"""What every remote does, whatever keeps its log."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from central_brain.core.errors import BrainError
from central_brain.team.remotes.interface import (
    BATCH_BYTES,
    PAGE_BYTES,
    Batch,
    Line,
    Overtaken,
    ReadOnly,
    Rewritten,
    Unavailable,
)
from tests.team.logs import batch, everything, names


@pytest.fixture
def connect(server):
    with ExitStack() as stack:
        yield lambda person, **options: stack.enter_context(closing(server.open(person, **options)))


@pytest.fixture
def first(connect):
    return connect("first")


@pytest.fixture
def second(connect):
    return connect("second")


def at_once(remotes, work):
    ready = threading.Barrier(len(remotes))

    def run(number):
        ready.wait()
        return work(number, remotes[number])

    with ThreadPoolExecutor(len(remotes)) as pool:
        return list(pool.map(run, range(len(remotes))))


def test_a_new_log_is_empty(first):
    page = first.read(None)
    assert (list(page.batches), page.has_more) == ([], False)


def test_every_reader_gets_the_batches_as_written_and_in_one_order(first, second):
    one = first.append([batch("a", 3), batch("b")], None)
    two = second.append([batch("c")], None)
    assert (one.follows, two.follows) == (None, one.positions[-1])
    for remote in (first, second):
        found = everything(remote)
        assert names(found) == ["a", "b", "c"]
        assert [each.position for each in found] == [*one.positions, *two.positions]
        assert [each.writer for each in found] == [first.writer(), first.writer(), second.writer()]
        assert list(found[0].lines) == [line.text for line in batch("a", 3).lines]
        assert [each.problem for each in found] == [None] * 3


def test_a_read_gives_only_what_follows_the_position(first, second):
    positions = first.append([batch("a"), batch("b"), batch("c")], None).positions
    assert [names(everything(second, position)) for position in positions] == [["b", "c"], ["c"], []]
    first.append([batch("d")], positions[0])
    assert names(everything(second, positions[-1])) == ["d"]


def test_the_same_batch_twice_has_two_positions(first):
    positions = [*first.append([batch("a")] * 2, None).positions, *first.append([batch("a")], None).positions]
    assert len(set(positions)) == 3
    assert names(everything(first)) == ["a"] * 3


def test_a_batch_may_have_no_records(first, second):
    first.append([batch("a", 0)], None)
    assert [(each.about, list(each.lines)) for each in everything(second)] == [(batch("a").about, [])]


def test_a_long_log_comes_in_pages_and_any_page_can_be_read_again(first, second):
    sizes = [PAGE_BYTES // 3] * 5 + [PAGE_BYTES + 1000, 10]
    first.append([batch(str(number), padding=size) for number, size in enumerate(sizes)], None)
    pages = [second.read(None)]
    while pages[-1].has_more:
        pages.append(second.read(pages[-1].batches[-1].position))
    assert names(each for page in pages for each in page.batches) == list("0123456")
    assert len(pages) > 1
    for page in pages:
        assert sum(len(line) for each in page.batches[:-1] for line in each.lines) <= PAGE_BYTES
    assert second.read(None) == second.read(None) == pages[0]


def test_one_batch_that_is_too_large_keeps_the_others_out(first):
    with pytest.raises(BrainError) as raised:
        first.append([batch("a"), batch("b", padding=BATCH_BYTES)], None)
    assert raised.value.code == "too_large"
    assert everything(first) == []


def test_a_reader_never_sees_part_of_an_append(first, second):
    def write():
        for turn in range(4):
            first.append([batch(f"{turn}.{part}", 20) for part in range(5)], None)

    seen = set()
    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(write)
        while not writing.done():
            seen.add(sum(len(each.lines) for each in everything(second)))
        writing.result()
    assert seen <= {0, 100, 200, 300, 400}
    assert len(everything(second)) == 20


def test_a_direct_append_needs_the_end_of_the_log(first, second):
    (start,) = first.append([batch("a")], None, directly=True).positions
    with pytest.raises(Overtaken):
        second.append([batch("late")], None, directly=True)
    assert second.append([batch("b")], start, directly=True).follows == start
    with pytest.raises(Overtaken):
        first.append([batch("late")], start, directly=True)
    assert names(everything(first)) == ["a", "b"]


@pytest.mark.parametrize("is_empty", [True, False])
def test_of_sixteen_direct_appends_of_the_same_batch_one_wins(connect, first, is_empty):
    start = None if is_empty else first.append([batch("start")], None).positions[0]

    def claim(number, remote):
        try:
            return remote.append([batch("claim")], start, directly=True).positions[0]
        except Overtaken:
            return None

    won = [each for each in at_once([connect(f"member{n}") for n in range(16)], claim) if each]
    assert len(won) == 1
    assert [each.position for each in everything(first, start)] == won


def test_sixteen_appends_at_once_all_arrive_where_they_were_said_to(connect, first):
    results = at_once(
        [connect(f"member{n}") for n in range(16)],
        lambda number, remote: remote.append([batch(f"{number}a"), batch(f"{number}b")], None),
    )
    found = everything(first)
    positions = [None, *(each.position for each in found)]
    assert len(found) == 32
    for number, appended in enumerate(results):
        at = positions.index(appended.follows)
        assert positions[at + 1 : at + 3] == list(appended.positions)
        assert names(found[at : at + 2]) == [f"{number}a", f"{number}b"]


@pytest.mark.parametrize("since", [0, 1, 3])
def test_a_restored_log_is_rewritten_even_when_it_has_grown_again(server, first, second, since):
    (kept,) = first.append([batch("kept")], None).positions
    backup = server.backup()
    (lost,) = first.append([batch("lost")], kept).positions
    server.restore(backup)
    for _ in range(since):
        second.append([batch("new")], kept)
    with pytest.raises(Rewritten):
        first.read(lost)
    for directly in (False, True):
        with pytest.raises(Rewritten):
            first.append([batch("refused")], lost, directly=directly)
    assert names(everything(first, kept)) == ["new"] * since
    first.append([batch("lost")], kept)
    assert names(everything(second)) == ["kept", *["new"] * since, "lost"]


def test_an_emptied_log_is_rewritten_and_can_start_again(server, first):
    backup = server.backup()
    (lost,) = first.append([batch("lost")], None).positions
    server.restore(backup)
    with pytest.raises(Rewritten):
        first.read(lost)
    assert everything(first) == []
    assert first.append([batch("again")], None, directly=True).follows is None
    assert names(everything(first)) == ["again"]


@pytest.mark.parametrize("position", ["f" * 40, "7:abc", "--all"])
def test_a_position_from_another_log_is_rewritten(first, position):
    first.append([batch("a")], None)
    with pytest.raises(Rewritten):
        first.read(position)


@pytest.mark.parametrize("trouble", ["down", "slow"])
def test_a_remote_that_does_not_answer_is_unavailable_until_it_does(server, connect, first, trouble):
    (start,) = first.append([batch("a")], None).positions
    impatient = connect("second", seconds=1)
    with getattr(server, trouble)():
        for attempt in (lambda: impatient.read(start), lambda: impatient.append([batch("unsent")], start)):
            with pytest.raises(Unavailable) as raised:
                attempt()
            assert not isinstance(raised.value, ReadOnly)
    connect("second").append([batch("b")], start)
    assert names(everything(first)) == ["a", "b"]


def test_a_person_who_may_only_read_is_told_so_and_still_reads(server, first, second):
    with server.read_only("second"):
        (start,) = first.append([batch("a")], None).positions
        for directly in (False, True):
            with pytest.raises(ReadOnly):
                second.append([batch("refused")], start, directly=directly)
        assert names(everything(second)) == ["a"]
    second.append([batch("b")], start)
    assert names(everything(first)) == ["a", "b"]


def test_awkward_text_comes_back_unchanged(server, first, second):
    awkward = [
        "a\u2028b\u2029c\x85",
        "\0\r\n\t\x0c",
        "日本語 🧠",
        "'); DROP TABLE x; -- %s :name \\.",
        "done",
    ]
    texts = [json.dumps({"text": text}, ensure_ascii=False) for text in awkward]
    texts += [json.dumps({"text": "\udc80"}), '{"b": 1.0,   "a": 1e2, "a": 3}', "not JSON", "done"]
    about = json.dumps({"name": "ü\u2028"}, ensure_ascii=False)
    first.append([Batch(about, [Line(f"entries/{n}", text) for n, text in enumerate(texts)])], None)
    assert [(each.about, list(each.lines)) for each in everything(second)] == [(about, texts)]
    assert "日本語" in server.dump()
