"""Merging two copies of one record, field by field. Both are spelled as in an export."""

from typing import NamedTuple
from uuid import NAMESPACE_URL, uuid5

from central_brain.exchange import baselines, winners
from central_brain.exchange.queries import contracts
from central_brain.ledger import edits
from central_brain.ledger.driver import Connection
from central_brain.ledger.edits import History
from central_brain.ledger.rows import Row
from central_brain.ledger.rules import versions
from central_brain.ledger.rules.versions import Version


class Merged(NamedTuple):
    record: Row
    is_news: bool
    """Whether the other copy said anything new about a field."""
    wording_at: str | None = None
    """Set if `changed_event` names a wording that the merge made, for which the log needs an event."""


def merge(db: Connection, table: str, local: Row, other: Row) -> Merged:
    """The same record in either order, except for what is each ledger's own."""
    if purged := [each for each in (local, other) if each.get("status") == "purged"]:
        kept = max(
            purged, key=lambda each: (each["updated_at"], each["revision"], each.get("superseded_by") or "")
        )
        return Merged(kept | {"edits": None}, False)
    ours, theirs = edits.history(table, local), edits.history(table, other)
    if other["edits"] is None and _says_nothing_new(table, local, other):
        return Merged(local, False)
    base = max(ours.base, theirs.base, key=lambda each: (each["revision"], each["at"], each["id"]))
    both = History(
        base, {name: versions.join(each, theirs.fields[name]) for name, each in ours.fields.items()}
    )
    _doubt_first_values(db, table, local, both)
    edited = [name for name in both.fields if not both.is_base(name)]
    new_here, new_there = (
        any(both.fields[n].ids - side.fields[n].ids for n in edited) for side in (ours, theirs)
    )

    author = min(local, other, key=lambda each: [each[key] or "" for key in edits.AUTHORSHIP])
    record = local | {key: author[key] for key in edits.AUTHORSHIP}
    record |= {key: max(local[key], other[key]) for key in edits.COUNTERS if key in local}
    record["revision"] += new_here and new_there
    for name, each in both.fields.items():
        record |= winners.winning_values(table, name, each)
    wording_at = None
    if table == "requirements":
        record["baseline"] = baselines.combined(
            db, winners.ranked(table, "baseline", both.fields["baseline"])
        )
        if causes := _edits_of_a_new_wording(both):
            record["changed_event"] = str(uuid5(NAMESPACE_URL, " ".join(sorted(each.id for each in causes))))
            wording_at = max(each.at for each in causes)
    record["edits"] = both.stored() if edited or base != edits.base_of(table, record) else None
    return Merged(record, new_here, wording_at)


def take_from_source(table: str, local: Row, changes: Row) -> Merged:
    """Another tool's changes to a record. They do not know of any edit that was made in a ledger."""
    history, record, is_news = edits.history(table, local), local | changes, False
    edit = edits.new_version(record["updated_at"], record["revision"], "importer")
    for name, keys in edits.FIELDS[table].items():
        known, values = history.fields[name], {key: record[key] for key in keys}
        new = edit._replace(values=values, digest=edits.digest(values))
        ours = [v for v in known.latest if v.source == "edit" or (v.source == "inherited" and v.revision > 1)]
        is_known = any(each.values == values for each in known.latest)
        if not (changes.keys().isdisjoint(keys) or is_known or (ours and new.digest in known.overwritten)):
            history.fields[name] = known.replacing([v for v in known.latest if v not in ours], new)
            record |= winners.winning_values(table, name, history.fields[name])
            is_news = True
        else:
            record |= {key: local[key] for key in keys}
    return Merged(record | {"edits": history.stored()}, True) if is_news else Merged(local, False)


def _says_nothing_new(table: str, local: Row, other: Row) -> bool:
    """Whether it is our own edited record, back from a release that drops `edits`."""
    keys = [*(key for keys in edits.FIELDS[table].values() for key in keys), *edits.COUNTERS]
    ours, theirs = (edits.digest({key: each.get(key) for key in keys}) for each in (local, other))
    return bool(local["edits"]) and ours == theirs


def _edits_of_a_new_wording(history: History) -> list[Version]:
    """The edits of a criterion that did not know of each other. No evidence so far knew of them all."""
    first, *others = winners.ranked("requirements", "changed_event", history.fields["changed_event"])
    winning = {
        winners.ranked("requirements", name, history.fields[name])[0].id
        for name in edits.WORDING["requirements"]
        if not history.is_base(name)
    }
    # An inherited wording that lost throughout may simply be an older one.
    counted = [
        each
        for each in others
        if not history.fields["changed_event"].is_doubtful(each)
        and (each.source != "inherited" or each.id in winning or first.values["changed_event"] is None)
    ]
    return [first, *counted] if any(each.values != first.values for each in counted) else []


def _doubt_first_values(db: Connection, table: str, record: Row, history: History) -> None:
    """Where two inherited values compete, let the one that the record probably began with lose."""

    def rivals(name: str) -> list[Version]:
        found = [each for each in history.fields[name].latest if each.source == "inherited"]
        return found if len(found) > 1 else []

    def doubt(name: str, chosen: list[Version]) -> None:
        for each in chosen if len(chosen) < len(rivals(name)) else ():
            history.fields[name] = history.fields[name].doubting(each)

    if table == "entries":
        # An entry that is active at revision 2 always was: superseding and undoing would take two.
        doubt("status", [v for v in rivals("status") if (v.values["status"], v.revision) == ("active", 2)])
    if (
        table == "goals"
        and (titles := rivals("title"))
        and (first := contracts.first_title(db, record["uuid"]))
    ):
        doubt("title", [each for each in titles if each.values["title"] == first])
        only_retitled = {each.id for each in titles if each.values["title"] != first and each.revision == 2}
        for name in ("objective", "paths"):
            doubt(name, [each for each in rivals(name) if each.id in only_retitled])
