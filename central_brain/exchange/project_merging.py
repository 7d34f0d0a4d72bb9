"""Merging one project's records, which their sender spelled without local paths."""

from central_brain.exchange import local_paths, secrets
from central_brain.exchange.merging import Merge
from central_brain.exchange.queries import contracts, membership, stored
from central_brain.exchange.validating import Incoming
from central_brain.ledger import edits
from central_brain.ledger.queries import records
from central_brain.ledger.rows import Row


class ProjectMerge(Merge):
    """What this ledger has already keeps its own spelling and author. Only new edits are taken."""

    def record_of(self, item: Incoming, row: Row) -> Row:
        table, theirs = item.table, super().record_of(item, row)
        # Two machines can each make the same acknowledgement, under two UUIDs.
        if table == "acknowledgements":
            return theirs
        ours = records.by_uuid(self.db, table, row["uuid"])
        if table not in edits.FIELDS:
            return ours
        theirs |= {key: ours[key] for key in ("human", "agent")}
        if "purged" in (ours.get("status"), theirs.get("status")):
            return theirs
        if table == "entries":
            theirs |= {"text": ours["text"], "digest": ours["digest"]}
        return _with_own_versions(table, ours, theirs)

    def insert(self, item: Incoming, row: Row) -> int:
        if item.table == "evidence" and row["command"]:
            row["command"] = self._own_command(row)
        return super().insert(item, row)

    def _own_command(self, evidence: Row) -> str:
        """A run belongs to its criterion by its command, which may name a folder here."""
        given: str = evidence["command"]
        own = contracts.command(self.db, evidence["requirement_id"])
        if own is None or own == given:
            return given
        criterion = stored.uuid_of(self.db, "requirements", evidence["requirement_id"])
        _, project_id = membership.located(self.db, "requirements", criterion) or (0, None)
        sent = local_paths.of(self.tx, project_id).in_text(own) if project_id else own
        return own if sent == given or secrets.is_masked_copy(given, sent) else given


def _with_own_versions(table: str, ours: Row, theirs: Row) -> Row:
    known, given = edits.history(table, ours), edits.history(table, theirs)
    for name, versions in given.fields.items():
        own = {each.id: each for each in known.fields[name].latest}
        latest = tuple(
            each._replace(values=own[each.id].values, digest=own[each.id].digest) if each.id in own else each
            for each in versions.latest
        )
        given.fields[name] = versions._replace(latest=latest)
        if len(latest) == 1:
            theirs |= latest[0].values
    return theirs | {"edits": given.stored()}
