"""The entries that are tied to what an agent has just read, edited or run."""

import os
import re
from collections.abc import Collection, Iterator, Sequence

from central_brain.core.home import expand_user
from central_brain.core.shell_lines import revealed
from central_brain.ledger.reading import Reader
from central_brain.ledger.rules import ties
from central_brain.ledger.rules.shelves import GIVEN, IN_PASSING, INFERRED
from central_brain.memory.queries import lessons, overtaken
from central_brain.workspace import places

MOST = 2
_MOST_HOLDERS = {INFERRED: 12, IN_PASSING: 2}
"""What more entries than this mention says nothing of any of them."""
_MOST_PATHS, _MOST_KEYS = 40, 300
_LISTS = frozenset({"ls", "tree", "find", "du", "echo", "printf", "git", "gh", "brain", "cd"})
"""Programs that name a file without showing or changing what is in it."""
_SEARCHES = frozenset({"grep", "rg", "ag", "ack"})


def step_of(reader: Reader, files: Sequence[str], line: str = "") -> ties.Step:
    """A tool call that opened these files, or ran this shell line."""
    commands = ties.readings(line) if line else []
    named = [*files, *_arguments(reader, commands)][:_MOST_PATHS]
    is_search = any(_SEARCHES.intersection(words[:2]) for words in commands)
    searched = re.findall(r"\w{4,}", line[:1000]) if is_search else []
    stems = [os.path.basename(path).partition(".")[0] for path in named]
    paths = [spelling for path in named for spelling in _spellings(reader, path)]
    return ties.Step(paths, commands, [*stems, *searched])


def tied(reader: Reader, step: ties.Step, shown: Collection[str]) -> list[int]:
    """Those not yet shown, the most trusted first. A tracker's items come last."""
    strengths: dict[int, int] = {}
    for key in ties.keys(step)[:_MOST_KEYS]:
        rows = lessons.tied(reader.db, reader.project_id, key)
        held = [row for row in rows if ties.holds(ties.Tie(key, row.pattern), step)]
        for row in held:
            rivals = {each.entry_id for each in held if GIVEN < each.strength <= row.strength}
            if row.strength == GIVEN or len(rivals) <= _MOST_HOLDERS[row.strength]:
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
    return [number for number in ordered if f"K{number}" not in shown][:MOST]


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


def _spellings(reader: Reader, path: str) -> set[str]:
    """Absolute, from the home folder, and from the worktree's root."""
    path = os.path.normpath(os.path.join(reader.call.cwd, path))
    real = os.path.realpath(path)
    found = {path, real}
    starts = (("~/", expand_user(reader.call.env, "~")), ("", places.on_disk(reader.place.worktree)))
    for prefix, start in starts:
        found |= {prefix + each[len(start) + 1 :] for each in (path, real) if each.startswith(f"{start}/")}
    return found
