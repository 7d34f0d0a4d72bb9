"""How evidence is stored once a merge has set it aside, so that it is not its criterion's latest.

Evidence has the sequence number of its event. Setting it aside negates that number: it then sorts before all
other evidence, and still names its event.
"""

TOGGLE_SQL = "seq = -seq"
"""Sets evidence aside, or brings it back."""
EVENT_SEQ_SQL = "abs({})"


def is_set_aside(stored: int) -> bool:
    return stored < 0


def event_seq(stored: int) -> int:
    return abs(stored)
