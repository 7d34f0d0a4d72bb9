"""Which of a criterion's evidence is the latest, when two ledgers recorded some of it apart.

Each piece names what it follows, so both ledgers choose alike whatever order they learned things in.
A clock decides only between pieces that did not know of each other.
"""

from collections.abc import Sequence
from typing import NamedTuple

from central_brain.goals.rules import evidence
from central_brain.goals.rules.state import Criterion, Evidence, Unit


class Piece(NamedTuple):
    evidence: Evidence
    at: str
    follows: frozenset[str] | None
    """None if it came from a tool that does not say."""


class Milestone(NamedTuple):
    """The criterion's present wording, or a finished unit."""

    uuid: str
    seq: int
    at: str
    unit: Unit | None = None


class History(NamedTuple):
    criterion: Criterion
    pieces: Sequence[Piece]
    """In the order of the log."""
    milestones: Sequence[Milestone]

    def missed(self, piece: Piece) -> list[Milestone]:
        """The milestones that make a pass stale, because it was recorded without knowing of them."""
        if piece.evidence.verdict != "verified":
            return []
        return [
            each
            for each in self.milestones
            if (each.at > piece.at if piece.follows is None else each.uuid not in piece.follows)
            and (each.unit is None or evidence.outdates(each.unit, self.criterion, piece.evidence))
        ]

    def latest(self) -> Piece | None:
        followed = {uuid for piece in self.pieces for uuid in piece.follows or ()}
        foreign = sorted((piece for piece in self.pieces if piece.follows is None), key=lambda p: p.at)
        followed.update(piece.evidence.uuid for piece in foreign[:-1])
        ends = [piece for piece in self.pieces if piece.evidence.uuid not in followed]
        return max(
            ends or self.pieces,
            key=lambda p: (not self.missed(p), p.at, p.evidence.verdict != "verified", p.evidence.uuid),
            default=None,
        )

    def set_aside(self) -> set[str]:
        """The UUIDs of evidence that its place in the log would wrongly make the latest, or fresh."""
        if (latest := self.latest()) is None:
            return set()
        found, latest_is_stale = set(), bool(self.missed(latest))
        for piece in self.pieces:
            seq, missed = piece.evidence.seq, self.missed(piece)
            if (seq > latest.evidence.seq and not latest_is_stale) or (
                missed and all(m.seq < seq for m in missed)
            ):
                found.add(piece.evidence.uuid)
        return found
