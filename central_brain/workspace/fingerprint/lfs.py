"""The pointers that git LFS commits in place of files. Its own filter would copy each file into `.git`."""

import re

LONGEST_POINTER = 1024
_VERSION = b"version https://git-lfs.github.com/spec/v1\n"


def cleaned(sha256: str, size: int, start: bytes) -> bytes | None:
    """What is committed for a file that begins with `start`. None for one that LFS may take for a pointer."""
    if size == len(start) and (not start or target(start)):
        return start
    if size <= LONGEST_POINTER and re.search(rb"git-lfs|git-media|hawser", start):
        return None
    return _VERSION + f"oid sha256:{sha256}\nsize {size}\n".encode()


def target(data: bytes) -> tuple[str, int] | None:
    """Where LFS stores the file that a pointer names, and its size. None if this is no plain pointer."""
    found = re.fullmatch(re.escape(_VERSION) + rb"oid sha256:([0-9a-f]{64})\nsize (\d+)\n", data)
    if found is None:
        return None
    name = found[1].decode()
    return f"objects/{name[:2]}/{name[2:4]}/{name}", int(found[2])
