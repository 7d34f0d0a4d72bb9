"""Telling a conversation's own commits from those that it only checked out."""

from collections.abc import Sequence

from central_brain.workspace.heads import Move


def last_found(start: str | None, moves: Sequence[Move]) -> str | None:
    """The commit on which HEAD's own commits stand. That is `start` until a checkout leads away from them."""
    found = start
    standing_on = {start: start}
    for move in moves:
        is_fast_forward = move.what.startswith(("pull", "merge")) and move.what.endswith("Fast-forward")
        is_arrival = move.what.startswith("checkout:") or (is_fast_forward and move.old == found != start)
        found = standing_on.setdefault(move.new, move.new if is_arrival else found)
    return found
