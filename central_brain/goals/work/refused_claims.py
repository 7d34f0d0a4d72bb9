"""Who was refused which claim. A refusal changes nothing in the ledger, so it is kept in a file beside it."""

from central_brain.core import clock, side_files
from central_brain.core.home import Home
from central_brain.goals.rules.holders import Holder

_FILE = "refused-claims.json"
_KEPT_DAYS = 7


def note(home: Home, unit_uuid: str, caller: Holder) -> None:
    """Call it inside a write, whose lock keeps two notes apart."""
    since = clock.now(days_ago=_KEPT_DAYS)
    kept = {key: at for key, at in side_files.read_json(home.path(_FILE)).items() if str(at) > since}
    home.folder()
    side_files.write_json(home.path(_FILE), kept | dict.fromkeys(_keys(unit_uuid, caller), clock.now()))


def was_refused(home: Home, unit_uuid: str, caller: Holder) -> bool:
    return not side_files.read_json(home.path(_FILE)).keys().isdisjoint(_keys(unit_uuid, caller))


def _keys(unit_uuid: str, caller: Holder) -> list[str]:
    return [f"{unit_uuid} {name}" for name in (caller.conversation, caller.server) if name]
