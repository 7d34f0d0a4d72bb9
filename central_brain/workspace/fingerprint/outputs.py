"""Telling the files that checks write from the files that someone wrote while a check was running.

Nothing records who wrote a file. So source never counts as output, and any other file counts only for as long
as it holds what a run found or left in it.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache

_SOURCE_KINDS = (
    "py pyi pyx ipynb js jsx mjs cjs ts tsx mts cts vue svelte astro css scss sass less go rs c h cc cpp "
    "cxx hpp cs fs java kt kts scala groovy gradle clj swift m mm rb php pl pm lua r jl dart ex exs erl hs "
    "ml zig nim sol sh bash zsh fish ps1 bat sql proto graphql tf nix cmake mk toml ini cfg yaml yml erb "
    "ejs hbs j2 jinja makefile dockerfile justfile rakefile gemfile"
)
_SOURCE = frozenset(_SOURCE_KINDS.split())
_BUILT = (
    r"(?:.*?/)??(?:build|dist|target|coverage|htmlcov|test-results|node_modules|\.venv|\.tox|\.next"
    r"|[^/]*\.egg-info)/"
)
_BYPRODUCT = (
    r"\.(?:log|pid|tmp|prof|lcov|db|sqlite3?)(?:-wal|-shm|-journal)?$"
    r"|(?:^|/)(?:\.coverage(?:\.[^/]*)?|(?:coverage|junit)\.(?:xml|json)|(?:nohup|cover|coverage)\.out)$"
    r"|(?:^|/)(?:htmlcov|lcov-report|\.pytest_cache|\.nyc_output)/"
)


def source_among(paths: Iterable[str], tracked: Collection[str]) -> set[str]:
    """A folder such as `build` holds output, unless git tracks files in it."""
    holds_tracked = cache(lambda folder: any(path.startswith(folder) for path in tracked))
    return {
        path
        for path in paths
        if path.rpartition("/")[2].rpartition(".")[2].lower() in _SOURCE
        and not re.search(_BYPRODUCT, path)
        and ((built := re.match(_BUILT, path)) is None or holds_tracked(built[0]))
    }


def entry(path: str, version: str) -> str:
    """One output as evidence stores it."""
    return f"{version}\t{path}"


class Outputs:
    """What a goal's checks were seen to write."""

    def __init__(self, entries: Iterable[str] = ()) -> None:
        self.entries = frozenset(entries)
        self.versions: dict[str, set[str]] = defaultdict(set)
        for each in self.entries:
            version, tab, path = each.partition("\t")
            self.versions[path if tab else each].add(version if tab else "")  # Older evidence has bare paths.

    def holds(self, path: str, version: str | None) -> bool:
        """Logs, reports and scratch databases are also rewritten by servers and by runs made by hand."""
        return path in self.versions and (version in self.versions[path] or bool(re.search(_BYPRODUCT, path)))


NONE = Outputs()
