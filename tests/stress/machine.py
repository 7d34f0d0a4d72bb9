"""Faults of the machine: its disk, its locks and its clock. Each scenario has a process of its own."""

import ctypes
import os
import resource
import time
from contextlib import closing, suppress
from pathlib import Path

from central_brain import api
from central_brain.ledger import driver, health
from central_brain.surfaces.caller import current_home
from tests.goals import steps
from tests.stress.world import Unavailable, brain, complaints, diagnosis, entries, recalled

NEW_USER_AND_MOUNTS, REMOUNT, READ_ONLY = 0x10020000, 32, 1
YEAR = 365 * 86400


def mount(folder, flags=0):
    return ctypes.CDLL(None).mount(b"tmpfs", bytes(folder), b"tmpfs", flags, b"size=48m,mode=700") == 0


def own_disk(folder):
    """Put the folder on a small disk that only this process sees. False where that is not allowed."""
    user, group = os.getuid(), os.getgid()
    folder.mkdir(mode=0o700)
    try:
        if ctypes.CDLL(None).unshare(NEW_USER_AND_MOUNTS):
            return False
        maps = {"setgroups": "deny", "uid_map": f"{user} {user} 1", "gid_map": f"{group} {group} 1"}
        for name, text in maps.items():
            Path("/proc/self", name).write_text(text)
    except (AttributeError, OSError):
        return False
    return mount(folder)


def a_full_disk_refuses_and_loses_nothing(world):
    real = own_disk(world.folder)
    world.fill()
    filler, limit = world.folder / "filler", resource.getrlimit(resource.RLIMIT_FSIZE)
    for turn in range(world.size.rounds + 1):
        room = world.random.randrange(200_000) if turn else 0
        said = world.converse(f"talk{turn}", 600)
        if real:
            disk = os.statvfs(world.folder)
            with suppress(OSError):
                filler.write_bytes(bytes(max(0, disk.f_bavail * disk.f_frsize - room)))
        else:
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, limit[1]))
        error = next(filter(None, (world.note(400) for _ in range(200))))
        assert error["code"] == "storage", error
        if real:
            assert "disk is full" in error["message"], error
            diagnosis("disk is full", "df -h")
        assert brain.error("goal complete", goal="G1")["code"] in ("storage", "refused")
        assert brain.error("backup")["code"] == "storage"
        recorded = api.call("history record")
        assert "files" in recorded or recorded["error"]["code"] == "storage", recorded
        filler.unlink(missing_ok=True)
        resource.setrlimit(resource.RLIMIT_FSIZE, limit)
        assert not list(world.folder.glob("backups/*.db")), "half a backup has a backup's name"
        assert len(entries()) == len(world.notes), "a refused write was stored"
        world.assert_whole()
    brain("history record")
    assert recalled(said[-1])
    assert world.note() is None
    world.assert_whole()
    return {"disk": "tmpfs" if real else "RLIMIT_FSIZE", "times_full": turn + 1}


def a_read_only_home_refuses_and_loses_nothing(world):
    def protect(on):
        if real:
            assert mount(world.folder, REMOUNT | READ_ONLY * on)
        else:
            Path(current_home().ledger).chmod(0o400 if on else 0o600)
            world.folder.chmod(0o500 if on else 0o700)

    if not (real := own_disk(world.folder)) and os.getuid() == 0:
        raise Unavailable("Root ignores permissions, and may not make a private mount here.")
    world.fill()
    protect(True)
    error = world.note()
    assert (error["code"], "read-only" in error["message"]) == ("storage", True), error
    assert brain.error("goal complete", goal="G1")["code"] == "storage"
    diagnosis("read-only", "mount" if real else "chmod")
    protect(False)
    assert world.note() is None
    world.assert_whole()
    return {"by": "mount" if real else "permissions"}


def a_held_lock_gives_busy(world):
    world.fill()
    if world.size.seconds < driver.BUSY_SECONDS:
        driver.BUSY_SECONDS = health.PATIENCE_SECONDS = 0.05
    with closing(driver.connect(current_home().ledger)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        holder.execute("UPDATE entries SET text = 'never committed'")
        assert world.note()["code"] == "busy"
        assert brain("knowledge show", id="K1")["text"] == world.notes[0]
        diagnosis("too long", "lsof")
    assert world.note() is None
    world.assert_whole()
    return {"waited_seconds": driver.BUSY_SECONDS}


def a_jumping_clock_opens_no_gate(world):
    world.fill()
    true_time, offset = time.time, 0
    time.time = lambda: true_time() + offset
    for _ in range(world.size.rounds):
        for ahead, behind in (
            (world.random.uniform(1, 20) * YEAR, 0),
            (0, -world.random.uniform(1, 20) * YEAR),
        ):
            offset = ahead
            steps.verify(brain, goal="G1")
            world.converse("talk", 1)
            brain("history record")
            offset = behind
            diagnosis("clock", "date")
            steps.verify(brain, goal="G1", verdict="failed")
            assert world.note() is None
            said = world.converse("talk", 1)
            brain("history record")
            assert recalled(said[0])
            world.assert_whole()
    offset = 0
    steps.verify(brain, goal="G1")
    brain("goal complete", goal="G1")
    assert not [check for check in complaints() if check["name"] == "clock"]
    return {"jumps": 4 * world.size.rounds}


SCENARIOS = [
    a_full_disk_refuses_and_loses_nothing,
    a_read_only_home_refuses_and_loses_nothing,
    a_held_lock_gives_busy,
    a_jumping_clock_opens_no_gate,
]
