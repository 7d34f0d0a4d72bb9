"""Comparing a goal's evidence and guards with the files as they are now. It runs git, so never in a write."""

import json
from functools import cache, partial
from typing import Any, NamedTuple

from central_brain.core import globs
from central_brain.core.errors import BrainError
from central_brain.goals.queries import folders
from central_brain.goals.rules.state import Criterion, GoalState, Item
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import Reader
from central_brain.ledger.rows import Row, rows
from central_brain.proof import guards
from central_brain.proof.guards import cleared_edits
from central_brain.workspace import fingerprint

_UNNAMED = ("files that can no longer be named",)


class Seen(NamedTuple):
    evidence_seq: int | None
    changed_files: tuple[str, ...]
    guard_changes: tuple[Item, ...] = ()
    removed_upstream: bool = False


class FileChanges(NamedTuple):
    criteria: dict[str, Seen]
    out_of_scope: tuple[str, ...]

    def over(self, goal: GoalState) -> GoalState:
        """The state with what was seen. It may have been loaded later, inside a write."""
        return goal._replace(criteria=tuple(map(self._over, goal.criteria)), out_of_scope=self.out_of_scope)

    def _over(self, criterion: Criterion) -> Criterion:
        seen = self.criteria.get(criterion.id, Seen(None, (), ()))
        if criterion.evidence and criterion.evidence[-1].seq != seen.evidence_seq:
            seen = seen._replace(changed_files=("its evidence, while the files were being read",))
        return criterion._replace(
            changed_files=seen.changed_files,
            guard_changes=seen.guard_changes,
            removed_upstream=seen.removed_upstream,
        )


def read(reader: Reader, goal_id: int) -> FileChanges:
    scan = cache(partial(fingerprint.scan, reader.call.home, reader.call.env))
    ignore = written_by_checks(reader.db, goal_id)

    @cache
    def guard_changes(root: str, baseline: str) -> tuple[tuple[Item, ...], bool]:
        with cleared_edits.remembered(reader.call.home) as known:
            changes, removed_upstream = guards.inspect(
                reader.call.env,
                root,
                load_baseline(reader.db, baseline),
                lambda digest: blob(reader.db, digest),
                known,
            )
        return tuple(Item(change.key, describe(change)) for change in changes), removed_upstream

    seen = {}
    for line in _criteria(reader.db, goal_id):
        root = folders.folder(reader, goal_id, line["project_id"])
        changed = _changed(scan(root), line, ignore) if _is_bound(line) else ()
        guarded = line["baseline"] and (line["command"] or json.loads(line["guard"]))
        weakened = guard_changes(root, line["baseline"]) if guarded else ((), False)
        seen[line["label"]] = Seen(line["seq"], changed, *weakened)

    paths, manifest = reader.db.execute(
        "SELECT paths, lock_manifest FROM goals WHERE id = ?", (goal_id,)
    ).fetchone()
    if not (manifest and (allowed := json.loads(paths))):
        return FileChanges(seen, ())
    touched = scan(folders.folder(reader, goal_id, None)).changed_since(manifest, (), ignore)
    if touched is None:
        return FileChanges(seen, (f"perhaps {_UNNAMED[0]}",))
    return FileChanges(seen, tuple(path for path in touched if not globs.matches(path, allowed)))


def describe(change: guards.Change) -> str:
    subject = f"{change.path}: {change.test}" if change.test else change.path
    return f"{subject} {change.what}." + (f"\n{change.detail}" if change.detail else "")


def written_by_checks(db: Connection, goal_id: int) -> fingerprint.Outputs:
    found = db.execute(
        "SELECT e.written FROM requirements r JOIN evidence e ON e.requirement_id = r.id "
        "WHERE r.goal_id = ? AND e.written IS NOT NULL",
        (goal_id,),
    )
    return fingerprint.Outputs(entry for (written,) in found for entry in json.loads(written))


def blob(db: Connection, digest: str) -> str | None:
    row = db.execute("SELECT content FROM blobs WHERE digest = ?", (digest,)).fetchone()
    return row[0] if row else None


def load_baseline(db: Connection, digest: str) -> dict[str, Any]:
    try:
        baseline: dict[str, Any] = json.loads(blob(db, digest) or "")
    except ValueError:
        message = "The record of a criterion's guarded files is missing or damaged. Import a whole export."
        raise BrainError("storage", message, "brain import PATH") from None
    return baseline


def _criteria(db: Connection, goal_id: int) -> list[Row]:
    return rows(
        db,
        "SELECT r.label, r.project_id, r.command, r.watch, r.guard, r.baseline, e.seq, "
        "e.fingerprint, e.manifest, e.worktree "
        "FROM requirements r LEFT JOIN evidence e ON e.id = "
        "(SELECT id FROM evidence WHERE requirement_id = r.id ORDER BY seq DESC, id DESC LIMIT 1) "
        "WHERE r.goal_id = ? AND r.type = 'criterion' AND NOT r.removed",
        goal_id,
    )


def _is_bound(line: Row) -> bool:
    """Evidence that came from another tool says nothing of files."""
    return bool(line["fingerprint"] or line["manifest"] or line["worktree"])


def _changed(scan: fingerprint.Scan, line: Row, ignore: fingerprint.Outputs) -> tuple[str, ...]:
    changed = scan.changed_from(line["fingerprint"], line["manifest"], json.loads(line["watch"]), ignore)
    return _UNNAMED if changed is None else tuple(changed)
