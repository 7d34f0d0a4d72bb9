"""Writing the vault. Only files that are as the ledger left them are replaced or removed."""

import os
from collections import Counter
from typing import Any

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.home import Env
from central_brain.exchange.vault.folder import Folder, Written, digest, stem
from central_brain.exchange.vault.pages import Pages
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import reading
from central_brain.workspace import git

_EXPORTED = {
    "entries": "SELECT id, uuid, title FROM entries WHERE status = 'active'",
    "goals": "SELECT id, uuid, title FROM goals",
    "failures": "SELECT id, uuid, substr(message, 1, 200) FROM failures",
}


def export(call: Call, path: str, commit: bool) -> tuple[Counter[str], dict[str, Any]]:
    """The count of records in each table, and what became of the files."""
    if os.path.lexists(path) and not os.path.isdir(path):
        raise BrainError("invalid_input", f"{path} is not a folder.", "brain export FOLDER --as vault")
    writer = _Writer(Folder(path))
    with reading(call) as reader:
        try:
            writer.retire(reader.db)
            names = writer.name_files(reader.db)
            writer.write_all(Pages(reader, names))
        finally:
            writer.folder.save()
    if writer.left_alone:
        take_in = shell.brain("import", path)
        call.notices.append(f"Edited files were left alone. To take in edits to entries: {take_in}")
    files = {
        "left_alone": sorted(writer.left_alone),
        "commit": _commit(call.env, writer.folder.root) if commit else None,
    }
    return +Counter({table: len(found) for table, found in names.items()}), {**writer.counts, **files}


class _Writer:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.counts: Counter[str] = Counter()
        self.left_alone: set[str] = set()

    def retire(self, db: Connection) -> None:
        """Remove what this ledger knows to be gone. A record that it has never seen stays."""
        gone = dict(db.execute("SELECT uuid, superseded_by_id FROM entries WHERE status != 'active'"))
        placed = {record["uuid"] for record in self.folder.files.values()}
        for name, record in list(self.folder.files.items()):
            if record["uuid"] not in gone or record.get("theirs"):
                continue
            found = self.folder.digest_of(name)
            if found not in (None, record["hash"]):
                self.left_alone.add(name)
            elif (heir := _heir(db, record["uuid"])) and heir not in placed:
                # A correction keeps the file, so that a person's links to it still work.
                record["uuid"] = heir
                placed.add(heir)
            else:
                if found:
                    os.unlink(os.path.join(self.folder.root, name))
                    self.counts["removed"] += 1
                del self.folder.files[name]

    def name_files(self, db: Connection) -> dict[str, dict[int, str]]:
        files = self.folder.files.items()
        # A file may hold a later version, from another ledger, which is yet to be imported here.
        known = {
            earlier: name
            for name, record in files
            if "replaces" in record and not _is_known(db, record["uuid"])
            for earlier in record["replaces"]
        } | {record["uuid"]: name for name, record in files}
        return {
            table: {
                number: known.get(uuid) or self._free(f"{table}/{stem(title, uuid)}")
                for number, uuid, title in db.execute(query)
            }
            for table, query in _EXPORTED.items()
        }

    def write_all(self, pages: Pages) -> None:
        for table, query in _EXPORTED.items():
            for number, uuid, _ in pages.db.execute(query):
                name = pages.names[table][number]
                record = self._record(name, table, uuid)
                if record.get("theirs"):
                    continue
                if record["uuid"] != uuid:
                    self.left_alone.add(name)
                elif table == "entries":
                    if earlier := {*record.get("replaces", ()), *_predecessors(pages.db, number)}:
                        record["replaces"] = sorted(earlier)
                    self._put(name, record, pages.entry(number, record))
                else:
                    self._put(name, record, pages.goal(number) if table == "goals" else pages.failure(number))
        states = {}
        for number, uuid, project in pages.db.execute("SELECT id, uuid, name FROM projects ORDER BY name"):
            name = states[project] = f"projects/{stem(project, uuid)}/STATE.md"
            self._put(name, self._record(name, "generated", ""), pages.state(number, project))
        if any(pages.names.values()) or self.counts["removed"] or not self._holds_records():
            self._put("INDEX.md", self._record("INDEX.md", "generated", ""), pages.index(states))

    def _holds_records(self) -> bool:
        return any(record["uuid"] for record in self.folder.files.values())

    def _free(self, base: str) -> str:
        while f"{base}.md" in self.folder.files:
            base += "-2"
        return f"{base}.md"

    def _record(self, name: str, table: str, uuid: str) -> Written:
        known = self.folder.files.get(name)
        return known.copy() if known else {"hash": "", "table": table, "uuid": uuid}

    def _put(self, name: str, record: Written, text: str) -> None:
        data = text.encode()
        wanted, found = digest(data), self.folder.digest_of(name)
        if not self.folder.allows(name) or found not in (None, wanted, record["hash"]):
            self.left_alone.add(name)
            return
        if found != wanted:
            self.folder.write(name, data)
        self.counts["unchanged" if found == wanted else "written"] += 1
        record["hash"] = wanted
        self.folder.files[name] = record


def _is_known(db: Connection, uuid: str) -> bool:
    return bool(db.execute("SELECT 1 FROM entries WHERE uuid = ?", (uuid,)).fetchone())


def _predecessors(db: Connection, number: int) -> list[str]:
    found = db.execute(
        "WITH RECURSIVE chain(id, uuid) AS (SELECT id, uuid FROM entries WHERE superseded_by_id = ? "
        "UNION SELECT e.id, e.uuid FROM entries e JOIN chain ON e.superseded_by_id = chain.id) "
        "SELECT uuid FROM chain",
        (number,),
    )
    return [uuid for (uuid,) in found]


def _heir(db: Connection, uuid: str) -> str | None:
    """The active entry that took this one's place under the same title."""
    found = db.execute(
        "WITH RECURSIVE chain(id, title) AS (SELECT superseded_by_id, title FROM entries WHERE uuid = ? "
        "UNION SELECT e.superseded_by_id, chain.title FROM entries e JOIN chain USING (id)) "
        "SELECT uuid FROM entries JOIN chain USING (id, title) WHERE status = 'active'",
        (uuid,),
    ).fetchone()
    return found[0] if found else None


def _commit(env: Env, root: str) -> str | None:
    """The new commit, or None if nothing changed. What is staged outside the folder stays staged."""
    if git.rev_parse(env, root) is None:
        _git(env, root, "init", "-q")
    _git(env, root, "add", "-A", "--", ".")
    if not _git(env, root, "diff", "--cached", "--name-only", "--", "."):
        return None
    _git(env, root, "commit", "-q", "--only", "-m", "Update the Central Brain vault", "--", ".")
    return _git(env, root, "rev-parse", "HEAD")


def _git(env: Env, root: str, *words: str) -> str:
    try:
        return git.output(env, root, *words).decode(errors="replace").strip()
    except git.GitError as error:
        message = f"The vault was written, but `git {words[0]}` failed: {error.cause}"
        raise BrainError("unavailable", message, error.fix) from error
