"""What the admin of a team's PostgreSQL database does."""

from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.team.remotes import postgres


def init(call: Call, *, url: str) -> postgres.Initialised:
    _require_owner(call)
    return postgres.init(url)


def grant(call: Call, *, role: str, project: str, via: str, read_only: bool) -> postgres.Grant:
    _require_owner(call)
    return postgres.grant(via, role, project, read_only)


def revoke(call: Call, *, role: str, project: str, via: str) -> postgres.Revoked:
    _require_owner(call)
    return postgres.revoke(via, role, project)


def _require_owner(call: Call) -> None:
    if not call.is_owner:
        raise BrainError("refused", "Only a person sets up a team's database, from their own shell.")
