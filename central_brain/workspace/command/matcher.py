"""A script that exits 0 once a pattern is found in its stdin.

A regular expression cannot be interrupted, so it is searched in a process that can be ended.
"""

import codecs
import re
import sys
from typing import BinaryIO

_STEP = 1 << 20
_OVERLAP = 1 << 18
_EDGE = 1 << 12


def search(pattern: str, stream: BinaryIO) -> bool:
    """Search in overlapping windows, whose edges are not taken for the start or end of a line."""
    compiled = re.compile(pattern, re.MULTILINE)
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    window, start = "", 0
    while True:
        data = stream.read(_STEP)
        window += decoder.decode(data)
        found = compiled.search(window, start)
        if len(data) < _STEP:
            return found is not None
        if found and (found.end() < len(window) - _EDGE or found.start() < len(window) - _OVERLAP):
            return True
        window, start = window[-(_OVERLAP + _EDGE) :], _EDGE


if __name__ == "__main__":
    sys.exit(not search(sys.argv[1], sys.stdin.buffer))
