"""`work claim`: in the ledger, or at the remote if the unit is shared."""

from central_brain.core.call import Call
from central_brain.exchange.queries import membership
from central_brain.goals.work import progress
from central_brain.ledger.reading import Reader, reading
from central_brain.ledger.transactions import transaction
from central_brain.team import queries


def claim(call: Call, *, id: int | None, goal: int | None, offline: bool) -> progress.Claimed:
    with reading(call) as reader:
        share = _deciding(reader, id, goal)
    if share and not offline:
        from central_brain.team import granting

        found = granting.claim(call, share.project_id, id=id, goal=goal)
        return claim(call, id=found, goal=goal, offline=False) if isinstance(found, int) else found
    if share:
        call.notices.append(
            "This claim was made offline. If the remote grants the unit to another, theirs stands."
        )
    with transaction(call) as tx:
        return progress.take(tx, id=id, goal=goal)


def _deciding(reader: Reader, id: int | None, goal: int | None) -> queries.Share | None:
    table, number = ("work", id) if id else ("goals", goal)
    if not (shares := queries.shares(reader.db)):
        return None
    if number is None:
        return next(iter(queries.shares_in(reader.db, reader.scopes)), None)
    return next(
        (e for e in shares if membership.uuid_if_leaving(reader.db, e.project_id, table, number)), None
    )
