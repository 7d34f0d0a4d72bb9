"""What Brain needs to know of a language.

Patterns are plain strings, so that a hook compiles none for the languages that it does not meet.
"""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from central_brain.proof.rules.languages.outlines import Outline
from central_brain.proof.rules.languages.syntax import Grammar


class File(NamedTuple):
    path: str
    text: str
    tests_only: bool = False
    """It is product code, of which only the tests count."""
    verbatim: bool = False
    """Read it as the first release did, so that the changes accepted then keep their keys."""


class Runner(NamedTuple):
    name: str
    program: str
    """The pattern of the word that starts it."""
    subcommands: tuple[str, ...] = ()
    """Without one of these, it may start anything."""
    runs_anything: bool = False
    """It starts whatever its settings say, as tox does."""
    takes_paths: bool = True
    """Its arguments are test files and folders, as opposed to tasks."""
    valued: str = ""
    """The pattern of its options whose value is no test."""


class Essence(NamedTuple):
    """What matters of a runner's settings, in one spelling."""

    fixed: str
    kept: frozenset[str] = frozenset()
    """What may be added to, such as a build's modules."""


class Use(NamedTuple):
    """How a check uses the settings."""

    targets: Collection[str] = ()
    """The npm scripts and make goals that run."""
    runs_anything: bool = True


class Settings(NamedTuple):
    name: str
    """The pattern of the file's name."""
    read_by: tuple[str, ...]
    essence: Callable[[File, Use], Essence] | None = None
    """Without one, or if it raises ValueError, every line counts."""
    folder: str = ""
    """Where it is kept, if not in a folder above the tests."""
    is_anywhere: bool = False
    """A build may take it in from any folder."""
    is_new: bool = False
    """The first release did not guard it, so its goals must not take it for a file that appeared."""
    is_decisive: bool = False
    """Even an empty one takes the place of other settings."""


class Signs(NamedTuple):
    """Patterns of product code that may only be there to pass the tests. They match `Syntax.code`."""

    runner: str
    """It detects a test run."""
    unfinished: str
    """The body of a function that was left for later."""


class Language(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    tests: str
    """The pattern of its test files' paths."""
    runners: tuple[Runner, ...]
    settings: tuple[Settings, ...]
    outline: Callable[[File], Outline | None]
    """A file's tests and helpers. None if it does not parse."""
    disables: str
    """The pattern of text that keeps a test from running."""
    asserting: Callable[[File], Mapping[str, bool]]
    """For each test, whether it holds an assertion that can fail."""
    grammar: Callable[[str], Grammar] | None = None
    """The grammar for a path."""
    signs: Signs | None = None
    comment: str = "//"
    plain_group: str = ""
    """The pattern of a group's code, without its name, if it has no bearing on its tests."""
    folder_shares_names: bool = False
    """The files of a folder use each other's names with no import."""
    inherits_helpers: bool = False
    """Other files use the members of its classes."""
    computes_titles: bool = False
    """A runner may know a test by a name that the file does not spell."""
    unnamed: tuple[str, ...] = ()
    """The suffixes of other languages that its runners run."""
    reached_tests: Callable[[str, str, str], list[str] | None] | None = None
    """The tests that an edit to a file reaches, given its path and both texts. None where any may be."""
    same_code: Callable[[str, str], bool] | None = None
    """Whether two texts differ only in layout and comments, where that is told faster than by outlines."""
    replaced: Callable[[str], list[str]] | None = None
    """The product's files that a test file at this path would take the place of."""
    combine: Callable[[str, str], str | None] | None = None
    """Where tests live in the product's files: the code of the first text with the tests of the second."""
