"""Writing the vault. Only files that are as the ledger left them are replaced or removed."""

import os
from collections import Counter

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.home import Env
from central_brain.exchange import exported
from central_brain.exchange.queries import stored, vault
from central_brain.exchange.vault.folder import FORMAT, FileRecord, Folder, digest, stem
from central_brain.exchange.vault.pages import Pages
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import reading
from central_brain.workspace import git


def export(call: Call, path: str, commit: bool) -> exported.Exported:
    if os.path.lexists(path) and not os.path.isdir(path):
        raise BrainError("invalid_input", f"{path} is not a folder.", "brain export FOLDER --as vault")
    writer = _Writer(Folder(path))
    with reading(call) as reader:
        try:
            writer.remove_inactive(reader.db)
            names = writer.name_files(reader.db)
            writer.write_all(Pages(reader, names))
        finally:
            writer.folder.save()
    if writer.left_alone:
        take_in = shell.brain("import", path)
        call.notices.append(f"Edited files were left alone. To take in edits to entries: {take_in}")
    return exported.result(
        path,
        FORMAT,
        +Counter({table: len(found) for table, found in names.items()}),
        written=writer.counts["written"],
        unchanged=writer.counts["unchanged"],
        removed=writer.counts["removed"],
        left_alone=writer.left_alone,
        commit=_commit(call.env, writer.folder.root) if commit else None,
    )


class _Writer:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.counts: Counter[str] = Counter()
        self.left_alone: set[str] = set()

    def remove_inactive(self, db: Connection) -> None:
        """Remove what this ledger knows to be gone. A record that it has never seen stays."""
        gone = vault.inactive_entries(db)
        placed = {record["uuid"] for record in self.folder.files.values()}
        for name, record in list(self.folder.files.items()):
            if record["uuid"] not in gone or record.get("theirs"):
                continue
            found = self.folder.digest_of(name)
            if found not in (None, record["hash"]):
                self.left_alone.add(name)
            elif (successor := vault.successor(db, record["uuid"])) and successor not in placed:
                # A correction keeps the file, so that a person's links to it still work.
                record["uuid"] = successor
                placed.add(successor)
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
            if "replaces" in record and not stored.id_of(db, "entries", record["uuid"])
            for earlier in record["replaces"]
        } | {record["uuid"]: name for name, record in files}
        return {
            table: {
                number: known.get(uuid) or self._free(f"{table}/{stem(title, uuid)}")
                for number, uuid, title in vault.exported(db, table)
            }
            for table in vault.TABLES
        }

    def write_all(self, pages: Pages) -> None:
        for table in vault.TABLES:
            for number, uuid, _ in vault.exported(pages.db, table):
                name = pages.names[table][number]
                record = self._record(name, table, uuid)
                if record.get("theirs"):
                    continue
                if record["uuid"] != uuid:
                    self.left_alone.add(name)
                elif table == "entries":
                    if earlier := {*record.get("replaces", ()), *vault.predecessors(pages.db, number)}:
                        record["replaces"] = sorted(earlier)
                    self._put(name, record, pages.entry(number, record))
                else:
                    self._put(name, record, pages.goal(number) if table == "goals" else pages.failure(number))
        states = {}
        for number, uuid, project in vault.projects(pages.db):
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

    def _record(self, name: str, table: str, uuid: str) -> FileRecord:
        known = self.folder.files.get(name)
        return known.copy() if known else {"hash": "", "table": table, "uuid": uuid}

    def _put(self, name: str, record: FileRecord, text: str) -> None:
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
