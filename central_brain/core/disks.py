"""What Brain needs of the disk under its files: whether it is local, and that a write has reached it."""

import fcntl
import os
import re
import sys
from contextlib import suppress

MOUNTS = "/proc/self/mountinfo"
MAC_MOUNT = "/sbin/mount"
MAC_START_UP = ("/", "/var")
# A virtual machine's shared folder counts: its host does not see the locks or the shared memory.
_NETWORK = (
    r"nfs4?|cifs|smb(?:3|fs)|9p|afs|coda|ceph|lustre|gpfs|beegfs|ocfs2|gfs2|davfs|virtiofs|vboxsf|prl_fs|drvfs"
    r"|fakeowner|fuse\.(?:sshfs|rclone|s3fs|gcsfuse|blobfuse2?|goofys|juicefs|glusterfs|ceph(?:-fuse)?|davfs2?"
    r"|curlftpfs|gvfsd-fuse|smbnetfs|vmhgfs-fuse|grpcfuse|osxfs)"
)


def sync(descriptor: int) -> None:
    """On macOS, `fsync` leaves the bytes in the drive's cache."""
    if full := getattr(fcntl, "F_FULLFSYNC", None):
        with suppress(OSError):  # Not every file system offers it, and `fsync` reports a real failure.
            fcntl.fcntl(descriptor, full)
            return
    os.fsync(descriptor)


def network_file_system(path: str) -> str | None:
    """The type of the network file system that holds the path, or would. Raises OSError if it cannot tell."""
    path = os.path.realpath(path)
    while not os.path.exists(path):
        path = os.path.dirname(path)
    return _on_mac(path) if sys.platform == "darwin" else _on_linux(os.stat(path).st_dev)


def _on_linux(device: int) -> str | None:
    number = f"{os.major(device)}:{os.minor(device)}"
    with open(MOUNTS, errors="replace") as mounts:
        kinds = [
            line.partition(" - ")[2].partition(" ")[0] for line in mounts if line.split(" ")[2] == number
        ]
    return next((kind for kind in kinds if re.fullmatch(_NETWORK, kind)), None)


def _on_mac(path: str) -> str | None:
    """`mount` prints `SOURCE on FOLDER (TYPE, FLAG, ...)`, and the flag `local` for all but a network's."""
    if os.stat(path).st_dev in (os.stat(folder).st_dev for folder in MAC_START_UP):
        return None  # The start-up disk, where nearly every ledger is, needs no process.
    import subprocess

    listing = os.fsdecode(subprocess.run([MAC_MOUNT], capture_output=True, check=False).stdout)
    mounts = re.findall(r"^.+? on (/.*) \((.*)\)$", listing, re.M)
    above = [(folder, flags) for folder, flags in mounts if os.path.commonpath([folder, path]) == folder]
    if not above:
        raise OSError(f"{MAC_MOUNT} does not list the folder")
    kind, *flags = max(above, key=lambda mount: len(mount[0]))[1].split(", ")
    return None if "local" in flags else kind
