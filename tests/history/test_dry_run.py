"""`history record --dry-run` says what a pass would do, and an older index catches up."""

import json
from contextlib import closing

import pytest
import zstandard

from central_brain.history.index import index_file
from central_brain.history.transcripts import reading
from central_brain.ledger import driver
from central_brain.surfaces.caller import current_home
from tests.history.test_archive import PRIVATE, ROLLOUT, add, row
from tests.history.test_readers import COMMAND, message

CLAUDE = ".claude/projects/-code-shop/s1.jsonl"


def lines(*rows):
    return b"".join(json.dumps(each).encode() + b"\n" for each in rows)


def mark_index_as_earlier():
    with closing(driver.connect(index_file.path(current_home()))) as index:
        index.execute("PRAGMA user_version = 2")


@pytest.fixture
def foretold(brain, tmp_path):
    def files():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    def foretold():
        before = files()
        preview = brain("history record", dry_run=True)
        assert files() == before
        assert preview == brain("history record") | {"dry_run": True}
        return preview["files"], preview["indexed"], preview["skipped"]

    return foretold


def test_a_dry_run_gives_the_counts_of_the_pass_that_follows(home, foretold):
    source = add(home / CLAUDE, row("first") + b"not json\n" + row("second")[:9])
    add(source.with_name("fork.jsonl"), row("first"))
    add(home / f"{ROLLOUT}.zst", zstandard.compress(lines(message("user", "packed"))))
    assert foretold() == (4, 2, 1)
    assert foretold() == (0, 0, 0)
    add(source, row("second")[9:])
    assert foretold() == (1, 1, 0)
    source.write_bytes(row("rewritten") + row("first"))
    assert foretold() == (1, 1, 0)
    mark_index_as_earlier()
    assert foretold() == (0, 4, 1)


def test_a_dry_run_does_not_count_what_was_redacted(brain, home, foretold):
    source = add(home / CLAUDE, row(PRIVATE))
    brain("history record")
    (hit,) = brain("history search", query="customer", all_projects=True)["items"]
    brain("history redact", file=hit["file"], lines="1", reason="A customer")
    add(source, row(f"Again: {PRIVATE}") + row("other"))
    assert foretold() == (1, 1, 0)


def test_redacting_a_codex_prompt_takes_its_event_and_spares_other_pictures(brain, home):
    event = {"type": "event_msg", "payload": {"type": "user_message", "message": PRIVATE}}
    prompts = [message("user", "<image>", "</image>", words) for words in (PRIVATE, "Why red?")]
    add(home / ROLLOUT, lines(prompts[0], event, prompts[1]))
    brain("history record")
    (hit,) = brain("history search", query="customer", all_projects=True)["items"]
    assert brain("history redact", file=hit["file"], lines=hit["lines"], reason="A customer")["redacted"] == 2
    assert brain("history recent", all_projects=True)["total"] == 1


def test_a_search_finds_what_an_earlier_releases_index_passed_over(brain, home, monkeypatch):
    add(home / CLAUDE, row(COMMAND.format("the walrus")))
    add(home / ROLLOUT, lines(message("user", "Feed the walrus")))
    with monkeypatch.context() as patch:
        patch.setattr(reading, "parse", lambda *_: [])
        brain("history record")
        assert brain("history search", query="walrus", all_projects=True)["total"] == 0
    mark_index_as_earlier()
    assert brain("history search", query="walrus", role="user", all_projects=True)["total"] == 2
