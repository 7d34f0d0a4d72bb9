"""How each shared project's sync stands. It asks no remote."""

from collections.abc import Iterator
from contextlib import suppress

from central_brain.core import config, shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.ledger import driver
from central_brain.ledger.reading import reading
from central_brain.setup.doctor.diagnosis import Diagnosis
from central_brain.team import queries, status


def shares(call: Call) -> Iterator[Diagnosis]:
    # The diagnosis of the ledger has named the cause.
    with suppress(BrainError, driver.Error, OSError), reading(call) as reader:
        for share in queries.shares(reader.db):
            found = status.summary(reader.db, share)
            troubles = [message for _, message in status.troubles(found)]
            fix = shell.brain("team sync" if share.problem else "team status", project=share.project)
            message = " ".join([status.in_words(found), *troubles])
            yield Diagnosis("team", "warn" if troubles else "ok", message, fix if troubles else "")
        if config.team(call.env) and reader.place.inode and not status.share_at_hand(reader, None):
            message = "BRAIN_TEAM is set, but this project has not joined a team."
            yield Diagnosis("team", "warn", message, "brain team sync")
