"""What agents learn: entries, their trust, proposals and lint."""
