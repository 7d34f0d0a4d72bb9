"""The SQL conditions for an entry that still counts."""


def live(table: str) -> str:
    """For one that is active and has not expired, given its table's name or alias."""
    return f"{table}.status = 'active' AND {_unexpired(table)}"


def _unexpired(table: str) -> str:
    return f"({table}.expires_at IS NULL OR {table}.expires_at > strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))"


LIVE, UNEXPIRED = live("e"), _unexpired("e")
