"""Guards: recording the files that define a check, and finding the edits that weaken it."""

import copy
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from central_brain.core import shell
from central_brain.core.errors import BrainError
from central_brain.core.home import Env, Home
from central_brain.core.masking import mask
from central_brain.proof.guards import selection, upstream
from central_brain.proof.guards.baselines import Baseline
from central_brain.proof.guards.cache import Cache
from central_brain.proof.guards.comparison import Comparison, exact_digest, identity
from central_brain.proof.guards.edited_tests import asserts_nothing, changed_tests, emptied, new_or_changed
from central_brain.proof.guards.secrets import hidden_words
from central_brain.proof.guards.trees import Commit, Folder, Snapshot, as_text, digest
from central_brain.proof.rules.change_keys import SKIPS_KEY
from central_brain.proof.rules.guards import files, skips
from central_brain.proof.rules.guards.differences import DifferenceKind, may_outlast_its_test
from central_brain.proof.rules.guards.files import Role

__all__ = [
    "Baseline",
    "Change",
    "asserts_nothing",
    "baseline_at",
    "baseline_of",
    "changed_tests",
    "changes_in",
    "emptied",
    "inspect",
    "new_or_changed",
    "note_count",
    "note_outputs",
    "record",
    "test_files",
    "tree_at",
    "uncommitted",
]

LoadText = Callable[[str], str | None]
_GROWING = (*files.OUTLINED, "code")


class Change(NamedTuple):
    key: str
    path: str
    test: str | None
    what: str
    detail: str
    kind: DifferenceKind = "changed"
    role: Role | None = None
    """None for a change that is no edit to a file."""
    leaks: bool = False
    """It writes to something that other tests see."""
    whole: str = ""
    """`detail`, before it was cut short."""
    digest: str = ""
    """What an exported contract names it by."""
    is_loss: bool = False
    """It removes, skips or empties a test, which no run makes up for."""


def record(
    env: Env,
    root: str,
    check: str | None,
    cwd: str | None,
    guard: Sequence[str],
    earlier: Baseline | None = None,
) -> tuple[Baseline, dict[str, str]]:
    """The baseline, and the masked texts that it refers to. With `earlier` it only adds."""
    tree = Folder(env, root)
    baseline = (
        copy.deepcopy(earlier) if earlier else Baseline(plans=[], files={}, start=upstream.position(tree))
    )
    return baseline, _add_check(baseline, tree, check, cwd, list(guard))


def baseline_at(
    env: Env, root: str, commit: str, check: str | None, cwd: str | None, guard: Sequence[str]
) -> tuple[Baseline, dict[str, str]]:
    return baseline_of(tree_at(Folder(env, root), commit), check, cwd, guard)


def baseline_of(
    tree: Snapshot, check: str | None, cwd: str | None, guard: Sequence[str]
) -> tuple[Baseline, dict[str, str]]:
    """As `record`, from earlier files. Only upstream edits that HEAD still lacks are excused."""
    checkout, commit = Folder(tree.env, tree.root), tree.commit
    for folder in tree.lacking:
        guarded = selection.select(checkout, selection.plan(checkout, check, cwd, list(guard)))
        if any(path.startswith(folder) for path in guarded):
            message = f"The submodule {folder} lacks the commit that {commit} names, which has its old tests."
            raise BrainError("unavailable", message, shell.join("git", "-C", folder, "fetch", "origin"))
    baseline = Baseline(plans=[], files={}, start=upstream.position(checkout))
    if commit:
        baseline["commit"] = commit
    return baseline, _add_check(baseline, tree, check, cwd, list(guard))


def test_files(env: Env, root: str, baseline: Baseline | None, paths: Iterable[str]) -> set[str]:
    """Those of `paths` that are tests, their helpers or data, or a runner's settings or scripts.

    Everything else is product, and so is a file of product code that also holds tests or doctests.
    """
    tree = Folder(env, root)
    roles: dict[str, Role] = {}
    if baseline:
        for plan in baseline.get("plans", ()):
            roles |= selection.select(tree, plan)
        roles |= {path: entry["role"] for path, entry in baseline.get("files", {}).items()}
    return {path for path in paths if selection.is_for_tests(tree, path, roles.get(path))}


def note_outputs(env: Env, root: str, baseline: Baseline, since_ns: int) -> Baseline:
    """The baseline without the loose data that a check, begun at that time, turned out to write."""
    loose = [path for path, entry in baseline["files"].items() if entry.get("loose")]
    written = {path for path in loose if Folder(env, root).changed_ns(path) >= since_ns}
    if not written:
        return baseline
    kept = {path: entry for path, entry in baseline["files"].items() if path not in written}
    return baseline | {"files": kept, "outputs": sorted(written.union(baseline.get("outputs", ())))}


def note_count(
    env: Env,
    root: str,
    baseline: Baseline,
    load_text: LoadText,
    check: str,
    count: tuple[int, int, int],
    home: Home | None = None,
) -> Baseline:
    """The baseline with how many Python tests ran, failed and were skipped. A new command starts afresh."""
    if not any(path.endswith(".py") for path in baseline["files"]):
        return baseline
    added = Comparison(Folder(env, root), baseline, load_text, Cache(home)).edits.added_tests()
    ran, failed, skipped = count
    run, command = list(skips.Counted(ran, skipped, added, not failed)), digest(mask(check)[0].encode())
    earlier = baseline.get("runs", {}).get(command, [])
    return baseline | {"runs": {command: [*(each for each in earlier if each != run), run]}}


def inspect(
    env: Env, root: str, baseline: Baseline, load_text: LoadText, home: Home | None = None
) -> tuple[list[Change], bool]:
    """The changes, and whether upstream took a test away, which explains a lower count.

    With a `home`, what is found of each file is kept there.
    """
    comparison = Comparison(Folder(env, root), baseline, load_text, Cache(home))
    return changes_in(comparison, baseline), comparison.removed_upstream


def changes_in(comparison: Comparison, baseline: Baseline) -> list[Change]:
    changes = [
        Change(
            identity(path, found),
            path,
            found.test,
            found.what,
            detail,
            found.kind,
            comparison.role(path),
            may_outlast_its_test(found),
            whole,
            exact_digest(path, found),
            comparison.takes_a_test_away(path, found),
        )
        for path, found in comparison.differences()
        for detail, whole in [files.detail(found)]
    ]
    for runs in baseline.get("runs", {}).values():
        counted = [skips.Counted(ran, skipped, added, bool(passed)) for ran, skipped, added, passed in runs]
        if not comparison.removed_upstream and (what := skips.unexplained(counted)):
            key = f"{SKIPS_KEY}{counted[-1].skipped}"
            changes.append(Change(key, "The last run", None, what, "", "added_skip"))
    return changes


def uncommitted(env: Env, root: str, baseline: Baseline) -> list[Change]:
    """Changes to the tests that HEAD holds."""
    head = baseline["start"]["head"] if "start" in baseline else None
    if head is None or not baseline.get("plans"):
        return []
    tree = Commit(Folder(env, root), head)
    return [change for change in _against(tree, baseline["plans"]) if change.path in tree.files]


def tree_at(checkout: Folder, ref: str) -> Commit:
    commit = upstream.commit_of(checkout, ref) if checkout.in_git else None
    if commit is None:
        raise BrainError("invalid_input", f"Git knows no commit named {ref!r} here.", "git fetch origin")
    return Commit(checkout, commit)


def _add_check(
    baseline: Baseline, tree: Folder, check: str | None, cwd: str | None, guard: list[str]
) -> dict[str, str]:
    is_first = not baseline["plans"]
    texts = _extend(baseline, tree, selection.plan(tree, check, cwd, guard, baseline["plans"]))
    if guard and is_first and not selection.covers_a_file(tree, guard):
        # A mistyped guard must not leave the check unguarded.
        texts |= _extend(baseline, tree, selection.plan(tree, check, cwd, []))
    return texts


def _against(tree: Commit, plans: list[selection.Plan]) -> list[Change]:
    baseline: Baseline = {"plans": [], "files": {}, "commit": tree.commit}
    texts: dict[str, str] = {}
    for plan in plans:
        texts |= _extend(baseline, tree, plan)
    return inspect(tree.env, tree.root, baseline, texts.get)[0]


def _extend(baseline: Baseline, tree: Folder, plan: selection.Plan) -> dict[str, str]:
    watched = {path for known in baseline["plans"] for path in selection.select(tree, known)}
    if plan not in baseline["plans"]:
        baseline["plans"].append(plan)
    chosen = selection.select(tree, plan)
    tree.prefetch(list(chosen))
    texts: dict[str, str] = {}
    for path, role in sorted(chosen.items()):
        data = tree.data(path)
        if data is None or path in baseline.get("outputs", ()):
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
            if role == "data" and selection.is_loose(tree, path) and path not in plan["guard"]:
                baseline["files"][path]["loose"] = True
            if marks := hidden_words(text, texts[version]):
                baseline["files"][path]["hidden"] = marks
        baseline["files"][path]["versions"].append(version)
    return texts
