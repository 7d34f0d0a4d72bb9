"""Recording and redaction, on real files."""

import json
import os
import resource
import subprocess
from hashlib import sha256
from pathlib import Path

import pytest
import zstandard

from central_brain.history import archive
from central_brain.surfaces.caller import current_home
from tests.support import BRAIN, make_repository

PRIVATE = "the customer on account 4471 owes us money"
ROLLOUT = ".codex/sessions/2026/01/02/rollout-2026-01-02T00-00-00-01a2acf5-b128-7672-a98c-aa67e71c0c8e.jsonl"


def row(text, cwd="/code/shop", **fields):
    message = {"role": "user", "content": text}
    said = {
        "type": "user",
        "uuid": sha256(text.encode()).hexdigest()[:32],
        "message": message,
        "cwd": str(cwd),
    }
    return (
        json.dumps(said | {"promptSource": "typed", "timestamp": "2026-01-02T00:00:00Z"} | fields).encode()
        + b"\n"
    )


def add(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as file:
        file.write(data)
    return path


def held():
    """Each archived file's bytes, checked against the manifest."""
    files = {
        name: Path(archive.path(current_home(), name)).read_bytes()
        for name in archive.load(current_home()).files
    }
    assert [sha256(data).hexdigest() for data in files.values()] == [
        h.sha256 for h in archive.load(current_home()).files.values()
    ]
    return files


@pytest.fixture
def source(home):
    return add(home / ".claude/projects/-code-shop/s1.jsonl", row("first"))


def test_a_conversation_is_archived_whole_and_owner_only(brain, source):
    add(source, b'{"type": "new-kind"}\n\xff\xfe\n')
    add(source.with_suffix("") / "tool-results/a.txt", b"no newline")
    (source.parent / "link.jsonl").symlink_to(source)
    os.mkfifo(source.parent / "pipe.jsonl")
    assert brain("history record")["files"] == 2
    assert list(held().values()) == [source.read_bytes(), b"no newline"]
    assert not any(path.stat().st_mode & 0o077 for path in Path(archive.path(current_home())).rglob("*"))


def test_a_half_line_waits_and_an_idle_pass_adds_nothing(brain, source):
    add(source, row("second")[:20])
    brain("history record")
    assert list(held().values()) == [row("first")]
    add(source, row("second")[20:])
    assert brain("history record")["bytes"] == len(row("second"))
    manifest = Path(archive.path(current_home(), archive.MANIFEST)).read_bytes()
    assert brain("history record")["bytes"] == 0
    assert Path(archive.path(current_home(), archive.MANIFEST)).read_bytes() == manifest


def test_a_rewritten_source_starts_a_generation_and_a_deleted_one_stays(brain, source):
    brain("history record")
    source.write_bytes(row("other"))
    brain("history record")
    source.unlink()
    brain("history record")
    assert list(held().values()) == [row("first"), row("other")]


def test_a_pass_cut_short_is_completed_without_a_duplicate(brain, source):
    brain("history record")
    add(source, row("second"))
    add(Path(archive.path(current_home(), *held())), row("second")[:30])
    add(Path(archive.path(current_home(), archive.MANIFEST)), b'{"op": "ho')
    brain("history record")
    assert list(held().values()) == [source.read_bytes()]


def test_a_full_disk_and_passes_side_by_side_lose_and_repeat_nothing(source):
    add(source, b"".join(row(f"line {n} " + "x" * 2000) for n in range(200)))
    command = [BRAIN, "history", "record"]
    full = subprocess.run(
        command,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10**5, 10**5)),
    )
    assert json.loads(full.stdout)["error"]["code"] == "storage"
    passes = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [each.wait() for each in passes] == [0, 0, 0]
    assert list(held().values()) == [source.read_bytes()]


def test_a_compressed_rollout_is_kept_as_it_is_and_as_lines(brain, home):
    packed = add(home / f"{ROLLOUT}.zst", zstandard.compress(row("first")))
    brain("history record")
    assert list(held().values()) == [packed.read_bytes(), row("first")]
    assert brain("history record")["bytes"] == 0


def test_a_muted_project_is_skipped_and_its_neighbour_is_not(brain, repo, home, tmp_path):
    brain("project mute")
    beside = make_repository(tmp_path / "shop2", {"a": ""})
    add(home / ".claude/projects/a/s1.jsonl", row("muted", repo / "sub"))
    add(home / ".claude/projects/a/s1/tool-results/a.txt", b"muted")
    add(home / ".cursor/projects" / str(repo)[1:].replace("/", "-") / "agent-transcripts/c/c.jsonl", b"{}\n")
    add(home / ".claude/projects/b/s2.jsonl", row("kept", beside))
    assert brain("history record")["muted"] == 3
    assert list(held().values()) == [row("kept", beside)]


def test_a_redaction_takes_the_repeats_and_no_later_pass_brings_them_back(brain, source, home):
    repeat = json.dumps({"type": "last-prompt", "lastPrompt": PRIVATE}).encode() + b"\n"
    add(source, row(PRIVATE) + repeat + row("third"))
    brain("history record")
    (name,) = held()
    assert (
        brain("history redact", file=archive.path(current_home(), name), lines="2-2", reason="A customer")[
            "redacted"
        ]
        == 2
    )

    add(source, repeat + row("fourth"))
    add(source.with_name("fork.jsonl"), row(PRIVATE, sessionId="fork"))
    brain("history record")
    source.write_bytes(row("rewritten") + row(PRIVATE))
    brain("history record")
    lines = held()[name].splitlines(keepends=True)
    assert (lines[0], lines[3], lines[5]) == (row("first"), row("third"), row("fourth"))
    assert archive.load(current_home()).redactions[0]["reason"] == "A customer"
    assert not [
        p for p in (home / ".central-brain").rglob("*") if p.is_file() and b"account 4471" in p.read_bytes()
    ]


def test_redaction_refuses_an_agent_a_foreign_file_and_a_missing_line(brain, source, monkeypatch):
    brain("history record")
    file = archive.path(current_home(), *held())
    assert brain.error("history redact", file=str(source), lines="1", reason="r")["code"] == "not_found"
    assert brain.error("history redact", file=file, lines=[1, 2], reason="r")["code"] == "invalid_input"
    monkeypatch.setenv("BRAIN_AGENT", "codex")
    assert brain.error("history redact", file=file, lines="1", reason="r")["code"] == "refused"
    assert list(held().values()) == [row("first")]


def test_a_redaction_leaves_other_conversations_and_other_messages_alone(brain, source):
    opening = "Please look at the failing build and tell me what you think is wrong with "
    add(source, row(opening + "ZEBRA") + row(opening + "the cache"))
    other = add(source.with_name("s2.jsonl"), row(opening + "ZEBRA", uuid="another"))
    brain("history record")
    first, second = held()
    assert (
        brain("history redact", file=archive.path(current_home(), first), lines="2", reason="r")["redacted"]
        == 1
    )
    add(other, row("more"))
    brain("history record")
    assert held()[second] == other.read_bytes()


def test_a_lost_or_damaged_copy_is_taken_again_while_the_source_lasts(brain, source):
    brain("history record")
    (name,) = held()
    os.unlink(archive.path(current_home(), name))
    brain("history record")
    assert held() == {name: row("first")}
    Path(archive.path(current_home(), name)).write_bytes(b"damaged\n")
    brain("history record")
    (latest,) = archive.load(current_home()).latest.values()
    assert Path(archive.path(current_home(), latest.file)).read_bytes() == row("first")
