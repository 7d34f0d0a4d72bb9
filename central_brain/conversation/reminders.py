"""The entries that are tied to what an agent has just read, edited or run."""

import os
import re
from collections.abc import Collection, Iterator, Sequence

from central_brain.core.home import expand_user
from central_brain.core.shell_lines import revealed
from central_brain.ledger.queries import nesting
from central_brain.ledger.reading import Reader
from central_brain.ledger.rules import ties
from central_brain.ledger.rules.shelves import GIVEN, IN_PASSING, INFERRED
from central_brain.memory.queries import lessons, overtaken, tie_holders
from central_brain.workspace import places

_MOST_ENTRIES = 2
_MOST_HOLDERS = {INFERRED: 12, IN_PASSING: 2}
"""What more entries than this mention says nothing of any of them."""
_MOST_PATHS, _MOST_KEYS = 40, 300
_LISTS = frozenset({"ls", "tree", "find", "du", "echo", "printf", "git", "gh", "brain", "cd"})
"""Programs that name a file without showing or changing what is in it."""
_SEARCHES = frozenset({"grep", "rg", "ag", "ack"})


def tied(reader: Reader, files: Sequence[str], line: str, shown: Collection[str]) -> list[int]:
    """Those not yet shown, for a tool call that opened these files or ran this shell line."""
    commands = ties.readings(line) if line else []
    named = [*files, *_arguments(reader, commands)][:_MOST_PATHS]
    named = [os.path.normpath(os.path.join(reader.call.cwd, path)) for path in named]
    is_search = any(_SEARCHES.intersection(words[:2]) for words in commands)
    searched = re.findall(r"\w{4,}", line[:1000]) if is_search else []
    stems = [os.path.basename(path).partition(".")[0] for path in named]
    scopes, roots = _projects(reader, named) if named else (list(reader.scopes), set())
    paths = [places.storable(each) for path in named for each in _spellings(reader, path, roots)]
    return _best(reader, scopes, ties.Step(paths, commands, [*stems, *searched]), shown)


def _best(reader: Reader, scopes: Sequence[int], step: ties.Step, shown: Collection[str]) -> list[int]:
    """The most trusted first. A tracker's items come last."""
    strengths: dict[int, int] = {}
    for key in ties.keys(step)[:_MOST_KEYS]:
        rows = tie_holders.with_key(reader.db, scopes, key)
        held = [row for row in rows if ties.holds(ties.Tie(key, row.pattern), step)]
        too_common = {
            strength
            for strength, most in _MOST_HOLDERS.items()
            if len({each.entry_id for each in held if GIVEN < each.strength <= strength}) > most
        }
        for row in held:
            if row.strength not in too_common:
                strengths[row.entry_id] = min(row.strength, strengths.get(row.entry_id, row.strength))
    if not (ids := [number for number in strengths if f"K{number}" not in shown]):
        return []
    found = sorted(
        lessons.standings(reader.db, ids),
        key=lambda each: (
            strengths[each.id] == IN_PASSING,
            -each.confidence,
            strengths[each.id],
            -each.id,
        ),
    )
    ordered = overtaken.newer_first(reader.db, [each.id for each in found])
    return [number for number in ordered if f"K{number}" not in shown][:_MOST_ENTRIES]


def _arguments(reader: Reader, commands: Sequence[Sequence[str]]) -> Iterator[str]:
    """The files that the commands name. A folder is only searched or listed, so it is left out."""
    folder = reader.call.cwd
    for program, *rest in commands:
        if program == "cd" and rest:
            # A host may report the folder that the line ended in.
            if not folder.endswith("/" + os.path.normpath(target := revealed(rest[-1]))):
                folder = os.path.join(folder, expand_user(reader.call.env, target))
        elif program not in _LISTS:
            for each in rest:
                word = revealed(each.rpartition("=")[2]).partition("::")[0]
                path = os.path.join(folder, expand_user(reader.call.env, word))
                if word[:1] not in ("", "-") and (
                    "." in os.path.basename(word).strip(".") or os.path.isfile(path)
                ):
                    yield path


def _spellings(reader: Reader, path: str, roots: Collection[str]) -> set[str]:
    """Absolute, from the home folder, and from each of these."""
    found = {path, os.path.realpath(path)}
    starts = [("~/", expand_user(reader.call.env, "~")), *(("", places.on_disk(root)) for root in roots)]
    return found | {
        prefix + each[len(start) + 1 :]
        for prefix, start in starts
        for each in found
        if each.startswith(f"{start}/")
    }


def _projects(reader: Reader, paths: Sequence[str]) -> tuple[list[int], set[str]]:
    """Those that apply here or hold one of the files, and the folders that their paths start from."""
    here = reader.place.worktree
    whole = reader.project and reader.project.whole
    top = whole.root if whole and whole.root and reader.place.inode else here
    inside = [top + path[len(here) :] for path in map(places.storable, paths) if path.startswith(f"{here}/")]
    is_too_wide = not reader.place.inode and places.is_too_wide(reader.call.env, here)
    below = nesting.holding(reader.db, top, inside) if inside and not is_too_wide else {}
    roots = {
        *(each.place.worktree for each in reader.checkouts),
        *(here + r[len(top) :] for r in below.values()),
    }
    return list(dict.fromkeys([*reader.scopes, *below])), roots | set(
        nesting.folders_of(reader.db, reader.scopes)
    )
