"""The numbers under which `entry_index` files entries and ties. Lower comes first."""


class Shelf:
    BY_PERSON, WITH_SOURCE, BY_AGENT = LESSONS = (0, 1, 2)
    """Facts, decisions and learnings, by how far they can be trusted."""
    DIGEST, TRACKER = RECORDS = (3, 4)
    OWN_SECTION = 5
    """Rules, topics and threads."""


GIVEN, INFERRED, IN_PASSING = 0, 1, 2
"""A tie is an option of its entry, or is named by a lesson, or by a tracker's item."""
