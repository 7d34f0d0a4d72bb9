"""Network file systems and full syncs. The table of mounts is one that the test writes."""

import fcntl
import os
import subprocess
import sys
from contextlib import closing

import pytest

from central_brain.core import disks
from central_brain.ledger import driver
from tests.ledger.ledgers import filled, live
from tests.support import sql

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="The table of mounts is Linux's")


@pytest.fixture
def mount(tmp_path, monkeypatch):
    """Says what the scratch folder is mounted as."""

    def as_type(kind):
        device = tmp_path.stat().st_dev
        (tmp_path / "mountinfo").write_text(
            "20 1 999:1 / /mnt/other rw - nfs4 files:/other rw\n"
            f"21 1 {os.major(device)}:{os.minor(device)} / /a\\040b rw shared:1 - {kind} files:/home rw\n"
        )

    monkeypatch.setattr(disks, "MOUNTS", str(tmp_path / "mountinfo"))
    monkeypatch.setattr(driver, "wal_is_safe", lambda: True)
    return as_type


def warnings(brain):
    return [check for check in brain("doctor")["checks"] if check["status"] != "ok"]


@on_linux
@pytest.mark.parametrize("kind", ["nfs", "nfs4", "cifs", "smb3", "9p", "fuse.sshfs", "virtiofs"])
def test_a_ledger_on_a_network_leaves_write_ahead_logging_and_doctor_warns(brain, mount, kind):
    mount("ext4")
    brain("knowledge add", text="Port 80")
    assert (sql("PRAGMA journal_mode"), warnings(brain)) == ([("wal",)], [])
    mount(kind)
    brain("knowledge add", text="Port 81")
    assert sql("PRAGMA journal_mode") == [("delete",)]
    (warning,) = warnings(brain)
    assert (warning["name"], warning["status"]) == ("disk", "warn")
    assert f"({kind})" in warning["message"]


@on_linux
@pytest.mark.parametrize("variable", ["BRAIN_HOME", "BRAIN_DB"])
def test_the_cure_moves_the_records(brain, mount, tmp_path, monkeypatch, variable):
    monkeypatch.setenv(variable, str(tmp_path / "my share" / "brain"))
    mount("nfs4")
    brain("knowledge add", text="Port 80")
    fix = warnings(brain)[0]["fix"].replace("/var/tmp", str(tmp_path))
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)
    script = f"{fix} && rm -r '{tmp_path}/my share' && brain knowledge list"
    assert (
        "Port 80" in subprocess.run(["sh", "-c", script], capture_output=True, text=True, check=True).stdout
    )


@on_linux
def test_a_disk_that_is_not_known_to_be_local_gets_no_write_ahead_log(brain, mount):
    brain("knowledge add", text="Port 80")
    assert sql("PRAGMA journal_mode") == [("delete",)]
    assert "not known to be on a local disk" in warnings(brain)[0]["message"]


@pytest.mark.parametrize(
    ("flags", "kind"), [("smbfs, nodev, mounted by me", "smbfs"), ("nfs", "nfs"), ("apfs, local", None)]
)
def test_on_macos_a_mount_without_the_local_flag_is_a_network(tmp_path, monkeypatch, flags, kind):
    listing = f"/dev/disk3 on / (apfs, local)\n//me@files/a on {tmp_path}/a b ({flags})\n"
    (tmp_path / "mount").write_text(f"#!/bin/sh\nprintf '{listing}'\n")
    (tmp_path / "mount").chmod(0o700)
    for name in ("a b", "a bc"):
        (tmp_path / name).mkdir()
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(disks, "MAC_MOUNT", str(tmp_path / "mount"))
    monkeypatch.setattr(disks, "MAC_START_UP", ())
    assert disks.network_file_system(str(tmp_path / "a b/new/brain.db")) == kind
    assert disks.network_file_system(str(tmp_path / "a bc")) is None


def test_every_connection_asks_for_full_syncs():
    with closing(driver.connect(str(filled()))) as connection:
        for setting in ("fullfsync", "checkpoint_fullfsync"):
            assert connection.execute(f"PRAGMA {setting}").fetchone() == (1,)


@pytest.mark.parametrize("offered", [True, False])
def test_a_backup_is_synced_in_full_where_the_system_offers_it(brain, monkeypatch, offered):
    filled()
    synced = {"full": set(), "plain": set()}

    def full(descriptor, command):
        assert command == 51
        if not offered:
            raise OSError
        synced["full"].add(os.fstat(descriptor).st_ino)

    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", full)
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced["plain"].add(os.fstat(descriptor).st_ino))
    wanted = {os.stat(path).st_ino for path in (brain("backup")["path"], live().parent / "backups")}
    assert synced == ({"full": wanted, "plain": set()} if offered else {"full": set(), "plain": wanted})
