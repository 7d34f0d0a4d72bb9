"""The files from before the work, and scratch copies in which to run a check on them."""

from central_brain.proof.before.copies import Copy, scratch
from central_brain.proof.before.errors import Unavailable
from central_brain.proof.before.guarded import Earlier
from central_brain.proof.before.listings import has_commit
from central_brain.proof.before.old import OldFiles, changed_paths, old_files
from central_brain.proof.before.other_checkouts import other_checkout
from central_brain.proof.before.states import (
    Before,
    at_commit,
    capture,
    capture_as_of,
    default_base,
    lost,
    predates_branch,
    sweep,
)
from central_brain.proof.before.store import guarded_bytes, keep_guarded

__all__ = [
    "Before",
    "Copy",
    "Earlier",
    "OldFiles",
    "Unavailable",
    "at_commit",
    "capture",
    "capture_as_of",
    "changed_paths",
    "default_base",
    "guarded_bytes",
    "has_commit",
    "keep_guarded",
    "lost",
    "old_files",
    "other_checkout",
    "predates_branch",
    "scratch",
    "sweep",
]
