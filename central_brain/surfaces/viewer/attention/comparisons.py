"""The board's goals as they were last compared with their files, renewed between requests."""

import threading
import time
from collections.abc import Mapping
from typing import NamedTuple

from central_brain.core.call import Call
from central_brain.surfaces.viewer.attention.comparing import Comparison, compare

# All in seconds. An open board asks again each minute, and for the pulse every second or two.
_TURN = 0.5
_WANTED_FOR = 90
_LEAST_REST, _MOST_REST = 1, 60
_TRUSTED_FOR = 180
_REST_PER_SECOND_OF_WORK = 10


class _Kept(NamedTuple):
    comparison: Comparison
    event: str | None
    """The goal's latest, before it was compared."""
    at: float
    cost: float


class Comparisons:
    def __init__(self) -> None:
        self.changes = 0
        """Rises whenever the board would look different."""
        self._kept: dict[int, _Kept] = {}
        self._wanted: Mapping[int, str | None] = {}
        self._wanted_until = 0.0
        self._working = threading.Lock()

    def of(self, goals: Mapping[int, str | None]) -> dict[int, Comparison]:
        """What is known of these goals, each given with its latest event. They are compared from now on.

        An outdated comparison vouches for nothing, but keeps its reasons so that the list holds still.
        """
        self._wanted, self._wanted_until = goals, _now() + _WANTED_FOR
        found = {number: kept for number in goals if (kept := self._kept.get(number))}
        return {
            number: kept.comparison if _holds(kept, goals[number]) else kept.comparison._replace(steps=None)
            for number, kept in found.items()
        }

    def take_a_turn(self, call: Call) -> None:
        """Compare the goals that are due, for a short while. A request calls it once it has answered."""
        if _now() > self._wanted_until or not self._working.acquire(blocking=False):
            return
        try:
            wanted, end = self._wanted, _now() + _TURN
            self._kept = {number: kept for number, kept in self._kept.items() if number in wanted}
            for number in self._due(wanted):
                self._renew(call._replace(notices=[], events_read={}), number, wanted[number])
                if _now() > end:
                    break
        finally:
            self._working.release()

    def _due(self, wanted: Mapping[int, str | None]) -> list[int]:
        """The unknown come first. The rest wait the longer, the more it costs to compare them all."""
        rest = _REST_PER_SECOND_OF_WORK * sum(kept.cost for kept in self._kept.values())
        before = _now() - min(max(rest, _LEAST_REST), _MOST_REST)
        known = {number: kept.at for number, kept in self._kept.items() if _holds(kept, wanted[number])}
        aged = sorted((number for number, at in known.items() if at < before), key=known.__getitem__)
        return [number for number in wanted if number not in known] + aged

    def _renew(self, call: Call, number: int, event: str | None) -> None:
        old, start = self._kept.get(number), _now()
        comparison = compare(call, number)
        self._kept[number] = _Kept(comparison, event, _now(), _now() - start)
        if not (old and _holds(old, event) and old.comparison == comparison):
            self.changes += 1


def _holds(kept: _Kept, event: str | None) -> bool:
    return kept.event == event and 0 <= _now() - kept.at < _TRUSTED_FOR


def _now() -> float:
    """The monotonic clock would stand still while the machine sleeps."""
    return time.time()
