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
    call = event.call()
    if event.name in _LAST_SECONDS and config.team(call.env):
        with faults.deadline(_LAST_SECONDS[event.name] + faults.SECONDS):
            background_sync.send_before_the_end(call, _LAST_SECONDS[event.name])
    elif event.name == "SessionEnd":
        background_sync.start(event.home, background_sync.with_unsent(event.home))
    if event.name != "SessionEnd":
        background_sync.start(event.home, event.shared)
