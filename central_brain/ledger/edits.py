"""A record's `edits` column: the versions of each of its fields, and noting a new one.

Values here are spelled as in an export, so references are UUIDs. A field that was never edited is not stored:
it has the record's `base` version. The value of a field's only version is in the record itself.
"""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from hashlib import sha256
from typing import Any, NamedTuple, NotRequired
from uuid import uuid4

from typing_extensions import TypedDict

from central_brain.core.masking import mask
from central_brain.ledger import portable
from central_brain.ledger.driver import Connection
from central_brain.ledger.queries import records
from central_brain.ledger.rows import Row
from central_brain.ledger.rules.versions import Source, Values, Version, Versions

AUTHORSHIP = ("created_at", "human", "agent")
COUNTERS = ("updated_at", "revision", "active_at")
# Every other key is a field by itself. A field is named after its first key.
_TOGETHER = {
    "entries": ("status superseded_by reason", "cited_path cited_digest"),
    "proposals": ("status created",),
    "goals": (
        "status reason rules_version completion locked_at started_at ended_at lock_manifest "
        "uncommitted_tests out_of_scope before old_since assurance ending",
        "regressed rechecked_at",
    ),
    "acknowledgements": ("mode reason",),
    "work": ("status reason claimed_by claimed_in claimed_at done_event",),
}
# Each ledger's own, or never changed.
_NOT_MERGED = {
    "projects": ("name", "root", "first_commit"),
    "entries": ("text", "digest"),
    "requirements": ("label",),
    "questions": ("label",),
}
WORDING = {
    "goals": ("title", "objective", "paths", "since", "refactor", "changes_tests"),
    "requirements": (
        *("text", "optional", "verify", "command", "expect", "cwd", "timeout", "watch", "guard", "project"),
        *("results", "rehearse", "removed", "changed_event"),
    ),
}
"""The fields that only an amendment changes after lock."""
_SHORT = 40
# Authors, times, tags and kinds repeat on every line of an export.
_mask_short = lru_cache(maxsize=4096)(mask)
_LOCAL_ID = re.compile(r'(?i)(\[\[|"(?:source|subject|by)": ")[KPGWF]\d+( elsewhere)?')


class StoredBase(TypedDict):
    id: str
    at: str
    revision: int


class StoredVersion(StoredBase):
    weight: int
    source: Source
    values: NotRequired[Values]


class StoredVersions(TypedDict):
    latest: list[StoredVersion]
    replaced: list[str]
    overwritten: dict[str, int]


class Stored(TypedDict):
    base: StoredBase
    fields: dict[str, StoredVersions]
    """Fields with the same versions share one key, which lists their names."""


def _fields(table: str) -> dict[str, tuple[str, ...]]:
    groups = [tuple(keys.split()) for keys in _TOGETHER.get(table, ())]
    taken = {"uuid", "edits", *AUTHORSHIP, *COUNTERS, *_NOT_MERGED.get(table, ())}.union(*groups)
    groups += [(field.key,) for field in portable.FIELDS[table] if field.key not in taken]
    return {keys[0]: keys for keys in groups}


FIELDS = {
    table: _fields(table)
    for table, columns in portable.FIELDS.items()
    if any(each.key == "edits" for each in columns)
}
"""For each table whose records change, the keys of each field."""


class History(NamedTuple):
    base: StoredBase
    fields: dict[str, Versions]

    def is_base(self, name: str) -> bool:
        versions = self.fields[name]
        return versions.ids == {self.base["id"]} and not (versions.replaced or versions.overwritten)

    def stored(self) -> Stored:
        sharing = defaultdict(list)
        for name, versions in self.fields.items():
            if not self.is_base(name):
                sharing[json.dumps(_dumped(versions))].append(name)
        fields = {" ".join(names): json.loads(document) for document, names in sharing.items()}
        return {"base": self.base, "fields": fields}


def history(table: str, record: Row) -> History:
    stored: Stored = record["edits"] or {"base": base_of(table, record), "fields": {}}
    known = {name: each for names, each in stored["fields"].items() for name in names.split()}
    id, at, revision = stored["base"]["id"], stored["base"]["at"], stored["base"]["revision"]
    fields = {}
    for name, keys in FIELDS[table].items():
        own = {key: record[key] for key in keys}
        if each := known.get(name):
            latest = tuple(_loaded(version, own) for version in each["latest"])
            fields[name] = Versions(latest, frozenset(each["replaced"]), each["overwritten"])
        else:
            weight = _inherited_weight(table, name, record)
            fields[name] = Versions((Version(id, at, revision, weight, "inherited", own, digest(own)),))
    return History(stored["base"], fields)


def base_of(table: str, record: Row) -> StoredBase:
    """The version of a record that says nothing of its edits. It is the same in every ledger."""
    content = [digest({key: record[key] for key in keys}) for keys in FIELDS[table].values()]
    # Revision 1 means that every copy began so. Two ledgers can each make the same acknowledgement.
    revision = record["revision"] + (table == "acknowledgements")
    return {"id": _hash(f"{revision} {content}"), "at": record["updated_at"], "revision": revision}


def digest(values: Values) -> str:
    """Equal for values that differ only in their secrets, or in the ids that their ledgers gave."""
    return _hash(_LOCAL_ID.sub(r"\1", json.dumps(masked(values)[0], sort_keys=True)))


def mask_text(text: str) -> tuple[str, int]:
    return _mask_short(text) if len(text) <= _SHORT else mask(text)


def masked(value: Any) -> tuple[Any, int]:
    """A value or a record without its secrets, and how many there were."""
    if isinstance(value, str):
        return mask_text(value)
    if isinstance(value, list):
        items = [masked(item) for item in value]
        return [item for item, _ in items], sum(count for _, count in items)
    if isinstance(value, dict):
        found = {key: masked(item) for key, item in value.items() if item and key not in portable.UNMASKED}
        return value | {key: item for key, (item, _) in found.items()}, sum(n for _, n in found.values())
    return value, 0


def kept_values(stored: Stored | None) -> Iterator[Values]:
    """The values that are stored beside the record, where versions compete. They may be changed in place."""
    for versions in stored["fields"].values() if stored else ():
        yield from (each["values"] for each in versions["latest"] if "values" in each)


def note(
    db: Connection,
    table: str,
    number: int,
    changed: Collection[str],
    *,
    at: str,
    revision: int,
    confirmed: Collection[str] = (),
    source: Source = "edit",
) -> Stored:
    """The record's `edits` after a change to these columns, which the ledger does not hold yet.

    A `confirmed` field keeps its value, but now competes with an edit that did not know of this one.
    """
    record = records.by_id(db, table, number)
    keys = {field.key for field in portable.FIELDS[table] if field.column in changed}
    found, edit = history(table, record), new_version(at, revision, source)
    for name, versions in found.fields.items():
        weight = max(1, *(each.weight for each in versions.latest))
        if not keys.isdisjoint(FIELDS[table][name]):
            is_amended = name in WORDING.get(table, ()) and records.was_locked(
                db, record.get("goal") or record["uuid"]
            )
            new = edit._replace(weight=weight + 1 if is_amended else 0)
            found.fields[name] = versions.replacing(versions.latest, new)
        elif name in confirmed:
            own = {key: record[key] for key in FIELDS[table][name]}
            new = edit._replace(weight=weight, values=own, digest=digest(own))
            # A losing value stays on record. The event of a merged wording stands for all its edits.
            old = [each for each in versions.latest if each.digest == new.digest or name == "changed_event"]
            found.fields[name] = versions.replacing(old, new)
    return found.stored()


def new_version(at: str, revision: int, source: Source) -> Version:
    return Version(uuid4().hex[:16], at, revision, 0, source, {}, "")


def _inherited_weight(table: str, name: str, record: Row) -> int:
    """The `weight` of a wording from before edits had ids, as far as its record shows it."""
    if name not in WORDING.get(table, ()):
        return 0
    amendments = (record["amended"] or []).count(name) if table == "goals" else record["amendments"]
    return amendments + 1 if amendments else int(bool(record.get("baseline")))


def _loaded(stored: StoredVersion, own: Values) -> Version:
    values = stored.get("values", own)
    stamp = (stored["id"], stored["at"], stored["revision"], stored["weight"], stored["source"])
    return Version(*stamp, values, digest(values))


def _dumped(versions: Versions) -> StoredVersions:
    latest = []
    for id, at, revision, weight, source, values, _ in sorted(versions.latest, key=lambda each: each.id):
        stored: StoredVersion = {"id": id, "at": at, "revision": revision, "weight": weight, "source": source}
        if len(versions.latest) > 1:
            stored["values"] = values
        latest.append(stored)
    overwritten = dict(sorted(versions.overwritten.items()))
    return {"latest": latest, "replaced": sorted(versions.replaced), "overwritten": overwritten}


def _hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]
