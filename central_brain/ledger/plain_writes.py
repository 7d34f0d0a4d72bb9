"""A transaction for a write that only adds rows. It seldom loads the ORM, so it starts quickly."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from central_brain.core.call import Call
from central_brain.ledger import database, indexes
from central_brain.ledger.writing import Writer, position
from central_brain.workspace import places


@contextmanager
def plain_write(call: Call) -> Iterator[Writer]:
    """Creating the ledger, and following a project that has moved, are left to the ORM."""
    place = places.locate(call.cwd)
    if db := database.begin_writing(call.home.ledger):
        with closing(db):
            at = position(call, db, place)
            if not at.project_to_follow:
                writer = Writer(call, db, at)
                yield writer
                indexes.update(db, writer.to_index)
                db.execute("COMMIT")
                return
    from central_brain.ledger.transactions import transaction

    with transaction(call) as tx:
        yield tx
