"""A claim that the remote decides, so that exactly one machine wins.

The claim is drafted in a transaction that is rolled back, and appended only if nothing else came first. The
ledger takes it once the remote has.
"""

import os
import random
import time
from contextlib import suppress
from hashlib import sha256

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.exchange.project_records import ProjectRecords
from central_brain.exchange.queries import membership, stored
from central_brain.goals.queries import states
from central_brain.goals.work import progress
from central_brain.ledger.transactions import Transaction, transaction
from central_brain.team import queries, syncing, wire
from central_brain.team.remotes.interface import Batch, Line, Overtaken, Rewritten, Stored, Unavailable

_SECONDS = 60


class _Drafted(Exception):
    """Ends a transaction without committing it."""

    def __init__(self, number: int, line: Line | None) -> None:
        self.number, self.line = number, line


def claim(call: Call, project_id: int, *, id: int | None, goal: int | None) -> progress.Claimed | int:
    """Or the id of the next ready unit, if that turns out to be none of this project's."""
    try:
        with syncing.opened(call, project_id) as sync:
            number, is_granted = _ask(sync, id, goal)
            if is_granted:
                with transaction(call) as tx:
                    claimed = progress.take(tx, id=number, goal=goal, grant=_grant(tx, sync.share))
                with suppress(BrainError):  # The claim stands. Its note in the log can wait.
                    sync.run()
                return claimed
    except Unavailable as error:
        message = (
            f"A claim on a shared project is decided at its remote. {error.message} "
            "With --offline it is made here, and gives way to one that the remote granted."
        )
        again = shell.brain("work claim", *([f"W{id}"] if id else []), goal=goal and f"G{goal}", offline=True)
        raise BrainError("unavailable", message, again) from error
    return number


def _ask(sync: syncing.Sync, id: int | None, goal: int | None) -> tuple[int, bool]:
    """The unit, and whether it was granted. One that is not this remote's to decide was not."""
    until = time.monotonic() + _SECONDS
    for attempt in range(1000):
        sync.run()
        drafted = _draft(sync, id, goal)
        if drafted.line is None:
            return drafted.number, False
        batch = Batch(wire.about(sync.call), [drafted.line])
        with suppress(Overtaken, Rewritten):
            (position,) = sync.remote.append([batch], sync.position, directly=True).positions
            sync.take([Stored(position, sync.remote.writer(), batch.about, [drafted.line.text])])
            return drafted.number, True
        if time.monotonic() > until:
            break
        time.sleep(random.uniform(0, min(1.0, 0.02 * 2**attempt)))
    raise Unavailable("Others kept writing to it first.")


def _draft(sync: syncing.Sync, id: int | None, goal: int | None) -> _Drafted:
    project_id = sync.share.project_id
    try:
        with transaction(sync.call) as tx:
            number = int(progress.take(tx, id=id, goal=goal, grant=_grant(tx, sync.share))["id"][1:])
            names = stored.uuid_of(tx.db, "work", number), membership.goal_of(tx.db, "work", number)
            if not queries.needing_a_newer_release(tx.db, project_id).isdisjoint(names):
                message = (
                    f"A newer release has written to W{number} or its goal, so it may be claimed. Upgrade."
                )
                raise BrainError("schema_newer", message, "brain team status")
            written = wire.write(tx.db, ProjectRecords(tx, project_id), "work", number)
            raise _Drafted(number, written.line if written else None)
    except _Drafted as drafted:
        return drafted


def _grant(tx: Transaction, share: queries.Share) -> str:
    """By this the caller knows its own claim, though the remote is told no folder.

    A ledger may be copied into many containers, and each has a host name of its own.
    """
    return sha256(ascii((share.machine, os.uname().nodename, states.caller(tx))).encode()).hexdigest()[:16]
