"""What `brain hook --record` and `--harvest` start when a turn or a conversation ends."""

import os

from central_brain.conversation import injections
from central_brain.surfaces import detached
from central_brain.surfaces.hook import faults
from central_brain.surfaces.hook.payloads import Event

_SECONDS = 0.2
_LOCK_SECONDS = 0.1


def record(event: Event) -> None:
    if not _is_muted(event):
        detached.start(event.home, ["history", "record"], "history.log")


def harvest(event: Event) -> None:
    """Text goes to a model, so nothing starts unless the ledger shows that the folder is not muted."""
    with injections.looking_from(event.call(), faults.LOCK_SECONDS) as seen:
        wanted = seen is not None
    if wanted:
        detached.start(event.home, ["harvest", "--background"], "harvest.log", event.cwd)


def _is_muted(event: Event) -> bool:
    try:
        with faults.deadline(_SECONDS), injections.looking_from(event.call(), _LOCK_SECONDS) as seen:
            return seen is None and os.path.exists(event.home.ledger)
    except (Exception, faults.OutOfTime):
        # The pass can wait for the ledger, and skips muted projects by itself.
        return False
