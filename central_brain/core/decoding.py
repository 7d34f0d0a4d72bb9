"""Bytes as text: UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""

import io
import json
from typing import TextIO


def decode(data: bytes, errors: str = "strict") -> str:
    return data.decode(json.detect_encoding(data), errors)


def open_text(path: str, errors: str = "strict") -> TextIO:
    """For a file that is too large to decode at once."""
    file = io.BufferedReader(io.FileIO(path))
    return io.TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4]), errors)
