"""Rust keeps tests in the file that they test, so one file can need its code and its tests from two times."""

from central_brain.proof.guards.trees import as_source
from central_brain.proof.rules.guards import files, paths


def holds_any(path: str, data: bytes | None) -> bool:
    language = paths.language(path)
    if not (language and language.combine and data) or paths.is_test(path) or paths.test_folder(path):
        return False
    outline = files.read(path, "source", as_source(data))
    return b"#[test]" in data if outline is None else any(unit.kind != "group" for unit in outline.values())


def combine(path: str, code_from: bytes, tests_from: bytes) -> bytes | None:
    """None if the tests of either cannot be told from its code."""
    language = paths.language(path)
    texts = (as_source(data) for data in (code_from, tests_from))
    combined = language.combine(*texts) if language and language.combine else None
    return None if combined is None else combined.encode()
