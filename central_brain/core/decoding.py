"""Bytes as text: UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""

import io
import json
import re
from typing import TextIO

from central_brain.core.errors import BrainError, Code


class Unreadable(BrainError):
    """A problem at one line of a document."""

    def __init__(self, name: str, line: int, problem: str, code: Code = "invalid_input") -> None:
        self.line, self.problem = line, f"{problem}."
        super().__init__(code, f"{name}, line {line}: {self.problem}")


def decode(data: bytes, errors: str = "strict") -> str:
    return data.decode(json.detect_encoding(data), errors)


def saved_text(data: bytes, name: str = "The input") -> str:
    """UTF-8, UTF-16 or UTF-32 as text, with no byte order mark and with plain line ends."""
    try:
        text = decode(data)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Unreadable(name, line, f"this is not {error.encoding.upper()} text. Save it as UTF-8") from None
    return re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))


def open_text(path: str, errors: str = "strict") -> TextIO:
    """For a file that is too large to decode at once."""
    file = io.BufferedReader(io.FileIO(path))
    return io.TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4]), errors)
