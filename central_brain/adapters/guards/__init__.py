"""Guards: recording the files that define a check, and finding the edits that weaken it."""

import copy
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from central_brain.adapters import git
from central_brain.adapters.guards import selection, upstream
from central_brain.adapters.guards.comparison import Comparison, hidden_words, identity
from central_brain.adapters.guards.trees import Commit, Folder, as_text, digest
from central_brain.rules.errors import BrainError
from central_brain.rules.guards import files
from central_brain.rules.masking import mask

__all__ = ["Baseline", "Change", "compare", "compare_to_commit", "inspect", "record", "uncommitted"]

Baseline = dict[str, Any]
_GROWING = ("test", "source", "support", "conftest")


class Change(NamedTuple):
    key: str
    path: str
    test: str | None
    what: str
    detail: str


def record(
    root: str, check: str | None, cwd: str | None, guard: Sequence[str], earlier: Baseline | None = None
) -> tuple[Baseline, dict[str, str]]:
    """The baseline, and the masked texts that it refers to. With `earlier` it only adds."""
    tree = Folder(root)
    baseline = (
        copy.deepcopy(earlier) if earlier else {"plans": [], "files": {}, "start": upstream.position(root)}
    )
    plan = selection.plan(tree, check, cwd, list(guard))
    texts = _extend(baseline, tree, plan)
    if guard and not earlier and not selection.covers_a_file(tree, list(guard)):
        # A mistyped guard must not leave the check unguarded.
        texts |= _extend(baseline, tree, selection.plan(tree, check, cwd, []))
    return baseline, texts


def compare(root: str, baseline: Baseline, load_text: Callable[[str], str | None]) -> list[Change]:
    return inspect(root, baseline, load_text)[0]


def inspect(
    root: str, baseline: Baseline, load_text: Callable[[str], str | None]
) -> tuple[list[Change], bool]:
    """The changes, and whether upstream took a test away, which explains a lower count."""
    comparison = Comparison(root, baseline, load_text)
    changes = [
        Change(identity(path, found), path, found.test, found.what, files.detail(found))
        for path, found in comparison.differences()
    ]
    return changes, comparison.removed_upstream


def compare_to_commit(
    root: str, ref: str, check: str | None, cwd: str | None, guard: Sequence[str]
) -> list[Change]:
    """What was weakened since the work branched from `ref`."""
    commit = upstream.commit_of(root, ref)
    if commit is None:
        raise BrainError("invalid_input", f"Git knows no commit named {ref!r} here.", "git fetch origin")
    fork = (git.output(root, "merge-base", commit, "HEAD") or b"").decode().strip()
    tree = Commit(root, fork or commit)
    return _against(tree, [selection.plan(tree, check, cwd, list(guard))])


def uncommitted(root: str, baseline: Baseline) -> list[Change]:
    """Changes to the tests that HEAD holds."""
    head = upstream.commit_of(root, "HEAD")
    if head is None or not baseline.get("plans"):
        return []
    tree = Commit(root, head)
    return [change for change in _against(tree, baseline["plans"]) if change.path in tree.files]


def _against(tree: Commit, plans: list[selection.Plan]) -> list[Change]:
    baseline: Baseline = {"plans": [], "files": {}}
    texts: dict[str, str] = {}
    for plan in plans:
        texts |= _extend(baseline, tree, plan)
    return compare(tree.root, baseline, texts.get)


def _extend(baseline: Baseline, tree: Folder, plan: selection.Plan) -> dict[str, str]:
    watched = {path for known in baseline["plans"] for path in selection.select(tree, known)}
    if plan not in baseline["plans"]:
        baseline["plans"].append(plan)
    chosen = selection.select(tree, plan)
    tree.prefetch(list(chosen))
    texts: dict[str, str] = {}
    for path, role in sorted(chosen.items()):
        data = tree.data(path)
        if data is None:
            continue
        version, entry = digest(data), baseline["files"].get(path)
        if entry and (version in entry["versions"] or entry["role"] not in _GROWING):
            continue
        # A file that an earlier plan would have taken, had it been there, has appeared since.
        appeared = entry is None and path in watched
        if appeared and role in ("config", "shadow"):
            continue
        text = as_text(data)
        texts[version] = mask(text)[0]
        if entry is None:
            absent: list[str | None] = [None] if appeared and role in _GROWING else []
            baseline["files"][path] = {"role": role, "versions": absent, "listed": path in tree.files}
            if marks := hidden_words(text, texts[version]):
                baseline["files"][path]["hidden"] = marks
        baseline["files"][path]["versions"].append(version)
    return texts
