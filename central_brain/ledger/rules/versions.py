"""The versions of one field, as several ledgers edit it apart.

An edit has an id and names the edits that it replaces, so no clock says which knew of which. Versions that
did not know of each other are all kept, until an edit that knows them replaces them.

A value from before edits had ids is `inherited`. It is known only by its digest and its record's revision.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

Source = Literal["edit", "importer", "gates", "inherited"]
Values = dict[str, Any]
"""The keys of one field, as a record of its table has them."""
_ANY_VALUE = "*"


class Version(NamedTuple):
    id: str
    at: str
    revision: int
    weight: int
    """For a contract's wording: 0 in a draft, 1 once locked, and one more for each amendment."""
    source: Source
    values: Values
    """Keys that only make sense together are one field."""
    digest: str
    """Of the values as an export shows them."""


class Versions(NamedTuple):
    latest: tuple[Version, ...]
    """Those that nothing has replaced."""
    replaced: frozenset[str] = frozenset()
    overwritten: Mapping[str, int] = {}
    """For the digest of each replaced value, the record's revision just after."""

    @property
    def ids(self) -> frozenset[str]:
        return frozenset(each.id for each in self.latest)

    def is_doubtful(self, version: Version) -> bool:
        """An inherited value that was replaced here. It may have been put back, but was more likely left."""
        return version.source == "inherited" and version.digest in self.overwritten

    def doubting(self, version: Version) -> "Versions":
        return self._replace(overwritten={version.digest: 1, **self.overwritten})

    def replacing(self, old: Iterable[Version], new: Version) -> "Versions":
        gone, overwritten = set(), dict(self.overwritten)
        for each in old:
            gone.add(each.id)
            if each.digest != new.digest:
                overwritten[each.digest] = max(new.revision, overwritten.get(each.digest, 0))
            if each.source == "inherited" and each.revision > 1:
                overwritten[_ANY_VALUE] = 1
        kept = (each for each in self.latest if each.id not in gone)
        return Versions((*kept, new), self.replaced | gone, overwritten)


def join(ours: Versions, theirs: Versions) -> Versions:
    """What both know, the same in either order. A version that both hold keeps our spelling."""
    found, replaced = {each.id: each for each in ours.latest}, set(ours.replaced | theirs.replaced)
    for other in theirs.latest:
        own = found.pop(other.id, other)
        if own.digest == other.digest:
            found[own.id] = own._replace(
                at=max(own.at, other.at),
                revision=max(own.revision, other.revision),
                weight=max(own.weight, other.weight),
            )
        elif own.id not in replaced:
            # One was changed with no new id, as in an export that was edited by hand.
            replaced.add(own.id)
            for each in (own, other):
                name = f"{each.id}-{each.digest}"
                found[name] = each._replace(id=name)
    overwritten = {
        digest: max(ours.overwritten.get(digest, 0), theirs.overwritten.get(digest, 0))
        for digest in {*ours.overwritten, *theirs.overwritten}
    }
    alive = [each for each in found.values() if each.id not in replaced]
    latest = [each for each in alive if not _is_overtaken(each, alive, overwritten)]
    # Only a damaged history can replace every version.
    return Versions(tuple(latest or alive or ours.latest), frozenset(replaced), overwritten)


def _is_overtaken(version: Version, others: list[Version], overwritten: Mapping[str, int]) -> bool:
    """Whether an inherited value is provably older than another, or says the same."""
    if version.source != "inherited":
        return False
    if version.revision <= max(overwritten.get(version.digest, 0), overwritten.get(_ANY_VALUE, 0)):
        return True
    return any(
        _age(other) > _age(version)
        if other.digest == version.digest
        else version.revision == 1 < other.revision and other.source == "inherited"
        for other in others
    )


def _age(version: Version) -> tuple[int, bool, str, str]:
    return version.revision, version.source != "inherited", version.at, version.id
