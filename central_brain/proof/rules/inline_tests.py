"""Rust keeps tests in the file that they test, so one file can need its code and its tests from two times."""

import re

_MODULE = re.compile(rb"^#\[cfg\(test\)\]\s*(?:#\[[^\]]*\]\s*)*(?:pub )?mod \w+\s*\{\s*?$.*?^\}", re.M | re.S)
_MARK = re.compile(rb"#\[(?:\w+::)*(?:cfg\(test\)|test\b)")


def holds_any(path: str, data: bytes | None) -> bool:
    return path.endswith(".rs") and _MARK.search(data or b"") is not None


def combine(code_from: bytes, tests_from: bytes) -> bytes | None:
    """None if either has tests outside a module of tests at the top of the file."""
    code = _MODULE.sub(b"", code_from)
    if _MARK.search(code) or _MARK.search(_MODULE.sub(b"", tests_from)):
        return None
    return b"\n".join([code.rstrip(), *_MODULE.findall(tests_from), b""])
