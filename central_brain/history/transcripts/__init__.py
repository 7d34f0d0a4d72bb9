"""Finding and reading the hosts' transcripts."""
