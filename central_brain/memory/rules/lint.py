"""What is untidy in one scope of memory, and the fix where only one makes sense."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from central_brain.core import refs, shell
from central_brain.core.findings import Finding, Severity
from central_brain.core.text import NAMES_SHOWN, one_line, some, title_of
from central_brain.ledger.rules.proposal_change import EntryFields
from central_brain.memory.rules import links, similarity
from central_brain.memory.rules.trust import CATEGORIES_IN_EVERY_BRIEFING

KINDS: dict[str, Severity] = {
    "maybe_outdated": "MEDIUM",
    "duplicate": "MEDIUM",
    "title_collision": "MEDIUM",
    "broken_link": "MEDIUM",
    "recurring_failure": "MEDIUM",
    "promotable": "LOW",
    "near_duplicate": "LOW",
    "superseded_link": "LOW",
    "expired": "LOW",
    "recurring_tag": "LOW",
    "never_helps": "LOW",
    "unproven": "LOW",
    "untagged": "LOW",
}
UNPROVEN_DAYS = 90
OFTEN_SHOWN = 10
RECURRING_TAG = 3
PROMOTION_CREDITS = 2
SERIES = 5
"""More entries than this under one title are a habit, and retitling each would flood the queue."""

_ONE_FACT = 300
_T = TypeVar("_T")
_K = TypeVar("_K", bound=Hashable)
_FULL_STOP = re.compile(r"(?<=\w)[.!。！]$")
_LINK_NAME = re.compile(r"(?<=\[\[)[^\[\]|#]{1,301}(?=[\]|#])")
# What differs between two runs of one failure: temporary paths, addresses, line numbers, times and ids.
_INCIDENTAL = re.compile(
    r"/(?:tmp|var/folders)/\S+|\b0x[0-9a-f]+|(?<=:)\d+|(?<=line )\d+|\b\d+(?:\.\d+)? ?m?s\b|\b\d{5,}\b"
)


class Note(NamedTuple):
    """An active entry."""

    id: int
    title: str
    text: str
    category: str
    tags: list[str]
    source: str | None
    expires_at: str | None
    by_human: bool
    credits: int
    age_days: float
    expired: bool
    times_shown: int = 0
    outdated_by: int | None = None


class Failed(NamedTuple):
    """A failure. `cure` is its verified solution, if it is resolved."""

    id: int
    message: str
    cure: str | None


class Target(NamedTuple):
    """The record that a link leads to today."""

    id: int
    title: str
    by_alias: bool = False
    """Such a link is never out of date, and only it can lead to something other than an entry."""


class Change(NamedTuple):
    """A proposal to file. One that replaces no entry comes from the failure `failure`."""

    kind: str
    replaces: tuple[int, ...] = ()
    entry: EntryFields | None = None
    keep: int | None = None
    failure: int | None = None


class Problem(NamedTuple):
    finding: Finding
    change: Change | None
    entries: tuple[str, ...] = ()
    """Those that its message names, where it compares several."""


Resolver = Callable[[str], Target | None]


def problems(notes: Sequence[Note], failures: Sequence[Failed], resolve: Resolver) -> Iterator[Problem]:
    """Everything untidy among one project's records, or the global ones. Both come oldest first."""
    live = [note for note in notes if not note.expired]
    same_wording = list(_grouped(live, lambda note: _wording(note.text)).values())
    distinct = [same[0] for same in same_wording]
    yield from (_duplicate(same) for same in same_wording if len(same) > 1)
    yield from _outdated(live)
    yield from _near_duplicates([note for note in distinct if not note.outdated_by])
    yield from _title_collisions(distinct, {links.key(note.title) for note in notes})
    yield from _recurring_tags(live)
    yield from _recurring_failures(failures, live)
    yield from (_expired(note) for note in notes if note.expired)
    for note in live:
        yield from _links(note, resolve)
        yield from _credit_and_tags(note)


def _wording(text: str) -> str:
    """Equal only for texts that differ in spacing, capital initials, "the" or the last full stop."""
    words = _FULL_STOP.sub("", text.rstrip()).split()
    folded = (word.lower() if word[1:].islower() and word.isalpha() else word for word in words)
    return " ".join(word for word in folded if word != "the")


def _duplicate(same: list[Note]) -> Problem:
    best, *rest = sorted(same, key=lambda note: (not note.by_human, -note.credits, not note.source, note.id))
    tags = list(dict.fromkeys(tag for note in (best, *rest) for tag in note.tags))
    sources = {note.source for note in same if note.source}
    others = tuple(note.id for note in rest)
    if len(sources) > 1 or len({(note.category, note.expires_at) for note in same}) > 1:
        change = None
    elif tags == best.tags and (best.source or not sources):
        change = Change("merge", others, keep=best.id)
    else:
        change = Change("merge", (best.id, *others), {"tags": tags, "source": min(sources, default=None)})
    message = f"{_ids(same)} say the same: {one_line(best.title, 60)}"
    return _problem("duplicate", f"K{best.id}", message, _forget(rest[0]), change, same)


def _outdated(notes: list[Note]) -> Iterator[Problem]:
    by_id = {note.id: note for note in notes}
    for note in notes:
        if newer := by_id.get(note.outdated_by or 0):
            message = f"K{note.id} may be outdated: {one_line(note.title, 60)} The newer K{newer.id} says: "
            message += one_line(newer.title, 100)
            # A long entry holds more than the one statement, and needs rewriting.
            is_short = len(note.text) <= max(_ONE_FACT, len(newer.text))
            change = Change("supersede", (note.id,), keep=newer.id) if is_short else None
            yield _problem("maybe_outdated", f"K{note.id}", message, _correct(note), change, [note, newer])


def _near_duplicates(notes: list[Note]) -> Iterator[Problem]:
    """One finding for each family, so that a hundred notes from one template are one line."""
    first: dict[int, int] = {}
    for earlier, later, _ in similarity.near_pairs([note.text for note in notes]):
        first[later] = first.get(earlier, earlier)
    for head, rest in _grouped(first, first.__getitem__).items():
        family = [notes[index] for index in (head, *rest)]
        message = f"{_ids(family)} are alike but not the same. If one is out of date, forget it."
        yield _problem(
            "near_duplicate",
            f"K{family[0].id}",
            message,
            shell.brain("knowledge show", f"K{family[0].id}"),
            among=family,
        )


def _title_collisions(notes: list[Note], taken: set[str]) -> Iterator[Problem]:
    """Links lead to the newest entry with a title, so that one keeps it."""
    for *older, newest in _grouped(notes, lambda note: links.key(note.title)).values():
        if len(older) >= SERIES:
            message = f"{_ids([*older, newest])} share a title: {one_line(newest.title, 60)}"
            yield _problem(
                "title_collision",
                f"K{newest.id}",
                message,
                _correct(newest, title="TITLE"),
                among=[*older, newest],
            )
            continue
        for note in older:
            title = title_of(note.text)
            change = None if links.key(title) in taken else Change("retitle", (note.id,), {"title": title})
            taken.add(links.key(title))
            message = f"K{note.id} has the same title as K{newest.id}: {one_line(note.title, 60)}"
            yield _problem(
                "title_collision",
                f"K{note.id}",
                message,
                _correct(note, title="TITLE"),
                change,
                [note, newest],
            )


def _links(note: Note, resolve: Resolver) -> Iterator[Problem]:
    moved = {}
    for name in dict(links.targets(note.text)):
        target = resolve(name)
        if target is None:
            message = f"K{note.id} links to [[{name}]], which leads to no entry."
            yield _problem("broken_link", f"K{note.id}", message, _correct(note))
        elif (
            not target.by_alias
            and name not in (links.key(target.title), f"k{target.id}")
            and not refs.parts(name)
        ):
            moved[name] = target
    if moved:
        where = some([f"[[{name}]], now K{target.id}" for name, target in moved.items()])
        message = f"K{note.id} links to what was superseded: {where}."
        # Credit belongs to the exact words, so rewording a credited entry would cost it its trust.
        text = None if note.credits else _relinked(note.text, moved, resolve)
        change = Change("retitle", (note.id,), {"text": text}) if text else None
        yield _problem("superseded_link", f"K{note.id}", message, _correct(note), change)


def _relinked(text: str, moved: Mapping[str, Target], resolve: Resolver) -> str | None:
    """The text with its links brought up to date, unless that would touch code or miss one."""

    def current(match: re.Match[str]) -> str:
        if (target := moved.get(links.key(match[0]))) is None:
            return match[0]
        linkable = not re.search(r"[\[\]|#`\n]", target.title) and len(target.title) <= 300
        return target.title if linkable and resolve(links.key(target.title)) == target else f"K{target.id}"

    written = sorted(name for name in map(links.key, _LINK_NAME.findall(text)) if name in moved)
    meant = sorted(name for name, _ in links.targets(text) if name in moved)
    return _LINK_NAME.sub(current, text) if written == meant else None


def _expired(note: Note) -> Problem:
    message = f"K{note.id} expired at {note.expires_at}."
    return _problem("expired", f"K{note.id}", message, _forget(note), Change("retire", (note.id,)))


def _credit_and_tags(note: Note) -> Iterator[Problem]:
    name = f"K{note.id}"
    if note.category == "learning" and note.credits >= PROMOTION_CREDITS:
        message = f"{name} has helped {note.credits} times. As a convention it would be in every briefing."
        change = Change("promote", (note.id,), {"category": "convention"})
        yield _problem("promotable", name, message, _correct(note, category="convention"), change)
    # Rules reach every briefing without being searched for, and nobody credits a summary.
    if note.category in (*CATEGORIES_IN_EVERY_BRIEFING, "digest", "topic"):
        return
    if not note.credits and note.times_shown >= OFTEN_SHOWN:
        message = f"{name} was shown in {note.times_shown} conversations, and has never been credited."
        yield _problem("never_helps", name, message, shell.brain("knowledge show", name))
    elif not note.credits and note.age_days >= UNPROVEN_DAYS:
        message = f"{name} has earned no credit in {int(note.age_days)} days."
        yield _problem("unproven", name, message, shell.brain("knowledge show", name))
    if not note.tags:
        yield _problem("untagged", name, f"{name} has no tags.", _correct(note, tag="TAG"))


def _recurring_tags(notes: list[Note]) -> Iterator[Problem]:
    topics = [note for note in notes if note.category == "topic"]
    covered = {links.key(name) for note in topics for name in (note.title, *note.tags)}
    tagged = defaultdict(list)
    for note in notes:
        for tag in dict.fromkeys(map(links.key, note.tags)):
            tagged[tag].append(note)
    for tag, group in tagged.items():
        if len(group) >= RECURRING_TAG and tag not in covered:
            message = f"{_ids(group)} are tagged `{tag}`, and no topic sums them up."
            fix = shell.brain("knowledge add", "TEXT", category="topic", tag=tag)
            yield _problem("recurring_tag", tag, message, fix, among=group)


def _recurring_failures(failures: Sequence[Failed], notes: list[Note]) -> Iterator[Problem]:
    learned = {name for note in notes for name in re.findall(r"\bF\d+\b", note.source or "")}
    for same in _grouped(failures, lambda each: _INCIDENTAL.sub("#", links.key(each.message))).values():
        names = [f"F{failure.id}" for failure in same]
        if len(same) < 2 or learned.intersection(names):
            continue
        symptom, cures = one_line(same[-1].message, 200), {each.cure for each in same if each.cure}
        change = None
        if len(cures) == 1:
            text = f"{symptom}\n\nFix: {cures.pop()}"
            entry = EntryFields(text=text, category="learning", tags=["failure"], source=some(names))
            change = Change("add", entry=entry, failure=same[0].id)
        message = f"{some(names)} are the same failure: {one_line(symptom, 60)}"
        yield _problem("recurring_failure", names[0], message, shell.brain("failure show", names[-1]), change)


def _problem(
    kind: str, subject: str, message: str, fix: str, change: Change | None = None, among: Sequence[Note] = ()
) -> Problem:
    entries = tuple(f"K{note.id}" for note in among[:NAMES_SHOWN])
    return Problem(Finding(kind, KINDS[kind], subject, message, fix), change, entries)


def _grouped(items: Iterable[_T], key: Callable[[_T], _K]) -> dict[_K, list[_T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def _ids(notes: list[Note]) -> str:
    return some([f"K{note.id}" for note in notes])


def _forget(note: Note) -> str:
    return shell.brain("knowledge forget", f"K{note.id}")


def _correct(note: Note, **options: str) -> str:
    return shell.brain("knowledge add", "TEXT", **options, supersedes=f"K{note.id}")
