"""What harvest and dream share: the second opinion, the queue and the report."""
