"""A long write as a series of short transactions, so that other writers get their turn."""

from collections.abc import Callable, Iterator
from time import monotonic, sleep

from central_brain.core.call import Call
from central_brain.ledger import indexes
from central_brain.ledger.transactions import Transaction, transaction

Step = Callable[[Transaction], None]
"""Work that is committed whole, and after which the ledger is sound."""

HOLD_SECONDS = 2.0
# A writer that waits for the lock tries it every tenth of a second.
_PAUSE_SECONDS = 0.12


def run(call: Call, steps: Iterator[Step], *, rehearsal: bool) -> None:
    """Run the steps in order. A rehearsal keeps nobody waiting, so it is one transaction."""
    step = next(steps, None)
    while step is not None:
        with transaction(call, rehearsal=rehearsal) as tx:
            tx.db.execute("PRAGMA cache_size = -50000")
            until = monotonic() + HOLD_SECONDS
            while step is not None:
                step(tx)
                _index(tx, rehearsal)
                step = next(steps, None)
                if monotonic() >= until and not rehearsal:
                    break
        if step is not None:
            sleep(_PAUSE_SECONDS)


def _index(tx: Transaction, rehearsal: bool) -> None:
    """Indexing is half of the work, so it must count towards the time that the lock is held."""
    indexes.update(tx.db, () if rehearsal else tx.to_index)
    tx.to_index.clear()
