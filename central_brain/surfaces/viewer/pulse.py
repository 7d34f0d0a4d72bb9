"""Whether an open page may be out of date."""

import os
from contextlib import closing
from zlib import crc32

from central_brain.core import clock
from central_brain.core.home import Home
from central_brain.history import archive
from central_brain.history.index import index_file
from central_brain.ledger.driver import Connection
from central_brain.ledger.queries.log_end import last_seq
from central_brain.ledger.reading import connect
from central_brain.team import queries as team


def pulse(home: Home) -> str:
    """Changes with each write, sync, report and recording, and each minute, as files change unlogged."""
    with closing(connect(home)) as db:
        event, synced = last_seq(db), _syncs(db)
    watched = (home.path("reports"), archive.path(home, archive.MANIFEST), index_file.path(home))
    return f"{event} {synced} {' '.join(map(_modified, watched))} {clock.now()[:16]}"


def _syncs(db: Connection) -> int:
    """A sync that fails or brings nothing logs no event."""
    seen = [
        (each, team.count_held(db, each.project_id), list(team.contested(db, each.project_id)))
        for each in team.shares(db)
    ]
    return crc32(ascii(seen).encode())


def _modified(path: str) -> str:
    try:
        return str(os.stat(path).st_mtime_ns)
    except FileNotFoundError:
        return "-"
