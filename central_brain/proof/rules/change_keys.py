"""Keys of the changes that are no edit to a file."""

COUNT_KEY = "count:"
"""Starts the key of a fall in the number of tests. The rest is the UUID of the run."""
SKIPS_KEY = "skips:"
"""Starts the key of a rise in the number of skipped tests. The rest is that number."""
