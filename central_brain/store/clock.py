"""Times as the ledger stores them: UTC, ISO 8601, to the second, so that text order is time order."""

import time


def now(days_ago: float = 0) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() - days_ago * 86400))
