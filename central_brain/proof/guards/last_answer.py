"""The last comparison of a folder with a baseline, used again while all that it looked at is the same."""

from collections.abc import Callable
from typing import TypedDict

from central_brain.core.home import Home
from central_brain.proof import guards
from central_brain.proof.guards import upstream
from central_brain.proof.guards.cache import Cache
from central_brain.proof.guards.comparison import Comparison
from central_brain.proof.guards.trees import Folder, digest
from central_brain.proof.guards.watched import Watched
from central_brain.workspace.fingerprint.repository import Settled


class _History(TypedDict):
    """What was asked of git's history, which can excuse an edit."""

    start: upstream.Start | None
    commit: str | None
    paths: list[str]


def inspect(
    home: Home,
    checkout: Folder,
    name: str,
    load: Callable[[], guards.Baseline],
    load_text: guards.LoadText,
    settled: Settled | None = None,
) -> tuple[list[guards.Change], bool]:
    """As `guards.inspect`. `name` is the digest of the baseline, which is loaded only if it is needed.

    `settled` is from a scan of this moment.
    """
    cache, key = Cache(home), ("answer", checkout.root, name)
    last = cache.get(key)
    tree = Watched(checkout, last and last["seen"], settled)
    if last and (seen := tree.seen_again()) and _told(tree, last["history"]) == last["told"]:
        if seen != last["seen"]:
            cache.put(key, last | {"seen": seen})
        return [guards.Change(*fields) for fields in last["changes"]], last["removed_upstream"]

    baseline = load()
    comparison = Comparison(tree, baseline, load_text, cache)
    changes = guards.changes_in(comparison, baseline)
    if tree.is_steady and not comparison.lacks_a_text:
        history = _History(
            start=baseline.get("start"), commit=comparison.imports.start, paths=sorted(comparison.suspects)
        )
        answer = {"changes": changes, "removed_upstream": comparison.removed_upstream, "seen": tree.seen()}
        told = _told(tree, history, comparison.upstream_edits)
        cache.put(key, answer | {"history": history, "told": told})
    return changes, comparison.removed_upstream


def _told(tree: Folder, history: _History, edits: list[upstream.Edit] | None = None) -> str:
    if not history["paths"]:
        return ""
    if edits is None:
        edits = (
            list(upstream.edits(tree, history["start"], set(history["paths"]))) if history["start"] else []
        )
    commit = history["commit"] and tree.in_git and upstream.commit_of(tree, history["commit"])
    return digest(ascii((commit, sorted(map(ascii, edits)))).encode())
