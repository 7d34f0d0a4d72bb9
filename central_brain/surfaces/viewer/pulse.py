"""Whether an open page may be out of date."""

import os
from contextlib import closing

from central_brain.core import clock
from central_brain.core.home import Home
from central_brain.history import archive
from central_brain.history.index import index_file
from central_brain.ledger.queries.log_end import last_seq
from central_brain.ledger.reading import connect


def pulse(home: Home) -> str:
    """Changes with each write, report and recording, and each minute: files and claims change unlogged."""
    with closing(connect(home)) as db:
        event = last_seq(db)
    watched = (home.path("reports"), archive.path(home, archive.MANIFEST), index_file.path(home))
    return f"{event} {' '.join(map(_modified, watched))} {clock.now()[:16]}"


def _modified(path: str) -> str:
    try:
        return str(os.stat(path).st_mtime_ns)
    except FileNotFoundError:
        return "-"
