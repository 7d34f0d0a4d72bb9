"""A shared project is synced when a conversation starts, and whenever it stops."""

from central_brain.core import config
from central_brain.surfaces import background_sync
from central_brain.surfaces.hook import faults
from central_brain.surfaces.hook.payloads import Event

# The hosts give SessionEnd three seconds.
_LAST_SECONDS = {"Stop": background_sync.LAST_SECONDS, "SessionEnd": 2}


def join(event: Event) -> None:
    """A container's first briefing waits for the team's records."""
    with faults.deadline(background_sync.FIRST_SECONDS + faults.SECONDS):
        if not background_sync.join(event.call()):
            event.warning = background_sync.NOT_JOINED


def start(event: Event) -> None:
    seconds = _LAST_SECONDS.get(event.name, 0) if config.team(event.call().env) else 0
    unsent = background_sync.with_unsent(event.home) if seconds or event.name == "SessionEnd" else []
    if event.name != "SessionEnd":
        background_sync.start(event.home, [name for name in event.shared if name not in unsent])
    with faults.deadline(seconds + faults.SECONDS):
        background_sync.start(event.home, unsent, seconds)
