"""One project's records as others get them: masked, with no local path, naming nothing that stays here."""

import json
from collections.abc import Callable, Iterator
from hashlib import sha256
from typing import NamedTuple

from central_brain.core.text import some
from central_brain.exchange import labels, local_paths, secrets
from central_brain.exchange.queries import contracts, membership
from central_brain.ledger import edits
from central_brain.ledger.portable import PREFIXES, REFERENCES, TABLES
from central_brain.ledger.queries import records
from central_brain.ledger.reading import Reader
from central_brain.ledger.rows import Row
from central_brain.memory.rules.digests import digest_of

TABLE_OF = {prefix: table for table, prefix in PREFIXES.items()}
Key = tuple[str, int]
"""A record's table and its id here."""
Naming = Callable[[str, str], str]
"""Given an id such as K12 and its record's UUID, what to write in its place."""


class Outgoing(NamedTuple):
    record: Row
    """A unit has `serves` and `depends_on` too."""
    needs: list[Key]
    mentions: list[Key]
    blobs: list[str]
    masked: int


class ProjectRecords:
    def __init__(self, reader: Reader, project_id: int) -> None:
        self._db, self._project_id = reader.db, project_id
        self._paths = local_paths.of(reader, project_id)
        self._baselines: dict[str, tuple[str, list[str]]] = {}
        self._rewritten: dict[str, str] = {}

    def one(self, table: str, number: int, naming: Naming) -> Outgoing | None:
        """None if the record is gone, or stays on this machine."""
        if not self._uuid_if_leaving(table, number):
            return None
        record = records.by_id(self._db, table, number)
        if table in edits.FIELDS and record["edits"] is None and record.get("status") != "purged":
            # Its first version is named after its content, which is about to be spelled another way.
            record["edits"] = {"base": edits.base_of(table, record), "fields": {}}
        found = Outgoing(record, [], [], [], 0)
        for values in (record, *edits.kept_values(record.get("edits"))):
            if not self._detach(table, values, found, naming):
                return None
        if table == "work":
            serves, needs = membership.links_of(self._db, number)
            record["serves"] = [each for each in serves if self._needs("requirements", each, found)]
            record["depends_on"] = [each for each in needs if self._needs("work", each, found)]
        if table == "events" and record["subject"] == labels.elsewhere(record["subject"]):
            return None
        shown, masked = secrets.masked(table, self._paths.in_value(record))
        if table == "entries" and shown["status"] != "purged":
            shown["digest"] = digest_of(shown["text"])
        return found._replace(record={"table": table, **shown}, masked=masked)

    def blob(self, digest: str) -> Row | None:
        if (content := self._rewritten.get(digest)) is None:
            if (stored := contracts.blob(self._db, digest)) is None:
                return None
            content = self._paths.in_text(stored)
        return {"table": "blobs", "digest": digest, "content": content}

    def as_an_export(self) -> Iterator[tuple[Row, int]]:
        """Every record in an export's order, and how many secrets were masked in it."""
        project = records.by_id(self._db, "projects", self._project_id)
        yield {"table": "projects", **project, "root": None, "muted": False, "edits": None}, 0
        later: dict[str, list[Row]] = {table: [] for table in TABLES}
        digests: dict[str, None] = {}
        for table in TABLES:
            yield from ((each, 0) for each in later.pop(table))
            has_own = table in membership.TABLES
            for number in membership.leaving(self._db, self._project_id, table) if has_own else ():
                if found := self.one(table, number, lambda label, _: label):
                    for link in links(found.record, project["uuid"]):
                        later[link["table"]].append(link)
                    own = {key: each for key, each in found.record.items() if key not in LINK_KEYS}
                    yield (
                        {"table": table, **({"id": number} if table in PREFIXES else {}), **own},
                        found.masked,
                    )
                    digests |= dict.fromkeys(found.blobs)
        yield from ((blob, 0) for blob in map(self.blob, digests) if blob)

    def _detach(self, table: str, values: Row, found: Outgoing, naming: Naming) -> bool:
        """Cut what leads to a record that stays here. False if the record makes no sense without it."""

        def rename(label: str) -> str:
            key = TABLE_OF[label[0]], int(label[1:]) if label[1:].isdecimal() else 0
            if not (uuid := self._uuid_if_leaving(*key)):
                return labels.elsewhere(label)
            found.mentions.append(key)
            return naming(label, uuid)

        values |= labels.relabelled(values, rename)
        for field in REFERENCES[table]:
            uuid, target = values.get(field.key), field.target or ""
            if uuid and target != "projects" and not self._needs(target, uuid, found):
                if not (field.optional or field.late):
                    return False
                values[field.key] = None
        for cites in (values, (values.get("change") or {}).get("entry", {})):
            if is_outside(cites.get("cited_path")):
                cites |= {"cited_path": None, "cited_digest": None}
        if values.get("baseline"):
            values["baseline"], texts = self._baseline(values["baseline"])
            found.blobs.extend([values["baseline"], *texts])
        if values.get("names"):
            found.blobs.append(values["names"])
        return all(self._needs(*each, found) for each in named_by(values.get("change") or {}))

    def _uuid_if_leaving(self, table: str, number: int) -> str | None:
        """A proposal stays if it is about anything that does."""
        uuid = membership.uuid_if_leaving(self._db, self._project_id, table, number)
        named = (
            named_by(records.by_id(self._db, table, number)["change"])
            if uuid and table == "proposals"
            else []
        )
        return (
            uuid
            if all(membership.id_if_leaving(self._db, self._project_id, *each) for each in named)
            else None
        )

    def _needs(self, table: str, uuid: str, found: Outgoing) -> bool:
        if number := membership.id_if_leaving(self._db, self._project_id, table, uuid):
            found.needs.append((table, number))
        return bool(number)

    def _baseline(self, digest: str) -> tuple[str, list[str]]:
        """It is named by its content, so one that held a local path gets another name."""
        if digest not in self._baselines:
            stored = contracts.blob(self._db, digest) or "{}"
            content, name = self._paths.in_text(stored), digest
            if content != stored:
                name = sha256(content.encode()).hexdigest()
                self._rewritten[name] = content
            files = json.loads(stored).get("files", {}).values()
            self._baselines[digest] = name, [each for file in files for each in file["versions"] if each]
        return self._baselines[digest]


LINK_KEYS = {"serves": ("work_serves", "requirement"), "depends_on": ("work_dependencies", "depends_on")}


def links(record: Row, project: str) -> Iterator[Row]:
    """The rows of the link tables that a record stands for."""
    if record["table"] == "goals":
        yield {"table": "goal_projects", "goal": record["uuid"], "project": project}
    for key, (table, target) in LINK_KEYS.items():
        yield from ({"table": table, "work": record["uuid"], target: each} for each in record.get(key) or ())


def is_outside(cited_path: object) -> bool:
    return isinstance(cited_path, str) and (cited_path.startswith("/") or ".." in cited_path.split("/"))


def named_by(change: Row) -> list[tuple[str, str]]:
    """The table and UUID of each record that a proposal would change."""
    found = [("entries", uuid) for uuid in (*change.get("replaces", ()), change.get("keep"))]
    if waiver := change.get("waiver"):
        subject = "entries" if waiver["kind"] == "exception" else "requirements"
        found += [("goals", waiver["goal"]), (subject, waiver["record"])]
    return [(table, uuid) for table, uuid in found if uuid]


def what_stays(reader: Reader, project_id: int) -> list[str]:
    """A notice, if there is anything that a person would expect to leave."""
    goals = membership.goals_that_stay(reader.db, project_id)
    return [f"These goals are left out, since they span other projects: {some(goals)}."] if goals else []
