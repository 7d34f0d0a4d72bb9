"""Whether an open page may be out of date."""

import os
from contextlib import closing

from central_brain.core import clock
from central_brain.core.home import Home
from central_brain.ledger.queries.log_end import last_seq
from central_brain.ledger.reading import connect


def pulse(home: Home) -> str:
    """Changes with each write and report, and each minute, since files change and claims lapse unlogged."""
    with closing(connect(home)) as db:
        event = last_seq(db)
    folder = home.path("reports")
    return f"{event} {os.path.isdir(folder) and os.stat(folder).st_mtime_ns} {clock.now()[:16]}"
