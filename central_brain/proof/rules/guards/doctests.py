"""Examples in documentation that a check runs as tests."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from fnmatch import fnmatchcase

from central_brain.proof.rules.guards.differences import Difference

_GLOB = re.compile(r"""--doctest-glob["',= ]+([^\s"',\]]+)""")
_TEST_PATHS = re.compile(r"^testpaths *=( *\[[^\]]*|.*(?:\n[ \t].*)*)", re.M)
_RUST_COMMENT = re.compile(r"^[ \t]*//[/!](.*)", re.M)


def patterns(commands: str, settings: str, named: list[str], folders: list[str]) -> list[str]:
    """The files whose doctests pytest runs, from a check's commands, pytest's settings and its arguments."""
    options = f"{commands}\n{settings}"
    names = _GLOB.findall(options) + ["*.py"] * ("--doctest-modules" in options)
    listed = re.findall(r"[\w./*-]+", " ".join(_TEST_PATHS.findall(settings))) or [""]
    places = named or [posixpath.join(folder, path) for folder in folders for path in listed]
    return [
        place if fnmatchcase(posixpath.basename(place), name) else posixpath.join(place, "**", name)
        for place in places
        for name in names
    ]


def examples(path: str, text: str) -> Counter[tuple[str, str]]:
    """Each example's source and expected output."""
    if path.endswith(".rs"):
        return Counter(_rust(text) if "```" in text else ())
    return Counter(_python(text) if ">>>" in text else ())


def differences(path: str, old: str, new: str) -> Iterator[Difference]:
    before, after = examples(path, old), examples(path, new)
    gained = {source: f"{source}\n{output}" for source, output in after - before}
    for source, output in before - after:
        now = gained.get(source, "")
        was = f"{source}\n{output}"
        yield Difference("lost_doctest", source, None, "lost or changed a doctest", was, now, now)


def _python(text: str) -> Iterator[tuple[str, str]]:
    source: list[str] = []
    output: list[str] = []
    for line in (*text.replace('"""', "\n\n").replace("'''", "\n\n").splitlines(), ""):
        line = " ".join(line.split())
        if source and (not line or line.startswith((">>>", "```"))):
            yield "\n".join(source), "\n".join(output)
            source, output = [], []
        if line.startswith(">>>") or (source and not output and line.startswith("...")):
            source.append(line)
        elif source:
            output.append(line)


def _rust(text: str) -> Iterator[tuple[str, str]]:
    block: list[str] = []
    for line in map(str.strip, _RUST_COMMENT.findall(text)):
        if block and line.startswith("```"):
            if re.fullmatch(r"```(?:rust|should_panic|compile_fail|edition\d+|[, ])*", block[0]):
                yield "\n".join(block), ""
            block = []
        elif line.startswith("```") or (block and line and not line.startswith("//")):
            block.append(" ".join(line.split()))
