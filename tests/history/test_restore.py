import errno
import json
import os
import time
from pathlib import Path

import pytest
import zstandard

from central_brain.history import archive_copies
from tests.history.keepsakes import ID, append, archived, converse, corrupt, delete, row, tree
from tests.support import write


@pytest.fixture
def transcript(brain, home):
    path = converse(home)
    os.utime(path, (1e9, 1e9))
    brain("history record")
    return path


def test_every_file_comes_back_unchanged_owner_only_and_new(brain, transcript):
    before, started = tree(transcript.parent), time.time()
    delete(transcript)
    transcript.parent.rmdir()
    result = brain("history restore", session=ID[:8])
    assert tree(transcript.parent) == before
    assert (result["restored"], result["next"]) == (3, f"cd /work/shop && claude --resume {ID}")
    for path in [transcript.parent, *transcript.parent.rglob("*")]:
        assert path.stat().st_mode & 0o077 == 0
        assert path.stat().st_mtime > started - 86400
    assert brain("history restore", session=ID)["restored"] == 0


def test_a_file_that_survived_is_renewed_so_that_the_host_keeps_it(brain, transcript):
    brain("history restore", session=ID, dry_run=True)
    assert transcript.stat().st_mtime == 1e9
    brain("history restore", session=ID)
    assert transcript.stat().st_mtime > time.time() - 86400


def test_the_latest_generation_is_restored_without_what_a_killed_pass_left(brain, home, transcript):
    transcript.write_text(row("Rewritten."))
    brain("history record")
    for path in home.glob(f".central-brain/archive/**/{ID}.jsonl"):
        append(path, "uncounted")
    delete(transcript)
    brain("history restore", session=ID)
    assert transcript.read_text() == row("Rewritten.")


def test_a_different_file_in_the_way_stops_all_of_it_and_the_fix_works(brain, transcript):
    before = tree(transcript.parent)
    delete(transcript)
    transcript.write_text("mine")
    error = brain.error("history restore", session=ID)
    assert error["code"] == "conflict"
    assert tree(transcript.parent) == {transcript.name: b"mine"}
    folder = error["fix"].split()[-1]
    brain("history restore", session=ID, to=folder)
    assert tree(next(Path(folder).rglob(transcript.name)).parent) == before


def test_a_damaged_archive_restores_nothing(brain, home, transcript):
    delete(transcript)
    corrupt(archived(home))
    assert brain.error("history restore", session=ID)["code"] == "storage"
    assert not list(transcript.parent.iterdir())


@pytest.mark.parametrize(("owner", "name"), [(archive_copies, "write"), (os, "link")])
def test_a_full_disk_half_way_leaves_nothing(brain, transcript, monkeypatch, owner, name):
    delete(transcript)
    real, calls = getattr(owner, name), []

    def fill(*arguments):
        calls.append(arguments)
        if len(calls) == 3:
            raise OSError(errno.ENOSPC, "No space left on device")
        real(*arguments)

    monkeypatch.setattr(owner, name, fill)
    monkeypatch.setattr(os, "rename", lambda *_: os.stat("missing"))
    assert brain.error("history restore", session=ID)["code"] == "storage"
    assert not list(transcript.parent.iterdir())


def test_no_link_leads_a_restore_outside_its_target(brain, transcript):
    delete(transcript)
    transcript.with_suffix("").symlink_to(Path.cwd())
    assert brain.error("history restore", session=ID)["code"] == "refused"
    transcript.with_suffix("").unlink()
    transcript.symlink_to(Path.cwd() / "dangling")
    assert brain.error("history restore", session=ID)["code"] == "conflict"
    assert not list(Path.cwd().iterdir())


@pytest.mark.parametrize("name", ["../x", "a/../../x", "/x", "a\0"])
def test_no_name_leads_outside_a_folder(name):
    assert archive_copies.inside(os.getcwd(), name) is None


def test_the_list_puts_deleted_first_and_a_prefix_must_be_unique(brain, home, transcript):
    other = ID[:-1] + "2"
    converse(home, other)
    brain("history record")
    delete(transcript)
    items = brain("history restore", list=True)["items"]
    assert [(item["id"], item["deleted"], item["files"]) for item in items] == [
        (ID, True, 3),
        (other, False, 3),
    ]
    assert brain.error("history restore", session=ID[:8])["code"] == "invalid_input"
    assert brain.error("history restore", session="f")["code"] == "not_found"
    assert brain.error("history restore")["code"] == "invalid_input"
    assert len(brain("history restore", session=ID, dry_run=True)["files"]) == 3
    assert not transcript.exists()


def test_a_rollout_that_codex_moved_is_not_deleted_and_comes_back_once(brain, home):
    name = f"rollout-2026-01-05T10-00-00-{ID}.jsonl"
    text = json.dumps({"type": "session_meta", "payload": {"id": ID, "cwd": "/work/shop"}}) + "\n"
    write(home / ".codex", {f"sessions/2026/01/05/{name}": text})
    brain("history record")
    (home / ".codex/archived_sessions").mkdir()
    moved = (home / ".codex/sessions/2026/01/05" / name).rename(home / ".codex/archived_sessions" / name)
    brain("history record")
    assert [item["deleted"] for item in brain("history restore", list=True)["items"]] == [False]
    moved.unlink()
    brain("history restore", session=ID)
    assert tree(home / ".codex") == {f"archived_sessions/{name}": text.encode()}


def test_a_compressed_rollout_comes_back_compressed_until_it_is_redacted(brain, home):
    rows = [{"type": "session_meta", "payload": {"id": ID, "cwd": "/work/shop"}}]
    rows += [{"type": "event_msg", "payload": {"type": "user_message", "message": "The word is quokka."}}]
    packed = zstandard.compress("".join(json.dumps(one) + "\n" for one in rows).encode())
    path = home / f".codex/sessions/rollout-2026-01-05T10-00-00-{ID}.jsonl.zst"
    path.parent.mkdir(parents=True)
    path.write_bytes(packed)
    brain("history record")
    assert brain("history health", strict=True)["ok"]
    path.unlink()
    brain("history restore", session=ID)
    assert tree(path.parent) == {path.name: packed}
    path.unlink()
    brain("backup", dest="usb/")
    (plain,) = home.glob(".central-brain/archive/**/rollout-*.jsonl")
    brain("history redact", file=str(plain), lines="2-2", reason="Private")
    brain("history restore", session=ID)
    brain("backup", dest="usb/")
    assert list(tree(path.parent)) == [path.stem]
    assert not list(Path("usb").rglob("*.zst"))
    assert b"quokka" not in b"".join((tree(path.parent) | tree("usb")).values())
