"""What the ledger recorded about a goal's files: fingerprints, guard baselines and what checks wrote."""

import json
from typing import TYPE_CHECKING, NamedTuple

from central_brain.core.errors import BrainError
from central_brain.goals.queries.states import LATEST_EVIDENCE
from central_brain.ledger.driver import Connection

if TYPE_CHECKING:
    from central_brain.proof.guards import Baseline


class CriterionFiles(NamedTuple):
    """A criterion, with the files that its latest evidence was recorded on."""

    watch: list[str]
    guard: list[str]
    label: str
    project_id: int | None
    command: str | None
    cwd: str | None
    baseline: str | None
    """The digest of its blob."""
    evidence_uuid: str | None
    fingerprint: str | None
    manifest: str | None
    worktree: str | None

    @property
    def is_bound(self) -> bool:
        """Evidence that came from another tool says nothing of files."""
        return bool(self.fingerprint or self.manifest or self.worktree)


def criteria(db: Connection, goal_id: int) -> list[CriterionFiles]:
    found = db.execute(
        "SELECT r.watch, r.guard, r.label, r.project_id, r.command, r.cwd, r.baseline, "
        "e.uuid, e.fingerprint, e.manifest, e.worktree FROM requirements r LEFT JOIN evidence e ON e.id = "
        f"{LATEST_EVIDENCE} "
        "WHERE r.goal_id = ? AND r.type = 'criterion' AND NOT r.removed",
        (goal_id,),
    )
    return [CriterionFiles(json.loads(watch), json.loads(guard), *rest) for watch, guard, *rest in found]


def at_lock(db: Connection, goal_id: int) -> tuple[list[str], str | None]:
    """The globs that the contract allows changes in, and the manifest of the files at lock."""
    query = "SELECT paths, lock_manifest FROM goals WHERE id = ?"
    paths, manifest = db.execute(query, (goal_id,)).fetchone()
    return json.loads(paths), manifest


def standing_digest(db: Connection, goal_id: int) -> str | None:
    """Of the `.brain.toml` that counted at lock."""
    query = "SELECT json_extract(standing_file, '$.digest') FROM goals WHERE id = ?"
    digest: str | None = db.execute(query, (goal_id,)).fetchone()[0]
    return digest


def baseline(db: Connection, digest: str) -> "Baseline":
    try:
        found: Baseline = json.loads(blob(db, digest) or "")
    except ValueError:
        message = "The record of a criterion's guarded files is missing or damaged. Import a whole export."
        raise BrainError("storage", message, "brain import PATH") from None
    return found


def written_by_checks(db: Connection, goal_id: int) -> list[str]:
    found = db.execute(
        "SELECT e.written FROM requirements r JOIN evidence e ON e.requirement_id = r.id "
        "WHERE r.goal_id = ? AND e.written IS NOT NULL",
        (goal_id,),
    )
    return [entry for (written,) in found for entry in json.loads(written)]


def blob(db: Connection, digest: str) -> str | None:
    row = db.execute("SELECT content FROM blobs WHERE digest = ?", (digest,)).fetchone()
    return row[0] if row else None
