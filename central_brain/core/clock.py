"""Times as the ledger stores them: UTC, ISO 8601, to the second, so that text order is time order."""

import time


def at(seconds: float) -> str:
    """A time given in seconds since the epoch."""
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def now(days_ago: float = 0) -> str:
    return at(time.time() - days_ago * 86400)


def for_file_name() -> str:
    return now().replace("-", "").replace(":", "")
