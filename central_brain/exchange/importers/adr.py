"""Architecture decision records, as adr-tools, MADR, Log4brains and Backlog.md lay them out."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote

from central_brain.exchange.importers import plain_notes, values
from central_brain.exchange.importers.notes import Note
from central_brain.exchange.importers.records import Item, Problem, Skipped, identity

_FOLDER = re.compile(r"(?i)adrs?|(architectur(e|al)[-_ ])?decisions?([-_ ](records?|log))?")
_NUMBER = re.compile(r"(?i)(adr|decision)?[-_ ]?(\d{1,8})(?!\d)")
_STATUS = re.compile(
    r"(?i)\b(?:(?P<accepted>accepted|approved|adopted|decided|implemented|part(?:ial)?ly super[sc]eded)"
    r"|(?P<ended>super[sc]eded(?! in part)|replaced|deprecated|obsolete|retired)"
    r"|(?P<open>not (?:yet )?(?:accepted|approved|adopted)|proposed|draft|pending|on hold"
    r"|deferred|rejected|withdrawn))\b"
)
_REPLACED = re.compile(r"(?im)^(?:[^\w\n]|_)*+(?:accepted[^\w\n]+)?(?:super[sc]eded|replaced)[ _-]by\b(.*)")
_REPLACES = re.compile(
    r"(?im)^(?:[^\w\n]|_)*+(?:accepted[^\w\n]+)?super[sc]edes\b(?!.*\b(?:part|parts|partly|partially)\b)(.*)"
)
_REFERENCE = re.compile(
    r"\[\[(?P<wiki>[^\]|#]+)[^\]]*\]\]|\[[^\]]*\]\((?P<link>[^)#]+)[^)]*\)|(?P<name>[\w.-]+\.md)"
    r"|(?<![\w.-])(?:(?i:adr|decision)[-_ ]?)?(?P<number>\d{1,8})(?!\d|-\d)"
)


def is_folder(path: Path) -> bool:
    return _FOLDER.fullmatch(path.name) is not None


def is_record(note: Note) -> bool:
    numbered = _NUMBER.match(note.path.stem) or _NUMBER.match(note.title)
    if (note.get("type") or "").lower() == "adr" or (
        numbered and (numbered[1] or is_folder(note.path.parent))
    ):
        return True
    if not re.search(r"(?i)status|decision", note.content):
        return False
    headings = {each.text.strip("*_: ").lower().partition(" ")[0] for each in note.outline.headings}
    signs = (
        _STATUS.search(_field(note, "status")),
        {"context", "decision"} <= headings,
        numbered or is_folder(note.path.parent),
    )
    return sum(map(bool, signs)) > 1


def read(records: Sequence[Note]) -> Iterator[Item]:
    """Each comes after the one that replaced it, so that the link can be made at once."""
    successors: dict[Path, Note] = {}
    for note in records:
        status = _STATUS.search(_field(note, "status"))
        for replaced in _named(note, _REPLACES, "supersedes", records):
            if status and status["open"]:
                yield Skipped("supersession by a decision that was not accepted", str(note.path))
            elif replaced:
                successors[replaced.path] = note
            else:
                yield Skipped("link to an absent record", str(note.path))
    for note in records:
        for successor in _named(note, _REPLACED, "superseded_by", records)[:1]:
            if successor:
                successors[note.path] = successor
            elif note.path not in successors:
                yield Skipped("link to an absent record", str(note.path))
    for note in sorted(records, key=lambda each: _chain_length(each, successors)):
        yield from _decision(note, successors.get(note.path))


def _decision(note: Note, successor: Note | None) -> Iterator[Item]:
    status, dated = _STATUS.search(_field(note, "status")), _field(note, "date") or _field(note, "created")
    created = values.day_in(dated)
    if dated and not created:
        line = note.content.count("\n", 0, max(note.content.find(dated), 0)) + 1
        message = "The date is not clear. Write it as YYYY-MM-DD. The decision is imported without it."
        yield Problem(str(note.path), line, message)
    has_ended = successor or (status and status["ended"]) or _said(note, _REPLACED, "superseded_by")
    yield plain_notes.entry(
        note,
        *_ids(note),
        uuid=_uuid(note),
        category="decision",
        # A briefing shows little but the title, and must not pass a proposal off as settled.
        title=f"{status['open'].capitalize()}: {note.title}" if status and status["open"] else note.title,
        text=plain_notes.with_fields(note, set()) or note.title,
        created_at=created or values.day_in(_field(note, "status")) or values.day_in(note.path.stem),
        status="superseded" if has_ended else None,
        superseded_by=successor and _uuid(successor),
        was=plain_notes.earlier_uuid(note),
    )


def _ids(note: Note) -> list[str]:
    """`ADR-7`, and `ADR-0007` if it is written so. A date in a file's name is no number."""
    found = None if values.day_in(note.path.stem) else _NUMBER.match(note.path.stem)
    found = found or _NUMBER.match(note.title)
    return [f"ADR-{int(found[2])}", f"ADR-{found[2]}"] if found else []


def _uuid(note: Note) -> str:
    return identity("adr", note.path.stem, note.title, *plain_notes.with_fields(note, set()).split())


def _field(note: Note, name: str) -> str:
    return note.get(name) or note.outline.fields.get(name) or note.outline.section(name) or ""


def _said(note: Note, pattern: re.Pattern[str], key: str) -> list[str]:
    """What follows `Supersedes` or `Superseded by`, wherever it names a record."""
    lines = "\n".join([_field(note, "status"), note.outline.prose])
    said = [note.get(key, key.replace("_", "-"), key.replace("_", " ")) or "", *pattern.findall(lines)]
    # Only references that open the text count, since a later one may be part of a remark.
    opening = (each.lstrip("*_: ")[:1000] for each in said)
    return [
        each
        for each in dict.fromkeys(opening)
        if _REFERENCE.match(each.lstrip("[")) or _REFERENCE.match(each)
    ]


def _named(note: Note, pattern: re.Pattern[str], key: str, records: Sequence[Note]) -> list[Note | None]:
    """None stands for a record that is not among these."""
    found: list[Note | None] = []
    for said in _said(note, pattern, key):
        end = 0
        for reference in _REFERENCE.finditer(said):
            if not re.fullmatch(r"[\[\], &]*(and )?", said[end : reference.start()]):
                break
            found.append(_find(reference, note, records))
            end = reference.end()
    return found


def _find(reference: re.Match[str], origin: Note, records: Sequence[Note]) -> Note | None:
    name = unquote(reference["wiki"] or reference["link"] or reference["name"] or "")
    stem = name.rpartition("/")[2].removesuffix(".md")
    if stem:
        matching = [note for note in records if stem in (note.path.stem, note.title)]
    else:
        matching = [note for note in records if _number(note) == int(reference["number"])]
    others = [note for note in matching if note is not origin]
    near = [note for note in others if note.path.parent == origin.path.parent]
    related = [note for note in others if stem or note.path.parent in origin.path.parents]
    return next(iter(near or related), None)


def _number(note: Note) -> int | None:
    found = _NUMBER.match(note.path.stem) or _NUMBER.match(note.title)
    return int(found[2]) if found else None


def _chain_length(note: Note, successors: dict[Path, Note]) -> int:
    seen: set[Path] = set()
    while note.path in successors and note.path not in seen:
        seen.add(note.path)
        note = successors[note.path]
    return len(seen)
