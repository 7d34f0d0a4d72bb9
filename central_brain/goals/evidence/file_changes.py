"""Comparing a goal's evidence and guards with the files as they are now. It runs git, so never in a write."""

from functools import cache, partial
from typing import NamedTuple

from central_brain.core import globs
from central_brain.goals.queries import files, folders
from central_brain.goals.rules.state import Criterion, Edit, GoalState
from central_brain.goals.standing import glance
from central_brain.ledger.reading import Reader
from central_brain.proof import guards
from central_brain.proof.guards import last_answer
from central_brain.proof.guards.trees import Folder
from central_brain.workspace import fingerprint

_UNNAMED = ("files that can no longer be named",)


class CriterionChanges(NamedTuple):
    evidence_uuid: str | None
    """Of the evidence that the files were compared with."""
    changed_files: tuple[str, ...]
    guard_changes: tuple[Edit, ...] = ()
    removed_upstream: bool = False


class FileChanges(NamedTuple):
    criteria: dict[str, CriterionChanges]
    out_of_scope: tuple[str, ...]
    standing_changed: bool

    def applied_to(self, goal: GoalState) -> GoalState:
        """The goal with these changes filled in. It may have been loaded after them, inside a write."""
        if noted := goal.standing_file:
            goal = goal._replace(
                standing_file={**noted, "changed": noted["source"] == "today" or self.standing_changed}
            )
        return goal._replace(
            criteria=tuple(map(self._applied_to_criterion, goal.criteria)),
            out_of_scope=self.out_of_scope,
            files_read=True,
        )

    def _applied_to_criterion(self, criterion: Criterion) -> Criterion:
        seen = self.criteria.get(criterion.id, CriterionChanges(None, (), ()))
        if criterion.evidence and criterion.evidence[-1].uuid != seen.evidence_uuid:
            seen = seen._replace(changed_files=("its evidence, while the files were being read",))
        return criterion._replace(
            changed_files=seen.changed_files,
            guard_changes=seen.guard_changes,
            removed_upstream=seen.removed_upstream,
        )


def read(reader: Reader, goal_id: int, scans: fingerprint.Scans | None = None) -> FileChanges:
    scan = scans or fingerprint.scans(reader.call.home, reader.call.env)
    checkout = cache(partial(Folder, reader.call.env))
    ignore = fingerprint.Outputs(files.written_by_checks(reader.db, goal_id))

    criteria = [
        (each, folders.folder(reader, goal_id, each.project_id))
        for each in files.criteria(reader.db, goal_id)
    ]
    scanned = {root for each, root in criteria if each.is_bound}

    @cache
    def guard_changes(root: str, baseline: str) -> tuple[tuple[Edit, ...], bool]:
        load, load_text = partial(files.baseline, reader.db, baseline), partial(files.blob, reader.db)
        settled = scan(root).worktree.settled if root in scanned else None
        changes, removed_upstream = last_answer.inspect(
            reader.call.home, checkout(root), baseline, load, load_text, settled
        )
        return tuple(map(_as_edit, changes)), removed_upstream

    seen = {}
    for criterion, root in criteria:
        changed = _changed(scan(root), criterion, ignore) if criterion.is_bound else ()
        baseline = criterion.baseline if criterion.command or criterion.guard else None
        weakened = guard_changes(root, baseline) if baseline else ((), False)
        seen[criterion.label] = CriterionChanges(criterion.evidence_uuid, changed, *weakened)

    root, counted = folders.folder(reader, goal_id, None), files.standing_digest(reader.db, goal_id)
    found = FileChanges(seen, (), bool(counted) and counted != glance.digest(glance.today(root)))
    allowed, manifest = files.at_lock(reader.db, goal_id)
    if not (manifest and allowed):
        return found
    touched = scan(root).changed_since(manifest, (), ignore)
    if touched is None:
        return found._replace(out_of_scope=(f"perhaps {_UNNAMED[0]}",))
    return found._replace(out_of_scope=tuple(path for path in touched if not globs.matches(path, allowed)))


def _as_edit(change: guards.Change) -> Edit:
    whole = describe(change._replace(detail=change.whole))
    return Edit(change.key, describe(change), change.path, change.test, change.kind, whole, change.is_loss)


def describe(change: guards.Change) -> str:
    subject = f"{change.path}: {change.test}" if change.test else change.path
    return f"{subject} {change.what}." + (f"\n{change.detail}" if change.detail else "")


def _changed(
    scan: fingerprint.Scan, criterion: files.CriterionFiles, ignore: fingerprint.Outputs
) -> tuple[str, ...]:
    changed = scan.changed_from(criterion.fingerprint, criterion.manifest, criterion.watch, ignore)
    return _UNNAMED if changed is None else tuple(changed)
