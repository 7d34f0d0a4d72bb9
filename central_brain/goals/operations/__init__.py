"""The operations on goals."""
