"""Pointing absolute paths of the user's folders at their copies, in commands, variables and files."""

import os
import re


class MovedPaths:
    def __init__(self) -> None:
        self._moved: dict[bytes, bytes] = {}
        self._pattern = re.compile(b"(?!)")

    def add(self, original: str, copy: str) -> None:
        self._moved[os.fsencode(original)] = os.fsencode(copy)
        longest_first = b"|".join(map(re.escape, sorted(self._moved, key=len, reverse=True)))
        # A whole path: it may follow `file://` or a flag such as `-I`, and is no part of a longer name.
        starts = rb"(?:(?<![\w./~}\x80-\xff-])|(?<=file://)|(?<=\s-[A-Za-z])|(?<=:-))"
        self._pattern = re.compile(rb"%s(?:%s)(?![\w+@~\x80-\xff-]|\.\w)" % (starts, longest_first))

    def originals(self) -> list[bytes]:
        return list(self._moved)

    def in_bytes(self, data: bytes) -> bytes:
        """Binary data stays as it is, since a path of another length would break it."""
        for original in self._moved:
            if original in data:
                return data if b"\0" in data else self._pattern.sub(lambda found: self._moved[found[0]], data)
        return data

    def in_text(self, text: str) -> str:
        return os.fsdecode(self.in_bytes(os.fsencode(text)))


def is_inside(path: str, folder: str) -> bool:
    return f"{path}/".startswith(f"{folder.rstrip('/')}/")
