import shutil
from pathlib import Path

import pytest

from central_brain.history import archive_copies
from tests.history.keepsakes import ID, append, archived, converse, corrupt, delete, row, tree

COPY = Path("usb/brain-archive")


@pytest.fixture
def transcript(brain, home):
    brain("init")
    path = converse(home)
    brain("history record")
    return path


def back_up(brain):
    return brain("backup", dest="usb/")["archive"]


def copied():
    return next(COPY.rglob(f"{ID}.jsonl"))


def test_a_backup_alone_brings_a_conversation_back(brain, home, transcript):
    before = tree(transcript.parent)
    assert brain("backup")["archive"] is None
    assert back_up(brain)["added"] == 3
    assert not [path for path in [COPY, *COPY.rglob("*")] if path.stat().st_mode & 0o077]
    delete(transcript)
    shutil.rmtree(home / ".central-brain")
    shutil.copytree(COPY, home / ".central-brain/archive")
    brain("history restore", session=ID)
    assert tree(transcript.parent) == before


def test_a_later_backup_writes_only_the_new_bytes(brain, transcript):
    back_up(brain)
    assert back_up(brain)["copied_bytes"] == 0
    append(transcript, row("More."))
    brain("history record")
    result = back_up(brain)
    assert (result["extended"], result["unchanged"], result["copied_bytes"]) == (1, 2, len(row("More.")))
    assert copied().read_bytes() == transcript.read_bytes()


def test_a_redaction_reaches_the_copy(brain, home, transcript):
    back_up(brain)
    assert b"quokka" in copied().read_bytes()
    brain("history redact", file=str(archived(home)), lines="2-2", reason="Private")
    assert back_up(brain)["replaced"] == 1
    assert b"quokka" not in b"".join(tree(COPY).values())


def test_a_damaged_copy_is_found_and_replaced(brain, transcript):
    back_up(brain)
    corrupt(copied())
    assert back_up(brain)["replaced"] == 1
    assert copied().read_bytes() == transcript.read_bytes()


def test_a_damaged_archive_fails_verification_and_spares_the_good_copy(brain, home, transcript):
    back_up(brain)
    corrupt(archived(home))
    error = brain.error("backup", dest="usb/")
    assert error["code"] == "storage"
    assert str(archived(home)) in error["message"]
    assert copied().read_bytes() == transcript.read_bytes()


def test_a_disk_that_changes_what_is_written_fails_verification(brain, transcript, monkeypatch):
    write = archive_copies.write

    def garble(path, *arguments):
        write(path, *arguments)
        corrupt(Path(path))

    monkeypatch.setattr(archive_copies, "write", garble)
    assert "did not read back" in brain.error("backup", dest="usb/")["message"]
    assert not list(COPY.rglob("*.jsonl"))


def test_the_backup_of_another_archive_is_never_overwritten(brain, home, transcript):
    back_up(brain)
    before = tree(COPY)
    shutil.rmtree(home / ".central-brain/archive")
    transcript.write_text(row("Another machine."))
    brain("history record")
    assert brain.error("backup", dest="usb/")["code"] == "conflict"
    assert tree(COPY) == before


def test_an_archive_is_backed_up_where_there_is_no_ledger(brain, home, transcript):
    for path in home.glob(".central-brain/brain.db*"):
        path.unlink()
    result = brain("backup", dest="usb/")
    assert (result["path"], result["archive"]["files"]) == (None, 3)
